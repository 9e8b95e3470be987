"""The game and the season that an address chooses, and the results that fall within them."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from flask import request

from models.records.statistics import Outcome, game_days, kinds_finished, read_outcomes
from rules.language import Lazy, _
from views.records.dates import Day, in_words
from views.records.filters import chosen_kind
from views.shared.clock import local
from views.shared.current import database
from views.shared.forms import PageForm, add_error

_JULY = 7
_ANY_DATES = "dates"


class Season(NamedTuple):
    """Both ends are included. `key` names the season in an address."""

    key: str
    title: str
    first: date = date.min
    last: date = date.max


_ALL_TIME = Season("", Lazy("All time"))


class DatesForm(PageForm):
    first = Day(Lazy("From", "a first date"))
    last = Day(Lazy("To", "a last date"))


@dataclass(frozen=True)
class Choice:
    kind: str | None
    kinds: list[str]
    # None while the dates are wrong, so that no table can be taken for theirs.
    season: Season | None
    dates: DatesForm
    offered: list[Season]
    # Of each game in the season, in order.
    days: list[date]
    outcomes: list[Outcome]

    @property
    def by_dates(self) -> bool:
        return self.season is None or self.season.key == _ANY_DATES

    @property
    def query(self) -> dict[str, str | None]:
        """For `url_for`, to keep the choice from page to page."""
        if self.season and not self.by_dates:
            return {"game": self.kind, "season": self.season.key or None}
        dates = {
            field.name: field._value() or None for field in (self.dates.first, self.dates.last)
        }
        return {"game": self.kind, "season": _ANY_DATES, **dates}


def choose(household_id: int) -> Choice:
    kind, dates, key = chosen_kind(), DatesForm(), request.args.get("season", "")
    season = _typed(dates) if key == _ANY_DATES else _named(key)
    days = game_days(database(), household_id, kind, local)
    within = {
        game: day for game, day in days.items() if season and season.first <= day <= season.last
    }
    outcomes = read_outcomes(database(), household_id, kind)
    return Choice(
        kind,
        kinds_finished(database(), household_id),
        season,
        dates,
        offered=_seasons_of(days.values()),
        days=sorted(within.values()),
        outcomes=[outcome for outcome in outcomes if outcome.game_id in within],
    )


def between(first: date | None, last: date | None) -> Season:
    """An end that is left out is open."""
    since, until = (in_words(day) if day else "" for day in (first, last))
    if since and until:
        title = since if first == last else _("%(since)s to %(until)s", since=since, until=until)
    elif since:
        title = _("From %(day)s", day=since)
    elif until:
        title = _("Up to %(day)s", day=until)
    else:
        return _ALL_TIME
    return Season(_ANY_DATES, title, first or date.min, last or date.max)


def _typed(form: DatesForm) -> Season | None:
    if not form.validate():
        return None
    first, last = form.first.data, form.last.data
    if first and last and last < first:
        add_error(
            form.last, _("Choose %(day)s or later, or an earlier start.", day=in_words(first))
        )
        return None
    return between(first, last)


def _named(key: str) -> Season:
    """All time, unless the key is a year's or a winter's."""
    found = re.fullmatch(r"(winter-)?([12][0-9]{3})", key)
    return (_winter if found[1] else _year)(int(found[2])) if found else _ALL_TIME


def _seasons_of(days: Iterable[date]) -> list[Season]:
    """All time, and the winters and then the years that hold any of the days, newest first."""
    months = {(day.year, day.month) for day in days}
    winters = sorted({year - (month < _JULY) for year, month in months}, reverse=True)
    years = sorted({year for year, __ in months}, reverse=True)
    return [_ALL_TIME, *map(_winter, winters), *map(_year, years)]


def _year(number: int) -> Season:
    return Season(str(number), str(number), date(number, 1, 1), date(number, 12, 31))


def _winter(begins: int) -> Season:
    """From July to June."""
    years = f"{begins}–{(begins + 1) % 100:02}"
    title = _("Winter %(years)s", years=years)
    return Season(f"winter-{begins}", title, date(begins, _JULY, 1), date(begins + 1, 6, 30))
