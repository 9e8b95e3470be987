"""What to type when the database is refused."""

import shlex
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from models.backups.restoring import best_to_restore
from models.database.files import BACKUPS_NAME, DATABASE_NAME
from models.database.migrations import NewerDatabase
from models.database.unavailable import DatabaseRefused

SOURCE = Path(__file__).parents[1]
# The folder that the wheel keeps the source in.
_INSTALLED = "baashek_app"


@contextmanager
def advising(folder: Path, url: str | None) -> Iterator[None]:
    """Add the ways out to a refusal. Those for PostgreSQL are known to whoever runs it."""
    try:
        yield
    except DatabaseRefused as error:
        if url or isinstance(error, NewerDatabase):
            raise
        raise DatabaseRefused(f"{error}\n\n{_ways_out(folder)}") from None


def command(*arguments: str | Path) -> str:
    """As it is typed on this computer, in any folder."""
    words = [*_program(), *map(str, arguments)]
    return subprocess.list2cmdline(words) if sys.platform == "win32" else shlex.join(words)


def _program() -> list[str]:
    if SOURCE.name != _INSTALLED:
        return [sys.executable, str(SOURCE / "app.py")]
    script = Path(sys.argv[0]).absolute()
    if script.name not in ("baashek", "baashek.exe"):
        script = Path(sysconfig.get_path("scripts"), "baashek")
    on_path = shutil.which("baashek")
    is_the_same = on_path and Path(on_path).resolve().parent == script.resolve().parent
    return ["baashek" if is_the_same else str(script)]


def about_newer(backup: Path, folder: Path) -> str:
    return (
        "The file that keeps the games is older than one of its backups, so games or scores may be"
        " missing. To bring that backup back, with Baashek stopped:\n\n"
        f"    {command('restore', backup, '--data', folder)}\n\n"
        "To go on as things are, move that file elsewhere.\n"
    )


def _ways_out(folder: Path) -> str:
    file, count = best_to_restore(folder) or (Path("FILE"), None)
    games = "1 game" if count == 1 else f"{count or 0:,} games"
    if count is None:
        found = (
            f"There is no good backup in {folder / BACKUPS_NAME}."
            " If you keep one elsewhere, put its name for FILE"
        )
    elif file.name == DATABASE_NAME:
        found = f"Every row of it can still be read, with {games}. To mend it"
    else:
        found = f"The newest good backup is {file.name}, with {games}. To bring it back"
    return (
        f"{found}, with Baashek stopped:\n\n"
        f"    {command('restore', file, '--data', folder)}\n\n"
        "Or, to start afresh with no games, which sets the old files aside and deletes nothing:\n\n"
        f"    {command('start-afresh', '--data', folder)}"
    )
