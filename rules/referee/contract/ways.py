"""The different ways in which one hand can go down.

Each choice of shapes that the search offers is shared out in every way, and each sharing gets its
wilds in every way. Ways that lay the most come first. A lesser way is offered only if it is a
different grouping, and not a better one with a card held back. A huge hand has millions of ways,
so the sharings that are looked at are limited; an ordinary hand stays well within the limit.
"""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import chain, islice
from math import factorial

from rules.cards.card import Card, Cards
from rules.referee.contract.groupings import every_sharing
from rules.referee.contract.layout import Core, best_cores, in_table_order, layouts, points_laid
from rules.referee.contract.search import Search, best_tally
from rules.referee.contract.shapes import Hand
from rules.referee.contract.tally import Tally
from rules.referee.melds import Bundle, Meld, extended, fault
from rules.referee.verdict import left_over
from rules.variants.contracts import Contract
from rules.variants.ruleset import Ruleset

Way = tuple[Meld, ...]

# How many sharings are looked at in an ordinary hand, and in a larger one.
_ORDINARY_HAND = 20
_THOROUGH, _HASTY = 1000, 60


def contract_ways(cards: Cards, contract: Contract, rules: Ruleset, most: int = 12) -> list[Way]:
    """The first is the way that `judge_contract` gives. Empty if the contract is not met."""
    hand = Hand(tuple(cards), rules)
    best = best_tally(hand, contract)
    if best is None or most < 1:
        return []
    effort = _THOROUGH if len(cards) <= _ORDINARY_HAND else _HASTY
    equals = _groupings(hand, contract, Search(hand, contract, best.points).tallies(), effort)
    richest = chain(
        [best_cores(hand, contract, best)], (its for laid, its in equals if laid == best.points)
    )
    lesser = (
        way
        for way in _distinct(hand, _lesser_groupings(hand, contract, best, effort), most)
        if not _holds_back(cards, way, rules)
    )
    return [*islice(chain(_distinct(hand, richest, most), lesser), most)]


def _lesser_groupings(
    hand: Hand, contract: Contract, best: Tally, effort: int
) -> Iterator[Sequence[Core]]:
    tallies = islice(Search(hand, contract).tallies(), effort)
    lesser = (each for each in tallies if each.points < best.points)
    groupings = _groupings(
        hand, contract, sorted(lesser, key=lambda each: -each.points), effort // 10
    )
    yield from (cores for _, cores in sorted(groupings, key=lambda pair: -pair[0]))


def _distinct(hand: Hand, groupings: Iterable[Sequence[Core]], most: int) -> Iterator[Way]:
    seen: set[Hashable] = set()
    for cores in groupings:
        # Melds with the same naturals give each way once for every order of them.
        for melds in islice(layouts(hand, cores), most * factorial(len(cores))):
            if (key := _essence(melds)) not in seen:
                seen.add(key)
                yield in_table_order(melds, hand.rules)


def _essence(way: Way) -> Hashable:
    """The courts in a bundle make no difference to the play."""
    return tuple(
        sorted(
            (isinstance(meld, Bundle), *(_blurred(card, meld) for card in meld.cards))
            for meld in way
        )
    )


def _blurred(card: Card, meld: Meld) -> tuple[int, int]:
    return card.rank, 0 if isinstance(meld, Bundle) else card.court or 0


def _holds_back(cards: Cards, way: Way, rules: Ruleset) -> bool:
    """Whether a card left in hand could be played off, or has a wild in its place."""
    leftover = set(left_over(cards, way))
    naturals = rules.naturals([*leftover])
    for meld in way:
        places = zip(meld.cards, meld.stands_for(rules) or (), strict=True)
        if any(rules.is_wild(card) and place in naturals for card, place in places):
            return True
        natural = rules.naturals(meld.cards)[0]
        akin = [
            c
            for c in leftover
            if c.rank is natural.rank or c.court is natural.court or rules.is_wild(c)
        ]
        if any(not fault(extended(meld, c, low), rules) for c in akin for low in (True, False)):
            return True
    return False


def _groupings(
    hand: Hand, contract: Contract, tallies: Iterable[Tally], effort: int
) -> Iterator[tuple[int, tuple[Core, ...]]]:
    """Each legal grouping of the naturals, after the points that it lays."""
    sharings = chain.from_iterable(every_sharing(hand, contract, each.shapes) for each in tallies)
    seen: set[tuple[Core, ...]] = set()
    for cores in islice(sharings, effort):
        if (key := tuple(sorted(cores))) not in seen:
            seen.add(key)
            if points := points_laid(hand, cores):
                yield points, cores
