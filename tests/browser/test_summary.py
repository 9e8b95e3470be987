"""The summary, the rules and the printouts on a phone."""

from dataclasses import replace
from itertools import combinations

import pytest
from playwright.sync_api import expect

from models.records.past_games import set_deleted
from rules.game.events import NoteWritten, Reopened, RulesChanged, Stopped
from rules.variants.games import LUMINESE
from tests.browser.phones import NARROW, control, tap
from tests.support.evenings import full_evening, long_names, long_rumino
from tests.support.stored import WHOLE_GAME

COLUMNS_IN_COLOUR = """(picture, colour) => {
    const [width, height] = [picture.naturalWidth, picture.naturalHeight];
    const pen = new OffscreenCanvas(width, height).getContext("2d");
    pen.drawImage(picture, 0, 0);
    const pixels = new Uint32Array(pen.getImageData(0, 0, width, height).data.buffer);
    pen.fillStyle = colour;
    pen.fillRect(0, 0, 1, 1);
    const [wanted] = new Uint32Array(pen.getImageData(0, 0, 1, 1).data.buffer);
    const columns = new Set();
    pixels.forEach((pixel, at) => pixel === wanted && columns.add(at % width));
    return columns.size;
}"""


@pytest.fixture
def finished(new_game):
    return new_game(rounds=WHOLE_GAME)


def overlap(one, other):
    across = min(one["right"], other["right"]) - max(one["left"], other["left"])
    down = min(one["bottom"], other["bottom"]) - max(one["top"], other["top"])
    return min(across, down) > 0.5


def test_no_words_of_the_chart_touch_on_a_narrow_phone(new_phone, new_game):
    phone = new_phone(viewport=NARROW)
    for table in (full_evening(new_game, long_names(12)), long_rumino(new_game, long_names(10))):
        phone.goto(table.play_link)
        words = phone.locator(".chart text, .label > *")
        boxes = words.evaluate_all("parts => parts.map(p => p.getBoundingClientRect().toJSON())")
        assert len(boxes) > 18
        assert not any(overlap(*pair) for pair in combinations(boxes, 2))


def test_a_half_typed_note_survives_live_updates(phone, finished):
    phone.goto(finished.play_link)
    phone.get_by_text("Add a note").tap()
    phone.get_by_label("Note", exact=True).fill("Snowed in")
    phone.get_by_role("heading", level=1).tap()
    finished.do(NoteWritten("From another phone"))
    expect(phone.locator("#written-note")).to_have_text("From another phone")
    tap(phone, "Save note", "Save note in place of theirs")
    expect(phone.locator("#written-note")).to_have_text("Snowed in")


def test_a_phone_follows_a_game_to_its_end_and_back_to_the_table(phone, new_game):
    table = new_game(rounds=WHOLE_GAME[:-1])
    phone.goto(f"{table.play_link}/summary")
    table.play(WHOLE_GAME[-1])
    expect(phone.get_by_role("heading", level=1)).to_have_text("Ann wins with 90")
    expect(phone.locator(".label").last).to_have_text("Ann")
    table.do(Reopened())
    expect(phone).to_have_url(table.play_link)


@pytest.mark.parametrize("players", [4, 8])
def test_the_winner_places_and_chart_share_one_screen(phone, new_game, players):
    phone.goto(new_game(LUMINESE, players, [range(0, 5 * players, 5)] * 7).play_link)
    for part in ("h1", "#places", ".chart", "#keep", ".again"):
        expect(phone.locator(part)).to_be_in_viewport(ratio=1)
    keys, bar = (phone.locator(part).bounding_box() for part in ("#keep", ".sticky"))
    assert keys["y"] + keys["height"] <= bar["y"]


def test_share_tells_of_the_evening_and_who_pays_whom(phone, new_game):
    for rules in (LUMINESE, replace(LUMINESE, ante=50)):
        game = new_game(rules, 3, [(0, 5, 10)]).do(Stopped(counted=True))
    phone.goto(game.household_link)
    phone.goto(game.play_link)
    tap(phone, "Share")
    expect(phone.locator("#share-picture")).to_be_visible()
    assert phone.locator("#share-text").input_value().splitlines()[6:9] == [
        "Tonight, 2 games: Ann 2 wins. Ann takes 1.",
        "The whole evening: Ann +1, Bo −0.50, Cy −0.50.",
        "Bo pays Ann 0.50.",
    ]


def test_on_plain_http_share_has_the_picture_the_text_and_the_csv(phone, finished):
    phone.goto(finished.play_link)
    tap(phone, "Share")
    picture = phone.locator("#share-picture")
    expect(picture).to_have_js_property("naturalWidth", 1080)
    line = phone.locator(".trace.seat-1").evaluate("line => getComputedStyle(line).color")
    # Bo's line crosses most of the picture, and a badge covers far less.
    assert picture.evaluate(COLUMNS_IN_COLOUR, line) > 400
    with phone.expect_download() as saving:
        tap(phone, "Download picture")
    assert saving.value.suggested_filename.startswith("luminese-knockout-")
    assert saving.value.path().read_bytes().startswith(b"\x89PNG")
    with phone.expect_download() as saving:
        tap(phone, "Download CSV")
    assert "Ann" in saving.value.path().read_text()

    tap(phone, "Copy text")
    expect(control(phone, "Copied")).to_be_visible()
    tap(phone, "Close")
    phone.get_by_text("Add a note").tap()
    phone.get_by_label("Note", exact=True).press("Control+V")
    assert phone.get_by_label("Note", exact=True).input_value().splitlines()[1:] == [
        "Ann wins with 90",
        "1st Ann 90",
        "2nd Bo 95",
        "3rd Cy 120 (eliminated in round 6)",
        "4th Di 115 (eliminated in round 3)",
    ]


def test_the_picture_goes_to_the_share_sheet_where_there_is_one(phone, finished):
    phone.add_init_script("""
        navigator.canShare = () => true;
        navigator.share = async ({ files }) => { document.body.dataset.shared = files[0].type };
    """)
    phone.goto(finished.play_link)
    tap(phone, "Share")
    expect(phone.locator("body")).to_have_attribute("data-shared", "image/png")


def test_play_again_with_changes_survives_a_reload_and_keeps_each_games_limit(phone, new_game):
    game = new_game().do(RulesChanged(limit=250), Stopped(False))
    phone.goto(game.play_link)
    tap(phone, "Change players", "Remove Bo")
    expect(phone.locator("#seated bdi")).to_have_text(["Ann", "Cy", "Di"])
    for name, limit in (("rumino", "100"), ("knockout", "250"), ("rumino", "100")):
        phone.locator(f"label:has([name=game][value={name}])").tap()
        expect(phone.locator("#limit")).to_have_value(limit)
    phone.reload()
    expect(phone.locator("#seated bdi")).to_have_text(["Ann", "Cy", "Di"])
    expect(phone.locator("#limit")).to_have_value("100")
    tap(phone, "Start game")
    expect(phone.locator(".totals b bdi")).to_have_text(["Ann", "Cy", "Di"])


def test_the_board_comes_back_with_a_deleted_game(phone, new_game, store):
    game = new_game()
    phone.goto(game.watch_link)
    for deleted, heading in ((True, "This game was deleted"), (False, "Round 1 of 7")):
        set_deleted(store.database, game.household.id, game.row.id, deleted)
        expect(phone.locator("h1")).to_have_text(heading)
