"""Adds a sheet's games as games from paper, and takes a whole import back.

Such a game's uid is `sheet-IMPORT-MARK`, which is all that needs to be kept about an import.
"""

from collections import defaultdict
from collections.abc import Generator
from typing import NamedTuple

from sqlalchemy import ColumnElement, func, select, update
from sqlmodel import col

from models.archive.adding import NewGame, add_games, new_game
from models.archive.contents import ArchivedGame
from models.archive.progress import Progress, Stage
from models.database.opening import Database
from models.games.paper_dates import ZONE, noon
from models.games.store import Dated, now
from models.households.batches import in_batches
from models.households.households import changing_household
from models.records.paper_games import AROUND_NOON, Totals, totals_in, totals_in_the_book
from models.records.past_games import IN_IT
from models.sheets.plan import Planned
from models.tables import GameRow, Household

_PREFIX = "sheet-"
_IMPORT_LENGTH = 8
_IMPORT = func.substr(col(GameRow.uid), len(_PREFIX) + 1, _IMPORT_LENGTH)


class SheetImport(NamedTuple):
    name: str
    games: int
    at: int


def not_here(database: Database, household_id: int | None, games: list[Planned]) -> list[Planned]:
    """A game is here if a sheet has brought it, or one of its day has its players and totals."""
    with database.reading() as connection:
        here = totals_in_the_book(connection, household_id, IN_IT)
    marks = {uid.rpartition("-")[2] for uid, _ in here if uid.startswith(_PREFIX)}
    times = defaultdict[Totals, list[int]](list)
    for (_, at), totals in here.items():
        times[totals].append(at)
    missing = []
    for game in sorted(games, key=lambda game: game.mark not in marks):
        at, alike = noon(game.result.day), times[totals_in(game.result)]
        near = [t for t in alike if not game.has_own_date or abs(t - at) <= AROUND_NOON]
        if near:
            alike.remove(min(near, key=lambda time: abs(time - at)))
        elif game.mark not in marks:
            missing.append(game)
    return missing


def add_sheet_games(
    database: Database, household: Household, games: list[Planned], name: str
) -> Generator[Progress, None, int]:
    """Gives how many were added. `name` is a fingerprint of this import."""
    done = added = 0
    yield Progress(Stage.SAVING, done, len(games))
    for batch in in_batches(games, lambda _game: 2):
        rows = {row.uid: row for row in (_rows(game, name) for game in batch)}
        with changing_household(database, household) as connection:
            # A second tap may have added them meanwhile.
            own = col(GameRow.household_id) == household.id, col(GameRow.uid).in_(rows)
            for uid in connection.scalars(select(col(GameRow.uid)).where(*own)):
                del rows[uid]
            add_games(connection, household.id, list(rows.values()))
        done, added = done + len(batch), added + len(rows)
        yield Progress(Stage.SAVING, done, len(games))
    return added


def sheet_imports(database: Database, household_id: int) -> list[SheetImport]:
    """Those that still have games, the newest first."""
    at = func.min(col(GameRow.updated_at))
    query = select(_IMPORT, func.count(), at).where(*_from_sheets(household_id))
    query = query.group_by(_IMPORT).order_by(at.desc())
    with database.reading() as connection:
        return [SheetImport(*row) for row in connection.execute(query)]


def take_back(database: Database, household: Household, name: str) -> int:
    """Its games go among the deleted ones. Gives how many."""
    games = update(GameRow).where(*_from_sheets(household.id), _IMPORT.in_([name]))
    with changing_household(database, household) as connection:
        return connection.execute(games.values(deleted=True)).rowcount


def _from_sheets(household_id: int) -> tuple[ColumnElement[bool], ...]:
    is_own = col(GameRow.household_id) == household_id
    return is_own, ~col(GameRow.deleted), col(GameRow.uid).startswith(_PREFIX)


def _rows(game: Planned, name: str) -> NewGame:
    uid, result = f"{_PREFIX}{name[:_IMPORT_LENGTH]}-{game.mark}", game.result
    events = [Dated(noon(result.day), result.start), Dated(now(), result)]
    archived = ArchivedGame(
        id=uid, time_zone=ZONE, deleted=False, updated_at=now(), next_game=None, events=events
    )
    return new_game(archived, result.apply(result.start.game()), uid)
