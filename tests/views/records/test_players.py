import pytest

from rules.game.events import Left, Stopped
from tests.support.record_book import new_household, player, put, short_game
from tests.support.stored import WHOLE_GAME


@pytest.fixture
def played(new_game, store):
    """Ann wins a Knockout, and then <i>Bob a short game against Ann and Cy."""
    first = new_game(rounds=WHOLE_GAME)
    later = first.row.started_at + 1
    put(store, first.household, short_game({"Ann": 10, "<i>Bob": 0, "Cy": 10}), later)
    return first


@pytest.fixture
def edit_bob(owner, played):
    return owner.get("/players").follow("<i>Bob").follow("Rename")


def test_players_are_listed_by_wins_with_their_figures_in_each_game(owner, played):
    page = owner.get("/menu").follow("Players")
    assert page.texts(".about strong") == ["<i>Bob", "Ann", "Bo", "Di", "Cy"]
    assert "Luminese Knockout: won 1 of 1, average place 1.00, best total 90" in page.text
    assert page.follow("Luminese Rummy").texts(".about strong") == ["<i>Bob", "Ann", "Cy"]


def test_a_record_shows_places_figures_and_head_to_head(owner, played):
    page = owner.get("/players").follow("Ann")
    assert page.texts(".places li") == ["1st", "2nd"]
    assert page.texts("#knockout dd") == ["1.00", "90", "90", "90", "7", "3", "1"]
    assert page.texts("#head-to-head li")[0] == "Cy 1 ahead, 1 level, 0 behind"


def test_a_player_with_no_finished_game_has_a_page_too(owner, table):
    assert "No finished games" in owner.get("/players").follow("Ann").text


def test_a_new_name_shows_in_past_games(owner, edit_bob):
    assert edit_bob.press("Rename everywhere", name=" Robert ").texts("h1") == ["Robert"]
    assert "Robert won" in owner.get("/games").text


@pytest.mark.parametrize(
    ("name", "reason"), [("", "Type a name"), ("x" * 41, "at most 40"), ("ann", "sat together")]
)
def test_a_refused_name_stays_in_its_field_beside_the_reason(edit_bob, name, reason):
    page = edit_bob.press("Rename everywhere", name=name)
    assert (page.status, page.value("name")) == (422, name)
    assert reason in page.texts("#name-error")[0]
    assert not page.has_button("Yes, merge")


def test_renaming_onto_another_player_offers_the_merge(owner, edit_bob):
    offer = edit_bob.press("Rename everywhere", name="bo")
    assert "<i>Bob" in owner.get("/players").text
    assert offer.press("Yes, merge").texts("#overall h2") == ["Won 1 of 2"]
    assert "<i>Bob" not in owner.get("/players").text


def test_a_refused_merge_says_why_beside_the_choice(store, played, edit_bob):
    assert edit_bob.press("Merge").texts("#into-error") == ["Choose the player to merge with."]
    page = edit_bob.press("Merge", into=player(store.database, played.household, "Cy").id)
    assert "sat together in 1 game" in page.texts("#into-error")[0]
    assert page.texts("option[selected]") == ["Cy"]


def test_a_retired_player_is_no_chip_until_brought_back(owner, edit_bob):
    record = edit_bob.press("Retire")
    assert record.texts("#overall h2") == ["Won 1 of 1"]
    assert "<i>Bob" not in owner.get("/").texts("#line-up")[0]
    record.follow("Rename").press("Bring back")
    assert "<i>Bob" in owner.get("/").texts("#line-up")[0]


def test_another_household_cannot_see_or_change_a_player(stranger, store, played):
    stranger.get(f"/h/{new_household(store.database).key}")
    ann = f"/players/{player(store.database, played.household, 'Ann').id}"
    posts = [stranger.post(f"{ann}/{act}", {"name": "X"}) for act in ("rename", "merge", "retire")]
    assert {page.status for page in (stranger.get(ann), *posts)} == {404}
    assert "Ann" not in stranger.get("/players").text


def test_a_game_that_a_player_left_gives_them_no_best_total(owner, new_game):
    new_game(rounds=[(0, 5, 10, 15)]).do(Left(1), Stopped(counted=True))
    page = owner.get("/players")
    assert ("best total 10" in page.text, "best total 5" in page.text) == (True, False)
    assert "Best total" not in page.follow("Bo").text
