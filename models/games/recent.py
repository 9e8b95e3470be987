"""Lists of games, read from stored results and never from logs."""

from sqlalchemy import bindparam, false, select
from sqlmodel import col

from models.database.opening import Database
from models.tables import GameRow, Status
from rules.variants.games import FIRST_GAMES, GAMES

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
    """The ids of a household's newest game and its newest of each built-in kind, newest first.

    A game from paper has no house rules to remember, so it is passed over.
    """
    query = (
        select(col(GameRow.started_at), col(GameRow.id))
        .where(col(GameRow.household_id) == household_id, col(GameRow.deleted) == false())
        .where(~col(GameRow.on_paper))
        .order_by(col(GameRow.started_at).desc(), col(GameRow.id).desc())
        .limit(1)
    )
    of_kind = query.where(col(GameRow.kind) == bindparam("kind"))
    with database.reading() as connection:
        found = {
            tuple(row) for kind in GAMES for row in connection.execute(of_kind, {"kind": kind})
        }
        found |= {tuple(row) for row in connection.execute(query)}
    return [game_id for _, game_id in sorted(found, reverse=True)]


def kinds_played(database: Database, household_id: int) -> list[str]:
    """The first games, and then any other that the household has a game of."""
    own = (col(GameRow.household_id) == household_id, col(GameRow.deleted) == false())
    with database.reading() as connection:
        played = sorted(connection.scalars(select(col(GameRow.kind)).where(*own).distinct()))
    built_in = [kind for kind in GAMES if kind in FIRST_GAMES or kind in played]
    return built_in + [kind for kind in played if kind not in GAMES]
