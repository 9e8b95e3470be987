"""The score screen of games whose cards do not all count in fives."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

from rules.game.scores import Score
from rules.variants.games import CONTINENTAL, SHANGHAI
from rules.variants.own_rules import OwnRules
from tests.browser.phones import control, tap
from tests.support.notation import cards

POINTS = (11, 0, 3, 4, 5, 6, 7, 8, 9, 10, 12, 13, 14, 100)
OURS = replace(OwnRules.of(SHANGHAI), name="Ours", points=POINTS, wild_twos=True).onto(SHANGHAI)


@pytest.fixture
def game(phone, new_game):
    game = new_game(CONTINENTAL)
    phone.goto(game.play_link)
    tap(phone, "Score round")
    return game


def expect_scores(phone, *shown):
    expect(phone.locator("#seats b")).to_have_text(list(map(str, shown)))


def test_a_total_takes_three_taps_and_the_pick_then_moves_left(phone, game):
    tap(phone, "Cy", 2, 3, "Enter", "Went out", 7, "Enter", 1, 0, 4, "Save round")
    expect(phone.locator("h1")).to_have_text("Round 2 of 7")
    assert game.totals == [7, 104, 23, 0]


def test_the_pad_rests_when_all_have_a_score_until_a_name_is_tapped(phone, game):
    tap(phone, "Went out", 4, "Enter", 5, "Enter", 6, "Enter")
    expect(control(phone, 9)).to_be_disabled()
    expect(phone.get_by_label("Points", exact=True)).not_to_be_editable()
    phone.keyboard.type("7")
    expect(phone.locator("#notes")).to_contain_text("that key did nothing")
    assert phone.locator("#notes").inner_text().count("Tap a name") == 1
    tap(phone, "Bo", 9, 8, "Take the last digit", 1, "Enter")
    expect_scores(phone, 0, 91, 5, 6)


def test_enter_with_no_figure_scores_nobody_and_says_so(phone, game):
    tap(phone, 2, 3, "Enter", "Enter")
    expect(phone.locator("#notes")).to_contain_text("Blank is never zero")
    expect_scores(phone, 23, "–", "–", "–")


@pytest.mark.parametrize("key", ["Went out", "Sits out", "Count cards"])
def test_a_forgotten_enter_loses_no_figure_and_shifts_no_score(phone, game, key):
    tap(phone, 2, 3, key, 1, 5, "Enter")
    expect(phone.locator("#notes")).to_contain_text("23 is typed for Ann")
    expect_scores(phone, "–", "–", "–", "–")
    tap(phone, "Keep it", "Went out")
    expect_scores(phone, 23, 0, "–", "–")


def test_a_figure_typed_by_mistake_is_cleared_before_going_out(phone, game):
    tap(phone, 7, "Went out", "Clear it", "Went out")
    expect_scores(phone, 0, "–", "–", "–")
    expect(phone.locator("#notes")).not_to_contain_text("is typed")


def test_a_forgotten_done_loses_no_cards(phone, game):
    tap(phone, "Count cards", "king", "5,", "Went out", "9,")
    expect(phone.locator("#notes")).to_contain_text("A hand is counted for Ann")
    tap(phone, "Keep it", "Went out")
    expect_scores(phone, 15, 0, "–", "–")


def test_the_pick_comes_back_to_a_half_counted_hand_with_no_question(phone, game):
    tap(phone, "Bo", "Count cards", "king", "Ann", "Went out", "5,", "Done with Bo")
    expect_scores(phone, 0, 15, "–", "–")


def test_going_back_to_the_keys_drops_only_a_figure_that_was_refused(phone, new_game):
    phone.goto(new_game(SHANGHAI, 3).play_link)
    tap(phone, "Score round", "Other", 1, 3, 0, "Tap a total", "Keep it", 15)
    tap(phone, "Other", 4, 2, "Enter", "Tap a total", 40)
    expect_scores(phone, 130, 15, 40)


def test_a_figure_being_typed_is_compared_when_another_phone_saves_the_round(phone, game):
    tap(phone, 8)
    game.play((9, 0, 5, 5))
    expect(phone.locator("#notes")).to_contain_text("Another phone has saved this round")
    tap(phone, "Enter")
    expect(control(phone, "Review as a correction")).to_be_visible()


def test_a_half_typed_figure_and_a_half_counted_hand_survive_a_reload(phone, game):
    tap(phone, "Count cards", "joker", "7,", "Tap a total", "Take the last digit", "Bo", 4)
    phone.reload()
    tap(phone, 2, "Enter", "Ann")
    expect(phone.locator(".sum")).to_have_text("Cards: 2 · 57")
    expect_scores(phone, "…", 42, "–", "–")


def test_an_old_score_is_corrected_on_the_pad(phone, new_game):
    game = new_game(CONTINENTAL, 2, rounds=[(0, 23)])
    phone.goto(game.play_link + "/sheet")
    tap(phone, "Correct Bo, round 1", 3, 2, "Enter", "Save correction")
    expect(phone.locator("#notices")).to_contain_text("Bo from 23 to 32")
    assert game.totals == [0, 32]


def test_a_familys_points_are_on_the_keys_and_a_worthless_hand_is_not_out(phone, new_game):
    game = new_game(OURS, 3)
    phone.goto(game.play_link)
    tap(phone, "Score round", "Count cards", "2, 0 points", "Done with Ann")
    tap(phone, "joker, 100 points", "queen, 13 points", "Done with Bo", "Went out", "Save round")
    expect(phone.locator("h1")).to_have_text("Round 2 of 10")
    assert game.game.lines[0].scores == {
        0: Score(0, cards=cards("2")),
        1: Score(113, cards=cards("S C")),
        2: Score(0),
    }


def test_a_game_in_fives_keeps_a_key_for_each_total(phone, new_game):
    game = new_game(SHANGHAI, 2)
    phone.goto(game.play_link)
    tap(phone, "Score round", "Went out", 35, "Save round")
    expect(phone.locator("h1")).to_have_text("Round 2 of 10")
    assert game.totals == [0, 35]
