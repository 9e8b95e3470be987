"""The score screen is always there, and what it says about sending is true."""

import pytest
from playwright.sync_api import expect

from models.households.links import replace_game_link
from rules.game.events import Entry, RoundScored, ScoreEntered, Undone
from rules.game.scores import Score
from tests.browser.measuring import in_sight
from tests.browser.phones import control, open_online, tap
from tests.support.games import correction
from tests.support.serving import DATA
from tests.support.waiting import eventually

pytestmark = pytest.mark.unused_phones


@pytest.fixture
def game(phone, new_game):
    game = new_game(players=3)
    phone.goto(game.play_link)
    return game


def banner(phone):
    return phone.locator("#trouble")


def new_link(game):
    replace_game_link(game.store.database, game.row, watch_only=False)
    return f"/g/{game.store.by_id(game.row.id).play_key}"


def test_the_table_takes_a_round_with_the_computer_gone_and_sends_it_later(phone, game, server):
    server.kill()
    try:
        tap(phone, "Score round", "Went out", 25, 40, "Save round")
        expect(phone.locator("#whose")).to_have_text("Waiting to save")
        tap(phone, "Table")
        expect(banner(phone)).to_contain_text(
            "Luminese Knockout, round 1 (Ann 0, Bo 25, Cy 40). Not saved yet."
        )
    finally:
        server.start()
    expect(phone.locator("h1")).to_have_text("Round 2 of 7")
    expect(banner(phone)).to_be_hidden()
    assert game.totals == [0, 25, 40]


@pytest.mark.parametrize(("path", "link"), [("", "Menu"), ("/go-down", "Cancel")])
def test_a_link_stays_on_the_page_and_the_message_goes_with_the_outage(phone, game, path, link):
    phone.goto(game.play_link + path)
    phone.context.set_offline(True)
    tap(phone, link)
    expect(banner(phone)).to_contain_text("That page cannot open now.")
    assert phone.url.partition("?")[0].endswith(game.play_link + path)
    phone.context.set_offline(False)
    expect(banner(phone)).to_be_hidden()


def test_a_form_stays_on_the_page_and_can_be_sent_after_the_outage(phone, game):
    phone.goto(game.play_link + "/players")
    phone.context.set_offline(True)
    tap(phone, "Deals: Bo")
    expect(banner(phone)).to_contain_text("That was not saved. Baashek cannot be reached.")
    phone.context.set_offline(False)
    expect(banner(phone)).to_have_text("Your last tap was not saved. Tap again.")
    with phone.expect_navigation():
        tap(phone, "Deals: Bo")
    assert game.game.dealer == 1


def test_a_small_phone_shows_that_going_down_was_not_saved(phone, game):
    phone.set_viewport_size({"width": 360, "height": 600})
    phone.goto(game.play_link + "/go-down?cards=7h 7d * Kh Kd Ks 4c")
    phone.context.set_offline(True)
    tap(phone, "Lay down")
    expect(banner(phone)).to_contain_text("That was not saved.")
    phone.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")
    expect(banner(phone)).to_be_in_viewport(ratio=1)
    assert in_sight(phone, ".verdict") == 1


def test_a_form_is_sent_as_it_was_when_it_was_tapped(phone, game):
    phone.goto(game.play_link + "/players")
    phone.get_by_label("Name of Bo").fill("Grandpa")
    phone.evaluate("""() => {
        document.querySelector(".sticky .primary").click();
        document.querySelector("[name=name-1]").value = "Changed meanwhile";
    }""")
    expect(phone.get_by_label("Name of Grandpa")).to_be_visible()


def test_a_file_that_cannot_be_sent_is_not_said_to_be_on_its_way(phone):
    phone.goto("/import")
    phone.get_by_label("A spreadsheet, or an exported file").set_input_files(
        DATA / "household-1.json"
    )
    phone.context.set_offline(True)
    tap(phone, "Import")
    expect(banner(phone)).to_contain_text("That was not saved.")
    expect(phone.locator("#sending")).to_be_hidden()
    phone.context.set_offline(False)
    tap(phone, "Import")
    expect(phone.locator("#notices")).to_contain_text("Added 4 games.")


def test_a_refusal_names_its_game_and_stays_off_the_pages_of_others(phone, game, new_game):
    tap(phone, "Score round", "Went out", "Went out", 5, "Save round")
    expect(phone.locator("#notes")).to_contain_text("Not saved. Only one player can go out")
    phone.goto("/")
    expect(banner(phone)).to_contain_text("Luminese Knockout, round 1 (Ann, Bo, Cy). Not saved.")
    phone.goto(new_game().play_link)
    tap(phone, "Next Head")
    expect(phone.locator(".head-name")).to_have_text("Bo")
    expect(banner(phone)).to_be_hidden()


def test_a_refusal_goes_once_another_phone_has_mended_the_round(phone, game):
    tap(phone, "Score round", "Went out", "Went out", 5, "Save round")
    expect(phone.locator("#notes")).to_contain_text("Not saved.")
    tap(phone, "Table")
    expect(banner(phone)).to_contain_text("Not saved.")
    game.do(ScoreEntered(1, Entry(1, Score(10), Score(0))))
    expect(banner(phone)).to_be_hidden()


def test_scores_for_a_replaced_link_promise_nothing_and_are_carried_to_the_new(phone, game):
    tap(phone, "Score round")
    phone.context.set_offline(True)
    tap(phone, "Went out", 25, 40, "Save round")
    link = new_link(game)
    phone.context.set_offline(False)
    expect(phone.locator("#notes")).to_contain_text("link no longer works")
    expect(phone.locator("#notes")).not_to_contain_text("sends them")
    phone.goto(link)
    carry, forget = (control(phone, name).bounding_box() for name in ("Carry", "Forget"))
    assert carry["y"] == forget["y"]
    tap(phone, "Carry them over")
    expect(phone.locator("h1")).to_have_text("Round 2 of 7")
    expect(banner(phone)).to_be_hidden()
    assert game.totals == [0, 25, 40]


def test_a_phone_that_can_store_nothing_does_not_promise_to_keep_scores(phone, game):
    phone.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('full') } }")
    phone.context.set_offline(True)
    tap(phone, "Score round", "Went out", 25, 40, "Save round")
    expect(phone.locator("#notes")).to_contain_text("Keep this page open.")
    phone.context.set_offline(False)
    expect(phone.locator("h1")).to_have_text("Round 2 of 7")


def test_a_mend_after_save_asks_for_save_again_and_home_then_shows_the_round(phone, game):
    phone.context.set_offline(True)
    tap(phone, "Score round", "Went out", 25, 40, "Save round", "Bo", 30)
    expect(phone.locator("#notes")).to_contain_text("tap Save again")
    tap(phone, "Save round")
    expect(phone.locator("#notes")).to_contain_text("sends them by itself")
    phone.goto("about:blank")
    open_online(phone, game.household_link)
    expect(phone.locator("main")).to_contain_text("Ann")
    expect(phone.locator("main")).not_to_contain_text("No scores yet")
    assert game.totals == [0, 30, 40]


def test_a_correction_is_promised_only_after_save_and_cancel_takes_it_back(phone, game):
    phone.goto(game.play((0, 10, 20)).play_link + "/round/1?seat=1")
    phone.context.set_offline(True)
    tap(phone, 50)
    expect(phone.locator("#notes")).to_contain_text("Nothing changes until you tap Save")
    tap(phone, "Save correction", "Cancel")
    expect(phone.locator("#notes")).to_contain_text("The correction is cancelled.")
    phone.context.set_offline(False)
    phone.wait_for_url("**/sheet")
    assert game.totals == [0, 10, 20]


def test_a_saved_correction_that_meets_another_is_not_lost(phone, game):
    phone.goto(game.play((0, 10, 20)).play_link + "/round/1?seat=1")
    phone.context.set_offline(True)
    tap(phone, 50, "Save correction")
    game.do(correction(game.game, 1, {1: 25}))
    phone.goto("about:blank")
    open_online(phone, game.play_link)
    tap(phone, "Open the scores", "Use 50", "Save correction")
    assert eventually(lambda: game.totals == [0, 50, 20])


def test_scores_for_a_round_that_is_not_open_go_in_when_it_comes(phone, game):
    phone.goto(game.play((0, 5, 5)).play_link)
    phone.context.set_offline(True)
    tap(phone, "Score round", "Went out", 25, 40, "Save round")
    game.do(Undone(game.log.event_count))
    phone.context.set_offline(False)
    expect(banner(phone)).to_contain_text("They go in by themselves")
    assert banner(phone).inner_text().count("Bo 25") == 1
    game.do(RoundScored(1))
    expect(control(phone, "Score round")).to_contain_text("3 of 3 in")


@pytest.mark.parametrize("broken", ["**/*.js", "**/js/page.js"])
def test_where_the_scripts_do_not_start_the_plain_form_shows(browser, server, new_game, broken):
    game = new_game(players=3)
    with browser.new_context(has_touch=True) as context:
        page = context.new_page()
        page.route(broken, lambda route: route.fulfill(body="#", content_type="text/javascript"))
        page.goto(server.url + game.play_link)
        tap(page, "Score round")
        for seat, points in enumerate((0, 25, 40)):
            page.locator(f"#s{seat}-points").fill(str(points))
        tap(page, "Save round")
        expect(control(page, "Next Head")).to_be_visible()
    assert game.totals == [0, 25, 40]
