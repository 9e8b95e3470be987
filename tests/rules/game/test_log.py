from dataclasses import replace

import pytest

from rules.errors import AlreadyDone, Illegal, Outdated
from rules.game.events import (
    MAX_EVENTS,
    DealtIn,
    Entry,
    HeadPassed,
    Joined,
    Redone,
    RenamedEverywhere,
    ScoreEntered,
    Stopped,
    Undone,
)
from rules.game.scores import Score
from rules.variants.games import RUMINO
from rules.variants.ruleset import MAX_ROUNDS, Ending
from tests.support.games import begin, correct, do, play
from tests.support.stored import WHOLE_GAME


def undo(log):
    return log.record(Undone(log.done.sequence))


def test_undo_takes_back_the_round_that_ended_the_game_and_says_so():
    log = begin(rounds=WHOLE_GAME)
    assert log.tell(Undone(log.done.sequence)) == "Undone: Round 7 was saved."
    assert (undo(log).game.is_over, undo(log).done.label) == (False, "Bo scored 15 in round 7.")


def test_undo_goes_back_to_the_start_and_redo_all_the_way_forward():
    end = log = correct(begin(rounds=WHOLE_GAME), 2, {1: 5})
    while log.done:
        log = undo(log)
    assert log.game == begin().game
    while log.undone:
        log = log.record(Redone(log.undone.sequence))
    assert log.game == end.game


def test_undo_does_nothing_once_something_newer_has_arrived():
    with pytest.raises(Outdated, match="newer"):
        do(begin(), HeadPassed(1, 0), HeadPassed(1, 1), Undone(2))


def test_two_phones_undo_one_action_once():
    with pytest.raises(AlreadyDone):
        do(begin(), HeadPassed(1, 0), HeadPassed(1, 1), Undone(3), Undone(3))


def test_a_new_action_leaves_nothing_to_redo():
    assert do(begin(), HeadPassed(1, 0), Undone(2), Stopped(False)).undone is None


def test_undo_and_redo_pass_over_the_households_renaming():
    log = do(begin(), HeadPassed(1, 0), HeadPassed(1, 1), Undone(3), RenamedEverywhere(1, "Bob"))
    assert (undo(log).game.head, undo(log).game.names[1]) == (0, "Bob")
    assert do(log, Redone(3)).game.names[1] == "Bob"


def test_near_the_event_limit_tracking_stops_first_and_the_game_can_still_finish():
    log = replace(begin(), event_count=MAX_EVENTS - 200)
    with pytest.raises(Illegal, match="turns are no longer tracked"):
        do(log, HeadPassed(1, 0))
    assert correct(play(log, *WHOLE_GAME), 1, {1: 5}).game.is_over


def test_a_full_log_can_only_be_stopped():
    log = replace(begin(), event_count=MAX_EVENTS - 1)
    with pytest.raises(Illegal, match="20,000 events"):
        do(log, ScoreEntered(1, Entry(0, Score(5))))
    assert not do(log, Stopped(False)).allows(Undone(MAX_EVENTS))


def test_a_game_has_at_most_500_rounds():
    rules = replace(RUMINO, ending=Ending.LAST_STANDING)
    log = begin(rules, 2, [(-10, 0)] * MAX_ROUNDS)
    with pytest.raises(Illegal, match="500 rounds"):
        play(log, (-10, 0))


def test_undo_can_name_someone_who_was_dealt_in_and_has_since_been_renamed():
    log = do(begin(), HeadPassed(1, 0), Joined("Ed", 0), DealtIn(1, "Ed"))
    assert do(log, RenamedEverywhere(4, "Eddie")).done.label == "Ed was dealt in."
