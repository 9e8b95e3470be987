"""A hall full of tables, every phone polling.

Each phone is a thread with its own connection and cookies. They share the cores with the server.
"""

import random
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from itertools import count

from benchmarks.connection import Failed, Unanswered
from benchmarks.figures import Figure, ms, percentile
from benchmarks.phone import Phone
from benchmarks.seeding import entries, link, scratch_folder, seeding
from rules.variants.games import KNOCKOUT
from tests.support import postgres
from tests.support.serving import Server, serving

PHONES, SECONDS = 4, 30
WORKERS = 2
P99_MS = 200
# Much brisker than a real table: a round takes half a minute.
SECONDS_A_TURN, TURNS_A_ROUND = 3, 8


@dataclass
class Player:
    """Polls once a second, as follow.js does. One player at each table also keeps the score."""

    phone: Phone
    keeps_score: bool
    dice: random.Random
    errors: list[str] = field(default_factory=list)
    writes: int = 0
    redraws: int = 0

    def play(self, start: float, seconds: int) -> None:
        due, script = start + self.dice.random(), self._script()
        while due < start + seconds:
            time.sleep(max(0, due - time.monotonic()))
            try:
                next(script)
            except (Failed, Unanswered) as error:
                self.errors.append(str(error))
                script = self._script()
            # A poll that falls due while another is out is dropped.
            due += 1 + int(time.monotonic() - due)
        self.phone.connection.close()

    def _script(self) -> Iterator[None]:
        """Yields at the end of each second's requests."""
        # The tables are at different points of their rounds.
        first_second = self.dice.randrange(SECONDS_A_TURN * TURNS_A_ROUND)
        for second in count(first_second + 1):
            self.redraws += self.phone.poll_table()
            if self.keeps_score and second % SECONDS_A_TURN == 0:
                self.phone.store(self.phone.next_head())
                self.writes += 1
            yield
            if self.keeps_score and second % (SECONDS_A_TURN * TURNS_A_ROUND) == 0:
                yield from self._score_round()

    def _score_round(self) -> Iterator[None]:
        phone = self.phone
        phone.open_scores()
        for entry in entries(KNOCKOUT, phone.round):
            yield
            phone.poll_scores()
            phone.store(phone.score(entry))
            self.writes += 1
        yield
        phone.store(phone.save_round())
        self.writes += 1
        phone.open_table()
        yield


@dataclass(frozen=True)
class Run:
    timings: list[float]
    errors: list[str]
    writes: int
    redraws: int

    def figure(self, what: str) -> Figure:
        p99, errors = percentile(self.timings, 99), len(self.errors)
        shown = f"p99 {ms(p99)}, {errors} errors in {len(self.timings):,} requests"
        return Figure(what, shown, f"under {P99_MS} ms, no error", p99 < P99_MS and not errors)


def measure() -> Iterator[Figure]:
    yield load(20, SECONDS).figure(f"20 tables of {PHONES} phones, on the default server")
    what = f"50 tables of {PHONES} phones, under gunicorn and PostgreSQL"
    if postgres.SERVER:
        with postgres.fresh_database() as url:
            yield load(50, SECONDS, url).figure(what)
    else:
        yield Figure(what, "not measured, since TEST_DATABASE_URL names no PostgreSQL server")


def load(tables: int, seconds: int, url: str | None = None) -> Run:
    """Each table is a household's. With the address of a database, gunicorn serves them."""
    with scratch_folder() as folder:
        with seeding(folder, url) as seeder:
            links = [link(seeder.another_household().played(n % 3)) for n in range(tables)]
        with serving(folder, url, workers=WORKERS if url else 0) as server:
            players = list(_arrive(server, links))
            start = time.monotonic() + 0.5
            with ThreadPoolExecutor(len(players)) as threads:
                list(threads.map(lambda player: player.play(start, seconds), players))
    timings = [timing for player in players for timing in player.phone.connection.timings]
    errors = [error for player in players for error in player.errors]
    return Run(timings, errors, sum(p.writes for p in players), sum(p.redraws for p in players))


def _arrive(server: Server, links: list[str]) -> Iterator[Player]:
    for table, address in enumerate(links):
        for seat in range(PHONES):
            phone = Phone(server.port, address)
            phone.open_table()
            phone.connection.timings.clear()
            # A server hangs up on a connection that is idle while the others arrive.
            phone.connection.close()
            yield Player(phone, seat == 0, random.Random(table * PHONES + seat))
