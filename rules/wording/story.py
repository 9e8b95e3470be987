"""The story of a game in a few true sentences. Struck-out scores play no part in it."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from itertools import groupby
from typing import NamedTuple, TypeVar

from rules.game.scores import Score
from rules.game.sheet import Round
from rules.game.standings import End, Fate, Standings, after, read_sheet
from rules.game.state import Game
from rules.language import Lazy, _, listed, ngettext

# What is worth a mention.
SHORTEST_STREAK = 3
LEAST_COMEBACK = 20
NARROW_ESCAPE = 0.15  # Of the limit.
GREAT_MARGIN = 50

_MOST_NAMED = 2
# By whether the game has knocking, and whether several players share the streak.
_STREAKS = {
    (False, False): Lazy("%(names)s went out %(rounds)s rounds running."),
    (False, True): Lazy("%(names)s each went out %(rounds)s rounds running."),
    (True, False): Lazy("%(names)s knocked or went gin %(rounds)s rounds running."),
    (True, True): Lazy("%(names)s each knocked or went gin %(rounds)s rounds running."),
}

T = TypeVar("T")


class Tale(NamedTuple):
    title: str
    sentence: str


class _CountedScore(NamedTuple):
    """A score that counts, and the total that it led to."""

    seat: int
    round: int
    score: Score
    total: int


def story(game: Game) -> list[Tale]:
    if not game.leaders:
        return []
    scores, standings = [*_counted_scores(game)], [*_after_each_round(game)]
    sentences = {
        _("The lead"): _lead(game, standings),
        _("Comeback"): _comeback(game, scores, standings),
        _("Streak"): _streak(game, scores),
        _most_points_title(game): _most_points(game, scores),
        _("Closest escape"): _closest_escape(game, scores),
        game.rules.words.losers_title: _self_declared_winner(game),
        game.rules.words.takers_heading: _greatest_taker(game, scores),
    }
    return [Tale(str(title), sentence) for title, sentence in sentences.items() if sentence]


def _counted_scores(game: Game) -> Iterator[_CountedScore]:
    """A Rumino adds no points, so its round has no hands to tell of."""
    for row in game.standings.rounds:
        for seat in game.order:
            cell = row.cells.get(seat)
            is_held = cell and not cell.score.sat_out and seat != row.round.rumino_by
            if cell and cell.total is not None and is_held:
                yield _CountedScore(seat, row.round.number, cell.score, cell.total)


def _after_each_round(game: Game) -> Iterator[Standings]:
    standings = read_sheet(game.starters, (), game.rules)
    for line in game.lines:
        if standings.end:
            return
        standings = after(standings, line, game.rules)
        if isinstance(line, Round) and standings.end is not End.RUMINO:
            yield standings


def _leaders(standings: Standings) -> list[int]:
    return [seat for seat, place in standings.shown_places(is_over=True).items() if place == 1]


def _lead(game: Game, standings: list[Standings]) -> str | None:
    """The lead changes hands when someone new holds it alone. A tie leaves it where it was."""
    leaders = [*map(_leaders, standings)]
    alone = [(seats[0], number) for number, seats in enumerate(leaders, 1) if len(seats) == 1]
    spells = [next(rounds) for __, rounds in groupby(alone, key=lambda lead: lead[0])]
    if len(leaders) < 2 or not spells:
        return None
    *earlier, (seat, number) = spells
    if not earlier:
        is_shared = len(alone) < len(leaders)
        return _never_behind(game, seat, is_shared) if all(seat in s for s in leaders) else None
    blanks = {"name": game.name(seat), "round": number}
    if len(earlier) == 1:
        other = game.name(earlier[0][0])
        # Translators: "it" is the lead.
        return _("%(name)s took it from %(other)s in round %(round)s.", other=other, **blanks)
    # Translators: "it" is the lead, here and in "won it back" and "took it".
    changes = ngettext(
        "It changed hands %(num)s time.", "It changed hands %(num)s times.", len(earlier)
    )
    changes = _("It changed hands twice.") if len(earlier) == 2 else changes
    if seat in dict(earlier):
        return f"{changes} " + _("%(name)s won it back in round %(round)s.", **blanks)
    return f"{changes} " + _("%(name)s took it in round %(round)s.", **blanks)


def _never_behind(game: Game, seat: int, is_shared: bool) -> str:
    name = game.name(seat)
    if game.standings.end is End.RUMINO:
        return _("Nobody was ahead of %(name)s after any round before the Rumino.", name=name)
    if not game.is_over:
        return _("Nobody has been ahead of %(name)s after any round so far.", name=name)
    if is_shared:
        return _("%(name)s led or shared the lead after every round.", name=name)
    return _("%(name)s led after every round.", name=name)


def _comeback(game: Game, scores: list[_CountedScore], standings: list[Standings]) -> str | None:
    """At their own pace the contracts decide, so points do not say who was behind."""
    if game.is_abandoned or len(game.leaders) > 1 or game.rules.own_pace:
        return None
    seat, cost = game.leaders[0], game.rules.cost
    best = [min((then.players[s].total for s in _leaders(then)), default=0) for then in standings]
    behind = {h.round: cost(h.total - best[h.round - 1]) for h in scores if h.seat == seat}
    # Being behind after the last round and ahead now only means that the leader left.
    behind.pop(game.standings.rounds_counted, None)
    if max(behind.values(), default=0) < LEAST_COMEBACK:
        return None
    number = max(behind, key=behind.__getitem__)
    blanks = {"name": game.name(seat), "points": behind[number], "round": number}
    if game.is_over:
        return _("%(name)s was %(points)s behind after round %(round)s, and still won.", **blanks)
    return _("%(name)s was %(points)s behind after round %(round)s, and now leads.", **blanks)


def _streak(game: Game, scores: list[_CountedScore]) -> str | None:
    running: Counter[tuple[int, int]] = Counter()
    for each in scores:
        if each.score.ended_round(game.rules):
            running[each.seat, each.round] = running[each.seat, each.round - 1] + 1
    longest, ends = _greatest(running)
    if longest < SHORTEST_STREAK:
        return None
    seats = {seat for seat, __ in ends}
    sentence = _STREAKS[bool(game.rules.calls), len(seats) > 1]
    return sentence.fill(names=_who(game, seats), rounds=longest)


def _most_points_title(game: Game) -> str:
    if game.rules.highest_wins:
        return _("Best round")
    return _("Heaviest hand") if game.rules.has_cards else _("Heaviest round")


def _most_points(game: Game, scores: list[_CountedScore]) -> str | None:
    most, heaviest = _greatest({each: each.score.points for each in scores})
    points = ngettext("%(num)s point", "%(num)s points", most)
    return _record(game, heaviest, points) if most > 0 else None


def _closest_escape(game: Game, scores: list[_CountedScore]) -> str | None:
    limit = game.rules.limit
    escapes = [each for each in scores if each.score.points > 0 and each.total < limit]
    total, closest = _greatest({each: each.total for each in escapes})
    if not game.rules.eliminates or (gap := limit - total) > limit * NARROW_ESCAPE:
        return None
    return _record(game, closest, _("%(points)s short of the limit", points=gap))


def _self_declared_winner(game: Game) -> str | None:
    """A great margin is also at least half of the winning total."""
    is_won_on_points = game.is_over and not game.is_abandoned and not game.rules.own_pace
    if not game.rules.words.losers_title or not is_won_on_points:
        return None
    winning, players = game.total(game.leaders[0]), game.standings.players
    margins = {
        seat: game.rules.cost(game.total(seat) - winning)
        for seat in game.by_place
        if seat in game.places and players[seat].fate in (Fate.PLAYING, Fate.ELIMINATED)
    }
    margin, losers = _greatest(margins)
    if margin < max(GREAT_MARGIN, winning / 2):
        return None
    # Translators: the plural is for several players.
    return ngettext(
        "%(names)s lost by %(points)s, and may claim the win all the same.",
        "%(names)s lost by %(points)s, and may claim the win all the same.",
        len(losers),
        names=_who(game, losers),
        points=margin,
    )


def _greatest_taker(game: Game, scores: list[_CountedScore]) -> str | None:
    rounds = game.standings.rounds
    taken = Counter({} if game.standings.end else game.play.za_ne_cards)
    for each in scores:
        taken[each.seat] += rounds[each.round - 1].round.za_ne_cards.get(each.seat, 0)
    most, takers = _greatest(taken)
    sentence = game.rules.words.took_most[len(takers) > 1]
    return sentence.fill(names=_who(game, takers), cards=most) if most else None


def _greatest(values: Mapping[T, int]) -> tuple[int, list[T]]:
    """The greatest value, and whose it is."""
    most = max(values.values(), default=0)
    return most, [key for key in values if values[key] == most]


def _record(game: Game, scores: list[_CountedScore], feat: str) -> str:
    when = [_("%(name)s in round %(round)s", name=game.name(s.seat), round=s.round) for s in scores]
    # Translators: "Bo in round 1, 30 points."
    first = _("%(who)s, %(feat)s.", who=when[0], feat=feat)
    if len(when) > _MOST_NAMED:
        again = ngettext(
            "%(num)s other score equalled it.", "%(num)s other scores equalled it.", len(when) - 1
        )
        return f"{first} {again}"
    # Translators: "Bo in round 1 and Cy in round 4, 30 points each."
    return _("%(who)s, %(feat)s each.", who=listed(when), feat=feat) if when[1:] else first


def _who(game: Game, seats: Collection[int]) -> str:
    names = [game.name(seat) for seat in game.order if seat in seats]
    if (others := len(names) - _MOST_NAMED) > 1:
        # Translators: the end of a list of players.
        names[_MOST_NAMED:] = [ngettext("%(num)s other", "%(num)s others", others)]
    return listed(names)
