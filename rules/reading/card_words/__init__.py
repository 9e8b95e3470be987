"""One table of words for each language, in a file that is named by the language's code."""

from dataclasses import replace
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from typing import TypeVar

from rules.language import spoken
from rules.reading.card_words import en
from rules.reading.language import CardWords, Kind, Said, plain

ENGLISH_WORDS = en.WORDS
_Key = TypeVar("_Key")


def phones_words() -> CardWords:
    return _words_of(spoken.get().code)


@cache
def _words_of(code: str) -> CardWords:
    """English is understood on every phone, but none of its words is passed over.

    Dictation writes "has" for the Spanish as, and "red" for rey.
    """
    name, english = f"{__name__}.{code}", ENGLISH_WORDS
    own: CardWords = import_module(name).WORDS if find_spec(name) else english
    if own is english:
        return english
    taken = english.said(Said.FILLER).union(*map(own.said, Said))
    small_words = english.small_words | {Kind.FILLER: "", Kind.COLOUR: ""}
    return replace(
        own,
        ranks=_both(own.ranks, english.ranks),
        luminese_ranks=_both(own.luminese_ranks, english.luminese_ranks),
        suits=_both(own.suits, english.suits),
        courts=_both(own.courts, english.courts),
        small_words=_both(own.small_words, small_words),
        wilds=f"{own.wilds} {english.wilds}",
        numbers=english.numbers | {plain(word): number for word, number in own.numbers.items()},
        doubles=english.doubles | own.doubles,
        misheard=english.misheard | own.misheard,
        round_words={
            part: ", ".join(own.said(part) | (english.said(part) - taken)) for part in Said
        },
    )


def _both(own: dict[_Key, str], english: dict[_Key, str]) -> dict[_Key, str]:
    return {key: f"{own.get(key, '')} {english.get(key, '')}" for key in own | english}
