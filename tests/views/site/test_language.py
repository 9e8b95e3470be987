"""Each phone has its own language. A small catalogue stands in for the real ones."""

import json
from datetime import UTC, datetime

import pytest
from babel.messages.catalog import Catalog
from babel.messages.pofile import write_po

from rules.language import ENGLISH, listed, money, number, speaking, spoken
from tests.support.phone import HTMX, Phone
from tests.support.stored import WHOLE_GAME
from views.shared import catalogues, clock, languages
from views.site.language import COOKIE
from views.summary import summary

ITALIAN = {
    "Menu": "Menù",
    "Score round": "Segna i punti",
    "%(name)s deals %(cards)s": "Dà %(cards)s carte %(name)s, al 100%%",
    "%(name)s starts.": "Tocca all'inizio a %(name)s.",
    "Nothing here": "Qui non c'è niente",
    "Not saved yet": "Non ancora salvato",
    "Player": "Chi",
    "Penalty: adds points": "Penalità",
    "Type a number from %(least)s to %(most)s.": "Scrivi un numero da %(least)s a %(most)s.",
    "Sheet": "",
}


def forget_catalogues():
    catalogues.files.cache_clear()
    languages.phone_language.cache_clear()


@pytest.fixture(autouse=True)
def _small_catalogues(tmp_path, monkeypatch):
    italian, spanish = Catalog("it"), Catalog("es")
    for message, words in ITALIAN.items():
        italian.add(message, words)
    italian.add("Invite", "Invita", flags=["fuzzy"])
    italian.add("%(place)sth", "%(place)sº", context="any other place")
    italian.add("Copied", "Copiato </script>", locations=[("static/js/screens/invite.js", None)])
    spanish.add("Score round", "Anotar la ronda")
    for catalogue in (italian, spanish):
        folder = tmp_path / "translations" / str(catalogue.locale) / "LC_MESSAGES"
        folder.mkdir(parents=True)
        with (folder / "messages.po").open("wb") as file:
            write_po(file, catalogue)
    monkeypatch.setattr(catalogues, "FOLDER", tmp_path / "translations")
    forget_catalogues()
    yield
    forget_catalogues()


def phone_in(app, accepted):
    phone = Phone(app)
    phone.client.environ_base["HTTP_ACCEPT_LANGUAGE"] = accepted
    return phone


@pytest.fixture
def nonna(app):
    return phone_in(app, "it-IT,it;q=0.9,en;q=0.8")


def lang(page):
    return page.html["lang"]


def test_a_phone_takes_its_browsers_first_language_that_is_offered(app):
    wanted = {
        "it-IT": "it",
        "es-419": "es",
        "ES": "es",
        "de, es;q=0.5": "es",
        "en-US, it;q=0.9": "en",
        "it;q=0.4, es-MX;q=0.8": "es",
        "it;q=0": "en",
        "it;q=0, es;q=0.1": "es",
        "de-DE, fr;q=0.8": "en",
        "*": "en",
        "": "en",
    }
    assert {asked: lang(phone_in(app, asked).get("/menu")) for asked in wanted} == wanted
    assert spoken.get() is ENGLISH


def test_the_choice_in_either_menu_beats_the_browser(nonna, table):
    menu = nonna.get(f"{table.play_link}/menu")
    assert menu.texts("[name=language]") == ["English", "Español", "Italiano"]
    assert menu.texts("[name=language][aria-pressed=true]") == ["Italiano"]
    chosen = menu.press("Español")
    assert (chosen.path, lang(chosen), lang(nonna.get("/"))) == (menu.path, "es", "es")
    chosen = nonna.get("/menu").press("English")
    assert (chosen.path, lang(chosen)) == ("/menu", "en")


def test_a_watcher_chooses_from_the_board_and_returns_to_it(guest, table):
    board = guest.get(table.watch_link).follow("Language").press("Italiano")
    assert (board.path, lang(board)) == (table.watch_link, "it")


@pytest.mark.parametrize("back", ["", "menu", "//other.test", "/\\other.test", "http://other.test"])
def test_a_bad_way_back_leads_home(guest, back):
    page = guest.post("/language", {"language": "it", "back": back})
    assert (page.path, lang(page)) == ("/", "it")
    assert guest.get("/language", query_string={"back": back}).follow("Back").path == "/"


def test_a_language_that_is_not_offered_changes_nothing(nonna):
    assert nonna.post("/language", {"language": "xx", "back": "/menu"}).status == 400
    assert nonna.client.get_cookie(COOKIE) is None
    nonna.client.set_cookie(COOKIE, "xx")
    assert lang(nonna.get("/menu")) == "it"


def test_phones_at_one_table_differ(app, nonna, guest, table):
    phones = nonna, guest, phone_in(app, "es"), nonna
    assert [phone.get(table.play_link).texts("#score-round")[0] for phone in phones] == [
        "Segna i punti",
        "Score round",
        "Anotar la ronda",
        "Segna i punti",
    ]


def test_a_page_from_before_the_switch_reloads_rather_than_take_news(guest, table):
    def is_reloaded(page):
        own = json.loads(page.first("body").get("hx-headers:inherited", "{}"))
        answer = guest.get(page.first("main")["hx-get"], headers=HTMX | own)
        return "HX-Refresh" in answer.response.headers

    english = guest.get(table.play_link)
    assert not is_reloaded(english)
    guest.get("/menu").press("Italiano")
    italian = guest.get(table.play_link)
    assert (is_reloaded(english), is_reloaded(italian)) == (True, False)
    guest.get("/menu").press("English")
    assert (is_reloaded(english), is_reloaded(italian)) == (False, True)


def test_a_fuzzy_or_empty_message_is_english(nonna, table):
    assert {"Menù", "Invite", "Sheet"} <= {*nonna.get(table.play_link).texts("a")}


def test_names_stay_text_in_a_translated_sentence(nonna, new_game):
    names = "<i>A&B's %s", "O'B <b> 5%", "%(name)s &lt;"
    table = new_game(players=names)
    page, game = nonna.get(table.play_link), table.game
    assert page.texts(".deal b") == [f"Dà 7 carte {game.short_names[game.dealer]}, al 100%"]
    assert page.first("#head")["data-say"] == f"Tocca all'inizio a {names[game.head]}."


def test_only_a_translated_page_carries_sentences_for_scripts(nonna, guest):
    carried = nonna.get("/menu").first("#sentences")
    assert json.loads(carried.element.text) == {"Copied": "Copiato </script>"}
    assert guest.get("/menu").select("#sentences") == []


def test_a_forms_labels_choices_and_refusals_are_translated(nonna, table):
    page = nonna.get(f"{table.play_link}/penalty").press("Save", seat="1", points="0")
    assert page.texts("[for=seat], .choice")[:2] == ["Chi", "Penalità"]
    assert page.texts("#points-error") == ["Scrivi un numero da 1 a 2.000."]


def test_a_refused_token_and_a_missing_page_are_translated(nonna):
    refused, missing = nonna.send("POST", "/language"), nonna.get("/nowhere")
    assert (refused.status, refused.texts("h1")) == (400, ["Non ancora salvato"])
    assert (missing.status, missing.texts("h1")) == (404, ["Qui non c'è niente"])


def test_the_winner_is_set_large_wherever_the_sentence_has_the_name(guest, new_game, monkeypatch):
    monkeypatch.setattr(summary, "result", lambda game: "Annuncio: vince Ann con 0")
    page = guest.get(f"{new_game(rounds=WHOLE_GAME).play_link}/summary")
    assert page.texts("h1 > *") == ["Annuncio: vince", "Ann", "con 0"]
    assert "turned" not in page.first("h1")["class"]


@pytest.mark.parametrize(
    ("code", "wanted"),
    [
        ("en", ["A, B and C", "A or B", "−12,345", "0.50", "1 May 2026", "21:05"]),
        ("it", ["A, B e C", "A o B", "−12.345", "0,50", "1 maggio 2026", "21:05"]),
        ("es", ["A, B y C", "A o B", "−12.345", "0,50", "1 de mayo de 2026", "21:05"]),
    ],
)
def test_lists_numbers_and_dates_follow_the_language(code, wanted):
    moment = int(datetime(2026, 5, 1, 19, 5, tzinfo=UTC).timestamp())
    with speaking(languages.phone_language(code)):
        said = [listed("ABC"), listed("AB", "or"), number(-12345), money(50)]
        said += [clock.day(moment, "Europe/Rome"), clock.time_of_day(moment, "Europe/Rome")]
    assert said == wanted


@pytest.mark.parametrize(
    ("code", "wanted"),
    [("en", "1st 2nd 3rd 4th 8th 11th 12th 21st"), ("it", "1º 2º 3º 4º 8º 11º 12º 21º")],
)
def test_places_follow_the_language(code, wanted):
    with speaking(languages.phone_language(code)):
        assert [*map(languages.ordinal, (1, 2, 3, 4, 8, 11, 12, 21))] == wanted.split()


def test_english_is_the_same_with_and_without_a_phone():
    def samples(language):
        lists = [[*"ABCD"[:length]] for length in range(5)]
        return (
            [language.listed(words, style) for words in lists for style in ("standard", "or")],
            [language.number(value) for value in (0, -5, 999, 1000, -1234567)],
            language.decimal_mark,
        )

    assert samples(languages.phone_language("en")) == samples(ENGLISH)


@pytest.mark.parametrize(
    ("last", "style", "words"),
    [
        ("Pilar", "standard", "Ana y Pilar"),
        ("\u2068Íñigo\u2069", "standard", "Ana e \u2068Íñigo\u2069"),
        ("Hierro", "standard", "Ana y Hierro"),
        ("Óscar", "standard", "Ana y Óscar"),
        ("Óscar", "or", "Ana u Óscar"),
    ],
)
def test_a_spanish_list_follows_the_sound_of_its_last_word(last, style, words):
    assert languages.phone_language("es").listed(["Ana", last], style) == words
