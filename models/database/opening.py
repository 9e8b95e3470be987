"""The open database, on SQLite or PostgreSQL, and the two ways into it."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

from sqlalchemy import Connection, Executable, Row

from models.database.backends import Backend, PostgreSQL, SQLite
from models.database.engines import PATIENCE
from models.database.files import DATABASE_NAME, create_private_file, has_content, was_used
from models.database.migrations import bring_up_to_date
from models.database.unavailable import DatabaseRefused, StoreUnavailable, explained
from rules.language import Lazy

__all__ = ["Database", "StoreUnavailable", "open_database", "open_file"]

_LOST = Lazy(
    "The file that keeps the games, %(path)s, is missing or empty, though Baashek has used this"
    " folder before. Nothing was changed."
)


class Database:
    """`backend` does whatever differs between the two. `path` is the SQLite file, if any."""

    def __init__(self, backend: Backend) -> None:
        self.backend = backend
        self.engine = backend.engine
        self.path = backend.path
        self._closing = ExitStack()

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        """Each statement sees what was committed when it began; no lock is held between them."""
        with explained(), self.backend.reading() as connection:
            yield connection

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """One transaction, committed on leaving. It cannot be nested."""
        with explained(), self.backend.transaction() as connection:
            yield connection

    def rows(self, query: Executable, **values: object) -> Sequence[Row[Any]]:
        with self.reading() as connection:
            return connection.execute(query, values).all()

    def on_close(self, stop: Callable[[], None]) -> None:
        """Have background work stopped before the connections go."""
        self._closing.callback(stop)

    def close(self) -> None:
        self._closing.close()
        self.backend.close()


def open_database(folder: Path, url: str | None = None, patience: float = PATIENCE) -> Database:
    """The PostgreSQL database at `url`, or else the SQLite one in the data folder."""
    if url:
        return _migrated(Database(PostgreSQL(url, patience)), may_be_new=True)
    path = folder / DATABASE_NAME
    # In this order, because another process may be making the database just now.
    is_used = was_used(folder)
    if is_used and not has_content(path):
        raise DatabaseRefused(_LOST.fill(path=path))
    return open_file(path, patience, may_be_new=not is_used)


def open_file(path: Path, patience: float = PATIENCE, *, may_be_new: bool = True) -> Database:
    create_private_file(path)
    return _migrated(Database(SQLite(path, patience)), may_be_new)


def _migrated(database: Database, may_be_new: bool) -> Database:
    try:
        bring_up_to_date(database.backend, may_be_new=may_be_new)
    finally:
        # Migrating changes a connection's settings, and a server may fork after this.
        database.engine.dispose()
    return database
