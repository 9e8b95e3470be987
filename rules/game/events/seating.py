"""What the players are called, where they sit, and who deals."""

from dataclasses import dataclass, field, replace

from rules.errors import AlreadyDone, Illegal, Outdated
from rules.game.arrivals import Timing
from rules.game.events.base import ONCE_FALSE, Action
from rules.game.state import Game, Play
from rules.names import check_name, isolated


@dataclass(frozen=True, slots=True)
class Renamed(Action):
    """Joiners who wait are numbered on from the last seat."""

    seat: int
    name: str

    def check(self, game: Game) -> None:
        if self.seat not in range(len(game.taken_names)):
            raise Illegal("Choose one of the players.")
        if game.taken_names[self.seat] == self.name:
            raise AlreadyDone("That is already the name.")
        check_name(self.name, game.taken_names[: self.seat] + game.taken_names[self.seat + 1 :])

    def apply(self, game: Game) -> Game:
        names = game.taken_names
        return game.with_names((*names[: self.seat], self.name, *names[self.seat + 1 :]))

    def label(self, game: Game) -> str:
        return f"renaming {isolated(game.taken_names[self.seat])}"

    def tell(self, game: Game) -> str:
        return f"{isolated(game.taken_names[self.seat])} is now called {isolated(self.name)}."


@dataclass(frozen=True, slots=True)
class NamesChanged(Action):
    """All of `taken_names` at once, so that one player can take the name that another gives up."""

    names: tuple[str, ...]

    def check(self, game: Game) -> None:
        if len(self.names) != len(game.taken_names):
            raise Outdated("The players have changed since then, so nobody was renamed.")
        if self.names == game.taken_names:
            raise AlreadyDone("Those are already the names.")
        for each in self._each(game):
            check_name(each.name, self.names[: each.seat] + self.names[each.seat + 1 :])

    def _each(self, game: Game) -> list[Renamed]:
        old = game.taken_names
        return [Renamed(seat, name) for seat, name in enumerate(self.names) if name != old[seat]]

    def apply(self, game: Game) -> Game:
        return game.with_names(self.names)

    def label(self, game: Game) -> str:
        each = self._each(game)
        return each[0].label(game) if len(each) == 1 else "the change of names"

    def tell(self, game: Game) -> str:
        return " ".join(each.tell(game) for each in self._each(game))


@dataclass(frozen=True, slots=True)
class Reseated(Action):
    order: tuple[int, ...]
    timing: Timing = Timing.AS_TRACKED

    def check(self, game: Game) -> None:
        game.require_going_on()
        if sorted(self.order) != sorted(game.order):
            raise Illegal("Every player needs exactly one seat.")
        if self.order == game.order:
            raise AlreadyDone("They already sit so.")

    def apply(self, game: Game) -> Game:
        return replace(self.timing.keeping_the_deal(game), order=self.order)

    def label(self, game: Game) -> str:
        return "the change of seats"

    def tell(self, game: Game) -> str:
        return f"The order of play is now {', '.join(map(game.name, self.order))}."


@dataclass(frozen=True, slots=True)
class DealerChosen(Action):
    round: int
    seat: int

    def check(self, game: Game) -> None:
        game.require_open(self.round)
        game.require_playing(self.seat)
        if game.dealer == self.seat:
            raise AlreadyDone(f"{game.name(self.seat)} already deals.")

    def apply(self, game: Game) -> Game:
        deal = game.play.deal and replace(game.play.deal, dealer=self.seat)
        return game.with_play(chosen_dealer=self.seat, deal=deal)

    def label(self, game: Game) -> str:
        return f"making {game.name(self.seat)} the dealer"

    def tell(self, game: Game) -> str:
        return f"{game.name(self.seat)} deals round {self.round}."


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
                raise AlreadyDone("Nothing has been played since the deal.")
            raise Outdated("The round has moved on, so it was not dealt again.")

    def apply(self, game: Game) -> Game:
        old = game.with_deal_kept().play
        # The turns go on counting, so that a screen from before the redeal is known as stale.
        fresh = Play(old.number, turn=old.turn + 1, deal=old.deal, arrivals=old.arrivals)
        kept = {seat: old.entries[seat] for seat in game.sitting_out if self.skips_sitters}
        return replace(game, play=replace(fresh, redeals=old.redeals + 1, entries=kept))

    def label(self, game: Game) -> str:
        return "the redeal"

    def tell(self, game: Game) -> str:
        is_cleared = self.apply(game).entries != game.entries
        scores = " Its scores so far are cleared." if is_cleared else ""
        return f"{game.name(game.dealer)} deals round {self.round} again.{scores}"
