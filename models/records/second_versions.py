"""Games that went two ways on two computers. They count once until the household chooses."""

from collections import defaultdict

from sqlalchemy import Connection, select, union, update
from sqlmodel import col

from models.database.opening import Database
from models.games.chain import announce_change, lock_household
from models.tables import GameRow, Status


def undecided(database: Database, household_id: int) -> list[list[int]]:
    """The ids of each such game's versions, beginning with the one that counts."""
    with database.reading() as connection:
        return _undecided(connection, household_id)


def uncounted(database: Database, household_id: int) -> list[int]:
    return [game for versions in undecided(database, household_id) for game in versions[1:]]


def choose(database: Database, household_id: int, game_id: int, *, keep_all: bool) -> bool:
    """Keeps this version alone, or all as real games. False if there is no longer a choice."""
    with database.writing() as connection:
        lock_household(connection, game_id)
        versions = next((ids for ids in _undecided(connection, household_id) if game_id in ids), [])
        changed = [other for other in versions if keep_all or other != game_id]
        values = {"version_of": None} if keep_all else {"deleted": True}
        connection.execute(update(GameRow).where(col(GameRow.id).in_(changed)).values(values))
        for other in changed:
            announce_change(connection, other)
    return bool(versions)


def _undecided(connection: Connection, household_id: int) -> list[list[int]]:
    own, is_second = col(GameRow.household_id) == household_id, col(GameRow.version_of) > ""
    firsts = select(col(GameRow.version_of)).where(own, is_second).correlate(None)
    # The deleted are left out below, or SQLite would walk the index of all the games.
    games = select(GameRow).where(own)
    both = union(games.where(is_second), games.where(col(GameRow.uid).in_(firsts)))
    rows = connection.execute(both).all()
    versions = defaultdict(list)
    for row in sorted(rows, key=lambda row: (row.status != Status.FINISHED, row.id)):
        if not row.deleted:
            versions[row.version_of or row.uid].append(row.id)
    return [ids for ids in versions.values() if len(ids) > 1]
