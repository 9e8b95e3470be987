import pytest

from models.games.store import Store
from models.records.past_games import set_deleted
from models.records.statistics import Rivalry, head_to_head, read_outcomes
from rules.game.events import Stopped
from rules.variants.games import RUMINO
from tests.support.games import RUMINO_CALL, correction, started
from tests.support.record_book import (
    CHRISTMAS_EVE,
    GIN,
    new_household,
    player,
    put,
    records_by_name,
    short_game,
)


@pytest.fixture
def household(database):
    return new_household(database)


@pytest.fixture
def add(database, household):
    return lambda log, later=0: put(Store(database), household, log, CHRISTMAS_EVE + later)


def test_a_record_has_games_wins_and_average_best_and_worst_totals(database, household, add):
    for ann, bo in [(0, 20), (35, 0), (10, 0)]:
        add(short_game({"Ann": ann, "Bo": bo, "Cy": 50}))
    ann = records_by_name(database, household)["Ann"]
    assert (ann.played, ann.won, ann.average, ann.best, ann.worst) == (3, 1, 15, 0, 35)
    assert (ann.sum_of("rounds"), ann.sum_of("went_out")) == (3, 1)


def test_each_kind_of_game_has_its_own_record_with_gins_and_ruminos(database, household, add):
    add(short_game({"Ann": 40, "Bo": 0, "Cy": 50}))
    add([started(RUMINO, 2)]).play((GIN, 20), (3, 9), (RUMINO_CALL, None))
    kinds = records_by_name(database, household)["Ann"].by_kind
    rumino = kinds["rumino"]
    assert (rumino.best, *map(rumino.sum_of, ("went_out", "gins", "ruminos"))) == (-7, 3, 1, 1)
    assert kinds["luminese"].totals == [40]
    assert list(records_by_name(database, household, "rumino")) == ["Ann", "Bo"]


def test_joint_winners_are_all_credited(database, household, add):
    add(short_game({"Ann": 5, "Bo": 5, "Cy": 50}))
    wins = {name: record.won for name, record in records_by_name(database, household).items()}
    assert wins == {"Ann": 1, "Bo": 1, "Cy": 0}


def test_unfinished_abandoned_and_deleted_games_do_not_count(database, household, add):
    game = short_game({"Ann": 0, "Bo": 5, "Cy": 50})
    add(game[:-1])
    add([*game[:-1], Stopped(counted=False)])
    set_deleted(database, household.id, add(game).row.id, True)
    put(Store(database), new_household(database), game)
    assert records_by_name(database, household) == {}


def test_correcting_a_finished_game_corrects_the_statistics(database, household, add):
    stored = add(short_game({"Ann": 0, "Bo": 5, "Cy": 50}))
    stored.do(correction(stored.game, 1, {0: 15, 1: 0}))
    found = records_by_name(database, household)
    assert (found["Ann"].won, found["Ann"].best, found["Bo"].won) == (0, 15, 1)


def test_streaks_follow_the_order_in_which_games_began(database, household, add):
    for later, ann_wins in reversed(list(enumerate([True, True, True, False, True]))):
        add(short_game({"Ann": 0 if ann_wins else 20, "Bo": 10, "Cy": 50}), later)
    found = records_by_name(database, household)
    streaks = {name: (record.streak, record.longest_streak) for name, record in found.items()}
    assert streaks == {"Ann": (1, 3), "Bo": (0, 1), "Cy": (0, 0)}


def test_head_to_head_compares_places_in_shared_games(database, household, add):
    add(short_game({"Ann": 10, "Bo": 20, "Cy": 0}))
    add(short_game({"Ann": 10, "Bo": 10, "Cy": 0}))
    add(short_game({"Di": 10, "Bo": 20, "Cy": 0}))
    ann, bo, cy = (player(database, household, name).id for name in ("Ann", "Bo", "Cy"))
    rivalries = head_to_head(read_outcomes(database, household.id), ann)
    assert rivalries == {bo: Rivalry(ahead=1, level=1), cy: Rivalry(behind=2)}
