"""The record book and its files, from a phone that speaks another language."""

from io import BytesIO

import pytest

from tests.support.record_book import FIRST_EXPORT
from tests.support.stored import WHOLE_GAME
from views.household import importing
from views.shared import catalogues, languages

ITALIAN = {"Accept-Language": "it"}
CATALOGUE = """
msgid ""
msgstr "Content-Type: text/plain; charset=utf-8\\n"

msgid "Luminese Rummy"
msgstr "Ramino luminese"

msgid "Total"
msgstr "Totale"

msgid "Past games"
msgstr "Partite passate"

msgctxt "one word, typed to confirm"
msgid "erase"
msgstr "elimina"

msgid "Added %(num)s game."
msgid_plural "Added %(num)s games."
msgstr[0] "Aggiunta %(num)s partita."
msgstr[1] "Aggiunte %(num)s partite."
"""


def forget_catalogues():
    catalogues.files.cache_clear()
    languages.phone_language.cache_clear()


@pytest.fixture(autouse=True)
def small_catalogue(monkeypatch, tmp_path):
    path = tmp_path / "it/LC_MESSAGES/messages.po"
    path.parent.mkdir(parents=True)
    path.write_text(CATALOGUE, "utf-8")
    monkeypatch.setattr(catalogues, "FOLDER", tmp_path)
    forget_catalogues()
    yield
    forget_catalogues()


def upload(phone):
    file = (BytesIO(FIRST_EXPORT.read_bytes()), "a.json")
    return phone.get("/import").press("Import", ITALIAN, file=file)


def test_downloads_are_the_same_in_every_language(owner, new_game):
    upload(owner)
    sheet = f"{new_game(rounds=WHOLE_GAME).play_link}/scores.csv"
    assert "Ramino luminese" in owner.get("/games", headers=ITALIAN).text
    for address in (sheet, "/household/games.csv", "/household/export.json"):
        english, italian = (owner.get(address, headers=each).response for each in ({}, ITALIAN))
        assert (italian.status_code, italian.data) == (200, english.data)
        assert italian.headers["Content-Disposition"] == english.headers["Content-Disposition"]


def test_progress_is_in_the_phones_language_to_its_last_line(owner, monkeypatch):
    monkeypatch.setattr(importing, "WATCHED_FROM_BYTES", 0)
    page = upload(owner)
    assert page.texts("#outcome, .bottom a") == ["Aggiunte 4 partite.", "Partite passate"]


def test_the_word_that_erases_is_the_phones(owner, table):
    page = owner.get("/household/erase", headers=ITALIAN)
    assert "elimina" in page.texts("label")[0]
    assert page.press("Erase", ITALIAN, confirmation="elimin").status == 422
    assert "are erased" in page.press("Erase", ITALIAN, confirmation="«Elimina»").text


@pytest.mark.parametrize("title", ["Ramino luminese", "Luminese Rummy"])
def test_a_sheet_names_a_game_in_either_language(owner, title):
    cells = f"Data;Gioco;Ann;Bo;Cy\n4 gennaio 2020;{title};1;2;3"
    owner.get("/import").press("Import", ITALIAN, cells=cells).press("Add games", ITALIAN)
    league = owner.get("/league?game=luminese", headers=ITALIAN)
    assert league.texts("caption p") == ["1 game · 4 gennaio 2020"]
    assert league.texts("td b") == ["100,0%", "50,0%", "0,0%"]
