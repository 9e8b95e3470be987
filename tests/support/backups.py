"""Making the daily backups, and where they lie."""

from datetime import date

from models.backups import daily
from models.backups.checking import GameChecker

DAY = date(2030, 6, 15)


def back_up_day(database, day=DAY):
    daily.back_up_day(database, database.path.parent, day, GameChecker())


def backup_of(data, day):
    return data / "backups" / f"daily-{day}.db"
