"""Penalties and bonuses, each a line of its own on the sheet."""

from dataclasses import dataclass, replace

from rules.errors import AlreadyDone, Illegal, Outdated
from rules.game.arrivals import Timing, read_again
from rules.game.events.base import Action
from rules.game.scores import MAX_POINTS
from rules.game.sheet import Adjustment
from rules.game.state import Game
from rules.names import isolated, tidy

MAX_REASON = 60


@dataclass(frozen=True, slots=True)
class Adjusted(Action):
    """`had` is the number of adjustments so far, so that two phones record one once."""

    round: int
    adjustment: Adjustment
    had: int = 0

    def check(self, game: Game) -> None:
        if self.adjustment in game.given[self.had :]:
            raise AlreadyDone("That is already on the sheet.")
        self._check_round(game)
        if not self.adjustment.points:
            raise Illegal("A penalty or bonus is at least 1 point.")
        _check_adjustment(self.adjustment)

    def _check_round(self, game: Game) -> None:
        game.require_open(self.round)
        game.require_playing(self.adjustment.seat)

    def apply(self, game: Game) -> Game:
        return replace(game.with_line(self.adjustment), given=(*game.given, self.adjustment))

    def label(self, game: Game) -> str:
        return f"{game.name(self.adjustment.seat)}'s {self.adjustment.kind(game.rules)}"

    def tell(self, game: Game) -> str:
        return f"{described(game, self.adjustment)}."


@dataclass(frozen=True, slots=True)
class RoundAdjusted(Adjusted):
    """A penalty or bonus that counts with a saved round."""

    timing: Timing = Timing.AS_TRACKED

    def _check_round(self, game: Game) -> None:
        if not 1 <= self.round < game.play.number:
            raise Outdated(f"Round {self.round} is not saved, so nothing was changed.")
        game.require_seat(self.adjustment.seat)
        if self.adjustment.seat not in game.standings.rounds[self.round - 1].playing:
            raise Illegal(f"{game.name(self.adjustment.seat)} did not play round {self.round}.")

    def apply(self, game: Game) -> Game:
        at = game.lines.index(game.standings.rounds[self.round - 1].round)
        kept = replace(self.timing.keeping_the_deal(game), given=(*game.given, self.adjustment))
        lines = (*game.lines[:at], self.adjustment, *game.lines[at:])
        return read_again(game, replace(kept, lines=lines), self.timing)

    def tell(self, game: Game) -> str:
        return f"In round {self.round}, {described(game, self.adjustment)}."


@dataclass(frozen=True, slots=True)
class AdjustmentCorrected(Action):
    """`index` counts the game's adjustments from 0. One of no points is off the sheet."""

    index: int
    before: Adjustment
    after: Adjustment
    timing: Timing = Timing.AS_TRACKED

    def check(self, game: Game) -> None:
        now = game.adjustments[self.index : self.index + 1] if self.index >= 0 else []
        if now == [self.after]:
            raise AlreadyDone("Nothing is changed yet.")
        if now != [self.before]:
            raise Outdated("Another phone has just changed that line. Look at it again.")
        game.require_seat(self.after.seat)
        if self.after.seat not in seats_at_adjustment(game, self.index):
            raise Illegal(f"{game.name(self.after.seat)} had not joined by then.")
        _check_adjustment(self.after)

    def apply(self, game: Game) -> Game:
        at = _place_on_sheet(game, self.index)
        kept = self.timing.keeping_the_deal(game)
        lines = (*game.lines[:at], self.after, *game.lines[at + 1 :])
        return read_again(game, replace(kept, lines=lines), self.timing)

    def label(self, game: Game) -> str:
        return f"the correction of {game.name(self.before.seat)}'s {self.before.kind(game.rules)}"

    def tell(self, game: Game) -> str:
        name, kind = game.name(self.before.seat), self.before.kind(game.rules)
        was = f"{name}'s {kind} of {abs(self.before.points)}"
        if not self.after.points:
            return f"{was} was taken off the sheet."
        return f"{was} was corrected. {described(game, self.after)}."


def described(game: Game, adjustment: Adjustment) -> str:
    reason = f": {isolated(adjustment.reason.rstrip('.'))}" if adjustment.reason else ""
    name = game.name(adjustment.seat)
    return f"{name} gets a {adjustment.kind(game.rules)} of {abs(adjustment.points)}{reason}"


def seats_at_adjustment(game: Game, index: int) -> range:
    earlier = replace(game, lines=game.lines[: _place_on_sheet(game, index)])
    return range(len(earlier.with_sheet_read_again().standings.players))


def _place_on_sheet(game: Game, index: int) -> int:
    return [at for at, line in enumerate(game.lines) if isinstance(line, Adjustment)][index]


def _check_adjustment(adjustment: Adjustment) -> None:
    reason = adjustment.reason
    if abs(adjustment.points) > MAX_POINTS:
        raise Illegal(f"A penalty or bonus is at most {MAX_POINTS:,} points.")
    if len(reason) > MAX_REASON:
        raise Illegal(f"A reason has at most {MAX_REASON} characters. This has {len(reason)}.")
    if reason != tidy(reason):
        raise Illegal("A reason is one line of plain text.")
