"""Forms that are sent twice, or after another phone has changed what they showed."""

from dataclasses import replace

import pytest

from models.households.players import all_players
from rules.cards.faces import Faces
from rules.game.events import HeadSet, NoteWritten, PlayedOff, Redealt, Reopened, Stopped, WentDown
from rules.referee.melds import Bundle, Procession
from rules.variants.games import KNOCKOUT
from tests.support.notation import cards
from tests.support.record_book import player

SEVENS, NINES = Bundle(cards("7su 7au S")), Bundle(cards("9su 9au 9wi"))


@pytest.fixture
def both_down(new_game):
    game = new_game(replace(KNOCKOUT, faces=Faces.LUMINESE))
    return game.do(WentDown(1, 1), WentDown(1, 0, (SEVENS, NINES)))


def test_one_asker_takes_one_card_once_however_often_it_is_tapped(guest, table):
    page = guest.get(table.play_link).follow("Za ne?")
    assert not page.has_button("Ann")
    for _ in range(2):
        page.press("Cy")
    assert (table.game.play.za_ne_cards, table.game.head) == ({2: 2}, 0)


def test_za_ne_left_open_rules_from_the_new_head_and_leaves_the_turn_there(guest, table):
    page = guest.get(table.play_link + "/za-ne?asks=1&asks=3")
    table.do(HeadSet(1, 2))
    assert "it is Cy's turn now" in page.press("Di").texts("#alone .error")[0]
    page = page.press("1")
    assert ("Di gets it" in page.text, table.game.play.za_ne_cards) == (True, {})
    page.press("1")
    assert (table.game.play.za_ne_cards, table.game.head) == ({3: 2}, 2)


def test_a_meld_left_open_gives_no_card_to_the_earlier_head(guest, both_down):
    page = guest.get(both_down.play_link + "/meld/0")
    both_down.do(HeadSet(1, 1))
    page = page.press("Winter 7")
    assert both_down.game.play.melds[0].meld == SEVENS
    assert page.press("Winter 7").texts("#notices") == ["Bo played the Winter 7 on Ann's meld."]


def test_a_meld_being_entered_again_does_not_wipe_a_card_played_meanwhile(guest, both_down):
    page = guest.get(both_down.play_link + "/meld/0/again")
    both_down.do(PlayedOff(1, 0, SEVENS, 1, cards("7wi")[0]))
    assert "Another phone has just changed" in page.press("Spring 7").press("Save meld").text


@pytest.mark.parametrize(
    ("path", "button"),
    [
        ("/za-ne", "Cy"),
        ("/za-ne?asks=1&asks=3", "1"),
        ("/meld/0", "Winter 7"),
        ("/meld/0/again?cards=7su+7au+7wi", "Save meld"),
        ("/go-down", "Mark as down"),
    ],
)
def test_a_page_left_open_across_a_redeal_records_nothing_until_it_is_seen_again(
    guest, both_down, path, button
):
    page = guest.get(both_down.play_link + path)
    # The new deal comes to look just like the old one.
    both_down.do(Redealt(1, both_down.game.play.turn), WentDown(1, 1))
    events = both_down.do(WentDown(1, 0, (SEVENS, NINES))).log.event_count
    page = page.press(button)
    assert ("for another deal" in page.text, both_down.log.event_count) == (True, events)
    page.press(button)
    assert both_down.log.event_count > events


def test_going_down_slowly_does_not_move_the_turn_back(guest, table):
    page = guest.get(table.play_link + "/go-down")
    table.do(HeadSet(1, 1))
    page.press("Mark as down")
    assert (table.game.play.down, table.game.head) == ({0}, 1)


def test_go_down_reloaded_after_its_round_lays_nothing_in_the_next(guest, table):
    table.play((0, 5, 5, 5))
    page = guest.get(table.play_link + "/go-down?round=1&seat=0").press("Mark as down")
    assert ("Round 1 is not being played" in page.text, table.game.play.down) == (True, set())


def test_cards_tapped_for_a_round_that_has_ended_are_not_judged_by_the_next(guest, table):
    address = table.play_link + "/go-down?round=1&cards=7h+7d+7s+9h+9d+9s"
    page = guest.get(address)
    table.play((0, 5, 5, 5))
    ended = ["Round 1 is not being played now, so nothing was changed."]
    assert guest.get(address).texts(".message p") == ended
    assert (page.press("Lay down").texts(".message p"), table.game.play.down) == (ended, set())


def test_a_meld_entered_again_after_its_round_is_not_judged_in_the_next(guest, both_down):
    page = guest.get(both_down.play_link + "/meld/0/again")
    both_down.play((0, 5, 5, 5)).do(WentDown(2, 0, (NINES, Procession(cards("3su 4su 5su 6su")))))
    said = page.press("Save meld").texts(".message p")
    assert said == ["Round 1 is not being played now, so nothing was changed."]


@pytest.mark.parametrize(
    ("choice", "kept"), [("Keep both", "Snowed in. Gran dealt."), ("Save note", "Gran dealt.")]
)
def test_a_second_phones_note_is_shown_beside_the_first(guest, table, choice, kept):
    page = guest.get(table.play_link + "/summary")
    table.do(NoteWritten("Snowed in."))
    page = page.press("Save note", note="Gran dealt.")
    assert page.texts("#note, #other-note") == ["Gran dealt.", "Theirs: Snowed in."]
    assert table.game.note == "Snowed in."
    assert [page.press(choice).status for _ in range(2)] == [200, 200]
    assert table.game.note == kept


def test_a_stale_menu_stops_no_later_round_and_says_if_the_game_was_stopped_otherwise(guest, table):
    menu = guest.get(table.play((0, 5, 5, 5)).play_link + "/menu")
    table.play((0, 5, 5, 5))
    menu.press("Stop, and count")
    assert not table.game.is_over
    table.do(Stopped(False))
    assert "already over, and does not count" in menu.press("Stop, and count").text


def test_a_stale_menu_does_not_reopen_a_later_ending(guest, table):
    menu = guest.get(table.play((0, 100, 100, 100)).play_link + "/menu")
    table.do(Reopened()).play((0, 105, 100, 100))
    assert "not reopened" in menu.press("Reopen").text
    assert table.totals == [0, 105, 100, 100]


def test_who_is_the_head_changes_nothing_in_a_later_round_or_on_a_second_tap(guest, table):
    page = guest.get(table.play_link + "/head")
    page.press("Cy")
    table.do(HeadSet(1, 3))
    page.press("Cy")
    assert table.game.head == 3
    table.play((0, 5, 5, 5))
    page.press("Di")
    assert table.game.play.head is None


def test_a_new_limit_is_previewed_again_if_it_would_now_eliminate_someone_else(guest, table):
    table.play((0, 60, 40, 5))
    page = guest.get(table.play_link + "/house-rules").press("Save rules", limit="50")
    table.play((0, 5, 20, 5))
    page = page.press("Save rules")
    assert ("Cy" in page.texts("[role=alert]")[0], table.game.rules.limit) == (True, 100)
    page.press("Save rules")
    assert table.game.rules.limit == 50


def test_a_merged_players_page_never_acts_on_the_newcomer_with_their_id(owner, new_game, store):
    game = new_game(players=["Ann", "Bo", "Cy"])
    new_game(players=["Ann", "Bo", "Cyril"])
    cy, cyril = (player(store.database, game.household, name).id for name in ("Cy", "Cyril"))
    page = owner.get(f"/players/{cyril}/rename")
    assert [page.press("Merge", into=cy).path for _ in range(2)] == [f"/players/{cy}"] * 2
    new_game(players=["Ann", "Bo", "Eve"])
    page.press("Retire")
    page.press("Rename everywhere", name="Cyrus")
    page.press("Merge", into=cy)
    left = [(each.name, each.retired) for each in all_players(store.database, game.household.id)]
    assert left == [("Ann", False), ("Bo", False), ("Cy", False), ("Eve", False)]


@pytest.mark.parametrize(
    ("path", "button", "typed", "left_out"),
    [
        ("/menu", "Stop, without", {}, "round"),
        ("/menu", "Stop, without", {}, "counted"),
        ("/penalty", "Save", {"seat": "1", "points": "5"}, "round"),
        ("/penalty", "Save", {"seat": "1", "points": "5"}, "had"),
        ("/house-rules", "Save rules", {"limit": "200"}, "was-limit"),
        ("/summary", "Save note", {"note": "Snow"}, "was_note"),
    ],
)
def test_a_form_must_say_what_its_page_showed(guest, table, path, button, typed, left_out):
    page, before = guest.get(table.play_link + path), table.game
    assert page.press(button, **typed, **{left_out: []}).status == 400
    assert table.game == before
    assert page.press(button, **typed).status == 200
    assert table.game != before
