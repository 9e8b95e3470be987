"""Each game from the home page to its printed summary, by touch, on plain http."""

from io import BytesIO

from playwright.sync_api import expect
from pypdf import PdfReader

from tests.browser.phones import NO_DIALOG, tap
from tests.support.stored import WHOLE_GAME

COUNT_TAPS = """addEventListener("pointerdown", () => {
    sessionStorage.taps = Number(sessionStorage.taps ?? 0) + 1;
}, true)"""


def start(phone, game, names):
    phone.goto("/")
    assert phone.evaluate("isSecureContext") is False
    phone.get_by_role("radio", name=game).check()
    for name in names:
        phone.get_by_label("Name", exact=True).fill(name)
        tap(phone, "Add player")
    tap(phone, "Start game")
    expect(phone.locator("h1")).to_contain_text("Round 1")


def score(phone, points):
    keys = [figure or "Went out" for figure in points if figure is not None]
    tap(phone, "Score round", *keys, "Save round")
    expect(phone.locator("#scoring")).to_have_count(0)


def printed(phone):
    phone.add_init_script(NO_DIALOG)
    tap(phone, "Print")
    phone.wait_for_url("**/w/**")
    (page,) = PdfReader(BytesIO(phone.pdf(format="A4"))).pages
    return " ".join(page.extract_text().split())


def test_a_round_of_four_takes_six_taps_from_table_to_table(phone):
    phone.add_init_script(COUNT_TAPS)
    start(phone, "Luminese Knockout", ["Ann", "Bo", "Cy", "Di"])
    phone.evaluate("sessionStorage.taps = 0")
    score(phone, (0, 30, 35, 45))
    expect(phone.locator("h1")).to_have_text("Round 2 of 7")
    expect(phone.locator(".total")).to_have_text(["total 0", "total 30", "total 35", "total 45"])
    assert phone.evaluate("sessionStorage.taps") == "6"


def test_luminese_knockout(phone):
    start(phone, "Luminese Knockout", ["Ann", "Bo", "Cy", "Di"])
    for points in WHOLE_GAME[:-1]:
        score(phone, points)
    tap(phone, "Score round", "Went out", 15)
    expect(phone.locator("#notes")).to_contain_text("That ends the game. Ann wins with 90.")
    tap(phone, "Save round")
    assert "Ann wins with 90" in printed(phone)


def test_luminese_rummy_with_counted_and_typed_scores(phone):
    start(phone, "Luminese Rummy", ["Ann", "Bo", "Cy"])
    tap(phone, "Score round", "Went out", "Count cards", "ace", "king", "joker", "7,", "7,")
    tap(phone, "Take the last card back")
    expect(phone.locator(".sum:visible")).to_have_text("Cards: 4 · 50")
    tap(phone, "Done with Bo", "Tap a total", "Other")
    phone.keyboard.type("130\n")
    tap(phone, "Save round")
    for _ in range(6):
        score(phone, (10, 0, 125))
    assert "Bo wins with 50" in printed(phone)


def test_rumino_with_every_way_of_scoring(phone):
    start(phone, "Rumino", ["Ann", "Bo", "Cy"])
    tap(phone, "Score round", "Gin by Bo", 29, "Other")
    phone.keyboard.type("70\n")
    tap(phone, "Save round", "Score round", "Knock by Cy", 9)
    expect(phone.locator("#notes")).to_contain_text(
        "Cy knocked on 9, but a knock needs 7 or fewer."
    )
    tap(phone, "Count cards", "king", "ace", "Done with Ann", "All 7 cards")
    tap(
        phone,
        *(f"{rank} of spades" for rank in range(3, 8)),
        "6 of hearts",
        "6 of diamonds",
    )
    expect(phone.locator("#notes")).to_contain_text("7 deadwood")
    tap(phone, "Done with Bo", "Score it as it lies")
    expect(phone.locator(".total")).to_have_text(["total 40", "total −3", "total 79"])
    tap(phone, "Score round", "Rumino by Cy")
    expect(phone.locator("#notes")).to_contain_text("Cy wins with a Rumino")
    tap(phone, "Save round")
    assert "Cy wins with a Rumino" in printed(phone)
