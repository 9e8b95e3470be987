"""What the referee says is true, and in the game's own words, under any rules."""

import random
import re
from dataclasses import replace

import pytest

from benchmarks.referee import random_contract, random_rules
from rules.errors import Illegal
from rules.game.events import HeadPassed, PlayedOff, SolasighFreed, WentDown
from rules.referee import judge_contract, judge_meld
from rules.variants.contracts import Contract
from rules.variants.games import CONTINENTAL, CONTRACT_RUMMY
from tests.rules.referee.hands import crowded_hand, written
from tests.rules.referee.test_family_rules import HEARTS, TWOS, judge, ordinary, run
from tests.support.games import begin

ONE_WAY = "Here is one way of several."
LUMINESE_WORD = re.compile(
    "bundle|procession|court|solasigh|baashek|knight|consort|monarch|spring|summer|autumn|winter",
    re.IGNORECASE,
)


def random_questions(seed, number):
    dice = random.Random(seed)
    for _ in range(number):
        rules, contract = random_rules(dice), random_contract(dice, most_cards=14)
        yield crowded_hand(dice, contract.size + dice.randint(-2, 2), rules, 3), contract, rules


def test_no_verdict_on_ordinary_cards_has_a_luminese_word():
    for hand, contract, rules in random_questions(1, 300):
        for verdict in judge_contract(hand, contract, rules), judge_meld(hand[:5], rules):
            assert not LUMINESE_WORD.search(verdict.message), verdict.message


@pytest.mark.parametrize(
    ("text", "bundles", "processions", "detail"),
    [
        ("9h 9s 9d", (5,), (), "To make a set of 9s with 5 cards, you need 2 more cards."),
        ("5h 6h 7h", (), (10,), "To make a run of hearts with 10 cards, you need 7 more cards."),
        ("3h 4h 5h 6h", (5,), (4,), "You need 5 more cards for the rest: 1 set of 5."),
    ],
)
def test_a_length_other_than_the_usual_is_said(text, bundles, processions, detail):
    assert judge(text, CONTRACT_RUMMY, bundles, processions).detail == f"{ONE_WAY} {detail}"


def test_of_runs_with_one_name_the_unfinished_one_is_shown_last():
    verdict = judge("Ah 2h 3h 4h " * 3 + "Ah 4h", CONTRACT_RUMMY, processions=(4, 4, 4, 4))
    assert verdict.detail == (
        f"{ONE_WAY} To make a run of hearts again, you need the 2 of hearts and the 3 of hearts."
    )
    assert written(verdict.melds[3:], TWOS.faces) == "Ah 4h"


def test_a_card_is_asked_for_round_the_corner_only_where_runs_wrap():
    assert judge("Qh Kh Ah", CONTINENTAL, processions=(4,)).detail.count(" of hearts") == 2
    assert "2 of hearts" in judge("Qh Kh Ah", CONTINENTAL, processions=(4,)).detail
    assert "2 of hearts" not in judge("Qh Kh Ah", CONTRACT_RUMMY, processions=(4,)).detail


@pytest.mark.parametrize(
    ("text", "rules", "detail"),
    [
        ("Ac 3c 4c 5c", TWOS, "It needs a wild card."),
        (
            "Ac 2c 4c 5c",
            TWOS,
            "It needs the 3 of clubs. You have only 1 wild card. The 2's place takes a wild card.",
        ),
        ("Qc Kc 2c 3c", CONTINENTAL, "It needs the ace of clubs."),
        (f"{HEARTS} Ah", CONTINENTAL, "It is complete at 13 cards, and takes no more."),
    ],
)
def test_a_failed_run_is_explained_by_the_rules_in_play(text, rules, detail):
    assert judge_meld(ordinary(text), rules).detail == detail


def table_with(meld, rules):
    rules = replace(rules, contracts=(Contract(7, (), (5,)),))
    return WentDown(1, 0, (meld,)).apply(replace(begin().game, rules=rules))


def test_freeing_a_wild_two_never_speaks_of_a_joker():
    meld = run("5h 2c 7h 8h 9h")
    game = table_with(meld, TWOS)
    with pytest.raises(Illegal, match="That wild card does not stand for the 6 of clubs"):
        SolasighFreed(1, 0, meld, 1, *ordinary("6c"), 1).check(game)
    freed = SolasighFreed(1, 0, meld, 1, *ordinary("6h"), 1)
    assert "freed the 2 of clubs from" in freed.tell(game)
    game = freed.apply(game)
    with pytest.raises(Illegal, match="freed a wild card, and must go down"):
        HeadPassed(1, game.play.turn).check(game)


def test_a_refused_play_off_is_explained_in_ordinary_words():
    whole, short = run(HEARTS), run("9h 10h Jh Qh Kh")
    with pytest.raises(Illegal, match="That meld is complete"):
        PlayedOff(1, 0, whole, 0, *ordinary("Ah")).check(table_with(whole, CONTINENTAL))
    with pytest.raises(Illegal, match="A run is all one suit, in order"):
        PlayedOff(1, 0, short, 0, *ordinary("Ac")).check(table_with(short, CONTINENTAL))
