"""Firefox and WebKit against the real server. Set TEST_OTHER_BROWSERS to have these collected."""

import os
from contextlib import closing

import pytest

from models.database.opening import open_database
from models.games.store import Store
from tests.support import compiled_once
from tests.support.serving import serving

collect_ignore_glob = [] if os.environ.get("TEST_OTHER_BROWSERS") else ["*"]


@pytest.fixture
def server(data, compiled_templates):
    with serving(data, program=compiled_once.program(compiled_templates)) as server:
        yield server


@pytest.fixture
def store(server, data):
    """The served database, for setting a game up and for seeing what was stored."""
    with closing(open_database(data)) as database:
        yield Store(database)


@pytest.fixture(params=["firefox", "webkit"])
def browser(request, server, tmp_path_factory):
    # Imported here, because pytest reads this file on machines that lack their libraries too.
    from tests.other_browsers.firefox import firefox
    from tests.other_browsers.webkit import webkit

    start = {"firefox": firefox, "webkit": webkit}[request.param]
    with start(server, tmp_path_factory.mktemp(request.param)) as browser:
        yield browser


@pytest.fixture
def phone(browser, tmp_path):
    """A script error or a broken policy fails the test. Its last screen is kept in `tmp_path`."""
    yield browser
    browser.screenshot(tmp_path / "last-screen.png")
    assert browser.faults() == []
