"""Households: finding one, making one, changing one as a whole and erasing it."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress

from sqlalchemy import ColumnElement, Connection, delete, exists, insert, select, update
from sqlalchemy.exc import IntegrityError
from sqlmodel import col

from models.database.opening import Database
from models.games.store import now
from models.households.batches import in_batches
from models.tables import EventRow, GameRow, Household, KeptRules, Player, Result, new_key
from rules.errors import Outdated
from rules.language import _
from rules.names import folded

_IS_HOME = col(Household.home).is_(True)
# No link can hold a space, so nobody can open a household whose key begins so.
_ERASED = "erased "
_IS_ERASED = col(Household.key).startswith(_ERASED)
# A player whose games are all deleted keeps their row, for a restore, but is in no list.
HAS_A_GAME = exists().where(
    col(Result.player_id) == col(Player.id),
    col(Result.game_id) == col(GameRow.id),
    ~col(GameRow.deleted),
)


def home_household(database: Database) -> Household:
    """The household whose link the terminal shows, made the first time that it is asked for."""
    if not _find(database, _IS_HOME):
        # Several processes may start together, and the unique index lets one of them win.
        with suppress(IntegrityError), database.writing() as connection:
            create_household(connection, home=True)
    return _find(database, _IS_HOME)[0]


def all_households(database: Database) -> list[Household]:
    """The home one first. Under gunicorn this list is the first to ask for it."""
    return [home_household(database), *_find(database, col(Household.home).is_(None), ~_IS_ERASED)]


def households_with(database: Database, keys: list[str]) -> list[Household]:
    """In the order of the keys, leaving out links that no longer work."""
    found = _find(database, col(Household.key).in_(keys)) if keys else []
    return sorted(found, key=lambda household: keys.index(household.key))


def home_is_taken(database: Database) -> bool:
    return bool(_find(database, _IS_HOME, col(Household.opened).is_(True)))


def mark_opened(database: Database, household: Household) -> None:
    if not household.opened:
        with database.writing() as connection:
            same = col(Household.id) == household.id
            connection.execute(update(Household).where(same).values(opened=True))


def player_names(database: Database, household_id: int, most: int | None = None) -> list[str]:
    """Those who have a game and have not retired, the latest to play first."""
    query = (
        select(col(Player.name))
        .where(col(Player.household_id) == household_id, ~col(Player.retired), HAS_A_GAME)
        .order_by(col(Player.last_played).desc(), col(Player.folded))
        .limit(most)
    )
    with database.reading() as connection:
        return list(connection.scalars(query))


@contextmanager
def changing_household(database: Database, household: Household) -> Iterator[Connection]:
    """One transaction, during which no game can join the household."""
    # By its key, since SQLite gives the id of an erased household to the next one.
    same = select(col(Household.id)).where(col(Household.key) == household.key)
    with database.writing() as connection:
        if connection.scalar(same.with_for_update()) is None:
            raise Outdated(_("This household has been erased or changed since that page opened."))
        yield connection


def erase_household(database: Database, household: Household) -> None:
    """The home household is emptied but stays, so the code on the terminal goes on working.

    Deleting years of events takes seconds. So one short transaction hands everything over to a
    household that nobody can open, and that one is then deleted a few games at a time.
    """
    with changing_household(database, household) as connection:
        database.backend.overwrite_deleted(connection)
        hidden = {"household_id": create_household(connection, key=_ERASED + new_key()).id}
        games = update(GameRow).where(col(GameRow.household_id) == household.id)
        connection.execute(games.values(deleted=True, next_game_id=None, **hidden))
        players = update(Player).where(col(Player.household_id) == household.id)
        connection.execute(players.values(hidden))
        connection.execute(delete(KeptRules).where(col(KeptRules.household_id) == household.id))
        if not household.home:
            connection.execute(delete(Household).where(col(Household.id) == household.id))
    finish_erasing(database)


def finish_erasing(database: Database) -> None:
    """Deletes what erased households held, also where the computer stopped part way."""
    for household in _find(database, _IS_ERASED):
        # Another request or process may have got there first.
        with suppress(Outdated):
            _delete(database, household)


def _delete(database: Database, household: Household) -> None:
    own = col(GameRow.household_id) == household.id
    with database.reading() as connection:
        games = connection.execute(select(col(GameRow.id), col(GameRow.version)).where(own)).all()
    for batch in in_batches(games, lambda game: game.version):
        with changing_household(database, household) as connection:
            # Otherwise the names would linger in the free space.
            database.backend.overwrite_deleted(connection)
            # Another process may have deleted some, and SQLite gives their ids to new games.
            among = col(GameRow.id).in_([game.id for game in batch])
            ids = connection.scalars(select(col(GameRow.id)).where(own, among)).all()
            connection.execute(delete(Result).where(col(Result.game_id).in_(ids)))
            connection.execute(delete(EventRow).where(col(EventRow.game_id).in_(ids)))
            connection.execute(delete(GameRow).where(col(GameRow.id).in_(ids)))
    with changing_household(database, household) as connection:
        database.backend.overwrite_deleted(connection)
        connection.execute(delete(Player).where(col(Player.household_id) == household.id))
        connection.execute(delete(Household).where(col(Household.id) == household.id))


def create_household(connection: Connection, home: bool | None = None, key: str = "") -> Household:
    household = Household(key=key or new_key(), created_at=now(), home=home, opened=not home)
    values = household.model_dump(exclude={"id"})
    household.id = connection.scalars(insert(Household).returning(col(Household.id)), values).one()
    return household


def _find(database: Database, *conditions: ColumnElement[bool]) -> list[Household]:
    query = select(Household).where(*conditions).order_by(col(Household.id))
    with database.reading() as connection:
        return [Household(**row._asdict()) for row in connection.execute(query)]


def spelt_as_known(
    connection: Connection, household_id: int, names: Iterable[str], game_id: int = 0
) -> tuple[str, ...]:
    """So that "ann" does not respell Ann. A name that only the given game has is left as typed."""
    elsewhere = select(Result).join(GameRow).where(col(Result.player_id) == col(Player.id))
    elsewhere = elsewhere.where(col(GameRow.id) != game_id, ~col(GameRow.deleted))
    query = select(col(Player.name)).where(col(Player.household_id) == household_id)
    known = {folded(name): name for name in connection.scalars(query.where(elsewhere.exists()))}
    return tuple(known.get(folded(name), name) for name in names)
