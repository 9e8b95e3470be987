"""Lists of games, read from stored results and never from logs."""

from sqlalchemy import bindparam, false, select, tuple_
from sqlmodel import col

from models.database.opening import Database
from models.tables import GameRow, Status
from rules.variants.games import FIRST_GAMES, GAMES

# Each costs Home the reading of a log.
_KINDS_REMEMBERED = 20
_IN_PLAY = (col(GameRow.deleted) == false(), col(GameRow.status) == Status.PLAYING.value)


def game_in_play(database: Database, since: int) -> bool:
    """Whether any household has touched an unfinished game since then."""
    query = select(col(GameRow.id)).where(*_IN_PLAY, col(GameRow.updated_at) > since).limit(1)
    with database.reading() as connection:
        return connection.execute(query).first() is not None


def deleted_game(database: Database, key: str, *, watching: bool) -> GameRow | None:
    link = col(GameRow.watch_key if watching else GameRow.play_key)
    with database.reading() as connection:
        row = connection.execute(select(GameRow).where(link == key, col(GameRow.deleted))).first()
    return GameRow(**row._asdict()) if row else None


def games_in_progress(database: Database, household_id: int, most: int | None) -> list[GameRow]:
    query = (
        select(GameRow)
        .where(col(GameRow.household_id) == household_id, *_IN_PLAY)
        .order_by(col(GameRow.updated_at).desc(), col(GameRow.id).desc())
        .limit(most)
    )
    with database.reading() as connection:
        return [GameRow(**row._asdict()) for row in connection.execute(query)]


def last_of_each_kind(database: Database, household_id: int) -> list[int]:
    """The ids of a household's newest game of each kind that it played lately, newest first.

    A game from paper has no house rules to remember, so it is passed over.
    """
    query = (
        select(col(GameRow.started_at), col(GameRow.id))
        .where(col(GameRow.household_id) == household_id, col(GameRow.deleted) == false())
        .where(~col(GameRow.on_paper), col(GameRow.kind) == bindparam("kind"))
        .order_by(col(GameRow.started_at).desc(), col(GameRow.id).desc())
        .limit(1)
    )
    kinds = kinds_played(database, household_id)
    with database.reading() as connection:
        found = [tuple(row) for kind in kinds for row in connection.execute(query, {"kind": kind})]
    return [game_id for _, game_id in sorted(found, reverse=True)[:_KINDS_REMEMBERED]]


def of_its_kind_until(database: Database, row: GameRow, most: int) -> list[int]:
    """The ids of this game and of those of its kind that were played before it, newest first."""
    query = (
        select(col(GameRow.id))
        .where(col(GameRow.household_id) == row.household_id, col(GameRow.deleted) == false())
        .where(col(GameRow.kind) == row.kind, ~col(GameRow.on_paper))
        .where(tuple_(col(GameRow.started_at), col(GameRow.id)) < (row.started_at, row.id))
        .order_by(col(GameRow.started_at).desc(), col(GameRow.id).desc())
        .limit(most - 1)
    )
    with database.reading() as connection:
        return [row.id, *connection.scalars(query)]


def kinds_played(database: Database, household_id: int) -> list[str]:
    """The first games, and then any other that the household has a game of."""
    own = (col(GameRow.household_id) == household_id, col(GameRow.deleted) == false())
    with database.reading() as connection:
        played = sorted(connection.scalars(select(col(GameRow.kind)).where(*own).distinct()))
    built_in = [kind for kind in GAMES if kind in FIRST_GAMES or kind in played]
    return built_in + [kind for kind in played if kind not in GAMES]
