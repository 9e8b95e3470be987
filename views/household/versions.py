"""The household's choice between versions of one game."""

from flask import Blueprint, Response, flash, request, url_for

from models.records.past_games import past_game
from models.records.second_versions import choose, undecided
from rules.language import _
from views.shared.current import database
from views.shared.households import require_household
from views.shared.pages import go_to, page
from views.shared.visit import link_values

screen = Blueprint("versions", __name__, url_prefix="/household/versions")


@screen.get("")
def show() -> Response:
    own = require_household().id
    games = [[past_game(database(), own, id) for id in ids] for ids in undecided(database(), own)]
    return page("household/versions.html", games=games, link_values=link_values)


@screen.post("")
def keep() -> Response:
    own, game_id = require_household().id, request.form.get("game", 0, type=int)
    keep_all = request.form.get("keep") == "all"
    if not choose(database(), own, game_id, keep_all=keep_all):
        flash(_("That choice has already been made."))
    else:
        flash(_("Each counts as a game.") if keep_all else _("Kept. The rest is in Deleted games."))
    return go_to(url_for("versions.show" if undecided(database(), own) else "history.show"))
