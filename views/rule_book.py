"""The rules of all three games, on their own or as one table plays them."""

from flask import Response, url_for

from rules.game import Game
from rules.house_rules import HOUSE_RULES, in_force
from rules.ruleset import GAMES
from views.support.examples import rules_to_picture
from views.support.pages import page
from views.support.visit import game_screen, visit

screen = game_screen("rule_book", watchable=True)


@screen.get("/rules")
def for_game() -> Response:
    return _rule_book(visit().game, back=url_for("table.show"))


def show() -> Response:
    return _rule_book(None, back=url_for("home.show"))


# Added to the app itself, since the blueprint's own routes all lie under a game's links.
screen.record_once(lambda setup: setup.app.add_url_rule("/rules", "rule_book.show", show))


def _rule_book(game: Game | None, back: str) -> Response:
    return page(
        "rule_book.html",
        game=game,
        back=back,
        usual=GAMES,
        house_rules=HOUSE_RULES,
        in_force=in_force(game.rules) if game else [],
        **rules_to_picture(game.rules if game else None),
    )
