"""Play again: whom it seats, by which rules, and changing either."""

import json
from dataclasses import replace

import pytest

from models.households.kept_rules import keep_rules, remove_rules, rules_mark
from rules.game.events import Left, RulesChanged, Stopped
from rules.variants.games import KNOCKOUT, RUMINO
from rules.variants.own_rules import renamed
from tests.support.own_rules import SUNDAY
from tests.support.stored import WHOLE_GAME, StoredGame


@pytest.fixture
def finished(new_game):
    return new_game(rounds=WHOLE_GAME)


def change(phone, game):
    return phone.get(game.play_link).follow("Change players or game")


def opened(page, earlier):
    row = earlier.store.find(page.path.split("/")[2], watching=False)
    return StoredGame(earlier.store, earlier.household, row)


def test_the_players_and_the_game_can_change_and_the_board_follows(guest, finished):
    page = change(guest, finished).press("Remove Bo").press("Add player", name="Eve")
    second = opened(page.press("Start game", game="rumino"), finished)
    assert (second.game.names, second.game.rules) == (("Ann", "Cy", "Di", "Eve"), RUMINO)
    assert second.game.dealer == 0
    assert guest.get(finished.watch_link).follow("Join").path == second.watch_link


def test_a_second_tap_on_start_game_starts_no_second_game(guest, finished):
    page = change(guest, finished).press("Remove Bo")
    assert page.press("Start game").path == page.press("Start game").path != page.path


def test_a_change_that_another_phone_beat_is_kept_and_offered_the_new_game(guest, owner, finished):
    page = change(guest, finished).press("Remove Bo")
    theirs = owner.get(finished.play_link).press("Play again")
    page = page.press("Start game")
    assert "started already" in page.texts("#name-error")[0]
    assert page.texts("#seated bdi") == ["Ann", "Cy", "Di"]
    assert page.follow("Join").path == theirs.path


def test_a_guest_sees_none_of_the_households_other_players_or_rules(
    guest, owner, new_game, finished, store
):
    new_game(players=("Xerxes", "Yves", "Zed"))
    keep_rules(store.database, finished.household, renamed(SUNDAY, "Secret"), None)
    for phone, sees in ((guest, False), (owner, True)):
        text = change(phone, finished).text
        assert ("Xerxes" in text, "Secret" in text) == (sees, sees)


def test_play_again_seats_the_players_of_the_summary_in_view(guest, finished):
    second = opened(guest.get(finished.play_link).press("Play again"), finished)
    second.do(Left(1), Stopped(False))
    third = opened(guest.get(finished.play_link).press("Play again"), finished)
    assert third.game.names == ("Ann", "Bo", "Cy", "Di")
    assert guest.get(second.play_link).follow("Join").path == third.play_link


@pytest.mark.parametrize("name", [SUNDAY.title, "Monday"])
def test_play_again_takes_own_rules_as_they_are_now(guest, new_game, store, name):
    first = new_game(SUNDAY).do(Stopped(False))
    number = keep_rules(store.database, first.household, SUNDAY, None)
    edited = renamed(replace(SUNDAY, contracts=SUNDAY.contracts[:1]), name)
    keep_rules(store.database, first.household, edited, number, rules_mark(SUNDAY))
    for start in (
        lambda: guest.get(first.play_link).press("Play again"),
        lambda: change(guest, first).press("Start game"),
    ):
        rules = opened(start(), first).do(Stopped(False)).game.rules
        assert (rules.title, rules.contracts) == (name, edited.contracts)


def test_own_rules_that_are_unedited_or_removed_stay_as_the_game_ended(guest, new_game, store):
    first = new_game(SUNDAY).do(RulesChanged(limit=300), Stopped(False))
    number = keep_rules(store.database, first.household, SUNDAY, None)
    for _ in ("kept", "removed"):
        again = opened(guest.get(first.play_link).press("Play again"), first).do(Stopped(False))
        assert again.game.rules == first.game.rules
        remove_rules(store.database, first.household, number)


def test_each_game_remembers_its_own_limit_buying_back_and_stakes(owner, new_game):
    stakes = {"ante": "0.50", "buy_back_price": ""}
    game = new_game(replace(KNOCKOUT, buy_back=True, ante=50)).do(
        RulesChanged(limit=250), Stopped(False)
    )
    for page in (owner.get("/"), change(owner, game)):
        kept = {it["value"]: it["data-remembered"] for it in page.select("[name=game]")}
        assert page.value("limit") == "250"
        assert json.loads(kept["knockout"]) == dict(buy_back="yes", limit="250", **stakes)
        assert json.loads(kept["rumino"]) == dict(
            buy_back="no", limit="100", **dict.fromkeys(stakes, "")
        )


def test_play_again_follows_a_rename_of_rules_that_were_then_removed(guest, new_game, store):
    first = new_game(SUNDAY).do(Stopped(False))
    number = keep_rules(store.database, first.household, SUNDAY, None)
    monday = renamed(SUNDAY, "Monday")
    keep_rules(store.database, first.household, monday, number, rules_mark(SUNDAY))
    remove_rules(store.database, first.household, number)
    assert opened(guest.get(first.play_link).press("Play again"), first).game.rules == monday


def test_a_known_player_keeps_their_spelling_in_a_live_game(owner, finished):
    page = change(owner, finished).press("Remove Bo").press("Add player", name="BO")
    assert opened(page.press("Start game"), finished).game.names == ("Ann", "Cy", "Di", "Bo")
    assert page.press("Start game").path != page.path
    third = opened(owner.get("/").press("Start game", player=["ann", "bo", "eve"]), finished)
    assert third.game.names == ("Ann", "Bo", "eve")
    owner.get(third.play_link + "/players").press("Add player", **{"join-name": "cy"})
    assert third.game.taken_names[-1] == "Cy"
