"""Each phone that follows a table gets the news, and only what is its own."""

from models.games.store import Store
from rules.game.events import HeadPassed
from tests.support.phone import HTMX
from tests.support.stored import StoredGame


def redrawn(phone, link):
    return phone.get(link + "?v=0", headers=HTMX)


def test_phones_share_no_token(guest, stranger, table):
    mine, theirs, again = (redrawn(each, table.play_link) for each in (guest, stranger, guest))
    assert mine.value("csrf_token") not in theirs.response.text
    assert len({page.value("submission") for page in (mine, theirs, again)}) == 3
    borrowed = {"csrf_token": mine.value("csrf_token")}
    assert theirs.press("Next", **borrowed).status == 400
    theirs.press("Next")
    redrawn(guest, table.play_link).press("Next")
    assert table.game.play.turn == 2


def test_the_score_screen_gets_the_phones_own_token(guest, stranger, table):
    for page in (redrawn(phone, table.play_link) for phone in (guest, stranger)):
        assert page.value("csrf_token") in page.first("#score-round")["data-round"]


def test_only_a_guest_is_asked_who_they_are_and_a_watcher_sees_no_play_link(owner, guest, table):
    asked = [bool(redrawn(each, table.play_link).texts("#who")) for each in (owner, guest, owner)]
    assert asked == [False, True, False]
    assert table.row.play_key not in redrawn(owner, table.watch_link).response.text


def test_a_notice_is_for_the_phone_that_caused_it(guest, stranger, table):
    page = redrawn(guest, table.do(HeadPassed(1, 0)).play_link)
    assert "Undone" in page.press("Undo", headers=HTMX).texts("#notices")[0]
    assert [redrawn(each, table.play_link).texts("#notices") for each in (stranger, guest)] == [
        [""],
        [""],
    ]


def test_another_processes_write_shows_at_the_next_poll(guest, table):
    poll = redrawn(guest, table.play_link).first("main")["hx-get"]
    assert guest.get(poll, headers=HTMX).is_nothing_new
    StoredGame(Store(table.store.database), table.household, table.row).do(HeadPassed(1, 0))
    assert guest.get(poll, headers=HTMX).texts(".head-name") == ["Bo"]


def test_a_new_game_shows_on_a_board_that_was_just_drawn(guest, stranger, table):
    poll = redrawn(stranger, table.play((0, 100, 100, 100)).watch_link).first("main")["hx-get"]
    guest.get(table.play_link).press("Play again")
    assert "There is a newer game" in stranger.get(poll, headers=HTMX).text


def test_a_replaced_link_gets_neither_a_poll_nor_a_page(owner, guest, table):
    poll = redrawn(guest, table.play_link).first("main")["hx-get"]
    owner.get(table.play_link + "/invite").press("Replace the play")
    assert guest.get(poll, headers=HTMX).status == redrawn(guest, table.play_link).status == 404


def test_a_watch_key_is_not_answered_as_a_play_key(guest, table):
    poll = redrawn(guest, table.watch_link).first("main")["hx-get"]
    assert guest.get(poll.replace("/w/", "/g/"), headers=HTMX).status == 404
