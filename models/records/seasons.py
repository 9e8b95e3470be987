"""Stretches of dates that the record book can be read by."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import date, datetime

from sqlalchemy import select
from sqlmodel import col

from models.database.opening import Database
from models.records.statistics import counted_games
from models.tables import GameRow

_JULY = 7


@dataclass(frozen=True)
class Season:
    """Both ends are included. `key` names the season in an address."""

    key: str
    first: date = date.min
    last: date = date.max

    def __contains__(self, day: date) -> bool:
        return self.first <= day <= self.last


ALL_TIME = Season("")
ANY_DATES = "dates"


def year(number: int) -> Season:
    return Season(str(number), date(number, 1, 1), date(number, 12, 31))


def winter(begins: int) -> Season:
    """From July to June."""
    return Season(f"winter-{begins}", date(begins, _JULY, 1), date(begins + 1, 6, 30))


def between(first: date | None, last: date | None) -> Season:
    """An end that is left out is open."""
    return Season(ANY_DATES, first or date.min, last or date.max) if first or last else ALL_TIME


def season_named(key: str) -> Season:
    """All time, unless the key is a year's or a winter's."""
    found = re.fullmatch(r"(winter-)?([12][0-9]{3})", key)
    return (winter if found[1] else year)(int(found[2])) if found else ALL_TIME


def seasons_of(days: Iterable[date]) -> list[Season]:
    """The winters and then the years that hold any of the days, each newest first."""
    months = {(day.year, day.month) for day in days}
    winters = {number - (month < _JULY) for number, month in months}
    years = {number for number, _ in months}
    return [*map(winter, sorted(winters, reverse=True)), *map(year, sorted(years, reverse=True))]


def game_days(
    database: Database, household_id: int, kind: str | None, local: Callable[[int, str], datetime]
) -> dict[int, date]:
    """By game id, the date on which each game that counts began, where it was played."""
    query = select(col(GameRow.id), col(GameRow.started_at), col(GameRow.time_zone))
    query = query.where(*counted_games(database, household_id, kind))
    with database.reading() as connection:
        rows = connection.execute(query).all()
    return {game_id: local(at, zone).date() for game_id, at, zone in rows}
