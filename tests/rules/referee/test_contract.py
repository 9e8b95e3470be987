from dataclasses import replace

import pytest

from rules.cards.faces import Faces
from rules.referee import judge_contract
from rules.variants.contracts import CONTRACTS
from tests.rules.referee.hands import LIMITED, RULES, WITH_ONE, written
from tests.support.notation import cards

WINTER = "Bwi 2wi 3wi 4wi 5wi 6wi 7wi 8wi 9wi 10wi Kwi Cwi Mwi"


def judge(text, round_number, rules=RULES):
    return judge_contract(cards(text), rules.contract(round_number), rules)


def test_an_empty_hand_lacks_the_whole_of_each_of_the_seven_contracts():
    verdicts = [judge_contract((), contract, RULES) for contract in CONTRACTS]
    assert [verdict.missing for verdict in verdicts] == [6, 7, 8, 9, 10, 11, 12]
    assert verdicts[1].message == "7 cards short. The contract is 1 bundle and 1 procession."


@pytest.mark.parametrize(
    ("card", "points"),
    [("Bsp", 15), ("2sp", 5), ("9sp", 5), ("10sp", 10), ("Ksp", 10), ("Msp", 10), ("S", 20)],
)
def test_a_card_left_in_hand_costs_its_points(card, points):
    assert judge(card, 1).points == points


def test_melds_may_be_longer_than_the_minimum():
    assert judge("7sp 7sp 7su 7au 7wi 2wi 3wi 4wi 5wi 6wi", 2).points_after == 0


def test_no_meld_is_laid_beyond_the_contract():
    verdict = judge("2sp 2su 2au Msp Msu Mau Bsp Bsu Bau", 1)
    assert verdict.leftover == cards("2sp 2su 2au")


def test_two_bundles_of_one_rank_are_legal():
    assert judge("7sp 7sp 7su 7su 7au 7wi", 1).good


def test_two_processions_of_one_court_are_legal_and_never_merge():
    verdict = judge("2sp 3sp 4sp 5sp 6sp 7sp 8sp 9sp", 3)
    assert written(verdict.melds) == "2sp 3sp 4sp 5sp | 6sp 7sp 8sp 9sp"


def test_one_card_cannot_serve_two_melds():
    assert judge("5au 6au 7au 8au 8sp 8wi", 2).missing == 1


def test_each_meld_of_a_contract_needs_one_natural_card():
    verdict = judge("S S S S S 4au", 1)
    assert verdict.missing == 1
    assert "A meld needs one natural card." in verdict.detail


def test_wilds_take_the_place_of_the_cheapest_cards_in_complete_processions():
    verdict = judge(f"{WINTER} {'S ' * 22}", 3)
    assert verdict.points_after == 7 * 5


def test_the_limit_on_wilds_counts_towards_what_is_missing():
    assert judge("4au S S Mwi S S", 1).good
    verdict = judge("4au S S Mwi S S", 1, LIMITED)
    assert verdict.missing == 2
    assert "no more wild cards than naturals" in verdict.detail
    assert "or a Solasigh" not in verdict.detail


def test_a_card_goes_to_the_bundle_where_that_admits_another_wild():
    verdict = judge(f"{WINTER} Bwi Bsp Bsu Bau {'S ' * 12}", 2, LIMITED)
    assert cards("S")[0] not in verdict.leftover


def test_a_separate_one_lies_between_the_baashek_and_the_two():
    assert judge("Bwi 1wi 2wi 3wi 8sp 8su 8au", 2, WITH_ONE).good
    assert "the Winter 1" in judge("Bwi 2wi 3wi 8sp 8su 8au", 2, WITH_ONE).detail


def test_the_verdict_names_the_missing_card_and_the_one_that_does_not_fit():
    verdict = judge("Bsp 2sp 3sp 4sp 7au 8au 10au 9wi", 3)
    assert written(verdict.melds) == "Bsp 2sp 3sp 4sp | 7au 8au 10au"
    assert verdict.message == (
        "1 card short. It needs the Autumn 9 or a Solasigh. "
        "There is no place for the Winter 9. Its court is wrong."
    )


def test_the_verdict_speaks_in_the_faces_of_the_game():
    verdict = judge("Kau Cau Mau 2sp 2su 2wi 9sp", 2, replace(RULES, faces=Faces.STANDARD))
    assert verdict.detail == "It needs the ace of diamonds, the 10 of diamonds or a joker."


def test_a_card_that_runs_on_from_a_procession_is_not_called_a_misfit():
    assert judge("2wi 3wi 4wi 5wi 6wi 7wi 9sp 9su", 2).leftover == ()


def test_the_verdict_says_what_each_wild_stands_for():
    verdict = judge("Bwi 2wi 3wi S 5wi 8sp 8su S", 2)
    assert "The wild cards stand for an 8 and the Winter 4." in verdict.detail


def test_a_card_that_fits_both_goes_to_the_procession_when_the_bundle_is_full():
    verdict = judge("2sp 2su 2au 2wi 3sp 4sp 5sp 6sp", 2)
    assert written(verdict.melds) == "2su 2au 2wi | 2sp 3sp 4sp 5sp 6sp"
