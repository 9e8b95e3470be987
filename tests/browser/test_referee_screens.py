"""The screens of a turn on a small phone: keys stay put, and what is said is true and in view."""

import pytest
from playwright.sync_api import expect

from rules.game.events import WentDown
from rules.referee.melds import Procession
from rules.variants.games import LUMINESE
from tests.browser.phones import control, tap
from tests.browser.scenes import SCENES, Evening
from tests.support.notation import cards

FAMILY = (
    *("Grandma", "Grandpa", "Uncle Joe", "Uncle Jim"),
    *("Auntie Sue", "Auntie Pam", "Mia", "Christabelle"),
)
SMALL = {"width": 360, "height": 600}
THIRTEEN = "2c 3c * 5c 9d * Jd Qd 5s 6s 7s * Kh"
RUNS = tuple(Procession(cards(f"3{court} 4{court} S 6{court}")) for court in ("wi", "su", "au"))
BANNER = """async () => {
    const script = new URL("page/trouble.js", document.querySelector("[type=module]").src);
    const { trouble } = await import(script);
    const advice = "Check the Wi-Fi, and that Baashek's computer is awake.";
    trouble("unreachable", `Baashek cannot be reached. ${advice}`);
}"""
PLACES = """(keys) => keys.map((key) => {
    const { x, y, width, height } = key.getBoundingClientRect();
    return [x, y, width, height];
})"""
IS_UNCOVERED = """(part) => [...part.getClientRects()].every((box) =>
    [box.top + 2, box.bottom - 2].every((y) =>
        (part.closest(".note") ?? part)
            .contains(document.elementFromPoint(box.left + box.width / 2, y))))"""
# A word that is split lies on two lines.
SPLIT_WORDS = """() => {
    const texts = document.createTreeWalker(document.querySelector("main"), NodeFilter.SHOW_TEXT);
    const [range, split] = [new Range(), []];
    while (texts.nextNode()) {
        for (const word of texts.currentNode.data.matchAll(/\\w+/g)) {
            range.setStart(texts.currentNode, word.index);
            range.setEnd(texts.currentNode, word.index + word[0].length);
            const lines = new Set([...range.getClientRects()].map((box) => box.top));
            if (lines.size > 1) split.push(word[0]);
        }
    }
    return split;
}"""
SPARE_WIDTH = """(select) => {
    const copy = select.cloneNode(true);
    Object.assign(copy.style, { position: "absolute", width: "max-content", maxWidth: "none" });
    select.after(copy);
    const spare = select.offsetWidth - copy.offsetWidth;
    copy.remove();
    return spare;
}"""


@pytest.fixture
def link(new_game):
    """Round 7, with Grandma down."""
    game = new_game(LUMINESE, FAMILY, rounds=[(0, *[5] * 7)] * 6)
    return game.do(WentDown(7, 0, RUNS)).play_link


@pytest.fixture(params=["100%", "200%"])
def small(request, new_phone):
    page = new_phone(viewport=SMALL)
    page.add_init_script(
        f"""addEventListener("DOMContentLoaded",
            () => (document.documentElement.style.fontSize = "{request.param}"))"""
    )
    return page


def places(page, keys):
    return page.locator(keys).evaluate_all(PLACES)


def expect_uncovered(page, parts):
    page.locator(parts).first.wait_for()
    for part in page.locator(parts).element_handles():
        page.wait_for_function(IS_UNCOVERED, arg=part, timeout=5000)


def expect_whole_words(page):
    assert page.evaluate(SPLIT_WORDS) == []
    assert (
        min((each.evaluate(SPARE_WIDTH) for each in page.locator("select").all()), default=0) >= 0
    )


def press(page, card):
    page.locator(f'.keys [value="{card}"]').dispatch_event("click")


@pytest.mark.parametrize(
    "path", ["/go-down", "/check?round=6&faces=standard", "/meld/0/again?cards="]
)
def test_the_keys_stay_put_and_hide_neither_cards_nor_verdict(small, link, path):
    small.goto(link + path)
    before = places(small, ".keypad > select, .keypad > button, .keys button")
    for some in (THIRTEEN.split()[:6], THIRTEEN.split()[6:]):
        for card in some:
            press(small, card)
        expect_uncovered(small, ".note strong")
        assert places(small, ".keypad > select, .keypad > button, .keys button") == before
    small.evaluate(BANNER)
    expect_uncovered(small, "#held .card, .note strong")
    assert places(small, ".keypad > select, .keypad > button, .keys button") == before
    expect_whole_words(small)


def test_every_key_and_all_of_a_long_verdict_show_on_a_small_phone(small, link):
    small.goto(f"{link}/go-down?cards={THIRTEEN}")
    small.evaluate(BANNER)
    expect_uncovered(small, ".keys button, .lay, #held .card, .note")


@pytest.mark.parametrize(
    ("scene", "parts"),
    [
        ("go_down_with_too_many", "#held .card, .error, [value=anyway]"),
        ("go_down_one_card_short", "#held .card, .note, .completing"),
    ],
)
def test_a_question_and_the_completing_cards_stay_clear_of_the_keys(small, new_game, scene, parts):
    SCENES[scene](Evening(small, new_game, FAMILY))
    expect_uncovered(small, parts)


def test_cancel_stays_in_sight_sideways(new_phone, link):
    phone = new_phone(viewport={"width": 667, "height": 340})
    phone.goto(f"{link}/go-down?cards={THIRTEEN}")
    phone.evaluate("scrollTo(0, 1000)")
    expect_uncovered(phone, ".top .button, .keys button, .lay")


def test_a_reading_is_chosen_and_a_tap_takes_a_card_back(phone, new_game):
    SCENES["check_in_question"](Evening(phone, new_game, FAMILY))
    tap(phone, "ace of hearts, 7")
    phone.locator("#held").get_by_role("img", name="7 of hearts").tap()
    expect(phone.locator(".verdict")).to_have_attribute("data-cards", "Ah 8h")


def test_an_italian_is_asked_about_a_typed_c_and_never_about_a_tapped_one(new_phone):
    phone = new_phone(locale="it-IT")
    phone.goto("/check?game=contract")
    verdict = phone.locator(".verdict")
    phone.locator("[name=tap][value='7c']").tap()
    expect(verdict).to_have_attribute("data-cards", "7c")
    phone.locator(".suits [value=type]").tap()
    phone.locator("#cards").fill("7c 8c")
    phone.locator("[name=reading][value='7c 8c']").tap()
    expect(verdict).to_have_attribute("data-cards", "7c 8c")
    phone.reload()
    expect(verdict).to_have_attribute("data-cards", "7c 8c")


def test_the_keys_of_za_ne_stay_put(small, link):
    small.goto(link + "/za-ne?head=0&asks=7")
    before = places(small, ".choice, .numbers button")
    small.get_by_role("checkbox", name="Mia").dispatch_event("click")
    expect(small.locator("#answer")).to_contain_text("Mia is nearest")
    small.evaluate(BANNER)
    assert places(small, ".choice, .numbers button") == before
    expect_uncovered(small, ".top .button")
    expect_whole_words(small)


def test_a_banner_neither_moves_nor_hides_a_meld_and_its_keys(small, link):
    small.goto(link + "/meld/0?seat=0")
    before = places(small, "#moves button")
    small.evaluate(BANNER)
    assert places(small, "#moves button") == before != []
    expect_uncovered(small, ".hand .card, .top .button")
    expect_whole_words(small)


def test_no_key_lies_under_the_home_bar(phone, link):
    browser = phone.context.new_cdp_session(phone)
    browser.send("Emulation.setSafeAreaInsetsOverride", {"insets": {"bottom": 34}})
    phone.goto(link + "/go-down")
    lowest = max(y + height for _, y, _, height in places(phone, ".keypad button"))
    assert lowest == phone.viewport_size["height"] - 34


def test_this_rounds_contract_is_in_view_when_the_rules_open(small, link):
    small.goto(link + "/rules")
    expect(small.locator("#this-round .outline")).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize(
    ("path", "button", "last_card"),
    [
        ("/go-down?seat=1&cards=2c 3c 4c 5c 2d 3d 4d 5d 2s 3s 4s", "Lay down", "5 of spades"),
        ("/meld/0/again?cards=3s 4s 5s", "Save meld", "6 of spades"),
    ],
)
def test_a_refusal_goes_when_the_cards_change(phone, link, path, button, last_card):
    phone.goto(link + path)
    tap(phone, button)
    expect(phone.get_by_text("These cards do not make")).to_be_visible()
    tap(phone, last_card)
    expect(phone.locator(".note:not(.bad)")).to_be_visible()
    expect(phone.get_by_text("These cards do not make")).to_have_count(0)


@pytest.mark.unused_phones
def test_the_verdict_comes_once_the_connection_is_back(phone):
    phone.goto("/check?cards=7su 7wi")
    phone.context.set_offline(True)
    tap(phone, "Autumn 7")
    expect(phone.locator(".message")).to_contain_text("waits for the connection")
    phone.context.set_offline(False)
    phone.evaluate("document.dispatchEvent(new Event('reachable'))")
    expect(phone.locator(".message")).to_have_text("A legal bundle. You have a bundle of 7s.")


@pytest.mark.unused_phones
def test_za_ne_catches_up_once_the_connection_is_back(phone, link):
    phone.goto(link + "/za-ne?head=0&asks=7")
    phone.context.set_offline(True)
    with phone.expect_event("requestfailed"):
        phone.get_by_role("checkbox", name="Mia").check()
    phone.context.set_offline(False)
    phone.evaluate("document.dispatchEvent(new Event('reachable'))")
    expect(phone.locator("#answer")).to_contain_text("Mia gets it")


def test_check_keeps_its_cards_and_its_open_rules_through_changes_and_reloads(phone):
    phone.goto("/check")
    tap(phone, "Type")
    phone.keyboard.type("Knight of Winter\n")
    expect(phone.locator("#held .card")).to_have_count(1)
    tap(phone, "Winter Monarch")
    phone.get_by_text("Faces, rules").tap()
    for faces, letters in (("ordinary", "JK"), ("Luminese", "KM"), ("ordinary", "JK")):
        with phone.expect_navigation(url=lambda url: "#rule-faces" in url):
            phone.get_by_role("radio", name=faces).tap()
        expect(phone.locator("#held .card")).to_have_text([*letters])
        phone.reload()
        expect(phone.locator("#held .card")).to_have_text([*letters])
        expect(phone.get_by_role("radio", name=faces)).to_be_checked()
    phone.get_by_text("Faces, rules").tap()
    tap(phone, "queen of spades")
    phone.get_by_label("Game").select_option("rumino")
    expect(phone.locator(".note strong")).to_have_text("A legal run.")
    expect(control(phone, "joker")).to_be_visible()
