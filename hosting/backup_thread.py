"""Keeps the day's backup up to date in the background, from the first request to the stop."""

import atexit
import logging
import threading
from contextlib import suppress
from datetime import date, datetime
from pathlib import Path

from hosting.advice import about_newer
from models.backups.checking import GameChecker
from models.backups.daily import back_up_day, newer_backup
from models.backups.making import UnreadableLogs
from models.database.opening import Database, StoreUnavailable
from models.database.write_count import count_in
from models.households.households import finish_erasing
from views.shared.host import BackupState

log = logging.getLogger(__name__)

_EVERY_SECONDS = 120
_FIRST_PAGE_SECONDS = 2
# Replaying years of games takes seconds, which the phones must not feel.
_PAUSE_SECONDS = 0.005


class Backups:
    def __init__(self, database: Database, folder: Path, interval: float = _EVERY_SECONDS) -> None:
        self._database, self._folder, self._interval = database, folder, interval
        self._started, self._stopping = threading.Lock(), threading.Event()
        self._thread = threading.Thread(target=self._run, name="backups", daemon=True)
        self._checker = GameChecker(lambda: self._stopping.wait(_PAUSE_SECONDS))
        self._done: object = None
        # Its date is that of the last good backup, even while their disk is unplugged.
        self._mark = folder / "last-backup"
        self.state = BackupState()
        if database.path and (newer := newer_backup(folder)):
            log.warning("%s", about_newer(newer, folder))
            self.state.has_newer = True

    def start(self) -> None:
        """Only the first call does anything, so every request may make one."""
        if self._started.acquire(blocking=False):
            self._thread.start()
            self._database.on_close(self._stop)
            # Other servers than ours never close the database.
            atexit.register(self._stop)

    def _stop(self) -> None:
        atexit.unregister(self._stop)
        self._stopping.set()
        self._thread.join()

    def _run(self) -> None:
        wait, is_last = min(_FIRST_PAGE_SECONDS, self._interval), False
        while not is_last:
            wait, is_last = self._interval, self._stopping.wait(wait)
            try:
                # First, so that no new backup holds what a household has erased.
                finish_erasing(self._database)
            except Exception as error:
                _report("An erasure was not finished.", error)
            self._back_up()

    def _back_up(self) -> None:
        # On PostgreSQL, backups are left to whoever runs the database.
        if not self._database.path:
            return
        day = _today()
        due = day, count_in(self._database.path)
        if due == self._done:
            return
        try:
            back_up_day(self._database, self._folder, day, self._checker)
            self._mark.touch(0o600)
        except Exception as error:
            _report("The backup was not made.", error)
            self._done = due if isinstance(error, UnreadableLogs) else None
            self.state.is_failing = True
            with suppress(OSError):
                self.state.last_good_at = int(self._mark.stat().st_mtime)
        else:
            self._done, self.state.is_failing = due, False


def _report(failure: str, error: Exception) -> None:
    """Whatever goes wrong, the thread must live to try again."""
    log.warning("%s %s", failure, error, exc_info=not isinstance(error, StoreUnavailable | OSError))


def _today() -> date:
    return datetime.now().astimezone().date()
