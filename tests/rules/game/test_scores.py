from dataclasses import replace

import pytest

from rules.cards.faces import Faces
from rules.errors import Doubtful, Illegal
from rules.game.events import Entry, RoundScored, ScoreEntered
from rules.game.events.scoring import Disputed, Unfinished
from rules.game.scores import Score, counted, stated
from rules.variants.games import KNOCKOUT, RUMINO
from rules.variants.ruleset import Call
from tests.support.games import RUMINO_CALL, begin, do, round_events, totals
from tests.support.notation import cards


def enter(log, seat, score, replaces=None):
    score = Score(score) if isinstance(score, int) else score
    return log.record(ScoreEntered(log.game.play.number, Entry(seat, score, replaces)))


def entered(rules, points):
    log = begin(rules, len(points))
    return do(log, *round_events(log.game, points)[:-1])


def ordinary(text):
    return cards(text, Faces.STANDARD)


def test_every_card_still_in_hand_is_scored_melds_never_laid_included():
    assert counted(cards("7su 7au 7wi B 10 K C M S"), KNOCKOUT).points == 90


@pytest.mark.parametrize("points", [1, 33, 104])
def test_a_luminese_score_is_a_multiple_of_five(points):
    with pytest.raises(Doubtful, match="fives"):
        enter(begin(), 0, points)


def test_a_round_that_stalls_can_be_scored_with_nobody_out_once_asked():
    log = entered(KNOCKOUT, (5, 10, 15))
    with pytest.raises(Doubtful, match="nobody went out"):
        log.record(RoundScored(1))
    assert log.record(RoundScored(1, as_it_lies=True)).game.lines[0].as_it_lies


def test_blank_is_never_zero():
    with pytest.raises(Unfinished, match="Cy"):
        entered(KNOCKOUT, (0, 10, None)).record(RoundScored(1, as_it_lies=True))


def test_counted_cards_must_add_up_to_their_score():
    with pytest.raises(Illegal, match="score 35, not 30"):
        enter(begin(), 0, Score(30, cards=cards("7 M S")))


def test_a_hand_cannot_hold_more_than_the_pack():
    with pytest.raises(Illegal, match="3 decks"):
        enter(begin(), 0, counted(cards("S " * 7), KNOCKOUT))


def test_everyone_scores_their_own_deadwood_the_knocker_too_with_no_undercut():
    assert totals(begin(RUMINO, 3, [(Score(6, Call.KNOCK), 2, 30)])) == [6, 2, 30]


def test_only_the_player_who_ended_the_round_gets_the_gin_bonus():
    assert totals(begin(RUMINO, 3, [(stated(0, RUMINO, Call.GIN), 0, 30)])) == [-10, 0, 30]


def test_a_knock_on_nothing_is_gin():
    assert stated(0, replace(RUMINO, gin_bonus=25), Call.KNOCK) == Score(-25, Call.GIN)


@pytest.mark.parametrize(("knock_at", "points"), [(7, 8), (3, 4)])
def test_a_knock_that_is_too_high_is_challenged_and_can_be_scored_as_it_lies(knock_at, points):
    log = entered(replace(RUMINO, knock_at=knock_at), (Score(points, Call.KNOCK), 20))
    with pytest.raises(Doubtful, match=f"knocked on {points}, but a knock needs {knock_at}"):
        log.record(RoundScored(1))
    assert log.record(RoundScored(1, as_it_lies=True)).game.lines[0].as_it_lies


def test_a_legal_knock_is_not_marked():
    assert not begin(RUMINO, 2, [(7, 20)]).game.lines[0].as_it_lies


def test_a_rumino_needs_no_other_scores():
    assert entered(RUMINO, (None, RUMINO_CALL, None)).record(RoundScored(1)).game.leaders == [1]


@pytest.mark.parametrize(
    ("hand", "points", "call"),
    [
        ("3s 4s 5s 6s 7s 6h 6d", 7, Call.KNOCK),
        ("2c 3c 4c 9d 9h 9s 9s", -10, Call.GIN),
        ("Ah 2h 3h 4h 5h 6h 7h", 0, Call.RUMINO),
    ],
)
def test_a_whole_hand_decides_how_the_round_ended(hand, points, call):
    score = counted(ordinary(hand), RUMINO, Call.KNOCK)
    assert (score.points, score.call) == (points, call)


def test_a_rumino_in_the_hand_of_someone_who_did_not_end_the_round_is_questioned():
    hand = counted(ordinary("3s 4s 5s 6s * 8s 9s"), RUMINO)
    with pytest.raises(Doubtful, match="Ann's cards are a Rumino"):
        entered(RUMINO, (hand, Score(-10, Call.GIN))).record(RoundScored(1))


def test_loose_cards_are_added_up_and_never_arranged():
    assert counted(ordinary("A 5 5 5 K *"), RUMINO).points == 36


def test_of_eight_cards_the_best_discard_is_not_kept():
    assert counted(ordinary("2c 3c 4c Kd 9d 9h 9s As"), RUMINO).cards == ordinary(
        "2c 3c 4c 9d 9h 9s As"
    )


def test_a_second_entry_must_name_the_one_that_it_replaces():
    log = enter(begin(), 1, 35)
    with pytest.raises(Disputed, match="35 for Bo, and this one has 40"):
        enter(log, 1, 40)
    assert enter(log, 1, 40, replaces=Score(35)).game.entries == {1: Score(40)}


def test_cards_may_join_a_total_that_they_agree_with():
    hand = counted(cards("7 M S"), KNOCKOUT)
    assert enter(enter(begin(), 1, 35), 1, hand).game.entries == {1: hand}
