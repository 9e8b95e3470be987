"""Penalties and bonuses, each a line of its own on the sheet."""

from dataclasses import dataclass, replace

from rules.errors import AlreadyDone, Illegal, Outdated
from rules.game.arrivals import Timing, read_again
from rules.game.events.base import Action
from rules.game.scores import MAX_POINTS
from rules.game.sheet import Adjustment
from rules.game.state import Game
from rules.language import _, number
from rules.names import check_text, isolated

MAX_REASON = 60


@dataclass(frozen=True, slots=True)
class Adjusted(Action):
    """`had` is the number of adjustments so far, so that two phones record one once."""

    round: int
    adjustment: Adjustment
    had: int = 0

    def check(self, game: Game) -> None:
        if self.adjustment in game.given[self.had :]:
            raise AlreadyDone
        self._check_round(game)
        if not self.adjustment.points:
            raise Illegal(_("A penalty or bonus is at least 1 point."))
        _check_adjustment(self.adjustment)

    def _check_round(self, game: Game) -> None:
        game.require_open(self.round)
        game.require_playing(self.adjustment.seat)

    def apply(self, game: Game) -> Game:
        return replace(game.with_line(self.adjustment), given=(*game.given, self.adjustment))

    def tell(self, game: Game) -> str:
        return _described(game, self.adjustment)


@dataclass(frozen=True, slots=True)
class RoundAdjusted(Adjusted):
    """A penalty or bonus that counts with a saved round."""

    timing: Timing = Timing.AS_TRACKED

    def _check_round(self, game: Game) -> None:
        game.require_saved(self.round)
        game.require_seat(seat := self.adjustment.seat)
        if seat not in game.standings.rounds[self.round - 1].playing:
            raise Illegal(_("%(name)s did not play that round.", name=game.name(seat)))

    def apply(self, game: Game) -> Game:
        at = game.lines.index(game.standings.rounds[self.round - 1].round)
        kept = replace(self.timing.keeping_the_deal(game), given=(*game.given, self.adjustment))
        lines = (*game.lines[:at], self.adjustment, *game.lines[at:])
        return read_again(game, replace(kept, lines=lines), self.timing)

    def tell(self, game: Game) -> str:
        corrected = _("Round %(round)s was corrected.", round=self.round)
        return f"{corrected} {_described(game, self.adjustment)}"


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
            raise AlreadyDone
        if now != [self.before]:
            raise Outdated(_("Another phone has just changed that line. Look at it again."))
        game.require_seat(self.after.seat)
        if self.after.seat not in seats_at_adjustment(game, self.index):
            raise Illegal(_("%(name)s had not joined by then.", name=game.name(self.after.seat)))
        _check_adjustment(self.after)

    def apply(self, game: Game) -> Game:
        at = _place_on_sheet(game, self.index)
        kept = self.timing.keeping_the_deal(game)
        lines = (*game.lines[:at], self.after, *game.lines[at + 1 :])
        return read_again(game, replace(kept, lines=lines), self.timing)

    def tell(self, game: Game) -> str:
        blanks = {"name": game.name(self.before.seat), "points": abs(self.before.points)}
        if self.before.kind(game.rules) == "bonus":
            off = _("%(name)s's bonus of %(points)s was taken off the sheet.", **blanks)
        else:
            off = _("%(name)s's penalty of %(points)s was taken off the sheet.", **blanks)
        return f"{off} {_described(game, self.after)}" if self.after.points else off


def _described(game: Game, adjustment: Adjustment) -> str:
    name, points = game.name(adjustment.seat), abs(adjustment.points)
    if adjustment.kind(game.rules) == "bonus":
        gets = _("%(name)s gets a bonus of %(points)s.", name=name, points=points)
    else:
        gets = _("%(name)s gets a penalty of %(points)s.", name=name, points=points)
    why = _("Reason: %(reason)s.", reason=isolated(adjustment.reason.rstrip(".")))
    return f"{gets} {why}" if adjustment.reason else gets


def seats_at_adjustment(game: Game, index: int) -> range:
    earlier = replace(game, lines=game.lines[: _place_on_sheet(game, index)])
    return range(len(earlier.with_sheet_read_again().standings.players))


def _place_on_sheet(game: Game, index: int) -> int:
    return [at for at, line in enumerate(game.lines) if isinstance(line, Adjustment)][index]


def _check_adjustment(adjustment: Adjustment) -> None:
    if abs(adjustment.points) > MAX_POINTS:
        raise Illegal(_("A penalty or bonus is at most %(most)s points.", most=number(MAX_POINTS)))
    check_text(adjustment.reason, MAX_REASON)
