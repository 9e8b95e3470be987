from dataclasses import replace

import pytest

from models.households.households import player_names
from rules.variants.games import KNOCKOUT
from tests.support.stored import WHOLE_GAME


def players(phone, game):
    return phone.get(game.play_link).follow("Menu").follow("Players")


def test_a_misspelt_name_is_mended_and_leaves_no_chip_behind(guest, table, store):
    players(guest, table).press("Save names", **{"name-1": "Bob"})
    assert player_names(store.database, table.household.id) == ["Ann", "Bob", "Cy", "Di"]


def test_a_name_that_is_taken_is_refused_beside_its_box_and_kept(guest, table):
    page = players(guest, table).press("Save names", **{"name-1": "cy"})
    assert page.first("[aria-invalid]")["value"] == "cy"
    assert "Cy is already" in page.texts(".error")[0]


def test_wrong_seats_and_the_wrong_dealer_are_mended(guest, table):
    players(guest, table).press("Earlier seat for Cy").press("Deals: Ann")
    assert (table.game.order, table.game.dealer, table.game.head) == ((0, 2, 1, 3), 0, 2)


def test_two_phones_changes_of_seats_both_hold(guest, owner, table):
    pages = [players(phone, table) for phone in (guest, owner)]
    pages[0].press("Earlier seat for Bo")
    pages[1].press("Earlier seat for Di")
    assert table.game.order == (1, 0, 3, 2)


def test_two_phones_changes_of_rules_both_hold(guest, owner, table):
    pages = [phone.get(table.play_link + "/house-rules") for phone in (guest, owner)]
    pages[0].press("Save rules", limit="250")
    pages[1].press("Save rules", faces="luminese")
    assert (table.game.rules.limit, table.game.rules.faces) == (250, "luminese")


def test_someone_arrives_late_and_the_table_is_told_to_add_a_deck(guest, table):
    page = players(guest, table.play((0, 10, 40, 5))).press("Add player", **{"join-name": "Ed"})
    assert page.texts("#notices") == ["Ed joined on 40. Shuffle 4 decks now."]


@pytest.mark.parametrize("total", ["100", "−5", "many"])
def test_a_bad_starting_total_is_refused_beside_its_box(guest, table, total):
    page = players(guest, table).press("Add player", **{"join-name": "Ed", "join-total": total})
    assert (len(page.texts("#join-total-error")), page.value("join-name")) == (1, "Ed")


def test_someone_leaves_early(guest, table):
    assert "left" in players(guest, table).press("Leaves: Bo").press("Not yet").texts("#seat-1")[0]


def test_someone_buys_back_in_from_the_table(guest, new_game):
    game = new_game(replace(KNOCKOUT, buy_back=True), rounds=[(0, 10, 40, 100)])
    guest.get(game.play_link).press("Buy Di back in")
    assert game.game.playing == [0, 1, 2, 3]


def test_raising_the_limit_is_previewed_and_then_reopens_the_game(guest, new_game):
    game = new_game(players=3, rounds=[(0, 100, 120)])
    page = guest.get(game.play_link + "/house-rules").press("Save rules", limit="250")
    assert ("Bo is back in the game, on 100." in page.text, game.game.is_over) == (True, True)
    assert page.press("Save rules").texts("h1") == ["Round 2 of 7"]


def test_the_faces_change_in_mid_game_without_a_question(guest, table):
    page = guest.get(table.play_link + "/house-rules").press("Save rules", faces="luminese")
    assert page.texts("#notices") == ["The rules changed. Card faces: Luminese."]


@pytest.mark.parametrize(
    ("button", "result"), [("Stop, and count", "Ann wins"), ("Stop, without", "no winner")]
)
def test_a_game_is_stopped_early_and_reopened(guest, table, button, result):
    page = guest.get(table.play((0, 5, 5, 5)).play_link + "/menu").press(button)
    assert result in page.text
    assert page.follow("Menu").press("Reopen").texts("h1") == ["Round 2 of 7"]


def test_a_finished_game_is_reopened_at_its_last_round(guest, new_game):
    page = guest.get(new_game(rounds=WHOLE_GAME).play_link + "/menu").press("Reopen")
    assert page.follow("Score round").value("s1-points") == "15"
