"""The record book: what the stored results of finished games say about each player."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import date, datetime
from decimal import ROUND_HALF_UP, Decimal
from functools import cached_property
from itertools import groupby
from typing import Literal, NamedTuple

from sqlalchemy import ColumnElement, false, select
from sqlmodel import col

from models.database.opening import Database
from models.games.results import PLAYED
from models.records.past_games import PLACE
from models.records.second_versions import uncounted
from models.tables import GameRow, Result, Status
from rules.variants.games import GAMES
from rules.variants.own_rules import filed_under


class Outcome(NamedTuple):
    """How one player finished one game."""

    game_id: int
    player_id: int
    kind: str
    place: int
    total: int
    rounds: int
    went_out: int
    gins: int
    ruminos: int
    left_early: bool


@dataclass(frozen=True)
class Record:
    """One player's outcomes, oldest first. Totals compare only within one kind of game."""

    outcomes: list[Outcome]

    @property
    def played(self) -> int:
        return len(self.outcomes)

    @cached_property
    def won(self) -> int:
        return sum(outcome.place == 1 for outcome in self.outcomes)

    @cached_property
    def average_place(self) -> Decimal:
        places = Decimal(sum(outcome.place for outcome in self.outcomes))
        return (places / self.played).quantize(Decimal("0.01"), ROUND_HALF_UP)

    @cached_property
    def totals(self) -> list[int]:
        """Going home after one round is no way to a best total."""
        return [outcome.total for outcome in self.outcomes if not outcome.left_early]

    @property
    def average(self) -> float:
        return sum(self.totals) / len(self.totals)

    @property
    def best(self) -> int:
        return min(self.totals, key=filed_under(self.outcomes[0].kind).cost)

    @property
    def worst(self) -> int:
        return max(self.totals, key=filed_under(self.outcomes[0].kind).cost)

    def sum_of(self, counted: Literal["rounds", "went_out", "gins", "ruminos"]) -> int:
        return sum(getattr(outcome, counted) for outcome in self.outcomes)

    @property
    def streak(self) -> int:
        """Wins in a row, up to the latest game."""
        return self._streaks[-1]

    @property
    def longest_streak(self) -> int:
        return max(self._streaks)

    @cached_property
    def _streaks(self) -> list[int]:
        runs = groupby(outcome.place == 1 for outcome in self.outcomes)
        return [0, *(sum(run) for _, run in runs)]

    @cached_property
    def by_kind(self) -> dict[str, "Record"]:
        kinds: dict[str, list[Outcome]] = {kind: [] for kind in GAMES}
        for outcome in self.outcomes:
            kinds.setdefault(outcome.kind, []).append(outcome)
        return {kind: Record(outcomes) for kind, outcomes in kinds.items() if outcomes}


@dataclass
class Rivalry:
    """In how many games a player was placed ahead of, level with and behind one other."""

    ahead: int = 0
    level: int = 0
    behind: int = 0

    @property
    def games(self) -> int:
        return self.ahead + self.level + self.behind


def counted_games(
    database: Database, household_id: int, kind: str | None
) -> list[ColumnElement[bool]]:
    """Unfinished, abandoned and deleted games do not count, and nor do second versions."""
    return [
        col(GameRow.household_id) == household_id,
        col(GameRow.deleted) == false(),
        col(GameRow.status) == Status.FINISHED.value,
        col(GameRow.id).not_in(uncounted(database, household_id)),
        *([col(GameRow.kind) == kind] if kind else []),
    ]


def kinds_finished(database: Database, household_id: int) -> list[str]:
    """The built-in games in their usual order, and then the household's own."""
    query = select(col(GameRow.kind)).where(*counted_games(database, household_id, None))
    with database.reading() as connection:
        kinds = set(connection.scalars(query.distinct()))
    return [kind for kind in GAMES if kind in kinds] + sorted(kinds - GAMES.keys())


def game_days(
    database: Database, household_id: int, kind: str | None, local: Callable[[int, str], datetime]
) -> dict[int, date]:
    """By game id, the date on which each game that counts began, where it was played."""
    query = select(col(GameRow.id), col(GameRow.started_at), col(GameRow.time_zone))
    query = query.where(*counted_games(database, household_id, kind))
    with database.reading() as connection:
        rows = connection.execute(query).all()
    return {game_id: local(at, zone).date() for game_id, at, zone in rows}


def read_outcomes(database: Database, household_id: int, kind: str | None = None) -> list[Outcome]:
    """Oldest first."""
    query = (
        select(*(PLACE if name == "place" else getattr(Result, name) for name in Outcome._fields))
        .join_from(Result, GameRow)
        .where(PLAYED, *counted_games(database, household_id, kind))
        .order_by(col(GameRow.started_at), col(GameRow.id))
    )
    with database.reading() as connection:
        return list(map(Outcome._make, connection.execute(query).all()))


def records(outcomes: Iterable[Outcome]) -> dict[int, Record]:
    """By player id."""
    own = defaultdict(list)
    for outcome in outcomes:
        own[outcome.player_id].append(outcome)
    return {player_id: Record(theirs) for player_id, theirs in own.items()}


def head_to_head(outcomes: list[Outcome], player_id: int) -> dict[int, Rivalry]:
    """By the other player's id."""
    places = {each.game_id: each.place for each in outcomes if each.player_id == player_id}
    rivalries: defaultdict[int, Rivalry] = defaultdict(Rivalry)
    for other in outcomes:
        if other.game_id in places and other.player_id != player_id:
            rivalry, place = rivalries[other.player_id], places[other.game_id]
            rivalry.ahead += place < other.place
            rivalry.level += place == other.place
            rivalry.behind += place > other.place
    return dict(rivalries)
