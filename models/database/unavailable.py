"""Why the database cannot be used, said so that a family knows what to do about it."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import exc

from rules.language import Lazy

FULL = Lazy(
    "The disk that keeps the games is full. Free some space on that computer, then try again."
)
LOCKED = Lazy("The games are locked by another program. Close it or wait a moment, then try again.")
READ_ONLY = Lazy("The games are on a disk or in a file that is read-only, so nothing can be saved.")
DISK = Lazy("The disk that keeps the games cannot be used. Check that it is attached and has room.")
UNREACHABLE = Lazy("The database that keeps the games cannot be reached. Try again in a moment.")
DAMAGED = Lazy("The database that keeps the games is damaged, and was left as it is.")


class StoreUnavailable(Exception):
    """The games cannot be read or saved just now. The message is a sentence for the players."""


class DatabaseRefused(StoreUnavailable):
    """Damaged, not ours, or from a newer release: waiting will not help."""


# By SQLite's result code, or by PostgreSQL's SQLSTATE.
_MESSAGES: dict[object, str] = {
    sqlite3.SQLITE_FULL: FULL,
    sqlite3.SQLITE_BUSY: LOCKED,
    sqlite3.SQLITE_LOCKED: LOCKED,
    sqlite3.SQLITE_READONLY: READ_ONLY,
    sqlite3.SQLITE_PERM: READ_ONLY,
    sqlite3.SQLITE_IOERR: DISK,
    sqlite3.SQLITE_CANTOPEN: DISK,
    "53100": FULL,
    "55P03": LOCKED,
    "40P01": LOCKED,
    "25006": READ_ONLY,
    "42501": Lazy("The database's user is not allowed to read or change the games."),
}

_DAMAGE = {sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, "XX001", "XX002"}


@contextmanager
def explained() -> Iterator[None]:
    """A broken constraint or a faulty statement is left to the caller."""
    try:
        yield
    except (exc.DBAPIError, exc.TimeoutError, sqlite3.Error) as error:
        if is_damage(error):
            raise DatabaseRefused(DAMAGED) from error
        if is_about_the_database(error):
            raise StoreUnavailable(_MESSAGES.get(_code(error), UNREACHABLE)) from error
        raise


def is_damage(error: Exception) -> bool:
    return _code(error) in _DAMAGE


def is_about_the_database(error: Exception) -> bool:
    """As against one value in it."""
    if is_damage(error) or _code(error) in _MESSAGES:
        return True
    if isinstance(error, exc.DBAPIError) and not isinstance(error.orig, sqlite3.Error):
        return isinstance(error, exc.OperationalError) or error.connection_invalidated
    return isinstance(error, exc.TimeoutError)


def _code(error: Exception) -> int | str | None:
    cause = getattr(error, "orig", error)
    if isinstance(cause, sqlite3.Error):
        # The low byte of an extended result code is its family.
        return getattr(cause, "sqlite_errorcode", 0) & 0xFF
    return getattr(cause, "sqlstate", None)
