"""The pot, each player's balance and who pays whom. All amounts are in hundredths."""

from collections import Counter
from collections.abc import Hashable, Mapping
from typing import Generic, NamedTuple, TypeVar

from rules.game.standings import MoveRow
from rules.game.state import Game

Who = TypeVar("Who", bound=Hashable)


class Payment(NamedTuple, Generic[Who]):
    payer: Who
    taker: Who
    amount: int


def paid_in(game: Game) -> Counter[int]:
    """By seat. Everyone who plays a round pays the ante, and each buy-back adds its price."""
    paid = Counter(dict.fromkeys(game.places, game.rules.ante))
    for row in game.standings.rows:
        if isinstance(row, MoveRow) and row.counts:
            paid[row.move.seat] += row.move.price
    return +paid


def pot(game: Game) -> int:
    return paid_in(game).total()


def balances(game: Game) -> dict[int, int]:
    """By seat, for a finished game with a pot. An odd hundredth goes to the first in seat order."""
    paid, winners = paid_in(game), game.leaders
    if not (game.is_over and paid and winners) or game.is_abandoned:
        return {}
    share, odd = divmod(paid.total(), len(winners))
    won = {seat: share + (place < odd) for place, seat in enumerate(winners)}
    # Someone who only sat out has no place, but may have paid to buy back in.
    seats = [seat for seat in game.by_place if seat in game.places or seat in paid]
    return {seat: won.get(seat, 0) - paid[seat] for seat in seats}


def payments(owed: Mapping[Who, int]) -> list[Payment[Who]]:
    """The largest debt goes to the largest credit, so each payment settles at least one player."""
    left, made = dict(owed), []
    while any(left.values()):
        payer, taker = min(left, key=left.__getitem__), max(left, key=left.__getitem__)
        amount = min(-left[payer], left[taker])
        left[payer] += amount
        left[taker] -= amount
        made.append(Payment(payer, taker, amount))
    return made
