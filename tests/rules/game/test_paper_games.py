from random import Random

import pytest

from rules.errors import Illegal, Outdated
from rules.game import events
from rules.game.events.paper import place_players, seats_to_place
from rules.game.log import Log
from rules.variants.games import RUMINO
from tests.support.games import begin
from tests.support.record_book import paper_result

RESULT = paper_result({"Ann": 40, "Bo": 95, "Cy": -10}, places={"Bo": 1})


@pytest.fixture
def log():
    return Log.begin(RESULT.start).record(RESULT)


@pytest.mark.parametrize(
    ("totals", "given", "places"),
    [
        ((30, 10, 20), (None, None, None), (3, 1, 2)),
        ((10, 10, 20), (None, None, None), (1, 1, 3)),
        ((30, 10, 20), (1, None, None), (1, 2, 3)),
        ((90, 100, 140), (None, 3, None), (1, 3, 2)),
        ((30, 10, 20), (1, None, 1), (1, 3, 1)),
    ],
)
def test_given_places_stand_and_the_rest_follow_by_total(totals, given, places):
    assert place_players(totals, given) == places


@pytest.mark.parametrize("given", [(1, 1, 2), (None, None, 4), (2, 2, 3), (None, None, 2)])
def test_an_impossible_place_is_refused(given):
    with pytest.raises(Illegal, match="Nobody can be"):
        place_players((10, 10, 20), given)


def test_the_places_that_a_correction_shows_give_the_same_result_again():
    chance = Random(11)
    for _ in range(500):
        totals, merits = ([chance.randrange(4) for _ in range(5)] for _ in range(2))
        places = tuple(1 + sum(other < merit for other in merits) for merit in merits)
        placed = seats_to_place(totals, places)
        given = [place if seat in placed else None for seat, place in enumerate(places)]
        assert place_players(totals, given) == places
    assert seats_to_place(RESULT.totals, RESULT.places) == (1,)
    assert seats_to_place((40, 50, 130, 100), (1, 2, 3, 4)) == (3,)


def test_a_game_from_paper_is_over_with_its_totals_and_places(log):
    game = log.game
    assert (game.is_over, game.by_place, game.total(2)) == (True, [1, 2, 0], -10)


@pytest.mark.parametrize(
    "event",
    [events.Reopened(), events.RulesChanged(limit=250), events.Left(0), events.Renamed(0, "Al")],
)
def test_a_game_from_paper_cannot_be_played_on(log, event):
    with pytest.raises(Illegal, match="played on paper"):
        log.check(event)


def test_undo_takes_back_a_note_and_never_the_result(log):
    log = log.record(events.NoteWritten("Snow")).record(events.Undone(3))
    assert (log.game.note, log.game.by_place, log.done) == ("", [1, 2, 0], None)
    with pytest.raises(Outdated):
        log.check(events.Undone(2))


def test_a_correction_keeps_the_note(log):
    game = log.record(events.NoteWritten("Snow")).record(paper_result({"Di": 1, "Ed": 2})).game
    assert (game.note, game.names) == ("Snow", ("Di", "Ed"))


def test_a_result_from_paper_cannot_replace_a_score_sheet():
    with pytest.raises(Illegal, match="round by round"):
        begin(RUMINO, 2, [(3, 24)]).check(RESULT)
