"""Wild twos, wrapping runs and other lengths, from one meld to the table."""

from dataclasses import replace

import pytest

from rules.errors import Illegal
from rules.game.events import MeldEnteredAgain, SolasighFreed, WentDown
from rules.referee import contract_ways, judge_contract
from rules.referee.melds import Bundle, Procession, fault, is_complete, play_offs, swaps
from rules.referee.phrases import contract_in_words
from rules.variants.contracts import Contract
from rules.variants.games import CONTINENTAL, CONTRACT_RUMMY, SHANGHAI
from rules.variants.ruleset import ace_to_joker
from tests.rules.referee.hands import written
from tests.support.games import begin
from tests.support.notation import cards

TWOS = replace(CONTRACT_RUMMY, wild_twos=True)
HEARTS = "Ah 2h 3h 4h 5h 6h 7h 8h 9h 10h Jh Qh Kh"


def ordinary(text):
    return cards(text, TWOS.faces)


def run(text):
    return Procession(ordinary(text))


def moves(found):
    return {(TWOS.faces.write(card), where) for card, where in found}


def judge(text, rules, bundles=(), processions=()):
    return judge_contract(ordinary(text), Contract(7, bundles, processions), rules)


def test_a_run_that_wraps_turns_the_corner_and_is_complete_at_13_cards():
    assert run("Qh Kh * 2h").stands_for(CONTINENTAL) == ordinary("Qh Kh Ah 2h")
    assert fault(run("Qh Kh * 2h"), CONTRACT_RUMMY)
    assert ("2h", False) in moves(play_offs(run("Jh Qh Kh Ah"), CONTINENTAL))
    assert is_complete(run(HEARTS), CONTINENTAL)
    assert not moves(play_offs(run(HEARTS), CONTINENTAL))


def test_a_wild_two_is_never_natural():
    assert fault(Bundle(ordinary("2h 2s 2d")), TWOS) == "A meld needs one natural card."
    assert fault(run("Ah 2h * *"), replace(TWOS, limit_wilds=True))
    assert not moves(swaps(run("Ah * 3h 4h"), TWOS))


def test_a_wild_two_is_played_off_and_freed_like_a_joker():
    assert ("2c", True) in moves(play_offs(run("5h 6h 7h 8h"), TWOS))
    assert moves(swaps(run("5h 2c 7h 8h"), TWOS)) == {("6h", 1)}
    assert {place for _, place in swaps(Bundle(ordinary("9h * * 2c")), TWOS)} == {1, 3}


def test_the_place_of_a_wild_two_asks_for_a_wild_card():
    assert judge("Ah 3h 4h 5h", TWOS, processions=(5,)).detail == "It needs a wild card."


def test_a_cheap_joker_stays_in_hand_when_a_run_is_complete():
    cheap = replace(CONTINENTAL, card_points=ace_to_joker((*[10] * 13, 1)))
    assert judge(f"{HEARTS} *", cheap, processions=(4,)).leftover == ordinary("*")
    assert judge(f"{HEARTS} *", CONTINENTAL, processions=(4,)).leftover == ordinary("2h")


def test_under_the_limit_on_wilds_a_run_may_be_legal_only_when_longer_than_asked():
    assert judge("3h * * 6h", replace(CONTRACT_RUMMY, limit_wilds=True), processions=(3,)).good


def test_a_spare_joker_may_sit_round_the_corner():
    found = contract_ways(ordinary("Ah 2h 3h 4h *"), Contract(7, (), (4,)), CONTINENTAL)
    assert [written(way, TWOS.faces) for way in found] == ["Ah 2h 3h 4h *", "* Ah 2h 3h 4h"]


def test_a_contract_says_its_lengths():
    contract = Contract(11, (3, 4), (5, 5))
    assert contract.in_short(TWOS.faces) == "1 set of 3, 1 set of 4, 2 runs of 5"
    assert contract_in_words(contract, SHANGHAI) == (
        "1 set of 3, 1 set of 4 and 2 runs of 5 (each in one suit)"
    )


def test_a_run_on_the_table_is_never_shorter_than_the_contract_asks():
    rules = replace(TWOS, contracts=(Contract(7, (), (5,)),))
    game = replace(begin().game, rules=rules)
    short, enough = run("5h 6h 7h 8h"), run("5h 6h 7h 8h 2c")
    with pytest.raises(Illegal, match="1 run of 5"):
        WentDown(1, 0, (short,)).check(game)
    WentDown(1, 0, (enough,)).check(game)
    game = WentDown(1, 0, (enough,)).apply(game)
    SolasighFreed(1, 0, enough, 0, *ordinary("9h"), 4).check(game)
    with pytest.raises(Illegal, match="too short"):
        MeldEnteredAgain(1, 0, enough, short).check(game)
