"""The league table. It ranks by place, since a player who is out early keeps a low total."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal
from typing import NamedTuple

from models.records.statistics import Outcome, Record, records
from models.tables import Player


class Row(NamedTuple):
    # Only regulars have one. Equals share it: 1, 1, 3.
    position: int | None
    player: Player
    record: Record
    # The percentage of their opponents whom they beat.
    beaten: Decimal


@dataclass(frozen=True)
class League:
    most_games: int
    games_needed: int
    regulars: list[Row]
    others: list[Row]


def league(players: list[Player], outcomes: list[Outcome]) -> League:
    """A regular has played more than half as many games as whoever played most."""
    found, beaten = records(outcomes), _beaten(outcomes)
    rows = [Row(None, one, found[one.id], beaten[one.id]) for one in players if one.id in found]
    rows.sort(key=_merit)
    most = max((row.record.played for row in rows), default=0)
    needed = most // 2 + 1
    regulars = [row for row in rows if row.record.played >= needed]
    others = [row for row in rows if row.record.played < needed]
    merits = [_merit(row) for row in regulars]
    return League(
        most,
        needed,
        [row._replace(position=merits.index(_merit(row)) + 1) for row in regulars],
        sorted(others, key=lambda row: -row.record.played),
    )


def _merit(row: Row) -> tuple[Decimal, int]:
    return -row.beaten, -row.record.won


def _beaten(outcomes: list[Outcome]) -> dict[int, Decimal]:
    """By player id. Rounded as it is printed, so that players who look level are level."""
    tables = defaultdict(list)
    for outcome in outcomes:
        tables[outcome.game_id].append(outcome.place)
    halves, opponents = Counter[int](), Counter[int]()
    for outcome in outcomes:
        places = tables[outcome.game_id]
        behind, level = sum(at > outcome.place for at in places), places.count(outcome.place) - 1
        halves[outcome.player_id] += 2 * behind + level
        opponents[outcome.player_id] += len(places) - 1
    return {
        player: (Decimal(50 * halves[player]) / (met or 1)).quantize(Decimal("0.1"), ROUND_HALF_UP)
        for player, met in opponents.items()
    }
