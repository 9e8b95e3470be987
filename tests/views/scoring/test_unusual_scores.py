"""Kept scores, going down at their own pace, games with no cards, and stale pages."""

from dataclasses import replace

import pytest

from rules.game.events import Entry, PlayChanged, ScoreEntered
from rules.game.scores import Score
from rules.variants.games import SHANGHAI
from rules.variants.ruleset import Ending
from rules.variants.score_only import score_only
from tests.support.own_rules import OWN_PACE
from tests.support.phone import JSON
from tests.views.scoring.test_score import open_scores, points, reading, send

RUMMY_500 = replace(
    score_only("Rummy 500", highest_wins=True), ending=Ending.FIRST_TO_LIMIT, limit=500
)


def said(phone, game, text):
    query = {"text": text, "seat": list(game.game.order)}
    return phone.get(game.play_link + "/said", query_string=query).response.json


def completed(game):
    return [player.completed for player in game.game.standings.players]


@pytest.mark.parametrize(("figure", "reason"), [(12, "in fives"), (-10, "less than 0")])
def test_an_unusual_score_is_asked_about_once_and_kept(guest, table, figure, reason):
    page = open_scores(guest, table).press("Save round", **points(0, figure, 5, 5))
    assert (reason in page.text, 1 in table.game.entries) == (True, False)
    page = page.press("Keep it")
    assert ("Change the card values" in page.text, table.game.play.number) == (figure == 12, 1)
    page.press("Save round")
    assert table.game.lines[0].scores[1] == Score(figure, kept=True)


def test_keep_it_keeps_only_the_figure_that_was_asked_about(guest, table):
    assert send(guest, table, 1, 13, **{"s1-kept": 12})["errors"]["1"]["mayKeep"]
    send(guest, table, 1, 15, **{"s1-kept": 15})
    assert table.game.entries == {1: Score(15)}


def test_a_correction_keeps_a_12_and_two_zeros(guest, table):
    page = guest.get(table.play((0, 5, 5, 5)).play_link + "/round/1")
    page.press("See what", **points(0, 12, 0)).press("Keep it").press("Keep it and save")
    assert table.totals == [0, 12, 0, 5]


def test_a_correction_counts_cards_at_the_values_of_its_round(guest, new_game):
    game = new_game(SHANGHAI, 2, [(0, 5)])
    game.do(PlayChanged(2, (7,) * len(SHANGHAI.card_points), SHANGHAI.contracts[1:]))
    assert [reading(guest, game, "king", round=n)["points"] for n in (1, 2)] == ["10", "7"]
    page = guest.get(game.play_link + "/round/1")
    page.press("See what", **{"s1-cards": "king"}).press("Save correction")
    assert game.totals == [0, 10]


@pytest.mark.parametrize(
    ("path", "back"), [("score/2", "Score round 2"), ("round/1", "Correct round 1")]
)
def test_a_penalty_comes_back_to_the_round_that_it_counts_with(guest, table, path, back):
    page = guest.get(f"{table.play((0, 5, 5, 5)).play_link}/{path}").follow("Penalty")
    assert page.first("#round [selected]")["value"] == path[-1]
    assert page.press("Save", seat=1, points=20).texts("h1") == [back]
    assert table.totals == [0, 25, 5, 5]


def test_only_those_marked_as_down_move_on_and_a_correction_changes_it(guest, new_game):
    game = new_game(OWN_PACE, 3)
    page = open_scores(guest, game).press("See what", **points(0, 5, 10), **{"s1-down": "yes"})
    assert "Ann and Bo move on." in page.text
    page.press("Save round")
    assert completed(game) == [1, 1, 0]
    page = guest.get(game.play_link + "/round/1")
    page = page.press("See what", **{"s1-down": "no", "s2-down": "yes"})
    assert "Bo did not go down. Cy went down. Bo is now on contract 1." in page.text
    page.press("Save correction")
    assert completed(game) == [1, 0, 1]


def test_a_save_that_never_asked_who_went_down_saves_nothing(guest, new_game):
    game = new_game(OWN_PACE, 2)
    send(guest, game, 0, 0)
    assert send(guest, game, 1, 5, save="yes", **{"shown-0": "0:"})["refusal"] == "Who went down?"


def test_a_game_with_no_cards_takes_totals_and_follows_its_winner(guest, new_game):
    game = new_game(RUMMY_500, 3, [(400, 0, 0)])
    page = open_scores(guest, game)
    assert not page.select("#cards, #s0-cards, [data-step=total], [data-step=mode]")
    state = guest.get(game.play_link + "/score/2", headers=JSON).response.json
    assert state["players"]["0"]["hint"] == "Has 400. 100 more ends the game."
    page = page.press("See what", **points(103, -20, 0))
    assert "That ends the game. Ann wins with 503." in page.text


@pytest.mark.parametrize(
    ("text", "figures"),
    [
        ("Ann minus twenty, Bo -7, Cy zero", ["−20", "−7", "0"]),
        ("12 -7 0", ["12", "−7", "0"]),
        ("Ann two kings, Bo went out, Cy-10", []),
    ],
)
def test_with_no_cards_only_plain_totals_are_said(guest, new_game, text, figures):
    read = said(guest, new_game(RUMMY_500, 3), text)
    assert [score["points"] for score in read["scores"].values()] == figures
    assert len(read["faults"]) == 3 - len(figures)


def test_an_unusual_score_is_said_with_its_doubt(guest, table):
    scores = said(guest, table, "Ann 12, Bo 15")["scores"]
    assert ("in fives" in scores["0"]["doubt"], scores["1"]["doubt"]) == (True, "")


@pytest.mark.parametrize("deal", [{}, {"s1-redeals": ""}])
def test_an_entry_must_say_which_deal_it_is_for(guest, table, deal):
    fields = {"s1-points": 5, "s1-seen": "", **deal}
    answer = guest.post(table.play_link + "/score/1", fields, headers=JSON).response.json
    assert (answer["errors"]["1"]["isOfOldDeal"], table.game.entries) == (True, {})


def test_a_plain_page_does_not_save_on_a_score_that_was_changed_meanwhile(guest, table):
    page = open_scores(guest, table).press("See what", **points(0, 5, 5, 5))
    table.do(ScoreEntered(1, Entry(3, Score(45), Score(5))))
    page = page.press("Save round")
    assert ("since entered Di 45" in page.text, page.value("s3-points")) == (True, "45")
    unshown = guest.post(table.play_link + "/score/1", {"save": "yes"}, headers=JSON)
    assert not unshown.response.json["closed"]
    page.press("Save round")
    assert table.totals == [0, 5, 5, 45]
