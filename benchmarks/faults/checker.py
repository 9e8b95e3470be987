"""Holds a database against the ledger. It reads the tables itself, and not through the store."""

import shutil
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from enum import Enum
from pathlib import Path
from typing import Any

from sqlalchemy import Connection, Row, exc, select
from sqlmodel import col

from benchmarks.faults.ledger import Deed, Ledger
from benchmarks.seeding import scratch_folder
from models.database.engines import PATIENCE, postgres_engine, sqlite_engine
from models.database.files import DATABASE_NAME
from models.games import codec
from models.games.results import status
from models.tables import EventRow, GameRow, Result
from rules.errors import Refused
from rules.game.events import Started
from rules.game.log import Log


class Kind(Enum):
    LOST = "Acknowledged writes lost"
    DOUBLED = "Writes stored twice"
    UNASKED = "Events stored that were never sent, or were refused"
    UNPLAYABLE = "Logs that do not replay"
    MISMATCHED = "Stored results that differ from their log"
    DAMAGED = "Failures of `PRAGMA integrity_check`"


@dataclass(frozen=True)
class Fault:
    kind: Kind
    detail: str


@dataclass
class Findings:
    faults: list[Fault] = field(default_factory=list)
    # Of every stored event but the games' first.
    marks: set[str] = field(default_factory=set)


def check(ledger: Ledger, folder: Path, url: str | None = None) -> Findings:
    with _as_it_was_left(folder, url) as connection:
        if not url and (damage := _damage(connection)):
            return Findings([Fault(Kind.DAMAGED, damage)])
        findings, stored = Findings(), defaultdict(list)
        for game in connection.execute(select(GameRow)).all():
            of_game = select(EventRow).where(col(EventRow.game_id) == game.id)
            rows = connection.execute(of_game.order_by(col(EventRow.sequence))).all()
            findings.faults += _check_game(connection, game, list(rows))
            for row in rows[1:]:
                stored[Deed(game.id, codec.loads(row.body))].append(row.submission)
                findings.marks.add(row.submission)
    findings.faults += _check_writes(ledger, stored)
    return findings


@contextmanager
def _as_it_was_left(folder: Path, url: str | None) -> Iterator[Connection]:
    with scratch_folder() as copy:
        if url:
            # A dead worker's commit may still be landing, so all is read from one snapshot.
            engine = postgres_engine(url, PATIENCE)
            engine.update_execution_options(isolation_level="REPEATABLE READ")
        else:
            # Opening the file itself would roll its journal back, and spare the server that.
            for file in folder.glob(f"{DATABASE_NAME}*"):
                shutil.copy(file, copy)
            engine = sqlite_engine(copy / DATABASE_NAME, PATIENCE)
        try:
            with engine.connect() as connection:
                yield connection
        finally:
            engine.dispose()


def _damage(connection: Connection) -> str | None:
    try:
        verdict = connection.exec_driver_sql("PRAGMA integrity_check(1)").scalar_one()
    except exc.DatabaseError as error:
        return str(error.orig)
    return None if verdict == "ok" else str(verdict)


def _check_writes(ledger: Ledger, stored: dict[Deed, list[str]]) -> Iterator[Fault]:
    for deed, marks in ledger.promises:
        if marks.isdisjoint(stored.get(deed, ())):
            yield Fault(Kind.LOST, str(deed))
    for deed, found in stored.items():
        if len(found) > 1:
            yield Fault(Kind.DOUBLED, str(deed))
        elif found[0] not in ledger.sent.get(deed, ()) or found[0] in ledger.refused:
            yield Fault(Kind.UNASKED, str(deed))


def _check_game(connection: Connection, game: Row[Any], rows: list[Row[Any]]) -> Iterator[Fault]:
    try:
        log = _replay(rows)
    except Refused as refusal:
        yield Fault(Kind.UNPLAYABLE, f"game {game.id}: {refusal}")
        return
    standings = log.game.standings
    expected = [
        (log.event_count, status(log.game), standings.rounds_counted),
        *((p.total, place) for p, place in zip(standings.players, standings.places, strict=True)),
    ]
    seats = select(col(Result.total), col(Result.place)).where(col(Result.game_id) == game.id)
    found = [
        (game.version, game.status, game.rounds_played),
        *map(tuple, connection.execute(seats.order_by(col(Result.seat)))),
    ]
    if found != expected:
        yield Fault(Kind.MISMATCHED, f"game {game.id}: {found}, not {expected}")


def _replay(rows: list[Row[Any]]) -> Log:
    """Stricter than the store, which trusts its log: each event is checked again."""
    log = None
    for sequence, row in enumerate(rows, 1):
        event = codec.loads(row.body)
        if row.sequence == sequence == 1 and isinstance(event, Started):
            log = Log.begin(event)
        elif row.sequence == sequence and log and not isinstance(event, Started):
            log = log.record(event)
        else:
            raise Refused(f"Event {sequence} is missing or out of place.")
    if log is None:
        raise Refused("The log is empty.")
    return log
