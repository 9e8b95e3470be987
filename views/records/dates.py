"""A field for a date, and a date in words."""

from datetime import date
from typing import Any

from babel.dates import format_date
from wtforms import Field

from rules.language import _
from rules.names import tidy
from rules.reading.saying import quoted
from views.shared.languages import locale


def in_words(day: date) -> str:
    return format_date(day, "long", locale())


class Day(Field):
    """Blank is None. What cannot be read stays in the box, beside a message."""

    data: date | None

    def process_formdata(self, valuelist: list[Any]) -> None:
        text = tidy(valuelist[0]) if valuelist else ""
        self.data = None
        try:
            self.data = date.fromisoformat(text) if text else None
        except ValueError:
            refusal = _("%(typed)s is not a date. Write it as 2025-12-24.", typed=quoted(text))
            raise ValueError(refusal) from None

    def _value(self) -> str:
        if self.data:
            return self.data.isoformat()
        return tidy(self.raw_data[0]) if self.raw_data else ""
