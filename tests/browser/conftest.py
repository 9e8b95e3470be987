"""Real Chromium against the real server, as phones on plain http."""

from contextlib import ExitStack, closing
from functools import partial

import pytest
from playwright.sync_api import expect

from models.database.opening import open_database
from models.games.store import Store
from tests.browser.phones import chromium, open_phone
from tests.browser.spare_phones import SparePhones
from tests.support import compiled_once
from tests.support.record_book import new_household
from tests.support.serving import serving
from tests.support.stored import stored_game

# Only a page that is broken should ever wait this long.
expect.set_options(timeout=20_000)


@pytest.fixture(scope="package")
def browser():
    with chromium(light=True) as browser:
        yield browser


@pytest.fixture(scope="package")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("served")


@pytest.fixture(scope="package")
def server(folder, compiled_templates):
    with serving(folder, program=compiled_once.program(compiled_templates)) as server:
        yield server


@pytest.fixture
def store(server, folder):
    """The served database, for setting a game up and for seeing what was stored."""
    with closing(open_database(folder)) as database:
        yield Store(database)


@pytest.fixture
def new_game(store):
    """Each test has a household of its own, since they all share the server."""
    return partial(stored_game, store, household=new_household(store.database))


@pytest.fixture(scope="package")
def _spare_phones(browser, server):
    with closing(SparePhones(browser, server)) as spares:
        yield spares


@pytest.fixture
def new_phone(request, browser, server, _spare_phones):
    """Gives a page in a browser of its own. A script error or a broken policy fails the test."""
    faults = _spare_phones.faults
    faults.clear()

    def new_phone(**options):
        if request.node.get_closest_marker("unused_phones") or options.keys() - {"viewport"}:
            return phones.enter_context(open_phone(browser, server, faults, **options))
        return phones.enter_context(_spare_phones.lend(**options))

    with ExitStack() as phones:
        yield new_phone
    assert faults == []


@pytest.fixture
def phone(new_phone):
    return new_phone()
