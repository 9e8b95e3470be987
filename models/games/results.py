"""The stored results of a game, which lists and statistics read in place of its log."""

from typing import Any

from sqlalchemy import Connection, Row, bindparam, delete, exists, insert, select, text, update
from sqlalchemy.orm import aliased
from sqlmodel import col

from models.games.colours import colours_with
from models.games.unreadable import reading_log
from models.tables import GameRow, Player, Result, Status
from rules.game.standings import Fate
from rules.game.state import Game
from rules.names import folded
from rules.variants.ruleset import Call

_OTHER = aliased(Result)
_ENDED_IN_A_RUMINO = exists().where(
    col(_OTHER.game_id) == col(Result.game_id), col(_OTHER.ruminos) > 0
)
# For a query of results joined to their games. Whoever played no round has no place, and the game
# is not in their record. Paper has no rounds, and a Rumino's round is counted only for its maker.
PLAYED = (
    (col(Result.rounds) > 0)
    | col(GameRow.on_paper)
    | (~col(Result.left_early) & _ENDED_IN_A_RUMINO)
)

_UPDATE = update(Result).where(
    col(Result.game_id) == bindparam("game"), col(Result.seat) == bindparam("at_seat")
)
_STORED = (
    select(col(GameRow.version), col(Result.total), col(Result.place))
    .outerjoin(Result)
    .where(col(GameRow.id) == bindparam("game"))
    .order_by(col(Result.seat))
)
# The spelling in a player's newest game is the one that the household sees. Both databases read
# this statement alike, but SQLAlchemy can only build it for one at a time.
_MEET_PLAYER = text("""
    INSERT INTO player (household_id, name, folded, retired, last_played, colour)
    VALUES (:household, :name, :folded, FALSE, :at, :colour)
    ON CONFLICT (household_id, folded) DO UPDATE
    SET name = excluded.name, last_played = excluded.last_played
    WHERE player.last_played <= excluded.last_played
""")
# A game's row, of which its results repeat `kind` and `started_at`, and the game as it stands.
Seating = tuple[GameRow | Row[Any], Game]


def status(game: Game) -> Status:
    if game.is_abandoned:
        return Status.ABANDONED
    return Status.FINISHED if game.is_over else Status.PLAYING


def summary_of(game: Game, event_count: int, scored_at: int, updated_at: int) -> dict[str, Any]:
    """The columns of a game's row that move on with its log."""
    progress = {"status": status(game).value, "rounds_played": game.standings.rounds_counted}
    return {"version": event_count, "scored_at": scored_at, "updated_at": updated_at, **progress}


def check_results(connection: Connection, game_id: int, event_count: int, game: Game) -> None:
    """Raises `UnreadableGame` if a log gives other results than when it was written."""
    with reading_log(connection, game_id):
        rows = connection.execute(_STORED, {"game": game_id}).all()
        replayed = [(event_count, result["total"], result["place"]) for result in _results(game)]
        # Another phone may have written, or erased the game, since the log was read.
        if rows and rows[0].version == event_count and list(map(tuple, rows)) != replayed:
            raise ValueError("the log and the stored results differ")


def store_results(connection: Connection, row: GameRow, before: Game, game: Game) -> None:
    """`before` is the game that the stored results describe."""
    if before.names != game.names or game.paper_day:
        _reseat(connection, row, game)
    elif before.standings is not game.standings:
        rows = [{"game": row.id, "at_seat": seat, **r} for seat, r in enumerate(_results(game))]
        connection.execute(_UPDATE, rows)


def _reseat(connection: Connection, row: GameRow, game: Game) -> None:
    of_game = col(Result.game_id) == row.id
    former = connection.scalars(delete(Result).where(of_game).returning(col(Result.player_id)))
    former_ids = set(former)
    seat_players(connection, row.household_id, [(row, game)])
    # A misspelt name should not linger among the household's players.
    played = exists(select(col(Result.seat)).where(col(Result.player_id) == col(Player.id)))
    connection.execute(delete(Player).where(col(Player.id).in_(former_ids), ~played))


def seat_players(connection: Connection, household_id: int, seatings: list[Seating]) -> None:
    """Stores the results of games that have none, and adds their players to the household."""
    ids = _player_ids(connection, household_id, seatings)
    rows = [
        {"game_id": row.id, "kind": row.kind, "started_at": row.started_at, "seat": seat, **result}
        | {"player_id": ids[folded(game.names[seat])]}
        for row, game in seatings
        for seat, result in enumerate(_results(game))
    ]
    connection.execute(insert(Result), rows)


def _player_ids(
    connection: Connection, household_id: int, seatings: list[Seating]
) -> dict[str, int]:
    """By folded name."""
    newest = {
        folded(name): {"household": household_id, "name": name, "at": row.started_at}
        for row, game in sorted(seatings, key=lambda seating: seating[0].started_at)
        for name in game.names
    }
    colours = colours_with(connection, household_id, newest)
    # Always in one order, so that two games starting together cannot deadlock on their players.
    rows = [{"folded": key, "colour": colours[key], **newest[key]} for key in sorted(newest)]
    connection.execute(_MEET_PLAYER, rows)
    met = select(Player).filter_by(household_id=household_id).where(col(Player.folded).in_(newest))
    return {player.folded: player.id for player in connection.execute(met)}


def _results(game: Game) -> list[dict[str, int]]:
    standings = game.standings
    results = [
        {"place": place, "total": player.total, "left_early": player.fate is Fate.LEFT}
        | dict.fromkeys(("rounds", "went_out", "gins", "ruminos"), 0)
        for place, player in zip(standings.places, standings.players, strict=True)
    ]
    for row in standings.rounds:
        for seat, cell in row.cells.items():
            if cell.total is not None:
                results[seat]["rounds"] += not cell.score.sat_out
                results[seat]["went_out"] += cell.score.ended_round(game.rules)
                results[seat]["gins"] += cell.score.call is Call.GIN
                results[seat]["ruminos"] += cell.score.call is Call.RUMINO
    return results
