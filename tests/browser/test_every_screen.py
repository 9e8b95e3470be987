"""Each scene is set up once, at its worst: the narrowest phone, long names and long words."""

import re
from contextlib import closing
from functools import cache

import pytest
from babel.messages.pofile import read_po

from rules.names import short_names
from tests.browser.accessibility import open_from_axe, violations
from tests.browser.measuring import ALL_WORDS, OVERFLOW, SMALL_KEYS, SPOILT_WORDS, TWELVE
from tests.browser.phones import NARROW, PHONE, new_profile, open_online, watched
from tests.browser.scenes import LONG_NAMES, SCENES, Evening
from tests.support import pseudo_language
from tests.support.evenings import long_names
from tests.support.own_rules import MARATHON, OWN_PACE, SUNDAY
from tests.support.serving import serving
from views.site.language import COOKIE

SCENES_OF_NAMES = (
    *("home_again", "seating"),
    *("home", "new_game_rules", "table", "rumino_table", "board", "finished_board"),
    *("summary", "summary_to_print", "past_games", "players", "one_player", "rename_everywhere"),
    *("switch_household", "game_head", "game_menu", "game_players", "game_house_rules"),
    *("game_sheet", "game_log", "game_invite", "site_menu", "site_import", "site_games_deleted"),
    *("site_household", "site_household_link", "site_household_erase"),
)
FULL_EVENING = long_names(8)
USERS_TEXT = sorted(
    {
        *(name for names in (LONG_NAMES, FULL_EVENING) for name in (*names, *short_names(names))),
        *(*short_names(LONG_NAMES[:10]), "Featherstonehaugh-Montgomery"),
        *(rules.title for rules in (MARATHON, SUNDAY, OWN_PACE)),
        *(OWN_PACE.contracts[-1].words, "Rummy 500", "a 7 8 of hearts"),
    },
    key=len,
    reverse=True,
)
IN_EVERY_LANGUAGE = re.compile(
    r"""Baashek([ ]vovka)?|Solasigh|Sevchki|Schetzye|Za[ ]ne
    |Ye[ ]vyekozu|Idvi[ ]lechya|Fey[ ]vanyet[ ]teya
    |Rumino|Gin|Continental|Shanghai  # The names of games and calls.
    |\b(10|[2-9AJQK])[cdhs]\b  # The notation.
    |table\.test\S*""",
    re.VERBOSE,
)
BARELY_WIDER = """async (pairs) => {
    const pen = new OffscreenCanvas(1, 1).getContext("2d");
    await document.fonts.load(pen.font = "16px Figtree");
    return pairs.filter(([english, stretched]) =>
        pen.measureText(stretched).width < 1.3 * pen.measureText(english).width);
}"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("pseudo")


@pytest.fixture(scope="module")
def server(folder, compiled_templates, pseudo_catalogues):
    program = pseudo_language.program(pseudo_catalogues, compiled_templates)
    with serving(folder, program=program) as server:
        yield server


@pytest.fixture(scope="module")
def faults():
    return []


@pytest.fixture(scope="module")
def only_page(browser, server, faults):
    with closing(new_profile(browser, server, viewport=NARROW, reduced_motion="reduce")) as profile:
        window = profile.new_page()
        window.goto("/health")
        yield watched(open_from_axe(window), faults)


@pytest.fixture
def page(only_page, faults):
    """Wiped after each test. A script error or a broken policy fails the test."""
    faults.clear()
    yield only_page
    open_online(only_page, "/health")
    only_page.evaluate("localStorage.clear(), sessionStorage.clear()")
    only_page.context.clear_cookies()
    lay_out(only_page, NARROW)
    only_page.emulate_media(color_scheme="light")
    assert faults == []


@cache
def devtools_of(page):
    return page.context.new_cdp_session(page)


def lay_out(page, size):
    """As `set_viewport_size` does, but without painting the larger window."""
    screen = {**size, "deviceScaleFactor": 1, "mobile": False, "dontSetVisibleSize": True}
    devtools_of(page).send("Emulation.setDeviceMetricsOverride", screen)
    assert page.evaluate("({ width: innerWidth, height: innerHeight })") == size


def untranslated(page):
    words = page.evaluate(ALL_WORDS)
    for text in USERS_TEXT:
        words = words.replace(text, "_")
    return re.findall(r".*[a-z].*", IN_EVERY_LANGUAGE.sub("_", words))


def faults_of(page):
    found = {
        "untranslated": untranslated(page),
        "clipped": page.evaluate(SPOILT_WORDS, USERS_TEXT),
        "too wide": page.evaluate(OVERFLOW),
    }
    # Tall enough that no pad lies over the rest, so that axe can measure all of it.
    lay_out(page, {**NARROW, "height": 4000})
    found["axe"] = violations(page)
    lay_out(page, NARROW)
    found["small keys"] = page.evaluate(SMALL_KEYS)
    page.evaluate("document.documentElement.style.fontSize = '200%'")
    found["too wide in large text"] = page.evaluate(OVERFLOW)
    return {kind: faults for kind, faults in found.items() if faults}


@pytest.mark.parametrize("scene", SCENES)
def test_every_screen_is_translated_whole_and_suits_everyone(page, new_game, scene):
    language = {"name": COOKIE, "value": pseudo_language.CODE}
    page.context.add_cookies([{**language, "domain": "table.test", "path": "/"}])
    SCENES[scene](Evening(page, new_game, LONG_NAMES))
    assert faults_of(page) == {}


@pytest.mark.parametrize("scene", SCENES_OF_NAMES)
def test_no_word_is_split_or_clipped_and_no_short_name_is_shortened(page, new_game, scene):
    SCENES[scene](Evening(page, new_game, TWELVE))
    assert page.evaluate(SPOILT_WORDS) == []
    lay_out(page, PHONE)
    assert page.evaluate(SPOILT_WORDS) == []
    assert not [name for name in page.locator("bdi").all_inner_texts() if "…" in name]


def show(page, html):
    page.set_content(f'<!doctype html><html lang="el">{html}')


def test_english_is_noticed_wherever_a_player_meets_it(page):
    show(
        page,
        """<title>Title</title><p>MENU <bdi>Ann</bdi> Solasigh 7h</p><p>Text</p>
        <p hidden>Hidden</p><template><p>Template</p></template><img alt="Alt" title="Tip">
        <input aria-label="Label" placeholder="Example"><p data-say="Said">Sunday rummy WINS</p>""",
    )
    assert untranslated(page) == [
        *("Title", "Text", "Hidden", "Template", "Tip", "Alt", "Label", "Example", "Said")
    ]


def test_clipped_words_wide_pages_and_small_keys_are_noticed(page):
    small = '<button style="width: 44px; height: 43px">SPILLING</button>'
    show(
        page,
        f"""<title>A</title><body style="margin: 0"><p>WHOLE</p>{small}
        <p style="width: 20px; overflow: hidden">CUT</p>
        <p style="width: 20px; overflow-wrap: anywhere">SPLIT</p><div style="width: 21rem">A""",
    )
    assert faults_of(page) == {
        "clipped": ["SPILLING", "CUT", "SPLIT"],
        "too wide": 16,
        "small keys": [small],
        "too wide in large text": 352,
    }


def test_axe_sees_faults_among_like_parts_in_the_dark_and_on_a_held_key(page):
    show(
        page,
        """<style>
        body, button { background: #fff; color: #000; min-width: 44px; min-height: 44px }
        p + p + p, button:active { color: #eee }
        @media (prefers-color-scheme: dark) { h1 { color: #eee } }
        </style><h1>Dark</h1><p>Plain</p><p>Plain</p><p>Faint</p>
        <div class="keys"><button>Held</button><button></button></div>""",
    )
    found = [(rule, scheme, re.sub("<.*?>", "", html)) for rule, scheme, html in violations(page)]
    assert {rule for rule, *_ in found} == {"button-name", "document-title", "color-contrast"}
    assert [(scheme, words) for rule, scheme, words in found if rule == "color-contrast"] == [
        ("light", "Faint"),
        ("dark", "Dark"),
        ("dark", "Held"),
    ]


def test_the_pseudo_language_is_wider_than_english_by_three_tenths(page, pseudo_catalogues):
    with (pseudo_catalogues / "messages.pot").open("rb") as file:
        messages = [each.id[-1] if each.pluralizable else each.id for each in read_po(file)][1:]
    pairs = [
        [pseudo_language.KEPT.sub("", words) for words in (each, pseudo_language.stretched(each))]
        for each in messages
    ]
    page.goto("/menu")
    assert page.evaluate(BARELY_WIDER, [pair for pair in pairs if pair[0] != pair[1]]) == []
