"""The kinds of damage, each done to a SQLite file that holds a few games."""

import shutil
import sqlite3
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

PAGE = 4096


@dataclass(frozen=True)
class Damage:
    name: str
    do: Callable[[Path], object]
    # What a running server must call it.
    word: str


def execute(path: Path, script: str) -> None:
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        connection.executescript(script)


def _keeping(end: Callable[[int], int]) -> Callable[[Path], object]:
    return lambda path: path.write_bytes(path.read_bytes()[: end(path.stat().st_size)])


def zeros_in(table: str | None) -> Callable[[Path], None]:
    """Over a table's first page, or over the header."""

    def overwrite(path: Path) -> None:
        with closing(sqlite3.connect(path)) as connection:
            roots = dict(connection.execute("SELECT name, rootpage FROM sqlite_master"))
        with path.open("r+b") as file:
            file.seek((roots.get(table, 1) - 1) * PAGE)
            file.write(bytes(PAGE))

    return overwrite


def _database_of(script: str) -> Callable[[Path], None]:
    def swap(path: Path) -> None:
        other = path.with_name("other")
        execute(other, script)
        other.replace(path)

    return swap


def _older(path: Path) -> Path:
    """The clock was set back between the family's two backups."""
    return max(path.parent.glob("backups/daily-*.db"))


def _move_older_over(path: Path) -> None:
    Path(shutil.copy(_older(path), path.with_name("other"))).replace(path)


def _move_a_copy_over(path: Path) -> None:
    Path(shutil.copy(path, path.with_name("other"))).replace(path)


def _in_newest_game(change: str) -> Callable[[Path], None]:
    newest = "game_id = (SELECT max(id) FROM game)"
    return lambda path: execute(path, change.replace("WHERE", f"WHERE {newest} AND", 1))


OF_THE_FILE = (
    Damage("Deleted", Path.unlink, "deleted"),
    Damage("Emptied", _keeping(lambda size: 0), "emptied"),
    Damage("Cut to 1 byte", _keeping(lambda size: 1), "cut short"),
    Damage("Cut by 7 bytes", _keeping(lambda size: size - 7), "cut short"),
    Damage("Cut by a page", _keeping(lambda size: size - PAGE), "cut short"),
    Damage("Cut in half", _keeping(lambda size: size // 2), "cut short"),
    Damage("Zeros over the header", zeros_in(None), "damaged"),
    Damage("Zeros over a page of events", zeros_in("event"), "damaged"),
    Damage("Replaced by a database with no tables", _database_of("VACUUM"), "replaced"),
    Damage("Replaced by another program's", _database_of("CREATE TABLE recipe (a)"), "replaced"),
)
# These leave a whole database, so only a server that was running can tell.
OF_ITS_PLACE = (
    Damage("A backup copied over it", lambda path: shutil.copyfile(_older(path), path), "replaced"),
    Damage("A backup moved over it", _move_older_over, "replaced"),
)
OF_ONE_GAME = tuple(
    Damage(name, _in_newest_game(change), "cannot be read")
    for name, change in {
        "An event cut short": "UPDATE event SET body = substr(body, 1, 9) WHERE sequence = 2",
        "An event garbled": "UPDATE event SET body = CAST(x'ff' AS TEXT) WHERE sequence = 2",
        "An event lost": "DELETE FROM event WHERE sequence = 3",
        "A game's last events lost": "DELETE FROM event WHERE sequence > 3",
        "All of a game's events lost": "DELETE FROM event WHERE sequence > 0",
    }.items()
)
# Every row can still be read, so a restore can mend it.
OF_AN_INDEX = Damage("Zeros over an index", zeros_in("ix_game_history"), "damaged")
# The log still replays, and only the stored totals show that it is wrong.
OF_A_SCORE = Damage(
    "A score changed",
    _in_newest_game("UPDATE event SET body = replace(body, ':15', ':20') WHERE sequence > 1"),
    "cannot be read",
)
# As a program that syncs folders does.
HARMLESS = Damage("An identical copy renamed over it", _move_a_copy_over, "")
EVERY_DAMAGE = (*OF_THE_FILE, OF_AN_INDEX, *OF_ITS_PLACE, HARMLESS, *OF_ONE_GAME, OF_A_SCORE)
