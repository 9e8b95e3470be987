"""People who come and go, between rounds or in the middle of one."""

from abc import abstractmethod
from dataclasses import dataclass, field

from rules.errors import AlreadyDone, Illegal, Outdated
from rules.game.arrivals import Timing, arrived, dealt_in, without
from rules.game.events.base import ONCE_FALSE, Action
from rules.game.scores import MAX_POINTS
from rules.game.sheet import Move, Why
from rules.game.standings import Fate
from rules.game.state import Arrival, Game
from rules.language import figure
from rules.names import check_name, isolated
from rules.referee.playable import why_not_dealt
from rules.variants.ruleset import MAX_ROUNDS, Often

MAX_TOTAL = MAX_POINTS * 10
_CAME = {Why.JOINED: "joined", Why.BOUGHT_BACK: "bought back in"}
_COMES = {Why.JOINED: "joins", Why.BOUGHT_BACK: "buys back in"}


class _ComesIn(Action):
    timing: Timing

    @property
    @abstractmethod
    def arrival(self) -> Arrival:
        """Who comes in, and how."""

    def _check_arrival(self, game: Game) -> None:
        game.require_going_on()
        name = isolated(game.name_of(self.arrival))
        if game.waiting_as(game.name_of(self.arrival)):
            raise AlreadyDone(f"{name} is already waiting for the next round.")
        if self.arrival.total is not None:
            check_starting_total(game, self.arrival.total)
        if self.timing.waits(game) and game.play.number == game.rules.last_round:
            raise Illegal(f"This is the last round, so {name} can only be dealt in now.")
        _check_room_in_the_pack(game)

    def apply(self, game: Game) -> Game:
        return arrived(game, self.arrival, self.timing)

    def tell(self, game: Game) -> str:
        if not self.timing.waits(game):
            return came_in(game, self.apply(game), self.arrival)
        comes, total = _COMES.get(self.arrival.why, "comes back"), self.arrival.total
        worst = "the lowest total then" if game.rules.highest_wins else "the highest total then"
        on = worst if total is None else figure(total)
        name = isolated(game.name_of(self.arrival))
        return f"{name} waits, and {comes} for round {game.play.number + 1} on {on}."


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
        if len(game.taken_names) + 1 not in game.rules.players:
            raise Illegal(f"{game.rules.title} seats at most {game.rules.players[-1]} players.")
        game.require_seat(self.left_of)
        self._check_arrival(game)

    def label(self, game: Game) -> str:
        return f"{isolated(self.name)} joining"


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
        player, name = game.standings.players[self.seat], game.name(self.seat)
        if player.is_alive:
            raise AlreadyDone(f"{name} is in the game.")
        if player.fate is not Fate.LEFT:
            raise Illegal(f"{name} did not leave, but was eliminated.")
        if game.is_at_limit(player.total - max(game.adjusted(self.seat), 0)):
            raise Illegal(f"{name} left on {player.total}, which is not below the limit.")
        self._check_arrival(game)
        if self.total is not None and game.rules.cost(self.total - player.total) < 0:
            own, better = figure(player.total), "more" if game.rules.highest_wins else "less"
            raise Illegal(f"{name} left on {own}, and cannot come back on {better}.")

    def label(self, game: Game) -> str:
        return f"{game.name(self.seat)} coming back"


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
            raise Illegal("This game's house rules do not allow buying back in.")
        if player.is_alive:
            raise AlreadyDone(f"{name} is in the game.")
        if player.fate is not Fate.ELIMINATED:
            raise Illegal("Only an eliminated player can buy back in.")
        if player.bought_back and game.rules.buy_back is not Often.ANY:
            raise Illegal(f"{name} has bought back in once already.")
        self._check_arrival(game)

    def label(self, game: Game) -> str:
        return f"{game.name(self.seat)} buying back in"


@dataclass(frozen=True, slots=True)
class Left(Action):
    seat: int
    timing: Timing = Timing.AS_TRACKED

    def check(self, game: Game) -> None:
        game.require_seat(self.seat)
        player, name = game.standings.players[self.seat], game.name(self.seat)
        if player.fate is Fate.LEFT:
            raise AlreadyDone(f"{name} has already left.")
        game.require_going_on()
        if not player.is_alive:
            raise Illegal(f"{name} is no longer in the game.", self.seat)
        if (score := game.entries.get(self.seat)) and not score.sat_out:
            raise Illegal(f"Save round {game.play.number} first, so that {name}'s {score} counts.")

    def apply(self, game: Game) -> Game:
        game = self.timing.keeping_the_deal(game)
        if self.seat in game.playing and len(game.playing) == 2:
            # One player cannot go on alone, so whoever waits is dealt in.
            game = dealt_in(game, game.waiting)
        return game.with_line(Move(Why.LEFT, self.seat))

    def label(self, game: Game) -> str:
        return f"{game.name(self.seat)} leaving"

    def tell(self, game: Game) -> str:
        return f"{game.name(self.seat)} left the game on {figure(game.total(self.seat))}."


@dataclass(frozen=True, slots=True)
class _OfWaiting(Action):
    """A joiner has no seat until they come in, so whoever waits is known by name."""

    round: int
    name: str

    def check(self, game: Game) -> None:
        game.require_open(self.round)
        if game.waiting_as(self.name) is None:
            raise Outdated(f"{isolated(self.name)} is not waiting now.")

    def _arrival(self, game: Game) -> Arrival:
        return next(each for each in game.waiting if game.name_of(each) == self.name)


@dataclass(frozen=True, slots=True)
class DealtIn(_OfWaiting):
    def check(self, game: Game) -> None:
        if self.name in (game.names[seat] for seat in game.playing):
            raise AlreadyDone(f"{isolated(self.name)} is in this round.")
        _OfWaiting.check(self, game)

    def apply(self, game: Game) -> Game:
        return dealt_in(game, [self._arrival(game)])

    def label(self, game: Game) -> str:
        return f"dealing {isolated(self.name)} in"

    def tell(self, game: Game) -> str:
        return came_in(game, self.apply(game), self._arrival(game))


@dataclass(frozen=True, slots=True)
class StoppedWaiting(_OfWaiting):
    """They will not come in after all."""

    def apply(self, game: Game) -> Game:
        arrival = self._arrival(game)
        if arrival.why is Why.CAME_BACK:
            return game.with_line(Move(Why.LEFT, arrival.seat))
        return without(game, arrival)

    def label(self, game: Game) -> str:
        return f"{isolated(self.name)} not coming in"

    def tell(self, game: Game) -> str:
        return f"{isolated(self.name)} is not coming in after all."


def _check_room_in_the_pack(game: Game) -> None:
    """A pack that a family has typed does not grow for one more player."""
    made = min(player.completed for player in game.standings.players if player.is_alive)
    to_come = game.rules.contracts[made if game.rules.own_pace else game.play.number - 1 :]
    dealt = max((contract.dealt for contract in to_come), default=0)
    players = len(game.playing) + len(game.waiting) + 1
    decks = max(game.decks, game.rules.decks(players))
    if reason := why_not_dealt(game.rules, dealt, players, decks):
        raise Illegal(f"These rules have no cards for another player. {reason}")


def came_in(before: Game, after: Game, arrival: Arrival) -> str:
    name = before.name_of(arrival)
    seat = after.names.index(name) if arrival.why is Why.JOINED else arrival.seat
    came = _CAME.get(arrival.why, "came back")
    pack = f" Shuffle {after.decks} decks now." if after.decks > before.decks else ""
    return f"{isolated(name)} {came} on {figure(after.total(seat))}.{pack}"


def check_starting_total(game: Game, total: int) -> None:
    top = game.rules.limit if game.rules.has_limit else MAX_TOTAL
    bottom = game.rules.lowest_score * MAX_ROUNDS if game.rules.has_cards else -MAX_TOTAL
    if total >= top:
        raise Illegal(f"A starting total must be below {top:,}.")
    if total < bottom:
        raise Illegal(f"A starting total cannot be below {figure(bottom)}.")
