"""Past games, and deleting and restoring one."""

from dataclasses import replace
from typing import Any

from flask import Blueprint, Response, abort, flash, request, url_for

from models.games.recent import kinds_played
from models.households.players import listed_players
from models.records.past_games import Search, page_of_games, past_game, set_deleted
from models.records.second_versions import uncounted, undecided
from rules.language import _
from views.records.filters import ROW_ID, chosen_kind, row_id
from views.shared.current import database
from views.shared.households import require_household
from views.shared.pages import go_to, page
from views.shared.visit import link_values

screen = Blueprint("history", __name__, url_prefix="/games")


@screen.get("")
def show() -> Response:
    household, search = require_household(), _search()
    players = listed_players(database(), household.id)
    if search.player_id not in [player.id for player in players]:
        search = replace(search, player_id=None)
    undo = row_id("undo")
    just_deleted = past_game(database(), household.id, undo) if undo else None
    return page(
        "records/history.html",
        found=page_of_games(database(), household.id, search),
        search=search,
        query=_query(search),
        players=players,
        versions={game for ids in undecided(database(), household.id) for game in ids},
        uncounted=uncounted(database(), household.id),
        just_deleted=just_deleted if just_deleted and just_deleted.row.deleted else None,
        kinds=kinds_played(database(), household.id),
        link_values=link_values,
    )


@screen.get("/deleted")
def deleted() -> Response:
    search = Search(deleted=True, before=row_id("before"))
    found = page_of_games(database(), require_household().id, search)
    return page("records/deleted_games.html", found=found, search=search)


@screen.post(f"/<{ROW_ID}:game_id>/delete")
def delete(game_id: int) -> Response:
    _set_deleted(game_id, True)
    return go_to(url_for("history.show", **_query(_search()), undo=game_id))


@screen.post(f"/<{ROW_ID}:game_id>/restore")
def restore(game_id: int) -> Response:
    _set_deleted(game_id, False)
    flash(_("The game is restored."))
    back = "history.deleted" if request.form.get("list") == "deleted" else "history.show"
    return go_to(url_for(back, **_query(_search())))


def _set_deleted(game_id: int, deleted: bool) -> None:
    if not set_deleted(database(), require_household().id, game_id, deleted):
        abort(404)


def _search() -> Search:
    return Search(row_id("player"), chosen_kind(), before=row_id("before"))


def _query(search: Search) -> dict[str, Any]:
    """For `url_for`, to come back to the same page of the same list."""
    filters = {"player": search.player_id, "game": search.kind, "before": search.before}
    return filters | {"deleting": "yes" if "deleting" in request.args else None}
