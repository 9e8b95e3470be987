from contextlib import closing

from playwright.sync_api import expect

from models.archive.exporting import make_export
from models.database.opening import open_database
from models.games.store import Store
from models.households.households import home_household
from models.records.statistics import read_outcomes
from tests.browser.phones import control, tap
from tests.pocket.hosting import START_MS, app_in, first_visit
from tests.pocket.playing import (
    downloaded,
    enter,
    expect_totals,
    import_file,
    play,
    start_game,
    wait_until_remembered,
)
from tests.support.archives import import_archive, read_archive
from tests.support.serving import HOST
from tests.support.stored import WHOLE_GAME, stored_game


def test_a_second_tab_waits_until_it_is_given_the_games(host, browser):
    first = browser.open(host.url)
    start_game(app := first_visit(first))
    second = browser.open(host.url)
    expect(second.get_by_role("heading", name="open in another tab")).to_be_visible()
    assert second.workers == []
    first.bring_to_front()
    play(app, WHOLE_GAME[0])

    second.bring_to_front()
    tap(second, "Use it here")
    play(app := app_in(second), WHOLE_GAME[1])
    expect_totals(app, 20, 55, 35, 80)
    expect(first.get_by_role("heading", name="open in another tab")).to_be_visible()
    second.close()
    expect_totals(app_in(first), 20, 55, 35, 80)


def test_of_two_tabs_that_read_the_same_games_only_one_can_store(host, browser):
    page = browser.open(f"{host.url}?files")
    refusals, names = page.evaluate("""async () => {
        const { takeOver, readPieces } = await import("./storage.js");
        const [, sleeper] = await takeOver();
        // Storage is full while the second tab starts.
        const { put } = IDBObjectStore.prototype;
        IDBObjectStore.prototype.put = () => { throw new DOMException("", "QuotaExceededError") };
        const [, newer] = await takeOver();
        IDBObjectStore.prototype.put = put;
        const store = (save, name) => save([[name, 0, new Uint8Array(1)]], () => []);
        const refusals = [await store(sleeper, "a"), await store(newer, "b")];
        refusals.push(await store(sleeper, "c"));
        return [refusals, (await readPieces()).map(([name]) => name)];
    }""")
    assert names == ["a", "c"]
    assert ["Another tab" in refusal for refusal in refusals] == [False, True, False]


def test_a_connection_to_storage_that_was_cut_in_sleep_refuses_no_score(host, browser):
    browser.context.add_init_script("""const { transaction } = IDBDatabase.prototype;
        IDBDatabase.prototype.transaction = function (...given) {
            return transaction.apply((window.connection = this), given);
        }""")
    refusal = browser.open(f"{host.url}?files").evaluate("""async () => {
        const [, save] = await (await import("./storage.js")).takeOver();
        connection.close();
        return save([["score", 0, new Uint8Array(1)]], () => []);
    }""")
    assert refusal == ""


def test_when_python_dies_the_screen_says_so_and_a_new_start_has_the_scores(host, browser):
    page = browser.open(host.url)
    start_game(app := first_visit(page))
    play(app, WHOLE_GAME[0])
    wait_until_remembered(page, "/g/")
    page.workers[0].evaluate("setTimeout(() => { throw new Error('Out of memory') })")
    expect(page.get_by_role("alert")).to_contain_text("your stored games are as they were")
    tap(page, "Start again")
    expect_totals(app_in(page), 0, 30, 35, 45)
    browser.faults[:] = [fault for fault in browser.faults if "Out of memory" not in fault]


def test_the_export_goes_from_a_computer_to_the_phone_and_back(host, browser, data, tmp_path):
    with closing(open_database(data)) as database:
        store, home = Store(database), home_household(database)
        stored_game(store, rounds=WHOLE_GAME)
        stored_game(store, rounds=WHOLE_GAME[:6])
        (tmp_path / "computer.json").write_bytes(make_export(database, home.id)[0])
        page = browser.open(host.url)
        import_file(app := first_visit(page), tmp_path / "computer.json")
        expect(app.get_by_text("Added 2 games.")).to_be_visible()
        tap(app, "Home", "Continue")
        expect(control(page, "Save a copy")).to_be_hidden()
        play(app, (0, 20, None, None))

        copy = downloaded(page, page, "Save a copy")
        assert copy.suggested_filename.startswith("baashek-household-")
        expect(control(page, "Save a copy")).to_be_hidden()
        import_archive(store, home, read_archive(copy.path().read_bytes()))
        totals = sorted(outcome.total for outcome in read_outcomes(database, home.id))
    assert totals == [90, 90, 95, 100, 115, 115, 120, 120]


def test_full_storage_says_so_and_keeps_the_scores_until_there_is_room(host, launch):
    origin = {"origin": f"http://{HOST}:{host.port}"}
    with launch() as browser:
        start_game(app := first_visit(browser.open(host.url)))
        play(app, WHOLE_GAME[0])
    # In a new browser, because Chromium remembers for a while that there was room.
    with launch() as browser:
        page = browser.context.new_page()
        devtools = browser.context.new_cdp_session(page)
        devtools.send("Storage.overrideQuotaForOrigin", {**origin, "quotaSize": 1})
        page.goto(host.url)
        enter(app := app_in(page), WHOLE_GAME[1])
        tap(app, "Save round")
        expect(app.locator("#scoring")).to_contain_text("Not saved yet. This phone has no room")

        devtools.send("Storage.overrideQuotaForOrigin", origin)
        expect(app.locator("h1")).to_have_text("Round 3 of 7", timeout=START_MS)
        page.reload()
        expect_totals(app_in(page), 20, 55, 35, 80)


def test_with_no_service_worker_a_page_still_sends_the_host_nothing(host, browser):
    page = browser.open(host.url)
    start_game(app := first_visit(page))
    devtools = browser.context.new_cdp_session(page)
    devtools.send("Network.enable")
    devtools.send("Network.setBypassServiceWorker", {"bypass": True})
    play(app, WHOLE_GAME[0])
    expect_totals(app, 0, 30, 35, 45)
    # Any other way to send is refused by the browser itself.
    refused = app.locator("body").evaluate("""(body) => new Promise((done) => {
        const rules = [];
        addEventListener("securitypolicyviolation", ({ violatedDirective }) => {
            if (rules.push(violatedDirective) === 2) done(rules.sort());
        });
        navigator.sendBeacon(location.href, "Ann");
        body.appendChild(document.createElement("form")).submit();
    })""")
    assert refused == ["connect-src", "form-action"]
    assert host.asked_for_the_app() == []
    browser.faults[:] = [fault for fault in browser.faults if "Security Policy" not in fault]
