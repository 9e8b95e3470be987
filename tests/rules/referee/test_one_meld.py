import random

import pytest

from rules.referee import judge_meld, meld_ways
from rules.referee.melds import Bundle, Procession
from tests.rules.referee import brute_force
from tests.rules.referee.hands import (
    LIMITED,
    RULES,
    WITH_ONE,
    assert_accounts_for_the_hand,
    crowded_hand,
    under_each_house_rule,
    written,
)
from tests.support.notation import cards

USUAL = under_each_house_rule(RULES)
MIDDLE = "2wi 3wi 4wi 5wi 6wi 7wi 8wi 9wi 10wi Kwi Cwi Mwi"


def judge(text, rules=RULES):
    return judge_meld(cards(text), rules)


def test_a_bundle_is_three_or_more_of_one_rank():
    assert judge("7sp 7su 7au").kind == "bundle"
    assert judge("7sp 7su").detail == "A bundle needs at least 3 cards."
    assert judge("7sp 7su 8au").detail == (
        "A bundle is all one rank. There is no place for the Autumn 8."
    )


def test_courts_may_repeat_in_a_bundle_and_it_has_no_upper_size():
    assert judge("7sp " * 11 + "7su " * 11).kind == "bundle"


def test_a_procession_is_four_or_more_of_one_court_in_order():
    assert written(judge("6au 4au 7au 5au").melds) == "4au 5au 6au 7au"
    assert judge("4au 5au 6au").detail == "A procession needs at least 4 cards."
    assert "no place for the Winter 7" in judge("4au 5au 6au 7wi").detail
    assert judge("4au 5au 6au 8au").detail == "It needs the Autumn 7."
    assert "no place for the Autumn 5 again" in judge("4au 5au 5au 6au").detail


def test_the_baashek_goes_below_the_two_or_above_the_monarch():
    assert written(judge("2wi 3wi 4wi Bwi").melds) == "Bwi 2wi 3wi 4wi"
    assert written(judge("Bwi Kwi Cwi Mwi").melds) == "Kwi Cwi Mwi Bwi"


@pytest.mark.parametrize("text", ["Mwi Bwi 2wi 3wi", "Cwi Mwi S 2wi"])
def test_a_procession_never_turns_the_corner(text):
    verdict = judge(text)
    assert (verdict.good, verdict.kind) == (False, "none")
    assert "never turns the corner" in verdict.detail


def test_a_procession_is_complete_at_fourteen_cards_with_a_baashek_at_each_end():
    assert written(judge(f"Bwi Bwi {MIDDLE}").melds) == f"Bwi {MIDDLE} Bwi"
    assert "complete at 14" in judge(f"Bwi Bwi S {MIDDLE}").detail


def test_one_baashek_takes_either_end_of_a_complete_procession():
    ways = meld_ways(cards(f"Bwi S {MIDDLE}"), RULES)
    assert written(ways) == f"Bwi {MIDDLE} S | S {MIDDLE} Bwi"


def test_with_a_separate_one_a_procession_is_complete_at_fifteen():
    assert judge(f"Bwi Bwi 1wi {MIDDLE}", WITH_ONE).good
    assert "the Winter 1" in judge("Bwi 2wi 3wi 4wi", WITH_ONE).detail


def test_a_solasigh_stands_for_any_card():
    assert "stands for the Winter 4" in judge("Bwi 2wi 3wi S 5wi").detail
    assert "stands for a Monarch" in judge("Mwi S Msp").detail
    assert "only 1 wild card" in judge("2wi 3wi S 6wi").detail


def test_a_meld_needs_one_natural_card():
    assert judge("S S S S").detail == "A meld needs one natural card."


def test_a_house_rule_allows_no_more_wilds_than_naturals():
    assert judge("5wi 6wi S S", LIMITED).good
    assert "house rule" in judge("5wi 6wi S S S", LIMITED).detail
    assert "house rule" in judge("5wi S S", LIMITED).detail


def test_an_order_that_is_already_legal_is_kept():
    assert written(judge("S 5wi 6wi 7wi").melds) == "S 5wi 6wi 7wi"


def test_cards_that_are_legal_both_ways_are_a_bundle():
    assert judge("5wi S S S").kind == "bundle"
    assert len(meld_ways(cards("5wi S S S"), RULES)) == 5


def test_no_cards_are_no_meld():
    assert judge("").message == "Not a meld. No cards yet."


@pytest.mark.parametrize("name", USUAL)
def test_every_meld_that_brute_force_finds_is_found(name):
    dice, rules = random.Random(name), USUAL[name]
    for _ in range(400):
        hand = crowded_hand(dice, dice.randint(0, 8), rules, 5)
        verdict, ways = judge_meld(hand, rules), meld_ways(hand, rules)
        expected = [
            *(
                m
                for k in ((Bundle, 3), (Procession, 4))
                for m in brute_force.laid_as(k, hand, rules)
            )
        ]
        assert (set(ways), len(ways)) == (set(expected), len(expected))
        assert (verdict.melds, verdict.good) == (tuple(ways[:1]), bool(ways))
        assert " ." not in verdict.detail
        assert_accounts_for_the_hand(verdict, hand)
