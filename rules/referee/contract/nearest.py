"""The fewest cards that a hand must gain to meet a contract.

A legal meld holds a legal one of the least length, so only those are tried. The exception is a
procession that is half wilds under the limit on them, since 3 S S 6 holds no legal three in a row.

A natural is the best card to gain, since it goes wherever a wild would. So a choice of shapes
lacks the gaps that the wilds are too few to fill or, if that is more, the naturals that its quotas
lack. Every choice is tried, the fullest shapes first, and is dropped as soon as it could do no
better even if its later melds shared no card.
"""

from collections.abc import Iterator
from typing import NamedTuple

from rules.cards.card import Court, Rank
from rules.referee.contract.shapes import Hand, Shape, bundle_gaps, set_aside, shortfalls, takings
from rules.variants.contracts import Contract


class Attempt(NamedTuple):
    missing: int
    shapes: tuple[Shape, ...]


class _Option(NamedTuple):
    """A shape, and what it lacks when it has the whole hand to itself."""

    gaps: int
    shortfall: int
    shape: Shape


class _Lacks(NamedTuple):
    """What some shapes lack between them, and what they leave for another."""

    pool: int  # The cards that another can take without making a gap in these.
    gaps: int
    shortfall: int
    unneeded: int  # The cards that another can take without adding to the shortfall of these.


def nearest_attempt(hand: Hand, contract: Contract) -> Attempt:
    best = _nearest(hand, contract, contract.size)
    assert best is not None
    return best


def is_met(hand: Hand, contract: Contract) -> bool:
    return _nearest(hand, contract, 0) is not None


def _nearest(hand: Hand, contract: Contract, worst: int) -> Attempt | None:
    sets, runs = sorted(contract.bundles, reverse=True), sorted(contract.processions, reverse=True)
    options = {least: _bundles(hand, least) for least in set(sets)}
    bundles = [options[least] for least in sets]
    shortest = {least: _processions(hand, least) for least in set(runs)}
    search = _Search(hand, [*bundles, *map(shortest.__getitem__, runs)], worst)
    if best := search.best():
        worst = best.missing - 1
    if worst >= 0 and hand.rules.limit_wilds:
        longer = {least: _with_half_wild(hand, least, shortest[least]) for least in shortest}
        if longer != shortest:
            search = _Search(hand, [*bundles, *map(longer.__getitem__, runs)], worst)
            best = search.best() or best
    return best


class _Search:
    """`worst` is the most that an attempt may lack and still be of interest."""

    def __init__(self, hand: Hand, melds: list[list[_Option]], worst: int) -> None:
        self.hand, self.melds = hand, melds
        self.worst = self.worst_with_repeats = worst
        self.least_gaps = [min(option.gaps for option in options) for options in melds]
        self.least_short = [min(option.shortfall for option in options) for options in melds]
        self.shortest = [options[0].shape for options in melds]

    def best(self) -> Attempt | None:
        """Among equals, two different melds are easier to explain than one meld twice."""
        best = None
        for best in self._attempts((), 0):
            if not best.missing:
                break
            self.worst_with_repeats = best.missing - 1
            self.worst = best.missing - (len(set(best.shapes)) == len(best.shapes))
        return best

    def _attempts(self, chosen: tuple[Shape, ...], start: int) -> Iterator[Attempt]:
        """Every way to go on from these shapes, with the next meld's options from `start`."""
        depth, lacks = len(chosen), _lacks(self.hand, chosen)
        at_least, repeats = self._at_least(chosen, lacks), len(set(chosen)) < depth
        if depth == len(self.melds):
            if at_least <= self._worst(repeats):
                yield Attempt(at_least, chosen)
            return
        options, *later = self.melds[depth:]
        gaps = lacks.gaps + sum(_fewest_gaps(its, lacks.pool) for its in later) - self.hand.wilds
        short = lacks.shortfall + sum(self.least_short[depth + 1 :])
        for at, (its_gaps, _, shape) in enumerate(options[start:], start):
            if gaps + its_gaps > self.worst or at_least > self._worst(repeats):
                return
            if (
                gaps + len(shape.places) - shape.take(lacks.pool).bit_count() <= self.worst
                and short + shape.quota - shape.take(lacks.unneeded).bit_count() <= self.worst
            ):
                again = at if later and later[0] is options else 0
                yield from self._attempts((*chosen, shape), again)

    def _at_least(self, chosen: tuple[Shape, ...], lacks: _Lacks) -> int:
        """However the later melds are chosen, they have only the pool to draw on."""
        depth = len(chosen)
        to_come = self.shortest[depth:]
        unfilled = sum(len(shape.places) for shape in to_come) - lacks.pool.bit_count()
        return max(
            lacks.gaps + max(sum(self.least_gaps[depth:]), unfilled) - self.hand.wilds,
            lacks.shortfall + sum(self.least_short[depth:]),
            sum(shape.quota for shape in (*chosen, *to_come)) - self.hand.naturals.bit_count(),
        )

    def _worst(self, repeats: bool) -> int:
        return self.worst_with_repeats if repeats else self.worst


def _lacks(hand: Hand, shapes: tuple[Shape, ...]) -> _Lacks:
    pool, gaps = hand.naturals, 0
    for shape in shapes:
        if not shape.is_bundle:
            taken = shape.take(pool)
            pool, gaps = pool ^ taken, gaps + len(shape.places) - taken.bit_count()
    if bundles := [shape for shape in shapes if shape.is_bundle]:
        gaps += bundle_gaps(bundles, pool)
        pool, _ = set_aside(bundles, pool)
    held = takings(shapes, hand.naturals)
    short, needed = max(zip(shortfalls(shapes, held), held, strict=True))
    return _Lacks(pool, gaps, short, hand.naturals ^ needed)


def _fewest_gaps(options: list[_Option], pool: int) -> int:
    """That any of them has when it draws on this pool. The fullest in the whole hand come first."""
    fewest = len(options[0].shape.places)
    for gaps, _, shape in options:
        if gaps >= fewest:
            break
        fewest = min(fewest, len(shape.places) - shape.take(pool).bit_count())
    return max(0, fewest)


def _bundles(hand: Hand, least: int) -> list[_Option]:
    # A hand without naturals is equally far from every shape.
    any_rank = Rank.THREE if hand.rules.wild_twos else Rank.TWO
    return _options(hand, [hand.bundle(rank, least) for rank in hand.ranks() or [any_rank]])


def _processions(hand: Hand, least: int) -> list[_Option]:
    shapes = [shape for court in Court for shape in hand.shortest_processions(court, least)]
    return _options(hand, shapes or [hand.procession(Court.SPRING, 0, least)])


def _with_half_wild(hand: Hand, least: int, shortest: list[_Option]) -> list[_Option]:
    """With the longer processions that could be legal when nothing shorter within them is.

    Such a one is exactly half wilds, and has a natural at each end. If it is two or more too long
    it has two at each end, and those alone would make a procession of four legal.
    """
    shapes = []
    for shape in (each for court in Court for each in hand.longer_processions(court, least)):
        length = len(shape.places)
        has_pairs = least > 4 and all(shape.places[at] in hand.held for at in (1, -2))
        if length % 2 == 0 and length <= 2 * hand.wilds and (length == least + 1 or has_pairs):
            shapes.append(shape)
    return sorted(shortest + _options(hand, shapes), key=lambda option: option.gaps)


def _options(hand: Hand, shapes: list[Shape]) -> list[_Option]:
    held = [(shape.take(hand.naturals).bit_count(), shape) for shape in shapes]
    return [
        _Option(max(0, len(shape.places) - cards), max(0, shape.quota - cards), shape)
        for cards, shape in sorted(held, key=lambda pair: -pair[0])
    ]
