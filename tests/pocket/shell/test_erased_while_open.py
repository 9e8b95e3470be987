"""The games are still in Python's memory, so none may be lost."""

import pytest
from playwright.sync_api import expect

from tests.browser.phones import tap
from tests.pocket.hosting import START_MS, app_in, first_visit
from tests.pocket.playing import downloaded, expect_totals, play, start_game, wait_until_remembered
from tests.support.serving import HOST
from tests.support.stored import WHOLE_GAME

REFUSE = "void (indexedDB.open = () => { throw new DOMException('No', 'SecurityError') })"

# Chromium does this now and then, to a transaction that is under way as it erases.
LEAVE_ONE_UNANSWERED = """() => {
    const { transaction } = IDBDatabase.prototype;
    IDBDatabase.prototype.transaction = function (...given) {
        IDBDatabase.prototype.transaction = transaction;
        const begun = transaction.apply(this, given);
        begun.addEventListener("complete", (event) => event.stopImmediatePropagation());
        self.isUnanswered = true;
        return begun;
    };
}"""


@pytest.fixture
def page(host, browser):
    page = browser.open(host.url)
    start_game(app := first_visit(page))
    play(app, WHOLE_GAME[0])
    wait_until_remembered(page, "/g/")
    return page


def no_signal(path):
    raise ConnectionError


def erase(page, host, kinds):
    what = {"origin": f"http://{HOST}:{host.port}", "storageTypes": kinds}
    page.context.new_cdp_session(page).send("Storage.clearDataForOrigin", what)


def test_play_goes_on_and_the_games_are_stored_again(page, host):
    erase(page, host, "indexeddb")
    play(app_in(page), WHOLE_GAME[1])
    with page.expect_event("load"):
        erase(page, host, "all")
    expect_totals(app_in(page), 20, 55, 35, 80)

    host.hold = no_signal
    erase(page, host, "all")
    expect(page.get_by_role("alert")).to_contain_text("Your games are still stored")
    host.hold = lambda path: None
    tap(page, "Start again")
    expect_totals(app_in(page), 20, 55, 35, 80)
    assert host.asked_for_the_app() == []


def test_play_goes_on_though_the_erasing_leaves_a_transaction_unanswered(page, host):
    (worker,) = page.workers
    worker.evaluate(LEAVE_ONE_UNANSWERED)
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    worker.evaluate(
        "async () => { while (!self.isUnanswered) await new Promise((go) => setTimeout(go)) }"
    )
    erase(page, host, "indexeddb")
    play(app_in(page), WHOLE_GAME[1])
    expect_totals(app_in(page), 20, 55, 35, 80)


def test_a_copy_is_offered_if_they_cannot_be_stored_again(page, host):
    page.workers[0].evaluate(REFUSE)
    erase(page, host, "all")
    expect(page.get_by_role("alert")).to_contain_text("Save a copy now", timeout=START_MS)
    assert '"Ann"' in downloaded(page, page, "Save a copy").path().read_text()
