"""How long a score at one table waits while a large household is worked on."""

import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import cycle
from pathlib import Path

import psutil

from benchmarks.connection import Connection
from benchmarks.figures import Figure, under
from benchmarks.owner import Owner
from benchmarks.phone import Phone
from benchmarks.seeding import Seeder, link, scratch_folder, seeding
from benchmarks.years import await_backup, seed_years
from models.households.households import create_household
from rules.game.events import Entry
from rules.game.scores import Score
from tests.support.serving import ROOT, Server, environment, serving

GAMES = 1100


class Table:
    """In another household. Its scorer changes one score ten times a second."""

    def __init__(self, phone: Phone) -> None:
        self._phone, self._points = phone, cycle((5, 10))
        self._last: Score | None = None
        phone.open_table()
        phone.open_scores()
        self._score()

    def longest_wait(self, during: str, work: Callable[[], object]) -> Figure:
        start = time.monotonic()
        waits: list[float] = []
        with ThreadPoolExecutor(1) as pool:
            working = pool.submit(work)
            while not (waits and working.done()):
                waits.append(self._score())
                time.sleep(0.1)
            working.result()
        detail = f" (the work took {time.monotonic() - start:.1f} s)"
        return under(f"Longest wait of a score {during}", max(waits) / 1000, 1, "s", detail)

    def _score(self) -> float:
        entry = Entry(0, Score(next(self._points)), self._last)
        self._last = entry.score
        return self._phone.store(self._phone.score(entry))


def measure(games: int = GAMES) -> Iterator[Figure]:
    with scratch_folder() as folder:
        household_link, table_link = seed_years(folder, games).household_link, _seed_rest(folder)
        with (
            serving(folder) as server,
            closing(Connection(server.port)) as connection,
            closing((phone := Phone(server.port, table_link)).connection),
        ):
            table, owner = Table(phone), Owner(connection, household_link)
            yield from _backups(table, server, folder)
            yield from _actions(table, owner, games)


def _seed_rest(folder: Path) -> str:
    """A newcomer to merge with, and a table in another household, whose link is returned."""
    with seeding(folder) as seeder:
        seeder.played(1, names=("Ivy", "Jo", "Kit", "Lu"))
        other = create_household(seeder.connection)
        return link(Seeder(seeder.connection, other.id, other.key).played(1))


def _backups(table: Table, server: Server, folder: Path) -> Iterator[Figure]:
    def run_command() -> None:
        command = [sys.executable, str(ROOT / "app.py"), "backup", str(folder / "copy.db")]
        subprocess.run(command, env=environment(folder), check=True, capture_output=True)

    yield table.longest_wait("during the daily backup", lambda: await_backup(server, folder))
    before = psutil.Process().cpu_times()
    yield table.longest_wait("during `backup`", run_command)
    after = psutil.Process().cpu_times()
    used = sum(after[2:4]) - sum(before[2:4])  # Of child processes that have ended.
    size = (folder / "copy.db").stat().st_size / 1e6
    yield Figure(
        f"Making and verifying that backup of {size:.0f} MB, processor time", f"{used:.1f} s"
    )


def _actions(table: Table, owner: Owner, games: int) -> Iterator[Figure]:
    yield table.longest_wait(f"while {games:,} games are exported", owner.export)
    theirs = owner.file.count(b'"Ann"') - 1
    yield table.longest_wait(
        f"while a player of {theirs:,} games is renamed", lambda: owner.rename("Ann", "Anne")
    )
    yield table.longest_wait("while that player is merged", lambda: owner.merge("Anne", "Ivy"))
    yield table.longest_wait("while the household's link is replaced", owner.replace_link)
    yield table.longest_wait("while the household is erased", owner.erase)
    yield table.longest_wait("while the export is imported", lambda: owner.upload("Added"))
    yield table.longest_wait("while it is imported again", lambda: owner.upload("already had"))
