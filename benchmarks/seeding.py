"""Games put straight into a throwaway data folder, through the same checks as real ones."""

import tempfile
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from sqlalchemy import Connection

from models.database.opening import open_database
from models.games.store import GameWriter, create_game, now
from models.households.households import create_household, home_household
from models.tables import GameRow, new_key
from rules.game.events import Change, Entry, RoundScored, ScoreEntered, Started, WentDown
from rules.game.scores import Score, stated
from rules.referee.melds import Procession
from rules.variants.games import KNOCKOUT
from rules.variants.ruleset import Call, Ruleset
from tests.support.notation import cards

NAMES = ("Ann", "Bo", "Cy", "Di")


@contextmanager
def scratch_folder() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="baashek-") as folder:
        yield Path(folder)


class Seeder:
    """Writes a household's games in one transaction, since each commit waits for disk."""

    def __init__(self, connection: Connection, household_id: int, key: str) -> None:
        self.connection, self.household_id = connection, household_id
        self.household_link = f"/h/{key}"

    def another_household(self) -> "Seeder":
        household = create_household(self.connection)
        return Seeder(self.connection, household.id, household.key)

    @contextmanager
    def game(
        self, rules: Ruleset = KNOCKOUT, names: tuple[str, ...] = NAMES
    ) -> Iterator[GameWriter]:
        started = Started(rules, names, len(names) - 1)
        writer = create_game(self.connection, self.household_id, started, new_key(), now(), "UTC")
        yield writer
        writer.flush()

    def played(
        self, rounds: int, rules: Ruleset = KNOCKOUT, names: tuple[str, ...] = NAMES
    ) -> GameRow:
        with self.game(rules, names) as writer:
            for _ in range(rounds):
                play_round(writer)
        return writer.row


@contextmanager
def seeding(folder: Path, url: str | None = None) -> Iterator[Seeder]:

    with closing(open_database(folder, url)) as database:
        home = home_household(database)
        with database.writing() as connection:
            yield Seeder(connection, home.id, home.key)


def link(row: GameRow) -> str:
    return f"/g/{row.play_key}"


def add(writer: GameWriter, events: Iterable[Change]) -> None:
    for event in events:
        writer.add(event, new_key(), now())


def play_round(writer: GameWriter) -> None:
    game = writer.log.game
    number = game.play.number
    add(
        writer,
        [*(ScoreEntered(number, e) for e in entries(game.rules, number)), RoundScored(number)],
    )


def entries(rules: Ruleset, number: int) -> list[Entry]:
    """Four scores so low that nobody is eliminated. The players take turns to end the round."""
    ending = stated(0, rules, Call.GIN) if rules.calls else Score(0)
    step = rules.score_step
    behind = [(seat - number) % len(NAMES) for seat in range(len(NAMES))]
    return [Entry(seat, Score(step * by) if by else ending) for seat, by in enumerate(behind)]


def melds_of_round_three() -> list[WentDown]:
    """Two players have gone down, which gives the table more to draw."""
    hands = (("3wi 4wi S 6wi", "9su 10su Ksu Csu"), ("2sp 3sp 4sp 5sp", "7au 8au 9au S"))
    return [
        WentDown(3, seat, tuple(Procession(cards(run)) for run in runs))
        for seat, runs in enumerate(hands)
    ]
