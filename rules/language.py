"""Sentences in the language of whoever reads them. docs/translating.md says how to write one."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from gettext import NullTranslations
from typing import Literal, Self

ListStyle = Literal["standard", "or"]


class Language:
    """English, where there is no phone to ask. A page gets a `PhoneLanguage`, which has Babel."""

    code = "en"
    catalogue = NullTranslations()
    decimal_mark = "."

    def listed(self, words: list[str], style: ListStyle) -> str:
        joiner = " or " if style == "or" else " and "
        return joiner.join(filter(None, [", ".join(words[:-1]), *words[-1:]]))

    def number(self, value: int) -> str:
        return f"{value:,}"


ENGLISH = Language()
spoken = ContextVar("spoken", default=ENGLISH)


@contextmanager
def speaking(language: Language) -> Iterator[None]:
    before = spoken.set(language)
    try:
        yield
    finally:
        spoken.reset(before)


def _(message: str, /, **blanks: object) -> str:
    return spoken.get().catalogue.gettext(message) % blanks


def pgettext(context: str, message: str, /, **blanks: object) -> str:
    """For English words that mean two things. `context` tells the translator which."""
    return spoken.get().catalogue.pgettext(context, message) % blanks


def ngettext(singular: str, plural: str, num: int, /, **blanks: object) -> str:
    """The blank `num` is filled in by itself."""
    return spoken.get().catalogue.ngettext(singular, plural, num) % {"num": number(num), **blanks}


class Lazy(str):
    """Words in a constant. They are English to compare or store, and translated when printed."""

    context: str | None

    def __new__(cls, message: str, context: str | None = None) -> Self:
        words = super().__new__(cls, message)
        words.context = context
        return words

    def __str__(self) -> str:
        catalogue, message = spoken.get().catalogue, super().__str__()
        if self.context:
            return catalogue.pgettext(self.context, message)
        return catalogue.gettext(message)

    def fill(self, **blanks: object) -> str:
        return str(self) % blanks


def listed(words: Iterable[str], style: ListStyle = "standard") -> str:
    """`Ann`, `Ann and Bo`, `Ann, Bo and Cy`."""
    return spoken.get().listed([*map(str, words)], style)


def number(value: int) -> str:
    """With the thousands marked."""
    return spoken.get().number(value).replace("-", "−")


def figure(points: int) -> str:
    """Points with a true minus sign, which screen readers speak and lines never break at."""
    return str(points).replace("-", "−")


def money(hundredths: int) -> str:
    """Stakes have no currency: `5`, `−0.50`."""
    whole, rest = divmod(abs(hundredths), 100)
    cents = f"{spoken.get().decimal_mark}{rest:02}" if rest else ""
    return f"{'−' * (hundredths < 0)}{whole}{cents}"
