"""Changing the card values, the rounds still to come and the stakes in mid-game."""

from dataclasses import replace

import pytest

from rules.cards.card import Rank
from rules.variants.contracts import CONTRACTS, Contract
from rules.variants.games import KNOCKOUT, LUMINESE, RUMINO
from rules.variants.score_only import score_only

SAVE = "Save for this game"


def opened(phone, game, query=""):
    return phone.get(f"{game.play_link}/cards-and-rounds{query}")


@pytest.mark.parametrize("rules", [KNOCKOUT, RUMINO], ids=["Knockout", "Rumino"])
def test_card_values_change_once_and_nothing_else_does(guest, new_game, rules):
    game = new_game(rules)
    form = guest.get(game.play_link + "/house-rules").follow("Card values")
    form.press(SAVE)
    assert game.log.event_count == 1
    assert [form.press(SAVE, **{"points-13": "50"}).status for _ in range(2)] == [200, 200]
    assert game.game.rules == replace(rules, card_points=(*rules.card_points[:-1], 50))
    assert game.log.event_count == 2


def test_the_score_screen_gets_its_phone_back(guest, table):
    after = opened(guest, table, "?back=score").press(SAVE, **{"points-1": "2"})
    assert after.path == table.play_link + "/score/1"
    assert table.game.rules.card_points[Rank.TWO] == 2


def test_only_the_rounds_still_to_come_are_offered_and_changed(guest, new_game):
    game = new_game(LUMINESE, rounds=[(0, 5, 5, 5)] * 5)
    form = opened(guest, game).press("Add a round", **{"rounds-0-played": []})
    assert form.texts(".says .quiet:first-child") == ["–", "6", "7"]
    form.press(SAVE, **{"rounds-2-words": "five pairs"})
    last = Contract(13, words="five pairs")
    assert game.game.rules.contracts == (*CONTRACTS[:5], CONTRACTS[6], last)


@pytest.mark.parametrize(
    ("typed", "beside", "reason"),
    [
        ({"rounds-0-played": [], "rounds-1-played": []}, "rounds", "at least one round"),
        ({"rounds-1-words": "x" * 61}, "rounds-1-words", "60 characters"),
        ({"rounds-1-melds-3": "run-13"}, "rounds-1-played", "these melds need 25"),
        ({"points-3": "many"}, "points-3", "not a whole number"),
    ],
)
def test_a_fault_stands_beside_its_field(guest, new_game, typed, beside, reason):
    game = new_game(LUMINESE, rounds=[(0, 5, 5, 5)] * 5)
    (message,) = opened(guest, game).press(SAVE, **typed).texts(f"#{beside}-error")
    assert (reason in message, game.game.rules) == (True, LUMINESE)


def test_a_form_from_an_earlier_round_keeps_what_was_typed_and_asks_again(guest, table):
    stale = opened(guest, table)
    table.play((0, 5, 5, 5))
    again = stale.press(SAVE, **{"rounds-6-deal": "14"})
    assert ("moved on" in again.text, table.game.rules) == (True, KNOCKOUT)
    again.press(SAVE)
    assert table.game.rules.contracts == (*CONTRACTS[:6], replace(CONTRACTS[6], dealt=14))


def test_the_stakes_and_buying_back_change_without_undoing_another_phones_change(guest, table):
    one, other = (guest.get(table.play_link + "/house-rules") for _ in range(2))
    one.press("Save rules", ante="0.50")
    other.press("Save rules", buy_back="any", buy_back_price="2")
    assert table.game.rules == replace(KNOCKOUT, ante=50, buy_back="any", buy_back_price=200)


def test_a_game_without_cards_has_only_its_house_rules(guest, new_game):
    page = opened(guest, new_game(score_only("Rummy 500", highest_wins=True)))
    assert (page.texts("h1"), page.texts("h2, .links a")) == (["House rules"], [])
