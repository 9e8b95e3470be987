"""A game's menu, choosing the Head, and stopping or reopening the game."""

from flask import Response, request

from rules.errors import Outdated
from rules.game.events import Reopened, Stopped
from rules.game.state import Game
from rules.language import _
from views.shared.forms import sent_number
from views.shared.pages import page
from views.shared.recording import to_table
from views.shared.visit import game_screen, visit

screen = game_screen("menu")


@screen.get("/menu")
def show() -> Response:
    game, can_count = visit().game, visit().log.allows(Stopped(True))
    return page("game/menu.html", game=game, can_count=can_count, ending=_ending(game))


@screen.get("/head")
def choose_head() -> Response:
    visit().game.require_going_on()
    return page("game/head.html", game=visit().game)


@screen.post("/stop")
def stop() -> Response:
    counted = request.form["counted"] == "yes"

    def as_shown(game: Game) -> None:
        if game.is_over and game.is_abandoned == counted:
            raise Outdated(
                _("The game was already over, and does not count. Nothing was changed.")
                if game.is_abandoned
                else _("The game was already over, and counts. Nothing was changed.")
            )
        if not game.is_over:
            game.require_open(sent_number("round"))

    return to_table(Stopped(counted), given=as_shown)


@screen.post("/reopen")
def reopen() -> Response:
    def as_shown(game: Game) -> None:
        if game.is_over and request.form["ending"] != _ending(game):
            raise Outdated(
                _("The result has changed since that menu opened, so it was not reopened.")
            )

    return to_table(Reopened(), given=as_shown)


def _ending(game: Game) -> str:
    """Tells one end of a game from another that came after it was reopened."""
    return f"{game.is_abandoned} {game.play.number} {[game.total(seat) for seat in game.order]}"
