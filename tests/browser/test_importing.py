"""A large import shows how far it has come while the server is still at work."""

import threading

import pytest
from playwright.sync_api import expect
from werkzeug.serving import make_server

from models.archive import importing as saving
from tests.browser.phones import control, open_phone
from tests.support.record_book import FIRST_EXPORT
from tests.support.serving import DEADLINE, HOST
from tests.support.waiting import eventually
from views.household import importing

PAINTED = "performance.getEntriesByName('first-contentful-paint').length > 0"


@pytest.fixture
def server(app):
    """In this process, so that the test can hold the import up."""
    server = make_server(HOST, 0, app, threaded=True)
    thread = threading.Thread(target=server.serve_forever)
    thread.start()
    yield server
    server.shutdown()
    thread.join()


@pytest.fixture
def may_save(monkeypatch):
    may_save, new_game = threading.Event(), saving.new_game
    monkeypatch.setattr(importing, "WATCHED_FROM_BYTES", 0)
    monkeypatch.setattr(saving, "new_game", lambda *a: may_save.wait(DEADLINE) and new_game(*a))
    yield may_save
    may_save.set()


@pytest.mark.parametrize("scripts", [True, False])
def test_progress_is_painted_before_the_import_ends(browser, server, may_save, scripts):
    faults = []
    with open_phone(browser, server, faults, java_script_enabled=scripts) as phone:
        phone.goto("/import")
        phone.get_by_label("A spreadsheet, or an exported file").set_input_files(FIRST_EXPORT)
        control(phone, "Import").tap()
        expect(phone.get_by_text("Saved 0 of 4 games")).to_be_visible()
        expect(phone.get_by_role("progressbar")).to_have_count(1)
        assert eventually(lambda: phone.evaluate(PAINTED))
        may_save.set()
        expect(phone.locator("#outcome")).to_have_text("Added 4 games.")
        expect(phone.get_by_role("progressbar")).to_have_count(0)
        if scripts:
            assert phone.reload().request.method == "GET"
    assert faults == []
