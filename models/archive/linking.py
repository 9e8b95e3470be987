"""Joins imported games into the chains that Play again made where they were played.

Games are named by uid. If the household is erased meanwhile, their ids may become another's.
"""

from sqlalchemy import Connection, Update, bindparam, select, update
from sqlalchemy.orm import aliased
from sqlmodel import col

from models.database.opening import Database
from models.games.chain import announce_change
from models.households.households import changing_household
from models.tables import GameRow, Household

# The uid of each game's next game, by its own.
NextGames = dict[str, str]


def link_new_games(connection: Connection, household: Household, next_games: NextGames) -> None:
    links = [{"earlier": earlier, "later": later} for earlier, later in next_games.items()]
    if links:
        connection.execute(_linking(household), links)


def link_for_household(database: Database, household: Household, next_games: NextGames) -> None:
    """Makes the links that are missing. A guest's link must not gain games, so none leads on."""
    last = select(col(GameRow.uid)).filter_by(household_id=household.id, next_game_id=None)
    closed = _linking(household).values(play_leads_on=False, watch_leads_on=False)
    for earlier in (row.uid for row in database.rows(last) if row.uid in next_games):
        link = {"earlier": earlier, "later": next_games[earlier]}
        with changing_household(database, household) as connection:
            if game_id := connection.scalar(closed.returning(col(GameRow.id)), link):
                announce_change(connection, game_id)


def _linking(household: Household) -> Update:
    later, own = aliased(GameRow), {"household_id": household.id}
    later_id = select(col(later.id)).filter_by(uid=bindparam("later"), **own)
    earlier = update(GameRow).filter_by(uid=bindparam("earlier"), next_game_id=None, **own)
    return earlier.where(later_id.exists()).values(next_game_id=later_id.scalar_subquery())
