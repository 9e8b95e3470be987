"""What a language's table of card words holds."""

import unicodedata
from dataclasses import dataclass
from enum import Enum, auto

from rules.cards.card import Court, Rank


class Kind(Enum):
    """The part that a word plays among cards."""

    CARD = auto()
    PLURAL = auto()
    SUIT = auto()
    NUMBER = auto()
    ARTICLE = auto()
    PAIR = auto()
    DOUBLE = auto()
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
    FILLER = auto()
    EVERY = auto()
    # Speaks of a player without a name.
    SOMEONE = auto()
    # Takes back what was just said, so it is not a stranger's name.
    SECOND_THOUGHT = auto()


@dataclass(frozen=True, eq=False)
class Language:
    """Words stand between spaces, in lower case. A slash parts a singular from its plural."""

    ranks: dict[Rank, str]
    suits: dict[Court, str]
    numbers: dict[str, int]
    small_words: dict[Kind, str]
    doubles: dict[str, int]
    # Where twos are wild too, these name either.
    wilds: str
    # Everyday words that are also cards in notation.
    chatter: str
    # What dictation writes for a number.
    misheard: dict[str, Rank]
    # These may be several words, so commas part them.
    round_words: dict[Said, str]
    # The least total after which "and" goes on with the same number, as in "a hundred and five".
    and_from: int = 100

    def said(self, part: Said) -> list[str]:
        return plain(self.round_words[part]).split(", ")


def plain(text: str) -> str:
    """Without case, accents or invisible marks, and with ordinary digits."""
    signs = unicodedata.normalize("NFKD", text).casefold()
    seen = (sign for sign in signs if unicodedata.category(sign) not in ("Mn", "Me", "Cf"))
    return "".join(str(int(sign)) if sign.isdecimal() else sign for sign in seen)
