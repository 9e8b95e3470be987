"""Chromium set up as a phone. `table.test` is not a secure context, and 127.0.0.1 would be."""

import re
import shutil
import time
from contextlib import closing, contextmanager

from playwright.sync_api import Error, sync_playwright

from tests.support.pseudo_language import PADDING
from tests.support.waiting import eventually

PHONE = {"width": 390, "height": 720}
NARROW = {"width": 320, "height": 640}
# While its dialog is open, a page cannot also be made into a PDF.
NO_DIALOG = "print = () => { document.body.dataset.printed = location.pathname }"
# The same key twice in less time is a bounce.
ON_PURPOSE_SECONDS = 0.25
FLAGS = [
    "--no-proxy-server",
    "--host-resolver-rules=MAP table.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--disable-background-networking",
    "--disable-component-update",
]
# Fewer processes, and one frame kept from page to page.
LIGHTER = [
    "--disable-gpu",
    "--in-process-gpu",
    "--enable-features=NetworkServiceInProcess2,RenderDocument:level/crashed-frame",
]


@contextmanager
def chromium(*, light=False):
    """The light one is the headless shell, which opens a page for a third of the work."""
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    flags = FLAGS
    if light:
        program = shutil.which("chromium-headless-shell") or program
        flags = [*FLAGS, *LIGHTER]
    with (
        sync_playwright() as playwright,
        closing(playwright.chromium.launch(executable_path=program, args=flags)) as browser,
    ):
        yield browser


def new_profile(browser, server, **options):
    settings = {
        "viewport": PHONE,
        "has_touch": True,
        "base_url": f"http://table.test:{server.port}",
    }
    return browser.new_context(**settings | options)


def watched(page, faults):
    page.on("pageerror", lambda error: faults.append(str(error)))
    page.on("console", lambda line: "Security Policy" in line.text and faults.append(line.text))
    return page


@contextmanager
def open_phone(browser, server, faults, **options):
    with closing(new_profile(browser, server, **options)) as profile:
        yield watched(profile.new_page(), faults)


def open_online(page, address):
    """Chromium may refuse a page for a moment after its network is back."""

    def opens():
        try:
            return page.goto(address)
        except Error as error:
            if not re.search("ERR_INTERNET_DISCONNECTED|chrome-error:", error.message):
                raise

    page.context.set_offline(False)
    assert eventually(opens)


def control(page, name):
    """The button or link whose name begins so. A number must be the whole name."""
    # The pseudo-language has its words in capitals.
    words = (f"({re.escape(word)}|{re.escape(word.upper())})" for word in str(name).split(" "))
    pattern = re.compile(f"^{name}$" if isinstance(name, int) else "^" + " ".join(words))
    return page.get_by_role("button", name=pattern).or_(page.get_by_role("link", name=pattern))


def label(words):
    """Just these words, in English or in the pseudo-language."""
    return re.compile(rf"^\s*{re.escape(words)}[\s{PADDING}]*$", re.I)


def tap(page, *names):
    for name, before in zip(names, (None, *names), strict=False):
        if name == before:
            time.sleep(ON_PURPOSE_SECONDS)
        control(page, name).first.tap()
