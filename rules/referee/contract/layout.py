"""From shapes to melds: the naturals go to their places, and the wilds around them."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rules.cards.card import Card, Cards
from rules.referee.contract.shapes import Hand, Shape
from rules.referee.contract.sharing import Need, share
from rules.referee.contract.tally import Tally
from rules.referee.melds import Bundle, Meld, Procession
from rules.variants.contracts import Contract
from rules.variants.ruleset import Ruleset


class Core(NamedTuple):
    """One meld's least length, its naturals and, in a procession, their places on the ladder."""

    least: int
    cards: Cards
    places: tuple[int, ...] = ()

    def wilds(self, hand: Hand) -> range:
        """The numbers of wilds that make it a legal meld."""
        held = len(self.cards)
        if not held:
            return range(0)
        most = min(held, hand.wilds) if hand.rules.limit_wilds else hand.wilds
        if not self.places:
            return range(max(0, self.least - held), most + 1)
        length = max(self.least, self.places[-1] - self.places[0] + 1)
        return range(length - held, min(most, hand.complete - held) + 1)

    def melds(self, hand: Hand, wilds: list[Card]) -> Iterator[Meld]:
        """Every way to add these wilds, spare ones at the top first."""
        if not self.places:
            yield Bundle((*self.cards, *wilds))
            return
        length = len(self.cards) + len(wilds)
        natural = dict(zip(self.places, self.cards, strict=True))
        lowest, highest = self.places[-1] + 1 - length, self.places[0]
        if not hand.rules.wrap:
            lowest, highest = max(lowest, 0), min(highest, hand.complete - length)
        for start in range(highest, lowest - 1, -1):
            spare = iter(wilds)
            places = range(start, start + length)
            yield Procession(tuple(natural.get(at) or next(spare) for at in places))


def least_lengths(shapes: Sequence[Shape], contract: Contract) -> list[int]:
    """What the contract asks of each shape. The longer stretch is the longer procession."""
    lengths = [len(shape.places) for shape in shapes]
    runs = sorted((at for at, s in enumerate(shapes) if not s.is_bundle), key=lengths.__getitem__)
    for at, least in zip(runs, sorted(contract.processions), strict=True):
        lengths[at] = least
    return lengths


def _core(shape: Shape, least: int, cards: Sequence[Card]) -> Core:
    if shape.is_bundle:
        return Core(least, tuple(sorted(cards)))
    unplaced, natural = list(cards), {}
    for place, card in enumerate(shape.places, shape.start):
        if card in unplaced:
            natural[place] = unplaced.pop(unplaced.index(card))
    return Core(least, tuple(natural.values()), tuple(natural))


def layouts(hand: Hand, cores: Sequence[Core]) -> Iterator[tuple[Meld, ...]]:
    """Every legal way to lay the cores with as many wilds as they can take."""
    ranges = [each.wilds(hand) for each in cores]
    if all(ranges):
        room = sum(numbers[-1] for numbers in ranges)
        yield from _spread(hand, cores, ranges, hand.wild_cards[:room])


def points_laid(hand: Hand, cores: Sequence[Core]) -> int:
    """0 if the cores cannot be laid."""
    melds = next(layouts(hand, cores), ())
    return sum(hand.rules.points(card) for meld in melds for card in meld.cards)


def _spread(
    hand: Hand, cores: Sequence[Core], ranges: list[range], wilds: list[Card]
) -> Iterator[tuple[Meld, ...]]:
    if not cores:
        yield ()
        return
    fewest, most = sum(r[0] for r in ranges[1:]), sum(r[-1] for r in ranges[1:])
    for here in reversed(ranges[0]):
        if fewest <= len(wilds) - here <= most:
            for meld in cores[0].melds(hand, wilds[:here]):
                for others in _spread(hand, cores[1:], ranges[1:], wilds[here:]):
                    yield meld, *others


def best_cores(hand: Hand, contract: Contract, best: Tally) -> list[Core]:
    """The sharing of the naturals that lays all that was counted.

    A card that fits both goes to a procession rather than to a full bundle, unless the limit
    on wilds makes it worth more in the bundle, where it admits one.
    """
    cores = _cores(hand, contract, best, _need(hand, fat_bundles=False))
    if points_laid(hand, cores) == best.points:
        return cores
    return _cores(hand, contract, best, _need(hand, fat_bundles=True))


def _cores(hand: Hand, contract: Contract, best: Tally, need: Need) -> list[Core]:
    shares = share(hand, best.shapes, need, best.naturals)
    return [*map(_core, best.shapes, least_lengths(best.shapes, contract), shares)]


def _need(hand: Hand, fat_bundles: bool) -> Need:
    complete = hand.complete

    def need(shape: Shape, held: int) -> tuple[int, ...]:
        fills_gap = held < len(shape.places)
        if not hand.rules.limit_wilds:
            return held < shape.quota, fills_gap
        if shape.is_bundle:
            room_gained = 1 if fills_gap or fat_bundles else -1
        else:
            room_gained = min(held + 1, complete - held - 1) - min(held, complete - held)
        return held < shape.quota, room_gained, fills_gap

    return need


def in_table_order(melds: Sequence[Meld], rules: Ruleset) -> tuple[Meld, ...]:
    """Bundles by rank, then processions by court, however they were found."""

    def key(meld: Meld) -> tuple[int, Cards]:
        court = rules.naturals(meld.cards)[0].court
        return -1 if isinstance(meld, Bundle) or court is None else court, meld.cards

    return tuple(sorted(melds, key=key))
