"""Replacing a link that has leaked."""

from sqlalchemy import bindparam, select, update
from sqlmodel import col

from models.database.opening import Database
from models.games.chain import Level, announce_change, games_from, lock_household
from models.tables import GameRow, Household, new_key
from rules.errors import Outdated
from rules.language import _


def replace_household_link(database: Database, household: Household, key: str = "") -> Household:
    """Whoever had the old link could see every game's links, so those are replaced too."""
    key = key or new_key()
    with database.writing() as connection:
        same = col(Household.id) == household.id
        connection.execute(update(Household).where(same).values(key=key))
        games = select(col(GameRow.id)).where(col(GameRow.household_id) == household.id)
        fresh = [
            {"game": game_id, "play_key": new_key(), "watch_key": new_key()}
            for game_id in connection.scalars(games).all()
        ]
        if fresh:
            connection.execute(update(GameRow).where(col(GameRow.id) == bindparam("game")), fresh)
    return Household(**{**household.model_dump(), "key": key})


def replace_game_link(database: Database, row: GameRow, *, watch_only: bool) -> None:
    """A link leads to the later games, and a play link shows the watch link, so all those go."""
    kinds = ("watch",) if watch_only else ("play", "watch")
    with database.writing() as connection:
        lock_household(connection, row.id)
        seen = games_from(connection, row.id, Level.WATCH if watch_only else Level.PLAY)
        if not seen:
            raise Outdated(_("That game has been deleted."))
        fresh = [{"game": game.id} | {f"{kind}_key": new_key() for kind in kinds} for game in seen]
        connection.execute(update(GameRow).where(col(GameRow.id) == bindparam("game")), fresh)
        # The game before would otherwise offer the new link to everyone who had the old.
        before = update(GameRow).where(col(GameRow.next_game_id) == row.id)
        connection.execute(before.values({f"{kind}_leads_on": False for kind in kinds}))
        announce_change(connection, seen[-1].id)
