"""Random evenings, with anything happening at any moment of a round, against the plain model."""

from copy import deepcopy
from dataclasses import replace
from random import Random
from unittest.mock import ANY

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from models.archive.bounds import checked_replay
from rules.game import events
from rules.game.arrivals import Timing
from rules.game.events import (
    BoughtBack,
    Entry,
    Joined,
    Left,
    Redone,
    Reseated,
    RulesChanged,
    Undone,
)
from rules.game.scores import SITS_OUT, Score
from rules.game.sheet import Adjustment
from rules.game.standings import Fate
from rules.variants.games import KNOCKOUT, LUMINESE, RUMINO
from rules.variants.ruleset import Call, Ending
from tests.rules.game.plain_model import Paper
from tests.support.games import RUMINO_CALL, begin, correction, scores_of

RULESETS = [
    *[replace(KNOCKOUT, buy_back=True)] * 3,
    LUMINESE,
    *(replace(RUMINO, ending=ending, rounds=5, buy_back=True) for ending in Ending),
]
POINTS = [5, 5, 10, 25, 45, 70]


def going_on(evening):
    return not evening.paper.read().over


class Evening(RuleBasedStateMachine):
    @initialize(seed=st.integers(0, 2**32))
    def start(self, seed):
        # Hypothesis favours small values, and with those hardly anyone is eliminated.
        self.chance = Random(seed)
        rules, players = self.chance.choice(RULESETS), self.chance.randint(3, 6)
        rules = replace(rules, sitting_out_is_free=self.chance.random() < 0.2)
        self.log = begin(rules, players)
        ends_at_limit = rules.ending is Ending.FIRST_TO_LIMIT
        self.paper = Paper(players, 100, rules.eliminates, ends_at_limit, rules.last_round)
        self.paper.order, self.paper.sitting_out_is_free = (
            [*range(players)],
            rules.sitting_out_is_free,
        )
        self.done, self.undone = [], []
        self.play(rounds=self.chance.randrange(6))

    def record(self, event):
        """The caller then writes the same thing on the paper."""
        # An export of it must import.
        checked_replay(self.log, event)
        self.log.tell(event)
        self.log = self.log.record(event)
        self.done.append(deepcopy(self.paper))
        self.undone.clear()

    def timing(self):
        return self.chance.choice([Timing.AS_TRACKED, Timing.THIS_ROUND, Timing.NEXT_ROUND])

    def waits(self, timing):
        if timing is Timing.NEXT_ROUND:
            self.paper.deal()
        if timing is Timing.THIS_ROUND and self.paper.holding is None and going_on(self):
            self.paper.named = self.paper.dealer
        return timing is not Timing.THIS_ROUND and self.paper.holding is not None

    def enter(self, seat, points):
        game = self.log.game
        named = {"rumino": RUMINO_CALL, "sits out": SITS_OUT}
        score = named.get(points, points)
        entry = Entry(seat, score, game.entries.get(seat))
        if entry.changes(game.play.entries):
            self.record(events.ScoreEntered(game.play.number, entry))
        self.paper.deal()
        (self.paper.sitting.add if points == "sits out" else self.paper.sitting.discard)(seat)

    @precondition(going_on)
    @rule(rounds=st.integers(1, 2))
    def play(self, rounds):
        for _ in range(rounds):
            if going_on(self):
                self.play_one()

    def play_one(self):
        rules, playing = self.log.game.rules, self.paper.playing
        ender, other = self.chance.sample(playing, 2)
        scores = {seat: self.chance.choice([*POINTS, "sits out"]) for seat in playing}
        scores[other] = self.chance.choice(POINTS)
        scores[ender] = self.chance.choice(
            [-10, -10, 1, 1, 1, 3, 4, "rumino"] if rules.calls else [0]
        )
        for seat, points in scores.items():
            is_figure = isinstance(points, int)
            as_ender = scores_of(rules, [points])[0] if is_figure else points
            self.enter(seat, Score(points) if is_figure and seat != ender else as_ender)
        self.record(events.RoundScored(self.log.game.play.number, True))
        self.paper.save(scores)

    @precondition(going_on)
    @rule()
    def begin_the_round(self):
        play = self.log.game.play
        if self.chance.random() < 0.5:
            self.enter(self.chance.choice(self.paper.playing), Score(self.chance.choice(POINTS)))
        elif self.chance.random() < 0.7 and self.paper.with_cards:
            self.record(events.HeadPassed(play.number, play.turn))
            self.paper.turn = self.paper.after(self.paper.head)
        elif self.log.allows(redeal := events.Redealt(play.number, play.turn)):
            self.record(redeal)
            self.paper.turn = None
            self.paper.sitting &= set(self.paper.playing)
        self.paper.deal()

    @precondition(lambda self: going_on(self) and len(self.paper.with_cards) > 2)
    @rule()
    def sit_out(self):
        self.enter(self.chance.choice(self.paper.with_cards), "sits out")

    def change_the_sheet(self, event, write):
        self.record(event)
        waits, waited = self.waits(event.timing) and going_on(self), self.paper.waiting
        write()
        if self.paper.read().over:
            return
        if not waits:
            self.paper.let_in([each for each in self.paper.waiting if each not in waited])
        if self.paper.holding is None or len(self.paper.playing) < 2:
            self.paper.let_everyone_in()

    @precondition(lambda self: self.log.game.standings.rounds)
    @rule()
    def correct(self):
        rounds = [line[1] for line in self.paper.sheet if line[0] == "round"]
        number = self.chance.randint(1, len(rounds))
        scores = rounds[number - 1]
        seat, points = self.chance.choice(sorted(scores)), self.chance.choice(POINTS)
        if scores[seat] != points:
            was = self.log.game.standings.rounds[number - 1].round.scores[seat]
            new = Score(points, was.call and Call.KNOCK)
            event = replace(correction(self.log.game, number, {seat: new}), timing=self.timing())
            if self.log.allows(event):
                self.change_the_sheet(event, lambda: scores.update({seat: points}))

    @precondition(lambda self: self.log.game.rules.has_limit)
    @rule(limit=st.sampled_from([150, 100, 60]))
    def change_limit(self, limit):
        def write():
            paper = self.paper
            is_lower, paper.limit = limit < paper.limit, limit
            reading = paper.read()
            for seat in reading.alive if is_lower and paper.eliminates else ():
                if reading.totals[seat] - max(paper.open_points(seat), 0) >= limit:
                    paper.sheet.append(("over", seat, 0))

        if limit != self.paper.limit:
            self.change_the_sheet(RulesChanged(limit=limit, timing=self.timing()), write)

    @precondition(going_on)
    @rule(points=st.sampled_from([-15, 10, 60]))
    def adjust(self, points):
        game, seat = self.log.game, self.chance.choice(self.paper.playing)
        self.record(
            events.Adjusted(game.play.number, Adjustment(seat, points), len(game.adjustments))
        )
        self.paper.sheet.append(("adjusted", seat, points))

    @precondition(lambda self: self.log.game.adjustments)
    @rule(points=st.sampled_from([0, 5, 80]))
    def correct_an_adjustment(self, points):
        places = [at for at, line in enumerate(self.paper.sheet) if line[0] == "adjusted"]
        index = self.chance.randrange(len(places))
        was, sheet = self.log.game.adjustments[index], self.paper.sheet
        if was.points != points:
            event = events.AdjustmentCorrected(
                index, was, Adjustment(was.seat, points), self.timing()
            )
            line = ("adjusted", was.seat, points)
            self.change_the_sheet(event, lambda: sheet.__setitem__(places[index], line))

    @precondition(going_on)
    @rule()
    def come_in(self):
        reading, timing, queue = self.paper.read(), self.timing(), self.paper.queue
        seated = len(self.paper.order) + sum(what == "joined" for what, _ in queue)
        people = [("bought back", seat) for seat in set(reading.eliminated) - reading.bought] * 3
        has_limit = self.paper.eliminates or self.paper.ends_at_limit
        own = {s: reading.totals[s] - max(self.paper.open_points(s), 0) for s in reading.left}
        people += [("returned", s) for s in own if not has_limit or own[s] < self.paper.limit] * 3
        people += [("joined", self.chance.choice(self.paper.order))] * (seated < 10)
        people = [each for each in people if each[0] == "joined" or each not in queue]
        is_last = reading.rounds + 1 == self.paper.last_round
        if not people:
            return
        what, seat = self.chance.choice(people)
        timing = Timing.THIS_ROUND if is_last else timing
        kind = BoughtBack if what == "bought back" else events.Returned
        name = f"Guest {self.log.event_count}"
        self.record(
            Joined(name, seat, timing=timing) if what == "joined" else kind(seat, timing=timing)
        )
        if self.waits(timing):
            queue.append((what, seat))
        else:
            self.paper.let_in([(what, seat)], from_the_queue=False)

    @precondition(lambda self: going_on(self) and self.paper.waiting)
    @rule()
    def deal_in_after_all(self):
        game = self.log.game
        self.record(events.DealtIn(game.play.number, game.name_of(game.waiting[0])))
        self.paper.let_in(self.paper.waiting[:1])

    @precondition(going_on)
    @rule(comes_straight_back=st.booleans())
    def leave(self, comes_straight_back):
        playing, seat = self.paper.playing, self.chance.choice(self.paper.read().alive)
        if seat in self.log.game.entries and seat not in self.paper.sitting:
            return
        timing = self.chance.choice([Timing.AS_TRACKED, Timing.NEXT_ROUND])
        total = self.log.game.total(seat)
        self.record(Left(seat, timing))
        self.waits(timing)
        if playing in ([seat, ANY], [ANY, seat]):
            self.paper.let_everyone_in()
        self.paper.sheet.append(("left", seat, 0))
        back = events.Returned(seat, timing=Timing.THIS_ROUND)
        if comes_straight_back and seat in playing and self.log.allows(back):
            self.record(back)
            self.waits(back.timing)
            self.paper.let_in([("returned", seat)], from_the_queue=False)
            assert self.log.game.total(seat) == total

    @precondition(going_on)
    @rule()
    def change_seats(self):
        self.record(Reseated(self.log.game.order[::-1]))
        self.paper.order.reverse()

    @precondition(lambda self: self.done)
    @rule(steps=st.integers(1, 6))
    def undo(self, steps):
        for _ in range(min(steps, len(self.done))):
            self.log = self.log.record(Undone(self.log.done.sequence))
            self.undone.append(self.paper)
            self.paper = self.done.pop()

    @precondition(lambda self: self.undone)
    @rule()
    def redo(self):
        self.log = self.log.record(Redone(self.log.undone.sequence))
        self.done.append(self.paper)
        self.paper = self.undone.pop()

    @invariant()
    def totals_eliminations_and_places_match_the_paper(self):
        game, reading = self.log.game, self.paper.read()
        players = dict(enumerate(game.standings.players))
        out = {seat: p.last_round for seat, p in players.items() if p.fate is Fate.ELIMINATED}
        assert [player.total for player in players.values()] == reading.totals
        assert out == reading.eliminated
        assert list(game.standings.places) == reading.places
        assert game.is_over == bool(reading.over)
        if not game.is_over:
            assert sorted(game.playing) == self.paper.playing
            assert len(game.waiting) == len(self.paper.waiting)
            assert sorted(game.holding_cards) == self.paper.with_cards
            assert not self.paper.with_cards or game.head == self.paper.head

    @invariant()
    def seats_and_dealers_match_the_paper(self):
        game = self.log.game
        assert list(game.order) == self.paper.order
        assert [row.round.dealer for row in game.standings.rounds] == self.paper.dealers
        assert game.is_over or game.dealer == self.paper.dealer


TestEvenings = Evening.TestCase
TestEvenings.settings = settings(max_examples=250, stateful_step_count=30)
