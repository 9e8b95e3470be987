"""Lists of games, read from stored results and never from logs."""

from sqlalchemy import false, select
from sqlmodel import col

from models.database import Database
from models.tables import GameRow, Status

_IN_PLAY = (col(GameRow.deleted) == false(), col(GameRow.status) == Status.PLAYING.value)


def game_in_play(database: Database, since: int) -> bool:
    """Whether any household has touched an unfinished game since then."""
    query = select(col(GameRow.id)).where(*_IN_PLAY, col(GameRow.updated_at) > since).limit(1)
    with database.reading() as connection:
        return connection.execute(query).first() is not None


def games_in_progress(database: Database, household_id: int, most: int) -> list[GameRow]:
    query = (
        select(GameRow)
        .where(col(GameRow.household_id) == household_id, *_IN_PLAY)
        .order_by(col(GameRow.updated_at).desc(), col(GameRow.id).desc())
        .limit(most)
    )
    with database.reading() as connection:
        return [GameRow(**row._asdict()) for row in connection.execute(query)]


def last_game_id(database: Database, household_id: int) -> int | None:
    query = (
        select(col(GameRow.id))
        .where(col(GameRow.household_id) == household_id, col(GameRow.deleted) == false())
        .order_by(col(GameRow.started_at).desc(), col(GameRow.id).desc())
        .limit(1)
    )
    with database.reading() as connection:
        return connection.scalar(query)
