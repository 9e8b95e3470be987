"""What the score screen asks: whether to keep a score, and who went down."""

import pytest
from playwright.sync_api import expect

from rules.game.events import PlayChanged
from rules.variants.games import SHANGHAI
from rules.variants.score_only import score_only
from tests.browser.phones import control, tap
from tests.support.own_rules import OWN_PACE


@pytest.mark.unused_phones
def test_a_12_is_kept_in_an_outage_and_a_second_tap_saves_nothing(phone, new_game):
    game = new_game(SHANGHAI, 3)
    phone.goto(game.play_link)
    tap(phone, "Score round", "Went out", "Went out")
    phone.context.set_offline(True)
    tap(phone, "Other", 1, 2, "Enter")
    control(phone, "Keep it").dblclick(delay=100)
    expect(phone.locator("#whose")).to_have_text("Ready to save")
    phone.context.set_offline(False)
    expect(control(phone, "Change the card values")).to_be_visible()
    tap(phone, "Keep it and save")
    expect(phone.locator("h1")).to_have_text("Round 2 of 10")
    assert game.totals == [0, 0, 12]


def test_a_said_negative_is_kept_and_the_keys_follow_new_card_values(phone, new_game):
    game = new_game(SHANGHAI, 2)
    phone.goto(game.play_link)
    tap(phone, "Score round", "Say it")
    phone.keyboard.insert_text("Ann minus ten, Bo 15")
    expect(phone.locator("#said-scores")).to_contain_text("not a usual score")
    tap(phone, "Save round", "Keep it")
    expect(phone.locator("#whose")).to_have_text("Ready to save")
    game.do(PlayChanged(1, (7,) * len(SHANGHAI.card_points), SHANGHAI.contracts))
    expect(phone.locator(".figures")).to_have_count(0)
    tap(phone, "Save round")
    expect(phone.locator("h1")).to_have_text("Round 2 of 10")
    assert game.totals == [-10, 15]


def test_save_waits_for_who_went_down_and_a_correction_outlasts_a_penalty(phone, new_game):
    game = new_game(OWN_PACE, 3)
    phone.goto(game.play_link)
    tap(phone, "Score round", "Went out", 5, "Other", 1, 0, "Save round")
    expect(phone.locator("#downs button")).to_have_text(["Bo", "Cy"])
    tap(phone, "Bo went down", "Save round")
    expect(phone.locator("#scoring")).to_have_count(0)
    assert [player.completed for player in game.game.standings.players] == [1, 1, 0]
    phone.goto(game.play_link + "/round/1")
    tap(phone, "Bo went down", "Cy went down", "Penalty")
    expect(phone.locator("h1")).to_have_text("Penalty or bonus")
    phone.locator(".top nav a").tap()
    tap(phone, "Save correction")
    expect(phone.locator("#notices")).to_contain_text("Bo did not go down. Cy went down")


def test_who_went_down_waits_until_an_unusual_score_is_settled(phone, new_game):
    phone.goto(new_game(OWN_PACE, 3).play_link)
    tap(phone, "Score round", "Say it")
    phone.keyboard.insert_text("Ann went out, Bo 12, Cy 15")
    expect(phone.locator("#said-scores")).to_contain_text("not a usual score")
    tap(phone, "Save round")
    expect(control(phone, "Keep it")).to_be_visible()
    expect(phone.locator("#downs button")).to_have_count(0)
    tap(phone, "Keep it")
    expect(phone.locator("#downs button")).to_have_text(["Bo", "Cy"])


def test_the_minus_comes_before_the_digits_or_after_them(phone, new_game):
    game = new_game(score_only("Rummy 500", highest_wins=True), 2)
    phone.goto(game.play_link)
    tap(phone, "Score round", "minus", 2, 3, "Enter", 7, "minus", "Save round")
    expect(phone.locator("#scoring")).to_have_count(0)
    assert game.totals == [-23, -7]
