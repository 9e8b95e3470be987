"""Own pace, Just keep score and stakes on random evenings, against sums that share no code."""

import random
from contextlib import suppress
from dataclasses import replace

import pytest

from rules.errors import Refused
from rules.game.events import BoughtBack, Joined, Stopped
from rules.game.scores import Score
from rules.game.stakes import balances, payments
from rules.variants.games import CONTRACT_RUMMY, RUMINO
from rules.variants.own_rules import OwnRules
from rules.variants.ruleset import Ending, Often
from rules.variants.score_only import score_only
from tests.support.games import NAMES, begin, correct, do, play, totals


def ranked(merits):
    return [sorted(merits).index(merit) + 1 for merit in merits]


class Paper:
    """Rows of (points, went down) by seat. A joiner has a first row, a total and a contract."""

    def __init__(self, players):
        self.rows, self.joined = [], [(0, 0)] * players

    def totals(self):
        return [
            start + sum(row[seat][0] for row in self.rows[first:])
            for seat, (first, start) in enumerate(self.joined)
        ]

    def completed(self):
        made = []
        for number, row in enumerate([*self.rows, []]):
            made += [min(made, default=0)] * sum(first == number for first, _ in self.joined)
            for seat, (_, down) in enumerate(row):
                made[seat] += down
        return made


def evening(rules, dice, deal_out, is_over):
    """Plays, seats late joiners and corrects the last round, and yields after each step."""
    paper = Paper(dice.randint(2, 4))
    log, worst = begin(rules, len(paper.joined)), min if rules.highest_wins else max
    while not is_over(paper) and len(paper.rows) < 12:
        players = len(paper.joined)
        if paper.rows and players < 6 and dice.random() < 0.2:
            paper.joined.append((len(paper.rows), worst(paper.totals())))
            log, players = do(log, Joined(NAMES[players], 0)), players + 1
        paper.rows.append(deal_out(players))
        as_scores = [Score(p, down=d if rules.own_pace else None) for p, d in paper.rows[-1]]
        log = play(log, as_scores)
        yield log, paper
        if dice.random() < 0.3 and (new := deal_out(players)) != paper.rows[-1]:
            paper.rows[-1] = new
            scores = [Score(p, down=d if rules.own_pace else None) for p, d in new]
            log = correct(log, len(paper.rows), dict(enumerate(scores)))
            yield log, paper


@pytest.mark.parametrize("seed", range(40))
def test_each_at_their_own_pace(seed):
    dice = random.Random(seed)
    own = replace(OwnRules.of(CONTRACT_RUMMY), own_pace=True)
    rules = replace(own, contracts=own.contracts[:4]).onto(CONTRACT_RUMMY)

    def deal_out(players):
        row = [(dice.choice([5, 10]), dice.random() < 0.4) for _ in range(players - 1)]
        return dice.sample([(0, True), *row], players)

    for log, paper in evening(rules, dice, deal_out, lambda paper: 4 in paper.completed()):
        game, made = log.game, paper.completed()
        assert (totals(log), game.is_over) == (paper.totals(), 4 in made)
        merits = [(-each, total) for each, total in zip(made, paper.totals(), strict=True)]
        assert list(game.standings.places) == ranked(merits)
        if not game.is_over:
            assert [*map(game.contract_of, range(len(made)))] == [rules.contracts[n] for n in made]


@pytest.mark.parametrize("seed", range(60))
def test_just_keeping_score(seed):
    dice = random.Random(seed)
    ending = dice.choice([Ending.WHEN_SAID, Ending.ROUNDS, Ending.FIRST_TO_LIMIT])
    rules = replace(score_only("Rummy 500", highest_wins=bool(seed % 2)), ending=ending, rounds=5)

    def deal_out(players):
        return [(dice.choice([-13, 0, 0, 13, 50]), False) for _ in range(players)]

    def is_over(paper):
        ends = {
            Ending.ROUNDS: len(paper.rows) == 5,
            Ending.FIRST_TO_LIMIT: max(paper.totals()) > 99,
        }
        return ends.get(ending, False)

    for log, paper in evening(rules, dice, deal_out, is_over):
        assert (totals(log), log.game.is_over) == (paper.totals(), is_over(paper))
        merits = [-total if seed % 2 else total for total in paper.totals()]
        assert list(log.game.standings.places) == ranked(merits)


@pytest.mark.parametrize("seed", range(60))
def test_the_winners_take_all_that_was_paid_in_fewer_payments_than_players(seed):
    dice = random.Random(seed)
    ante, price = dice.choice([1, 25, 100]), dice.choice([0, 33, 200])
    rules = replace(RUMINO, limit=60, buy_back=Often.ANY, ante=ante, buy_back_price=price)
    paid = [ante] * dice.randint(3, 5)
    log = begin(rules, len(paid))
    for number in range(1, 5):
        seats = range(len(paid))
        log = play(log, [dice.choice([5, 35]) if s in log.game.playing else None for s in seats])
        if dice.random() < 0.3:
            with suppress(Refused):
                log = correct(log, number, {dice.choice(seats): dice.choice([20, 35])})
        if log.game.is_over or number == 4:
            break
        for seat in seats:
            with suppress(Refused):
                log, paid[seat] = do(log, BoughtBack(seat)), paid[seat] + price
        if dice.random() < 0.3:
            log, paid = do(log, Joined(NAMES[len(paid)], 0)), [*paid, ante]
    if not log.game.is_over:
        assert balances(do(log, Stopped(counted=False)).game) == {}
        log = do(log, Stopped(counted=True))
    owed, winners = [-each for each in paid], log.game.leaders
    for cent in range(sum(paid)):
        owed[winners[cent % len(winners)]] += 1
    assert balances(log.game) == dict(enumerate(owed))
    made = payments(balances(log.game))
    for payer, taker, amount in made:
        owed[payer], owed[taker] = owed[payer] + amount, owed[taker] - amount
    assert not any(owed)
    assert len(made) < len(paid)
