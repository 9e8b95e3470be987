from playwright.sync_api import expect

from tests.browser.phones import tap
from tests.pocket.hosting import first_visit
from tests.pocket.playing import start_game

GAME_IS_GONE = "() => { fetch = async () => Response.json({}, { status: 404 }) }"


def test_no_refusal_speaks_of_links(host, browser):
    page = browser.open(host.url)
    app, frame = first_visit(page), page.frame("app")

    def expect_refusal(address, title):
        frame.goto(address)
        expect(app.locator("h1")).to_have_text(title)
        expect(app.locator("main")).not_to_contain_text("link")

    expect_refusal(f"{host.url}app/household", "That cannot be done here")
    expect_refusal(f"{host.url}app/g/unknown", "Nothing here")
    tap(app, "Home")
    start_game(app, ["Ann", "Bo", "Cy"])
    for_printing = frame.evaluate("new URL(document.body.dataset.printAddress, location).href")

    frame.evaluate(GAME_IS_GONE)
    tap(app, "Score round", 20)
    expect(app.locator("#notes")).to_contain_text("Scores not saved. The game has been deleted.")
    expect_refusal(f"{for_printing}/menu", "That cannot be done here")
