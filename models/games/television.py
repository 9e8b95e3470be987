"""A television shows a short code, and a phone at the table answers it with the watch link."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import Connection, delete, func, insert, select, update
from sqlmodel import col

from models.database.opening import Database
from models.tables import TelevisionCode, TelevisionTry, new_key
from rules.errors import Refused
from rules.language import _

LIFE_SECONDS = 300
# For each asker within a code's life, against 900,000 codes.
MOST_TRIES = 10
_CODES = range(100_000, 1_000_000)
_LOCK = int.from_bytes(b"tv")


def new_code(database: Database, asker: str, now: int) -> TelevisionCode:
    with _trying(database, asker, now) as connection:
        taken = set(connection.scalars(select(col(TelevisionCode.code))))
        while (code := secrets.choice(_CODES)) in taken:
            pass
        shown = TelevisionCode(secret=new_key(), code=code, expires_at=now + LIFE_SECONDS)
        connection.execute(insert(TelevisionCode).values(shown.model_dump()))
    return shown


def code_of(database: Database, secret: str, now: int) -> TelevisionCode | None:
    live = select(TelevisionCode).where(col(TelevisionCode.expires_at) > now)
    rows = database.rows(live.filter_by(secret=secret))
    return TelevisionCode(**rows[0]._asdict()) if rows else None


def answer_code(database: Database, code: int, watch_key: str, asker: str, now: int) -> None:
    """A code takes one game. The same game again is only a second tap."""
    is_free = func.coalesce(TelevisionCode.watch_key, watch_key) == watch_key
    waiting = update(TelevisionCode).filter_by(code=code).where(is_free)
    # A code that is typed in its last second must still reach the television.
    answered = waiting.values(watch_key=watch_key, expires_at=now + LIFE_SECONDS)
    with _trying(database, asker, now) as connection:
        is_right = connection.execute(answered).rowcount
    # Outside the transaction, so that the wrong try is counted.
    if not is_right:
        raise Refused(_("No television shows that code. Type the one that it shows now."))


@contextmanager
def _trying(database: Database, asker: str, now: int) -> Iterator[Connection]:
    """Counts a try where every process sees it, and clears away whatever has expired."""
    with database.writing() as connection:
        database.backend.lock_number(connection, _LOCK)
        for table in (TelevisionCode, TelevisionTry):
            connection.execute(delete(table).where(col(table.expires_at) <= now))
        tries = connection.execute(select(TelevisionTry).filter_by(asker=asker)).all()
        if len(tries) >= MOST_TRIES:
            raise Refused(_("That was too many codes. Wait five minutes, and try again."))
        connection.execute(insert(TelevisionTry).values(asker=asker, expires_at=now + LIFE_SECONDS))
        yield connection
