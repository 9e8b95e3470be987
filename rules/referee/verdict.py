"""What the referee answers."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from rules.cards.card import Card, Cards
from rules.referee.melds import Meld


@dataclass(frozen=True)
class Verdict:
    """`melds`, `leftover` and `discard` are exactly `cards`.

    Where a contract is not met, `melds` are the nearest attempt and need not be legal.
    """

    cards: Cards
    melds: tuple[Meld, ...]
    leftover: Cards
    points: int
    good: bool
    headline: str
    detail: str
    kind: str | None = None
    missing: int | None = None
    points_after: int | None = None
    discard: Card | None = None
    # For a hand that is one card short, each card still in the pack that would meet the contract.
    completing: Cards = ()
    # For a hand that is short, each meld of the contract, with None at the places still to fill.
    forming: tuple[tuple[Card | None, ...], ...] = ()

    @property
    def as_shown(self) -> Cards:
        """The melds first, then the discard, then the rest."""
        melded = (card for meld in self.melds for card in meld.cards)
        return (*melded, *filter(None, [self.discard]), *self.leftover)

    @property
    def message(self) -> str:
        return f"{self.headline} {self.detail}".strip()


def left_over(cards: Cards, melds: Iterable[Meld]) -> Cards:
    """The cards that are in no meld, in the order given."""
    laid = Counter(card for meld in melds for card in meld.cards)
    kept = []
    for card in cards:
        laid[card] -= 1
        if laid[card] < 0:
            kept.append(card)
    return tuple(kept)
