"""How reading, writing, locking and upgrading differ between SQLite and PostgreSQL.

The two have the same methods. A lock that one takes is held until the transaction ends.
"""

import sqlite3
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

from sqlalchemy import Connection, func, select, text

from models.database.engines import opened, postgres_engine, sqlite_engine
from models.database.files import is_cut
from models.database.snapshots import copy_open_file, safety_copy_path
from models.database.unavailable import DAMAGED, LOCKED, DatabaseRefused, StoreUnavailable
from models.database.watching import FileWatch
from models.database.write_count import read_count
from rules.language import _

_UPGRADE_LOCK = int.from_bytes(b"baashek")


class SQLite:
    """One file, which a writer has to itself, so that no finer lock is needed."""

    def __init__(self, path: Path, patience: float) -> None:
        self.engine = sqlite_engine(path, patience)
        self.path = path
        self._patience = patience
        self._writer = threading.Lock()
        self._watch = FileWatch(path, patience, reconnect=self.engine.dispose)

    def close(self) -> None:
        self._watch.close()
        self.engine.dispose()

    def reading(self) -> AbstractContextManager[Connection]:
        self._watch.check()
        return self.engine.connect()

    @contextmanager
    def transaction(self) -> Iterator[Connection]:
        # SQLite takes one writer at a time, and makes the others sleep and retry in no order.
        if not self._writer.acquire(timeout=self._patience):
            raise StoreUnavailable(LOCKED)
        try:
            self._watch.check()
            with self.engine.begin() as connection, self._watch.committing(_driver(connection)):
                yield connection
        finally:
            self._writer.release()

    def lock_number(self, connection: Connection, number: int) -> None:
        """The writer is alone already."""

    def overwrite_deleted(self, connection: Connection) -> None:
        connection.exec_driver_sql("PRAGMA secure_delete = ON")

    def check_storage(self, connection: Connection) -> None:
        if connection.scalar(text("PRAGMA quick_check(1)")) != "ok" or is_cut(self.path):
            raise DatabaseRefused(DAMAGED)

    def is_unused(self, found: set[str], ours: Iterable[str]) -> bool:
        """Whether a database that has the `found` tables is free to be given ours."""
        return not found

    def lock_for_upgrade(self, connection: Connection) -> None:
        connection.exec_driver_sql("PRAGMA busy_timeout = 60000")
        # SQLite alters a table by dropping it, which foreign keys would refuse or cascade.
        connection.exec_driver_sql("PRAGMA foreign_keys = OFF")
        connection.exec_driver_sql("BEGIN IMMEDIATE")

    def upgrade_safely(
        self, connection: Connection, upgrade: Callable[[], None], *, is_new: bool
    ) -> None:
        if not is_new:
            with opened(self.path) as before:
                copy_open_file(before, safety_copy_path(self.path.parent, "before-upgrade"))
        upgrade()
        # This gives a new database its identity.
        read_count(_driver(connection)).write(_driver(connection))
        if connection.exec_driver_sql("PRAGMA foreign_key_check").first():
            raise DatabaseRefused(
                _("Upgrading the database would lose data, so it was left as it is.")
            )


def _driver(connection: Connection) -> sqlite3.Connection:
    driver = connection.connection.driver_connection
    assert isinstance(driver, sqlite3.Connection)
    return driver


class PostgreSQL:
    """A server with many writers at once, which looks after its own storage."""

    path = None

    def __init__(self, url: str, patience: float) -> None:
        self.engine = postgres_engine(url, patience)
        self._reader = self.engine.execution_options(isolation_level="AUTOCOMMIT")

    def close(self) -> None:
        self.engine.dispose()

    def reading(self) -> AbstractContextManager[Connection]:
        return self._reader.connect()

    def transaction(self) -> AbstractContextManager[Connection]:
        return self.engine.begin()

    def lock_number(self, connection: Connection, number: int) -> None:
        """Wait for any other writer who has locked this number."""
        connection.execute(select(func.pg_advisory_xact_lock(number)))

    def overwrite_deleted(self, connection: Connection) -> None:
        """The server reuses the space in its own time."""

    def check_storage(self, connection: Connection) -> None:
        """The server reports damage when it meets some."""

    def is_unused(self, found: set[str], ours: Iterable[str]) -> bool:
        # A host may put tables of its own into a new database.
        return found.isdisjoint(ours)

    def lock_for_upgrade(self, connection: Connection) -> None:
        connection.exec_driver_sql("SET LOCAL lock_timeout = 0")
        self.lock_number(connection, _UPGRADE_LOCK)

    def upgrade_safely(
        self, connection: Connection, upgrade: Callable[[], None], *, is_new: bool
    ) -> None:
        # Foreign keys hold throughout, and a migration that fails is rolled back.
        upgrade()


Backend = SQLite | PostgreSQL
