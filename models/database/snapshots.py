"""Whole copies of a SQLite file, and the folder in which the automatic ones are kept."""

import os
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from datetime import date, datetime
from pathlib import Path

from models.database.files import BACKUPS_NAME, explaining, make_private_folder


def copy_open_file(connection: sqlite3.Connection, target: Path) -> None:
    """As it stands at one moment. The connection must not be used for writing afterwards."""
    # Every score waits while this reads, so the copy is sent to the disk only afterwards.
    connection.execute("PRAGMA synchronous = OFF")
    with replacing(target) as temporary:
        connection.execute("VACUUM INTO ?", (str(temporary),))


@contextmanager
def replacing(target: Path) -> Iterator[Path]:
    """An empty private file that takes the target's name only once it is whole and on the disk."""
    with explaining(target):
        handle, name = tempfile.mkstemp(".draft", ".baashek-", target.absolute().parent)
        os.close(handle)
        temporary = Path(name)
        try:
            yield temporary
            sync(temporary)
            temporary.replace(target)
            sync(temporary.parent)
        finally:
            temporary.unlink(missing_ok=True)


def safety_copy_path(folder: Path, occasion: str) -> Path:
    """A free name among the data folder's backups, for a copy that is never thinned."""
    backups = folder / BACKUPS_NAME
    # A disk that is unplugged must stop neither an upgrade nor a restore.
    place = folder if backups.is_symlink() and not backups.exists() else backups
    make_private_folder(place)
    return free_path(place, occasion, ".db")


def free_path(folder: Path, occasion: str, suffix: str, day: date | None = None) -> Path:
    now = datetime.now().astimezone()
    stem = f"{occasion}-{day or now.date()}-{now:%H%M%S}"
    path, copies = folder / f"{stem}{suffix}", 1
    while path.exists():
        copies += 1
        path = folder / f"{stem}-{copies}{suffix}"
    return path


def sync(path: Path) -> None:
    # Windows cannot open a folder, and needs no such step.
    with suppress(OSError) if path.is_dir() else nullcontext():
        handle = os.open(path, os.O_RDONLY if path.is_dir() else os.O_RDWR)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)
