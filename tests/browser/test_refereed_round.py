from dataclasses import replace

from playwright.sync_api import expect

from rules.cards.faces import Faces
from rules.variants.games import KNOCKOUT
from tests.browser.phones import tap

RULES = replace(KNOCKOUT, faces=Faces.LUMINESE)


def expect_head(phone, name):
    expect(phone.locator(".head-name")).to_have_text(name)


def test_a_fully_refereed_round(phone, new_game):
    game = new_game(RULES, rounds=[(0, 5, 5, 5)])
    phone.goto(game.play_link)
    expect_head(phone, "Bo starts")
    tap(phone, "Next Head")
    expect_head(phone, "Cy")

    tap(phone, "Za ne?")
    phone.get_by_text("Several ask").tap()
    for name in ("Bo", "Ann"):
        phone.get_by_role("checkbox", name=name).check()
    expect(phone.locator("#answer")).to_contain_text("Ann is nearest")
    tap(phone, 2)
    expect(phone.locator("#seat-0")).to_contain_text("za ne +4")

    tap(phone, "Go down", "Winter 4", "Summer 7", "Winter 3", "Autumn 7", "Winter 5", "Spring 7")
    expect(phone.locator(".message")).to_contain_text("1 card short.")
    tap(phone, "Solasigh")
    phone.reload()
    phone.get_by_text("Lay them another way").tap()
    phone.get_by_role("radio", name="Solasigh as Winter 2").tap()
    expect(phone.locator(".message .note")).to_contain_text("stands for the Winter 2")
    tap(phone, "Lay down", "Cy's procession", "Winter 6 at the high end", "Next Head")
    expect_head(phone, "Di")

    tap(phone, "Cy's procession", "Winter 2 frees", "Next Head")
    expect(phone.locator("#notices")).to_contain_text("must go down in this turn")
    tap(phone, "Go down", "Type")
    phone.keyboard.type("Autumn: 9, 10, K, C; Msp Mwi solasigh\n")
    tap(phone, "Lay down", "Cy's bundle", "Winter 7")
    expect(phone.locator(".laid .card")).to_have_count(16)

    tap(phone, "Score round", "Count cards", "Baashek", "Solasigh", "Done with Ann")
    tap(phone, "Knight", "Done with Bo", "3,", "Done with Cy", "Went out", "Save round")
    expect(phone.locator("h1")).to_have_text("Round 3 of 7")
    assert game.totals == [35, 15, 10, 5]


def test_check_a_hand_follows_taps_and_a_change_of_game(phone):
    phone.goto("/check")
    tap(phone, "Winter Knight", "Winter Consort", "Winter Monarch")
    expect(phone.locator(".message .bad")).to_be_visible()
    phone.get_by_label("Game").select_option("rumino")
    expect(phone.locator("#held .card")).to_have_text(["J", "Q", "K"])
    tap(
        phone, *(f"9 of {suit}" for suit in ("clubs", "hearts", "spades", "diamonds")), "8 of clubs"
    )
    expect(phone.locator(".thrown").get_by_role("img")).to_have_accessible_name("8 of clubs")
