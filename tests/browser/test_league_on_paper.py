from io import BytesIO

from playwright.sync_api import expect
from pypdf import PdfReader

from tests.browser.phones import NO_DIALOG, tap


def test_a_game_typed_in_from_paper_reaches_the_printed_league(phone, new_game):
    phone.add_init_script(NO_DIALOG)
    phone.goto(new_game().household_link)
    phone.goto("/games/from-paper")
    phone.get_by_label("Date").fill("2019-12-31")
    phone.get_by_role("radio", name="Rumino").check()
    for number, (name, total) in enumerate([("Mia", "-10"), ("Grandpa", "104")], 1):
        phone.get_by_label(f"Name of player {number}", exact=True).fill(name)
        phone.get_by_label(f"Total of player {number}", exact=True).fill(total)
    tap(phone, "Add game")
    expect(phone.locator("h1")).to_have_text("Mia wins with −10")
    phone.goto("/league")
    phone.locator("summary", has_text="Season").tap()
    phone.get_by_label("Season").select_option(label="Winter 2019–20")
    tap(phone, "Print")
    phone.wait_for_url("**season=winter-2019")
    expect(phone.locator("body")).to_have_attribute("data-printed", "/league")
    (sheet,) = PdfReader(BytesIO(phone.pdf(format="Letter"))).pages
    printed = "".join(sheet.extract_text().split())
    assert "Winter2019–20" in printed
    assert "1Mia11100.0%" in printed
    assert ("Whoisranked?" in printed, "Season" in printed) == (True, False)
