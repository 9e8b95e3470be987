"""Work on a whole household goes in steps. Here tables play, or the computer stops, in between."""

import json
from contextlib import contextmanager
from itertools import count, pairwise

import pytest

from models.archive import Imported, save_archive
from models.archive.progress import finish
from models.games.chain import Level
from models.games.store import Store
from models.households import batches
from models.households.households import (
    all_households,
    erase_household,
    finish_erasing,
    home_household,
)
from models.households.players import all_players, rename_player, set_retired
from models.households.starting import play_again
from models.records.past_games import Search, every_game, page_of_games
from rules.errors import Illegal
from rules.game.events import NoteWritten, Renamed, RenamedEverywhere, Undone
from tests.support.archives import read_archive
from tests.support.record_book import exported, import_file, new_household, player, put, short_game
from tests.support.rows import everything


class PowerCut(Exception):
    pass


@pytest.fixture(autouse=True)
def _one_game_a_batch(monkeypatch):
    monkeypatch.setattr(batches, "_EVENTS_A_BATCH", 1)


@pytest.fixture
def home(database):
    return home_household(database)


@pytest.fixture
def games(store, home):
    return [put(store, home, short_game({"Ann": 0, "Wilhelmina": 5, c: 10})) for c in "XYZ"]


@pytest.fixture
def before_write(database, monkeypatch):
    """Has something happen just before one of the next transactions, counted from 1."""

    def arrange(number, happening):
        writing, writes = database.writing, count(1)

        @contextmanager
        def interrupted():
            if next(writes) == number:
                happening()
            with writing() as connection:
                yield connection

        monkeypatch.setattr(database, "writing", interrupted)

    return arrange


def power_cut():
    raise PowerCut


def test_a_rename_reads_no_log_while_it_holds_the_lock(
    store, database, home, games, before_write, monkeypatch
):
    ann = player(database, home, "Ann")
    with monkeypatch.context() as patch:
        before_write(1, lambda: patch.setattr("models.games.codec.loads", None))
        rename_player(Store(database), home, ann.id, "Anne")
    assert [each.game.names[0] for each in games] == ["Anne"] * 3


def test_a_rename_reaches_games_that_went_on_or_began_meanwhile(
    store, database, home, games, before_write
):
    def play():
        games[0].do(NoteWritten("meanwhile"))
        games.append(put(store, home, short_game({"Ann": 0, "Bo": 5, "Cy": 10})))

    before_write(1, play)
    rename_player(store, home, player(database, home, "Ann").id, "Anne")
    assert [each.game.names[0] for each in games] == ["Anne"] * 4
    assert games[0].game.note == "meanwhile"


def test_a_name_that_an_undo_brings_back_meanwhile_stops_the_whole_rename(
    store, database, home, games, before_write
):
    games[2].do(Renamed(2, "Zed"))
    before_write(1, lambda: games[2].do(Undone(games[2].log.event_count)))
    with pytest.raises(Illegal, match="sat together"):
        rename_player(store, home, player(database, home, "Ann").id, "Z")
    assert [each.game.names[0] for each in games] == ["Ann"] * 3


def test_a_game_that_release_1_left_with_one_name_twice_is_named_as_the_obstacle(
    store, database, home, games
):
    games[0].do(Renamed(0, "Annie"), RenamedEverywhere(2, "Ann"))
    file = exported(database, home)
    undo = {"at": 0, "type": "Undone", "target": games[0].log.done.sequence}
    file["games"][0]["events"].append(undo)
    import_file(store, home, file)
    with pytest.raises(Illegal, match="Two players of one game have that name"):
        rename_player(store, home, player(database, home, "Ann").id, "Anne")


@pytest.mark.parametrize("write", [2, 3, 5])
def test_an_erasure_that_is_cut_short_shows_nothing_and_is_finished_later(
    store, database, home, before_write, write
):
    empty = everything(database)
    games = [put(store, home, short_game({"Ann": 0, "Wilhelmina": 5, c: 10})) for c in "XYZ"]
    before_write(write, power_cut)
    with pytest.raises(PowerCut):
        erase_household(database, home)
    assert all_households(database) == [home]
    assert every_game(database, home.id) == all_players(database, home.id) == []
    assert page_of_games(database, home.id, Search(deleted=True)).games == []
    assert not any(store.find(each.row.play_key, watching=False) for each in games)
    finish_erasing(database)
    assert everything(database) == empty
    assert not database.path or b"Wilhelmina" not in database.path.read_bytes()


@pytest.mark.parametrize("write", [2, 3])
def test_an_import_that_is_cut_short_is_finished_by_the_same_file(
    store, database, home, games, before_write, write
):
    set_retired(database, player(database, home, "X"), True)
    file, here = exported(database, home), new_household(database)
    before_write(write, power_cut)
    with pytest.raises(PowerCut):
        import_file(store, here, file)
    assert exported(database, here)["games"] == file["games"][: write - 1]
    assert import_file(store, here, file)[Imported.ALREADY_HERE] == write - 1
    assert exported(database, here) == file


def test_games_stay_linked_from_one_batch_to_another(store, database, home, games):
    file, here = exported(database, home), new_household(database)
    first, second, third = file["games"]
    first["next_game"], third["next_game"] = third["id"], second["id"]
    import_file(store, here, file)
    assert exported(database, here) == file


def chained(file):
    for game, later in pairwise(file["games"]):
        game["next_game"] = later["id"]
    return file


def test_an_import_that_is_cut_short_joins_its_chain_for_the_household_alone(
    store, database, home, games, before_write
):
    file, here = chained(exported(database, home)), new_household(database)
    before_write(2, power_cut)
    with pytest.raises(PowerCut):
        import_file(store, here, file)
    shown = every_game(database, here.id)[0].row
    import_file(store, here, file)
    assert exported(database, here) == file
    first, second, third = (each.row for each in every_game(database, here.id))
    newest = [store.newest_after(first, level) for level in Level]
    assert [row and row.id for row in newest] == [None, None, third.id]
    assert store.newest_after(second, Level.WATCH).id == third.id
    assert first.chain_version > shown.chain_version


def test_an_import_keeps_the_next_game_that_was_started_here(store, database, home, games):
    file = chained(exported(database, home))
    again = play_again(store, games[0].row.id)
    import_file(store, home, file)
    assert store.by_id(games[0].row.id).next_game_id == again.id


def test_an_erasure_during_an_import_links_no_other_households_game(
    store, database, home, before_write
):
    there, theirs = new_household(database), []
    for name in "XY":
        put(store, there, short_game({"Ann": 0, "Bo": 5, name: 10}))
    file = chained(exported(database, there))

    def erase_and_play():
        erase_household(database, home)
        # SQLite gives this game the id of the one that was just erased.
        theirs.append(put(store, there, short_game({"Ann": 0, "Bo": 5, "Z": 10})))

    before_write(2, erase_and_play)
    import_file(store, home, file)
    assert store.by_id(theirs[0].row.id).next_game_id is None


def test_two_imports_at_once_add_each_game_once(store, database, home, games):
    file, here = exported(database, home), new_household(database)
    slower = save_archive(database, here, read_archive(json.dumps(file).encode()))
    next(slower), next(slower)
    import_file(store, here, file)
    assert finish(slower) == {Imported.ADDED: 1, Imported.ALREADY_HERE: 2}
    assert exported(database, here) == file


def test_a_game_that_is_played_while_it_is_compared_loses_nothing(
    store, database, home, games, before_write
):
    file = exported(database, home)
    file["games"][0]["events"].append({"at": 0, "type": "NoteWritten", "text": "there"})
    before_write(1, lambda: games[0].do(NoteWritten("here")))
    assert import_file(store, home, file)[Imported.KEPT_BOTH] == 1
    notes = [store.log(each.row.id).game.note for each in every_game(database, home.id)]
    assert sorted(notes) == ["", "", "here", "there"]
