"""Invite: the viewer's own link and those below it, as codes to scan."""

from functools import partial

from flask import Blueprint, Response, abort, flash, request, url_for

from models.households.links import replace_game_link
from models.tables import GameRow
from rules.language import _
from views.game.television import CodeForm
from views.records.filters import ROW_ID
from views.shared.addresses import (
    a_phone_has_connected,
    address_for_phones,
    addresses_to_offer,
    is_on_the_computer,
)
from views.shared.current import database, store, wants_fragment
from views.shared.households import known_households
from views.shared.invitation import Link
from views.shared.pages import go_to, nothing_new, page
from views.shared.visit import game_screen, link_values, visit

screen = game_screen("invite", watchable=True)
# The household's way to a game goes on working when the game's own links are replaced.
household_screen = Blueprint("own_invite", __name__, url_prefix=f"/games/<{ROW_ID}:game_id>")


@screen.route("/invite", methods=["GET", "POST"])
def show() -> Response:
    row, household = visit().row, visit().household
    if "shown" in request.args:
        return _follow(row, visit().can_play)
    form = CodeForm()
    if form.sends(row.watch_key):
        flash(_("The television will now show this game."))
        return _invite(row, can_play=True)
    paths = {"play": url_for("table.show")} if visit().can_play else {}
    paths["watch"] = url_for("table.show", **link_values(row, can_play=False))
    if household:
        paths["household"] = url_for("household_link.enter", key=household.key)
    start = address_for_phones()
    own = partial(url_for, "own_invite.follow", game_id=row.id)
    follow_at = own if household else partial(url_for, "invite.show")
    return page(
        "game/invite.html",
        game=visit().game,
        links=[Link(kind, start + path) for kind, path in paths.items()],
        form=form,
        television=start + url_for("television.show"),
        follow=follow_at(shown=_state(row), at=request.args.get("at")),
        other_addresses=addresses_to_offer()[1:],
        on_the_computer=is_on_the_computer(),
        connected=a_phone_has_connected(),
    )


@household_screen.get("/invite")
def follow(game_id: int) -> Response:
    return _follow(_own_game(game_id), can_play=True)


@household_screen.post("/invite/replace")
def replace(game_id: int) -> Response:
    row, watch_only = _own_game(game_id), request.form.get("link") == "watch"
    key = row.watch_key if watch_only else row.play_key
    # A second tap, or a stale page, must not void codes that people have just scanned.
    if request.form["key"] == key:
        replace_game_link(database(), row, watch_only=watch_only)
    if watch_only:
        flash(_("The old watch link no longer works. Here are the codes to scan now."))
    else:
        flash(_("The old play and watch links no longer work. Here are the codes to scan now."))
    return _invite(_own_game(game_id), can_play=True)


def _follow(row: GameRow, can_play: bool) -> Response:
    """The answer to an open page that asks whether it is still true."""
    return nothing_new() if request.args.get("shown") == _state(row) else _invite(row, can_play)


def _invite(row: GameRow, can_play: bool) -> Response:
    return go_to(url_for("invite.show", **link_values(row, can_play), at=request.args.get("at")))


def _state(row: GameRow) -> str:
    """Changes with the codes, and on the computer when a phone connects."""
    return f"{row.chain_version}.{is_on_the_computer() and a_phone_has_connected()}"


def _own_game(game_id: int) -> GameRow:
    row = store().by_id(game_id)
    if row is None or all(own.id != row.household_id for own in known_households()):
        # An open page that is answered 404 reloads, and so stops showing dead codes.
        abort(404 if wants_fragment() else 403, _("Only the game's household can do this."))
    return row
