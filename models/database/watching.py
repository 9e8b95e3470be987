"""Refuses a SQLite file that was deleted, cut, overwritten or put back to an earlier state.

SQLite will not write to a file that has lost its name, but it goes on reading one, and it takes
any other database that is copied over ours for ours.
"""

import logging
import sqlite3
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import NamedTuple

from models.database.engines import connect_sqlite
from models.database.snapshots import copy_open_file, safety_copy_path
from models.database.unavailable import DISK, LOCKED, DatabaseRefused, StoreUnavailable, is_damage
from models.database.write_count import WriteCount, read_count
from rules.language import ENGLISH, Lazy, speaking

log = logging.getLogger(__name__)

_DELETED = Lazy("The file that keeps the games was deleted or moved while Baashek was running.")
_EMPTIED = Lazy("The file that keeps the games was emptied while Baashek was running.")
_CUT = Lazy("The file that keeps the games was cut short while Baashek was running.")
_DAMAGED = Lazy("The file that keeps the games was damaged while Baashek was running.")
_REPLACED = Lazy(
    "The file that keeps the games was replaced by another file while Baashek was running."
)
_ADVICE = Lazy(
    "Nothing more can be saved. On its computer, stop Baashek and start it again."
    " “Getting the games back” in the manual says what to do then."
)


class _File(NamedTuple):
    inode: int = 0
    size: int = 0
    changed_at: int = 0


class FileWatch:
    """While nothing has touched the file, a check costs one `stat`."""

    def __init__(self, path: Path, patience: float, reconnect: Callable[[], None]) -> None:
        self._path, self._patience, self._reconnect = path, patience, reconnect
        self._seen: _File | None = None
        self._harm = ""
        self._good, self._count = _File(), WriteCount()
        # It stays open, so that the games can still be read after the file has lost its name.
        self._held: sqlite3.Connection | None = None
        self._guard = threading.Lock()

    def close(self) -> None:
        if self._held:
            self._held.close()

    def check(self, *, always: bool = False) -> None:
        if always or self._file() != self._seen:
            with self._guard:
                self._look()
        if self._harm:
            raise DatabaseRefused(f"{self._harm} {_ADVICE}")

    @contextmanager
    def committing(self, connection: sqlite3.Connection) -> Iterator[None]:
        """Around a whole transaction, which counts only once it is read back from the file."""
        connection.execute("BEGIN IMMEDIATE")
        changes, count, size = connection.total_changes, read_count(connection), self._file().size
        yield
        if connection.total_changes == changes:
            return
        count._replace(writes=count.writes + 1).write(connection)
        # A commit would pad a file that has shrunk, which hides the harm.
        if self._file().size >= size:
            connection.commit()
        self.check(always=True)
        if self._count.writes <= count.writes:
            raise StoreUnavailable(LOCKED)

    def _file(self) -> _File:
        try:
            file = self._path.stat()
        except FileNotFoundError:
            return _File()
        except OSError as error:
            raise StoreUnavailable(DISK) from error
        return _File(file.st_ino, file.st_size, file.st_mtime_ns)

    def _look(self) -> None:
        file = self._file()
        try:
            harm = self._read() if file.size else _EMPTIED if any(file) else _DELETED
        except sqlite3.Error as error:
            if not is_damage(error):
                raise
            harm = _CUT if file.size < self._good.size else _DAMAGED
        if harm and not self._harm:
            with speaking(ENGLISH):
                log.error("%s The file is %s.", f"{harm} {_ADVICE}", self._path)
                if self._held and file.inode != self._good.inode:
                    self._rescue(self._held)
        self._harm, self._seen = harm, file

    def _read(self) -> str:
        """What has befallen the file. If nothing has, it is the one to go on with."""
        with ExitStack() as closing:
            connection = connect_sqlite(self._path, self._patience)
            closing.callback(connection.close)
            # Within a transaction no writer, in any process, is halfway through the file.
            connection.execute("BEGIN")
            count, file = read_count(connection), self._file()
            if file.size % connection.execute("PRAGMA page_size").fetchone()[0]:
                return _CUT
            if self._held and not (count == self._count or self._count.is_older_than(count)):
                return _REPLACED
            # Baashek counts each of its writes, so a change that is not counted is someone else's.
            is_uncounted = count == self._count and file != self._good
            if self._held and (is_uncounted or file.inode != self._good.inode):
                if connection.execute("PRAGMA quick_check(1)").fetchall() != [("ok",)]:
                    return _DAMAGED
                self._reconnect()
            connection.rollback()
            closing.pop_all()
        self.close()
        self._good, self._count, self._held = file, count, connection
        return ""

    def _rescue(self, held: sqlite3.Connection) -> None:
        """The open file is the last copy of the newest scores, and goes when it is closed."""
        try:
            copy_open_file(held, target := safety_copy_path(self._path.parent, "rescued"))
        except (StoreUnavailable, sqlite3.Error) as error:
            log.error("The games in the open file could not be rescued. %s", str(error))
        else:
            log.error("The games up to that moment were rescued into the backup %s.", target)
