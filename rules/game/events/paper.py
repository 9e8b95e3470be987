"""A game that was scored on paper, of which only the result is kept."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from rules.errors import Illegal, require
from rules.game.events.base import Action
from rules.game.events.course import NoteWritten, Started
from rules.game.standings import End, Standing
from rules.game.state import Game
from rules.language import _, figure, number
from rules.variants.own_rules import filed_under

TOTALS = range(-9_999, 20_000)


@dataclass(frozen=True, slots=True)
class PlayedOnPaper(Action):
    """The whole result, so a correction is one more of these. Undo never goes back past it.

    `day` is written as 2025-12-24, and the three lists are by seat.
    """

    day: str
    game: str
    names: tuple[str, ...]
    totals: tuple[int, ...]
    places: tuple[int, ...]
    # The seats whose places were typed. The rest follow their totals. None is not known.
    placed: tuple[int, ...] | None = None

    @property
    def start(self) -> Started:
        return Started(filed_under(self.game), self.names, dealer=0)

    def check(self, game: Game) -> None:
        if game.lines:
            raise Illegal(_("This game was scored round by round. Correct it on its score sheet."))
        self.start.check()
        if any(total not in TOTALS for total in self.totals):
            least, most = figure(TOTALS[0]), number(TOTALS[-1])
            raise Illegal(_("A total is from %(least)s to %(most)s.", least=least, most=most))
        require(len(self.names) == len(self.totals) == len(self.places))
        place_players(self.totals, self.places)

    def apply(self, game: Game) -> Game:
        players = tuple(Standing(total=total) for total in self.totals)
        begun = self.start.game()
        standings = replace(
            begun.standings, players=players, end=End.ON_PAPER, written_places=self.places
        )
        return replace(begun, standings=standings, paper_day=self.day, note=game.note)

    def tell(self, game: Game) -> str:
        if game.paper_day:
            return _("The result was corrected.")
        return _("The result was copied from paper.")


def check_on_paper(game: Game, action: Action) -> None:
    if game.paper_day and not isinstance(action, PlayedOnPaper | NoteWritten):
        raise Illegal(_("This game was played on paper, so only its result can be corrected."))


def place_players(costs: Sequence[int], given: Sequence[int | None]) -> tuple[int, ...]:
    """A given place stands, and the others fill the free places, lowest `Ruleset.cost` first."""
    places: dict[int, int] = {}
    while waiting := [seat for seat in range(len(costs)) if seat not in places]:
        place = len(places) + 1
        free = [seat for seat in waiting if given[seat] is None]
        lowest = min((costs[seat] for seat in free), default=None)
        takers = [seat for seat in waiting if given[seat] == place]
        takers = takers or [seat for seat in free if costs[seat] == lowest]
        if not takers:
            seat = min(waiting, key=lambda each: given[each] or 0)
            raise Illegal(
                _(
                    "Nobody can be in place %(place)s with these results. Places run "
                    "from 1 with no gaps, except after a tie: 1, 1, 3.",
                    place=given[seat],
                ),
                seat,
            )
        places |= dict.fromkeys(takers, place)
    return tuple(places[seat] for seat in range(len(costs)))


def seats_to_place(totals: Sequence[int], places: Sequence[int]) -> tuple[int, ...]:
    """A guess at whose places were typed: the fewest that will do, from the top or the bottom."""
    seats = range(len(places))
    guesses = [tuple(s for s in seats if places[s] <= edge) for edge in range(len(places) + 1)]
    guesses += [tuple(s for s in seats if places[s] > edge) for edge in seats]

    def will_do(placed: tuple[int, ...]) -> bool:
        given = [places[seat] if seat in placed else None for seat in seats]
        return place_players(totals, given) == tuple(places)

    return min(filter(will_do, guesses), key=len)
