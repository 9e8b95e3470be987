"""Lists of games, read from stored results and never from logs."""

from sqlalchemy import bindparam, select, tuple_
from sqlmodel import col

from models.database.opening import Database
from models.games.store import one_game
from models.tables import GameRow, Status
from rules.variants.games import FIRST_GAMES, GAMES

# Each costs Home the reading of a log.
_KINDS_REMEMBERED = 20
_IN_PLAY = select(GameRow).filter_by(deleted=False, status=Status.PLAYING.value)
# A game from paper has no house rules to remember, so it is passed over.
_OF_A_KIND = (
    select(col(GameRow.started_at), col(GameRow.id))
    .filter_by(household_id=bindparam("household"), kind=bindparam("kind"))
    .filter_by(deleted=False, on_paper=False)
    .order_by(col(GameRow.started_at).desc(), col(GameRow.id).desc())
)


def game_in_play(database: Database, since: int) -> bool:
    """Whether any household has touched an unfinished game since then."""
    return bool(database.rows(_IN_PLAY.where(col(GameRow.updated_at) > since).limit(1)))


def deleted_game(database: Database, key: str, *, watching: bool) -> GameRow | None:
    link = col(GameRow.watch_key if watching else GameRow.play_key)
    return one_game(database, select(GameRow).where(link == key, col(GameRow.deleted)))


def games_in_progress(database: Database, household_id: int, most: int | None) -> list[GameRow]:
    own = _IN_PLAY.filter_by(household_id=household_id)
    query = own.order_by(col(GameRow.updated_at).desc(), col(GameRow.id).desc()).limit(most)
    return [GameRow(**row._asdict()) for row in database.rows(query)]


def last_of_each_kind(database: Database, household_id: int) -> list[int]:
    """The ids of a household's newest game of each kind that it played lately, newest first."""
    last, kinds = _OF_A_KIND.limit(1), kinds_played(database, household_id)
    found = [row for k in kinds for row in database.rows(last, household=household_id, kind=k)]
    return [row.id for row in sorted(found, reverse=True)[:_KINDS_REMEMBERED]]


def of_its_kind_until(database: Database, row: GameRow, most: int) -> list[int]:
    """The ids of this game and of those of its kind that were played before it, newest first."""
    is_earlier = tuple_(col(GameRow.started_at), col(GameRow.id)) < (row.started_at, row.id)
    query = _OF_A_KIND.where(is_earlier).limit(most - 1)
    earlier = database.rows(query, household=row.household_id, kind=row.kind)
    return [row.id, *(each.id for each in earlier)]


def kinds_played(database: Database, household_id: int) -> list[str]:
    """The first games, and then any other that the household has a game of."""
    kinds = select(col(GameRow.kind)).filter_by(household_id=household_id, deleted=False)
    played = sorted(row.kind for row in database.rows(kinds.distinct()))
    built_in = [kind for kind in GAMES if kind in FIRST_GAMES or kind in played]
    return built_in + [kind for kind in played if kind not in GAMES]
