import random
from dataclasses import replace

import pytest

from rules.cards.faces import Faces
from rules.errors import Illegal
from rules.referee import judge_rumino
from rules.referee.melds import fault
from rules.variants.games import RUMINO
from tests.rules.referee import brute_force
from tests.rules.referee.hands import assert_accounts_for_the_hand, cases, crowded_hand, written
from tests.support.notation import cards

HOUSE_RULES = {
    "usual": RUMINO,
    "ace high": replace(RUMINO, ace_high=True),
    "no jokers in a Rumino": replace(RUMINO, rumino_jokers=False, knock_at=0),
    "all at once": replace(RUMINO, ace_high=True, rumino_jokers=False, knock_at=12),
}


def judge(text, **house_rules):
    return judge_rumino(cards(text, Faces.STANDARD), replace(RUMINO, **house_rules))


def test_every_known_hand_gets_its_known_answer():
    for case in cases("hands.jsonl", "edge-hands.jsonl", game="rumino"):
        verdict = judge(case["cards"])
        assert (verdict.points, verdict.kind) == (case["points"], case["verdict"]), case


@pytest.mark.parametrize("name", HOUSE_RULES)
def test_the_solver_agrees_with_brute_force(name):
    dice, rules = random.Random(name), HOUSE_RULES[name]
    for _ in range(100):
        hand = crowded_hand(dice, dice.choice((2, 5, 6, 7, 7, 7, 8, 8)), rules, 4)
        verdict = judge_rumino(hand, rules)
        assert (verdict.kind, verdict.points) == brute_force.judge_rumino(hand, rules), hand
        assert verdict.points == sum(map(rules.points, verdict.leftover))
        assert (verdict.discard is not None) == (len(hand) == 8)
        assert not any(fault(meld, rules) for meld in verdict.melds)
        assert_accounts_for_the_hand(verdict, hand)


def test_a_set_is_three_or_four_of_a_rank_and_suits_may_repeat():
    assert judge("5h 5h 5c").points == judge("5h 5h 5c 5c").points == 0


def test_five_of_a_rank_leave_one_loose_and_six_are_two_sets():
    assert judge("5h 5h 5c 5d 5s").points == 5
    assert len(judge("5h 5h 5c 5d 5s 5s").melds) == 2


def test_a_run_is_three_or_more_of_one_suit_in_order():
    assert written(judge("6h 4h 5h").melds, Faces.STANDARD) == "4h 5h 6h"
    assert judge("4h 5h 6d").points == 15


def test_the_ace_is_low_only():
    assert judge("Ah 2h 3h").points == 0
    assert judge("Qh Kh Ah").points == 21


def test_a_house_rule_puts_the_ace_above_the_king_but_never_round_the_corner():
    assert judge("Qh Kh Ah", ace_high=True).points == 0
    assert judge("Kh Ah 2h", ace_high=True).points == 13


def test_jokers_are_wild_in_sets_and_runs():
    assert judge("4h * 6h 9c 9d *").points == 0


def test_a_meld_needs_one_natural_card():
    assert judge("* * *").points == 30


def test_deadwood_is_face_value_with_the_ace_one_and_pictures_and_jokers_ten():
    assert [judge(card).points for card in ("Ah", "2h", "10h", "Jh", "Kh", "*")] == [
        1,
        2,
        *[10] * 4,
    ]


def test_a_knock_needs_seven_points_or_fewer():
    assert judge("2c 3c 4c 9d 9h 9s 7h").headline == "7 deadwood: a legal knock."
    verdict = judge("2c 3c 4c 9d 9h 9s 8h")
    assert (verdict.good, verdict.headline) == (False, "8 deadwood: too many to knock.")


def test_a_house_rule_moves_the_knock():
    assert judge("2c 3c 4c 9d 9h 9s 8h", knock_at=10).kind == "knock"
    assert "needs 5 or fewer" in judge("2c 3c 4c 9d 9h 9s 7h", knock_at=5).detail


def test_gin_has_no_deadwood_and_scores_the_bonus():
    verdict = judge("2c 3c 4c 9d 9h 9s 9s", gin_bonus=25)
    assert verdict.kind == "gin"
    assert "−25" in verdict.detail


@pytest.mark.parametrize("text", ["9h 9h 9c 9c 9d 9s 9s", "3h 4h 5h 6h 7h 8h 9h"])
def test_a_rumino_is_seven_of_a_rank_or_seven_in_sequence(text):
    assert judge(text).kind == "rumino"


def test_jokers_may_be_part_of_a_rumino_unless_a_house_rule_says_not():
    assert judge("3h 4h 5h * 7h 8h 9h").kind == "rumino"
    verdict = judge("3h 4h 5h * 7h 8h 9h", rumino_jokers=False)
    assert verdict.kind == "gin"
    assert "house rule" in verdict.detail


def test_with_eight_cards_the_discard_leaves_a_rumino_before_a_gin():
    verdict = judge("3h 4h 5h 6h 7h 8h 9h *", rumino_jokers=False)
    assert verdict.kind == "rumino"
    assert verdict.detail.startswith("Throw a joker.")


@pytest.mark.parametrize("text", ["", "Ah", "2c 3c 4c 9d 9h 9s"])
def test_fewer_than_seven_cards_end_no_round(text):
    assert (judge(text).kind, judge(text).good) == ("none", False)


def test_nine_cards_are_refused():
    with pytest.raises(Illegal, match="eight"):
        judge("Ah 2h 3h 4h 5h 6h 7h 8h 9h")
