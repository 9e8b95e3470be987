"""Melds on the table: going down, playing off and freeing a Solasigh."""

from abc import abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass, replace

from rules.cards.card import MAX_HAND, Card
from rules.errors import AlreadyDone, Illegal, Outdated
from rules.game.events.base import Tracking
from rules.game.events.turns import require_no_debt, require_turn_with_melds, with_head
from rules.game.state import Debt, Game, Laid
from rules.language import listed
from rules.referee.melds import Meld, extended, fault, is_complete, meets, meld_name, swapped
from rules.referee.pack import check_pack
from rules.referee.phrases import any_wild, card_name, described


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
            raise AlreadyDone(f"{game.name(self.seat)} is already down.")
        if laid:
            raise Illegal(
                f"{game.name(self.seat)} is already down, and goes down only once a round. "
                "Tap a meld on the table to add to it or to enter it again."
            )
        require_no_debt(game, unless=self.seat)
        if self.melds:
            self._check_contract(game)

    def _check_contract(self, game: Game) -> None:
        contract = game.contract_of(self.seat)
        for meld in self.melds:
            _require_legal(game, meld)
        if contract and not meets(self.melds, contract):
            wanted = contract.in_short(game.rules.faces, " and ")
            raise Illegal(f"The contract is {wanted}, no more and no fewer.")
        if sum(len(meld.cards) for meld in self.melds) > MAX_HAND:
            raise Illegal(f"A hand has at most {MAX_HAND} cards.")
        _check_table(game, self.apply(game).play.melds)

    def apply(self, game: Game) -> Game:
        play = game.play
        melds = (*play.melds, *(Laid(self.seat, meld) for meld in self.melds))
        game = game if self.seat in play.down else with_head(game, self.seat)
        return game.with_play(down=play.down | {self.seat}, melds=melds, debt=None)

    def label(self, game: Game) -> str:
        return f"{game.name(self.seat)} going down"

    def tell(self, game: Game) -> str:
        melds = listed(described(meld, game.rules) for meld in self.melds)
        return f"{game.name(self.seat)} went down{f' with {melds}' if melds else ''}."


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
            raise Outdated("That meld is no longer on the table.")
        now = game.play.melds[self.index].meld
        if now == self.result():
            raise AlreadyDone("The meld already lies so.")
        if now != self.before:
            raise Outdated("Another phone has just changed that meld. Look at it again.")

    def _melds_after(self, game: Game) -> tuple[Laid, ...]:
        melds = list(game.play.melds)
        melds[self.index] = replace(melds[self.index], meld=self.result())
        return tuple(melds)

    def _whose(self, game: Game) -> str:
        owner = game.play.melds[self.index].owner
        return f"{game.name(owner)}'s {meld_name(self.before, game.rules)}"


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
            raise Illegal(f"{game.name(self.seat)} must go down before playing off.")
        require_no_debt(game)
        if is_complete(self.before, game.rules):
            name = meld_name(self.before, game.rules)
            raise Illegal(f"That {name} is complete, and takes nothing more.")
        _require_legal(game, self.result())
        _check_table(game, self._melds_after(game))

    def apply(self, game: Game) -> Game:
        return with_head(game, self.seat).with_play(melds=self._melds_after(game))

    def label(self, game: Game) -> str:
        return f"{game.name(self.seat)}'s {game.rules.faces.say(self.card)}"

    def tell(self, game: Game) -> str:
        card = game.rules.faces.say(self.card)
        return f"{game.name(self.seat)} played the {card} on {self._whose(game)}."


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
        if self.place not in wilds or game.rules.is_wild(self.card):
            raise Illegal(f"Only a natural card frees a {_wild(game)}, from where one lies.")
        self._check_meld(game)
        require_no_debt(game, unless=self.seat)
        if fault(self.result(), game.rules):
            card = game.rules.faces.say(self.card)
            raise Illegal(f"That {_wild(game)} does not stand for the {card}.")
        _check_table(game, self._melds_after(game))

    def apply(self, game: Game) -> Game:
        play, debt = game.play, None
        if self.seat not in play.down:
            owed = play.debt and play.debt.seat == self.seat
            debt = play.debt if owed else Debt(self.seat, play.melds)
        return with_head(game, self.seat).with_play(melds=self._melds_after(game), debt=debt)

    def label(self, game: Game) -> str:
        return f"{game.name(self.seat)} freeing a {_wild(game)}"

    def tell(self, game: Game) -> str:
        freed = card_name(self.freed, game.rules.faces)
        return (
            f"{game.name(self.seat)} freed {freed} from {self._whose(game)} "
            f"with the {game.rules.faces.say(self.card)}."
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
            raise Illegal(f"That meld is a {meld_name(self.before, game.rules)}, and stays one.")
        _require_legal(game, self.meld)
        owner = game.play.melds[self.index].owner
        melds = [laid.meld for laid in self._melds_after(game) if laid.owner == owner]
        contract = game.contract_of(game.play.melds[self.index].owner)
        if contract and not meets(melds, contract):
            wanted = contract.in_short(game.rules.faces, " and ")
            raise Illegal(f"The contract is {wanted}, so that is too short.")
        # The other melds may be stale too, so only this one is held to the pack.
        check_pack(self.meld.cards, game.rules, game.decks)

    def apply(self, game: Game) -> Game:
        game, debt = game.with_play(melds=self._melds_after(game)), game.play.debt
        if debt is None:
            return game
        # Taking the swap back must not bring the stale meld back with it.
        before = self._melds_after(game.with_play(melds=debt.melds_before))
        return game.with_play(debt=replace(debt, melds_before=before))

    def label(self, game: Game) -> str:
        return f"entering {self._whose(game)} again"

    def tell(self, game: Game) -> str:
        return f"{self._whose(game)} is now {described(self.meld, game.rules)}."


@dataclass(frozen=True, slots=True)
class SwapTakenBack(Tracking):
    round: int

    def check(self, game: Game) -> None:
        game.require_open(self.round)
        if game.play.debt is None:
            raise AlreadyDone("There is no swap to take back.")

    def apply(self, game: Game) -> Game:
        debt = game.play.debt
        return game.with_play(melds=debt.melds_before, debt=None) if debt else game

    def label(self, game: Game) -> str:
        return "taking the swap back"

    def tell(self, game: Game) -> str:
        return f"The swap was taken back, and the {_wild(game)} returned to its meld."


def _wild(game: Game) -> str:
    return any_wild(game.rules)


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
        raise Illegal(
            f"{refusal} That counts the melds on the table: if one is stale, enter it again."
        ) from refusal
