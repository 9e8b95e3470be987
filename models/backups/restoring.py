"""Puts a backup, or a new database, in the place of the present one: whole or not at all."""

import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from models.backups.checking import GameChecker, is_whole
from models.backups.comparing import count_on, oldest_first, take_links
from models.backups.copying import copy_tables, replace_rows
from models.backups.making import BadBackup, copy_unchecked
from models.database.engines import ask, opened
from models.database.files import (
    BACKUPS_NAME,
    DATABASE_NAME,
    backups_in,
    create_private_file,
    explaining,
    has_content,
    make_private_folder,
    with_journals,
)
from models.database.opening import open_database, open_file
from models.database.snapshots import free_path, replacing, safety_copy_path, sync
from models.database.stamp import new_mark, stamp_of
from models.database.unavailable import FULL, DatabaseRefused, StoreUnavailable, explained
from models.migrations import METADATA, NewerDatabase


class Restored(NamedTuple):
    # What the backup replaced, if anything.
    kept: Path | None
    knew_links: bool


def restore(
    file: Path, folder: Path, url: str | None = None, *, with_unreadable: bool = False
) -> Restored:
    """Replace all the games with the backup's. Links that were replaced since stay replaced."""
    path = folder / DATABASE_NAME
    make_private_folder(folder)
    with _draft_in(folder) as draft:
        _prepare(file, draft, with_unreadable)
        for backup in oldest_first(backups_in(folder)):
            if stamp_of(draft).is_older_than(stamp_of(backup)):
                take_links(draft, backup)
        if url:
            return _replace_rows(draft, folder, url)
        if has_content(path):
            with suppress(DatabaseRefused):
                return _replace_rows(draft, folder, url)
        knew_links = take_links(draft, path)
        count_on(draft, folder)
        kept = safety_copy_path(folder, "before-restore")
        _move_in(
            draft, path, aside=dict(zip(with_journals(path), with_journals(kept), strict=True))
        )
        return Restored(kept if kept.exists() else None, knew_links)


def best_to_restore(folder: Path) -> tuple[Path, int] | None:
    """The newest file that `restore` takes, and its games. It may be the damaged database."""
    for file in reversed(oldest_first([*backups_in(folder), *folder.glob(DATABASE_NAME)])):
        with suppress(BadBackup, StoreUnavailable), _draft_in(Path(tempfile.gettempdir())) as draft:
            _prepare(file, draft, with_unreadable=False)
            return file, len(ask(draft, "SELECT id FROM game") or [])
    return None


def start_afresh(folder: Path) -> Path:
    """Return where the database and its backups now lie, out of the reach of any thinning."""
    path = folder / DATABASE_NAME
    with _draft_in(folder) as draft:
        open_file(draft).close()
        aside = free_path(folder, "set-aside", suffix="")
        make_private_folder(aside)
        old = (*with_journals(path), folder / BACKUPS_NAME)
        _move_in(draft, path, aside={each: aside / each.name for each in old})
    return aside


@contextmanager
def _draft_in(folder: Path) -> Iterator[Path]:
    """On the database's own disk, so that putting it in place needs no more room."""
    with (
        explaining(folder),
        explained(),
        tempfile.TemporaryDirectory(".draft", ".baashek-", folder) as scratch,
    ):
        create_private_file(Path(scratch, DATABASE_NAME))
        yield Path(scratch, DATABASE_NAME)


def _prepare(file: Path, draft: Path, with_unreadable: bool) -> None:
    """A backup from an earlier release needs migrating, so the file itself is left alone."""
    with explaining(file):
        file.open("rb").close()
    spoilt = f"{file} is not a whole Baashek backup, so nothing was changed."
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
    with opened(draft) as connection:
        connection.execute("UPDATE game SET restore_mark = ?", (new_mark(),))


def _replace_rows(draft: Path, folder: Path, url: str | None) -> Restored:
    """In one transaction, so that even a server which was left running sees all of it or none."""
    with closing(open_database(folder, url)) as database, closing(open_file(draft)) as backup:
        kept = safety_copy_path(folder, "before-restore")
        # Writers are shut out before the safety copy is made, so no score falls between the two.
        try:
            with database.writing() as destination:
                database.backend.lock_tables(destination, METADATA.sorted_tables)
                copy_unchecked(database, kept)
                knew_links = take_links(draft, kept)
                with backup.reading() as source:
                    replace_rows(source, destination, database.backend)
        except StoreUnavailable as error:
            # Nothing was replaced, and each further try would leave one more copy on the disk.
            if str(error) == FULL:
                kept.unlink(missing_ok=True)
            raise
    if not url:
        count_on(folder / DATABASE_NAME, folder, draft)
    return Restored(kept, knew_links)


def _move_in(draft: Path, path: Path, aside: dict[Path, Path]) -> None:
    """Each move is taken back if a later one fails. The backups may be on another disk."""
    sync(draft)
    with ExitStack() as undo:
        for old, new in aside.items():
            if old.exists():
                shutil.move(old, new, _copy_whole)
                undo.callback(shutil.move, new, old, _copy_whole)
        draft.replace(path)
        undo.pop_all()
    for folder in {new.parent for new in aside.values()} | {path.parent}:
        sync(folder)


def _copy_whole(source: str, target: str) -> None:
    with replacing(Path(target)) as temporary:
        shutil.copyfile(source, temporary)
