"""A household with years of games: its record book, and a score's wait while it is worked on."""

import re
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import cycle
from statistics import median

from benchmarks.connection import Connection, Failed
from benchmarks.figures import Figure, under
from benchmarks.phone import Phone, find
from benchmarks.seeding import link, scratch_folder, seeding
from benchmarks.years import seed_years
from rules.game.events import Entry
from rules.game.scores import Score
from tests.support.serving import serving
from tests.support.waiting import eventually

GAMES = 1000
SAMPLES = 15


class Table:
    """Its scorer changes one score ten times a second."""

    def __init__(self, phone: Phone) -> None:
        self._phone, self._points = phone, cycle((5, 10))
        self._last: Score | None = None
        phone.open_table()
        phone.open_scores()
        self._score()

    def longest_wait(self, during: str, work: Callable[[], bool]) -> Figure:
        """`work` says whether it was done."""
        waits: list[float] = []
        with ThreadPoolExecutor(1) as pool:
            working = pool.submit(work)
            while not (waits and working.done()):
                waits.append(self._score())
                time.sleep(0.1)
        if not working.result():
            raise Failed(f"The server did not finish {during}.")
        return under(f"A score's longest wait during {during}", max(waits) / 1000, 1, "s")

    def _score(self) -> float:
        entry = Entry(0, Score(next(self._points)), self._last)
        self._last = entry.score
        return self._phone.store(self._phone.score(entry))


def measure() -> Iterator[Figure]:
    with scratch_folder() as folder:
        household_link = seed_years(folder, GAMES)
        with seeding(folder) as seeder:
            neighbours = seeder.another_household()
            table_link = link(neighbours.played(1))
        with (
            serving(folder) as server,
            closing(Connection(server.port)) as owner,
            closing(Connection(server.port)) as neighbour,
            closing((phone := Phone(server.port, table_link)).connection),
        ):
            table = Table(phone)
            yield table.longest_wait(
                f"the daily backup of {GAMES:,} games",
                lambda: eventually(lambda: any(folder.glob("backups/daily-*.db"))),
            )
            owner.ask(household_link, expecting=(303,))
            file = owner.ask("/household/export.json").text.encode()
            neighbour.ask(neighbours.household_link, expecting=(303,))
            yield table.longest_wait(
                f"an import of {GAMES:,} games", lambda: _import(neighbour, file)
            )
            # The server may have hung up on it meanwhile.
            owner.close()
            yield _record_book(owner)


def _import(browser: Connection, file: bytes) -> bool:
    form = re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', browser.ask("/import").text)
    return "Added" in browser.upload("/import", dict(form), file).text


def _record_book(owner: Connection) -> Figure:
    player = find(r'href="(/players/\d+)"', owner.ask("/players").text)
    pages = ("/", "/games", "/players", player, "/league")
    slowest = max(median(owner.ask(page).milliseconds for _ in range(SAMPLES)) for page in pages)
    return under(f"The record book's slowest page, with {GAMES:,} games", slowest, 100, "ms")
