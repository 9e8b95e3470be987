"""The languages that a phone can have, with their lists, numbers and ordinals."""

import json
import re
from functools import cache

from babel import Locale
from babel.lists import format_list
from babel.numbers import format_decimal, get_decimal_symbol

from rules.language import ENGLISH, Language, Lazy, ListStyle, spoken
from rules.reading.language import plain
from views.shared import catalogues

# Baashek's English is British: "1 May", and no comma before "and".
ENGLISH_LOCALE = "en_GB"
_ORDINALS = {
    "one": Lazy("%(place)sst", "a place whose ordinal form is “one”"),
    "two": Lazy("%(place)snd", "a place whose ordinal form is “two”"),
    "few": Lazy("%(place)srd", "a place whose ordinal form is “few”"),
    "other": Lazy("%(place)sth", "any other place"),
}


@cache
def locale_of(code: str) -> Locale:
    return Locale.parse(ENGLISH_LOCALE if code == ENGLISH.code else code)


def locale() -> Locale:
    return locale_of(spoken.get().code)


def codes() -> list[str]:
    return [ENGLISH.code, *catalogues.files()]


def own_name(code: str) -> str:
    """What its speakers call it."""
    return (locale_of(code).language_name or code).capitalize()


class PhoneLanguage(Language):
    def __init__(self, code: str) -> None:
        self.code, self.locale = code, locale_of(code)
        self.decimal_mark = get_decimal_symbol(self.locale)
        if code != ENGLISH.code:
            self.catalogue = catalogues.catalogue(code)

    def listed(self, words: list[str], style: ListStyle) -> str:
        text = format_list(words, style, self.locale)
        return _by_spanish_sounds(text, words[-1]) if self.code == "es" and words else text

    def number(self, value: int) -> str:
        return format_decimal(value, locale=self.locale)


phone_language = cache(PhoneLanguage)


def _by_spanish_sounds(text: str, last: str) -> str:
    """`Ana e Inés`, `Ana u Óscar`. Babel has only "y" and "o"."""
    start, sound = text.removesuffix(last), plain(last)
    if re.match(r"i|hi(?![ae])", sound):
        start = re.sub(" y $", " e ", start)
    if re.match(r"h?o|8", sound):
        start = re.sub(" o $", " u ", start)
    return start + last


def ordinal(place: int) -> str:
    return _ORDINALS.get(locale().ordinal_form(place), _ORDINALS["other"]).fill(place=place)


def sentences_for_scripts() -> dict[str, str]:
    found: dict[str, str] = json.loads(spoken.get().catalogue.pgettext(*catalogues.FOR_SCRIPTS))
    return found
