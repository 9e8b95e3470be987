"""Scoring by each game's own points, on the plain page and through the count."""

import re
from dataclasses import replace

import pytest

from rules.game.scores import Score
from rules.variants.games import CONTINENTAL, CONTRACT_RUMMY, SHANGHAI
from rules.variants.own_rules import OwnRules
from tests.support.notation import cards

LUMINESE_WORD = re.compile(r"solasigh|knight|consort|monarch|court\b|\bhead\b|za ne", re.IGNORECASE)


def ours(points, **changes):
    own = replace(OwnRules.of(CONTRACT_RUMMY), name="Ours", points=points, **changes)
    return own.onto(CONTRACT_RUMMY)


FREE_TWOS = ours((11, 0, 3, 4, 5, 6, 7, 8, 9, 10, 12, 13, 14, 25), wild_twos=True)
DEAR = ours((100,) * 14)


def save(phone, game, *scores, path="score/1", button="Save"):
    """A figure is a total, and text is cards."""
    fields = {f"s{seat}-{name}": "" for seat in range(len(scores)) for name in ("points", "cards")}
    for seat, score in enumerate(scores):
        fields[f"s{seat}-{'cards' if isinstance(score, str) else 'points'}"] = str(score)
    page = phone.get(f"{game.play_link}/{path}").press(button, **fields)
    return page.press(button) if page.texts(".reading") else page


@pytest.mark.parametrize(
    ("rules", "points"), [(CONTRACT_RUMMY, 49), (CONTINENTAL, 89), (SHANGHAI, 55), (FREE_TWOS, 57)]
)
def test_typed_cards_are_counted_at_the_games_own_points(guest, new_game, rules, points):
    game, hand = new_game(rules, 2), "an ace, a 2, a 7, a king and a joker"
    reading = guest.get(f"{game.play_link}/count?cards={hand}").response.json
    assert reading["words"] == f"{points} points: an ace, a 2, a 7, a king and a joker."
    save(guest, game, 0, hand)
    assert game.totals == [0, points]


@pytest.mark.parametrize("rules", [CONTRACT_RUMMY, CONTINENTAL, FREE_TWOS])
def test_a_score_of_23_is_saved_and_corrected(guest, new_game, rules):
    game = new_game(rules, 2)
    save(guest, game, 0, 23)
    assert game.totals == [0, 23]
    save(guest, game, 0, 32, path="round/1", button="See what").press("Save correction")
    assert game.totals == [0, 32]


def test_where_every_card_counts_in_fives_23_is_questioned(guest, new_game):
    page = save(guest, new_game(SHANGHAI, 2), 0, 23)
    assert (page.status, page.value("s1-points")) == (422, "23")
    assert "23 is not a usual score" in page.text


@pytest.mark.parametrize(("rules", "most"), [(CONTINENTAL, 2000), (DEAR, 6000)])
def test_a_score_passes_2000_only_where_a_hand_can(guest, new_game, rules, most):
    game = new_game(rules, 2)
    assert f"at most {most:,} points" in save(guest, game, 0, most + 5).text
    save(guest, game, 0, most)
    assert game.totals == [0, most]


def test_a_hand_that_is_worth_nothing_did_not_go_out(guest, new_game):
    game = new_game(FREE_TWOS, 3)
    assert "If a hand is worth 0, count its cards" in save(guest, game, 0, 0, 7).text
    save(guest, game, 0, "two twos", 7)
    assert game.game.lines[0].scores == {0: Score(0), 1: Score(0, cards=cards("2 2")), 2: Score(7)}
    sheet = guest.get(f"{game.play_link}/sheet")
    assert len(sheet.select("table [aria-label='went out']")) == 1


def test_a_correction_can_swap_who_went_out_and_who_held_nothing_of_worth(guest, new_game):
    game = new_game(FREE_TWOS, 2, rounds=[(0, Score(0, cards=cards("2")))])
    page = save(guest, game, "2", 0, path="round/1", button="See what")
    assert "Ann from 0 to 0 with cards left. Bo from 0 with cards left to 0" in page.text
    page.press("Save correction")
    assert game.game.lines[0].scores == {0: Score(0, cards=cards("2")), 1: Score(0)}


@pytest.mark.parametrize("rules", [CONTINENTAL, SHANGHAI, FREE_TWOS])
def test_the_score_screen_has_no_luminese_word(guest, new_game, rules):
    link = new_game(rules, 2).play_link
    screen = guest.get(f"{link}/score/1")
    said = [str(screen.first("#score-screen")), str(screen.first("#plain-form"))]
    for text in ("1, 5", "zz", "kings", "hearts", "9 jokers", "a 7"):
        reading = guest.get(f"{link}/count?cards={text}").response.json
        said.append(reading["words"] or reading["refusal"]["message"])
    assert "joker" in said[0]
    assert LUMINESE_WORD.findall(" ".join(said)) == []
