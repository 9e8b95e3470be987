"""A backup is a SQLite file, whichever database it came from, so it can move games between them."""

from contextlib import closing
from pathlib import Path

from models.backups.checking import GameChecker, is_ours, is_whole
from models.backups.comparing import lacks_scores_of, shares_a_household
from models.backups.copying import replace_rows
from models.database.engines import ask, opened
from models.database.files import has_content
from models.database.opening import Database, open_file
from models.database.snapshots import copy_open_file, replacing
from models.database.unavailable import DAMAGED, DatabaseRefused
from models.database.write_count import count_in

_UNREADABLE = (
    "No backup was replaced. The other games can still be played and exported, and backups"
    " go on once a damaged game is deleted in Past games."
)


class BadBackup(Exception):
    """The file cannot be used, and nothing was changed."""


class UnreadableLogs(DatabaseRefused):
    """The file is whole, but some of its games are not."""


def back_up(database: Database, target: Path) -> None:
    """Only an earlier backup of this database is replaced, and by one that has been read back."""
    with replacing(target) as draft:
        copy_checked(database, draft, GameChecker())
        if has_content(target) and (reason := _why_it_stays(target, database, draft)):
            raise BadBackup(f"{target} {reason}, and was left as it is; choose another file.")


def copy_checked(database: Database, target: Path, checker: GameChecker) -> None:
    copy_unchecked(database, target)
    if not is_whole(target):
        raise DatabaseRefused(DAMAGED)
    if unreadable := checker.unreadable_in(target):
        raise UnreadableLogs(" ".join([*unreadable, _UNREADABLE]))


def copy_unchecked(database: Database, target: Path) -> None:
    """Write everything as it stands at one moment."""
    with database.reading() as source:
        if database.path:
            with opened(database.path) as connection:
                return copy_open_file(connection, target)
        source.execution_options(isolation_level="REPEATABLE READ")
        with replacing(target) as draft, closing(open_file(draft)) as copy, copy.writing() as rows:
            return replace_rows(source, rows)


def _why_it_stays(target: Path, database: Database, draft: Path) -> str:
    if database.path and target.samefile(database.path):
        return "is the database itself"
    if not is_ours(target):
        return "is not a Baashek backup"
    if not shares_a_household(draft, target) and ask(target, "SELECT 1 FROM household") != []:
        return "is a backup of another database"
    if count_in(draft).is_older_than(count_in(target)):
        return "is newer than the database"
    return "has games or scores that the database has not" if lacks_scores_of(draft, target) else ""
