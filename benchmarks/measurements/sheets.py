"""The preview of a spreadsheet with a row a round, as CSV and as a workbook."""

import csv
import io
import random
import time
from collections.abc import Iterator
from contextlib import closing
from datetime import date, timedelta

import openpyxl

from benchmarks.connection import Failed
from benchmarks.figures import Figure, ratio, under
from benchmarks.seeding import NAMES, scratch_folder
from hosting.server_app import create_app
from tests.support.phone import Phone

GAMES = 300


def measure() -> Iterator[Figure]:
    with scratch_folder() as folder, closing((app := create_app(folder)).extensions["database"]):
        phone = Phone(app)
        timings = [_previews(phone, games) for games in (GAMES, GAMES, 10 * GAMES)]
    for kind, small, large in zip(("CSV", "workbook"), *timings[1:], strict=True):
        yield under(f"Preview of a {kind} with {GAMES} games of seven rounds", small, 1000, "ms")
        yield ratio(f"The same {kind} with ten times as many games", large, small, 12)


def _previews(phone: Phone, games: int) -> list[float]:
    dice, text, book = random.Random(0), io.StringIO(), openpyxl.Workbook(write_only=True)
    rows: list[list[object]] = [["Date", "Game", "Round", *NAMES]]
    for game in range(games):
        day = date(2010, 1, 1) + timedelta(game)
        rows += [[day, game + 1, n, *(dice.randrange(99) for _ in NAMES)] for n in range(1, 8)]
    csv.writer(text).writerows(rows)
    sheet, packed = book.create_sheet(), io.BytesIO()
    for row in rows:
        sheet.append(row)
    book.save(packed)
    return [_preview(phone, file, games) for file in (text.getvalue().encode(), packed.getvalue())]


def _preview(phone: Phone, file: bytes, games: int) -> float:
    token = phone.get("/import").value("csrf_token")
    start = time.process_time()
    page = phone.client.post("/import", data={"csrf_token": token, "file": (io.BytesIO(file), "f")})
    if f"{games:,} new games" not in page.text:
        raise Failed("The sheet was not read.")
    return (time.process_time() - start) * 1000
