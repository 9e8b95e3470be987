"""What a language's table of card words holds."""

import unicodedata
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property

from rules.cards.card import Court, Rank


class Kind(Enum):
    """The part that a word plays among cards."""

    CARD = auto()
    PLURAL = auto()
    # A `CARD` whose plural is the same, so that "due sette" is two sevens.
    UNCHANGING = auto()
    SUIT = auto()
    NUMBER = auto()
    ARTICLE = auto()
    # Only a plural follows, so "altri due" and "i due" are never a 2.
    OTHERS = auto()
    PAIR = auto()
    DOUBLE = auto()
    GROUP = auto()
    TIMES = auto()
    # The x2 in "K x2". The 2x in "2x K" is a `DOUBLE`.
    SO_MANY = auto()
    COLOUR = auto()
    OF = auto()
    TO = auto()
    COLON = auto()
    BREAK = auto()
    STOP = auto()
    FILLER = auto()


class Said(Enum):
    """The part that a word plays in a whole round."""

    WENT_OUT = auto()
    SITS_OUT = auto()
    KNOCK = auto()
    GIN = auto()
    RUMINO = auto()
    MINUS = auto()
    AND = auto()
    FOR = auto()
    # May stand before a name: "la nonna".
    THE = auto()
    # May stand between the two, though it is no part of the name: "lo zio Gianni".
    TITLE = auto()
    POINTS = auto()
    FILLER = auto()
    EVERY = auto()
    EACH = auto()
    # Speaks of a player without a name.
    SOMEONE = auto()
    # Takes back what was just said, so it is not a stranger's name.
    SECOND_THOUGHT = auto()


@dataclass(frozen=True, eq=False)
class CardWords:
    """Words stand between spaces, in lower case. A slash parts a singular from its plural, and a
    rank with no slash is its own plural. A word that is listed twice is asked about."""

    ranks: dict[Rank, str]
    # Where twos are wild too, these name either.
    wilds: str
    suits: dict[Court, str]
    luminese_ranks: dict[Rank, str]
    courts: dict[Court, str]
    numbers: dict[str, int]
    # "un altro" is listed as "unaltro".
    small_words: dict[Kind, str]
    doubles: dict[str, int]
    # Everyday words that are also cards in notation.
    chatter: str
    # These may be several words, so commas part them.
    round_words: dict[Said, str]
    # So many of one rank: "un tris di 7".
    groups: dict[str, int] = field(default_factory=dict)
    # The suits of another kind of deck. They will do for a count, and are otherwise asked about.
    other_suits: str = ""
    # Letters beside those of the notation, each with all that it can mean.
    rank_letters: dict[str, tuple[Rank, ...]] = field(default_factory=dict)
    suit_letters: dict[str, tuple[Court, ...]] = field(default_factory=dict)
    # Words that an apostrophe joins to the next, each with the word to read: "d'assi".
    elided: dict[str, str] = field(default_factory=dict)
    # What dictation writes for a number.
    misheard: dict[str, Rank] = field(default_factory=dict)
    # The least total after which "and" goes on with the same number, as in "a hundred and five".
    and_from: int = 100
    thousands_mark: str = ","

    def said(self, part: Said) -> set[str]:
        return self._phrases.get(part, set())

    @cached_property
    def _phrases(self) -> dict[Said, set[str]]:
        return {part: {*plain(words).split(", ")} for part, words in self.round_words.items()}


def numbered(words: str, first: int = 1, step: int = 1) -> dict[str, int]:
    return {word: first + step * place for place, word in enumerate(words.split())}


def plain(text: str) -> str:
    """Without case, accents or invisible marks, and with ordinary digits."""
    if text.isascii():
        return text.lower()
    signs = unicodedata.normalize("NFKD", text).casefold()
    seen = (sign for sign in signs if unicodedata.category(sign) not in ("Mn", "Me", "Cf"))
    return "".join(str(int(sign)) if sign.isdecimal() else sign for sign in seen)
