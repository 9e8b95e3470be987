"""Who has a place. The stored results and the game itself must agree on it."""

from random import Random

import pytest
from sqlalchemy import select

from models.games.results import PLAYED
from models.games.store import Store
from models.records.past_games import PLACE
from models.tables import GameRow, Result
from rules.game.events import Joined, Left, Stopped
from rules.variants.games import RUMINO
from tests.support.games import RUMINO_CALL
from tests.support.record_book import new_household, put, put_paper, random_log
from tests.support.stored import stored_game


@pytest.fixture
def store(database):
    return Store(database)


def stored_places(game):
    query = select(Result.seat, PLACE).join(GameRow).where(GameRow.id == game.row.id, PLAYED)
    with game.store.database.reading() as connection:
        return dict(connection.execute(query).all())


def test_whoever_went_home_before_the_first_round_has_no_place(store):
    game = stored_game(store).do(Left(1)).play((0, None, 10, 20)).do(Left(2), Stopped(True))
    assert stored_places(game) == game.game.places == {0: 1, 3: 2, 2: 3}


def test_a_joiner_who_never_got_to_play_has_no_place(store):
    game = stored_game(store, players=3, rounds=[(0, 10, 20)]).do(Joined("Di", 2))
    assert 3 in game.game.places
    game.do(Stopped(True))
    assert stored_places(game) == game.game.places == {0: 1, 1: 2, 2: 3}


def test_everyone_at_the_table_played_the_round_of_a_rumino(store):
    game = stored_game(store, RUMINO, 3).do(Left(2)).play((RUMINO_CALL, None, None))
    assert stored_places(game) == game.game.places == {0: 1, 1: 2}


def test_everyone_in_a_game_from_paper_has_a_place(store):
    game = put_paper(store, new_household(store.database), {"Ann": 10, "Bo": 5})
    assert stored_places(game) == game.game.places == {1: 1, 0: 2}


def test_the_two_agree_after_random_evenings(store):
    household, without_a_place = new_household(store.database), 0
    for seed in range(60):
        game = put(store, household, random_log(Random(seed)))
        game.do(*[] if game.game.is_over else [Stopped(False)])
        assert stored_places(game) == game.game.places, seed
        without_a_place += 0 < len(game.game.places) < len(game.game.names)
    assert without_a_place
