"""People who come and go, between rounds or in the middle of one."""

from abc import abstractmethod
from dataclasses import dataclass, field

from rules.errors import AlreadyDone, Illegal, Outdated, require
from rules.game.arrivals import Timing, dealt_in, without
from rules.game.events.base import ONCE_FALSE, Action
from rules.game.scores import MAX_POINTS
from rules.game.sheet import Move, Why
from rules.game.standings import Fate
from rules.game.state import Arrival, Game
from rules.language import Lazy, _, figure, ngettext, number
from rules.names import check_name, isolated
from rules.referee.playable import why_not_dealt
from rules.variants.ruleset import MAX_ROUNDS, Often

MAX_TOTAL = MAX_POINTS * 10
_CAME = {
    Why.JOINED: Lazy("%(name)s joined on %(total)s."),
    Why.BOUGHT_BACK: Lazy("%(name)s bought back in on %(total)s."),
} | dict.fromkeys((Why.RETURNED, Why.CAME_BACK), Lazy("%(name)s came back on %(total)s."))
_WAITS = {
    Why.JOINED: Lazy("%(name)s waits, and joins for round %(round)s on %(total)s."),
    Why.BOUGHT_BACK: Lazy("%(name)s waits, and buys back in for round %(round)s on %(total)s."),
    Why.RETURNED: Lazy("%(name)s waits, and comes back for round %(round)s on %(total)s."),
}


class _ComesIn(Action):
    timing: Timing

    @property
    @abstractmethod
    def arrival(self) -> Arrival:
        """Who comes in, and how."""

    def _check_arrival(self, game: Game) -> None:
        game.require_going_on()
        if game.waiting_as(game.name_of(self.arrival)):
            raise AlreadyDone
        if self.arrival.total is not None:
            check_starting_total(game, self.arrival.total)
        if self.timing.waits(game) and game.play.number == game.rules.last_round:
            raise Illegal(_("This is the last round, so a player can only be dealt in now."))
        _check_room_in_the_pack(game)

    def apply(self, game: Game) -> Game:
        kept = self.timing.keeping_the_deal(game)
        if self.timing.waits(game):
            return kept.with_play(arrivals=(*kept.play.arrivals, self.arrival))
        return dealt_in(kept, [self.arrival])

    def tell(self, game: Game) -> str:
        if not self.timing.waits(game):
            return _came_in(game, self.apply(game), self.arrival)
        # Translators: these two stand for the number in "joins for round 4 on 30".
        lowest, highest = _("the lowest total then"), _("the highest total then")
        worst = lowest if game.rules.highest_wins else highest
        total = worst if self.arrival.total is None else figure(self.arrival.total)
        name = isolated(game.name_of(self.arrival))
        return _WAITS[self.arrival.why].fill(name=name, round=game.play.number + 1, total=total)


@dataclass(frozen=True, slots=True)
class Joined(_ComesIn):
    """With no total, the player starts on the highest still in play."""

    name: str
    left_of: int
    total: int | None = None
    timing: Timing = Timing.AS_TRACKED

    @property
    def arrival(self) -> Arrival:
        return Arrival(Why.JOINED, self.left_of, self.name, self.total)

    def check(self, game: Game) -> None:
        game.require_going_on()
        check_name(self.name, game.taken_names)
        if len(game.taken_names) >= (most := game.rules.players[-1]):
            raise Illegal(_("This game seats at most %(most)s players.", most=most))
        game.require_seat(self.left_of)
        self._check_arrival(game)


@dataclass(frozen=True, slots=True)
class Returned(_ComesIn):
    """A leaver who missed a round comes back like a joiner, but never below their own total."""

    seat: int
    total: int | None = None
    timing: Timing = Timing.AS_TRACKED
    keeps_total: bool = field(default=True, metadata=ONCE_FALSE)

    @property
    def arrival(self) -> Arrival:
        return Arrival(Why.RETURNED, self.seat, total=self.total, keeps_total=self.keeps_total)

    def check(self, game: Game) -> None:
        game.require_seat(self.seat)
        player = game.standings.players[self.seat]
        if player.is_alive:
            raise AlreadyDone
        require(player.fate is Fate.LEFT)
        own = {"name": game.name(self.seat), "total": figure(player.total)}
        if game.is_at_limit(player.total - max(game.adjusted(self.seat), 0)):
            raise Illegal(_("%(name)s left on %(total)s, which is not below the limit.", **own))
        self._check_arrival(game)
        if self.total is not None and game.rules.cost(self.total - player.total) < 0:
            raise Illegal(
                _("%(name)s left on %(total)s, and cannot come back on a better total.", **own)
            )


@dataclass(frozen=True, slots=True)
class BoughtBack(_ComesIn):
    seat: int
    timing: Timing = Timing.AS_TRACKED

    @property
    def arrival(self) -> Arrival:
        return Arrival(Why.BOUGHT_BACK, self.seat)

    def check(self, game: Game) -> None:
        game.require_seat(self.seat)
        player, name = game.standings.players[self.seat], game.name(self.seat)
        if not game.rules.buy_back:
            raise Illegal(_("This game's house rules do not allow buying back in."))
        if player.is_alive:
            raise AlreadyDone
        require(player.fate is Fate.ELIMINATED)
        if player.bought_back and game.rules.buy_back is not Often.ANY:
            raise Illegal(_("%(name)s has bought back in once already.", name=name))
        self._check_arrival(game)


@dataclass(frozen=True, slots=True)
class Left(Action):
    seat: int
    timing: Timing = Timing.AS_TRACKED

    def check(self, game: Game) -> None:
        game.require_seat(self.seat)
        player, name = game.standings.players[self.seat], game.name(self.seat)
        if player.fate is Fate.LEFT:
            raise AlreadyDone
        game.require_going_on()
        if not player.is_alive:
            raise Illegal(_("%(name)s is no longer in the game.", name=name), self.seat)
        if (score := game.entries.get(self.seat)) and not score.sat_out:
            blanks = {"name": name, "score": score}
            raise Illegal(_("Save the round first, so that %(name)s's %(score)s counts.", **blanks))

    def apply(self, game: Game) -> Game:
        game = self.timing.keeping_the_deal(game)
        if self.seat in game.playing and len(game.playing) == 2:
            # One player cannot go on alone, so whoever waits is dealt in.
            game = dealt_in(game, game.waiting)
        return game.with_line(Move(Why.LEFT, self.seat))

    def tell(self, game: Game) -> str:
        name, total = game.name(self.seat), figure(game.total(self.seat))
        return _("%(name)s left the game on %(total)s.", name=name, total=total)


@dataclass(frozen=True, slots=True)
class _OfWaiting(Action):
    """A joiner has no seat until they come in, so whoever waits is known by name."""

    round: int
    name: str

    def check(self, game: Game) -> None:
        game.require_open(self.round)
        if game.waiting_as(self.name) is None:
            raise Outdated(_("%(name)s is not waiting now.", name=isolated(self.name)))

    def _arrival(self, game: Game) -> Arrival:
        return next(each for each in game.waiting if game.name_of(each) == self.name)


@dataclass(frozen=True, slots=True)
class DealtIn(_OfWaiting):
    def check(self, game: Game) -> None:
        if self.name in (game.names[seat] for seat in game.playing):
            raise AlreadyDone
        _OfWaiting.check(self, game)

    def apply(self, game: Game) -> Game:
        return dealt_in(game, [self._arrival(game)])

    def tell(self, game: Game) -> str:
        return _came_in(game, self.apply(game), self._arrival(game))

    def label(self, game: Game) -> str:
        """After a household's renaming, nobody may be waiting under this name."""
        return _("%(name)s was dealt in.", name=isolated(self.name))


@dataclass(frozen=True, slots=True)
class StoppedWaiting(_OfWaiting):
    """They will not come in after all."""

    def apply(self, game: Game) -> Game:
        arrival = self._arrival(game)
        if arrival.why is Why.CAME_BACK:
            return game.with_line(Move(Why.LEFT, arrival.seat))
        return without(game, arrival)

    def tell(self, game: Game) -> str:
        return _("%(name)s is not coming in after all.", name=isolated(self.name))


def _check_room_in_the_pack(game: Game) -> None:
    """A pack that a family has typed does not grow for one more player."""
    made = min(player.completed for player in game.standings.players if player.is_alive)
    to_come = game.rules.contracts[made if game.rules.own_pace else game.play.number - 1 :]
    dealt = max((contract.dealt for contract in to_come), default=0)
    players = len(game.playing) + len(game.waiting) + 1
    decks = max(game.decks, game.rules.decks(players))
    if reason := why_not_dealt(game.rules, dealt, players, decks):
        raise Illegal(_("These rules have no cards for another player.") + f" {reason}")


def _came_in(before: Game, after: Game, arrival: Arrival) -> str:
    name = before.name_of(arrival)
    seat = after.names.index(name) if arrival.why is Why.JOINED else arrival.seat
    came = _CAME[arrival.why].fill(name=isolated(name), total=figure(after.total(seat)))
    pack = ngettext("Shuffle %(num)s deck now.", "Shuffle %(num)s decks now.", after.decks)
    return f"{came} {pack}" if after.decks > before.decks else came


def check_starting_total(game: Game, total: int) -> None:
    top = game.rules.limit if game.rules.has_limit else MAX_TOTAL
    bottom = game.rules.lowest_score * MAX_ROUNDS if game.rules.has_cards else -MAX_TOTAL
    if total >= top:
        raise Illegal(_("A starting total must be below %(total)s.", total=number(top)))
    if total < bottom:
        raise Illegal(_("A starting total cannot be below %(total)s.", total=figure(bottom)))
