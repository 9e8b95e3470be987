"""The bridge on the computer's own Python, with a dictionary for browser storage."""

import asyncio
import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from io import BytesIO
from urllib.parse import urlencode, urljoin

import pytest
from packaging.requirements import Requirement
from werkzeug.datastructures import FileStorage
from werkzeug.test import encode_multipart

from pocket.bridge import Bridge
from pocket.folder import PIECE_BYTES, Folder
from tests.support.page_parts import parsed
from tests.support.serving import ROOT
from views.household.importing import WATCHED_FROM_BYTES

APP = "https://cards.test/Our%20Cards%20%C3%BC%20%231/app/"
NEW_GAME = {"game": "knockout", "player": ["Ann", "Bo", "Cy"], "start": "yes"}
UNTRUE = re.compile(r"Invite|I am|Scan |household link|the board|computer|Wi-Fi|Sending|switch,")


def finish(work):
    # In a thread, because Playwright may have left an event loop running in this one.
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, work).result()


class Phone:
    def __init__(self, folder, closing):
        self.pieces, self.refusal, self.saves, self.sends = {}, "", 0, []
        self._folder, self._closing = folder, closing
        self.start()

    def start(self):
        """With nothing but what storage has, as after a killed browser."""
        self._folder /= "next"
        stored = Folder(self._folder, [(*key, content) for key, content in self.pieces.items()])
        self.bridge = Bridge(stored, self._save, APP)
        self._closing.callback(self.bridge.close)
        return finish(self.bridge.start())

    async def _save(self, changes):
        self.saves += 1
        if not self.refusal:
            self.pieces |= {(name, place): content for name, place, content in changes}
            self.pieces = {key: content for key, content in self.pieces.items() if content}
        return self.refusal

    def ask(self, address, form=None):
        body = urlencode(form or {}, doseq=True).encode()
        return self._send(address, "application/x-www-form-urlencoded", body)

    def import_file(self, content):
        self.ask("import")
        token = self.page.first("[name=csrf_token]")["value"]
        file = FileStorage(BytesIO(content), "copy.json")
        boundary, body = encode_multipart({"csrf_token": token, "file": file})
        return self._send("import", f"multipart/form-data; boundary={boundary}", body)

    def _send(self, address, kind, body):
        address = urljoin(APP, address)
        headers = [("referer", APP), ("content-type", kind), *self.sends]
        answer = self.bridge.answer("POST" if body else "GET", address, headers, body)
        self.status, sent, content = finish(answer)
        self.address, self.headers = address, dict(sent)
        if onward := self.headers.get("Location"):
            return self.ask(onward)
        self.page = parsed(content.decode())
        return " ".join(self.page.pieces)

    def submit(self, form, **fields):
        form = self.page.first(form)
        hidden = [(field["name"], field.get("value", "")) for field in form.select("[type=hidden]")]
        return self.ask(form.get("action", self.address), [*hidden, *fields.items()])

    def start_game(self):
        self.ask("")
        return self.submit("#new-game", **NEW_GAME)


@pytest.fixture
def phone(tmp_path):
    with ExitStack() as closing:
        yield Phone(tmp_path, closing)


def test_storage_has_the_game_and_the_household_by_the_time_of_the_answer(phone):
    assert "Round 1 of 7" in phone.start_game()
    assert "Set-Cookie" not in phone.headers
    phone.start()
    assert "Continue" in phone.ask("")


def test_a_page_that_changes_nothing_stores_nothing(phone):
    phone.start_game()
    saves = phone.saves
    phone.ask(phone.address)
    assert phone.saves == saves


def test_a_write_that_storage_refuses_is_taken_back_and_offered_again(phone):
    phone.refusal = "There is no room."
    assert "There is no room." in phone.start_game()
    assert phone.status == 503
    kept = phone.page
    assert "Continue" not in phone.ask("")

    phone.refusal, phone.page = "", kept
    assert "Round 1 of 7" in phone.submit("form")
    phone.start()
    assert phone.ask("").count("Continue") == 1


def test_the_games_can_be_exported_while_storage_refuses(phone):
    phone.start_game()
    phone.refusal = "There is no room."
    phone.submit("#next")
    assert '"Ann"' in phone.ask("household/export.json")


def test_a_large_import_ends_on_a_page_that_back_can_ask_for_again(phone):
    phone.start_game()
    copy = phone.ask("household/export.json").encode()
    phone.pieces = {}
    phone.start()
    assert "Added 1 game." in phone.import_file(copy + b" " * WATCHED_FROM_BYTES)
    assert phone.address == f"{APP}games"


def test_an_erasure_is_stored_in_one_step_and_leaves_no_name(phone):
    phone.ask("")
    phone.submit("#new-game", **NEW_GAME | {"player": ["Siobhan", "Bo", "Cy"]})
    phone.ask("household/erase")
    saves = phone.saves
    assert b"Siobhan" in b"".join(phone.pieces.values())
    assert "are erased" in phone.submit("form", confirmation="erase")
    assert b"Siobhan" not in b"".join(phone.pieces.values())
    # The second is the cookie, once its notice has been shown.
    assert phone.saves == saves + 2


def test_an_erasure_takes_the_backup_with_it_unless_it_is_refused(phone):
    phone.start_game()
    phone.pieces["backups/before-upgrade.db", 0] = b"Siobhan"
    phone.start()
    phone.ask("household/erase")
    assert "Nothing is erased" in phone.submit("form", confirmation="no")
    phone.refusal = "There is no room."
    assert "There is no room." in phone.submit("form", confirmation="erase")
    assert "Household-Erased" not in phone.headers
    phone.refusal = ""
    phone.ask("household/erase")
    assert b"Siobhan" in b"".join(phone.pieces.values())
    assert "are erased" in phone.submit("form", confirmation="erase")
    assert b"Siobhan" not in b"".join(phone.pieces.values())
    assert "Round 1 of 7" in phone.start_game()


def test_a_new_database_that_cannot_be_stored_stops_the_start(phone):
    phone.pieces, phone.refusal = {}, "There is no room."
    assert phone.start() == "There is no room."


def addresses(phone, *attributes):
    named = (tag[name] for name in attributes for tag in phone.page.select(f"main [{name}]"))
    return {urljoin(phone.address, re.split("[?#]", name)[0]) for name in named}


def test_an_address_in_a_header_is_encoded_once(phone):
    phone.ask("")
    phone.sends = [("HX-Request", "true")]
    phone.submit("#new-game", **NEW_GAME)
    assert phone.headers["HX-Redirect"].startswith("/Our%20Cards%20%C3%BC%20%231/app/g/")


def test_no_page_speaks_of_other_phones_or_leaves_the_apps_folder(phone):
    phone.start_game()
    table = phone.address
    waiting, seen = [APP, table], {APP, table}
    while waiting:
        text = phone.ask(waiting.pop())
        assert phone.status == 200, phone.address
        assert not UNTRUE.search(text), phone.address
        named = addresses(phone, "href", "src", "action", "hx-get", "hx-post")
        assert {address for address in named if not address.startswith(APP)} == set()
        links = addresses(phone, "href") - seen
        waiting += links
        seen |= links
    assert {f"{APP}household", f"{table}/menu", f"{table}/summary"} <= seen
    assert "Invite" not in phone.ask(f"{table}/invite")
    assert phone.status == 404


def test_a_newcomer_is_not_sent_to_a_computer(phone):
    assert "Import your games, or start a game." in phone.ask("household")
    assert not UNTRUE.search(phone.ask("") + phone.ask("menu") + phone.ask("import"))


def test_a_watch_link_leads_to_the_summary_and_not_to_a_board(phone):
    phone.start_game()
    phone.ask(phone.page.first("body")["data-print-address"])
    assert phone.address.endswith("/summary")


def test_only_the_pieces_that_differ_are_stored_and_those_past_the_end_go(tmp_path):
    piece = bytes(PIECE_BYTES)
    stored = [("a.db", number * PIECE_BYTES, piece) for number in range(4)]
    folder = Folder(tmp_path, [*stored, ("backups/old.db", 0, b"old")])
    assert folder.changes() == []
    (tmp_path / "a.db").write_bytes(b"1" + piece[1:] + piece + b"end")
    (tmp_path / "backups" / "old.db").unlink()
    changes = folder.changes()
    assert set(changes) == {
        ("a.db", 0, b"1" + piece[1:]),
        ("a.db", 2 * PIECE_BYTES, b"end"),
        ("a.db", 3 * PIECE_BYTES, None),
        ("backups/old.db", 0, None),
    }
    folder.note_stored(changes)
    assert folder.changes() == []


def test_the_pinned_wheels_are_versions_that_the_app_allows():
    pins = re.findall(r"^(.+)==(.+)", (ROOT / "pocket/building/wheels.txt").read_text(), re.M)
    required = map(Requirement, (ROOT / "requirements.txt").read_text().split())
    allowed = {each.name.lower(): each.specifier for each in required}
    shared = [(name.lower(), version) for name, version in pins if name.lower() in allowed]
    assert shared
    assert [pin for pin in shared if pin[1] not in allowed[pin[0]]] == []
