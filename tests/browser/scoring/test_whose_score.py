"""A key scores the player named above the keys, and the pick moves left to one with no score."""

import time

import pytest
from playwright.sync_api import expect

from rules.game.events import Entry, ScoreEntered
from rules.game.scores import Score
from tests.browser.phones import ON_PURPOSE_SECONDS, control, tap
from tests.support.notation import cards
from tests.support.waiting import eventually


@pytest.fixture
def game(phone, new_game):
    game = new_game(players=5)
    phone.goto(game.play_link)
    tap(phone, "Score round")
    return game


def expect_stored(phone, game, *points):
    shown = [*map(str, points), *"–––––"][:5]
    expect(phone.locator("#seats b")).to_have_text(shown)
    wanted = {seat: figure for seat, figure in enumerate(points) if figure != "–"}
    assert eventually(lambda: {s: e.points for s, e in game.game.entries.items()} == wanted)


def bounce(phone, name, apart_ms):
    """Two touches, with the times that a finger would give them however slow the machine is."""
    box, touch = control(phone, name).bounding_box(), phone.context.new_cdp_session(phone)
    point, start = {"x": box["x"] + 15, "y": box["y"] + 15}, time.time()
    for at in (start, start + apart_ms / 1000):
        for kind, points in (("touchStart", [point]), ("touchEnd", [])):
            event = {"type": kind, "touchPoints": points, "timestamp": at}
            touch.send("Input.dispatchTouchEvent", event)


def test_the_pick_goes_on_round_the_table_from_a_tapped_name(phone, game):
    tap(phone, "Di", "Went out", 45, 10, 15, 20)
    expect_stored(phone, game, 10, 15, 20, 0, 45)


def test_the_pick_moves_on_after_a_score_is_replaced(phone, game):
    tap(phone, 35, "Ann", 30, 40, "Went out")
    expect_stored(phone, game, 30, 40, 0)


@pytest.mark.parametrize("latency", [0, 300])
def test_undo_puts_the_pick_back_on_the_score_that_it_took(phone, game, latency):
    devtools = phone.context.new_cdp_session(phone)
    devtools.send("Network.enable")
    link = {"offline": False, "latency": latency, "downloadThroughput": -1, "uploadThroughput": -1}
    devtools.send("Network.emulateNetworkConditions", link)
    tap(phone, 15, 20, 60, "Table", "Undo", "Score round", 25, "Went out", 30)
    expect_stored(phone, game, 15, 20, 25, 0, 30)


def test_a_key_that_bounces_scores_one_player(phone, game):
    tap(phone, "Went out")
    bounce(phone, 20, apart_ms=90)
    tap(phone, 45, 15)
    expect_stored(phone, game, 0, 20, 45, 15)


def test_the_same_key_twice_on_purpose_scores_two_players(phone, game):
    bounce(phone, 20, apart_ms=ON_PURPOSE_SECONDS * 1000)
    expect_stored(phone, game, 20, 20)


def test_a_card_that_bounces_counts_once(phone, game):
    tap(phone, "Count cards")
    bounce(phone, "king", apart_ms=90)
    expect(phone.locator(".sum")).to_have_text("Cards: 1 · 10")


def test_a_figure_left_under_other_is_kept_on_the_way_to_the_table(phone, game):
    tap(phone, "Other")
    phone.keyboard.type("140")
    tap(phone, "Table", "Score round", "Cy")
    expect_stored(phone, game, 140)


def test_other_takes_a_sum_from_its_own_keys_or_a_keyboard(phone, game):
    tap(phone, "Other", 4, 5, "plus", 2, 5, "Enter", "Other")
    phone.keyboard.type("100 + 35\n")
    expect_stored(phone, game, 70, 135)


def test_with_nobody_left_the_keys_rest_until_a_name_is_tapped(phone, game):
    tap(phone, "Went out", 5, 10, 15, 20)
    control(phone, 50).tap(force=True)
    expect(phone.locator("#whose")).to_have_text("Ready to save")
    tap(phone, "Bo", 55)
    control(phone, 60).tap(force=True)
    expect_stored(phone, game, 0, 55, 10, 15, 20)


def test_a_phone_that_has_said_who_it_is_scores_no_other_hand_unasked(phone, game):
    phone.evaluate("localStorage.me = JSON.stringify({name: 'Cy', at: Date.now()})")
    tap(phone, "Table", "Score round", 20)
    control(phone, 25).tap(force=True)
    expect_stored(phone, game, "–", "–", 20)
    tap(phone, "Cy", 30)
    expect_stored(phone, game, "–", "–", 30)


def test_a_score_from_another_phone_is_passed_over(phone, game):
    game.do(ScoreEntered(1, Entry(1, Score(35))))
    expect(phone.locator("#seats b").nth(1)).to_have_text("35")
    tap(phone, 10, 15)
    expect_stored(phone, game, 10, 35, 15)


def test_typed_cards_with_two_readings_are_asked_about_with_both(phone, game):
    tap(phone, "Count cards", "Type")
    phone.keyboard.type("a 7")
    expect(phone.locator("#choices button")).to_have_text(["5: a 7", "20: an ace and a 7"])
    tap(phone, "20: an ace", "Done")
    expect_stored(phone, game, 20)
    assert game.game.entries[0].cards == cards("B 7")


def test_tapped_cards_are_never_taken_for_words(phone, game):
    tap(phone, "Count cards", "ace", "7,", "Done", "2,", "king", "Done")
    expect_stored(phone, game, 20, 15)


def test_enter_that_bounces_does_not_press_the_key_that_appears_under_it(phone, game):
    tap(phone, "Other", 1, 4, 0)
    bounce(phone, "Enter", apart_ms=90)
    tap(phone, 5)
    expect_stored(phone, game, 140, 5)


def test_a_figure_that_is_refused_stays_with_its_player_when_another_is_picked(phone, game):
    tap(phone, "Other", 4, 2, "Cy", 5)
    expect(phone.locator("#notes")).to_contain_text("Ann: Every card counts in fives, so 42")
    tap(phone, "Ann", 45)
    expect_stored(phone, game, 45, "–", 5)


def test_a_plus_alone_erases_no_score(phone, game):
    tap(phone, 20, "Ann", "Other", "plus", "Enter", "Bo", 5)
    expect_stored(phone, game, 20, 5)


def test_whoever_sits_out_takes_the_highest_score(phone, game):
    tap(phone, "Went out", "Sits out", 40, 10, 15)
    expect(phone.locator("#notes")).to_contain_text("Bo takes the highest score, 40.")
    tap(phone, "Save round")
    expect(phone.locator("h1")).to_have_text("Round 2 of 7")
    assert game.totals == [0, 40, 40, 10, 15]
