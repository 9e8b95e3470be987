"""Whose turn it is, and who asked for the discard."""

from collections.abc import Collection
from dataclasses import dataclass, field

from rules.cards.card import MAX_HAND
from rules.errors import AlreadyDone, Illegal, Outdated, require
from rules.game.events.base import ONCE_FALSE, Tracking
from rules.game.state import Game
from rules.language import _, ngettext

MAX_DISCARDS = MAX_HAND // 2


def with_head(game: Game, seat: int) -> Game:
    """Tables forget to tap, so whoever acts becomes the Head."""
    if game.play.head == seat:
        return game
    return game.with_play(head=seat, turn=game.play.turn + 1)


def require_no_debt(game: Game, unless: int | None = None) -> None:
    debt = game.debt
    if debt and debt.seat != unless:
        raise Illegal(
            _(
                "%(name)s freed a wild card, and must go down in this turn or take the swap back.",
                name=game.name(debt.seat),
            )
        )


def require_turn_with_melds(game: Game, round_number: int, seat: int) -> None:
    game.require_open(round_number)
    require(game.rules.has_contracts)
    game.require_holding_cards(seat)


@dataclass(frozen=True, slots=True)
class HeadPassed(Tracking):
    round: int
    turn: int
    skips_sitters: bool = field(default=True, metadata=ONCE_FALSE)

    def check(self, game: Game) -> None:
        game.require_open(self.round)
        if self.turn != game.play.turn:
            raise AlreadyDone
        require_no_debt(game)

    def _to(self, game: Game) -> int:
        return game.next_head if self.skips_sitters else game.left_of(game.turn_reached)

    def apply(self, game: Game) -> Game:
        return with_head(game, self._to(game))

    def tell(self, game: Game) -> str:
        return _("The turn passed to %(name)s.", name=game.name(self._to(game)))


@dataclass(frozen=True, slots=True)
class HeadSet(Tracking):
    round: int
    seat: int

    def check(self, game: Game) -> None:
        game.require_open(self.round)
        game.require_holding_cards(self.seat)
        if game.play.head == self.seat:
            raise AlreadyDone
        require_no_debt(game)

    def apply(self, game: Game) -> Game:
        return with_head(game, self.seat)

    def tell(self, game: Game) -> str:
        return _("The turn was given to %(name)s.", name=game.name(self.seat))


def buys_made(game: Game, seat: int) -> int:
    """In this round, where a buy is one discard and one card from the stock."""
    return game.play.za_ne_cards.get(seat, 0) // 2


def may_buy(game: Game, seat: int) -> bool:
    return game.rules.buys is None or buys_made(game, seat) < game.rules.buys


def nearest_asker(game: Game, head: int, askers: Collection[int]) -> int | None:
    """The discard goes to the asker nearest the Head's left."""
    return next((seat for seat in game.leftwards(head) if seat in askers and seat != head), None)


@dataclass(frozen=True, slots=True)
class DiscardsTaken(Tracking):
    """A buy, or za ne. `had` is the taker's extra cards so far, so two phones record it once."""

    round: int
    head: int
    taker: int
    discards: int
    had: int = 0

    def check(self, game: Game) -> None:
        require_turn_with_melds(game, self.round, self.head)
        game.require_holding_cards(self.taker)
        name = game.name(self.taker)
        if self.taker == self.head:
            raise Illegal(_("%(name)s has the turn, and simply draws the discard.", name=name))
        require(1 <= self.discards <= MAX_DISCARDS)
        if self.discards > 1 and not game.rules.buys_the_pile:
            raise Illegal(_("A buy takes the top discard alone."))
        has = game.play.za_ne_cards.get(self.taker, 0)
        if has == self.had + 2 * self.discards:
            raise AlreadyDone
        if has != self.had:
            raise Outdated(
                _("Another phone has just recorded %(name)s taking discards.", name=name)
            )
        if not may_buy(game, self.taker):
            raise Illegal(_("%(name)s has no buys left this round.", name=name))
        require_no_debt(game)

    def apply(self, game: Game) -> Game:
        extra = {**game.play.za_ne_cards, self.taker: self.had + 2 * self.discards}
        return with_head(game, self.head).with_play(za_ne_cards=extra)

    def tell(self, game: Game) -> str:
        return ngettext(
            "%(name)s takes %(num)s discard and draws %(num)s from the stock.",
            "%(name)s takes %(num)s discards and draws %(num)s from the stock.",
            self.discards,
            name=game.name(self.taker),
        )
