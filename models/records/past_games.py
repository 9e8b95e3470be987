"""A household's games, newest first, from stored results.

A page starts from the game that ended the one before and follows an index, so its cost does
not grow with the number of games.
"""

from dataclasses import dataclass
from typing import Any, NamedTuple

from sqlalchemy import Select, func, select, tuple_, update
from sqlmodel import col

from models.database.opening import Database
from models.games.chain import announce_change, lock_household
from models.games.results import PLAYED
from models.tables import GameRow, Player, Result, Status

GAMES_A_PAGE = 20
# A stored place also counts those who played no round. This one is among the rows selected.
PLACE = func.rank().over(partition_by=col(Result.game_id), order_by=col(Result.place))
# Until a game is finished, everyone at its table is in it.
IN_IT = PLAYED | (col(GameRow.status) != Status.FINISHED.value)


class Placing(NamedTuple):
    name: str
    place: int
    total: int
    rounds: int
    went_out: int
    gins: int
    ruminos: int


@dataclass(frozen=True)
class PastGame:
    row: GameRow
    # By place.
    players: list[Placing]

    @property
    def winners(self) -> list[Placing]:
        is_finished = self.row.status == Status.FINISHED
        return [player for player in self.players if is_finished and player.place == 1]


@dataclass(frozen=True)
class Search:
    player_id: int | None = None
    kind: str | None = None
    deleted: bool = False
    # The id of the last game on the page before.
    before: int | None = None


class Page(NamedTuple):
    games: list[PastGame]
    has_older: bool


def page_of_games(database: Database, household_id: int, search: Search) -> Page:
    games = _games(database, _newest_first(household_id, search).limit(GAMES_A_PAGE + 1))
    return Page(games[:GAMES_A_PAGE], len(games) > GAMES_A_PAGE)


def every_game(database: Database, household_id: int) -> list[PastGame]:
    """Oldest first, without the deleted."""
    return _games(database, _newest_first(household_id, Search()))[::-1]


def past_game(database: Database, household_id: int, game_id: int) -> PastGame | None:
    return next(iter(_games(database, select(GameRow).where(*_own(household_id, game_id)))), None)


def set_deleted(database: Database, household_id: int, game_id: int, deleted: bool) -> bool:
    """False if the household has no such game."""
    change = update(GameRow).where(*_own(household_id, game_id)).values(deleted=deleted)
    with database.writing() as connection:
        lock_household(connection, game_id)
        if is_own := connection.execute(change).rowcount == 1:
            announce_change(connection, game_id)
        return is_own


def _own(household_id: int, game_id: int) -> tuple[Any, ...]:
    return col(GameRow.household_id) == household_id, col(GameRow.id) == game_id


def _newest_first(household_id: int, search: Search) -> Select[GameRow]:
    query = select(GameRow).where(
        col(GameRow.household_id) == household_id, col(GameRow.deleted) == search.deleted
    )
    kind, started_at, game_id = col(GameRow.kind), col(GameRow.started_at), col(GameRow.id)
    if search.player_id is not None:
        query = query.join(Result).where(col(Result.player_id) == search.player_id, IN_IT)
        kind, started_at, game_id = col(Result.kind), col(Result.started_at), col(Result.game_id)
    if search.kind is not None:
        query = query.where(kind == search.kind)
    if search.before is not None:
        last = select(col(GameRow.started_at)).where(*_own(household_id, search.before))
        began = last.correlate(None).scalar_subquery()
        query = query.where(tuple_(started_at, game_id) < tuple_(began, search.before))
    return query.order_by(started_at.desc(), game_id.desc())


def _games(database: Database, query: Select[GameRow]) -> list[PastGame]:
    figures = [getattr(Result, name) for name in Placing._fields[2:]]
    placings = (
        select(col(Result.game_id), col(Player.name), PLACE, *figures)
        .join_from(Result, Player)
        .join_from(Result, GameRow)
        .order_by(col(Result.place), col(Result.seat))
    )
    with database.reading() as connection:
        rows = connection.execute(query)
        games = {row.id: PastGame(GameRow(**row._asdict()), []) for row in rows}
        ids = list(games)
        # A statement takes only so many ids.
        for start in range(0, len(ids), 500):
            among = col(Result.game_id).in_(ids[start : start + 500])
            for game_id, *placing in connection.execute(placings.where(among, IN_IT)):
                games[game_id].players.append(Placing(*placing))
    return list(games.values())
