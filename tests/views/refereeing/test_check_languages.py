"""The page follows the phone, and the JSON is English whatever the phone speaks."""

from gettext import NullTranslations

import pytest

from tests.support.phone import JSON
from views.shared import languages

ITALIAN = {"Accept-Language": "it"}


class Bracketed(NullTranslations):
    def gettext(self, message):
        return f"«{message}»"

    def ngettext(self, singular, plural, num):
        return self.gettext(singular if num == 1 else plural)


@pytest.fixture(autouse=True)
def _every_word_differs(monkeypatch):
    monkeypatch.setattr(languages.phone_language("it"), "catalogue", Bracketed())


def answer(phone, headers, path="/check", **query):
    return phone.get(path, query_string=query, headers=JSON | headers).response.json


@pytest.mark.parametrize(
    "query",
    [
        {"round": 2, "cards": "7sp 7su S 4wi 5wi 6wi Csu"},
        {"game": "rumino", "cards": "Ah 2h 3h Qc Qd * Kc Jd"},
        {"game": "rumino", "cards": "Qh Qh Qh"},
        {"game": "shanghai", "sets": "9", "cards": "7h"},
        {"round": 99, "cards": "7sp"},
        {"cards": "xyzzy"},
        {},
    ],
    ids=str,
)
def test_the_json_is_the_same_for_an_italian_phone(stranger, query):
    assert answer(stranger, ITALIAN, **query) == answer(stranger, {}, **query)


def test_a_games_json_is_english_too(guest, table):
    path = table.play_link + "/check"
    assert answer(guest, ITALIAN, path, cards="7 of hearts")["message"].startswith("5 cards short.")


def test_the_page_follows_the_phone(stranger):
    page = stranger.get("/check?game=rumino&judge=meld&cards=3h+4h+6h", headers=ITALIAN)
    assert page.texts(".note.bad") == ["«Not a meld.» «It needs «the 5 of «hearts»».»"]


def test_only_what_english_cannot_read_is_read_in_the_phones_language(stranger):
    said = answer(stranger, ITALIAN, game="rumino", cards="7c, asso di cuori, jolly")
    assert said == answer(stranger, {}, game="rumino", cards="7c Ah *")
    assert "error" in answer(stranger, {}, game="rumino", cards="asso di cuori")
