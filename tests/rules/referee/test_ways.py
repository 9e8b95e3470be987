import random
from collections import Counter

import pytest

from benchmarks.referee import hard_hand
from rules.referee import contract_ways, judge_contract
from rules.referee.melds import Bundle
from rules.variants.contracts import CONTRACTS
from tests.rules.referee import brute_force
from tests.rules.referee.hands import (
    RULES,
    assert_meets,
    crowded_hand,
    under_each_house_rule,
    written,
)
from tests.support.notation import cards

USUAL = under_each_house_rule(RULES)


def ways(text, round_number, most=12):
    found = contract_ways(cards(text), RULES.contract(round_number), RULES, most)
    return [written(way) for way in found]


def essence(way):
    """The courts in a bundle make no difference."""
    melds = (
        tuple(sorted(card.rank for card in meld.cards)) if isinstance(meld, Bundle) else meld
        for meld in way
    )
    return frozenset(Counter(melds).items())


def laid(way, rules):
    return sum(rules.points(card) for meld in way for card in meld.cards)


def checked_ways(hand, contract, rules):
    found, verdict = contract_ways(hand, contract, rules, 40), judge_contract(hand, contract, rules)
    assert found[:1] == ([verdict.melds] if verdict.good else [])
    assert len(set(map(essence, found))) == len(found) <= 40
    points = [laid(way, rules) for way in found]
    assert points == sorted(points, reverse=True)
    for way in found:
        assert_meets(way, contract, rules)
        assert Counter(card for meld in way for card in meld.cards) <= Counter(hand)
    return found


def test_a_hand_that_does_not_meet_the_contract_has_no_ways():
    assert ways("", 1) == ways("7sp 7su 7au 8sp 8su", 1) == []


def test_a_hand_that_fits_one_way_is_offered_no_other():
    assert ways("7sp 7su 7au 7wi 2wi 3wi 4wi 5wi Msp", 2) == ["7sp 7su 7au 7wi | 2wi 3wi 4wi 5wi"]


def test_a_spare_solasigh_may_sit_at_either_end_or_in_the_bundle():
    assert set(ways("9sp 9su 9au 3wi 4wi 5wi 6wi S", 2)) == {
        "9sp 9su 9au S | 3wi 4wi 5wi 6wi",
        "9sp 9su 9au | 3wi 4wi 5wi 6wi S",
        "9sp 9su 9au | S 3wi 4wi 5wi 6wi",
    }


def test_another_grouping_is_offered_after_the_one_that_lays_the_most():
    assert ways("2sp 2su 2au Msp Msu Mau Bsp Bsu Bau", 1) == [
        "Bsp Bsu Bau | Msp Msu Mau",
        "Bsp Bsu Bau | 2sp 2su 2au",
        "2sp 2su 2au | Msp Msu Mau",
    ]


def test_no_more_ways_are_given_than_were_asked_for():
    assert len(ways("5sp 6sp 5wi 6wi S S S S S", 3, most=3)) == 3


@pytest.mark.parametrize("name", USUAL)
def test_every_way_that_lays_the_most_is_found(name):
    dice, rules = random.Random(name), USUAL[name]
    for contract in CONTRACTS * 10:
        hand = crowded_hand(dice, min(12, contract.dealt + dice.randint(-1, 2)), rules, 4)
        found = checked_ways(hand, contract, rules)
        if 0 < len(found) < 40:
            every = brute_force.ways(hand, brute_force.kinds_of(contract), rules)
            best = {essence(way) for way in every if laid(way, rules) == laid(found[0], rules)}
            assert best <= set(map(essence, found)), rules.faces.write_all(hand)


@pytest.mark.parametrize("name", USUAL)
def test_the_ways_of_a_huge_hand_are_legal_and_distinct(name):
    dice = random.Random(name)
    for contract in CONTRACTS:
        checked_ways(hard_hand(dice, 60, USUAL[name]), contract, USUAL[name])
