"""Whose turn and whose deal it is when people sit out, come and go, and what they are called."""

from dataclasses import replace

import pytest

from models.households.players import all_players, rename_player
from rules.errors import Illegal
from rules.game import events
from rules.game.arrivals import Timing
from rules.game.scores import SITS_OUT
from rules.variants.games import KNOCKOUT
from rules.wording.previews import correction_preview
from tests.support.games import correction

BO_SITS_OUT = events.ScoreEntered(1, events.Entry(1, SITS_OUT))
ED_WAITS = events.Joined("Ed", 0, None, Timing.NEXT_ROUND)


def players(phone, game):
    return phone.get(game.play_link + "/players")


def test_the_turn_passes_over_whoever_sits_out_and_a_redeal_leaves_them_out(guest, table):
    table.do(BO_SITS_OUT, events.HeadPassed(1, 0))
    assert table.game.head == 2
    table.do(events.Redealt(1, 1))
    for link in (table.play_link, table.watch_link):
        page = guest.get(link)
        assert "sits out" in page.texts("#seat-1")[0]
        assert "score missing" not in page.text
    assert (table.game.head, table.game.next_head) == (0, 2)
    assert guest.get(table.play_link).press("Next Head").texts(".head-name") == ["Cy"]


@pytest.mark.parametrize(
    "event", [events.HeadSet(1, 1), events.WentDown(1, 1), events.DiscardsTaken(1, 0, 1, 1)]
)
def test_whoever_sits_out_takes_no_part(table, event):
    with pytest.raises(Illegal, match="Bo sits out"):
        table.do(BO_SITS_OUT, event)


@pytest.mark.parametrize(
    ("answer", "dealers"), [("Yes, Ann has dealt", (0, 1)), ("Not yet, Bo will deal", (1, 2))]
)
def test_leaving_asks_whether_the_cards_are_dealt(guest, table, answer, dealers):
    players(guest, table.play((0, 5, 5, 5))).press("Leaves: Ann").press(answer)
    game = table.play((None, 0, 5, 5)).game
    assert (game.standings.rounds[1].round.dealer, game.dealer) == dealers
    assert len(guest.get(table.play_link + "/sheet").texts("td .dealt")) == 2


def test_whoever_buys_back_before_the_deal_keeps_their_turn_to_deal(guest, new_game):
    game = new_game(rounds=[(0, 90, 5, 5), (0, 10, 5, 5)])
    guest.get(game.play_link).press("Allow buying back in").press("Buy Bo back in before the deal")
    assert game.game.dealer == 1


def test_a_correction_says_that_it_moves_the_deal(new_game):
    game = new_game(replace(KNOCKOUT, buy_back=True), rounds=[(0, 90, 5, 5), (0, 5, 5, 5)]).game
    change = correction(game, 2, {1: 10})
    assert "Cy deals round 3 instead of Bo." in correction_preview(game, change).fates
    assert "deals" not in correction_preview(game, replace(change, timing=Timing.NEXT_ROUND)).fates


def test_a_lower_limit_leaves_the_deal_with_whoever_has_already_dealt(guest, new_game):
    game = new_game(rounds=[(90, 0, 5, 5)])
    page = guest.get(game.play_link + "/house-rules").press("Save rules", limit="80")
    assert "Bo deals round 2 instead of Ann." in page.text
    page.press("Save: Ann has already dealt")
    assert (game.game.playing, game.game.dealer) == ([1, 2, 3], 0)


@pytest.mark.parametrize("timing", [Timing.AS_TRACKED, Timing.NEXT_ROUND])
def test_whoever_comes_straight_back_keeps_their_total(guest, table, timing):
    page = players(guest, table.play((0, 90, 5, 10)).do(events.Left(3, timing)))
    assert page.texts("button[name=timing]")[0].endswith("on 10")
    page.press("Di comes back")
    assert (table.totals[3], table.game.playing) == (10, [0, 1, 2, 3])
    assert table.do(correction(table.game, 1, {3: 5})).totals[3] == 5


def test_whoever_misses_a_round_comes_back_on_the_highest_total(table):
    table.play((0, 90, 5, 10)).do(events.Left(3), events.Returned(3, timing=Timing.NEXT_ROUND))
    assert table.play((5, 0, 5)).totals[3] == 90


@pytest.mark.parametrize("names", [("Bo", "Cy", "Di", "Ed"), ("Bo", "Ann", "Cy", "Di")])
def test_names_are_passed_along_or_swapped_in_one_step(guest, table, names):
    players(guest, table).press("Save names", **{f"name-{s}": n for s, n in enumerate(names)})
    assert (table.game.names, table.log.event_count) == (names, 2)


def test_one_refused_name_stores_none_and_keeps_all_that_were_typed(guest, table):
    page = players(guest, table).press("Save names", **{"name-0": "Annie", "name-1": "Cy"})
    assert (page.value("name-0"), page.value("name-1"), table.log.event_count) == ("Annie", "Cy", 1)


def test_a_waiting_joiners_name_is_corrected(guest, table):
    players(guest, table.do(ED_WAITS)).press("Save names", **{"name-4": "Eddie"})
    assert table.play((0, 5, 5, 5)).game.names[4] == "Eddie"


@pytest.mark.parametrize("rounds", [[], [(0, 5, 5, 5)]])
def test_rename_everywhere_reaches_a_joiner_and_undo_keeps_the_name(table, new_game, store, rounds):
    new_game(players=("Ed", "Flo", "Gus"))
    table.do(ED_WAITS, events.HeadPassed(1, 0)).play(*rounds)
    ed = next(p for p in all_players(store.database, table.household.id) if p.name == "Ed")
    rename_player(store, table.household, ed.id, "Eddie")
    assert table.game.taken_names[4] == "Eddie"
    assert table.do(events.Undone(table.log.done.sequence)).game.waiting_as("Eddie")


def test_a_second_redeal_counts_but_a_second_tap_does_not(guest, table):
    for redeals in (1, 2):
        menu, other_menu = (guest.get(table.play_link + "/menu") for _ in range(2))
        for page in (menu, menu, other_menu):
            page.press("Redeal this round")
        assert table.game.play.redeals == redeals
