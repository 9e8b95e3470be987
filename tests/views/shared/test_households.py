"""Only its link gives the home household."""

from io import BytesIO
from urllib.parse import urlsplit

import pytest

from models.households.households import all_households, home_household
from tests.support.phone import Phone
from tests.support.record_book import FIRST_EXPORT
from views.shared.host import Host

THREE = ["Xi", "Yo", "Zed"]


def start_a_game(phone, **fields):
    return phone.get("/").press("Start game", player=THREE, **fields)


def keep_rules(phone):
    return phone.get("/").follow("Our own rules").follow("Shanghai").press("Keep these rules")


def import_a_file(phone):
    file = BytesIO(FIRST_EXPORT.read_bytes()), "games.json"
    return phone.get("/import").press("Import", file=file)


def household_key(phone):
    return phone.get("/household").first("#household-link")["value"].rpartition("/")[2]


each_first_save = pytest.mark.parametrize("save", [start_a_game, keep_rules, import_a_file])


@each_first_save
def test_the_first_stranger_to_save_gets_a_household_of_their_own(app, store, stranger, save):
    code_on_the_computer = f"/h/{home_household(store.database).key}"
    save(stranger)
    owner = Phone(app)
    owner.get(code_on_the_computer)
    owner.get("/").press("Start game", player=["Grandma", "Grandpa", "Christopher"])
    keys = [household.key for household in all_households(store.database)]
    assert keys == [household_key(owner), household_key(stranger)]
    assert "Grandma" in owner.get("/household/export.json").response.text
    assert "Grandma" not in stranger.get("/household/export.json").response.text


def test_a_stranger_who_sends_the_owners_form_is_not_taken_for_a_second_tap(owner, stranger):
    games = {start_a_game(phone, submission="1").path for phone in (owner, stranger)}
    assert len(games) == 2
    assert household_key(stranger) != household_key(owner)


def test_someone_who_began_at_the_bare_address_invites_the_other_phones(stranger, guest):
    table = start_a_game(stranger)
    link = stranger.get(f"{table.path}/invite").first("#household-link")["value"]
    guest.get(urlsplit(link).path)
    assert guest.get("/").follow("Continue").path == table.path


def test_the_home_household_is_listed_first_though_no_terminal_has_shown_it(stranger, store):
    start_a_game(stranger)
    assert [household.home for household in all_households(store.database)] == [True, None]


@each_first_save
def test_a_phone_on_its_own_needs_no_link_for_the_games_that_it_holds(app, table, guest, save):
    app.extensions["host"] = Host(other_phones=False)
    save(guest)
    assert table.play_link in guest.get("/games").response.text
