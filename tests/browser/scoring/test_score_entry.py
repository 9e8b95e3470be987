from dataclasses import replace

import pytest
from playwright.sync_api import expect

from rules.game.scores import Score
from rules.variants.games import KNOCKOUT, RUMINO
from rules.variants.ruleset import Call
from tests.browser.phones import control, tap
from tests.support.notation import cards


@pytest.fixture
def game(phone, new_game):
    game = new_game()
    phone.goto(game.play_link)
    tap(phone, "Score round")
    return game


def expect_scores(phone, *shown):
    expect(phone.locator("#seats b")).to_have_text(list(map(str, shown)))


def test_a_hand_counts_only_once_done_is_tapped_and_its_cards_are_kept(phone, game):
    tap(phone, "Went out", 5, 10, "Count cards", "queen", "2,", "Tap a total", "Save round")
    expect(phone.locator("#notes")).to_have_text("Still to score: Di.")
    tap(phone, "Count cards", "Done with Di", "Save round")
    expect(phone.locator("h1")).to_have_text("Round 2 of 7")
    assert game.game.lines[0].scores[3] == Score(15, cards=cards("C 2"))


def test_a_finger_that_slides_off_a_key_counts_no_card(phone, game):
    tap(phone, "Count cards", "king")
    box, touch = control(phone, "joker").bounding_box(), phone.context.new_cdp_session(phone)
    for kind, slid in (("touchStart", 0), ("touchMove", 90), ("touchEnd", None)):
        points = [] if slid is None else [{"x": box["x"] + 20, "y": box["y"] + 20 - slid}]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    control(phone, "ace").click()
    expect(phone.locator(".sum:visible")).to_have_text("Cards: 2 · 25")


@pytest.mark.parametrize(
    ("path", "taps"), [("#score-1", ["Count cards", "7,"]), ("/go-down", ["7 of hearts"])]
)
def test_a_tapped_card_is_kept_before_it_is_painted(phone, new_game, path, taps):
    phone.goto(new_game().play_link + path)
    phone.evaluate("() => { requestAnimationFrame = () => {} }")
    tap(phone, *taps)
    phone.reload()
    expect(phone.locator(":is(.held, #held) .card")).to_have_text(["7"])


def test_typed_cards_are_counted_and_a_misreading_is_refused(phone, game):
    tap(phone, "Count cards", "Type")
    phone.keyboard.type("king, 8x")
    expect(phone.locator("#notes")).to_contain_text("8x")
    tap(phone, "Done with Ann")
    expect_scores(phone, "…", "–", "–", "–")
    phone.get_by_label("Typed cards").fill("a king and a seven of hearts")
    expect(phone.locator("#notes")).to_have_text("15 points: a king and the 7 of hearts.")
    phone.locator("#held .card", has_text="K").tap()
    tap(phone, "joker", "Done with Ann")
    expect_scores(phone, 25, "–", "–", "–")


@pytest.mark.unused_phones
def test_text_only_fills_the_tray(phone, game):
    tap(phone, "Count cards", "Type")
    phone.route("**/count?*", lambda route: route.abort())
    phone.keyboard.type("a 7")
    tap(phone, "Done with Ann")
    expect(phone.locator("#notes")).to_contain_text("Wait until the cards show")
    phone.unroute("**/count?*")
    answer, done = control(phone, "20:").bounding_box(), control(phone, "Done").bounding_box()
    assert answer["y"] + answer["height"] < done["y"]
    tap(phone, "20:")
    expect(phone.locator("#held .card")).to_have_text(["A", "7"])
    assert game.game.entries == {}


def test_a_figure_that_is_no_multiple_of_five_stays_in_its_box(phone, game):
    tap(phone, "Other")
    phone.keyboard.type("133\n")
    expect(phone.locator("#notes")).to_contain_text("133 is not a usual score")
    expect(phone.get_by_label("Points", exact=True)).to_have_value("133")
    phone.get_by_label("Points", exact=True).fill("135")
    tap(phone, "Enter", "Went out", 5, 5, "Save round")
    expect(phone.locator("#seat-0")).to_contain_text("135")


def test_a_figure_left_in_the_box_is_taken_by_a_name_or_by_save(phone, game):
    tap(phone, "Went out", 5, 10, "Other")
    phone.keyboard.type("130")
    tap(phone, "Cy", "Other")
    phone.keyboard.type("40")
    tap(phone, "Save round")
    expect(phone.locator("h1")).to_have_text("Round 2 of 7")
    assert game.totals == [0, 5, 40, 130]


def test_a_recount_that_is_not_done_holds_up_the_save(phone, game):
    tap(phone, "Went out", 5, 10, 15, "Di", "Count cards", "king", "Ann", "Save round")
    expect(phone.locator("#notes")).to_contain_text("Still being counted again: Di.")
    expect_scores(phone, 0, 5, 10, "15…")
    tap(phone, "Di", "Clear", "Save round")
    expect(phone.locator("h1")).to_have_text("Round 2 of 7")


def double_tap(phone, name, shows):
    """The guard's moment is stretched, so that a slow machine's second tap is still in time."""
    control(phone, name).first.tap(trial=True)
    box, animations = (
        control(phone, name).first.bounding_box(),
        phone.context.new_cdp_session(phone),
    )
    animations.send("Animation.setPlaybackRate", {"playbackRate": 0.01})
    for _ in range(2):
        phone.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        expect(shows).to_be_visible()
    animations.send("Animation.setPlaybackRate", {"playbackRate": 1})


def test_the_second_tap_of_a_double_tap_falls_on_nothing(phone, new_game):
    game = new_game(RUMINO, 6)
    phone.goto(game.play_link)
    double_tap(phone, "Next player", phone.locator(".head-name", has_text="Bo"))
    phone.goto(game.play_link + "/score/1")
    double_tap(phone, "Knock by Flo", phone.locator("#pad"))
    expect_scores(phone, *"––––––")
    assert game.log.event_count == 2


def test_the_second_tap_on_keep_it_does_not_save_the_round(phone, game):
    tap(phone, "Went out", 5, 10, "Count cards", "king", "Went out")
    double_tap(phone, "Keep it", phone.get_by_text("Ready to save"))
    expect_scores(phone, 0, 5, 10, 10)
    assert not game.game.lines


def test_a_key_too_many_holds_up_the_save_and_leads_to_the_key_tapped_twice(phone, game):
    tap(phone, "Went out", 20, 20, 45)
    control(phone, 15).tap(force=True)
    tap(phone, "Save round")
    expect(phone.locator("#notes")).to_contain_text("Was 20 tapped twice, for Bo and Cy?")
    tap(phone, "Yes: Cy 45, Di 15", "Save round")
    expect(phone.locator("h1")).to_have_text("Round 2 of 7")
    assert game.totals == [0, 20, 45, 15]


def test_a_keyboard_loses_no_character_and_enter_saves_the_round(phone, new_game):
    game = new_game(RUMINO, 3)
    phone.goto(game.play_link + "/score/1")
    control(phone, "Knock by Ann").click()
    phone.keyboard.type("3\n-50\n40\n")
    expect_scores(phone, 3, "−50", 40)
    expect(phone.locator("#notes .error")).to_contain_text("Bo")
    control(phone, "Bo").click()
    phone.keyboard.type("50\n\n")
    expect(phone.locator("h1")).to_have_text("Round 2")
    assert game.totals == [3, 50, 40]


def test_a_redeal_clears_the_cards_that_were_tapped(phone, game):
    tap(phone, "Went out", "Count cards", "king", "ace", "Table")
    phone.goto(game.play_link + "/menu")
    tap(phone, "Redeal", "Score round", "Bo", "Count cards", "5,", "Done with Bo")
    expect_scores(phone, "–", 5, "–", "–")


def test_two_who_went_out_are_told_so_and_nothing_entered_is_lost(phone, game):
    tap(phone, "Went out", "Went out", 5, 10, "Save round")
    expect(phone.locator("#notes")).to_contain_text("but Ann and Bo did")
    expect_scores(phone, 0, 0, 5, 10)
    tap(phone, "Bo", 15, "Save round")
    expect(phone.locator("h1")).to_have_text("Round 2 of 7")


def test_a_round_with_no_zero_asks_whether_nobody_went_out(phone, game):
    tap(phone, 5, 10, 15, 20, "Save round")
    expect(phone.locator("#notes")).to_contain_text("nobody went out?")
    tap(phone, "Yes, nobody went out")
    expect(phone.locator("h1")).to_have_text("Round 2 of 7")


def test_after_undo_the_scores_are_there_and_the_keys_rest(phone, game):
    tap(phone, "Went out", 5, 10, 15, "Save round", "Undo")
    expect(phone.locator("#notices")).to_have_text("Undone: Round 1 was saved.")
    tap(phone, "Score round")
    expect_scores(phone, 0, 5, 10, 15)
    expect(control(phone, 20)).to_be_disabled()
    tap(phone, "Ann", 20, "Bo", "Went out", "Di", 30, "Save round")
    expect(phone.locator("h1")).to_have_text("Round 2 of 7")
    assert game.totals == [20, 0, 10, 30]


def test_a_half_entered_round_survives_a_reload_back_rotation_and_a_restart(phone, game, server):
    tap(phone, "Went out", 25, "Count cards", "king", "joker")
    phone.reload()
    phone.go_back()
    server.restart()
    phone.set_viewport_size({"width": 720, "height": 390})
    tap(phone, "Score round")
    expect_scores(phone, 0, 25, "…", "–")
    expect(phone.locator(".sum:visible")).to_have_text("Cards: 2 · 30")
    tap(phone, "Done with Cy", "Tap a total", 5, "Save round")
    expect(phone.locator("h1")).to_have_text("Round 2 of 7")
    assert game.totals == [0, 25, 30, 5]


def test_the_browsers_history_after_saving_does_not_score_the_round_again(phone, game):
    tap(phone, "Went out", 5, 10, 15, "Save round")
    expect(phone.locator("h1")).to_have_text("Round 2 of 7")
    phone.wait_for_url(f"**{game.play_link}")
    phone.go_forward()
    expect(control(phone, "Score round")).to_be_visible()
    assert (game.totals, game.game.entries) == ([0, 5, 10, 15], {})


def test_a_cell_of_the_sheet_shows_its_cards_and_a_preview_before_the_correction(phone, new_game):
    game = new_game(players=3, rounds=[(0, Score(35, cards=cards("7 M S")), 5), (0, 60, 5)])
    phone.goto(game.play_link)
    tap(phone, "Sheet", "Correct Bo, round 1")
    expect(phone.locator("#held .card")).to_have_text(["7", "K", "★"])
    tap(phone, "2,", "Done with Bo")
    expect(phone.locator("#notes")).to_contain_text("Bo is eliminated in round 2, on 100.")
    assert game.totals[1] == 95
    tap(phone, "Save correction")
    expect(phone.locator("#notices")).to_contain_text("Bo from 35 to 40")
    assert game.totals[1] == 100


def test_a_correction_that_was_only_tried_survives_a_reload_but_not_walking_away(phone, new_game):
    game = new_game(players=3, rounds=[(0, 10, 20)])
    phone.goto(game.play_link + "/sheet")
    tap(phone, "Correct Bo, round 1", 95)
    phone.reload()
    expect_scores(phone, 0, 95, 20)
    phone.go_back()
    tap(phone, "Correct Cy, round 1", 25, "Save correction")
    expect(phone.locator("#notices")).to_contain_text("corrected")
    assert game.totals == [0, 10, 25]


def test_a_correction_that_only_moves_the_deal_asks_only_whether_cards_are_dealt(phone, new_game):
    game = new_game(replace(KNOCKOUT, buy_back=True), rounds=[(0, 90, 5, 5), (0, 5, 5, 5)])
    phone.goto(game.play_link + "/round/2?seat=1")
    tap(phone, 10)
    expect(phone.locator("#choices button")).to_have_text(["Save: the cards are already dealt"])
    expect(phone.locator("#save")).to_have_text("Save correction")
    tap(phone, "Save: the cards")
    expect(phone.locator("#notices")).to_contain_text("Bo from 5 to 10")
    assert game.game.dealer == 1


def test_the_limit_is_spoken_of_only_when_it_is_near(phone, new_game):
    phone.goto(new_game(players=3, rounds=[(45, 85, 0)]).play_link)
    tap(phone, "Score round", "Ann")
    expect(phone.locator("#notes p")).to_have_text(["Has 45."])
    tap(phone, "Bo", "Count cards", "king", "5,")
    expect(phone.locator("#notes p")).to_have_text(["Has 85.", "15 more and Bo is eliminated."])
    expect(phone.locator("#adding")).to_have_text("10 + 5")
    tap(phone, "Done with Bo", "Tap a total")
    expect(phone.locator("#save")).to_have_text("Save round · 2 to score")


def test_the_wrong_rumino_caller_can_be_changed(phone, new_game):
    game = new_game(RUMINO, 3)
    phone.goto(game.play_link)
    tap(phone, "Score round", "Gin by Ann")
    expect(phone.locator("#notes")).to_contain_text("Ann went gin. If not, tap Who ended?")
    tap(phone, 4, "Who ended")
    expect(phone.locator("#callers [aria-pressed=true]")).to_have_accessible_name("Gin by Ann")
    tap(phone, "Knock by Bo")
    expect_scores(phone, "–", 4, "–")
    tap(phone, 12, 20, "Who ended", "Gin by Cy", "Who ended", "Gin by Ann")
    expect(phone.locator("#whose")).to_have_text("Cy scored…")
    tap(phone, 20, "Save round")
    expect(phone.locator("h1")).to_have_text("Round 2")
    assert game.game.lines[0].scores == {0: Score(-10, Call.GIN), 1: Score(4), 2: Score(20)}


def test_a_rumino_round_that_stalled_is_saved_as_it_lies(phone, new_game):
    game = new_game(RUMINO, 2)
    phone.goto(game.play_link)
    tap(phone, "Score round", "Nobody", 12, 20, "Save round")
    expect(control(phone, "Next player")).to_be_visible()
    assert game.game.lines[0].as_it_lies


def test_an_italian_is_asked_about_a_typed_c_until_it_is_answered(new_phone, new_game):
    phone, game = new_phone(locale="it-IT"), new_game(RUMINO)
    phone.goto(f"{game.play_link}/score/1")
    for key in ("#ask [data-step=ask]", "[data-step=mode][value=whole]", "[data-step=type]"):
        phone.locator(f"{key}:visible").tap()
    phone.locator("#cards").fill("3h, 4h, 5h, Kh, Ks, *, 6c")
    phone.locator("#done").tap()
    expect(phone.locator("[data-step=count]")).to_have_count(2)
    control(phone, "6:").tap()
    expect(phone.locator(".sum b")).to_have_text("6")
    phone.locator("#done").tap()
    expect_scores(phone, 6, "–", "–", "–")
