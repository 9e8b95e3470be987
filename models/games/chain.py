"""The chain of games that Play again makes, each leading to the next."""

from collections.abc import Sequence
from enum import Enum, auto

from sqlalchemy import Connection, bindparam, select, update
from sqlmodel import col

from models.tables import GameRow, Household

_OWNER = select(col(GameRow.household_id)).filter_by(id=bindparam("game")).scalar_subquery()
_LOCK_HOUSEHOLD = select(col(Household.id)).filter_by(id=_OWNER).with_for_update()


class Level(Enum):
    """What a visitor holds, which settles how far along a chain they can go."""

    WATCH = auto()
    PLAY = auto()
    HOUSEHOLD = auto()

    def leads_on(self, row: GameRow) -> bool:
        if self is Level.HOUSEHOLD:
            return True
        return row.play_leads_on if self is Level.PLAY else row.watch_leads_on


def lock_household(connection: Connection, game_id: int) -> int | None:
    """Locks the game's household, and gives its id.

    Every writer takes this lock before any game or player, so no two can wait for each other.
    """
    return connection.scalar(_LOCK_HOUSEHOLD, {"game": game_id})


def games_from(connection: Connection, game_id: int, level: Level) -> list[GameRow]:
    """This game and the later ones that it leads to, in order, with the deleted among them."""
    # An imported chain may be a loop. UNION ends there, and so does taking each row only once.
    later = select(col(GameRow.id)).where(col(GameRow.id) == game_id).cte("later", recursive=True)
    later = later.union(
        select(col(GameRow.next_game_id)).join(later, later.c.id == col(GameRow.id))
    )
    found = connection.execute(select(GameRow).join(later, later.c.id == col(GameRow.id)))
    rows = {row.id: GameRow(**row._asdict()) for row in found}
    chain, wanted = [], game_id
    while row := rows.pop(wanted, None):
        chain.append(row)
        if row.next_game_id is not None and level.leads_on(row):
            wanted = row.next_game_id
    return chain


def newest(chain: Sequence[GameRow]) -> GameRow | None:
    return next((row for row in reversed(chain) if not row.deleted), None)


def announce_change(connection: Connection, game_id: int) -> None:
    """Marks this game and those before it, so that a poll need read only its own game's row."""
    earlier = select(col(GameRow.id)).filter_by(id=game_id).cte(recursive=True, nesting=True)
    earlier = earlier.union(
        select(col(GameRow.id)).join(earlier, earlier.c.id == col(GameRow.next_game_id))
    )
    marked = update(GameRow).where(col(GameRow.id).in_(select(earlier.c.id)))
    connection.execute(marked.values(chain_version=col(GameRow.chain_version) + 1))
