"""Stores whole games many at a time. Their rows are made first, so the lock is held briefly."""

from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection, insert, select
from sqlmodel import col

from models.archive.comparing import Found, Gain
from models.archive.contents import ArchivedGame
from models.games import codec
from models.games.paper_dates import paper_columns
from models.games.results import Seating, seat_players, status
from models.games.store import Dated, GameWriter, fingerprint_of_text, game_row, now
from models.tables import EventRow, GameRow
from rules.game.events import RoundScored
from rules.game.state import Game

Columns = dict[str, Any]


@dataclass(frozen=True)
class NewGame:
    """A game's rows, but for the ids that the database gives."""

    uid: str
    row: Columns
    events: list[Columns]
    replayed: Game


def new_game(game: ArchivedGame, replayed: Game, uid: str) -> NewGame:
    started_at = game.events[0].at
    row: Columns = {
        "uid": uid,
        "version_of": uid.partition(".")[0] if "." in uid else None,
        "time_zone": game.time_zone,
        "deleted": game.deleted,
        "version": len(game.events),
        "status": status(replayed).value,
        "rounds_played": replayed.standings.rounds_counted,
        "on_paper": False,
        "started_at": started_at,
        "scored_at": _last_scored(game.events, started_at),
        "updated_at": _by_now(game.updated_at),
    }
    if replayed.paper_day:
        row |= paper_columns(replayed)
    row["kind"] = game.kind(replayed)
    return NewGame(uid, row, event_rows(game.id, game.events), replayed)


def event_rows(mark: str, events: list[Dated]) -> list[Columns]:
    """Each mark sums up the whole log so far, since the store's cache trusts the newest."""
    rows = []
    for sequence, (at, event) in enumerate(events, 1):
        body = codec.dumps(event)
        mark = fingerprint_of_text(mark, body)
        rows.append({"sequence": sequence, "submission": mark, "at": at, "body": body})
    return rows


def add_games(connection: Connection, household_id: int, games: list[NewGame]) -> None:
    if not games:
        return
    rows = [{**game.row, "household_id": household_id} for game in games]
    added = connection.execute(insert(GameRow).returning(col(GameRow.uid), col(GameRow.id)), rows)
    ids = {row.uid: row.id for row in added}
    events, seatings = [], []
    for game in games:
        game_id = ids[game.uid]
        events += [{"game_id": game_id, **event} for event in game.events]
        seatings.append(Seating(game_id, game.row["kind"], game.row["started_at"], game.replayed))
    connection.execute(insert(EventRow), events)
    seat_players(connection, household_id, seatings)


def continue_game(
    connection: Connection, found: Found, gain: Gain, events: list[Columns], played_at: int
) -> bool:
    """Adds the rows of the later events. False if the game has changed since it was compared."""
    same = select(GameRow).where(col(GameRow.id) == found.game_id)
    row = game_row(connection.execute(same).first())
    if row is None or (row.uid, row.version) != (found.uid, found.event_count):
        return False
    row.scored_at, row.updated_at = _last_scored(gain.later, row.scored_at), _by_now(played_at)
    writer = GameWriter(connection, row, gain.before)
    writer.log, writer.written = gain.after, [{"game_id": row.id, **event} for event in events]
    writer.flush()
    return True


def _last_scored(events: list[Dated], otherwise: int) -> int:
    return next((at for at, event in reversed(events) if type(event) is RoundScored), otherwise)


def _by_now(at: int) -> int:
    """A game from the future would keep the computer awake until then."""
    return min(at, now())
