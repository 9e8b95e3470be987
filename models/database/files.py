"""The files and folders that keep the games, which only their owner may read."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from models.database.engines import ask
from models.database.unavailable import StoreUnavailable

DATABASE_NAME = "baashek.db"
BACKUPS_NAME = "backups"
# A server leaves these in the data folder, and only once its database is there.
_LEFT_BY_A_SERVER = ("secret-key", "serving.lock", "port")


def with_journals(path: Path) -> list[Path]:
    """SQLite would play a journal that is left behind into the next file of that name."""
    return [path.with_name(path.name + ending) for ending in ("-journal", "-wal", "-shm", "")]


def is_cut(path: Path) -> bool:
    """SQLite refuses a file that lacks whole pages, but reads part of one as ending in zeros."""
    return any(path.stat().st_size % size for (size,) in ask(path, "PRAGMA page_size") or [])


def backups_in(folder: Path) -> list[Path]:
    return [path for path in (folder / BACKUPS_NAME).glob("*.db") if path.is_file()]


def has_content(path: Path) -> bool:
    with explaining(path):
        return path.is_file() and path.stat().st_size > 0


def was_used(folder: Path) -> bool:
    """Whether anything beside the database shows that the folder has had one."""
    path = folder / DATABASE_NAME
    with explaining(folder):
        # An empty file with a journal is a new database that is being made.
        is_gone = any(map(os.path.lexists, with_journals(path))) and not path.exists()
        left = any((folder / name).exists() for name in _LEFT_BY_A_SERVER)
        return is_gone or left or bool(backups_in(folder))


def make_private_folder(folder: Path) -> None:
    with explaining(folder):
        folder.mkdir(0o700, parents=True, exist_ok=True)
    # A folder with other things in it is not ours to close; our files in it are private anyway.
    with suppress(OSError):
        if not any(folder.iterdir()):
            folder.chmod(0o700)


def create_private_file(path: Path) -> None:
    """Make the file, empty, unless it is there."""
    with explaining(path), suppress(FileExistsError):
        if not path.exists():
            make_private_folder(path.parent)
            path.touch(0o600, exist_ok=False)


@contextmanager
def explaining(path: Path) -> Iterator[None]:
    """Turn the system's refusal of a path into a sentence."""
    try:
        yield
    except FileExistsError as error:
        why = "it is a file, not a folder" if path.exists() else "the disk it leads to is not there"
        raise StoreUnavailable(f"Cannot use {path}: {why}.") from error
    except OSError as error:
        raise StoreUnavailable(f"Cannot use {path}: {error.strerror or error}.") from error
