"""The score screen."""

from playwright.sync_api import expect

from rules.variants.games import KNOCKOUT
from rules.variants.score_only import score_only
from tests.browser.phones import control, label, tap
from tests.browser.scenes.evening import scene
from tests.browser.scenes.table import table_in_round_five
from tests.support.games import round_events
from tests.support.own_rules import OWN_PACE


@scene
def score_by_total(evening):
    evening.luminese()
    tap(evening.page, "Score round", "Went out", 25, 40)
    expect(evening.page.locator(".unsent")).to_have_count(0)


@scene
def score_by_counting(evening):
    score_by_total(evening)
    tap(evening.page, "Count cards")
    tap(evening.page, "7,", "Monarch", "Solasigh")


@scene
def score_said(evening):
    table_in_round_five(evening)
    tap(evening.page, "Score round", "Say it")
    evening.page.keyboard.insert_text(f"{evening.names[0]} went out, {evening.names[1]} two kings")
    expect(evening.page.locator("#said-scores .card")).to_have_count(2)


@scene
def score_near_the_limit(evening):
    table_in_round_five(evening)
    tap(evening.page, "Score round", "Went out")
    expect(evening.page.locator("#notes")).to_contain_text("15 more and", ignore_case=True)


@scene
def score_refused(evening):
    evening.luminese("/score/3")
    tap(evening.page, "Other")
    evening.field("Points").fill("133")
    tap(evening.page, "Enter")
    expect(evening.page.locator("#notes")).to_contain_text("not a usual score", ignore_case=True)


@scene
def score_kept(evening):
    score_refused(evening)
    tap(evening.page, "Keep it")
    expect(control(evening.page, "Change the card values")).to_be_visible()


@scene
def score_who_went_down(evening):
    game = evening.new_game(OWN_PACE, evening.names)
    game.do(*round_events(game.game, [0, *[25] * (len(game.game.names) - 1)])[:-1])
    evening.page.goto(game.play_link + "/score/1")
    evening.page.locator("#downs button").first.tap()
    expect(evening.page.locator("#notes")).to_contain_text("move on", ignore_case=True)


@scene
def score_with_no_cards(evening):
    game = evening.new_game(score_only("Rummy 500", highest_wins=True), evening.names)
    evening.page.goto(game.play_link)
    tap(evening.page, "Score round", "minus", 2, 5)


@scene
def score_in_question(evening):
    evening.luminese("/score/3", KNOCKOUT)
    tap(evening.page, "Count cards", "Type")
    evening.page.keyboard.type("a 7")
    expect(evening.page.locator("#choices button")).to_have_count(2)


@scene
def score_ready(evening):
    game = evening.luminese("/score/3")
    game.do(*round_events(game.game, [0, *[25] * (len(game.game.names) - 1)])[:-1])
    evening.page.reload()
    expect(evening.page.locator("#whose")).to_have_text(label("Ready to save"))


@scene
def rumino_who_ended(evening):
    evening.rumino("/score/4")


@scene
def rumino_totals(evening):
    rumino_who_ended(evening)
    tap(evening.page, "Knock", 9)
    expect(evening.page.locator("#notes")).to_contain_text("knocked on 9", ignore_case=True)


@scene
def rumino_hand(evening):
    rumino_who_ended(evening)
    tap(evening.page, "Knock", "All 7 cards")
    tap(
        evening.page,
        *(f"{rank} of spades" for rank in range(3, 8)),
        "6 of hearts",
        "6 of diamonds",
    )
    expect(evening.page.locator("#notes")).to_contain_text("7 deadwood", ignore_case=True)


@scene
def correction(evening):
    evening.luminese("/round/1?seat=3")
    tap(evening.page, 100)
    expect(evening.page.locator("#notes")).to_contain_text("eliminated", ignore_case=True)


@scene
def not_saved_yet(evening):
    evening.luminese("/score/3")
    evening.page.context.set_offline(True)
    tap(evening.page, "Went out")
    expect(evening.page.locator("#notes")).to_contain_text("Not saved yet", ignore_case=True)
