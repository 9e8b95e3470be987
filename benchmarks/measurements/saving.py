"""Save round, against the baseline. The two take turns, so both meet the same moods of the disk."""

import sys
from collections.abc import Iterator
from contextlib import closing
from statistics import median

from benchmarks.connection import Connection
from benchmarks.figures import Figure, ratio
from benchmarks.phone import Phone
from benchmarks.seeding import entries, link, scratch_folder, seeding
from rules.variants.games import KNOCKOUT
from tests.support.serving import serving

GAMES, ROUNDS = 10, 4
_BASELINE = (sys.executable, "-m", "benchmarks.baseline")


def measure() -> Iterator[Figure]:
    with scratch_folder() as folder:
        with seeding(folder / "app") as seeder:
            links = [link(seeder.played(2)) for _ in range(GAMES)]
        with (
            serving(folder / "app") as server,
            serving(folder / "bare", program=_BASELINE) as bare,
            closing(Connection(bare.port)) as baseline,
        ):
            pairs = [
                (saving, baseline.ask("/note", form={"body": "a row"}).milliseconds)
                for address in links
                for saving in _saves(Phone(server.port, address))
            ]
    ours, least = map(median, zip(*pairs, strict=True))
    yield ratio("Save round, against one committed row", ours, least, 3)


def _saves(phone: Phone) -> Iterator[float]:
    with closing(phone.connection):
        for _ in range(ROUNDS):
            phone.open_table()
            phone.open_scores()
            for entry in entries(KNOCKOUT, phone.round):
                phone.store(phone.score(entry))
            yield phone.store(phone.save_round())
