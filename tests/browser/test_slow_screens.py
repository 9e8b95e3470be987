"""Taps that come too soon, and pages that stay open while the evening moves on."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

from models.households.links import replace_game_link
from models.households.players import rename_player
from models.households.starting import play_again
from models.records.past_games import Search, page_of_games
from rules.cards.faces import Faces
from rules.game.events import HeadSet, Renamed, Stopped, WentDown
from rules.referee.melds import Bundle
from rules.variants.games import KNOCKOUT
from tests.browser.phones import control, tap
from tests.support.notation import cards
from tests.support.record_book import new_household, player
from tests.support.waiting import eventually

# Says nothing until the page has spoken while a click was being handled.
IPHONE = """
    window.said = [];
    let isAllowed = false;
    speechSynthesis.speak = (utterance) => {
        isAllowed ||= window.event?.type === "click" && window.event.isTrusted;
        if (isAllowed && utterance.text) said.push(utterance.text);
    };
    localStorage.speech = true;
"""
IS_ON_A_BUTTON = "([x, y]) => Boolean(document.elementFromPoint(x, y).closest('button'))"


@pytest.fixture
def game(new_game, store):
    rules = replace(KNOCKOUT, faces=Faces.LUMINESE)
    return new_game(rules, household=new_household(store.database))


@pytest.mark.unused_phones
def test_a_card_tapped_before_the_new_players_cards_come_is_theirs(phone, game):
    melds = Bundle(cards("7su 7au S")), Bundle(cards("9su 9au 9wi"))
    phone.goto(game.do(WentDown(1, 1), WentDown(1, 0, melds)).play_link + "/meld/1")
    phone.route("**/meld/1?*", lambda route: None)
    phone.get_by_label("Who plays").select_option(label="Bo")
    tap(phone, "Spring 9")
    expect(phone.locator("#notices")).to_contain_text("Bo")
    assert game.game.head == 1


def test_go_down_keeps_its_player_through_a_reload(phone, game):
    phone.goto(game.play_link + "/go-down")
    game.do(HeadSet(1, 1))
    phone.reload()
    expect(phone.get_by_label("Who goes down")).to_have_value("0")
    phone.get_by_label("Who goes down").select_option(label="Di")
    phone.reload()
    expect(phone.get_by_label("Who goes down")).to_have_value("3")


def test_za_ne_follows_the_head_and_takes_a_number_on_enter(phone, game):
    phone.goto(game.play_link + "/za-ne?asks=1")
    game.do(HeadSet(1, 2))
    phone.get_by_role("checkbox", name="Di").check()
    expect(phone.locator("#answer")).to_contain_text("Di gets it")
    phone.get_by_text("More than five").tap()
    phone.get_by_label("Discards").fill("6")
    phone.keyboard.press("Enter")
    expect(phone.locator("#seat-3")).to_contain_text("za ne +12")
    assert game.game.head == 2


@pytest.mark.parametrize("scripts", [True, False])
def test_a_second_tap_on_the_new_page_restores_or_deletes_no_other_game(
    new_phone, new_game, game, store, scripts
):
    for _ in range(3):
        new_game(household=game.household)
    phone = new_phone(java_script_enabled=scripts)
    phone.goto(game.household_link)
    # Stretched, so that a slow machine's second tap is still in time.
    animations = phone.context.new_cdp_session(phone)

    def tap_twice(name):
        control(phone, name).first.tap(trial=True)
        place = control(phone, name).first.bounding_box()
        animations.send("Animation.setPlaybackRate", {"playbackRate": 0.02})
        with phone.expect_navigation():
            control(phone, name).first.tap()
        # The script covers the place that was tapped, and CSS alone every such button.
        box = (
            phone.locator(".just-tapped") if scripts else control(phone, name)
        ).first.bounding_box()
        assert not scripts or box == pytest.approx(place, abs=1)
        middle = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        # Asked first, since there is no waiting for a form that is never sent.
        assert not phone.evaluate(IS_ON_A_BUTTON, middle)
        phone.touchscreen.tap(*middle)
        animations.send("Animation.setPlaybackRate", {"playbackRate": 1})
        return len(page_of_games(store.database, game.household.id, Search(deleted=True)).games)

    phone.goto("/games?deleting=yes")
    assert [tap_twice("Delete the game") for _ in range(2)] == [1, 2]
    phone.goto("/games/deleted")
    assert tap_twice("Restore") == 1


def test_a_second_tap_on_who_takes_the_discard_opens_nothing_on_the_table(phone, game):
    phone.goto(game.play_link + "/za-ne")
    place = control(phone, "Cy").first.bounding_box()
    phone.context.new_cdp_session(phone).send("Animation.setPlaybackRate", {"playbackRate": 0.01})
    tap(phone, "Cy")
    expect(phone.locator(".head a")).to_be_visible()
    assert phone.locator(".just-tapped").bounding_box() == pytest.approx(place, abs=1)


def test_i_am_outlasts_renames_and_carries_over_to_the_next_game(phone, game, store):
    mine = phone.locator("#seat-1").get_by_text("you", exact=True)
    phone.goto(game.play_link)
    tap(phone, "I am…", "I am Bo", "Back", "Score round", 25)
    game.do(Renamed(1, "Bob"))
    expect(phone.locator("#seats")).to_contain_text("Bob")
    expect(control(phone, 40)).to_be_disabled()
    phone.go_back()
    # The table shows the old name until its own poll is answered.
    expect(phone.locator("#seat-1")).to_contain_text("Bob")
    expect(mine).to_be_visible()
    assert {seat: score.points for seat, score in game.game.entries.items()} == {1: 25}

    phone.goto("/")
    bob = player(store.database, game.household, "Bob")
    rename_player(store, game.household, bob.id, "Robert")
    second = replace(game, row=play_again(store, game.do(Stopped(False)).row.id))
    phone.goto(second.play_link)
    expect(mine).to_be_visible()

    phone.goto("/")
    third = replace(game, row=play_again(store, second.do(Stopped(False)).row.id))
    phone.goto(third.do(Renamed(1, "Bobby")).play_link)
    expect(mine).to_be_visible()


def test_a_table_that_does_not_know_the_name_offers_i_am_again(phone, game, new_game):
    phone.goto(game.play_link)
    tap(phone, "I am…", "I am Bo", "Back")
    expect(phone.locator("#seat-1").get_by_text("you", exact=True)).to_be_visible()
    phone.goto(new_game(KNOCKOUT, ("Ann", "Robert", "Cy")).play_link)
    expect(control(phone, "I am…")).to_be_visible()


@pytest.mark.unused_phones
def test_the_board_moves_on_after_a_while_unless_it_was_opened_to_look_back(phone, game, store):
    phone.clock.install(time=0)
    phone.goto(game.watch_link)
    phone.clock.pause_at(600)
    second = play_again(store, game.do(Stopped(False)).row.id)
    assert eventually(lambda: phone.clock.run_for(250) or control(phone, "Join").count())
    assert phone.url.endswith(game.watch_link)
    phone.clock.resume()
    phone.wait_for_url(f"**/w/{second.watch_key}")

    phone.goto(game.watch_link)
    phone.evaluate("addEventListener('click', () => (window.hasLeft = true), true)")
    phone.clock.run_for(30_000)
    assert (phone.evaluate("window.hasLeft"), phone.url.endswith(game.watch_link)) == (None, True)


def test_the_households_open_invite_page_shows_the_new_codes(phone, game, store):
    phone.goto(game.household_link)
    phone.goto(game.play_link + "/invite")
    replace_game_link(store.database, game.row, watch_only=False)
    key = store.by_id(game.row.id).play_key
    expect(phone.locator(f"#play-link[value$='{key}']")).to_be_visible()


def test_an_iphone_speaks_after_any_tap_on_the_table(phone, game):
    phone.add_init_script(IPHONE)
    phone.goto(game.play_link)
    # The page fetches its voice after it has loaded.
    phone.wait_for_function("() => localStorage.said")
    tap(phone, "Next Head")
    expect(phone.locator(".head-name")).to_have_text("Bo")
    assert eventually(lambda: phone.evaluate("said") == ["Bo is the Head"])


def test_the_board_on_an_iphone_asks_for_one_tap(phone, game):
    phone.add_init_script(IPHONE)
    phone.goto(game.watch_link)
    tap(phone, "Tap once for sound")
    game.do(HeadSet(1, 2))
    expect(phone.locator(".head-name")).to_have_text("Cy")
    expect(phone.locator("#sound")).to_be_hidden()
    assert phone.evaluate("said") == ["Round 1: 2 bundles.", "Ann starts.", "Cy is the Head"]
