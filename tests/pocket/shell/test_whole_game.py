from io import BytesIO

from playwright.sync_api import expect
from pypdf import PdfReader

from tests.browser.phones import NO_DIALOG, control, tap
from tests.pocket.hosting import START_MS, app_in, first_visit
from tests.pocket.playing import downloaded, expect_totals, play, start_game, wait_until_remembered
from tests.support.stored import WHOLE_GAME

NOTE_REQUESTS = """if (isSecureContext) {
    navigator.storage.persist = async () => (top.askedToPersist = true, false);
}"""
# Python may be ready before the test can look, so the page notes what it showed meanwhile.
NOTE_THE_START = """new MutationObserver(() => {
    if (document.getElementById("shell-starting")?.hidden === false)
        window.whileStarting ||= document.getElementById("shell-likeness").innerText;
}).observe(document, { subtree: true, attributes: true })"""
# Each looks within the tap itself, before a second one could come.
TAP_SAVE = "(button) => (button.click(), [button.textContent, button.disabled])"
TAP_AND_SEE_WHAT_LIES_THERE = """(button) => {
    const { x, y } = button.getBoundingClientRect();
    button.click();
    return document.elementFromPoint(x, y).tagName;
}"""
NOTE_WHAT_IS_PRINTED = """addEventListener("beforeprint", () => {
    window.printed = document.querySelector("#shell-likeness main").className;
})"""


def test_a_game_is_played_offline_to_the_printed_page_across_a_killed_browser(host, launch):
    with launch() as browser:
        addresses = []
        browser.context.on("request", lambda request: addresses.append(request.url))
        browser.context.add_init_script(NOTE_REQUESTS)
        page = browser.open(host.url)
        expect(page.get_by_text("This browser may erase your games")).to_be_visible(
            timeout=START_MS
        )
        expect(page.get_by_role("heading", name="Put it on the home screen")).to_be_visible()
        app = first_visit(page)
        host.close()
        start_game(app)
        expect(control(app, "Invite")).to_have_count(0)
        play(app, *WHOLE_GAME[:3])
        tap(app, "Score round", 45, "Table")
        expect(control(app, "Score round")).to_contain_text("1 of 3 in")
        assert page.evaluate("askedToPersist")
        browser.kill()
    assert {address[: len(host.url)] for address in addresses} == {host.url}

    with launch() as browser:
        browser.context.add_init_script(NO_DIALOG)
        browser.context.add_init_script(NOTE_THE_START)
        page = browser.open(host.url)
        app = app_in(page)
        assert "Score round" in page.evaluate("whileStarting")
        expect_totals(app, 20, 80, 75, 115)
        expect(control(app, "Score round")).to_contain_text("1 of 3 in")
        tap(app, "Score round", "Bo", "Went out", 5, "Save round")
        expect_totals(app, 65, 80, 80, 115)
        play(app, *WHOLE_GAME[4:])
        expect(app.locator("h1")).to_have_text("Ann wins with 90")

        tap(app, "Share")
        expect(app.locator("#share-picture")).to_have_js_property("naturalWidth", 1080)
        assert downloaded(page, app, "Download picture").path().read_bytes().startswith(b"\x89PNG")
        assert "Ann" in downloaded(page, app, "Download CSV").path().read_text()
        tap(app, "Close", "Print")
        expect(app.locator("body[data-printed$='/summary/print']")).to_be_attached()
        page.evaluate(NOTE_WHAT_IS_PRINTED)
        (sheet,) = PdfReader(BytesIO(page.pdf(format="A4"))).pages
        assert "Ann wins with 90" in sheet.extract_text()
        assert "fitted" in page.evaluate("printed")
        tap(app, "Back")
        expect(control(app, "Play again")).to_be_visible()


def test_back_reload_the_referee_and_a_correction_work_in_the_frame(host, browser):
    page = browser.open(host.url)
    app = first_visit(page)
    start_game(app, ["Ann", "Bo", "Cy"])
    tap(app, "Go down", "7 of hearts", "7 of clubs", "7 of spades")
    tap(app, "king of hearts", "king of clubs", "king of diamonds", "Lay down")
    expect(app.locator(".laid .card")).to_have_count(6)
    play(app, (15, 0, 70))

    tap(app, "Sheet")
    tap(app, "Correct Cy", 35, "Save correction")
    expect(app.locator("h1")).to_have_text("Score sheet")
    tap(app, "Back")
    expect_totals(app, 15, 0, 35)

    tap(app, "Menu")
    expect(app.locator("h1")).to_have_text("Menu")
    expect(app.locator("#i-am")).to_have_count(0)
    wait_until_remembered(page, "/menu$")
    page.reload()
    expect(app_in(page).locator("h1")).to_have_text("Menu")
    page.evaluate("history.back()")
    expect_totals(app, 15, 0, 35)


def test_a_sleeping_phone_wakes_to_the_same_python_and_polls_for_nothing(host, browser):
    page = browser.open(host.url)
    app = first_visit(page)
    start_game(app)
    (python,) = page.workers
    devtools = browser.context.new_cdp_session(page)
    devtools.send("ServiceWorker.enable")
    devtools.send("ServiceWorker.stopAllWorkers")
    page.frame("app").evaluate("""() => {
        const send = fetch;
        window.answered = [];
        window.fetch = (address, options) =>
            send(address, options).finally(() => answered.push(options.method));
    }""")
    # A page that follows other phones asks for news as soon as it is seen again.
    wake = "document.dispatchEvent(new Event('visibilitychange'))"
    page.frame("app").evaluate(wake)
    tap(app, "Score round")
    page.frame("app").evaluate(wake)
    tap(app, 20)
    page.frame("app").wait_for_function("() => answered.includes('POST')")
    assert page.frame("app").evaluate("answered") == ["POST"]
    page.frame("app").evaluate("location.assign(`${document.body.dataset.game}/menu`)")
    expect(app.locator("h1")).to_have_text("Menu")
    assert page.workers == [python]


def test_a_second_tap_on_the_offer_of_a_copy_does_nothing(host, browser):
    page = browser.open(host.url)
    app = first_visit(page)
    start_game(app, ["Ann", "Bo", "Cy"])
    play(app, (0, 100, 105))
    assert control(page, "Not now").evaluate(TAP_AND_SEE_WHAT_LIES_THERE) != "IFRAME"
    expect(control(page, "Not now")).to_be_hidden()
    tap(app, "Menu")
    # Until then the first visit to the summary is what is remembered.
    wait_until_remembered(page, "/menu$")
    tap(app, "Summary")
    wait_until_remembered(page, "/summary$")

    page.reload()
    app_in(page)
    with page.expect_download():
        assert control(page, "Save a copy").evaluate(TAP_SAVE) == ["Saving…", True]
    tap(page, "Yes, I have it")
    expect(page.locator("#shell-offer")).to_be_hidden()
    expect(page.locator("#shell-save")).to_be_enabled()


def test_back_on_a_reopened_blank_sheet_stays_in_baashek(host, browser):
    page = browser.open(host.url)
    tap(first_visit(page), "Menu", "Print blank", "Luminese Knockout")
    wait_until_remembered(page, "/printouts/sheet/")
    page.close()
    app = app_in(browser.open(host.url))
    tap(app, "Back")
    expect(app.locator("h1")).to_have_text("Print for the table")


def test_a_python_that_does_not_answer_is_not_blamed_on_the_wifi(host, browser):
    page = browser.open(host.url)
    app = first_visit(page)
    page.frame("app").evaluate("() => { fetch = () => Promise.reject(new Error('Timed out')) }")
    tap(app, "Menu")
    expect(app.locator("#trouble")).to_contain_text("cannot be reached. It may be busy.")
