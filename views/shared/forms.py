"""WTForms fields that suit a phone, and forms that read a query as they read a POST."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from flask import abort, request
from wtforms import Field, Form, IntegerField, RadioField, SelectChoice, SelectField, StringField

from rules.errors import Refused
from rules.game.arrivals import Timing
from rules.game.state import Game
from rules.language import _, listed, number
from rules.names import tidy

# A whole number has no decimals, so 1,000 and 1.000 are a thousand in any language.
# A space may part two scores, so it marks no thousands.
_THOUSANDS = re.compile(r"[-+]?(?!0)\d{1,3}([,.])\d{3}(\1\d{3})*")


class PageForm(Form):
    """CSRF is checked for every POST before any form sees it."""

    def __init__(self, prefix: str = "", **defaults: Any) -> None:
        super().__init__(sent() or None, data=defaults, prefix=prefix)

    def submitted(self) -> bool:
        return request.method == "POST" and self.validate()


def sent() -> Any:
    return request.form if request.method == "POST" else request.args


def sent_number(name: str) -> int:
    """A number that the page itself wrote, which only a broken page can get wrong or leave out."""
    text = request.form[name]
    return int(text) if re.fullmatch(r"-?\d{1,9}", text) else abort(400)


def chosen_timing(name: str, game: Game, round_field: str = "timing-round") -> Timing:
    """A choice that was made for an earlier round says nothing of this one."""
    choices = {timing.value: timing for timing in (Timing.THIS_ROUND, Timing.NEXT_ROUND)}
    chosen = choices.get(request.form.get(name, ""))
    return chosen if chosen and sent_number(round_field) == game.play.number else Timing.AS_TRACKED


def add_error(field: Field, message: str) -> None:
    field.errors = [*field.errors, str(message)]


@contextmanager
def refusal_beside(field: Field) -> Iterator[None]:
    """A refusal ends the block, and is shown beside the field."""
    try:
        yield
    except Refused as refusal:
        add_error(field, str(refusal))


class Line(StringField):
    """One tidy line of text, empty when left out."""

    data: str

    def __init__(self, label: str | None = None, **kwargs: Any) -> None:
        super().__init__(label, filters=[lambda text: tidy(text or "")], **kwargs)


class Choices(RadioField):
    def pre_validate(self, form: Any) -> None:
        words = [str(option.data) for option in self]
        if self.data not in words:
            self.errors = [_("Choose %(choices)s.", choices=listed(words, "or"))]


class Number(IntegerField):
    """Reads a true minus sign and digits of any script. Blank is None, never 0."""

    def __init__(
        self, *args: Any, within: range | None = None, optional: bool = False, **kwargs: Any
    ) -> None:
        super().__init__(*args, **kwargs)
        self.within, self.optional = within, optional

    def process_formdata(self, valuelist: list[Any]) -> None:
        if not valuelist:
            return
        self.data = None
        text = unicodedata.normalize("NFKC", valuelist[0]).strip()
        text = re.sub("^[−–]", "-", text)
        if grouped := _THOUSANDS.fullmatch(text):
            text = text.replace(grouped[1], "")
        if re.fullmatch(r"[-+]?\d{1,9}", text):
            self.data = int(text)
        elif re.fullmatch(r"[-+]?\d+", text):
            raise ValueError(self._bounds() or _("That number is far too large."))
        elif text:
            raise ValueError(_("“%(typed)s” is not a whole number.", typed=tidy(text)[:20]))

    def pre_validate(self, form: Any) -> None:
        if self.process_errors or (self.data is None and self.optional):
            return
        if self.data is None or (self.within is not None and self.data not in self.within):
            self.errors = [self._bounds() or _("Type a number.")]

    def _bounds(self) -> str | None:
        if self.within is None:
            return None
        least, most = number(self.within[0]), number(self.within[-1])
        return _("Type a number from %(least)s to %(most)s.", least=least, most=most)

    @property
    def number(self) -> int:
        """The value of a required field that has been validated."""
        assert self.data is not None
        return self.data


class SeatField(SelectField):
    data: int

    def __init__(self, label: str, **kwargs: Any) -> None:
        super().__init__(label, coerce=int, validate_choice=False, **kwargs)

    def offer(self, game: Game, seats: Sequence[int], *, or_nobody: bool = False) -> None:
        """A seat that is no player's falls back to the first offered, or is refused in a POST."""
        nobody = [SelectChoice("-1", _("Choose a player"))] if or_nobody else []
        self.choices = [*nobody, *(SelectChoice(str(seat), game.names[seat]) for seat in seats)]
        if self.data not in game.order or self.process_errors:
            self.process_errors = [_("Choose one of the players.")] if self.raw_data else []
            self.data = -1 if or_nobody else seats[0]
