"""The files that `make pocket` wrote, in real browsers. Set TEST_POCKET to have these collected."""

import os
from contextlib import closing

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.pocket.hosting import StaticHost, browsing

collect_ignore_glob = [] if os.environ.get("TEST_POCKET") else ["*"]
IN_OTHER_BROWSERS = ["test_other_browsers.py", "test_staying_awake.py"]
collect_ignore = [] if os.environ.get("TEST_OTHER_BROWSERS") else IN_OTHER_BROWSERS

expect.set_options(timeout=20_000)


@pytest.fixture
def host():
    with closing(StaticHost()) as host:
        yield host


@pytest.fixture
def launch(tmp_path):
    """Each launch is the same phone's browser, started anew."""
    with sync_playwright() as playwright:
        yield lambda **options: browsing(playwright, tmp_path / "profile", **options)


@pytest.fixture
def browser(launch):
    with launch() as browser:
        yield browser
