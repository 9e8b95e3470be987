"""Reads games and adds to their logs. A new event is checked against the log as it then stands."""

import hashlib
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import reduce
from typing import NamedTuple

from cachetools import LRUCache
from sqlalchemy import Connection, Executable, Row, bindparam, insert, select, update
from sqlmodel import col

from models.database.opening import Database
from models.games import codec
from models.games.chain import Level, games_from, lock_household, newest
from models.games.paper_dates import paper_columns
from models.games.results import check_results, seat_players, store_results, summary_of
from models.games.unreadable import reading_log
from models.tables import EventRow, GameRow, Result
from rules.errors import AlreadyDone, Outdated
from rules.game.events import MAX_EVENTS, Change, Event, RoundScored, Started
from rules.game.log import Log
from rules.language import _

_LIVE = select(GameRow).where(~col(GameRow.deleted))
_BY_PLAY_KEY = _LIVE.where(col(GameRow.play_key) == bindparam("key"))
_BY_WATCH_KEY = _LIVE.where(col(GameRow.watch_key) == bindparam("key"))
_BY_ID = select(GameRow).where(col(GameRow.id) == bindparam("game"))
_UPDATE = update(GameRow).where(col(GameRow.id) == bindparam("game"))
_OF_GAME = select(EventRow).where(col(EventRow.game_id) == bindparam("game"))
_SINCE = _OF_GAME.where(col(EventRow.sequence) >= bindparam("since")).order_by("sequence")
_NEWS = _SINCE.join(GameRow).add_columns(col(GameRow.version), col(GameRow.restore_mark))
_TIMES = _SINCE.with_only_columns(col(EventRow.at)).where(
    col(EventRow.sequence) <= bindparam("until")
)
_SUBMITTED = _OF_GAME.where(col(EventRow.submission) == bindparam("submission"))
_SEATS = select(col(Result.seat), col(Result.player_id)).filter_by(game_id=bindparam("game"))
_APPEND = insert(EventRow)

# Replaying a log costs time and keeping it costs memory, so only recent games are kept.
_EVENTS_KEPT = MAX_EVENTS + 1000
# A game takes as much memory as so many events, beside its own.
_EVENTS_A_GAME_WEIGHS = 50


def now() -> int:
    return int(time.time())


def fingerprint(submission: str, event: Event) -> str:
    """A retry has the same fingerprint. An old page sent again with new content does not."""
    return fingerprint_of_text(submission, codec.dumps(event))


def fingerprint_of_text(submission: str, body: str) -> str:
    return hashlib.sha256(f"{submission} {body}".encode()).hexdigest()[:24]


class Dated(NamedTuple):
    at: int
    event: Event


class _Recent(NamedTuple):
    log: Log
    # Of the newest event. An erased game's id may be given to another game.
    submission: str
    restore_mark: int


@dataclass
class GameWriter:
    """Adds events to one locked game. Nothing is stored until its transaction commits."""

    connection: Connection
    row: GameRow
    log: Log
    written: list[dict[str, object]] = field(default_factory=list)

    def __post_init__(self) -> None:
        self._stored = self.log

    def record(self, event: Change, submission: str) -> None:
        """Raises `Refused`, and `AlreadyDone` for a write that has arrived before."""
        mark = fingerprint(submission, event)
        if self.connection.execute(_SUBMITTED, {"game": self.row.id, "submission": mark}).first():
            raise AlreadyDone(_("That is already recorded."))
        self.add(event, mark, now())

    def add(self, event: Change, mark: str, at: int) -> None:
        self.log.check(event)
        self.log = self.log.apply(event)
        self.written.append(_event_row(self.row, self.log.event_count, mark, at, event))
        self.row.updated_at = at
        if isinstance(event, RoundScored):
            self.row.scored_at = at

    def flush(self) -> None:
        if not self.written:
            return
        row, game = self.row, self.log.game
        before = self._stored.game
        if before.standings is not game.standings:
            # New results from a damaged log would hide the damage for good.
            check_results(self.connection, row.id, self._stored.event_count, before)
        self.connection.execute(_APPEND, self.written)
        summary = summary_of(game, self.log.event_count, row.scored_at, row.updated_at)
        if game.paper_day and before.standings is not game.standings:
            summary |= paper_columns(game)
            row.sqlmodel_update(summary)
        self.connection.execute(_UPDATE, {"game": row.id, **summary})
        store_results(self.connection, row, before, game)


def create_game(
    connection: Connection, household_id: int, started: Started, uid: str, at: int, time_zone: str
) -> GameWriter:
    started.check()
    log = Log.begin(started)
    row = GameRow(
        household_id=household_id,
        uid=uid,
        kind=started.rules.game,
        time_zone=time_zone,
        started_at=at,
        **summary_of(log.game, log.event_count, scored_at=at, updated_at=at),
    )
    values = row.model_dump(exclude={"id"})
    row.id = connection.scalars(insert(GameRow).returning(col(GameRow.id)), values).one()
    connection.execute(_APPEND, _event_row(row, 1, fingerprint(uid, started), at, started))
    seat_players(connection, household_id, [(row, log.game)])
    return GameWriter(connection, row, log)


def game_row(found: Row[GameRow] | None) -> GameRow | None:
    return None if found is None else GameRow(**found._asdict())


def one_game(database: Database, query: Executable, **values: object) -> GameRow | None:
    return next(map(game_row, database.rows(query, **values)), None)


class Store:
    def __init__(self, database: Database) -> None:
        self.database = database
        self._guard = threading.Lock()
        self._recent: LRUCache[int, _Recent] = LRUCache(
            _EVENTS_KEPT, getsizeof=lambda recent: recent.log.event_count + _EVENTS_A_GAME_WEIGHS
        )

    def find(self, key: str, *, watching: bool) -> GameRow | None:
        return one_game(self.database, _BY_WATCH_KEY if watching else _BY_PLAY_KEY, key=key)

    def by_id(self, game_id: int) -> GameRow | None:
        return one_game(self.database, _BY_ID, game=game_id)

    def newest_after(self, row: GameRow, level: Level) -> GameRow | None:
        with self.database.reading() as connection:
            return newest(games_from(connection, row.id, level)[1:])

    def player_ids(self, game_id: int) -> dict[int, int]:
        """The household's player in each seat."""
        return {row.seat: row.player_id for row in self.database.rows(_SEATS, game=game_id)}

    def log(self, game_id: int) -> Log:
        with self.database.reading() as connection:
            return self._replay(connection, game_id)

    def times(self, game_id: int, since: int, until: int) -> list[int]:
        """When each of these events was recorded, both ends included."""
        with self.database.reading() as connection, reading_log(connection, game_id):
            asked = {"game": game_id, "since": since, "until": until}
            times = list(connection.scalars(_TIMES, asked))
            if len(times) <= until - since:
                raise LookupError("an event is missing")
            return times

    @contextmanager
    def writing(self, game_id: int) -> Iterator[GameWriter]:
        """All that is recorded with the writer is stored together, or none of it."""
        with self.database.writing() as connection:
            writer = self.writer(connection, game_id)
            yield writer
            writer.flush()
        if writer.written:
            newest = str(writer.written[-1]["submission"])
            self._keep(game_id, _Recent(writer.log, newest, writer.row.restore_mark))

    def writer(self, connection: Connection, game_id: int) -> GameWriter:
        """Lock a game inside the caller's transaction. The caller flushes the writer."""
        household_id = lock_household(connection, game_id)
        row = game_row(connection.execute(_BY_ID, {"game": game_id}).first())
        # Erasing hands a game to another household, perhaps while this waited for the lock.
        if row is None or row.household_id != household_id:
            raise Outdated(_("That game has been erased."))
        return GameWriter(connection, row, self._replay(connection, game_id))

    def _replay(self, connection: Connection, game_id: int) -> Log:
        with reading_log(connection, game_id):
            log = self._catch_up(connection, game_id)
            if log is None and connection.execute(_BY_ID, {"game": game_id}).first():
                raise LookupError("the game has no events")
        if log is None:
            raise Outdated(_("That game has been erased."))
        return log

    def _catch_up(self, connection: Connection, game_id: int) -> Log | None:
        with self._guard:
            kept = self._recent.get(game_id)
        since = kept.log.event_count if kept else 1
        rows = connection.execute(_NEWS, {"game": game_id, "since": since}).all()
        if kept and (not rows or (rows[0].submission, rows[0].restore_mark) != kept[1:]):
            kept, rows = None, connection.execute(_NEWS, {"game": game_id, "since": 1}).all()
        log = kept.log if kept else None
        for row in rows[1:] if kept else rows:
            log = replayed(log, codec.loads(row.body))
        if log and log.event_count != rows[-1].version:
            raise LookupError("an event is missing")
        if log and not (kept and log is kept.log):
            self._keep(game_id, _Recent(log, rows[-1].submission, rows[-1].restore_mark))
        return log

    def _keep(self, game_id: int, recent: _Recent) -> None:
        with self._guard:
            self._recent[game_id] = recent


def replayed(log: Log | None, event: Event) -> Log:
    """The log after a stored event, which was checked when it was written."""
    if isinstance(event, Started):
        return Log.begin(event)
    assert log is not None, "every stored log opens with Started"
    return log.apply(event)


def replayed_whole(events: list[Dated]) -> Log:
    first, *later = (dated.event for dated in events)
    return reduce(replayed, later, replayed(None, first))


def _event_row(row: GameRow, sequence: int, mark: str, at: int, event: Event) -> dict[str, object]:
    body = codec.dumps(event)
    return {"game_id": row.id, "sequence": sequence, "submission": mark, "at": at, "body": body}
