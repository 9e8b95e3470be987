"""Scores and dates, as people write them in cells."""

import re
from collections.abc import Iterable
from datetime import date, datetime, timedelta
from functools import lru_cache

from rules.errors import Unreadable
from rules.language import _
from rules.reading.language import plain
from rules.reading.saying import quoted

_ABSENT = {"", "-", "–", "—", "x", "n/a", "na", "null", "none", "nan"}
_ABSENT |= {"absent", "assente", "ausente"}
# Scores are whole, so three digits after a mark are thousands.
_SCORE = re.compile(
    r"'?(?P<sign>[-−–(+]?) ?(?P<figure>\d{1,3}(?:[,.' ]\d{3})+|\d{1,9})(?:[.,]0+)?\)?"
)
_DAY_AND_MONTH = re.compile(r"(?<![\d:])(\d\d?)[-/. ]+(\d\d?)[-/. ]+(\d{4}|\d\d)(?!\d)")
_YEAR_FIRST = re.compile(r"\D*\d{4}")
_EXCELS_FIRST_DAY = date(1899, 12, 30)
# In Italian and Spanish, where the first three letters are not the English ones.
_MONTHS = {"gen": "jan", "ene": "jan", "abr": "apr", "mag": "may", "giu": "jun", "lug": "jul"}
_MONTHS |= {"ago": "aug", "set": "sep", "ott": "oct", "dic": "dec"}
# A weekday in any language, the words between the parts of a date, the º of 1º, and 19.30.
_BESIDE_A_DATE = re.compile(
    r"^[a-z]+[., ]+(?=\d+[-/.]\d+[-/.]|\d\d?[- ]+(de |[a-z]{3}))"
    r"|\bdel?\b|(?<=\d)\.?[o°](?= )|(?<=\d{4}) \d\d?\.\d\d$"
)


def is_absent(cell: str) -> bool:
    return cell.casefold() in _ABSENT


def score_in(cell: str) -> int | None:
    if found := _SCORE.fullmatch(plain(cell)):
        figure = int(re.sub(r"\D", "", found["figure"]))
        return figure if found["sign"] in ("", "+") else -figure
    if re.fullmatch(r"-?\d(\.\d+)?E\+?0?\d", cell, re.IGNORECASE) and float(cell).is_integer():
        return int(float(cell))
    return None


def is_date(cell: str) -> bool:
    """Whether it could be nothing else."""
    has_figures = any(map(str.isdecimal, cell)) and score_in(cell) is None
    return has_figures and any(_day_in(cell, first) for first in (True, False))


def day_comes_first(cells: Iterable[str]) -> bool | None:
    """As most of a column shows it. None if it matters and the column cannot tell."""
    pairs = [(int(found[1]), int(found[2])) for found in map(has_day_and_month, cells) if found]
    days, months = sum(first > 12 for first, __ in pairs), sum(second > 12 for __, second in pairs)
    return None if days == months and any(a != b for a, b in pairs) else days >= months


def date_in(cell: str, day_first: bool) -> date:
    if day := _day_in(cell, day_first):
        return day
    if has_day_and_month(cell) and _day_in(cell, not day_first):
        raise Unreadable(
            _("%(cell)s has its day and month the other way round.", cell=quoted(cell))
        )
    raise Unreadable(_("%(cell)s is not a date with a day, a month and a year.", cell=quoted(cell)))


def has_day_and_month(cell: str) -> re.Match[str] | None:
    return None if _YEAR_FIRST.match(cell) else _DAY_AND_MONTH.search(cell)


@lru_cache(maxsize=64)
def _day_in(cell: str, day_first: bool) -> date | None:
    from dateutil.parser import parse

    if re.fullmatch(r"\d{5}([.,]\d+)?", cell):
        return _EXCELS_FIRST_DAY + timedelta(int(cell[:5]))
    found = has_day_and_month(cell)
    text = _BESIDE_A_DATE.sub("", plain(cell[:60]).lstrip("'"))
    text = re.sub(r"([a-z]{3})[a-z]*", lambda word: _MONTHS.get(word[1], word[1]), text).upper()
    try:
        # A part that the cell leaves out would come from the default, so two are tried.
        one, other = (
            parse(text, default=default, dayfirst=bool(found) and day_first, ignoretz=True)
            for default in (datetime(2000, 1, 1), datetime(2004, 3, 2))  # noqa: DTZ001
        )
    except (ValueError, OverflowError):
        return None
    # The library would swap a day and a month that do not fit.
    is_swapped = found and one.day != int(found[1 if day_first else 2])
    return one.date() if one == other and not is_swapped else None
