"""The shapes that meet a contract and lay the most points.

A plan names the rank of each bundle and the court of each procession. Plans are tried from the
most promising down, and within a plan each procession tries every stretch of its court, the
richest first. A branch is cut only when a bound shows that it cannot reach the floor, which is
the least that is still of interest. The bounds count a card for every meld that could hold it,
or let a procession span its court for nothing, so they never fall short and the search is exact.
"""

from collections.abc import Iterator, Sequence
from functools import cache, reduce
from itertools import combinations_with_replacement
from operator import itemgetter
from typing import NamedTuple

from rules.cards import SOLASIGH, Court
from rules.contracts import Contract
from rules.referee.haul import Haul, haul
from rules.referee.shapes import Hand, Shape, bundle_gaps

# The points that a stretch adds, the gaps that it leaves, the cards that it takes, and itself.
_Offer = tuple[int, int, int, Shape]
# For each number of wilds to spend, the most points to be had.
_Prices = list[int]
_IMPOSSIBLE = -10_000


class _Plan(NamedTuple):
    bundles: tuple[Shape, ...]
    courts: tuple[Court, ...]
    bundled: int  # Every card of the bundles' ranks is laid, in one meld or another.
    spare: int  # The wilds that the bundles leave for processions.


def best_haul(hand: Hand, contract: Contract) -> Haul | None:
    search, best = Search(hand, contract), None
    for best in search.hauls():
        search.floor = best.points + 1
    return best


class Search:
    """`floor` may be raised between one haul and the next."""

    def __init__(self, hand: Hand, contract: Contract, floor: int = 0) -> None:
        self.hand, self.contract, self.floor = hand, contract, floor
        self.wild_points = hand.rules.points(SOLASIGH)
        self.stretches = {court: self._stretches(court) for court in Court if contract.processions}
        self.whole = {
            court: hand.procession(court, 0, len(hand.ladder))._replace(quota=1)
            for court, stretches in self.stretches.items()
            if stretches
        }
        self._opening = cache(self._opening_offers)
        self._prices = cache(self._joint_prices)

    def hauls(self) -> Iterator[Haul]:
        for promise, plan in sorted(self._plans(), key=itemgetter(0), reverse=True):
            if promise < self.floor:
                return
            ceiling = haul(self.hand, (*plan.bundles, *(self.whole[c] for c in plan.courts)))
            if ceiling and ceiling.points >= self.floor:
                sure = self.hand.points(plan.bundled) + ceiling.wilds * self.wild_points
                offers = self._opening(plan.courts[0], plan.bundled) if plan.courts else []
                for found in self._extend(plan, (), self.hand.naturals, plan.spare, sure, offers):
                    yield found
                    if ceiling.points < self.floor:
                        break

    def _stretches(self, court: Court) -> list[Shape]:
        hand = self.hand
        return [
            shape
            for shape in hand.processions(court, len(hand.ladder))
            if shape.take(hand.naturals).bit_count()
            >= max(shape.quota, len(shape.places) - hand.wilds)
        ]

    def _plans(self) -> Iterator[tuple[int, _Plan]]:
        hand = self.hand
        seatings = [
            (courts, self._prices(courts, 0), self._span(courts))
            for courts in combinations_with_replacement(self.whole, self.contract.processions)
        ]
        for bundles in combinations_with_replacement(hand.bundles(), self.contract.bundles):
            spare = hand.wilds - bundle_gaps(bundles, hand.naturals)
            if spare < 0:
                continue
            bundled = sum({bundle.reach for bundle in bundles})
            for courts, prices, span in seatings:
                within = bundled | span
                points = min(hand.points(bundled) + prices[spare], hand.points(within))
                wilds = (
                    min(hand.wilds, within.bit_count()) if hand.rules.limit_wilds else hand.wilds
                )
                yield points + wilds * self.wild_points, _Plan(bundles, courts, bundled, spare)

    def _span(self, courts: Sequence[Court]) -> int:
        taken = 0
        for court in courts:
            taken |= self.whole[court].take(self.hand.naturals ^ taken)
        return taken

    def _extend(
        self,
        plan: _Plan,
        chosen: tuple[Shape, ...],
        pool: int,
        spare: int,
        points: int,
        offers: list[_Offer],
    ) -> Iterator[Haul]:
        """Choose the next procession from the offers, which are all of its court."""
        if len(chosen) == len(plan.courts):
            yield from self._finish(plan, chosen, pool, spare)
            return
        court, *later = plan.courts[len(chosen) :]
        alike = later.count(court)
        elsewhere = self._prices(tuple(later[alike:]), plan.bundled)
        rest = reduce(_combined, [_price_list(offers, spare)] * alike, elsewhere)
        for at, (gain, gaps, taken, shape) in enumerate(offers):
            # Processions of one court are chosen richest first, so none to come beats this one.
            if points + gain * (1 + alike) + elsewhere[spare] < self.floor:
                return
            if gaps > spare or points + gain + rest[spare - gaps] < self.floor:
                continue
            left, wilds = pool ^ taken, spare - gaps
            if alike:
                least = self.floor - points - gain * alike - elsewhere[wilds]
                shapes = [
                    offer[3] for offer in offers[at:] if offer[0] * alike >= 0 and offer[0] >= least
                ]
                following = self._offers(shapes, left, wilds, plan.bundled)
            else:
                following = self._opening(later[0], plan.bundled) if later else []
            yield from self._extend(plan, (*chosen, shape), left, wilds, points + gain, following)

    def _finish(
        self, plan: _Plan, chosen: tuple[Shape, ...], pool: int, spare: int
    ) -> Iterator[Haul]:
        # The processions may have taken cards that the bundles now need wilds for.
        if bundle_gaps(plan.bundles, pool) <= spare + self.hand.wilds - plan.spare:
            found = haul(self.hand, (*plan.bundles, *chosen))
            if found and found.points >= self.floor:
                yield found

    def _offers(self, shapes: list[Shape], pool: int, spare: int, bundled: int) -> list[_Offer]:
        offers = []
        for shape in shapes:
            taken = shape.take(pool)
            gaps = len(shape.places) - taken.bit_count()
            if gaps <= spare:
                offers.append((self.hand.points(taken & ~bundled), gaps, taken, shape))
        return sorted(offers, key=itemgetter(0), reverse=True)

    def _opening_offers(self, court: Court, bundled: int) -> list[_Offer]:
        return self._offers(self.stretches[court], self.hand.naturals, self.hand.wilds, bundled)

    def _joint_prices(self, courts: tuple[Court, ...], bundled: int) -> _Prices:
        if not courts:
            return [0] * (self.hand.wilds + 1)
        first = _price_list(self._opening(courts[0], bundled), self.hand.wilds)
        return _combined(self._prices(courts[1:], bundled), first) if courts[1:] else first


def _price_list(offers: list[_Offer], spare: int) -> _Prices:
    prices = [_IMPOSSIBLE] * (spare + 1)
    dearest = spare + 1
    for gain, gaps, _, _ in offers:
        if gaps < dearest:
            prices[gaps:dearest] = [gain] * (dearest - gaps)
            dearest = gaps
    return prices


def _combined(first: _Prices, second: _Prices) -> _Prices:
    return [
        max(map(int.__add__, first[: wilds + 1], second[wilds::-1])) for wilds in range(len(second))
    ]
