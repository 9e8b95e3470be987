"""Tells whether a server is running on a data folder, by a lock that ends with its process."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout


@contextmanager
def marked_as_served(folder: Path) -> Iterator[None]:
    with ExitStack() as stack:
        # Another server may hold it, and on PostgreSQL the folder may be read-only.
        with suppress(OSError):
            stack.enter_context(_lock(folder))
        yield


def is_served(folder: Path) -> bool:
    lock = _lock(folder)
    try:
        # Asking must not leave the file behind, since it shows that the folder has been used.
        if Path(lock.lock_file).exists():
            lock.acquire()
            lock.release()
    except OSError as error:
        return isinstance(error, Timeout)
    return False


def _lock(folder: Path) -> FileLock:
    return FileLock(folder / "serving.lock", timeout=0, mode=0o600)
