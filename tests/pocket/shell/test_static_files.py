from playwright.sync_api import expect

from tests.pocket.hosting import first_visit
from tests.pocket.playing import start_game

# The service worker asks the shell for whatever it wants from Python.
LISTEN = """if (window === top) {
    window.relayed = [];
    navigator.serviceWorker?.addEventListener("message", ({ data }) => relayed.push(data.address));
}"""


def test_scripts_and_style_sheets_come_from_neither_python_nor_the_host(host, browser):
    browser.context.add_init_script(LISTEN)
    page = browser.open(host.url)
    start_game(app := first_visit(page))
    expect(app.locator("#score-round")).to_be_visible()
    relayed = page.evaluate("relayed")
    assert relayed
    assert [address for address in relayed if "/static/" in address] == []
    assert host.asked_for_the_app() == []
