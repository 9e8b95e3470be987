"""The cards that complete a hand that is one short."""

import random
from dataclasses import replace

import pytest

from benchmarks.referee import random_contract, random_rules
from rules.cards.card import SOLASIGH, Card, Court
from rules.referee import judge_contract
from rules.referee.contract.nearest import is_met
from rules.referee.contract.shapes import Hand
from rules.variants.contracts import Contract
from rules.variants.games import LUMINESE
from rules.variants.ruleset import Pack
from tests.rules.referee import brute_force
from tests.rules.referee.hands import RULES, crowded_hand, under_each_house_rule
from tests.rules.referee.test_family_rules import ordinary

TWO_SETS = LUMINESE.contract(1)
NO_JOKERS = replace(LUMINESE, pack=Pack.of(1, 0))


def test_either_pair_completes_two_sets():
    verdict = judge_contract(ordinary("7h 7d 7c 9s 9d Kc Kd"), TWO_SETS, LUMINESE)
    assert verdict.completing == ordinary("9c 9h 9d 9s Kc Kh Kd Ks *")
    assert verdict.message == "1 card short. It needs a 9, a king or a joker."


def test_a_card_that_the_pack_has_no_more_of_is_not_suggested():
    verdict = judge_contract(ordinary("7h 7d 7c 9s 9d"), TWO_SETS, NO_JOKERS, 1)
    assert (verdict.completing, verdict.detail) == (ordinary("9c 9h"), "It needs a 9.")
    verdict = judge_contract(ordinary("7h 7d 7c 7s"), Contract(7, (5,)), NO_JOKERS, 1)
    assert verdict.detail == "No card that is left in the pack completes it."


@pytest.mark.parametrize(("rules", "or_wild"), [(LUMINESE, " or a joker"), (NO_JOKERS, "")])
def test_further_away_the_advice_is_one_way_of_several(rules, or_wild):
    verdict = judge_contract(ordinary("7h 7d 9s 9d"), TWO_SETS, rules)
    assert verdict.completing == ()
    assert verdict.detail == (
        f"Here is one way of several. To make a set of 7s, you need a 7{or_wild}. "
        f"To make a set of 9s, you need a 9{or_wild}."
    )


def hands_one_short(dice, number, most_cards):
    luminese = [*under_each_house_rule(RULES).values()]
    while number:
        rules = dice.choice(luminese) if number % 4 == 0 else random_rules(dice)
        decks, jokers = dice.choice((1, 2, 3)), dice.choice((0, 2, 6))
        rules = replace(rules, pack=Pack.of(decks, jokers))
        contract = random_contract(dice, most_cards)
        if min(contract.processions, default=4) < rules.shortest_procession:
            continue
        hand = crowded_hand(dice, contract.size + dice.randint(-1, 1), rules, min(jokers, 4))
        verdict = judge_contract(hand, contract, rules, decks)
        if verdict.missing == 1:
            number -= 1
            pack = [Card(rank, court) for rank in rules.ranks for court in Court] * decks
            pack += [SOLASIGH] * jokers
            left = {card for card in pack if hand.count(card) < pack.count(card)}
            yield verdict, contract, rules, left


def test_the_cards_are_those_that_a_brute_force_finds():
    for verdict, contract, rules, left in hands_one_short(random.Random(1), 40, 7):
        hand = verdict.cards
        met = {c for c in left if not brute_force.judge_contract((*hand, c), contract, rules)[0]}
        assert sorted(verdict.completing) == sorted(met), (hand, contract, rules)


def test_in_large_hands_they_are_those_that_the_referee_then_passes():
    for verdict, contract, rules, left in hands_one_short(random.Random(2), 30, 16):
        met = {c for c in left if is_met(Hand((*verdict.cards, c), rules), contract)}
        assert set(verdict.completing) == met, (verdict.cards, contract, rules)
