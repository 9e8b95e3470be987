"""Chromium on Linux has no share sheet. The one made here needs a tap, as a real one does."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.phones import control, tap
from tests.pocket.hosting import app_in, first_visit
from tests.pocket.playing import downloaded, play, start_game, wait_until_remembered

SHARE_SHEET = """() => {
    window.shared = [];
    navigator.canShare = () => true;
    navigator.share = async ({ files: [file] }) => {
        if (!navigator.userActivation.isActive) throw new DOMException("", "NotAllowedError");
        if (window.sheetFails) throw new DOMException("", sheetFails);
        shared.push([file.type, await file.text()]);
    };
}"""
# As when the export takes longer than a browser remembers a tap.
FORGET_THE_NEXT_TAP = """() => {
    const { userActivation } = navigator;
    Object.defineProperty(userActivation, "isActive", { value: false, configurable: true });
    const tapped = () => delete userActivation.isActive;
    document.getElementById("shell-unsaved").addEventListener("click", tapped);
}"""


@pytest.fixture
def page(host, browser):
    """Just after a game, with a copy on offer."""
    page = browser.open(host.url)
    start_game(app := first_visit(page), ["Ann", "Bo", "Cy"])
    play(app, (0, 100, 105))
    return page


def is_counted(page):
    return page.evaluate("import('./storage.js').then((it) => it.recall('copiedAt')).then(Boolean)")


def wait_for_shared(page, count):
    page.wait_for_function("(count) => shared.length === count", arg=count)
    return page.evaluate("shared.at(-1)")


def test_a_copy_that_was_not_saved_is_offered_until_the_player_has_one(page):
    downloaded(page, page, "Save a copy")
    tap(page.get_by_role("dialog"), "No")
    expect(control(page, "Save a copy")).to_be_enabled()
    assert not is_counted(page)

    page.evaluate(SHARE_SHEET)
    page.evaluate("sheetFails = 'AbortError'")
    tap(page, "Save a copy", "Cancel")
    expect(control(page, "Save a copy")).to_be_enabled()
    assert not is_counted(page)

    # Chrome says that it can share an export, and then refuses.
    page.evaluate("sheetFails = 'NotAllowedError'")
    copy = downloaded(page, page, "Save a copy")
    expect(page.get_by_role("dialog")).to_contain_text(copy.suggested_filename)
    assert not is_counted(page)
    tap(page, "Yes, I have it")
    expect(page.locator("#shell-offer")).to_be_hidden()
    wait_until_remembered(page, "/summary$")
    page.reload()
    app_in(page)
    assert is_counted(page)


def test_every_file_goes_to_the_share_sheet_and_a_slow_one_waits_for_a_new_tap(page):
    app, downloads = app_in(page), []
    page.on("download", lambda download: downloads.append(download))
    page.evaluate(SHARE_SHEET)
    tap(app, "Share", "Download picture")
    assert wait_for_shared(page, 1)[0] == "image/png"
    tap(app, "Download CSV")
    kind, sheet = wait_for_shared(page, 2)
    assert (kind, "Ann" in sheet) == ("text/csv", True)
    assert not is_counted(page)

    page.evaluate(FORGET_THE_NEXT_TAP)
    tap(page, "Save a copy", "Choose where to save it")
    assert len(json.loads(wait_for_shared(page, 3)[1])["games"]) == 1
    expect(page.locator("#shell-offer")).to_be_hidden()
    assert is_counted(page)
    assert downloads == []
