"""Reads a game's log from end to end, to be sure of it before an export, a backup or a rename."""

from typing import NamedTuple

from sqlalchemy import Connection, bindparam, select
from sqlmodel import col

from models.games import codec
from models.games.results import check_results
from models.games.store import Dated, replayed_whole
from models.games.unreadable import reading_log
from models.tables import EventRow
from rules.game.log import Log

# Only columns that every release has, so that an old backup can be read as it lies.
_EVENTS = (
    select(col(EventRow.sequence), col(EventRow.at), col(EventRow.body))
    .where(col(EventRow.game_id) == bindparam("game"))
    .order_by(col(EventRow.sequence))
)


def whole_events(connection: Connection, game_id: int, event_count: int) -> list[Dated]:
    """Raises `UnreadableGame` unless at least `event_count` events are there and readable."""
    with reading_log(connection, game_id):
        rows = connection.execute(_EVENTS, {"game": game_id}).all()
        if [row.sequence for row in rows] != list(range(1, max(len(rows), event_count, 1) + 1)):
            raise LookupError("an event is missing")
        return [Dated(int(at), codec.loads(body)) for _, at, body in rows]


class WholeLog(NamedTuple):
    events: list[Dated]
    log: Log


def whole_log(connection: Connection, game_id: int, event_count: int) -> WholeLog:
    """Raises `UnreadableGame` unless the events also replay, and give the stored results."""
    events = whole_events(connection, game_id, event_count)
    with reading_log(connection, game_id):
        log = replayed_whole(events)
    check_results(connection, game_id, log.event_count, log.game)
    return WholeLog(events, log)
