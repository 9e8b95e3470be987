"""Scores that are kept anyway, new rules in mid-game, and a penalty for a saved round."""

from dataclasses import replace

import pytest

from rules.errors import AlreadyDone, Doubtful, Illegal
from rules.game.events import (
    Adjusted,
    BoughtBack,
    Entry,
    PlayChanged,
    RoundAdjusted,
    RoundScored,
    RulesChanged,
    ScoreEntered,
    Undone,
    WentDown,
)
from rules.game.events.course import rematch
from rules.game.events.scoring import Unfinished
from rules.game.scores import Score, counted
from rules.game.sheet import Adjustment
from rules.game.stakes import balances, payments, pot
from rules.variants.contracts import Contract
from rules.variants.games import CONTINENTAL, CONTRACT_RUMMY, KNOCKOUT, RUMINO, SHANGHAI
from rules.variants.own_rules import OwnRules
from rules.variants.ruleset import Often
from tests.support.games import begin, correct, do, play, totals
from tests.support.notation import cards

FACE_VALUES = CONTRACT_RUMMY.card_points
FIVE_PAIRS = Contract(11, words="five pairs")
OWN_PACE = replace(OwnRules.of(CONTRACT_RUMMY), own_pace=True).onto(CONTRACT_RUMMY)


def enter(log, *scores):
    number = log.game.play.number
    return do(log, *(ScoreEntered(number, Entry(*each)) for each in enumerate(scores)))


@pytest.mark.parametrize(
    ("rules", "points", "others"),
    [(SHANGHAI, 12, 0), (CONTINENTAL, -10, 30), (KNOCKOUT, -7, 30), (RUMINO, -3, 9)],
)
def test_an_unusual_score_is_questioned_once_and_then_kept(rules, points, others):
    log = begin(rules, 3)
    with pytest.raises(Doubtful, match="not a usual score"):
        enter(log, Score(points))
    log = do(enter(log, Score(points, kept=True), Score(others), Score(5)), RoundScored(1))
    assert totals(log) == [points, others, 5]
    assert log.game.standings.rounds[0].cells[0].score.kept


@pytest.mark.parametrize(("rules", "points"), [(KNOCKOUT, 2005), (KNOCKOUT, -2005), (RUMINO, 71)])
def test_the_limits_on_size_hold_for_a_kept_score_too(rules, points):
    with pytest.raises(Illegal, match="at most"):
        enter(begin(rules), Score(points, kept=True))


def test_two_zeros_are_questioned_and_the_round_is_marked():
    log = enter(begin(KNOCKOUT, 3), Score(0), Score(0), Score(5))
    with pytest.raises(Doubtful, match="Ann and Bo did"):
        do(log, RoundScored(1))
    assert do(log, RoundScored(1, as_it_lies=True)).game.standings.rounds[0].round.as_it_lies


def test_new_card_values_hold_from_the_open_round_on_and_in_the_next_game():
    seven = counted(cards("7su"), SHANGHAI)
    log = enter(play(begin(SHANGHAI, 2), (0, seven)), seven)
    log = do(log, PlayChanged(2, FACE_VALUES, SHANGHAI.contracts[1:]))
    assert (totals(log), log.game.entries[0].points) == ([0, 5], 7)
    assert totals(correct(log, 1, {1: counted(cards("7su 8su"), SHANGHAI)})) == [0, 10]
    rematch(log.game).check()
    assert rematch(log.game).rules.card_points == FACE_VALUES
    assert do(log, Undone(log.done.sequence)).game.entries[0].points == 5


def test_the_rounds_to_come_can_change_and_one_in_own_words_is_not_refereed():
    log = do(begin(SHANGHAI, 2, [(0, 5)]), WentDown(2, 0))
    log = do(log, PlayChanged(2, SHANGHAI.card_points, (FIVE_PAIRS,)))
    game = log.game
    assert (game.rules.contracts, game.play.down) == ((SHANGHAI.contracts[0], FIVE_PAIRS), set())
    assert game.rules.contract_name(game.contract) == "five pairs"
    assert play(do(log, WentDown(2, 1)), (10, 0)).game.leaders == [1]
    with pytest.raises(Illegal, match="Keep the round"):
        do(log, PlayChanged(2, FACE_VALUES, ()))


def test_a_penalty_for_a_saved_round_counts_with_it_toward_the_limit_and_only_once():
    penalty = RoundAdjusted(1, Adjustment(1, 25), had=0)
    log = do(begin(KNOCKOUT, 4, [(0, 80, 5, 5), (5, 0, 5, 5)]), penalty)
    assert (totals(log), log.game.standings.players[1].last_round) == ([5, 105, 10, 10], 1)
    with pytest.raises(AlreadyDone):
        do(log, penalty)


def test_a_penalty_for_a_saved_round_does_not_make_another_phones_look_like_a_repeat():
    again = Adjustment(2, 10)
    log = do(begin(KNOCKOUT, 4, [(0, 5, 5, 5)]), Adjusted(2, again, had=0))
    log = do(log, RoundAdjusted(1, Adjustment(1, 5), had=1), Adjusted(2, again, had=1))
    assert totals(log) == [0, 10, 25, 5]


def test_at_their_own_pace_only_those_not_seen_to_go_down_are_asked():
    log = enter(do(begin(OWN_PACE, 3), WentDown(1, 1)), Score(0), Score(12), Score(40))
    with pytest.raises(Unfinished, match="Who went down") as question:
        do(log, RoundScored(1))
    assert question.value.seat == 2
    answer = ScoreEntered(1, Entry(2, Score(40, down=False), Score(40)))
    game = do(log, answer, RoundScored(1)).game
    assert [OWN_PACE.contracts.index(game.contract_of(seat)) for seat in range(3)] == [1, 1, 0]


def test_four_ante_one_and_bo_buys_back_for_two():
    rules = replace(RUMINO, limit=50, buy_back=True, ante=100, buy_back_price=200)
    log = do(begin(rules, 4, [(1, 60, 5, 5)]), BoughtBack(1))
    assert (pot(log.game), balances(log.game)) == (600, {})
    owed = balances(play(log, (1, 60, 60, 60)).game)
    assert owed == {0: 500, 1: -300, 2: -100, 3: -100}
    assert sorted(payments(owed)) == [(1, 0, 300), (2, 0, 100), (3, 0, 100)]


def test_buying_back_any_number_of_times_outlasts_a_return_to_once():
    log = begin(replace(KNOCKOUT, buy_back=Often.ANY))
    for _ in range(2):
        log = do(play(log, (0, 100, 5, 5)), BoughtBack(1))
    log = do(log, RulesChanged(buy_back=True))
    assert 1 in log.game.playing
    with pytest.raises(Illegal, match="once already"):
        do(play(log, (0, 100, 5, 5)), BoughtBack(1))
