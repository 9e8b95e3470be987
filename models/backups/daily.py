"""The backups that a server on SQLite makes by itself: one a day, kept up to date during play."""

from contextlib import suppress
from datetime import date
from pathlib import Path

from models.backups.checking import GameChecker, is_whole
from models.backups.comparing import count_on, lacks_scores_of, newest_automatic, take_links
from models.backups.making import UnreadableLogs, copy_checked
from models.backups.thinning import thin_days, thin_earlier
from models.database.engines import ask
from models.database.files import BACKUPS_NAME, DATABASE_NAME, make_private_folder
from models.database.opening import Database
from models.database.snapshots import free_path, replacing, safety_copy_path
from models.database.unavailable import StoreUnavailable, explained
from models.database.write_count import count_in


def back_up_day(database: Database, folder: Path, day: date, checker: GameChecker) -> None:
    backups = folder / BACKUPS_NAME
    target = backups / f"daily-{day}.db"
    if count_in(target) == count_in(folder / DATABASE_NAME) and is_whole(target):
        return
    make_private_folder(backups)
    with replacing(target) as draft:
        try:
            copy_checked(database, draft, checker)
        except UnreadableLogs:
            # The other games still need a copy, which must not take the place of a good one.
            draft.replace(backups / f"flawed-{day}.db")
            thin_days(backups, "flawed", day)
            raise
        if had_one := target.exists():
            target.replace(free_path(backups, "earlier", ".db", day))
    if had_one:
        thin_earlier(backups)
    else:
        thin_days(backups, "daily", day)


def newer_backup(folder: Path) -> Path | None:
    """One that has what the database lacks, as when a system restore has put an old file back.

    It is renamed out of the reach of thinning, and the links that it has replaced stay replaced.
    """
    database, newest = folder / DATABASE_NAME, newest_automatic(folder)
    if newest and _is_ahead(newest, database):
        # A full or read-only disk must not keep the warning from being given.
        with suppress(OSError, StoreUnavailable), explained():
            newest = newest.replace(safety_copy_path(folder, "newer"))
            take_links(database, newest)
            count_on(database, folder)
        return newest
    kept = sorted(folder.glob(f"{BACKUPS_NAME}/newer-*.db"), reverse=True)
    return next((path for path in kept if lacks_scores_of(database, path)), None)


def _is_ahead(backup: Path, database: Path) -> bool:
    ours, theirs = count_in(database), count_in(backup)
    if ours.identity == theirs.identity:
        return ours.is_older_than(theirs)
    # A new computer backs up its empty database before the family's is copied over it.
    return bool(theirs.writes and ask(backup, "SELECT 1 FROM game LIMIT 1"))
