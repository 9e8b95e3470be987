"""Which cards share a suit that is said once: "7 8 9 of hearts", and "hearts: 7 8 9"."""

from collections.abc import Iterable, Iterator
from enum import Enum, auto
from typing import NamedTuple

from rules.cards.card import Court, Rank


class Spread(Enum):
    """Which way a suit that is said apart from its rank passes to the cards beside it."""

    BACK = auto()
    ON = auto()


class Piece(NamedTuple):
    """A card as it was said. With no rank it is a heading, or with no suit either, a full stop."""

    rank: Rank | None
    court: Court | None = None
    spread: Spread | None = None
    # It has an article or a number of its own, as in "a king and a 7 of hearts".
    stands_apart: bool = False
    typed: str = ""


def share_suits(pieces: tuple[Piece, ...], *, all_need_one: bool) -> Iterator[Piece]:
    """A card that two suits could claim gets neither."""
    onward = _claims(pieces, Spread.ON, all_need_one)
    backward = reversed([*_claims(reversed(pieces), Spread.BACK, all_need_one)])
    for piece, *claims in zip(pieces, onward, backward, strict=True):
        # A suit of its own that is none of the four is asked about.
        courts = set() if piece.spread else set(claims) - {None}
        yield piece._replace(court=courts.pop()) if len(courts) == 1 else piece


def _claims(pieces: Iterable[Piece], spread: Spread, all_need_one: bool) -> Iterator[Court | None]:
    court = None
    for piece in pieces:
        is_apart = piece.stands_apart and piece.rank is not Rank.WILD and not all_need_one
        if piece.spread is spread:
            court = piece.court
        elif is_apart or piece.rank is None or piece.court not in (None, court):
            court = None
        yield court
