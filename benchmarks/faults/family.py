"""A family's data folder and their own backup, and what the files hold, read without Baashek."""

import resource
import shlex
import sqlite3
import subprocess
import sys
from contextlib import closing
from dataclasses import dataclass
from datetime import date
from pathlib import Path

from benchmarks.seeding import link, seeding
from models.backups.making import back_up
from models.database.files import DATABASE_NAME
from models.database.opening import open_database
from tests.support.backups import back_up_day
from tests.support.serving import DEADLINE, ROOT, environment

GAMES = 6
Logs = list[tuple[int, int, bytes]]


@dataclass(frozen=True)
class Outcome:
    status: int
    output: str

    def command(self, name: str) -> list[str]:
        """The one that the output offers, as a shell would read it."""
        offered = [shlex.split(line) for line in self.output.splitlines() if line.startswith(" ")]
        return next((words for words in offered if name in words), [])


class Family:
    """The database has six games, and so has the newer of its two daily backups."""

    def __init__(self, place: Path) -> None:
        self.place, self.folder = place, place / "Zoë's games"
        self.database, self.own_backup = self.folder / DATABASE_NAME, place / "own.db"
        # The clock was set back between the two, so the names mislead.
        for day in (date(2020, 6, 15), date(2001, 1, 1)):
            with seeding(self.folder) as seeder:
                games = [seeder.played(2) for _ in range(GAMES // 2)]
            with closing(open_database(self.folder)) as database:
                back_up_day(database, day)
                back_up(database, self.own_backup)
        self.household_link = seeder.household_link
        self.other_game, self.newest_game = map(link, games[-2:])
        self.logs = logs_in(self.database)

    def files(self) -> dict[Path, bytes]:
        return {path: path.read_bytes() for path in self.place.rglob("*") if path.is_file()}

    def backups(self) -> dict[Path, bytes]:
        paths = [self.own_backup, *self.folder.glob("backups/daily-*.db")]
        return {path: path.read_bytes() for path in paths}

    def baashek(self, *arguments: str | Path, room: int | None = None) -> Outcome:
        return self.type([sys.executable, str(ROOT / "app.py"), *map(str, arguments)], room)

    def type(self, words: list[str], room: int | None = None) -> Outcome:
        """With `room`, no file can grow past so many bytes, as on a disk that fills."""

        def limit() -> None:
            if room is not None:
                resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))

        done = subprocess.run(
            words,
            cwd=self.place,
            env={**environment(self.folder), "PYTHONDONTWRITEBYTECODE": "1"},
            capture_output=True,
            text=True,
            timeout=DEADLINE,
            preexec_fn=limit,
        )
        return Outcome(done.returncode, done.stdout + done.stderr)


def logs_in(path: Path) -> Logs | None:
    events = "SELECT game_id, sequence, CAST(body AS BLOB) FROM event ORDER BY 1, 2"
    try:
        with closing(sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True)) as connection:
            return connection.execute(events).fetchall()
    except sqlite3.Error:
        return None
