"""An edit of a family's own rules is offered to the games in progress that use them."""

from dataclasses import replace

import pytest

from models.households.households import home_household
from models.households.kept_rules import keep_rules
from rules.game.events import Stopped
from rules.variants.ruleset import Ending
from tests.support.own_rules import SUNDAY

KNOCKING = replace(SUNDAY, ending=Ending.ROUNDS_ELIMINATING)
APPLY = "Apply to this game"


@pytest.fixture
def edit(store, owner):
    keep_rules(store.database, home_household(store.database), KNOCKING, None)
    return lambda **typed: owner.get("/own-rules").follow("Edit").press("Keep these", **typed)


def test_what_was_edited_is_applied_once_and_the_tables_own_choices_stay(edit, new_game):
    began = replace(KNOCKING, limit=250)
    game = new_game(began, rounds=[(0, 5, 5, 5)])
    typed = {"points-13": "25", "rounds-0-deal": "9", "rounds-2-deal": "13"}
    offer = edit(buys="5", buy_back="any", **typed)
    assert "“Buys” is fixed once a game begins." in offer.text
    assert "already played stay" in offer.text
    assert ("Buying back in: any number of times" in offer.text, game.game.rules) == (True, began)
    assert [offer.press(APPLY).path for _ in range(2)] == [game.play_link] * 2
    assert game.game.rules == replace(
        began,
        buy_back="any",
        card_points=(*began.card_points[:-1], 25),
        contracts=(*began.contracts[:2], replace(began.contracts[2], dealt=13)),
    )


def test_a_lower_limit_says_whom_it_eliminates_and_asks_again_if_that_changes(edit, new_game):
    game = new_game(KNOCKING, rounds=[(0, 60, 5, 5)])
    offer = edit(limit="50")
    assert "Bo is eliminated" in offer.text
    game.play((0, 5, 50, 5))
    again = offer.press(APPLY)
    assert ("Cy is eliminated" in again.text, game.game.rules.limit) == (True, 100)
    again.press(APPLY)
    assert game.game.playing == [0, 3]


def test_an_edit_that_the_game_cannot_take_says_why(edit, new_game):
    new_game(KNOCKING, rounds=[(0, 5, 5, 5)] * 2)
    offer = edit(pace="own", **{"rounds-2-played": []})
    assert ("“Moving on” is fixed" in offer.text, "no round to play" in offer.text) == (True, True)
    assert not offer.has_button(APPLY)


def test_each_game_in_progress_is_offered_it_in_turn(edit, new_game):
    games = [new_game(KNOCKING) for _ in range(3)]
    games[0].do(Stopped(counted=False))
    edit(name="Monday", limit="200").press(APPLY).press(APPLY)
    assert [game.game.rules.limit for game in games] == [100, 200, 200]


def test_a_new_name_alone_is_not_offered(edit, new_game):
    new_game(KNOCKING)
    assert edit(name="Monday").path == "/"
