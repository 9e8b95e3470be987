"""Going down, melds, Za ne and checking a hand."""

from playwright.sync_api import expect

from rules.game.events import WentDown
from rules.referee.melds import Bundle
from rules.variants.games import KNOCKOUT
from tests.browser.phones import control, tap
from tests.browser.scenes.evening import scene
from tests.support.notation import cards


@scene
def go_down(evening):
    evening.luminese("/go-down")
    evening.tap_cards("Bsp 2sp S 4sp 7au 8au 10au 9wi")


@scene
def go_down_another_way(evening):
    evening.luminese("/go-down", KNOCKOUT)
    evening.tap_cards("2c 3c 4c * 9d 10d Jd Qd")
    evening.page.get_by_text("Lay them another way").tap()


@scene
def go_down_one_card_short(evening):
    hand = "7h 7d 7c 9s 9d Kc Kd 3c 3h 5s 5d"
    evening.page.goto(evening.game(KNOCKOUT, ()).play_link + f"/go-down?cards={hand}")


@scene
def go_down_with_too_many(evening):
    hand = "7h 7d 7c 7s 7h 7d 7c 7s 9h 9d 9c 9s 9h 9d *"
    evening.page.goto(evening.game(KNOCKOUT, ()).play_link + f"/go-down?cards={hand}")
    tap(evening.page, "Lay down")
    expect(control(evening.page, "The cards are right")).to_be_visible()


@scene
def check_in_question(evening):
    evening.page.goto("/check?faces=standard")
    tap(evening.page, "Type")
    evening.page.keyboard.type("a 7 8 of hearts\n")
    expect(evening.page.locator("[name=reading]")).to_have_count(2)


@scene
def za_ne(evening):
    evening.luminese("/za-ne")


@scene
def za_ne_with_several_askers(evening):
    evening.luminese("/za-ne")
    evening.page.get_by_text("Several ask").click()
    for seat in (0, 3):
        evening.page.get_by_role("checkbox").nth(seat).check()
    expect(evening.page.locator("#answer")).to_contain_text("nearest", ignore_case=True)


@scene
def bundle(evening):
    game = evening.game(KNOCKOUT, ())
    game.do(WentDown(1, 0, (Bundle(cards("7su 7wi S")), Bundle(cards("Ksp Ksp Kau")))))
    evening.page.goto(game.play_link + "/meld/0")
