"""Where a sentence names players: by a whole name, a part of one, or its beginning."""

import re
from collections.abc import Callable, Sequence
from enum import IntEnum
from typing import NamedTuple

from rules.names import folded
from rules.reading.language import plain
from rules.reading.words import ALIKE

_WORD = re.compile(r"\d+(?:[.,]\d{3}(?!\d)|\.\d+)*|(?:[^\W\d_]|[\u0300-\u0dff])+|\S")
_SHORTEST_BEGINNING, _SHORTEST_PART = 2, 4


class Spoken(NamedTuple):
    """A word, a figure or a mark, and where it lies in the text."""

    plain: str
    start: int
    end: int


class Mention(NamedTuple):
    """The words from `start` up to `end` fit these seats equally well."""

    start: int
    end: int
    seats: tuple[int, ...]


class _Fit(IntEnum):
    INSIDE = 1
    BEGINNING = 2
    PART = 3
    WHOLE = 4
    WITH_ITS_ACCENTS = 5


def spoken_words(text: str) -> list[Spoken]:
    found = (Spoken(plain(m[0]), *m.span()) for m in _WORD.finditer(text.translate(ALIKE)))
    return [word for word in found if word.plain]


def find_mentions(
    text: str,
    words: list[Spoken],
    names: Sequence[str],
    may_name: Callable[[int, bool], bool],
) -> list[Mention]:
    """`may_name` is asked about a word's place, and whether it is a whole word of a name."""
    parts = [[word.plain for word in spoken_words(name)] for name in names]
    mentions, at = [], 0
    while at < len(words):
        fits: dict[tuple[int, _Fit], list[int]] = {}
        for seat, name in enumerate(parts):
            for end in range(at + 1, min(at + len(name), len(words)) + 1):
                fit = _fit([word.plain for word in words[at:end]], name)
                if fit is _Fit.WHOLE:
                    is_name = end - at > 1 or may_name(at, True)
                    if folded(text[words[at].start : words[end - 1].end]) == folded(names[seat]):
                        fit = _Fit.WITH_ITS_ACCENTS
                else:
                    is_name = (
                        bool(fit) and may_name(end - 1, fit is _Fit.PART) and may_name(at, True)
                    )
                if fit and is_name:
                    fits.setdefault((end, fit), []).append(seat)
        if fits:
            mentions.append(Mention(at, max(fits)[0], tuple(fits[max(fits)])))
        at = max(fits)[0] if fits else at + 1
    return mentions


def _fit(said: list[str], name: list[str]) -> _Fit | None:
    if said == name:
        return _Fit.WHOLE
    if not any(word.isalpha() for word in said[:1]):
        return None
    stretches = [name[start : start + len(said)] for start in range(len(name) - len(said) + 1)]
    if said in stretches:
        return _Fit.PART
    is_long_enough = len("".join(said)) >= _SHORTEST_BEGINNING
    if is_long_enough and any(
        s[:-1] == said[:-1] and s[-1].startswith(said[-1]) for s in stretches
    ):
        return _Fit.BEGINNING
    whole = " ".join(name).replace(" ' ", "")
    is_inside = len(said) == 1 and len(said[0]) >= _SHORTEST_PART and said[0] in whole
    return _Fit.INSIDE if is_inside else None
