"""The games that Play again makes: who is led to the newest, and what replacing a link cuts."""

import pytest
from sqlalchemy import update

from models.households.starting import play_again
from models.records.past_games import set_deleted
from models.tables import GameRow
from rules.game.events import Reopened, Stopped
from tests.support.phone import HTMX
from tests.support.stored import StoredGame


def again(game):
    game.do(Stopped(False))
    return StoredGame(game.store, game.household, play_again(game.store, game.row.id))


def as_now(game):
    return StoredGame(game.store, game.household, game.store.by_id(game.row.id))


def delete(game, deleted=True):
    set_deleted(game.store.database, game.household.id, game.row.id, deleted)


def joins(phone, link):
    page = phone.get(link)
    return page.follow("Join").path if page.select("#join") else None


def poll(page, selector="main"):
    return page.phone.get(page.first(selector)["hx-get"], headers=HTMX)


@pytest.fixture
def chain(table):
    second = again(table)
    return table, second, again(second)


def test_every_screen_is_offered_the_newest_game_at_its_own_level(guest, chain):
    first, second, third = chain
    delete(second)
    first.do(Reopened())
    for path in ("", "/sheet", "/summary"):
        assert joins(guest, first.play_link + path) == third.play_link
        assert joins(guest, first.watch_link + path) == third.watch_link
    assert joins(guest, third.play_link) is None


def test_a_stale_join_and_a_stale_play_again_both_lead_to_the_newest_game(guest, chain):
    stale = guest.get(chain[0].play_link)
    fourth = again(chain[2])
    assert stale.follow("Join").path == stale.press("Play again").path == fourth.play_link


def test_an_open_screen_hears_of_every_change_further_along_the_chain(guest, chain):
    first, second, third = chain
    board = guest.get(first.watch_link)
    assert poll(board).is_nothing_new
    delete(second)
    delete(third)
    board = poll(board)
    assert (board.status, board.texts("#join")) == (200, [])
    fourth = guest.get(first.play_link).press("Play again").path
    assert poll(board).texts("#join") == ["Join the new game"]
    delete(second, False)
    assert joins(guest, second.play_link) == fourth


def test_an_imported_chain_that_loops_still_opens(guest, chain, store):
    first, _, third = chain
    loop = update(GameRow).where(GameRow.id == third.row.id).values(next_game_id=first.row.id)
    with store.database.writing() as connection:
        connection.execute(loop)
    delete(chain[1])
    assert joins(guest, first.play_link) == third.play_link


def test_replacing_a_watch_link_cuts_off_watchers_and_no_player(owner, guest, chain):
    first, second, third = chain
    owner.get(second.play_link + "/invite").press("Replace the watch")
    assert [guest.get(game.watch_link).status for game in chain] == [200, 404, 404]
    assert joins(guest, first.watch_link) is None
    assert guest.get(first.watch_link + "/newest").path == first.watch_link
    assert joins(guest, first.play_link) == third.play_link
    assert joins(guest, as_now(second).watch_link) == as_now(third).watch_link


def test_replacing_a_play_link_cuts_off_guests_and_not_the_household(owner, guest, chain):
    first, second, third = chain
    owner.get(second.play_link + "/invite").press("Replace the play")
    for link in ("play_link", "watch_link"):
        assert [guest.get(getattr(game, link)).status for game in chain] == [200, 404, 404]
        assert joins(guest, getattr(first, link)) is None
    refused = guest.get(first.play_link).press("Play again")
    assert (refused.path, "has new links" in refused.text) == (first.play_link + "/summary", True)
    assert owner.get(first.play_link).press("Play again").path == as_now(third).play_link


def test_a_deleted_later_game_does_not_come_back_with_a_replaced_link(owner, guest, chain):
    delete(chain[1])
    owner.get(chain[0].play_link + "/invite").press("Replace the play")
    delete(chain[1], False)
    assert [guest.get(game.play_link).status for game in chain] == [404, 404, 404]


def test_a_second_tap_on_replace_shows_the_same_new_codes(owner, table):
    page = owner.get(table.play_link + "/invite")
    paths = [page.press("Replace the play").path for _ in range(2)]
    assert paths == [as_now(table).play_link + "/invite"] * 2


def test_an_open_invite_page_follows_new_codes_only_for_those_entitled(owner, guest, table):
    own, guests = (phone.get(table.play_link + "/invite") for phone in (owner, guest))
    assert all(poll(page, "#codes").is_nothing_new for page in (own, guests))
    own.press("Replace the watch")
    assert poll(guests, "#codes").response.headers["HX-Redirect"] == guests.path
    own.press("Replace the play")
    new = as_now(table).play_link + "/invite"
    assert poll(own, "#codes").response.headers["HX-Redirect"] == new
    assert poll(guests, "#codes").status == 404
    own.phone = guest
    assert poll(own, "#codes").status == 404


@pytest.mark.parametrize("link", ["play_link", "watch_link"])
def test_a_deleted_games_screens_wait_and_come_back_with_it(guest, table, link):
    address = getattr(table, link)
    live = guest.get(address)
    delete(table)
    assert poll(live).response.headers["HX-Refresh"] == "true"
    waiting = guest.get(address)
    assert (waiting.status, waiting.texts("h1")) == (404, ["This game was deleted"])
    assert ("Ann" in waiting.text, poll(waiting, "#waiting").status) == (False, 204)
    delete(table, False)
    assert poll(waiting, "#waiting").response.headers["HX-Redirect"] == address


def test_a_deleted_games_screens_follow_the_game_that_takes_its_place(guest, table):
    second = again(table)
    delete(second)
    board = guest.get(second.watch_link)
    third = play_again(table.store, table.row.id)
    assert poll(board, "#waiting").response.headers["HX-Redirect"] == f"/w/{third.watch_key}"
