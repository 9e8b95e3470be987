"""Every card that completes a hand that is one card short.

The new card must lie in one of the melds, and the others are made of the hand alone. Those need
at least so many wilds, which leaves only so many for the gaps beside the new card. Few cards have
a meld that near, and each of them is added to the hand and put to the exact search.
"""

from functools import cache

from rules.cards.card import SOLASIGH, Card, Cards, Court
from rules.referee.contract.nearest import is_met
from rules.referee.contract.shapes import Hand, Shape
from rules.variants.contracts import Contract


def completing_cards(hand: Hand, contract: Contract) -> Cards:
    """By rank, whether or not the pack has another of them."""
    rules, near = hand.rules, _near_places(hand, contract)
    held = (*hand.held.elements(), *hand.wild_cards)
    completes = cache(lambda card: is_met(Hand((*held, card), rules), contract))

    def stand_in(card: Card) -> Card | None:
        """Wilds are all alike, and so are the cards of a rank that can only be bundled."""
        if rules.is_wild(card):
            return SOLASIGH
        if card in near:
            return card
        alike = (Card(card.rank, court) for court in Court if Card(card.rank) in near)
        return next((each for each in alike if each not in near), None)

    pack = [*(Card(rank, court) for rank in rules.ranks for court in Court), SOLASIGH]
    return tuple(card for card in pack if (tried := stand_in(card)) and completes(tried))


def _near_places(hand: Hand, contract: Contract) -> set[Card]:
    """The places of every meld that one more card could finish. A bundle's have no court."""
    ranks = hand.rules.ranks
    melds = [[hand.bundle(rank, least) for rank in ranks] for least in contract.bundles]
    melds += [
        [hand.procession(court, start, least) for court in Court for start in hand.starts(least)]
        for least in contract.processions
    ]

    def gaps(shape: Shape) -> int:
        return max(0, len(shape.places) - shape.take(hand.naturals).bit_count())

    fewest = [min(map(gaps, shapes)) for shapes in melds]
    spare = hand.wilds + 1 - sum(fewest)
    return {
        place
        for shapes, least in zip(melds, fewest, strict=True)
        for shape in shapes
        if gaps(shape) - least <= spare
        for place in shape.places
    }
