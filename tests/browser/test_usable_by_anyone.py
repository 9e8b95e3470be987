import pytest
from playwright.sync_api import expect

from rules.variants.games import KNOCKOUT
from tests.browser.accessibility import COLOURS, WCAG, violations
from tests.browser.phones import NARROW, PHONE, control, tap
from tests.browser.scenes import LONG_NAMES, SCENES, SHORT_NAMES, Evening

OVERFLOW = "document.documentElement.scrollWidth - innerWidth"
SMALL_KEYS = """[...document.querySelectorAll(
    "button, .button, select, summary, input:not([type=hidden])")]
    .filter((key) => key.checkVisibility({visibilityProperty: true}))
    .map((key) => [key.outerHTML.slice(0, 80), key.getBoundingClientRect()])
    .filter(([, box]) => Math.min(box.width, box.height) < 43.99)
    .map(([key]) => key)"""


def expect_no_violations(page, rules):
    page.emulate_media(color_scheme="light")
    assert violations(page, rules) == []
    page.emulate_media(color_scheme="dark")
    assert violations(page, COLOURS) == []


def hold_every_key_down(page):
    browser = page.context.new_cdp_session(page)
    root = browser.send("DOM.getDocument")["root"]["nodeId"]
    browser.send("CSS.enable")
    keys = browser.send("DOM.querySelectorAll", {"nodeId": root, "selector": ".keys button"})
    for key in keys["nodeIds"]:
        browser.send("CSS.forcePseudoState", {"nodeId": key, "forcedPseudoClasses": ["active"]})
    return keys["nodeIds"]


def test_axe_sees_faint_words_and_a_button_with_no_name(phone):
    phone.set_content('<p style="color: #eee">Faint</p><button></button>')
    assert {"button-name", "color-contrast"} <= dict(violations(phone)).keys()
    assert dict(violations(phone, COLOURS)).keys() == {"color-contrast"}


@pytest.mark.parametrize("scene", SCENES)
def test_every_screen_suits_everyone_with_twelve_long_names(new_phone, new_game, scene):
    page = new_phone(reduced_motion="reduce")
    SCENES[scene](Evening(page, new_game, LONG_NAMES))
    # Tall enough that no pad lies over the rest, so that axe can measure all of it.
    page.set_viewport_size({**PHONE, "height": 4000})
    expect_no_violations(page, WCAG)
    if hold_every_key_down(page):
        expect_no_violations(page, [*COLOURS, "target-size"])
    page.set_viewport_size(NARROW)
    assert (page.evaluate(OVERFLOW), page.evaluate(SMALL_KEYS)) == (0, [])
    page.evaluate("document.documentElement.style.fontSize = '200%'")
    assert page.evaluate(OVERFLOW) == 0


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
