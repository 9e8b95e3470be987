"""The game and the season that an address chooses, and the results that fall within them."""

from dataclasses import dataclass
from datetime import date

from flask import request

from models.records import seasons
from models.records.seasons import ALL_TIME, ANY_DATES, Season
from models.records.statistics import Outcome, kinds_finished, read_outcomes
from rules.language import Lazy, _
from views.records.dates import Day, in_words
from views.records.filters import chosen_kind
from views.shared.clock import local
from views.shared.current import database
from views.shared.forms import PageForm, add_error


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
        return self.season is None or self.season.key == ANY_DATES

    @property
    def query(self) -> dict[str, str | None]:
        """For `url_for`, to keep the choice from page to page."""
        if self.season and not self.by_dates:
            return {"game": self.kind, "season": self.season.key or None}
        dates = {
            field.name: field._value() or None for field in (self.dates.first, self.dates.last)
        }
        return {"game": self.kind, "season": ANY_DATES, **dates}


def season_title(season: Season) -> str:
    first, last = season.first, season.last
    if season == ALL_TIME:
        return _("All time")
    if season.key == str(first.year):
        return season.key
    if season.key != ANY_DATES:
        return _("Winter %(years)s", years=f"{first.year}–{last.year % 100:02}")
    if first == last:
        return in_words(first)
    if last == date.max:
        return _("From %(day)s", day=in_words(first))
    if first == date.min:
        return _("Up to %(day)s", day=in_words(last))
    return _("%(first_day)s to %(last_day)s", first_day=in_words(first), last_day=in_words(last))


def choose(household_id: int) -> Choice:
    kind, dates, key = chosen_kind(), DatesForm(), request.args.get("season", "")
    season = _between(dates) if key == ANY_DATES else seasons.season_named(key)
    days = seasons.game_days(database(), household_id, kind, local)
    within = {game_id: day for game_id, day in days.items() if season and day in season}
    outcomes = read_outcomes(database(), household_id, kind)
    return Choice(
        kind,
        kinds_finished(database(), household_id),
        season,
        dates,
        offered=[ALL_TIME, *seasons.seasons_of(days.values())],
        days=sorted(within.values()),
        outcomes=[outcome for outcome in outcomes if outcome.game_id in within],
    )


def _between(form: DatesForm) -> Season | None:
    if not form.validate():
        return None
    first, last = form.first.data, form.last.data
    if first and last and last < first:
        add_error(
            form.last, _("Choose %(day)s or later, or an earlier start.", day=in_words(first))
        )
        return None
    return seasons.between(first, last)
