"""The contract rummy family and a family's own rules, by touch and in print."""

import json
import re

import pytest
from playwright.sync_api import expect

from models.households.kept_rules import keep_rules
from rules.variants.own_rules import renamed
from tests.browser.measuring import SPOILT_WORDS, scrolls
from tests.browser.phones import NO_DIALOG, control, tap
from tests.browser.test_printing import FAMILY, page_counts
from tests.browser.test_whole_games import printed, score
from tests.support.own_rules import LUMINESE_MARATHON, MARATHON, SUNDAY


def add_players(phone, *names):
    for name in names:
        phone.get_by_label("Name", exact=True).fill(name)
        tap(phone, "Add player")
    expect(phone.locator("#seated li")).to_have_count(len(names))


def test_shanghai_from_home_to_the_printed_page(phone):
    phone.goto("/")
    phone.get_by_text("More games").tap()
    phone.get_by_role("radio", name="Shanghai").check()
    add_players(phone, "Ann", "Bo")
    phone.reload()
    expect(phone.get_by_role("radio", name="Shanghai")).to_be_checked()
    expect(phone.locator("#seated li")).to_have_count(2)
    tap(phone, "Start game", "Buy", "Bo")
    expect(phone.locator("#seat-1")).to_contain_text("1 of 3 buys")
    for number in range(1, 11):
        expect(phone.locator("h1")).to_have_text(f"Round {number} of 10")
        score(phone, (0, 15) if number % 2 else (20, 0))
    page = printed(phone)
    assert ("Bo wins with 75" in page, "3 runs of 5" in page) == (True, True)


def test_the_ante_of_new_own_rules_outlasts_the_form_that_was_left(phone):
    phone.goto("/")
    add_players(phone, "Ann", "Bo")
    phone.get_by_text("More games").tap()
    tap(phone, "Our own rules", "Shanghai")
    phone.get_by_label("Ante").fill("0.25")
    tap(phone, "Keep these rules")
    expect(phone.locator("#seated li")).to_have_count(2)
    tap(phone, "Start game")
    expect(phone.locator("#pot")).to_have_text("Pot 0.50")


def test_own_rules_are_made_played_edited_and_exported(phone):
    phone.goto("/")
    add_players(phone, "Ann", "Bo")
    phone.get_by_text("More games").tap()
    tap(phone, "Our own rules", "Shanghai")
    phone.get_by_label("Called").fill("Sunday rummy")
    for number in range(2, 11):
        phone.get_by_label(f"Play round {number}", exact=True).uncheck()
    tap(phone, "Add a round")
    added = phone.locator(".rounds li").nth(10)
    added.get_by_label("Meld 3").select_option("No meld")
    added.get_by_label("Meld 1").select_option("Set of 4")
    expect(added.locator("summary")).to_have_text("2 1 set of 4, 1 run of 5 deal 11")
    expect(added.get_by_label("Meld 1")).to_be_visible()
    phone.get_by_label("Joker", exact=True).fill("50")
    phone.get_by_label("Twos are wild").check()
    tap(phone, "Keep these rules")

    expect(phone.get_by_role("radio", name="Sunday rummy")).to_be_checked()
    expect(phone.locator("#seated li")).to_have_count(2)
    tap(phone, "Start game", "Score round", "Went out", "Count cards", "joker", "ace")
    tap(phone, "Done with Bo", "Save round")
    expect(phone.locator("#contract")).to_have_text("1 set of 4 and 1 run of 5")
    table = phone.url

    phone.goto("/own-rules")
    tap(phone, "Edit Sunday rummy")
    phone.get_by_label("Joker", exact=True).fill("25")
    tap(phone, "Keep these rules", "Use it for new games only")
    expect(control(phone, "Start game")).to_be_visible()
    phone.goto(table)
    tap(phone, "Score round", "Count cards", "joker", "Done with Ann", "Went out", "Save round")
    assert "Ann wins with 50" in printed(phone)

    export = json.loads(phone.evaluate("fetch('/household/export.json').then((r) => r.text())"))
    (kept,) = export["own_rules"]
    played = export["games"][-1]["events"][0]["rules"]
    assert (kept["own"]["points"][-1], played["own"]["points"][-1]) == (25, 50)


@pytest.mark.parametrize("rules", [MARATHON, LUMINESE_MARATHON], ids=["ordinary", "Luminese"])
def test_twenty_rounds_print_on_one_page(phone, new_game, store, rules):
    phone.add_init_script(NO_DIALOG)
    for players in (3, 12):
        rounds = [[7 * ((seat + n) % players) for seat in range(players)] for n in range(20)]
        game = new_game(rules, FAMILY[:players], rounds)
        phone.goto(f"{game.watch_link}/summary/print")
        assert page_counts(phone) == [1, 1], players
    phone.goto(game.household_link)
    key = f"own-{keep_rules(store.database, game.household, rules, None)}"
    for path in (f"sheet/{key}", f"sheet/{key}?players=12", f"rules?game={key}"):
        phone.goto(f"/printouts/{path}")
        assert page_counts(phone) == [1, 1], path


@pytest.mark.parametrize("width", [390, 360, 320])
def test_a_long_name_of_rules_leaves_check_a_hand_one_line_of_title(new_phone, new_game, width):
    phone = new_phone(viewport={"width": width, "height": 600})
    phone.goto(f"{new_game(MARATHON).play_link}/check")
    assert phone.locator("header.top").bounding_box()["height"] < 60
    assert not scrolls(phone)


def test_the_picture_is_named_after_rules_in_any_alphabet(phone, new_game):
    phone.add_init_script("""
        navigator.canShare = () => true;
        navigator.share = async ({ files }) => { document.body.dataset.shared = files[0].name };
    """)
    phone.goto(new_game(renamed(SUNDAY, "Zoë и Баба"), rounds=[(0, 5, 7, 9)] * 3).play_link)
    tap(phone, "Share")
    expect(phone.locator("body")).to_have_attribute("data-shared", re.compile(r"^zoë-и-баба-\d"))


def test_a_long_word_in_a_name_of_rules_stays_inside_its_tab(phone, new_game):
    for name in ("Grandmother's Thanksgiving rummy", "Weihnachtsrommé", "Sunday", "Monday"):
        game = new_game(renamed(SUNDAY, name), FAMILY[:2], [(0, 7)] * 3)
    phone.goto(game.household_link)
    phone.goto("/league")
    expect(control(phone, "Weihnachtsrommé")).to_be_visible()
    assert phone.evaluate(SPOILT_WORDS) == []
