"""Each kind of sentence, in games small enough to check by eye."""

from dataclasses import replace

from rules.game.events import DiscardsTaken, Joined, Left, Stopped
from rules.variants.games import KNOCKOUT, LUMINESE, RUMINO
from rules.wording.story import story
from tests.support.games import RUMINO_CALL, begin, correct, do, play
from tests.support.stored import WHOLE_GAME


def told(log):
    return dict(story(log.game))


def test_a_whole_game_is_told_in_a_few_sentences():
    assert told(begin(rounds=WHOLE_GAME)) == {
        "The lead": "It changed hands twice. Ann won it back in round 7.",
        "Streak": "Bo went out 3 rounds running.",
        "Heaviest hand": "Di in round 1 and Ann in round 4, 45 points each.",
        "Closest escape": "Bo in round 7, 5 short of the limit.",
    }


def test_there_is_no_story_before_the_first_round():
    assert told(begin()) == {}


def test_a_lead_that_was_never_lost_is_only_so_far_in_an_unfinished_game():
    log = begin(LUMINESE, 3, [(0, 5, 10), (0, 5, 10)])
    assert told(log)["The lead"] == "Nobody has been ahead of Ann after any round so far."
    assert told(do(log, Stopped(counted=True)))["The lead"] == "Ann led after every round."


def test_drawing_level_does_not_take_the_lead():
    log = begin(LUMINESE, 3, [(0, 5, 10), (5, 0, 10), (0, 5, 10)])
    log = do(log, Stopped(counted=True))
    assert told(log)["The lead"] == "Ann led or shared the lead after every round."


def test_one_change_of_lead_names_both_players():
    log = begin(LUMINESE, 3, [(0, 5, 10), (20, 0, 10)])
    assert told(log)["The lead"] == "Bo took it from Ann in round 2."


def test_a_rumino_wins_without_taking_the_lead():
    log = begin(RUMINO, 2, [(2, 20), (3, 30), (None, RUMINO_CALL)])
    assert told(log)["The lead"] == "Nobody was ahead of Ann after any round before the Rumino."
    assert told(log)["Comeback"] == "Bo was 45 behind after round 2, and still won."


def test_a_comeback_is_from_the_furthest_behind_and_needs_a_winner_or_leader():
    log = begin(LUMINESE, 3, [(0, 30, 40), (0, 10, 10), (60, 0, 10)])
    assert told(log)["Comeback"] == "Bo was 40 behind after round 2, and now leads."
    assert "Comeback" not in told(do(log, Stopped(counted=False)))


def test_the_leader_going_home_is_nobodys_comeback():
    assert "Comeback" not in told(do(begin(rounds=[(0, 30, 40, 50)]), Left(0)))


def test_a_joiner_is_not_behind_in_rounds_before_they_came():
    log = do(begin(LUMINESE, 3, [(0, 30, 40)]), Joined("Di", 2, total=5))
    assert "Comeback" not in told(play(log, (50, 50, 50, 0)))


def test_a_heaviest_hand_that_many_held_names_the_first():
    log = begin(rounds=[(0, 30, 30, 30)])
    assert told(log)["Heaviest hand"] == "Bo in round 1, 30 points. 2 other scores equalled it."


def test_a_struck_out_score_is_not_the_heaviest_hand():
    log = begin(rounds=[(0, 5, 10, 15), (0, 5, 10, 40), (0, 5, 10, 150)])
    log = correct(log, 1, {3: 60})
    assert told(log)["Heaviest hand"] == "Di in round 1, 60 points."


def test_nobody_escapes_where_nobody_can_be_eliminated():
    rounds = [(0, 95, 10)]
    assert told(begin(KNOCKOUT, 3, rounds))["Closest escape"].startswith("Bo in round 1, 5 short")
    assert "Closest escape" not in told(begin(LUMINESE, 3, rounds))
    assert "Closest escape" not in told(begin(replace(KNOCKOUT, limit=250), 3, rounds))


def test_the_heaviest_loser_of_a_finished_luminese_game_may_claim_the_win():
    claim = "Cy lost by 150, and may claim the win all the same."
    assert told(begin(KNOCKOUT, 3, [(0, 100, 150)]))["Self-declared winner"] == claim
    assert "Self-declared winner" not in told(begin(KNOCKOUT, 3, [(0, 10, 150)]))
    assert "Self-declared winner" not in told(begin(RUMINO, 2, [(1, 70), (1, 70)]))


def test_a_crowd_of_equals_is_not_named_one_by_one():
    log = begin(KNOCKOUT, 6, [(0, 100, 100, 100, 100, 100)])
    assert told(log)["Self-declared winner"].startswith("Bo, Cy and 3 others lost by 100")


def test_the_baashek_vovka_took_the_most_za_ne_cards_over_the_whole_game():
    log = play(do(begin(), DiscardsTaken(1, 0, 1, 2)), (0, 5, 5, 5))
    assert told(log)["Baashek vovka"] == "Bo, the sheep thief, took 4 extra cards by za ne."
    log = do(log, DiscardsTaken(2, 0, 2, 2))
    assert (
        told(log)["Baashek vovka"]
        == "Bo and Cy, the sheep thieves, each took 4 extra cards by za ne."
    )


def test_a_right_to_left_name_cannot_reorder_its_sentence():
    log = begin(players=["Ann", "ليلى", "Cy"], rounds=[(0, 30, 5)])
    assert told(log)["Heaviest hand"] == "\u2068ليلى\u2069 in round 1, 30 points."
