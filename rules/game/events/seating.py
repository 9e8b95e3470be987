"""What the players are called, where they sit, and who deals."""

from dataclasses import dataclass, field, replace

from rules.errors import AlreadyDone, Outdated, require
from rules.game.arrivals import Timing
from rules.game.events.base import ONCE_FALSE, Action
from rules.game.state import Game, Play
from rules.language import _
from rules.names import check_name, isolated


@dataclass(frozen=True, slots=True)
class Renamed(Action):
    """Joiners who wait are numbered on from the last seat."""

    seat: int
    name: str

    def check(self, game: Game) -> None:
        require(self.seat in range(len(game.taken_names)))
        if game.taken_names[self.seat] == self.name:
            raise AlreadyDone
        check_name(self.name, game.taken_names[: self.seat] + game.taken_names[self.seat + 1 :])

    def apply(self, game: Game) -> Game:
        names = game.taken_names
        return game.with_names((*names[: self.seat], self.name, *names[self.seat + 1 :]))

    def tell(self, game: Game) -> str:
        old, new = isolated(game.taken_names[self.seat]), isolated(self.name)
        return _("%(old)s is now called %(new)s.", old=old, new=new)


@dataclass(frozen=True, slots=True)
class NamesChanged(Action):
    """All of `taken_names` at once, so that one player can take the name that another gives up."""

    names: tuple[str, ...]

    def check(self, game: Game) -> None:
        if len(self.names) != len(game.taken_names):
            raise Outdated(_("The players have changed since then, so nobody was renamed."))
        if self.names == game.taken_names:
            raise AlreadyDone
        for each in self._each(game):
            check_name(each.name, self.names[: each.seat] + self.names[each.seat + 1 :])

    def _each(self, game: Game) -> list[Renamed]:
        old = game.taken_names
        return [Renamed(seat, name) for seat, name in enumerate(self.names) if name != old[seat]]

    def apply(self, game: Game) -> Game:
        return game.with_names(self.names)

    def tell(self, game: Game) -> str:
        return " ".join(each.tell(game) for each in self._each(game))

    def label(self, game: Game) -> str:
        return self.tell(game) if len(self._each(game)) == 1 else _("The names changed.")


@dataclass(frozen=True, slots=True)
class Reseated(Action):
    order: tuple[int, ...]
    timing: Timing = Timing.AS_TRACKED

    def check(self, game: Game) -> None:
        game.require_going_on()
        require(sorted(self.order) == sorted(game.order))
        if self.order == game.order:
            raise AlreadyDone

    def apply(self, game: Game) -> Game:
        return replace(self.timing.keeping_the_deal(game), order=self.order)

    def tell(self, game: Game) -> str:
        names = ", ".join(map(game.name, self.order))
        return _("The order of play is now %(names)s.", names=names)

    def label(self, game: Game) -> str:
        return _("The order of play changed.")


@dataclass(frozen=True, slots=True)
class DealerChosen(Action):
    round: int
    seat: int

    def check(self, game: Game) -> None:
        game.require_open(self.round)
        game.require_playing(self.seat)
        if game.dealer == self.seat:
            raise AlreadyDone

    def apply(self, game: Game) -> Game:
        deal = game.play.deal and replace(game.play.deal, dealer=self.seat)
        return game.with_play(chosen_dealer=self.seat, deal=deal)

    def tell(self, game: Game) -> str:
        return _("%(name)s deals round %(round)s.", name=game.name(self.seat), round=self.round)


@dataclass(frozen=True, slots=True)
class Redealt(Action):
    """The same dealer deals the round again. `turn` is the turn that the phone showed."""

    round: int
    turn: int
    skips_sitters: bool = field(default=True, metadata=ONCE_FALSE)

    def check(self, game: Game) -> None:
        game.require_open(self.round)
        # A page from since the last redeal is obeyed, as a phone may hold cards that are not sent.
        if self.turn != game.play.turn:
            if game.play.head is None and not game.has_scores and game.play.deal:
                raise AlreadyDone
            raise Outdated(_("The round has moved on, so it was not dealt again."))

    def apply(self, game: Game) -> Game:
        old = game.with_deal_kept().play
        # The turns go on counting, so that a screen from before the redeal is known as stale.
        fresh = Play(old.number, turn=old.turn + 1, deal=old.deal, arrivals=old.arrivals)
        kept = {seat: old.entries[seat] for seat in game.sitting_out if self.skips_sitters}
        return replace(game, play=replace(fresh, redeals=old.redeals + 1, entries=kept))

    def tell(self, game: Game) -> str:
        dealer = game.name(game.dealer)
        again = _("%(name)s deals round %(round)s again.", name=dealer, round=self.round)
        cleared = _("Its scores so far are cleared.")
        return again if self.apply(game).entries == game.entries else f"{again} {cleared}"
