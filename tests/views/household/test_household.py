import pytest

from tests.support.record_book import new_household
from tests.support.rows import everything

PAGES = [
    *("/games", "/games/deleted", "/players", "/players/1", "/players/1/rename", "/household"),
    *("/household/link", "/household/erase", "/household/export.json", "/household/games.csv"),
]
ACTIONS = [
    *("/games/1/delete", "/games/1/restore", "/players/1/rename", "/players/1/merge"),
    *("/players/1/retire", "/household/switch", "/household/link", "/household/erase"),
]


@pytest.fixture
def second(owner, store, new_game):
    """Another household's game. The owner has switched to that household."""
    game = new_game(players=["Xan", "Yo", "Zoë"], household=new_household(store.database))
    owner.get(game.household_link).press("Switch")
    return game


def test_play_and_watch_links_give_nothing_of_the_household(guest, store, table):
    guest.get(table.play_link)
    guest.get(table.watch_link)
    before, form = everything(store.database), {"household": 1, "confirmation": "erase"}
    assert {guest.get(address).status for address in PAGES} == {403}
    assert {guest.post(address, form).status for address in ACTIONS} == {403}
    assert everything(store.database) == before


@pytest.mark.parametrize(("who", "links"), [("owner", 11), ("stranger", 6)])
def test_every_link_of_the_menu_opens(request, who, links):
    phone = request.getfixturevalue(who)
    addresses = [link["href"] for link in phone.get("/menu").select("main a")]
    assert [phone.get(address).status for address in addresses] == [200] * links


def test_a_browser_switches_between_its_households(owner, table, second):
    owner.get("/household").press("Switch to: Ann, Bo")
    assert owner.get("/household").has_button("Switch to: Xan, Yo, Zoë")
    assert "Xan" not in owner.get("/games").text


def test_a_replaced_link_shuts_out_everyone_but_this_browser(owner, guest, table):
    guest.get(table.household_link)
    page = owner.get("/household").follow("Replace").press("Replace the link")
    assert (guest.get("/games").status, guest.get(table.play_link).status) == (403, 404)
    guest.get("/h/" + page.first("#household-link")["value"].rpartition("/")[2])
    assert "Ann" in guest.get("/games").text


def test_a_second_tap_on_replace_does_not_lock_the_browser_out(owner, table):
    page = owner.get("/household/link")
    page.press("Replace the link")
    owner.client.set_cookie("baashek_households", table.household.key)
    page.press("Replace the link")
    assert "Ann" in owner.get("/games").text


def test_nothing_is_erased_without_the_word(owner, table):
    page = owner.get("/household").follow("Erase").press("Erase for good", confirmation="yes")
    assert (page.status, page.value("confirmation")) == (422, "yes")
    assert page.texts("#confirmation-error") == ["Nothing is erased until you type the word erase."]
    assert "backups keep copies" in page.text
    assert owner.get(table.play_link).status == 200


def test_the_erased_home_household_opens_empty(owner, guest, table):
    owner.get("/household/erase").press("Erase for good", confirmation=" Erase ")
    assert guest.get(table.play_link).status == 404
    guest.get(table.household_link)
    assert "No games yet" in guest.get("/games").text


def test_erasing_twice_spares_the_browsers_other_household(owner, table, second):
    page = owner.get("/household/erase")
    page.press("Erase for good", confirmation="erase")
    assert page.press("Erase for good", confirmation="erase").status == 400
    assert owner.get(second.household_link).status == 404
    assert "Ann" in owner.get("/games").text
