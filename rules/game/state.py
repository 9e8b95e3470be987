"""A game at one moment: the sheet so far, and the round on the table."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from itertools import takewhile
from typing import Any

from rules.errors import Illegal, Outdated
from rules.game.scores import Score
from rules.game.sheet import Adjustment, Line, Round, Why
from rules.game.standings import Fate, Standings, after, read_sheet
from rules.language import _, listed
from rules.names import isolated, short_names
from rules.referee.melds import Meld
from rules.variants.contracts import Contract
from rules.variants.ruleset import Ruleset


@dataclass(frozen=True, slots=True)
class Laid:
    owner: int
    meld: Meld


@dataclass(frozen=True, slots=True)
class Debt:
    """A player freed a Solasigh before going down, and must go down in the same turn."""

    seat: int
    melds_before: tuple[Laid, ...]


@dataclass(frozen=True, slots=True)
class Deal:
    """Who dealt the open round and who holds cards in it, whoever has come or gone since."""

    dealer: int
    players: frozenset[int]


@dataclass(frozen=True, slots=True)
class Arrival:
    """Someone who is to come in. A joiner has a name, and `seat` is whom they will play after."""

    why: Why
    seat: int
    name: str = ""
    # With none, the highest in play when they come in.
    total: int | None = None
    # Whether a leaver who turns out to miss no round stays on their own total.
    keeps_total: bool = False


@dataclass(frozen=True, slots=True)
class Play:
    """The open round. Everything in it but the entries is optional tracking."""

    number: int
    last_dealer: int = 0
    chosen_dealer: int | None = None
    head: int | None = None
    turn: int = 0
    redeals: int = 0
    down: frozenset[int] = frozenset()
    melds: tuple[Laid, ...] = ()
    debt: Debt | None = None
    za_ne_cards: Mapping[int, int] = field(default_factory=dict)
    entries: Mapping[int, Score] = field(default_factory=dict)
    # Written down once the players change in mid-round. Until then it follows from the sheet.
    deal: Deal | None = None
    arrivals: tuple[Arrival, ...] = ()


_FATE_BEFORE = {Why.BOUGHT_BACK: Fate.ELIMINATED, Why.RETURNED: Fate.LEFT}


class Stop(Enum):
    COUNTED = auto()
    ABANDONED = auto()


@dataclass(frozen=True, slots=True)
class Game:
    """A seat is a player's number for the whole game. `order` is how they sit now."""

    rules: Ruleset
    names: tuple[str, ...]
    order: tuple[int, ...]
    starters: int
    decks: int
    standings: Standings
    play: Play
    lines: tuple[Line, ...] = ()
    # Penalties and bonuses in the order in which they were given, which the sheet may not have.
    given: tuple[Adjustment, ...] = ()
    stop: Stop | None = None
    note: str = ""
    # Whether the limit or buying back has been changed since the start.
    limit_was_reviewed: bool = False
    # The date of a game that was played on paper, and otherwise empty.
    paper_day: str = ""

    def name(self, seat: int) -> str:
        """The name, ready to stand in a sentence."""
        return isolated(self.names[seat])

    @property
    def short_names(self) -> tuple[str, ...]:
        """By seat, for where room is tight."""
        return short_names(self.names)

    def name_all(self, seats: list[int]) -> str:
        return listed(map(self.name, seats))

    def total(self, seat: int) -> int:
        return self.standings.players[seat].total

    @property
    def is_over(self) -> bool:
        return self.standings.end is not None or self.stop is not None

    @property
    def is_abandoned(self) -> bool:
        return self.stop is Stop.ABANDONED

    @property
    def playing(self) -> list[int]:
        """Who is in the open round, and so needs a score."""
        players, deal = self.standings.players, self.play.deal
        seats = [seat for seat in self.order if players[seat].fate is Fate.PLAYING]
        return [seat for seat in seats if seat in deal.players] if deal else seats

    @property
    def sitting_out(self) -> list[int]:
        return [seat for seat, score in self.entries.items() if score.sat_out]

    @property
    def holding_cards(self) -> list[int]:
        sitting_out = self.sitting_out
        return [seat for seat in self.playing if seat not in sitting_out]

    @property
    def has_scores(self) -> bool:
        """Whether scoring has begun. Sitting out is said before the round is played."""
        return any(not score.sat_out for score in self.entries.values())

    @property
    def waiting(self) -> list[Arrival]:
        """Who comes in with the next round."""
        players, playing = self.standings.players, self.playing
        back = [s for s, player in enumerate(players) if player.is_alive and s not in playing]
        # A correction may have made a buy-back needless since.
        asked = [
            each
            for each in self.play.arrivals
            if each.why is Why.JOINED or players[each.seat].fate is _FATE_BEFORE[each.why]
        ]
        return [*(Arrival(Why.CAME_BACK, seat) for seat in back), *asked]

    def name_of(self, arrival: Arrival) -> str:
        return arrival.name or self.names[arrival.seat]

    def waiting_as(self, name: str) -> Arrival | None:
        return next((each for each in self.waiting if self.name_of(each) == name), None)

    @property
    def taken_names(self) -> tuple[str, ...]:
        """By seat, and then those of the joiners who wait."""
        return (*self.names, *(each.name for each in self.play.arrivals if each.name))

    @property
    def is_under_way(self) -> bool:
        """Whether anything has been recorded in the open round."""
        play = self.play
        return bool(play.turn or play.entries or play.deal)

    @property
    def debt(self) -> Debt | None:
        """A player who holds no cards owes nothing."""
        debt = self.play.debt
        return debt if debt and debt.seat in self.holding_cards else None

    @property
    def adjustments(self) -> list[Adjustment]:
        return [line for line in self.lines if isinstance(line, Adjustment)]

    def adjusted(self, seat: int) -> int:
        """The points of the penalties and bonuses that count with the open round."""
        lines = takewhile(lambda line: not isinstance(line, Round), reversed(self.lines))
        return sum(a.points for a in lines if isinstance(a, Adjustment) and a.seat == seat)

    def is_at_limit(self, total: int) -> bool:
        return self.rules.has_limit and total >= self.rules.limit

    @property
    def places(self) -> dict[int, int]:
        return self.standings.shown_places(is_over=self.is_over)

    @property
    def leaders(self) -> list[int]:
        """In a finished game, the winners. It has none if nobody played a round."""
        places = self.places
        return [seat for seat in self.order if places.get(seat) == 1]

    @property
    def by_place(self) -> list[int]:
        """Those with no place come last."""
        places = self.places
        return sorted(self.order, key=lambda seat: places.get(seat, len(self.order)))

    @property
    def contract(self) -> Contract | None:
        """The Head's, which is everyone's unless each goes at their own pace."""
        return self.contract_of(self.head)

    def contract_of(self, seat: int) -> Contract | None:
        if self.is_over or not self.rules.has_contracts:
            return None
        made = self.standings.players[seat].completed
        return self.rules.contracts[made if self.rules.own_pace else self.play.number - 1]

    @property
    def contracts_differ(self) -> bool:
        return len({self.contract_of(seat) for seat in self.playing}) > 1

    def dealt_to(self, seat: int) -> int | None:
        contract = self.contract_of(seat)
        return contract.dealt if contract else self.rules.hand_size

    @property
    def contracts_played(self) -> int:
        """How many, from the first, can no longer be changed."""
        made = max(player.completed for player in self.standings.players)
        return made if self.rules.own_pace else self.play.number - 1

    def rules_in(self, number: int) -> Ruleset:
        """With the card values of that round."""
        if number >= self.play.number:
            return self.rules
        return replace(self.rules, card_points=self.standings.rounds[number - 1].round.card_points)

    @property
    def entries(self) -> dict[int, Score]:
        """The open round's scores so far, in the order of play."""
        return {seat: self.play.entries[seat] for seat in self.playing if seat in self.play.entries}

    @property
    def dealer(self) -> int:
        if self.play.deal:
            return self.play.deal.dealer
        chosen = self.play.chosen_dealer
        return self.left_of(self.play.last_dealer) if chosen is None else self._at_or_left(chosen)

    @property
    def turn_reached(self) -> int:
        """The seat that the turn has come to, even if its player sits out."""
        head = self.play.head
        return self.left_of(self.dealer) if head is None else self._at_or_left(head)

    @property
    def head(self) -> int:
        seat = self.turn_reached
        return self._next(seat, self.holding_cards) if seat in self.sitting_out else seat

    @property
    def next_head(self) -> int:
        return self._next(self.head, self.holding_cards)

    def leftwards(self, seat: int) -> list[int]:
        """Everyone who holds cards, starting on this seat's left."""
        return self._around(seat, self.holding_cards)

    def left_of(self, seat: int) -> int:
        """The next player in the round. One who sits out keeps their turn to deal."""
        return self._next(seat, self.playing)

    def _around(self, seat: int, among: list[int]) -> list[int]:
        start = self.order.index(seat) + 1
        return [other for other in self.order[start:] + self.order[:start] if other in among]

    def _next(self, seat: int, among: list[int]) -> int:
        return next(iter(self._around(seat, among)), seat)

    def _at_or_left(self, seat: int) -> int:
        return seat if seat in self.playing else self.left_of(seat)

    def with_play(self, **changes: Any) -> "Game":
        return replace(self, play=replace(self.play, **changes))

    def with_names(self, names: Sequence[str]) -> "Game":
        """In the order of `taken_names`."""
        seated = len(self.names)
        joiners = iter(names[seated:])
        arrivals = [replace(a, name=next(joiners)) if a.name else a for a in self.play.arrivals]
        return replace(self, names=tuple(names[:seated])).with_play(arrivals=tuple(arrivals))

    def with_line(self, line: Line) -> "Game":
        standings = after(self.standings, line, self.rules)
        game = replace(self, lines=(*self.lines, line), standings=standings)
        # The pack never shrinks.
        return replace(game, decks=max(self.decks, self.rules.decks(len(game.playing))))

    def with_deal_kept(self) -> "Game":
        return self.with_play(deal=self.play.deal or Deal(self.dealer, frozenset(self.playing)))

    def with_sheet_read_again(self) -> "Game":
        return replace(self, standings=read_sheet(self.starters, self.lines, self.rules))

    def require_going_on(self) -> None:
        if self.is_over:
            raise Outdated(_("This game is over. Reopen it from the menu to play on."))

    def require_open(self, number: int) -> None:
        if number != self.play.number:
            raise Outdated(
                _("Round %(round)s is not being played now, so nothing was changed.", round=number)
            )
        self.require_going_on()

    def require_saved(self, number: int) -> None:
        if not 1 <= number < self.play.number:
            raise Outdated(_("Round %(round)s is not saved, so nothing was changed.", round=number))

    def require_seat(self, seat: int) -> None:
        if seat not in self.order:
            raise Illegal(_("Choose one of the players."))

    def require_playing(self, seat: int) -> None:
        self.require_seat(seat)
        name = self.name(seat)
        if self.waiting_as(self.names[seat]):
            raise Illegal(_("%(name)s is waiting for the next round.", name=name), seat)
        if seat not in self.playing:
            raise Illegal(_("%(name)s is no longer in the game.", name=name), seat)

    def require_holding_cards(self, seat: int) -> None:
        self.require_playing(seat)
        if seat in self.sitting_out:
            name = self.name(seat)
            raise Illegal(_("%(name)s sits out this round, and holds no cards.", name=name), seat)
