"""Melds on the table: going down, playing off and freeing a Solasigh."""

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from rules.cards.card import MAX_HAND, Card
from rules.errors import AlreadyDone, Illegal, Outdated, require
from rules.game.events.base import Tracking
from rules.game.events.turns import require_no_debt, require_turn_with_melds, with_head
from rules.game.state import Debt, Game, Laid
from rules.language import _, listed
from rules.referee.melds import Meld, extended, fault, is_complete, meets, meld_name, swapped
from rules.referee.pack import check_pack
from rules.referee.phrases import described


@dataclass(frozen=True, slots=True)
class WentDown(Tracking):
    """With no melds, the player is marked as down and the cards may follow later."""

    round: int
    seat: int
    melds: tuple[Meld, ...] = ()

    def check(self, game: Game) -> None:
        require_turn_with_melds(game, self.round, self.seat)
        laid = tuple(laid.meld for laid in game.play.melds if laid.owner == self.seat)
        if self.seat in game.play.down and self.melds in ((), laid):
            raise AlreadyDone
        if laid:
            raise Illegal(
                _(
                    "%(name)s is already down, and goes down only once a round. "
                    "Tap a meld on the table to add to it or to enter it again.",
                    name=game.name(self.seat),
                )
            )
        require_no_debt(game, unless=self.seat)
        if not self.melds:
            return
        for meld in self.melds:
            _require_legal(game, meld)
        if wanted := _unmet_contract(game, self.seat, self.melds):
            raise Illegal(_("That does not meet the contract: %(contract)s.", contract=wanted))
        if sum(len(meld.cards) for meld in self.melds) > MAX_HAND:
            raise Illegal(_("A hand has at most %(most)s cards.", most=MAX_HAND))
        _check_table(game, self.apply(game).play.melds)

    def apply(self, game: Game) -> Game:
        play = game.play
        melds = (*play.melds, *(Laid(self.seat, meld) for meld in self.melds))
        game = game if self.seat in play.down else with_head(game, self.seat)
        return game.with_play(down=play.down | {self.seat}, melds=melds, debt=None)

    def tell(self, game: Game) -> str:
        melds = listed(described(meld, game.rules) for meld in self.melds)
        with_melds = _("%(name)s went down with %(melds)s.", name=game.name(self.seat), melds=melds)
        return with_melds if melds else self.label(game)

    def label(self, game: Game) -> str:
        return _("%(name)s went down.", name=game.name(self.seat))


@dataclass(frozen=True, slots=True)
class _OnMeld(Tracking):
    """`before` is the meld as the phone showed it, so that two phones record a card once."""

    round: int
    index: int
    before: Meld

    @abstractmethod
    def result(self) -> Meld:
        """The meld afterwards."""

    def _check_meld(self, game: Game) -> None:
        if not 0 <= self.index < len(game.play.melds):
            raise Outdated(_("That meld is no longer on the table."))
        now = game.play.melds[self.index].meld
        if now == self.result():
            raise AlreadyDone
        if now != self.before:
            raise Outdated(_("Another phone has just changed that meld. Look at it again."))

    def _melds_after(self, game: Game) -> tuple[Laid, ...]:
        melds = list(game.play.melds)
        melds[self.index] = replace(melds[self.index], meld=self.result())
        return tuple(melds)

    def _owner(self, game: Game) -> int:
        return game.play.melds[self.index].owner


@dataclass(frozen=True, slots=True)
class PlayedOff(_OnMeld):
    seat: int
    card: Card
    low_end: bool = False

    def result(self) -> Meld:
        return extended(self.before, self.card, self.low_end)

    def check(self, game: Game) -> None:
        require_turn_with_melds(game, self.round, self.seat)
        self._check_meld(game)
        if self.seat not in game.play.down:
            raise Illegal(_("%(name)s must go down before playing off.", name=game.name(self.seat)))
        require_no_debt(game)
        if is_complete(self.before, game.rules):
            raise Illegal(_("That meld is complete, and takes nothing more."))
        _require_legal(game, self.result())
        _check_table(game, self._melds_after(game))

    def apply(self, game: Game) -> Game:
        return with_head(game, self.seat).with_play(melds=self._melds_after(game))

    def tell(self, game: Game) -> str:
        return _(
            "%(name)s played %(card)s on %(owner)s's meld.",
            name=game.name(self.seat),
            owner=game.name(self._owner(game)),
            card=game.rules.faces.mention(self.card),
        )


@dataclass(frozen=True, slots=True)
class SolasighFreed(_OnMeld):
    seat: int
    card: Card
    place: int

    @property
    def freed(self) -> Card:
        return self.before.cards[self.place]

    def result(self) -> Meld:
        return swapped(self.before, self.place, self.card)

    def check(self, game: Game) -> None:
        require_turn_with_melds(game, self.round, self.seat)
        wilds = [at for at, card in enumerate(self.before.cards) if game.rules.is_wild(card)]
        require(self.place in wilds and not game.rules.is_wild(self.card))
        self._check_meld(game)
        require_no_debt(game, unless=self.seat)
        if fault(self.result(), game.rules):
            card = game.rules.faces.mention(self.card)
            raise Illegal(_("That wild card does not stand for %(card)s.", card=card))
        _check_table(game, self._melds_after(game))

    def apply(self, game: Game) -> Game:
        play, debt = game.play, None
        if self.seat not in play.down:
            owed = play.debt and play.debt.seat == self.seat
            debt = play.debt if owed else Debt(self.seat, play.melds)
        return with_head(game, self.seat).with_play(melds=self._melds_after(game), debt=debt)

    def tell(self, game: Game) -> str:
        return _(
            "%(name)s freed %(wild)s from %(owner)s's meld with %(card)s.",
            name=game.name(self.seat),
            owner=game.name(self._owner(game)),
            card=game.rules.faces.mention(self.card),
            wild=game.rules.faces.mention(self.freed),
        )


@dataclass(frozen=True, slots=True)
class MeldEnteredAgain(_OnMeld):
    """The table played on without tapping, and brings a stale meld up to date."""

    meld: Meld

    def result(self) -> Meld:
        return self.meld

    def check(self, game: Game) -> None:
        game.require_open(self.round)
        self._check_meld(game)
        if type(self.meld) is not type(self.before):
            kind = meld_name(self.before, game.rules)
            raise Illegal(_("A meld cannot change its kind: %(kind)s.", kind=kind))
        _require_legal(game, self.meld)
        owner = self._owner(game)
        melds = [laid.meld for laid in self._melds_after(game) if laid.owner == owner]
        if wanted := _unmet_contract(game, owner, melds):
            raise Illegal(_("That is too short for the contract: %(contract)s.", contract=wanted))
        # The other melds may be stale too, so only this one is held to the pack.
        check_pack(self.meld.cards, game.rules, game.decks)

    def apply(self, game: Game) -> Game:
        game, debt = game.with_play(melds=self._melds_after(game)), game.play.debt
        if debt is None:
            return game
        # Taking the swap back must not bring the stale meld back with it.
        before = self._melds_after(game.with_play(melds=debt.melds_before))
        return game.with_play(debt=replace(debt, melds_before=before))

    def tell(self, game: Game) -> str:
        owner, meld = game.name(self._owner(game)), described(self.meld, game.rules)
        return _("%(owner)s's meld is now %(meld)s.", owner=owner, meld=meld)


@dataclass(frozen=True, slots=True)
class SwapTakenBack(Tracking):
    round: int

    def check(self, game: Game) -> None:
        game.require_open(self.round)
        if game.play.debt is None:
            raise AlreadyDone

    def apply(self, game: Game) -> Game:
        debt = game.play.debt
        return game.with_play(melds=debt.melds_before, debt=None) if debt else game

    def tell(self, game: Game) -> str:
        return _("The swap was taken back, and the wild card returned to its meld.")


def _unmet_contract(game: Game, seat: int, melds: Sequence[Meld]) -> str:
    contract = game.contract_of(seat)
    return contract.in_short(game.rules.faces) if contract and not meets(melds, contract) else ""


def _require_legal(game: Game, meld: Meld) -> None:
    if reason := fault(meld, game.rules):
        raise Illegal(reason)


def _check_table(game: Game, melds: Iterable[Laid]) -> None:
    """Only new cards are held to the pack: stale ones already there must block nothing else."""
    before = [card for laid in game.play.melds for card in laid.meld.cards]
    after = [card for laid in melds for card in laid.meld.cards]
    grown = [card for card in after if after.count(card) > before.count(card)]
    try:
        check_pack(grown, game.rules, game.decks)
    except Illegal as refusal:
        if set(grown).isdisjoint(before):
            raise
        advice = _("That counts the melds on the table: if one is stale, enter it again.")
        raise Illegal(f"{refusal} {advice}") from refusal
