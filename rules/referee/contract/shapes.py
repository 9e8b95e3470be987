"""A hand as bits, and the shapes that its melds could take.

A shape is a meld before any card is put in it: a rank to bundle, or a stretch of one court.
A set of naturals is an integer with a bit for each card, so that the searches can try a shape
in a few machine operations. Twins lie side by side and are always taken from the low end.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from rules.cards.card import Card, Cards, Court, Rank
from rules.variants.ruleset import Ruleset

# Clear bits between one card's twins and the next card's, so that a shift never mixes them.
_MARGIN = 4


class Shape(NamedTuple):
    places: Cards  # A bundle has as many as its least length, and they have no court.
    quota: int  # The fewest naturals that make it legal.
    reach: int  # The cards that could go in it.
    once: int = 0  # Those that it has one place for.
    twice: int = 0  # The Baasheks of a complete procession.
    start: int = 0  # Its first place on the ladder.
    edges: int = 0  # The cards just beyond its ends.

    @property
    def is_bundle(self) -> bool:
        return self.places[0].court is None

    @property
    def court(self) -> Court:
        """Of a procession."""
        assert self.places[0].court is not None
        return self.places[0].court

    def take(self, pool: int) -> int:
        """All the cards of the pool that it can hold at once."""
        return pool & self.reach & ~(pool << 1 & self.once | pool << 2 & self.twice)


class Hand:
    def __init__(self, cards: Cards, rules: Ruleset) -> None:
        self.rules, self.complete = rules, len(rules.ladder)
        # Wilds differ only in their points, so the dearest are always the ones to lay.
        self.wild_cards = sorted(filter(rules.is_wild, cards), key=rules.points, reverse=True)
        self.wilds = len(self.wild_cards)
        self.wild_points = [0, *accumulate(map(rules.points, self.wild_cards))]
        self.held = Counter(sorted(c for c in rules.naturals(cards) if c.court is not None))
        self.bits: dict[Card, int] = {}
        at = 0
        for card, twins in self.held.items():
            self.bits[card] = ((1 << twins) - 1) << at
            at += twins + _MARGIN
        self.naturals = sum(self.bits.values())
        self.tiers = [*self._tiers()]
        self._points: dict[int, int] = {}
        # Where processions wrap, the ladder goes round twice, so that every stretch is a slice.
        ladder = rules.ladder * (2 if rules.wrap else 1)
        self._rungs = [tuple([Card(rank, court) for rank in ladder]) for court in Court]
        self._rung_bits = [[self.bits.get(card, 0) for card in rungs] for rungs in self._rungs]
        self.whole = [self.procession(court, 0, self.complete) for court in Court]

    def _tiers(self) -> Iterator[tuple[int, int]]:
        """Each step up in a card's points, with the cards that are worth at least that much."""
        worth = {card: self.rules.points(card) for card in self.bits}
        below = 0
        for points in sorted(set(worth.values())):
            yield points - below, sum(self.bits[card] for card in worth if worth[card] >= points)
            below = points

    def points(self, cards: int) -> int:
        points = self._points.get(cards)
        if points is None:
            points = 0
            for step, tier in self.tiers:
                points += step * (cards & tier).bit_count()
            self._points[cards] = points
        return points

    def points_of_wilds(self, wilds: int, naturals: int) -> int:
        """The most that so many wilds could lay beside so many naturals."""
        return self.wild_points[min(wilds, naturals) if self.rules.limit_wilds else wilds]

    def dearer_than(self, points: int) -> int:
        for step, tier in self.tiers:
            if (points := points - step) < 0:
                return tier
        return 0

    def layers(self, court: Court, pool: int, runs: int) -> tuple[int, int]:
        """All that so many processions could take from a court, and what the last of them would."""
        left, last = pool, 0
        for _ in range(runs):
            last = self.whole[court].take(left)
            left ^= last
        return pool ^ left, last

    def quota(self, size: int) -> int:
        return (size + 1) // 2 if self.rules.limit_wilds else 1

    def ranks(self) -> list[Rank]:
        return sorted({card.rank for card in self.held})

    def bundle(self, rank: Rank, least: int) -> Shape:
        reach = sum(bits for card, bits in self.bits.items() if card.rank is rank)
        return Shape((Card(rank),) * least, self.quota(least), reach)

    def rung(self, court: Court, place: int) -> Card | None:
        """The card at a place of the ladder, or None beyond its ends."""
        if self.rules.wrap or 0 <= place < self.complete:
            return self._rungs[court][place % self.complete]
        return None

    def ring(self, court: Court) -> list[int]:
        """The cards of each rank in a court, from the Baashek up."""
        return self._rung_bits[court][: len(self.rules.ranks)]

    def procession(self, court: Court, start: int, length: int) -> Shape:
        end, bits = start + length, self._rung_bits[court]
        places = self._rungs[court][start:end]
        twice = bits[start] if places[0] == places[-1] else 0
        reach, edges = sum(bits[start:end]) - twice, 0
        if length < self.complete:
            edges = bits[start - 1] if start or self.rules.wrap else 0
            edges |= bits[end] if end < len(bits) else 0
        return Shape(places, self.quota(length), reach, reach ^ twice, twice, start, edges)

    def shortest_processions(self, court: Court, least: int) -> list[Shape]:
        """The stretches of just this length, less any whose cards another one covers too."""
        bits = self._rung_bits[court]
        held = sum(1 << at for at, twins in enumerate(bits) if twins)
        covers = {}
        for start in self.starts(least):
            cover = held & (1 << least) - 1 << start
            # On a ring, the places past the top are those at the bottom.
            covers[cover % (1 << self.complete) | cover >> self.complete] = start
        return [
            self.procession(court, start, least)
            for cover, start in covers.items()
            if cover and not any(cover | other == other != cover for other in covers)
        ]

    def longer_processions(self, court: Court, least: int) -> list[Shape]:
        """They start and end on a card that is held, since wilds can be added afterwards."""
        bits = self._rung_bits[court]
        spans = [
            (start, length)
            for length in range(least + 1, self.complete + 1)
            for start in self.starts(length)
            if bits[start] and bits[start + length - 1]
        ]
        # A complete ring holds the same cards wherever it starts.
        rings = [span for span in spans if span[1] == self.complete]
        return [self.procession(court, *span) for span in sorted(spans) if span not in rings[1:]]

    def starts(self, length: int) -> range:
        return range(self.complete if self.rules.wrap else self.complete - length + 1)


def takings(shapes: Sequence[Shape], pool: int) -> list[int]:
    """What each subset of the shapes can hold between them, in the order of `subset_sums`."""
    taken = [0]
    for shape in shapes:
        taken += [cards | shape.take(pool ^ cards) for cards in taken]
    return taken


def subset_sums(numbers: Sequence[int]) -> list[int]:
    sums = [0]
    for number in numbers:
        sums += [total + number for total in sums]
    return sums


def shortfalls(shapes: Sequence[Shape], taken: list[int]) -> Iterator[int]:
    """What each subset's quotas lack. The best sharing lacks just the worst (Hall's theorem)."""
    quotas = subset_sums([shape.quota for shape in shapes])
    return map(int.__sub__, quotas, map(int.bit_count, taken))


def bundle_gaps(bundles: Sequence[Shape], pool: int) -> int:
    """The places that the pool leaves empty. Bundles of one rank share its cards."""
    places: dict[int, int] = {}
    for bundle in bundles:
        places[bundle.reach] = places.get(bundle.reach, 0) + len(bundle.places)
    return sum(max(0, wanted - (pool & reach).bit_count()) for reach, wanted in places.items())


def set_aside(bundles: Sequence[Shape], pool: int) -> tuple[int, int]:
    """The pool without the cards that the bundles cannot spare, and the gaps that they still have.

    A procession that took such a card would only move a gap from itself to the bundle.
    """
    gaps = 0
    for bundle in bundles:
        if held := (pool & bundle.reach).bit_count():
            places = sum(len(each.places) for each in bundles if each.reach == bundle.reach)
            if held <= places:
                pool, gaps = pool & ~bundle.reach, gaps + places - held
    return pool, gaps
