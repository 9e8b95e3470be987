from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from threading import Barrier

import pytest
from sqlalchemy import delete, select, update
from sqlmodel import col

from models.database.opening import open_database
from models.games.store import Store
from models.households.households import all_households, home_household, player_names
from models.households.starting import play_again, start_game
from models.tables import EventRow, GameRow, Result
from rules.errors import AlreadyDone, Illegal, Refused
from rules.game.events import Entry, HeadPassed, HeadSet, Renamed, RoundScored, ScoreEntered, Undone
from rules.game.scores import Score
from tests.support.games import begin, correction, started
from tests.support.stored import WHOLE_GAME, StoredGame, stored_game

PHONES = 8


@pytest.fixture
def other_process(data, database_url, database):
    with closing(open_database(data, database_url)) as second:
        yield Store(second)


def together(stores, act):
    """Run `act(store, phone)` from every phone at once, across two processes' stores."""
    ready = Barrier(PHONES)

    def run(phone):
        ready.wait()
        return act(stores[phone % len(stores)], phone)

    with ThreadPoolExecutor(PHONES) as pool:
        return list(pool.map(run, range(PHONES)))


def record(store, game, event, submission):
    with suppress(Refused), store.writing(game.row.id) as writer:
        writer.record(event, str(submission))
        return True
    return False


def results(store, game):
    query = select(col(Result.place), col(Result.total), col(Result.went_out))
    query = query.where(col(Result.game_id) == game.row.id).order_by(col(Result.seat))
    with store.database.reading() as connection:
        return [tuple(row) for row in connection.execute(query)]


def test_another_process_reads_the_same_game_and_follows_it(store, other_process):
    game = stored_game(store, rounds=WHOLE_GAME[:2])
    assert other_process.log(game.row.id).game == begin(rounds=WHOLE_GAME[:2]).game
    game.play(*WHOLE_GAME[2:])
    assert other_process.log(game.row.id).game == begin(rounds=WHOLE_GAME).game


def test_stored_results_follow_scores_corrections_and_undo(store):
    game = stored_game(store, rounds=WHOLE_GAME)
    before = results(store, game)
    assert before == [(1, 90, 3), (2, 95, 3), (3, 120, 1), (4, 115, 0)]
    game.do(correction(game.game, 7, {0: 15, 1: 0}))
    assert results(store, game)[:2] == [(2, 105, 2), (1, 80, 4)]
    assert results(store, game.do(Undone(game.log.event_count))) == before


def test_a_refusal_stores_none_of_the_events_sent_with_it(store):
    game = stored_game(store)
    with pytest.raises(Illegal):
        game.do(HeadPassed(1, 0), RoundScored(1))
    assert game.log.event_count == 1


def test_a_submission_is_stored_once_even_after_the_game_has_moved_on(store):
    game = stored_game(store)
    assert record(store, game, HeadSet(1, 2), "tap")
    game.do(HeadSet(1, 3))
    with pytest.raises(AlreadyDone), store.writing(game.row.id) as writer:
        writer.record(HeadSet(1, 2), "tap")


def test_phones_scoring_different_seats_at_once_all_count(store, other_process):
    game = stored_game(store, players=PHONES)
    together(
        [store, other_process],
        lambda store, seat: record(
            store, game, ScoreEntered(1, Entry(seat, Score(seat * 5))), seat
        ),
    )
    assert game.game.entries == {seat: Score(seat * 5) for seat in range(PHONES)}


@pytest.mark.parametrize(
    "event", [lambda _: HeadPassed(1, 0), lambda n: ScoreEntered(1, Entry(0, Score(n * 5)))]
)
def test_of_phones_racing_for_one_turn_or_one_score_exactly_one_wins(store, other_process, event):
    game = stored_game(store)
    stored = together([store, other_process], lambda store, n: record(store, game, event(n), n))
    assert (sum(stored), game.log.event_count) == (1, 2)


def test_a_strangers_double_tap_makes_one_game_in_one_household(store, other_process):
    made = together(
        [store, other_process],
        lambda store, _: start_game(store.database, None, started(), "tap", ""),
    )
    _home, *others = all_households(store.database)
    assert len({row.play_key for _, row in made}) == len(others) == 1


def test_games_starting_together_share_their_players(store, other_process):
    home = home_household(store.database)
    orders = [["Ann", "Bo", "Cy"], ["Cy", "Bo", "Ann"]]
    together([store, other_process], lambda store, n: stored_game(store, players=orders[n % 2]))
    assert player_names(store.database, home.id) == orders[0]


def test_every_phone_that_plays_again_gets_the_same_game(store, other_process):
    game = stored_game(store, rounds=WHOLE_GAME)
    again = together([store, other_process], lambda store, _: play_again(store, game.row.id))
    assert len({row.play_key for row in again}) == 1


def test_once_the_rematch_is_over_too_play_again_starts_another(store):
    game = stored_game(store, rounds=WHOLE_GAME)
    second = StoredGame(store, game.household, play_again(store, game.row.id)).play(*WHOLE_GAME)
    third = play_again(store, game.row.id)
    assert third.id not in (game.row.id, second.row.id)
    assert play_again(store, second.row.id).id == third.id


def test_phones_on_different_games_of_a_chain_start_one_game(store, other_process):
    game = stored_game(store, rounds=WHOLE_GAME)
    second = StoredGame(store, game.household, play_again(store, game.row.id)).play(*WHOLE_GAME)
    asks_from = {store: game.row.id, other_process: second.row.id}
    again = together([store, other_process], lambda store, _: play_again(store, asks_from[store]))
    assert len({row.play_key for row in again}) == 1


def test_a_log_that_a_restore_has_rewound_is_read_afresh(store, other_process):
    game = stored_game(store).do(Renamed(0, "Annie"))
    with store.database.writing() as connection:
        connection.execute(delete(EventRow).where(col(EventRow.sequence) == 2))
        connection.execute(update(GameRow).values(version=1))
    record(other_process, game, Renamed(1, "Bob"), "tap")
    assert game.game.names[:2] == ("Ann", "Bob")
