"""Phones that tests share, wiped in between. A new one costs as much as three pages do.

A spare phone has the scripts in its cache already, so it cannot show what works without the
network. Such a test is marked `unused_phones`, as is one that sets the clock.
"""

from contextlib import ExitStack, contextmanager
from unittest.mock import patch

import pytest

from tests.browser.phones import PHONE, new_profile, watched


class SparePhones:
    def __init__(self, browser, server):
        self.browser, self.server = browser, server
        self.idle, self.faults = [], []

    @contextmanager
    def lend(self, viewport=PHONE):
        page = self.idle.pop() if self.idle else self._new_page()
        page.set_viewport_size(viewport)
        with _changes_undone(page):
            yield page
        wipe(page)
        self.idle.append(page)

    def close(self):
        for page in self.idle:
            page.context.close()

    def _new_page(self):
        return watched(new_profile(self.browser, self.server).new_page(), self.faults)


def wipe(page):
    page.goto("/health")
    page.evaluate("localStorage.clear(), sessionStorage.clear()")
    page.context.clear_cookies()
    page.emulate_media(media="null", color_scheme="light", reduced_motion="no-preference")
    devtools = page.context.new_cdp_session(page)
    devtools.send("Page.resetNavigationHistory")
    devtools.detach()


@contextmanager
def _changes_undone(page):
    add_script, open_devtools = page.add_init_script, page.context.new_cdp_session

    def script_for_now(script):
        undo.enter_context(add_script(script))

    def devtools_for_now(page):
        devtools = open_devtools(page)
        undo.callback(devtools.detach)
        return devtools

    def refuse(*_, **__):
        pytest.fail("A spare phone cannot do this. Mark the test `unused_phones`.")

    with (
        ExitStack() as undo,
        patch.multiple(page, add_init_script=script_for_now, route=refuse, close=refuse),
        patch.multiple(page.context, new_cdp_session=devtools_for_now, set_offline=refuse),
        patch.multiple(page.clock, install=refuse),
    ):
        yield
