"""The pocket edition that `make pocket` built, with 200 stored games."""

import gzip
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from pathlib import Path
from statistics import median

from playwright.sync_api import Playwright, expect, sync_playwright

from benchmarks.figures import Figure, at_most
from benchmarks.seeding import scratch_folder
from benchmarks.years import seed_years
from models.archive.exporting import make_export
from models.database.opening import open_database
from models.households.households import home_household
from tests.browser.phones import tap
from tests.pocket.hosting import SITE, SUB_PATH, StaticHost, app_in, browsing, first_visit
from tests.pocket.playing import import_file, wait_until_remembered
from tests.support.serving import DEADLINE

GAMES = 200
STARTS = 3
LANGUAGES = {"English": ("en-GB", "Round 3 of 7"), "Italian": ("it-IT", "Mano 3 di 7")}

# From the navigation to the end of the first frame that shows the app.
_TIME_THE_START = """if (window === top) window.usable = new Promise((done) => {
    new MutationObserver(() => {
        if (!document.querySelector("#shell-app:not([hidden])")) return;
        requestAnimationFrame(() => setTimeout(() => done(performance.now() / 1000)));
    }).observe(document, { subtree: true, attributes: true });
})"""


def measure() -> Iterator[Figure]:
    expect.set_options(timeout=DEADLINE * 1000)
    with scratch_folder() as folder, sync_playwright() as playwright:
        seed_years(folder / "data", GAMES)
        with closing(open_database(folder / "data")) as database:
            export, _ = make_export(database, home_household(database).id)
        (folder / "games.json").write_bytes(export)
        with closing(StaticHost()) as host, browsing(playwright, folder / "profile") as browser:
            page = browser.open(host.url)
            import_file(app := first_visit(page), folder / "games.json")
            tap(app, "Home", "Continue")
            wait_until_remembered(page, r"/g/[^/]+$")
        files = [SITE / (path.removeprefix(SUB_PATH) or "index.html") for path in host.asked]
        size = sum(len(gzip.compress(path.read_bytes())) for path in files) / 1e6
        yield at_most("Pocket edition: the first visit", size, 12.5, "MB")
        for language, (locale, heading) in LANGUAGES.items():
            reopen = partial(_reopen, playwright, folder / "profile", host.url, locale, heading)
            what = f"Pocket edition: reopening offline in {language}, with {GAMES} games"
            yield at_most(what, median(reopen() for _ in range(STARTS)), 3, "s")


def _reopen(playwright: Playwright, profile: Path, url: str, locale: str, heading: str) -> float:
    with browsing(playwright, profile, locale=locale) as browser:
        browser.context.add_init_script(_TIME_THE_START)
        page = browser.open(url)
        seconds: float = page.evaluate("usable")
        expect(app_in(page).locator("h1")).to_have_text(heading)
    return seconds
