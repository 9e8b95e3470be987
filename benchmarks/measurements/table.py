"""A four-player table in its third round, in Chromium as a phone on the family's Wi-Fi."""

import time
from collections.abc import Iterator
from contextlib import closing, suppress
from statistics import median

from playwright.sync_api import CDPSession, Page, expect

from benchmarks.connection import Failed
from benchmarks.figures import Figure, at_most, under
from benchmarks.phone import Phone
from benchmarks.seeding import add, link, melds_of_round_three, play_round, scratch_folder, seeding
from tests.browser.phones import chromium, open_phone, tap
from tests.support.serving import DEADLINE, serving

MEGABITS, LATENCY_MS = 10, 20
VISITS, TURNS = 5, 8
POINTS = [0, 25, 40, 15]

# A browser fetches the icon and the manifest when it pleases, and out of the page's sight.
_FETCH_EXTRAS = """() => Promise.all(
    [...document.querySelectorAll("link[rel=icon], link[rel=manifest]")]
        .filter((link) => !performance.getEntriesByName(link.href).length)
        .map(async (link) => (await fetch(link.href)).blob()))"""
_NEXT_FRAME = """() => new Promise((done) =>
    requestAnimationFrame(() => setTimeout(() => done(performance.now() / 1000))))"""
_REDRAWN = "(poll) => document.getElementById('main').getAttribute('hx-get') !== poll"


def measure() -> Iterator[Figure]:
    expect.set_options(timeout=DEADLINE * 1000)
    faults: list[str] = []
    with scratch_folder() as folder:
        with seeding(folder) as seeder, seeder.game() as writer:
            play_round(writer)
            play_round(writer)
            add(writer, melds_of_round_three())
        with (
            serving(folder) as server,
            chromium() as browser,
            open_phone(browser, server, faults) as page,
            closing((other := Phone(server.port, link(writer.row))).connection),
        ):
            devtools = page.context.new_cdp_session(page)
            devtools.send("Network.enable")
            _set_link(devtools)
            yield from _cold_visits(page, devtools, other.link)
            yield _following(page, other)
            yield from _round(page, devtools)
    if faults:
        raise Failed(f"The page's scripts failed: {set(faults)}")


def _set_link(devtools: CDPSession, offline: bool = False) -> None:
    speeds = dict.fromkeys(("downloadThroughput", "uploadThroughput"), MEGABITS * 1e6 / 8)
    conditions = {"offline": offline, "latency": LATENCY_MS, **speeds}
    devtools.send("Network.emulateNetworkConditions", conditions)


def _cold_visits(page: Page, devtools: CDPSession, address: str) -> Iterator[Figure]:
    sizes: list[int] = []
    devtools.on("Network.loadingFinished", lambda event: sizes.append(event["encodedDataLength"]))
    visits = []
    for _ in range(VISITS):
        page.goto("about:blank")
        devtools.send("Network.clearBrowserCache")
        sizes.clear()
        page.goto(address)
        usable = page.evaluate(_NEXT_FRAME)
        page.evaluate(_FETCH_EXTRAS)
        visits.append((sum(sizes) / 1000, usable))
    kilobytes, seconds = map(median, zip(*visits, strict=True))
    yield at_most("A cold table with its score screen", kilobytes, 90, "kB")
    yield under(
        f"A cold table is usable, at {MEGABITS} Mbit/s and {LATENCY_MS} ms", seconds, 1, "s"
    )


def _following(page: Page, other: Phone) -> Figure:
    other.open_table()
    waits = []
    for turn in range(TURNS):
        # Spread over the second between two polls.
        time.sleep(turn / TURNS)
        poll, start = page.locator("#main").get_attribute("hx-get"), time.monotonic()
        other.store(other.next_head())
        page.wait_for_function(_REDRAWN, arg=poll)
        waits.append(time.monotonic() - start)
    return under("Another phone follows the table", max(waits), 1.5, "s")


def _round(page: Page, devtools: CDPSession) -> Iterator[Figure]:
    page.evaluate("window.taps = 0; addEventListener('pointerdown', () => taps++, true)")
    _set_link(devtools, offline=True)
    tap(page, "Score round")
    with suppress(AssertionError):
        expect(keys := page.locator("#pad")).to_be_visible(timeout=5000)
    opened = keys.is_visible()
    yield Figure("Score round opens with no request", "yes" if opened else "no", "yes", opened)
    _set_link(devtools)
    tap(page, *(points or "Went out" for points in POINTS), "Save round")
    expect(page.get_by_role("heading", level=1)).to_contain_text("Round 4")
    taps = page.evaluate("taps")
    yield Figure("Taps for a four-player round", str(taps), "6 at most", taps <= 6)
