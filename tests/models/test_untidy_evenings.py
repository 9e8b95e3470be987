"""What release 1.0 stored keeps its dealers, totals and places, however it comes in."""

from contextlib import closing
from itertools import accumulate

import pytest
from sqlalchemy import select

from models.archive import Imported
from models.backups.restoring import restore
from models.database.files import DATABASE_NAME
from models.database.opening import open_database
from models.games.store import Store
from models.households.households import home_household
from models.tables import GameRow, Result
from rules import names
from rules.errors import Refused
from rules.game import scores
from rules.game.events import EVENTS
from rules.game.log import Log
from rules.game.state import Game
from rules.referee import melds, pack
from rules.variants import house_rules
from tests.support.archives import export_household, import_archive, read_archive
from tests.support.stored import stored_events
from tests.support.untidy import UNTIDY_DATABASE, UNTIDY_EXPORT, UNTIDY_RESULTS


def results(store, game_id):
    game = store.log(game_id).game
    started, *changes = stored_events(store, game_id)
    logs = accumulate(changes, Log.apply, initial=Log.begin(started))
    return {
        "names": list(game.names),
        "dealers": [row.round.dealer for row in game.standings.rounds],
        "open_dealer": None if game.is_over else game.dealer,
        "playing": game.playing,
        "totals": [player.total for player in game.standings.players],
        "places": list(game.standings.places),
        "dealer_after_each_event": [log.game.dealer for log in logs],
    }


def assert_as_released(database):
    with database.reading() as connection:
        ids = {row.uid: row.id for row in connection.execute(select(GameRow))}
        listed = connection.execute(select(Result).order_by(Result.seat)).all()
    assert ids.keys() == UNTIDY_RESULTS.keys()
    for uid, expected in UNTIDY_RESULTS.items():
        assert results(Store(database), ids[uid]) == expected, uid
        stored = [(row.total, row.place) for row in listed if row.game_id == ids[uid]]
        assert stored == list(zip(expected["totals"], expected["places"], strict=True)), uid


def import_untidy(store):
    return import_archive(store, home_household(store.database), read_archive(UNTIDY_EXPORT))


def test_the_database_opens(tmp_path):
    (tmp_path / DATABASE_NAME).write_bytes(UNTIDY_DATABASE)
    with closing(open_database(tmp_path)) as database:
        assert_as_released(database)


def test_the_database_restores_and_holds_the_games_of_the_export(tmp_path, database_url):
    (tmp_path / "backup.db").write_bytes(UNTIDY_DATABASE)
    restore(tmp_path / "backup.db", tmp_path, database_url)
    with closing(open_database(tmp_path, database_url)) as database:
        assert_as_released(database)
        assert import_untidy(Store(database)) == {Imported.ALREADY_HERE: len(UNTIDY_RESULTS)}


def test_the_export_imports_and_exports_again(store, database):
    assert import_untidy(store) == {Imported.ADDED: len(UNTIDY_RESULTS)}
    assert_as_released(database)
    again = export_household(database, home_household(database).id)
    assert read_archive(again) == read_archive(UNTIDY_EXPORT)


@pytest.fixture
def strictest_rules(monkeypatch):
    """Every check refuses everything. Its code is swapped, so no way of importing it escapes."""

    def refuse(*_arguments, **_options):
        from rules.errors import Illegal

        raise Illegal("A later release forbids this.")

    checks = [kind.check for kind in (*EVENTS, Log) if hasattr(kind, "check")]
    checks += [getattr(Game, name) for name in vars(Game) if name.startswith("require_")]
    checks += [names.check_name, scores.check_score, house_rules.check_ruleset, pack.check_pack]
    for check in {*checks, melds.fault}:
        monkeypatch.setattr(check, "__code__", refuse.__code__)


def test_the_export_imports_when_the_rules_have_grown_stricter(store, database, strictest_rules):
    started = read_archive(UNTIDY_EXPORT).games[0].events[0].event
    with pytest.raises(Refused, match="A later release"):
        started.check()
    assert import_untidy(store) == {Imported.ADDED: len(UNTIDY_RESULTS)}
    assert_as_released(database)
