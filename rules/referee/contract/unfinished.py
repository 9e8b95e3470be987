"""The nearest attempt at a contract, as unfinished melds that a player can be shown."""

from collections import Counter
from dataclasses import dataclass

from rules.cards.card import Card, Cards
from rules.referee.contract.nearest import Attempt
from rules.referee.contract.shapes import Hand, Shape
from rules.referee.contract.sharing import Need, share
from rules.referee.melds import Bundle, Meld, Procession


@dataclass
class UnfinishedMeld:
    """`cards` has None at each gap, and `places` says what each card or gap stands for."""

    shape: Shape
    places: list[Card]
    cards: list[Card | None]
    wilds: int = 0

    @property
    def meld(self) -> Meld:
        cards = tuple(card for card in self.cards if card)
        return Bundle(cards) if self.shape.is_bundle else Procession(cards)

    @property
    def gaps(self) -> Cards:
        return tuple(place for place, card in zip(self.places, self.cards, strict=True) if not card)

    @property
    def has_naturals(self) -> bool:
        return len(self.gaps) + self.wilds < len(self.cards)

    @property
    def takes_a_wild(self) -> bool:
        room = len(self.shape.places) - self.shape.quota
        return bool(self.gaps) and self.wilds < room


def unfinished_melds(hand: Hand, attempt: Attempt) -> list[UnfinishedMeld]:
    """Finishing one meld before the next reads best, unless it strands a wild."""
    found = _shared_out(hand, attempt, _fullest_first)
    if sum(len(part.gaps) for part in found) > attempt.missing:
        found = _shared_out(hand, attempt, _quotas_first)
    # Among melds of one name the fullest lies first, so that "the second run" is the second shown.
    names = [part.shape.places[0] if part.shape.is_bundle else part.shape.court for part in found]
    order = sorted(range(len(found)), key=lambda at: (names.index(names[at]), len(found[at].gaps)))
    return [found[at] for at in order]


def _fullest_first(shape: Shape, held: int) -> tuple[int, ...]:
    return held < len(shape.places), held


def _quotas_first(shape: Shape, held: int) -> tuple[int, ...]:
    return held < shape.quota, *_fullest_first(shape, held)


def _shared_out(hand: Hand, attempt: Attempt, need: Need) -> list[UnfinishedMeld]:
    shares = share(hand, attempt.shapes, need, hand.held.total())
    found = [_unfinished(shape, cards) for shape, cards in zip(attempt.shapes, shares, strict=True)]
    wilds = hand.wild_cards[::-1]
    for part in sorted(found, key=lambda part: len(part.gaps)):
        while wilds and part.takes_a_wild:
            # A two's place comes first where twos are wild, since no natural can fill it.
            gaps = [at for at, card in enumerate(part.cards) if card is None]
            at = max(gaps, key=lambda at: hand.rules.is_wild(part.places[at]))
            part.cards[at] = wilds.pop()
            part.wilds += 1
    free = hand.held - Counter(card for cards in shares for card in cards)
    for part in found:
        if not part.shape.is_bundle:
            _lengthen(hand, part, free)
    return found


def _unfinished(shape: Shape, cards: list[Card]) -> UnfinishedMeld:
    if shape.is_bundle:
        size = max(len(cards), len(shape.places))
        return UnfinishedMeld(
            shape, [shape.places[0]] * size, [*sorted(cards), *[None] * size][:size]
        )
    return UnfinishedMeld(shape, [*shape.places], [c if c in cards else None for c in shape.places])


def _lengthen(hand: Hand, part: UnfinishedMeld, free: Counter[Card]) -> None:
    """Add the cards that run on from either end, so that nobody is told that they do not fit."""
    start, court = part.shape.start, part.shape.court
    for place, step in ((start + len(part.places), 1), (start - 1, -1)):
        while len(part.places) < hand.complete and (card := hand.rung(court, place)) and free[card]:
            free[card] -= 1
            at = len(part.places) if step > 0 else 0
            part.places.insert(at, card)
            part.cards.insert(at, card)
            place += step
