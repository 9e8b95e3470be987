"""The different ways in which one hand can go down.

Each choice of shapes that the search offers is shared out in every way, and each sharing gets its
wilds in every way. Ways that lay the most come first. A lesser way is offered only if it is a
different grouping, and not a better one with a card held back. A huge hand has millions of ways,
so the sharings that are looked at are limited; an ordinary hand stays well within the limit.
"""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import chain, combinations, islice, product

from rules.cards import Card, Cards
from rules.contracts import Contract
from rules.melds import Bundle, Meld, extended, fault
from rules.referee.haul import Haul
from rules.referee.layout import Core, best_cores, in_table_order, layouts
from rules.referee.search import Search, best_haul
from rules.referee.shapes import Hand, Shape
from rules.referee.verdict import left_over
from rules.ruleset import Ruleset

Way = tuple[Meld, ...]

_MOST_SHARINGS = 1000
_MOST_LESSER_HAULS = 40


def contract_ways(cards: Cards, contract: Contract, rules: Ruleset, most: int = 12) -> list[Way]:
    """The first is the way that `judge_contract` gives. Empty if the contract is not met."""
    hand = Hand(tuple(cards), rules)
    best = best_haul(hand, contract)
    if best is None:
        return []
    equals = _groupings(hand, Search(hand, contract, best.points).hauls())
    ways = _distinct(hand, chain([best_cores(hand, best)], equals), most)
    richest = (way for way in ways if _points(way, rules) == best.points)
    return [*islice(chain(richest, _lesser(cards, hand, contract, best)), max(0, most))]


def _lesser(cards: Cards, hand: Hand, contract: Contract, best: Haul) -> Iterator[Way]:
    hauls = islice(Search(hand, contract).hauls(), _MOST_LESSER_HAULS)
    ways = _distinct(hand, _groupings(hand, hauls), 4)
    lesser = [way for way in ways if _points(way, hand.rules) < best.points]
    lesser.sort(key=lambda way: -_points(way, hand.rules))
    yield from (way for way in lesser if not _holds_back(cards, way, hand.rules))


def _distinct(hand: Hand, groupings: Iterable[Sequence[Core]], most_each: int) -> Iterator[Way]:
    seen: set[Hashable] = set()
    for cores in groupings:
        for melds in islice(layouts(hand, cores), max(0, most_each) * _REPEATS):
            way = in_table_order(melds)
            if (key := _essence(way)) not in seen:
                seen.add(key)
                yield way


# Three melds with the same naturals give each way in six orders.
_REPEATS = 6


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


def _points(way: Way, rules: Ruleset) -> int:
    return sum(rules.points(card) for meld in way for card in meld.cards)


def _holds_back(cards: Cards, way: Way, rules: Ruleset) -> bool:
    """Whether a card left in hand could be played off, or has a wild in its place."""
    leftover = set(left_over(cards, way))
    for meld in way:
        places = zip(meld.cards, meld.stands_for(rules) or (), strict=True)
        if any(card.is_wild and place in leftover for card, place in places):
            return True
        natural = next(card for card in meld.cards if not card.is_wild)
        akin = [c for c in leftover if c.rank is natural.rank or c.court in (natural.court, None)]
        if any(not fault(extended(meld, c, low), rules) for c in akin for low in (True, False)):
            return True
    return False


def _groupings(hand: Hand, hauls: Iterable[Haul]) -> Iterator[tuple[Core, ...]]:
    sharings = chain.from_iterable(_sharings(hand, each.shapes) for each in hauls)
    seen: set[tuple[Core, ...]] = set()
    for cores in islice(sharings, _MOST_SHARINGS):
        if (key := tuple(sorted(cores))) not in seen:
            seen.add(key)
            yield cores


def _sharings(hand: Hand, shapes: Sequence[Shape]) -> Iterator[tuple[Core, ...]]:
    """Every way to share out all the naturals that the shapes can hold."""
    ranks = [shape.places[0] for shape in shapes if shape.is_bundle]
    stretches = [shape for shape in shapes if not shape.is_bundle]
    seats: dict[Card, list[tuple[int, int]]] = {}
    for meld, shape in enumerate(stretches):
        for place, card in enumerate(shape.places, shape.start):
            if card in hand.held:
                seats.setdefault(card, []).append((meld, place))
    options = [_seatings(hand, card, its, Card(card.rank) in ranks) for card, its in seats.items()]
    for seating in product(*options):
        seated = sorted(chain.from_iterable(seating))
        processions = [
            Core(
                tuple(card for meld, _, card in seated if meld == at),
                tuple(place for meld, place, _ in seated if meld == at),
            )
            for at in range(len(stretches))
        ]
        rest = hand.held.copy()
        rest.subtract(card for _, _, card in seated)
        for bundles in _bundlings(ranks, tuple(rest.elements())):
            yield *bundles, *processions


def _seatings(
    hand: Hand, card: Card, seats: list[tuple[int, int]], is_bundled: bool
) -> list[list[tuple[int, int, Card]]]:
    """The places in processions that a card's twins may take. Any others go to its bundle."""
    most = min(hand.held[card], len(seats))
    numbers = range(most, -1, -1) if is_bundled and hand.wilds else [most]
    return [
        [(meld, place, card) for meld, place in taken]
        for number in numbers
        for taken in combinations(seats, number)
    ]


def _bundlings(ranks: list[Card], pool: Cards) -> Iterator[tuple[Core, ...]]:
    if not ranks:
        yield ()
        return
    first, *others = ranks
    alike = tuple(card for card in pool if card.rank is first.rank)
    unlike = tuple(card for card in pool if card.rank is not first.rank)
    for size in range(len(alike), -1, -1) if first in others else [len(alike)]:
        for bundles in _bundlings(others, alike[size:] + unlike):
            yield Core(alike[:size]), *bundles
