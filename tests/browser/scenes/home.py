"""Home, and setting up a new game."""

from playwright.sync_api import expect

from rules.game.events import Stopped
from rules.variants.games import KNOCKOUT
from tests.browser.phones import label, tap
from tests.browser.scenes.evening import scene
from tests.support.stored import WHOLE_GAME


@scene
def home(evening):
    evening.luminese_game()
    evening.page.goto("/")
    evening.field("Name").focus()
    for name in evening.names:
        evening.page.keyboard.insert_text(name)
        evening.page.keyboard.press("Enter")
    expect(evening.page.locator("#seated li")).to_have_count(len(evening.names))


@scene
def home_again(evening):
    game = evening.game(KNOCKOUT, WHOLE_GAME[:2]).do(Stopped(False))
    evening.page.goto(game.household_link)
    tap(evening.page, f"Remove {evening.names[-1]}")
    expect(evening.page.locator("#seated li")).to_have_count(len(evening.names) - 1)


@scene
def seating(evening):
    home_again(evening)
    evening.page.get_by_text("Order and dealer").tap()


@scene
def just_keep_score(evening):
    evening.page.goto("/")
    evening.page.get_by_text("More games").tap()
    evening.page.get_by_role("radio", name="Just keep score").check()
    evening.page.get_by_label("Name of the game").fill("Rummy 500")
    evening.page.get_by_role("radio", name="at a target").check()
    evening.field("Target").fill("500")
    expect(evening.page.locator("#in-brief")).to_have_text(label("No stakes"))


@scene
def new_game_rules(evening):
    evening.page.goto("/")
    evening.page.get_by_role("radio", name="Rumino").check()
    evening.page.get_by_text("House rules").tap()
