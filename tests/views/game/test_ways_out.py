"""The table and its pages, in games that leave the main way."""

from dataclasses import replace

import pytest

from rules.game.events import Adjusted, BoughtBack, Left, PlayChanged, Stopped, WentDown
from rules.game.scores import SITS_OUT, Score
from rules.game.sheet import Adjustment
from rules.game.stakes import balances
from rules.variants.contracts import Contract
from rules.variants.games import KNOCKOUT, RUMINO, SHANGHAI
from rules.variants.ruleset import Ending, Often
from rules.variants.score_only import score_only
from rules.wording.chosen_rules import chosen_rules
from rules.wording.previews import correction_preview
from tests.support.games import correction
from tests.support.own_rules import IN_WORDS, OWN_PACE

RUMMY_500 = score_only("Rummy 500", highest_wins=True)
TO_500 = replace(RUMMY_500, ending=Ending.FIRST_TO_LIMIT, limit=500)
FOR_STAKES = replace(KNOCKOUT, ante=100, buy_back=Often.ANY, buy_back_price=250)
DOWN, STUCK = Score(5, down=True), Score(40, down=False)
PAGES = ("", "/sheet", "/log", "/menu", "/players", "/rules", "/head")


@pytest.fixture
def paced(new_game):
    """Ann is on the third contract, Bo on the second, and Cy and Di on the first."""
    return new_game(OWN_PACE, rounds=[(0, DOWN, STUCK, STUCK), (0, STUCK, STUCK, STUCK)])


@pytest.mark.parametrize("rules", [TO_500, OWN_PACE, IN_WORDS, FOR_STAKES])
def test_every_page_opens_and_a_familys_words_stay_text(guest, new_game, rules):
    game = new_game(rules, rounds=[(0, DOWN, STUCK, STUCK)])
    cards = ("/check", "/rules-card", "/go-down", "/za-ne") if rules.has_cards else ()
    for address in (game.watch_link, *(game.play_link + path for path in PAGES + cards)):
        page = guest.get(address)
        assert (page.status, page.path) == (200, address)
        assert "<b>pairs" not in page.response.text
    game.do(Stopped(True))
    for path in ("", "/sheet", "/rules"):
        assert guest.get(game.watch_link + path).status == 200


def test_the_table_shows_each_players_own_contract_and_deal(guest, paced):
    page = guest.get(paced.play_link)
    assert page.texts("#contract, .deal") == ["Each at their own pace", "Bo deals"]
    assert page.texts(".pace")[:3] == [
        "3 of 3: five <b>pairs</b> · deal 10",
        "2 of 3: 1 run · deal 8",
        "1 of 3: 2 sets · deal 7",
    ]


def test_the_sheet_says_who_made_which_contract(guest, paced):
    page = guest.get(paced.play_link + "/sheet")
    assert page.texts("tbody tr:first-child .points") == ["★(1)0", "(1)5", "40", "40"]
    assert page.texts(".made .points") == ["2", "1", "0", "0"]
    assert "(2) 1 run, deal 8" in page.text


def test_each_is_judged_by_their_own_contract(guest, paced):
    who = guest.get(paced.play_link).follow("Go down")
    run = "4h 5h 6h 7h"
    assert "do not make the contract" in who.follow("Cy").press("Lay down", cards=run).text
    who.follow("Bo").press("Lay down", cards=run)
    who.press("Ann")
    assert paced.game.play.down == {0, 1}
    assert [laid.owner for laid in paced.game.play.melds] == [1]


def test_a_round_in_own_words_is_shown_and_only_marked(guest, new_game):
    game = new_game(IN_WORDS)
    page = guest.get(game.play_link)
    assert page.texts("#contract, .outline") == ["five <b>pairs</b>"]
    who = page.follow("Go down")
    who.press("Cy")
    assert game.game.play.down == {2}
    game.play((0, 5, 5, 5))
    who.press("Bo")
    assert not game.game.play.down


def test_check_a_hand_opens_on_the_heads_contract(guest, paced, new_game):
    chosen = "[name=round] [selected]"
    assert guest.get(paced.play_link + "/check").texts(chosen) == ["1: 2 sets"]
    assert guest.get(new_game(IN_WORDS).play_link + "/check").texts(chosen) == []


@pytest.mark.parametrize("rules", [KNOCKOUT, SHANGHAI])
def test_the_referee_and_the_rules_follow_a_change_in_mid_game(guest, new_game, rules):
    game = new_game(rules).do(PlayChanged(1, (7,) * 15, (Contract(9, (5,)),)))
    page = guest.get(game.play_link + "/check")
    assert page.texts("[name=round] option") == ["One meld", "1: 1 set of 5"]
    assert guest.get(game.play_link + "/rules").texts("#this-table .values .unseen") == ["7 points"]
    assert chosen_rules(game.game.rules)[0].startswith("Points: ")


def test_ruminos_card_does_not_give_values_that_were_changed(guest, new_game):
    game = new_game(RUMINO).do(PlayChanged(1, (7,) * 15, ()))
    for path in ("/rules", "/rules-card"):
        assert "its number" not in guest.get(game.play_link + path).text


def test_a_game_that_only_keeps_score_has_a_target_and_no_referee(guest, new_game):
    game = new_game(TO_500, rounds=[(400, -20, 0, 35)]).do(Adjusted(2, Adjustment(1, 10), 0))
    page = guest.get(game.play_link)
    assert page.texts("#contract, .aim") == ["Rummy 500", "Highest wins Ends at 500"]
    assert "leads you 100 to go" in page.texts("#seat-0")[0]
    assert "bonus +10" in page.texts("#seat-1")[0]
    assert "Check a hand" not in page.text + page.follow("Menu").text
    assert "went out" not in page.follow("Sheet").text
    assert "highest total wins" in guest.get(game.play_link + "/rules").text
    assert chosen_rules(TO_500) == ["Highest total wins", "Ends at 500"]


def test_the_table_ends_such_a_game_once_it_has_a_result(guest, new_game):
    game = new_game(RUMMY_500)
    assert not guest.get(game.play_link).has_button("End the game")
    guest.get(game.play((5, 60, 0, 0)).play_link).press("End the game")
    assert (game.game.is_over, game.game.is_abandoned, game.game.leaders) == (True, False, [1])
    assert guest.get(game.play_link).texts("#progress") == ["Ended after round 1."]
    assert "The table ended the game." in guest.get(game.play_link + "/log").text


def test_where_the_highest_wins_nobody_gains_by_coming_late(guest, new_game):
    game = new_game(RUMMY_500, rounds=[(50, -20, 0, 35)]).do(Left(3))
    page = guest.get(game.play_link + "/players")
    assert "lowest total in play when they come in. That is now −20." in page.text
    refused = page.press("Add player", **{"join-name": "Di", "join-total": "40"})
    assert "cannot come back on a better total" in refused.text
    refused.press("Add player", **{"join-name": "Ed", "join-total": "-5"})
    assert game.totals[4] == -5


def test_the_pot_grows_with_each_buy_back(guest, new_game):
    game = new_game(FOR_STAKES, rounds=[(0, 100, 5, 5)]).do(BoughtBack(1)).play((0, 100, 5, 5))
    page = guest.get(game.play_link)
    assert page.texts("#pot") == ["Pot 6.50"]
    assert page.press("Buy Bo back in for 2.50").texts("#pot") == ["Pot 9"]
    assert "Ante: 1" in guest.get(game.play_link + "/rules").text


def test_without_stakes_nothing_speaks_of_them(guest, table):
    for path in ("", "/rules", "/rules-card", "/players"):
        words = guest.get(table.play_link + path).text.lower().replace(":", "").split()
        assert not {"pot", "ante"} & {*words}


def test_the_sheet_marks_what_was_kept_anyway(guest, new_game):
    game = new_game(rounds=[(0, 0, Score(12, kept=True), 5)])
    page = guest.get(game.play_link + "/sheet")
    assert page.texts("tbody tr:first-child .points") == ["★0", "★0", "!12", "5"]
    assert "as it lay" in page.text
    assert "! kept anyway" in page.text


def test_two_zeros_are_marked_where_a_phone_has_no_room_for_words(guest, new_game):
    page = guest.get(new_game(rounds=[(0, 0, 10, 5)]).play_link + "/sheet")
    assert page.texts("tbody th .mark") == ["!"]
    assert "! kept anyway" in page.text


def test_whoever_buys_back_in_pays_though_they_played_no_round(new_game):
    game = new_game(FOR_STAKES, rounds=[(0, 100, 5, SITS_OUT)]).do(BoughtBack(3), Stopped(True))
    assert balances(game.game) == {0: 450, 1: -100, 2: -100, 3: -250}


def test_a_correction_says_that_a_second_buy_back_is_needless(new_game):
    game = new_game(FOR_STAKES, rounds=[(0, 100, 5, 5)]).do(BoughtBack(1)).play((0, 100, 5, 5))
    before = game.do(BoughtBack(1)).game
    seen = correction_preview(before, correction(before, 2, {1: 50}))
    assert "no longer buys back in, and is on 55" in seen.fates


def test_whoever_sits_out_after_all_does_not_move_on(new_game):
    game = new_game(OWN_PACE).do(WentDown(1, 1)).play((0, SITS_OUT, STUCK, STUCK))
    assert [player.completed for player in game.game.standings.players] == [1, 0, 0, 0]


def test_at_their_own_pace_the_lead_is_told_in_contracts(guest, paced):
    assert guest.get(paced.play_link + "/summary").texts("h1") == [
        "Ann leads with 2 contracts made"
    ]
