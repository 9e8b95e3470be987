"""On PostgreSQL, work on a whole household and a table that seats a new name never deadlock."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from models.database.opening import open_database
from models.games.store import Store
from models.households.players import rename_player
from models.households.starting import play_again
from rules.game.events import Renamed
from tests.support import postgres
from tests.support.record_book import player
from tests.support.stored import WHOLE_GAME, StoredGame, stored_game
from tests.support.waiting import eventually

pytestmark = pytest.mark.skipif(not postgres.SERVER, reason="SQLite has only one lock.")

WAITING = """
    SELECT count(*) FROM pg_stat_activity
    WHERE datname = current_database() AND wait_event_type = 'Lock'
"""


@pytest.fixture
def store(data):
    with postgres.fresh_database() as url, closing(open_database(data, url)) as database:
        yield Store(database)


def while_bo_is_renamed_at(table, work):
    """The table has its game locked before the work begins, and writes once the work waits."""

    def is_waiting():
        with table.store.database.reading() as connection:
            return connection.exec_driver_sql(WAITING).scalar()

    with ThreadPoolExecutor(1) as thread:
        with table.store.writing(table.row.id) as writer:
            working = thread.submit(work)
            assert eventually(is_waiting)
            writer.record(Renamed(1, "Beau"), "a tap")
        return working.result()


def test_a_rename_everywhere_waits_for_a_rename_at_the_table(store):
    table = stored_game(store)
    ann = player(store.database, table.household, "Ann").id
    while_bo_is_renamed_at(table, lambda: rename_player(store, table.household, ann, "Anne"))
    assert table.game.names == ("Anne", "Beau", "Cy", "Di")


def test_play_again_waits_for_a_rename_in_an_earlier_game(store):
    first = stored_game(store, rounds=WHOLE_GAME)
    second = StoredGame(store, first.household, play_again(store, first.row.id)).play(*WHOLE_GAME)
    third = while_bo_is_renamed_at(first, lambda: play_again(store, second.row.id))
    assert first.game.names[1] == "Beau"
    assert store.by_id(second.row.id).next_game_id == third.id
