"""Two numbers in a SQLite file's header that say which database it is, and how recent.

A backup keeps both, so they tell an older copy from a newer one whatever the clock said.
"""

import secrets
import sqlite3
from pathlib import Path
from typing import NamedTuple

from models.database.engines import ask

_READ = "SELECT * FROM pragma_application_id, pragma_user_version"


class WriteCount(NamedTuple):
    identity: int = 0
    writes: int = 0

    def is_older_than(self, other: "WriteCount") -> bool:
        return self.identity == other.identity and self.writes < other.writes

    def write(self, connection: sqlite3.Connection) -> None:
        connection.execute(f"PRAGMA application_id = {self.identity or new_mark():d}")
        connection.execute(f"PRAGMA user_version = {self.writes:d}")


def read_count(connection: sqlite3.Connection) -> WriteCount:
    return WriteCount(*connection.execute(_READ).fetchall()[0])


def count_in(path: Path) -> WriteCount:
    return WriteCount(*(ask(path, _READ) or [()])[0])


def new_mark() -> int:
    """A random number that is never 0, and that fits either database's integer."""
    return 1 + secrets.randbelow(2**31 - 1)
