"""People come and go in mid-round, sit out, and earn penalties."""

import csv
from dataclasses import replace

import pytest

from models.households.players import rename_player
from rules.game.events import (
    BoughtBack,
    Joined,
    Left,
    Renamed,
    RulesChanged,
    SolasighFreed,
    Undone,
    WentDown,
)
from rules.referee.melds import Bundle
from rules.variants.games import KNOCKOUT, LUMINESE
from tests.support.games import correction
from tests.support.notation import cards
from tests.support.record_book import player

EVE = {"join-name": "Eve"}
SEVENS, NINES = Bundle(cards("7su 7au S")), Bundle(cards("9su 9au 9wi"))


@pytest.fixture
def mid_round(new_game):
    """Ann deals round 2, and Cy is down."""
    game = new_game(replace(KNOCKOUT, buy_back=True), rounds=[(0, 10, 40, 100)])
    return game.do(WentDown(2, 2))


def players(phone, game):
    return phone.get(game.play_link + "/players")


def score(phone, game, *figures, **more):
    typed = {f"s{seat}-points": figure for seat, figure in enumerate(figures) if figure is not None}
    return phone.get(game.play_link).follow("Score round").press("See what", **typed, **more)


def dealers(game):
    return [*(row.round.dealer for row in game.game.standings.rounds), game.game.dealer]


def test_a_joiner_waits_and_takes_her_total_when_the_round_is_saved(guest, mid_round):
    table = players(guest, mid_round).press("Add player", **EVE)
    assert "Ann deals 8" in table.text
    assert table.texts(".waits p") == ["Eve is waiting for round 3."]
    preview = score(guest, mid_round, 5, 50, 0)
    assert "Eve comes in on 60." in preview.text
    preview.press("Save round")
    assert (mid_round.totals, dealers(mid_round)) == ([5, 60, 40, 100, 60], [3, 0, 1])


def test_the_table_can_say_that_she_was_dealt_in_after_all(guest, mid_round):
    table = players(guest, mid_round).press("Add player", **EVE)
    for _ in range(2):
        table.press("Deal in Eve")
    assert (mid_round.game.playing, mid_round.totals[4], mid_round.game.dealer) == (
        [0, 1, 2, 4],
        40,
        0,
    )


def test_a_table_that_tracks_nothing_can_say_that_the_cards_are_dealt(guest, table):
    players(guest, table.play((0, 5, 5, 5))).press("Add player", **EVE, timing="next_round")
    assert (table.game.playing, table.game.dealer) == ([0, 1, 2, 3], 0)


def test_a_choice_to_wait_that_was_made_for_an_earlier_round_is_not_held_to(guest, mid_round):
    form = players(guest, mid_round)
    mid_round.play((5, 5, 0))
    form.press("Add player", **EVE)
    assert (mid_round.game.waiting, mid_round.game.names[4]) == ([], "Eve")


def test_someone_who_waits_can_change_their_mind(guest, mid_round):
    players(guest, mid_round.do(Joined("Eve", 0))).press("Not coming: Eve")
    assert len(mid_round.play((5, 5, 0)).totals) == 4


def test_a_buy_back_in_mid_round_waits(guest, mid_round):
    guest.get(mid_round.play_link).press("Buy Di back in")
    assert (mid_round.play((5, 50, 0)).totals, dealers(mid_round)) == ([5, 60, 40, 60], [3, 0, 1])


def test_a_player_whom_a_correction_brings_back_waits(guest, mid_round):
    preview = guest.get(mid_round.play_link + "/round/1").press("See what", **{"s3-points": 10})
    assert "Di is back in the game, but holds no cards in this round" in preview.text
    preview.press("Save correction")
    assert (mid_round.play((5, 50, 0)).totals, dealers(mid_round)) == ([5, 60, 40, 60], [3, 0, 1])


def test_a_correction_can_say_that_they_were_dealt_in(guest, mid_round):
    preview = guest.get(mid_round.play_link + "/round/1").press("See what", **{"s3-points": 10})
    preview.press("Back in this round")
    assert (mid_round.game.playing, mid_round.totals[3]) == ([0, 1, 2, 3], 10)


def test_a_dealer_who_leaves_has_still_dealt_and_the_deal_passes_left_of_her(guest, mid_round):
    players(guest, mid_round).press("Leaves: Ann")
    assert dealers(mid_round.play((None, 5, 0))) == [3, 0, 1]


@pytest.mark.parametrize(("left_on", "back_on"), [(5, 30), (60, 60)])
def test_a_leaver_comes_back_like_a_joiner_but_never_on_less(guest, table, left_on, back_on):
    table.play((0, left_on, 25, 5)).do(Left(1)).play((0, None, 5, 5))
    players(guest, table).press("Add player", **{"join-name": "bo"})
    assert (table.totals, table.game.playing) == ([0, back_on, 30, 10], [0, 1, 2, 3])


def test_play_again_seats_whoever_waits_and_not_whoever_left(guest, table, store):
    table.do(Left(1), WentDown(1, 0), Joined("Eve", 3)).play((0, None, 100, 100))
    again = guest.get(table.play_link).press("Play again")
    assert again.texts(".totals b bdi") == ["Ann", "Cy", "Di", "Eve"]
    assert "Eve deals" in again.text


@pytest.mark.parametrize(("is_free", "cost"), [(False, 45), (True, 0)])
def test_sitting_out_is_marked_and_is_not_going_out(guest, new_game, is_free, cost):
    game = new_game(replace(KNOCKOUT, sitting_out_is_free=is_free))
    score(guest, game, 0, None, 45, 5, **{"s1-sits_out": "y"}).press("Save round")
    sheet = guest.get(game.play_link + "/sheet")
    assert game.totals == [0, cost, 45, 5]
    assert [mark["aria-label"] for mark in sheet.select(".mark")] == ["went out", "sat out"]


def test_at_least_two_play_each_round(guest, new_game):
    both = {"s1-sits_out": "y", "s2-sits_out": "y"}
    assert "At least two players" in score(guest, new_game(players=3), 0, **both).text


def give(phone, game, **fields):
    return phone.get(game.play_link + "/menu").follow("Penalty or bonus").press("Save", **fields)


def test_a_penalty_is_a_line_of_its_own_and_counts_toward_the_limit_with_its_round(guest, table):
    give(guest, table.play((0, 90, 5, 5)), seat=1, points=15, round=2, reason="=Peeked")
    assert (table.totals[1], table.game.playing) == (105, [0, 1, 2, 3])
    assert "Bo: penalty +15 (=Peeked), now on 105" in guest.get(table.play_link + "/sheet").text
    assert table.play((5, 0, 5, 5)).game.playing == [0, 2, 3]
    rows = list(csv.reader(guest.get(table.play_link + "/scores.csv").response.text.splitlines()))
    assert rows[2] == ["", "", "15", "", "", "", "Bo's penalty: =Peeked"]


def test_one_penalty_from_two_phones_is_given_once(guest, owner, table):
    for page in [phone.get(table.play_link + "/penalty") for phone in (guest, owner)]:
        page.press("Save", seat=2, kind="bonus", points=10)
    assert table.totals == [0, 0, -10, 0]


def test_a_penalty_is_taken_off_after_a_preview_of_whom_that_brings_back(guest, table):
    give(guest, table, seat=1, points=50)
    line = guest.get(table.play((0, 60, 5, 5)).play_link + "/sheet").follow("Correct the penalty")
    preview = line.press("Take it off")
    assert ("Bo is back in the game" in preview.text, table.totals[1]) == (True, 110)
    preview.press("Take it off")
    assert (table.totals[1], table.game.playing) == (60, [0, 1, 2, 3])


def test_a_redeal_clears_the_melds_and_the_turn_and_keeps_the_dealer(guest, table):
    stale = guest.get(table.play_link)
    guest.get(table.do(WentDown(1, 2, (SEVENS, NINES))).play_link + "/menu").press("Redeal")
    after = stale.press("Next Head")
    assert (after.texts(".head-name"), after.texts(".laid"), table.game.dealer) == (
        ["Ann starts"],
        [],
        3,
    )


def test_the_first_elimination_alone_brings_the_offer_of_a_longer_game(guest, new_game):
    game = new_game(players=5)
    offers = [
        guest.get(game.play(points).play_link).texts("#second-chance button")
        for points in ((0, 5, 5, 5, 5), (0, 5, 5, 5, 100), (0, 5, 5, 100))
    ]
    assert offers == [[], ["Raise the limit to 250", "Allow buying back in"], []]


def test_taking_the_offer_brings_the_player_back_and_it_is_not_made_again(guest, table):
    guest.get(table.play((0, 5, 5, 100)).play_link).press("Raise the limit")
    assert table.game.playing == [0, 1, 2, 3]
    assert guest.get(table.play((0, 5, 5, 150)).play_link).texts("#second-chance") == []


def test_two_who_choose_a_luminese_game_are_told_what_two_can_play(guest):
    page = guest.get("/").press("Start game", player=["Ann", "Bo"], game=LUMINESE.game)
    assert "For 2, try Rumino" in page.texts("#name-error")[0]
    assert "Rumino" in page.texts("#name-error")[0]


def test_one_rename_saves_every_name_that_was_typed(guest, table):
    players(guest, table).press("Save names", **{"name-0": "Bo", "name-1": "Bob", "name-3": "Dee"})
    assert table.game.names == ("Bo", "Bob", "Cy", "Dee")


def test_undo_never_seats_two_players_under_one_name(guest, table, store):
    table.do(Renamed(1, "Bob"))
    rename_player(store, table.household, player(store.database, table.household, "Cy").id, "Bo")
    assert "two players called Bo" in guest.get(table.play_link).press("Undo").text
    assert table.game.names == ("Ann", "Bob", "Bo", "Di")


def test_a_player_who_has_left_no_longer_has_to_go_down(guest, table):
    table.do(WentDown(1, 0, (SEVENS, NINES)), SolasighFreed(1, 0, SEVENS, 1, cards("7wi")[0], 2))
    assert "must go down" in guest.get(table.play_link).text
    assert "must go down" not in guest.get(table.do(Left(1)).play_link).text


def test_a_lowered_limit_eliminates_a_joiner_above_it_until_it_is_raised_again(table):
    table.play((0, 5, 5, 5)).do(Joined("Eve", 3, 90), RulesChanged(limit=80))
    assert table.game.playing == [0, 1, 2, 3]
    assert table.do(RulesChanged(limit=100)).game.playing == [0, 1, 2, 3, 4]


def test_a_buy_back_that_a_correction_makes_needless_is_not_spent(mid_round):
    mid_round.do(BoughtBack(3))
    mid_round.do(correction(mid_round.game, 1, {3: 10})).play((5, 5, 0))
    assert (mid_round.totals[3], mid_round.game.standings.players[3].bought_back) == (40, False)


def test_two_who_wait_for_the_same_place_sit_in_the_order_in_which_they_came(mid_round):
    game = mid_round.do(Joined("Eve", 3), Joined("Finn", 3)).play((5, 5, 0)).game
    assert [game.names[seat] for seat in game.order[-2:]] == ["Eve", "Finn"]


@pytest.mark.parametrize(("choice", "playing"), [("Back in this", 4), ("Back from the next", 3)])
def test_a_raised_limit_keeps_the_choice_of_when_a_player_is_back(guest, table, choice, playing):
    rules = guest.get(table.play((0, 5, 5, 100)).play_link + "/house-rules")
    rules.press("Save rules", limit="250").press(choice)
    assert (table.game.rules.limit, len(table.game.playing)) == (250, playing)


def test_nobody_comes_back_on_a_total_that_has_reached_the_limit(guest, table):
    table.do(Joined("Eve", 3, 90), Left(4), RulesChanged(limit=50))
    assert "not below the limit" in players(guest, table).press("Add player", **EVE).text


def test_a_stale_page_does_not_send_home_whoever_has_taken_the_seat(guest, table):
    page = players(guest, table.do(Joined("Eve", 3)))
    table.do(Undone(table.log.event_count), Joined("Finn", 3))
    page.press("Leaves: Eve")
    assert table.game.playing == [0, 1, 2, 3, 4]


def test_a_joiner_who_is_dealt_in_leaves_the_dealer_as_the_table_showed_it(guest, table):
    players(guest, table.play((0, 5, 5, 5))).press("Add player", **EVE)
    assert (table.game.playing, table.game.dealer) == ([0, 1, 2, 3, 4], 0)
    assert not table.game.is_under_way


def test_a_penalty_falls_on_nobody_until_a_player_is_chosen(guest, table):
    page = give(guest, table, points=10)
    assert ("Choose one of the players." in page.texts(".error"), table.totals) == (True, [0] * 4)
