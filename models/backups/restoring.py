"""Puts a backup, whole or not at all, or a new database in the place of the present one."""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from models.backups.checking import GameChecker, is_whole
from models.backups.comparing import count_on, oldest_first, take_links
from models.backups.copying import copy_tables, replace_rows, skip_used_ids
from models.backups.making import BadBackup, copy_unchecked
from models.database import files
from models.database.engines import ask, opened
from models.database.files import BACKUPS_NAME, DATABASE_NAME, backups_in, explaining, with_journals
from models.database.migrations import METADATA, NewerDatabase
from models.database.opening import Database, open_database, open_file
from models.database.snapshots import free_path, replacing, safety_copy_path, sync
from models.database.unavailable import DatabaseRefused, StoreUnavailable, explained
from models.database.write_count import count_in, new_mark


class Restored(NamedTuple):
    # What the backup replaced, if anything.
    kept: Path | None
    knew_links: bool


def restore(
    file: Path, folder: Path, url: str | None = None, *, with_unreadable: bool = False
) -> Restored:
    """Replace all the games with the backup's. Links that were replaced since stay replaced."""
    path = folder / DATABASE_NAME
    files.make_private_folder(folder)
    with _prepared(file, folder, with_unreadable) as draft:
        for backup in oldest_first(backups_in(folder)):
            if count_in(draft).is_older_than(count_in(backup)):
                take_links(draft, backup)
        kept = safety_copy_path(folder, "before-restore")
        if url:
            return Restored(kept, _replace_rows(draft, open_database(folder, url), kept))
        knew_links = take_links(draft, path)
        count_on(draft, folder)
        sync(draft)
        # Copied and not moved, since the backups may be on another disk.
        for old, new in zip(with_journals(path), with_journals(kept), strict=True):
            if old.exists():
                with replacing(new) as copy:
                    shutil.copyfile(old, copy)
        for journal in with_journals(path)[:-1]:
            journal.unlink(missing_ok=True)
        draft.replace(path)
        sync(folder)
    return Restored(kept if kept.exists() else None, knew_links)


def best_to_restore(folder: Path) -> tuple[Path, int] | None:
    """The newest file that `restore` takes, and its games. It may be the damaged database."""
    for file in reversed(oldest_first([*backups_in(folder), *folder.glob(DATABASE_NAME)])):
        with suppress(BadBackup, StoreUnavailable), _prepared(file, None) as draft:
            return file, len(ask(draft, "SELECT id FROM game") or [])
    return None


def start_afresh(folder: Path) -> Path:
    """Return where the database and its backups now lie, out of the reach of any thinning."""
    aside = free_path(folder, "set-aside", suffix="")
    files.make_private_folder(aside)
    for old in (*with_journals(folder / DATABASE_NAME), folder / BACKUPS_NAME):
        with explaining(old), suppress(FileNotFoundError):
            old.replace(aside / old.name)
    open_file(folder / DATABASE_NAME).close()
    return aside


@contextmanager
def _prepared(file: Path, place: Path | None, with_unreadable: bool = False) -> Iterator[Path]:
    """A copy that is rebuilt, migrated and checked. The file itself is left alone."""
    with explaining(file):
        file.open("rb").close()
    spoilt = f"{file} is not a whole Baashek backup, so nothing was changed."
    with explaining(place or file), TemporaryDirectory(".draft", ".baashek-", place) as scratch:
        files.create_private_file(draft := Path(scratch, DATABASE_NAME))
        try:
            with explained():
                copy_tables(file, draft)
            if not is_whole(draft):
                raise BadBackup(spoilt)
            open_file(draft).close()
        except NewerDatabase as error:
            newer = f"{file} is from a newer release of Baashek; please upgrade first."
            raise BadBackup(newer) from error
        except (DatabaseRefused, sqlite3.Error) as error:
            raise BadBackup(spoilt) from error
        if not with_unreadable and (unreadable := GameChecker().unreadable_in(draft)):
            advice = "To restore it all the same, add --with-unreadable."
            raise BadBackup(" ".join([spoilt, *unreadable, advice]))
        with explained():
            with opened(draft) as connection:
                connection.execute("UPDATE game SET restore_mark = ?", (new_mark(),))
            yield draft


def _replace_rows(draft: Path, postgres: Database, kept: Path) -> bool:
    with closing(postgres), closing(open_file(draft)) as backup, postgres.writing() as destination:
        # Writers are shut out before the safety copy is made, so no score falls between the two.
        names = ", ".join(f'"{table.name}"' for table in METADATA.sorted_tables)
        destination.exec_driver_sql(f"LOCK TABLE {names} IN EXCLUSIVE MODE")
        copy_unchecked(postgres, kept)
        knew_links = take_links(draft, kept)
        with backup.reading() as source:
            replace_rows(source, destination)
        skip_used_ids(destination)
    return knew_links
