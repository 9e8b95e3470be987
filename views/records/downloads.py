"""Files to keep. Their names hold nothing that a player typed."""

from collections.abc import Iterable

from flask import Blueprint, Response, current_app, flash

from models.archive.exporting import make_export
from models.games.store import now
from models.records.game_csv import sheet_rows
from models.records.past_games import every_game
from models.records.results_csv import result_rows
from models.records.second_versions import uncounted
from models.records.spreadsheet import Row, to_csv
from rules.language import ENGLISH, ngettext, speaking
from rules.variants.own_rules import base_of
from views.shared.clock import local
from views.shared.current import database
from views.shared.households import require_household
from views.shared.visit import game_screen, visit

screen = game_screen("downloads", watchable=True)
household_screen = Blueprint("household_downloads", __name__, url_prefix="/household")


@screen.get("/scores.csv")
def game_csv() -> Response:
    row, rules = visit().row, visit().game.rules
    game = base_of(rules).game if rules.has_cards else "scores"
    name = f"{game}-{local(row.started_at, row.time_zone):%Y-%m-%d-%H%M}.csv"
    return _csv(sheet_rows(visit().game), name)


@household_screen.get("/games.csv")
def all_games_csv() -> Response:
    own = require_household().id
    rows = result_rows(every_game(database(), own), set(uncounted(database(), own)), local)
    return _csv(rows, f"games-{_today()}.csv")


@household_screen.get("/export.json")
def export() -> Response:
    content, left_out = make_export(database(), require_household().id)
    with speaking(ENGLISH):
        for sentence in left_out:
            current_app.logger.error("%s It was left out of an export.", str(sentence))
    if left_out:
        lacking = ngettext(
            "The export lacks %(num)s of your games, and names it.",
            "The export lacks %(num)s of your games, and names each.",
            len(left_out),
        )
        # A notice travels in the cookie, which has no room for a long list.
        flash(f"{lacking} {left_out[0]}", "error")
    name = f"household-{_today()}{'-incomplete' if left_out else ''}.json"
    return _attachment(content, name, "application/json")


def _today() -> str:
    return local(now(), "").date().isoformat()


def _csv(rows: Iterable[Row], name: str) -> Response:
    with speaking(ENGLISH):
        return _attachment(to_csv(rows), name, "text/csv")


def _attachment(content: bytes, name: str, kind: str) -> Response:
    response = Response(content, mimetype=kind)
    response.headers.set("Content-Disposition", "attachment", filename=f"baashek-{name}")
    return response
