"""Files to keep. Their names hold nothing that a player typed."""

from flask import Response

from models.game_csv import sheet_rows
from models.spreadsheet import to_csv
from views.support.clock import local
from views.support.visit import game_screen, visit

screen = game_screen("downloads", watchable=True)


@screen.get("/scores.csv")
def game_csv() -> Response:
    row = visit().row
    name = f"{row.kind}-{local(row.started_at, row.time_zone):%Y-%m-%d-%H%M}.csv"
    return _attachment(to_csv(sheet_rows(visit().game)), name, "text/csv")


def _attachment(content: bytes, name: str, kind: str) -> Response:
    response = Response(content, mimetype=kind)
    response.headers.set("Content-Disposition", "attachment", filename=f"baashek-{name}")
    return response
