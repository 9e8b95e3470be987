"""The table, the board, the sheet and home, measured with a real family's names."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

from rules.game.events import DealerChosen, HeadSet, Stopped, Undone, WentDown
from rules.referee.melds import Procession
from rules.variants.games import KNOCKOUT, RUMINO
from tests.browser.measuring import FAMILY, SPOILT_WORDS, TWELVE, in_sight, scrolls
from tests.browser.phones import NARROW, PHONE, control, tap
from tests.browser.scenes import LONG_NAMES, RULES, SCENES, Evening
from tests.support.notation import cards

SMALL = {"width": 360, "height": 600}
SIDEWAYS = {"width": 844, "height": 390}
BUTTONS = """() => Object.fromEntries(
    [...document.querySelectorAll("main :is(button, .button)")]
    .filter((key) => key.checkVisibility())
    .map((key) => [key.innerText.split(" (")[0], key.getBoundingClientRect()])
    .map(([name, box]) => [name, [box.x, box.y, box.width, box.height].map(Math.round)]))"""
MARGINS = """() => {
    const edges = (selector, side) => [...document.querySelectorAll(selector)]
        .filter((part) => part.checkVisibility()).map((part) => part.getBoundingClientRect()[side]);
    const all = "main h1, main .panel, main .button, .sheet-frame";
    return {
        top: Math.min(...edges(all, "top")),
        left: Math.min(...edges(all, "left")),
        right: innerWidth - Math.max(...edges(all, "right")),
        bottom: innerHeight - Math.max(0, ...edges(".sticky .primary, .board .totals", "bottom")),
    };
}"""

UNDER_NEXT_HEAD = """(parts) => parts.filter((part) => {
    const box = part.getBoundingClientRect();
    const key = document.querySelector("#next button").getBoundingClientRect();
    return box.right > (box.bottom > key.top ? key.left : key.right);
}).map((part) => part.textContent)"""
UNCOVERED = """(part) => {
    const { left, bottom } = part.getBoundingClientRect();
    return document.elementFromPoint(left + 1, bottom - 1) === part;
}"""
STRAY_COMMAS = """(lists) => lists.flatMap((list) => {
    const texts = document.createTreeWalker(list, NodeFilter.SHOW_TEXT);
    const range = new Range(), lefts = [];
    while (texts.nextNode()) {
        range.selectNode(texts.currentNode);
        if (texts.currentNode.data[0] === ",") lefts.push(range.getClientRects()[0].left);
    }
    return lefts.filter((left) => left < list.getBoundingClientRect().left + 1);
}).length"""


def low_rounds(players, count):
    return [[0 if seat == n % players else 10 for seat in range(players)] for n in range(count)]


def tap_and_wait(page, name):
    before = page.locator("main").get_attribute("hx-get")
    # While a button ignores the second half of a double tap, Playwright scrolls to look for it.
    expect(page.locator(".just-tapped")).to_have_count(0)
    tap(page, name)
    expect(page.locator("main")).not_to_have_attribute("hx-get", before)


@pytest.mark.parametrize("names", [TWELVE, LONG_NAMES], ids=["twelve letters", "long"])
def test_every_head_and_dealer_fits_the_narrowest_table(new_phone, new_game, names):
    page, game = new_phone(viewport=NARROW), new_game(RULES, names, low_rounds(12, 5))
    for seat in range(12):
        page.goto(game.do(DealerChosen(6, seat)).play_link)
        assert page.evaluate(SPOILT_WORDS) == [], seat


@pytest.mark.parametrize("text", [130, 200])
def test_in_large_text_the_heads_name_keeps_clear_of_its_button(new_phone, new_game, text):
    page = new_phone(viewport=SMALL)
    page.goto(new_game(RULES, ("Christopher", "Mohammed Ali", "Grandma")).play_link)
    page.evaluate(f"document.documentElement.style.fontSize = '{text}%'")
    for _ in range(3):
        assert page.locator("#head p > :visible").evaluate_all(UNDER_NEXT_HEAD) == []
        tap_and_wait(page, "Next Head")


@pytest.mark.parametrize("size", [PHONE, SMALL], ids=str)
def test_a_guest_sees_eight_totals_in_every_round_even_under_a_notice(new_phone, new_game, size):
    page, game = new_phone(viewport=size), new_game(RULES, FAMILY, low_rounds(8, 7))
    page.goto(game.play_link)
    tap(page, "Undo")
    expect(page.locator("#redo")).to_be_visible()
    while game.game.play.number > 1:
        assert (in_sight(page, ".total"), in_sight(page, "#notices"), scrolls(page)) == (
            8,
            1,
            False,
        )
        # Back to the end of the round before.
        while game.game.entries:
            game.do(Undone(game.log.done.sequence))
        page.reload()
        assert (in_sight(page, ".total"), scrolls(page)) == (8, False)
        tap_and_wait(page, "Undo")


@pytest.mark.parametrize("size", [PHONE, SMALL], ids=str)
def test_eight_totals_show_after_saving_a_round_and_after_undoing_it(new_phone, new_game, size):
    page = new_phone(viewport=size)
    page.goto(new_game(KNOCKOUT, FAMILY, [(0, 80, 5, 5, 5, 5, 75, 5)]).play_link)
    tap(page, "Score round", "Went out", *[5] * 7, "Save round")
    expect(page.locator("h1")).to_have_text("Round 3 of 7")
    assert (in_sight(page, ".total"), scrolls(page)) == (8, False)
    tap_and_wait(page, "Undo")
    assert (in_sight(page, ".total"), in_sight(page, "#notices"), scrolls(page)) == (8, 1, False)


@pytest.mark.parametrize(
    ("size", "text"), [(PHONE, 100), (SMALL, 100), (SMALL, 130), (SMALL, 200), (SIDEWAYS, 100)]
)
def test_the_tables_buttons_never_move(new_phone, new_game, size, text):
    page, game = new_phone(viewport=size, reduced_motion="reduce"), new_game(RULES, FAMILY)
    page.goto(game.play_link)
    page.evaluate(f"document.documentElement.style.fontSize = '{text}%'")
    places = {}

    def expect_them_where_they_were():
        for name, box in page.evaluate(BUTTONS).items():
            assert places.setdefault(name, box) == box, name

    expect_them_where_they_were()
    for number, points in enumerate(low_rounds(8, 6), start=2):
        game.play(points).do(HeadSet(number, number - 1))
        expect(page.locator("h1")).to_contain_text(f"Round {number}")
        expect(page.locator(".starts")).to_have_count(0)
        for name in ("Next Head", "Undo", "Undo") if number % 2 else ("Next Head",):
            tap_and_wait(page, name)
            expect_them_where_they_were()
    assert {"Undo", "Redo", "Menu", "Score round"} < set(places)


@pytest.mark.parametrize(
    ("size", "insets"),
    [
        ({"width": 390, "height": 844}, {"top": 47, "bottom": 34}),
        (SIDEWAYS, {"left": 47, "right": 47, "bottom": 21}),
    ],
    ids=["upright", "sideways"],
)
@pytest.mark.parametrize("scene", ["new_game_rules", "rumino_table", "summary", "game_sheet"])
def test_nothing_lies_under_the_notch_or_the_home_bar(new_phone, new_game, scene, size, insets):
    page = new_phone(viewport=size)
    SCENES[scene](Evening(page, new_game, FAMILY))
    browser = page.context.new_cdp_session(page)
    browser.send("Emulation.setSafeAreaInsetsOverride", {"insets": insets})
    page.evaluate("scrollTo(0, 0)")
    margins = page.evaluate(MARGINS)
    if scrolls(page) and size == SIDEWAYS:
        # No bar sticks to so low a screen, so the bottom is where the page ends.
        page.evaluate("scrollTo(0, document.body.scrollHeight)")
        margins["bottom"] = page.evaluate(MARGINS)["bottom"]
    assert [side for side, inset in insets.items() if margins[side] < inset - 0.5] == []


def expect_a_full_board(page, players):
    for width, height in ((1280, 720), (1920, 1080)):
        page.set_viewport_size({"width": width, "height": height})
        assert (in_sight(page, ".total"), scrolls(page)) == (players, False)
        assert page.locator("#standing").bounding_box()["height"] > 0.9 * height
        assert page.evaluate(SPOILT_WORDS) == []


@pytest.mark.parametrize("players", [2, 5, 10])
def test_the_board_fills_a_television(phone, new_game, players):
    phone.goto(new_game(RUMINO, TWELVE[:players], [[-10] + [40] * (players - 1)] * 2).watch_link)
    expect_a_full_board(phone, players)
    expect(phone.locator(".chart")).to_be_in_viewport(ratio=1)
    for size, least in (({"width": 1280, "height": 720}, 240), (PHONE, 190)):
        phone.set_viewport_size(size)
        assert phone.locator(".chart").bounding_box()["height"] > least


@pytest.mark.parametrize("players", [3, 8, 12])
def test_the_board_holds_everyones_melds(phone, new_game, players):
    game = new_game(replace(RULES, limit=70), TWELVE[:players], low_rounds(players, 6))
    for seat in range(players):
        court = ("sp", "su", "au", "wi")[seat % 4]
        runs = ("B 2 3 4", "5 6 7 8", "9 10 K C")
        laid = (cards(" ".join(rank + court for rank in run.split())) for run in runs)
        game.do(WentDown(7, seat, tuple(map(Procession, laid))))
    phone.goto(game.watch_link)
    expect_a_full_board(phone, players)
    assert in_sight(phone, "#melds .meld") == 3 * players


@pytest.mark.parametrize("names", [FAMILY, TWELVE[::-1], LONG_NAMES], ids=["8", "12", "long"])
def test_the_sheet_shows_six_players_and_says_when_there_are_more(phone, new_game, names):
    Evening(phone, new_game, names).luminese("/sheet")
    hint = phone.locator("caption span")
    for size in (PHONE, SMALL):
        phone.set_viewport_size(size)
        assert in_sight(phone, "thead bdi:visible") >= 6
        assert hint.bounding_box()["height"] > 20
    phone.set_viewport_size({"width": 1600, "height": 900})
    slides = phone.locator(".sheet-frame").evaluate("it => it.scrollWidth > it.clientWidth")
    assert (hint.bounding_box()["height"] > 0) == slides
    assert slides or in_sight(phone, "thead bdi:visible") == len(names)


def test_i_am_is_one_row_that_says_who_was_chosen(phone, new_game):
    phone.goto(new_game(KNOCKOUT, FAMILY).play_link)
    tap(phone, "I am…", "I am Mia", "Back", "Menu")
    expect(phone.locator("#i-am summary")).to_have_text("I am Mia", use_inner_text=True)
    assert phone.locator("#i-am").bounding_box()["height"] < 50


def test_the_line_up_survives_a_reload_until_its_game_starts(phone):
    phone.goto("/")
    phone.get_by_role("radio", name="Rumino").check()
    for name in FAMILY[:4]:
        phone.get_by_label("Name", exact=True).fill(name)
        tap(phone, "Add player")
    phone.get_by_text("Order and dealer").tap()
    tap(phone, "Deals first: Grandpa", "Move Uncle Jim earlier", "Remove Grandma")
    phone.get_by_text("House rules").tap()
    phone.get_by_label("Limit", exact=True).fill("250")
    phone.keyboard.press("Enter")
    expect(phone.locator("#in-brief")).to_contain_text("Limit 250")
    for _ in range(2):
        phone.reload()
        expect(phone.locator("#seated bdi")).to_have_text(["Grandpa", "Uncle Jim", "Uncle Joe"])
    expect(phone.locator("#decks")).to_contain_text("Grandpa deals first")
    expect(phone.get_by_label("Limit", exact=True)).to_have_value("250")
    tap(phone, "Start game")
    expect(phone.locator(".contract")).to_contain_text("Grandpa deals 7")
    expect(phone.locator("#contract")).to_have_text("Knock at 7 or fewer")
    phone.goto("/")
    expect(phone.locator(".players").first).to_have_text("Grandpa, Uncle Jim, Uncle Joe")
    expect(phone.locator("[type=hidden][name=player]")).to_have_count(0)


def test_home_offers_the_same_game_again_as_soon_as_it_is_over(phone, new_game):
    game = new_game(KNOCKOUT, FAMILY[:4])
    phone.goto(game.household_link)
    expect(phone.locator("#chips")).to_contain_text(FAMILY[0])
    game.do(Stopped(False))
    phone.reload()
    expect(phone.locator("#seated bdi")).to_have_text(FAMILY[:4])
    phone.get_by_text("Order and dealer").tap()
    tap(phone, "Take everyone off")
    expect(phone.locator("#seated li")).to_have_count(0)


def test_a_new_name_lands_in_sight_above_the_keyboard(new_phone, new_game):
    phone = new_phone(viewport={"width": 360, "height": 300})
    family_home(phone, new_game)
    phone.get_by_label("Name", exact=True).fill("Zed")
    phone.keyboard.press("Enter")
    expect(control(phone, "Remove Zed")).to_be_in_viewport(ratio=0.9)


def family_home(phone, new_game):
    """Two games in progress push the new game's form down the page."""
    game = new_game(KNOCKOUT, FAMILY)
    new_game(KNOCKOUT, TWELVE, household=game.household)
    phone.goto(game.household_link)
    return game


@pytest.mark.parametrize(
    ("path", "field", "typed", "button"),
    [
        ("/", "Name", "", "Start game"),
        ("{game}/players", "Name of Christopher", "grandma", "Save names"),
        ("{game}/players", "Name", "Mia", "Add player"),
        ("/own-rules/from/shanghai", "Jokers in all", "99", "Keep these rules"),
    ],
)
def test_a_refused_form_opens_on_its_fault(new_phone, new_game, path, field, typed, button):
    phone = new_phone(viewport=SMALL)
    phone.goto(path.format(game=family_home(phone, new_game).play_link))
    phone.get_by_label(field, exact=True).fill(typed)
    tap(phone, button)
    expect(phone.locator(".error")).to_be_in_viewport(ratio=1)
    expect(phone.get_by_label(field, exact=True)).to_be_in_viewport(ratio=1)
    expect(phone.locator(".error")).to_have_css("pointer-events", "auto")
    assert phone.locator(".error").evaluate(UNCOVERED)


def test_no_line_of_a_running_games_players_begins_with_a_comma(phone, new_game):
    family_home(phone, new_game)
    for width in range(320, 400, 4):
        phone.set_viewport_size({"width": width, "height": 600})
        assert phone.locator(".players").evaluate_all(STRAY_COMMAS) == 0, width


def test_the_summarys_sheet_does_not_show_beside_play_again(new_phone, new_game):
    phone = new_phone(viewport=SMALL)
    phone.goto(new_game(KNOCKOUT, FAMILY[:4], low_rounds(4, 7)).play_link)
    bar, sheet = (phone.locator(part).bounding_box() for part in (".sticky", ".sheet-frame"))
    assert bar["x"] <= sheet["x"] < sheet["x"] + sheet["width"] <= bar["x"] + bar["width"]
