"""Which automatic backups are kept: fewer as they age, so that erased games leave them in time."""

import time
from contextlib import suppress
from datetime import date, timedelta
from itertools import pairwise
from pathlib import Path

from models.backups.checking import is_whole
from models.backups.comparing import oldest_first

KEPT_STATES, KEPT_HOURS, KEPT_DAYS, KEPT_WEEKS, KEPT_MONTHS = 3, 3, 7, 4, 12
# A longer step from one backup to the next may be a clock that was set forward or back.
LONGEST_STEP = timedelta(31)
HOUR = 3600


def days_to_keep(days: list[date]) -> set[date]:
    """The newest days, and the last day of each of the newest weeks and months.

    Only periods that have a backup count, so a computer left off for a year loses none.
    """
    days = sorted(days)
    weeks = list({day.isocalendar()[:2]: day for day in days}.values())
    months = list({(day.year, day.month): day for day in days}.values())
    return {*days[-KEPT_DAYS:], *weeks[-KEPT_WEEKS:], *months[-KEPT_MONTHS:]}


def days_to_drop(days: list[date], today: date) -> set[date]:
    """None until the clock has run steadily for a while, and never one dated after today."""
    past = sorted(day for day in days if day <= today)
    if any(later - day > LONGEST_STEP for day, later in pairwise(past[-KEPT_DAYS - 1 :])):
        return set()
    return set(past) - days_to_keep(past)


def thin_days(backups: Path, kind: str, today: date) -> None:
    # A file that has gone bad must not stand for its week or month.
    whole = {day: path for path, day in _dated(backups, kind).items() if is_whole(path)}
    dropped = days_to_drop(list(whole), today)
    for day in dropped:
        whole.pop(day).unlink(missing_ok=True)
    if dropped and kind == "daily":
        for path, day in _dated(backups, "daily", "flawed", "earlier").items():
            if day < min(whole):
                path.unlink(missing_ok=True)
    # A server that is killed while copying leaves its temporary file behind.
    for draft in backups.glob(".baashek-*.draft*"):
        with suppress(FileNotFoundError):
            if draft.stat().st_mtime < time.time() - HOUR:
                draft.unlink()


def thin_earlier(backups: Path) -> None:
    """The newest states stay, and the last of each of the newest hours."""
    states = oldest_first(list(_dated(backups, "earlier")))
    hours = list({path.stat().st_mtime // HOUR: path for path in states}.values())
    for path in set(states) - {*states[-KEPT_STATES:], *hours[-KEPT_HOURS:]}:
        path.unlink(missing_ok=True)


def _dated(backups: Path, *kinds: str) -> dict[Path, date]:
    files = {}
    for kind in kinds:
        ending = "-*" if kind == "earlier" else ""
        for path in backups.glob(f"{kind}-????-??-??{ending}.db"):
            with suppress(ValueError):
                files[path] = date.fromisoformat(path.name.removeprefix(f"{kind}-")[:10])
    return files
