"""What a player does in the app's frame."""

import re

from playwright.sync_api import expect

from tests.browser.phones import tap
from tests.pocket.hosting import START_MS
from tests.support.waiting import eventually

_LAST_ADDRESS = "import('./storage.js').then((it) => it.recall('last')).then((it) => it?.address)"


def start_game(app, names=("Ann", "Bo", "Cy", "Di")):
    for name in names:
        app.get_by_label("Name", exact=True).fill(name)
        tap(app, "Add player")
        expect(app.locator("#seated")).to_contain_text(name)
    tap(app, "Start game")
    expect(app.locator("h1")).to_have_text("Round 1 of 7")
    expect(app.locator("html.scripted")).to_be_attached()


def enter(app, points):
    tap(app, "Score round", *(figure or "Went out" for figure in points if figure is not None))


def play(app, *rounds):
    for points in rounds:
        enter(app, points)
        tap(app, "Save round")
        expect(app.locator("#scoring")).to_have_count(0)


def expect_totals(place, *totals):
    expect(place.locator(".total")).to_have_text([f"total {total}" for total in totals])


def downloaded(page, place, button):
    with page.expect_download() as download:
        tap(place, button)
    return download.value


def import_file(app, path):
    tap(app, "Menu", "Import games")
    app.get_by_label("A spreadsheet, or an exported file").set_input_files(path)
    app.get_by_role("button", name="Import", exact=True).tap()
    app.get_by_role("heading", name="Past games").wait_for(timeout=START_MS)


def wait_until_remembered(page, pattern):
    """Until the next start would open at such an address."""
    assert eventually(lambda: re.search(pattern, page.evaluate(_LAST_ADDRESS) or ""))
