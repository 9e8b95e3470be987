"""The shell and the app speak one language, which the browser or Menu chooses."""

from playwright.sync_api import expect

from tests.browser.phones import tap
from tests.pocket.hosting import START_MS, app_in
from views.shared.catalogues import catalogue

italian, spanish = catalogue("it").gettext, catalogue("es").gettext
EMPTY_THE_CACHE = "caches.keys().then((names) => Promise.all(names.map((it) => caches.delete(it))))"


def test_the_browsers_language_holds_until_menu_chooses_another(host, launch):
    with launch(locale="it-CH") as browser:
        page = browser.open(host.url)
        welcome = page.get_by_role("heading", name=italian("Baashek now works offline"))
        welcome.wait_for(timeout=START_MS)
        expect(page.locator("html")).to_have_attribute("lang", "it")
        tap(page, italian("Continue"))
        app = app_in(page)
        expect(app.locator("html")).to_have_attribute("lang", "it")
        tap(app, italian("Menu"), "Español")
        expect(app.locator("html")).to_have_attribute("lang", "es")
        expect(page.locator("html")).to_have_attribute("lang", "es")
        expect(page.locator("#shell-later")).to_have_text(spanish("Not now"))
    host.close()

    with launch(locale="it-CH") as browser:
        # This screen starts no Python.
        page = browser.open(f"{host.url}?files")
        expect(page.get_by_role("heading")).to_have_text(spanish("The files that keep your games"))
        page.goto(host.url)
        expect(app_in(page).locator("html")).to_have_attribute("lang", "es")
        page.goto(f"{host.url}?files")
        page.evaluate(EMPTY_THE_CACHE)
        page.reload()
        erased = spanish("Baashek needs the internet once more")
        expect(page.get_by_role("heading")).to_have_text(erased)
        expect(page.locator("html")).to_have_attribute("lang", "es")


def test_a_browser_that_cannot_run_it_is_told_in_its_language(host, launch):
    with launch(locale="es-MX") as browser:
        page = browser.open(host.url.replace("127.0.0.1", "table.test"))
        expect(page.get_by_role("heading")).to_have_text(spanish("This browser cannot run Baashek"))


def test_a_browser_without_scripts_is_told_in_every_language(host, launch):
    needs_scripts = "Baashek needs JavaScript. Switch it on in this browser."
    with launch(java_script_enabled=False) as browser:
        notes = browser.open(host.url).locator("noscript p:visible")
        assert notes.all_inner_texts() == [it(needs_scripts) for it in (str, spanish, italian)]
