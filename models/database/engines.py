"""How a connection to SQLite or to PostgreSQL is set up."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Engine, QueuePool, create_engine, event, exc, make_url
from sqlalchemy.engine import ExceptionContext
from sqlalchemy.engine.interfaces import DBAPIConnection

from models.database.unavailable import StoreUnavailable

# Seconds that a request waits for a lock or a connection before it says so.
PATIENCE = 5.0


def connect_sqlite(path: Path, patience: float) -> sqlite3.Connection:
    """A connection that begins no transaction by itself, and never creates a missing file."""
    connection = sqlite3.connect(
        _uri(path), uri=True, timeout=patience, isolation_level=None, check_same_thread=False
    )
    try:
        # Deleting the journal is the commit, and only EXTRA waits for that to reach the disk.
        connection.execute("PRAGMA synchronous = EXTRA")
        connection.execute("PRAGMA fullfsync = ON")
        connection.execute("PRAGMA foreign_keys = ON")
    except sqlite3.Error:
        connection.close()
        raise
    return connection


@contextmanager
def opened(path: Path, other: Path | None = None) -> Iterator[sqlite3.Connection]:
    """A file as it lies, of whichever release. Statements call the second file `other`."""
    with closing(connect_sqlite(path, PATIENCE)) as connection:
        if other:
            connection.execute("ATTACH ? AS other", (_uri(other),))
        yield connection


def ask(path: Path, statement: str, other: Path | None = None) -> list[tuple[Any, ...]] | None:
    """None if the files cannot answer."""
    try:
        with opened(path, other) as connection:
            return connection.execute(statement).fetchall()
    except sqlite3.Error:
        return None


def _uri(path: Path) -> str:
    # SQLite reads a Windows share's name as part of the path, not as a host.
    address = path.absolute().as_uri().removeprefix("file://").lstrip("/")
    slashes = "//" if path.absolute().drive.startswith("\\\\") else "/"
    return f"file://{slashes}{address}?mode=rw"


def sqlite_engine(path: Path, patience: float) -> Engine:
    return create_engine(
        "sqlite://",
        creator=lambda: connect_sqlite(path, patience),
        poolclass=QueuePool,
        pool_size=16,
        max_overflow=-1,
        pool_use_lifo=True,
        hide_parameters=True,
    )


def postgres_engine(url: str, patience: float) -> Engine:
    try:
        engine = create_engine(
            _psycopg_url(url),
            isolation_level="READ COMMITTED",
            pool_size=8,
            pool_timeout=patience,
            pool_pre_ping=True,
            hide_parameters=True,
        )
    except ImportError as error:
        raise StoreUnavailable(
            "PostgreSQL needs Baashek's `postgres` extra: run `pip install '.[postgres]'`"
            " in Baashek's source folder."
        ) from error

    @event.listens_for(engine, "connect")
    def limit_waiting(connection: DBAPIConnection, _record: object) -> None:
        connection.cursor().execute(f"SET lock_timeout = {round(patience * 1000)}")
        connection.commit()

    event.listen(engine, "handle_error", _drop_detail)
    return engine


def _psycopg_url(url: str) -> URL:
    with suppress(exc.ArgumentError, ValueError):
        if (parsed := make_url(url)).drivername in {"postgres", "postgresql", "postgresql+psycopg"}:
            query = {"connect_timeout": "5", **parsed.query}
            return parsed.set(drivername="postgresql+psycopg", query=query)
    # The address is not quoted, since it may hold a password.
    raise StoreUnavailable(
        "DATABASE_URL must look like postgresql://user:password@host/name, or be left unset."
    )


def _drop_detail(context: ExceptionContext) -> None:
    """PostgreSQL quotes the offending values after an error's first line, and they may be keys."""
    for error in (context.original_exception, context.sqlalchemy_exception):
        if error is not None and error.args and isinstance(error.args[0], str):
            error.args = (error.args[0].partition("\n")[0],)
