"""A household's players: renaming one everywhere, merging two, and retiring."""

from sqlalchemy import ColumnElement, Connection, delete, select, update
from sqlmodel import col

from models.database.opening import Database
from models.games.store import Store
from models.households.households import HAS_A_GAME
from models.households.renaming import renaming_in_games
from models.tables import GameRow, Household, Player, Result
from rules.errors import Illegal, Outdated
from rules.language import _, ngettext
from rules.names import check_name, folded, isolated


class NameTaken(Illegal):
    """The name is another player's, and the two could be merged."""

    def __init__(self, holder: Player, is_listed: bool) -> None:
        name = isolated(holder.name)
        super().__init__(
            _("There is already a player called %(name)s.", name=name)
            if is_listed
            else _("There is already a player called %(name)s, in a deleted game.", name=name)
        )
        self.holder = holder


def all_players(database: Database, household_id: int) -> list[Player]:
    """By name, with the retired and those whose games are all deleted."""
    with database.reading() as connection:
        return _find(connection, household_id)


def listed_players(database: Database, household_id: int) -> list[Player]:
    """By name, those with a game that is not deleted."""
    with database.reading() as connection:
        return _find(connection, household_id, HAS_A_GAME)


def set_retired(database: Database, player: Player, retired: bool) -> None:
    with database.writing() as connection:
        _update(connection, player, retired=retired)


def rename_player(store: Store, household: Household, player_id: int, name: str) -> None:
    check_name(name)

    def free_name(connection: Connection) -> str:
        player = _require(connection, household.id, player_id)
        for holder in _find(connection, household.id, col(Player.folded) == folded(name)):
            if holder.id != player.id:
                _require_never_met(connection, player, holder)
                raise NameTaken(holder, holder in _find(connection, household.id, HAS_A_GAME))
        return name

    with renaming_in_games(store, household, player_id, free_name) as connection:
        player = _require(connection, household.id, player_id)
        _update(connection, player, name=name, folded=folded(name))


def merge_players(store: Store, household: Household, player_id: int, into_id: int) -> None:
    """The first player's games become the second's, and the first name is forgotten."""

    def both(connection: Connection) -> list[Player]:
        return [_require(connection, household.id, each) for each in (player_id, into_id)]

    def shared_name(connection: Connection) -> str:
        player, into = both(connection)
        if player.id == into.id:
            raise Illegal(_("Choose the player to merge with."))
        _require_never_met(connection, player, into)
        return into.name

    with renaming_in_games(store, household, player_id, shared_name) as connection:
        player, into = both(connection)
        theirs = update(Result).where(col(Result.player_id) == player.id)
        connection.execute(theirs.values(player_id=into.id))
        connection.execute(delete(Player).where(col(Player.id) == player.id))
        last_played = max(player.last_played, into.last_played)
        _update(connection, into, retired=player.retired and into.retired, last_played=last_played)


def _require_never_met(connection: Connection, one: Player, other: Player) -> None:
    games_of_one, games_of_other = (
        select(col(Result.game_id)).where(col(Result.player_id) == each.id) for each in (one, other)
    )
    of_both = col(GameRow.id).in_(games_of_one.intersect(games_of_other))
    if are_deleted := connection.scalars(select(col(GameRow.deleted)).where(of_both)).all():
        refusal = ngettext(
            "%(one)s and %(other)s sat together in %(num)s game, "
            "so they are two people and need two names.",
            "%(one)s and %(other)s sat together in %(num)s games, "
            "so they are two people and need two names.",
            len(are_deleted),
            one=isolated(one.name),
            other=isolated(other.name),
        )
        where = _("Look in Deleted games.")
        raise Illegal(f"{refusal} {where}" if all(are_deleted) else refusal)


def _require(connection: Connection, household_id: int, player_id: int) -> Player:
    found = _find(connection, household_id, col(Player.id) == player_id)
    if not found:
        raise Outdated(_("That player has just been renamed or merged."))
    return found[0]


def _find(connection: Connection, household_id: int, *only: ColumnElement[bool]) -> list[Player]:
    query = select(Player).where(col(Player.household_id) == household_id, *only)
    players = [Player(**row._asdict()) for row in connection.execute(query)]
    # Sorted here, since each database has an alphabet of its own.
    return sorted(players, key=lambda player: player.folded)


def _update(connection: Connection, player: Player, **values: object) -> None:
    connection.execute(update(Player).where(col(Player.id) == player.id).values(values))
