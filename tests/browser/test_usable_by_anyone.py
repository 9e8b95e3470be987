import pytest
from playwright.sync_api import expect

from rules.variants.games import KNOCKOUT
from tests.browser.phones import PHONE, control, tap
from tests.browser.scenes import SHORT_NAMES, Evening


@pytest.mark.parametrize("rounds", range(7))
def test_the_table_of_four_fits_the_screen_in_every_round(phone, new_game, rounds):
    phone.goto(new_game(rounds=[(0, 10, 10, 10)] * rounds).household_link)
    tap(phone, "Continue")
    expect(control(phone, "Score round")).to_be_in_viewport(ratio=1)
    assert phone.evaluate("document.documentElement.scrollHeight") == PHONE["height"]


def test_a_game_can_be_scored_by_keyboard_alone(new_phone):
    page = new_phone(has_touch=False)

    def reach(target):
        expect(target).to_be_visible()
        for _ in range(80):
            if target.evaluate("part => part === document.activeElement"):
                return
            page.keyboard.press("Tab")
        pytest.fail(f"Tab never reaches {target}")

    def press(name):
        reach(control(page, name))
        page.keyboard.press("Enter")

    page.goto("/")
    reach(page.get_by_label("Name", exact=True))
    page.keyboard.type("Ann\nBo\nCy\n")
    for name in ("Start game", "Next Head", "Score round", "Went out", 100):
        press(name)
    page.keyboard.type("105\n")
    press("Save round")
    expect(page.get_by_role("heading", name="Ann wins with 0")).to_be_visible()


def test_a_game_can_be_scored_without_javascript(new_phone):
    page = new_phone(java_script_enabled=False)
    page.goto("/")
    for name in SHORT_NAMES[:3]:
        page.get_by_label("Name", exact=True).fill(name)
        tap(page, "Add player")
    tap(page, "Start game", "Next Head", "Go down", "7 of hearts", "joker")
    expect(page.get_by_label("Typed cards")).to_have_value("7h *")
    tap(page, "Cancel", "Score round")
    for seat, points in enumerate((0, 100, 105)):
        page.locator(f"#s{seat}-points").fill(str(points))
    tap(page, "Save round")
    expect(page.get_by_role("heading", name="Ann wins with 0")).to_be_visible()


def test_a_screen_reader_hears_cards_by_name_and_changes_of_head(phone, new_game):
    Evening(phone, new_game, SHORT_NAMES).luminese()
    expect(phone.get_by_role("img", name="Solasigh as Winter 5")).to_be_visible()
    announced = phone.locator("[aria-live=polite]:has(.head-name)").element_handle()
    tap(phone, "Next Head")
    expect(phone.locator(".head-name")).to_have_text("Di")
    # A live region that is replaced, and not changed, says nothing.
    assert announced.evaluate("region => region.isConnected")


@pytest.mark.parametrize(("motion", "moves"), [("reduce", False), ("no-preference", True)])
def test_motion_follows_the_phones_setting(new_phone, new_game, motion, moves):
    page = new_phone(reduced_motion=motion)
    page.goto(new_game(KNOCKOUT).play_link)
    duration = control(page, "Next Head").evaluate(
        "key => getComputedStyle(key).transitionDuration"
    )
    assert (duration != "0s") == moves
