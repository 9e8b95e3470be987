import errno
import os
import sqlite3
import stat
from contextlib import closing
from pathlib import Path
from unittest.mock import Mock

import pytest

from benchmarks.faults.damage import zeros_in
from models.backups import restoring as backups
from models.backups.daily import newer_backup
from models.backups.making import BadBackup, UnreadableLogs, back_up
from models.backups.restoring import restore
from models.database.files import DATABASE_NAME
from models.database.opening import StoreUnavailable, open_database, open_file
from models.games.store import Store
from models.games.television import new_code
from models.games.unreadable import UnreadableGame
from models.households.households import erase_household, households_with
from models.households.links import replace_game_link, replace_household_link
from rules.game.events import Renamed
from tests.support.backups import DAY, back_up_day, backup_of
from tests.support.rows import add_family, everything
from tests.support.stored import WHOLE_GAME, stored_game


@pytest.fixture
def file(tmp_path):
    """A backup of another install."""
    with closing(open_database(tmp_path / "elsewhere")) as elsewhere:
        for name in ("Ana", "李明", "=1+1"):
            add_family(elsewhere, name)
        back_up(elsewhere, tmp_path / "elsewhere.db")
    return tmp_path / "elsewhere.db"


def contents(path):
    with closing(open_file(path)) as database:
        return everything(database)


def the_family(database):
    return households_with(database, [everything(database)["household"][0].key])[0]


def edit(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        connection.execute(statement)


def test_a_backup_is_one_private_file_with_every_row(database, tmp_path):
    new_code(database, "a television", 0)
    add_family(database)
    (tmp_path / "out").mkdir()
    back_up(database, tmp_path / "out" / "games.db")
    [written] = (tmp_path / "out").iterdir()
    assert stat.S_IMODE(written.stat().st_mode) == 0o600
    assert contents(written) == everything(database)
    assert all(contents(written).values())


def test_a_backup_replaces_an_earlier_one(database, tmp_path):
    for _ in range(2):
        add_family(database)
        back_up(database, tmp_path / "games.db")
        assert contents(tmp_path / "games.db") == everything(database)


def test_a_backup_never_replaces_another_databases(database, file):
    before = file.read_bytes()
    for _ in range(5):
        with pytest.raises(BadBackup, match="another database"):
            back_up(database, file)
        add_family(database)
    assert file.read_bytes() == before


@pytest.mark.parametrize("lost", ["a game", "a round"])
def test_a_backup_never_replaces_one_with_more_however_long_play_has_gone_on(
    store, data, database_url, tmp_path, lost
):
    game, older, file = stored_game(store), tmp_path / "older.db", tmp_path / "games.db"
    back_up(store.database, older)
    stored_game(store) if lost == "a game" else game.play(WHOLE_GAME[0])
    back_up(store.database, file)
    before = file.read_bytes()
    restore(older, data, database_url)
    for points in WHOLE_GAME:
        with pytest.raises(BadBackup, match="that the database has not"):
            back_up(store.database, file)
        game.play(points)
    assert file.read_bytes() == before


def test_a_backup_goes_on_after_a_household_is_erased_or_a_link_replaced(store, tmp_path):
    add_family(store.database)
    game, file = stored_game(store), tmp_path / "games.db"
    back_up(store.database, file)
    erase_household(store.database, the_family(store.database))
    replace_household_link(store.database, game.household)
    back_up(store.database, file)
    assert contents(file) == everything(store.database)


@pytest.mark.parametrize(
    "flip",
    [
        """event SET body = replace(body, '"points":20', '"points":60')""",
        "result SET total = 60 WHERE total = 20",
        "result SET place = 3 WHERE place = 1",
    ],
)
def test_a_flipped_bit_is_neither_backed_up_nor_played_over(store, tmp_path, flip):
    game, file = stored_game(store, rounds=[(0, 20, 35, 45)]), tmp_path / "games.db"
    back_up(store.database, file)
    before = file.read_bytes()
    with store.database.writing() as connection:
        connection.exec_driver_sql(f"UPDATE {flip}")
    with pytest.raises(UnreadableLogs, match="Ann, Bo"):
        back_up(store.database, file)
    assert file.read_bytes() == before
    game.store = Store(store.database)
    with pytest.raises(UnreadableGame):
        game.play((5, 0, 5, 5))


def links(rows):
    games = [(game.play_key, game.watch_key, game.play_leads_on) for game in rows["game"]]
    return [household.key for household in rows["household"]], games


def replace_links(database):
    replace_household_link(database, the_family(database))
    replace_game_link(database, Store(database).by_id(2), watch_only=False)
    return links(everything(database))


def test_links_that_were_replaced_stay_replaced(database, data, database_url, tmp_path):
    add_family(database)
    back_up(database, tmp_path / "games.db")
    replaced = replace_links(database)
    assert restore(tmp_path / "games.db", data, database_url).knew_links
    assert links(everything(database)) == replaced != links(contents(tmp_path / "games.db"))


def test_without_the_database_links_stay_as_its_newest_backup_has_them(with_games, data, tmp_path):
    back_up(with_games, tmp_path / "games.db")
    replaced = replace_links(with_games)
    back_up_day(with_games)
    with_games.path.unlink()
    assert not restore(tmp_path / "games.db", data).knew_links
    assert links(contents(with_games.path)) == replaced


@pytest.mark.parametrize("was_started", [False, True])
def test_an_older_database_revives_no_link(data, was_started):
    with closing(open_database(data)) as database:
        add_family(database)
        older = database.path.read_bytes()
        replaced = replace_links(database)
        back_up_day(database)
    database.path.write_bytes(older)
    newer_backup(data) if was_started else restore(backup_of(data, DAY), data)
    assert links(contents(database.path)) == replaced


def test_a_restore_goes_on_while_the_backups_disk_is_unplugged(data, file):
    (data / "backups").symlink_to(data / "nowhere")
    assert restore(file, data).kept.parent == data
    assert contents(data / DATABASE_NAME) == contents(file)


def test_a_damaged_database_is_set_aside_though_the_backups_are_on_another_disk(
    data, file, monkeypatch
):
    def on_one_disk(move):
        def checked(old, new):
            if ("backups" in Path(old).parts) != ("backups" in Path(new).parts):
                raise OSError(errno.EXDEV, "Invalid cross-device link")
            move(old, new)

        return checked

    for name in ("rename", "replace"):
        monkeypatch.setattr(os, name, on_one_disk(getattr(os, name)))
    (data / DATABASE_NAME).write_bytes(b"rubbish" * 1000)
    assert restore(file, data).kept.read_bytes() == b"rubbish" * 1000
    assert contents(data / DATABASE_NAME) == contents(file)


def test_a_backup_never_replaces_another_kind_of_file(database, tmp_path):
    letter = tmp_path / "letter.txt"
    letter.write_text("Dear Bo")
    with pytest.raises(BadBackup, match="not a Baashek backup"):
        back_up(database, letter)
    assert letter.read_text() == "Dear Bo"


def test_a_backup_never_replaces_the_database_itself(data):
    with closing(open_database(data)) as database, pytest.raises(BadBackup, match="itself"):
        back_up(database, data / DATABASE_NAME)


def test_a_backup_into_a_missing_folder_names_the_place(database, tmp_path):
    with pytest.raises(StoreUnavailable, match="nowhere"):
        back_up(database, tmp_path / "nowhere" / "games.db")


def test_restoring_brings_back_every_row_and_keeps_what_it_replaces(
    database, data, database_url, file
):
    add_family(database)
    replaced, untouched = everything(database), file.read_bytes()
    kept = restore(file, data, database_url).kept
    assert file.read_bytes() == untouched
    assert everything(database) == contents(file)
    assert contents(kept) == replaced


def test_a_restore_can_be_taken_back(database, data, database_url, file):
    add_family(database)
    before = everything(database)
    first = restore(file, data, database_url).kept
    second = restore(first, data, database_url).kept
    assert everything(database) == before
    assert contents(second) == contents(file)


def test_a_new_install_takes_a_backup_and_then_new_games(tmp_path, database_url, file):
    restore(file, tmp_path / "new", database_url)
    with closing(open_database(tmp_path / "new", database_url)) as database:
        add_family(database)
        assert len(everything(database)["game"]) == 8


def test_a_restore_that_fails_halfway_changes_nothing(
    database, data, database_url, file, monkeypatch
):
    add_family(database)
    before = everything(database)
    last_step = "skip_used_ids" if database_url else "sync"
    monkeypatch.setattr(backups, last_step, Mock(side_effect=KeyboardInterrupt))
    with pytest.raises(KeyboardInterrupt):
        restore(file, data, database_url)
    assert everything(database) == before


def test_restoring_over_a_damaged_database_keeps_the_damaged_file(data, file):
    (data / DATABASE_NAME).write_bytes(b"rubbish" * 1000)
    kept = restore(file, data).kept
    assert kept.read_bytes() == b"rubbish" * 1000
    assert contents(data / DATABASE_NAME) == contents(file)


SPOILERS = {
    "empty": lambda path: path.write_bytes(b""),
    "text": lambda path: path.write_text("Dear diary, " * 500),
    "cut short": lambda path: path.write_bytes(path.read_bytes()[:-4096]),
    "cut by 7 bytes": lambda path: path.write_bytes(path.read_bytes()[:-7]),
    "an unreadable game": lambda path: edit(path, "UPDATE event SET body = '{'"),
    "a bad page": zeros_in("player"),
    "another program's": lambda path: edit(path, "DROP TABLE baashek_version"),
    "a table missing": lambda path: edit(path, "DROP TABLE event"),
    "a column missing": lambda path: edit(path, "ALTER TABLE event DROP COLUMN body"),
    "orphans": lambda path: edit(path, "DELETE FROM player"),
}


@pytest.mark.parametrize("spoil", SPOILERS.values(), ids=SPOILERS)
def test_a_bad_file_is_refused_and_changes_nothing(data, file, spoil):
    before = (data / DATABASE_NAME).read_bytes()
    spoil(file)
    with pytest.raises(BadBackup, match="not a whole Baashek backup"):
        restore(file, data)
    assert (data / DATABASE_NAME).read_bytes() == before


def test_a_backup_from_a_newer_release_is_refused(data, file):
    edit(file, "UPDATE baashek_version SET version_num = '9000'")
    with pytest.raises(BadBackup, match="newer release"):
        restore(file, data)


def test_a_backup_with_games_is_not_replaced_by_one_with_none(store, tmp_path):
    game, file = stored_game(store), tmp_path / "games.db"
    back_up(store.database, file)
    before = file.read_bytes()
    erase_household(store.database, game.household)
    with pytest.raises(BadBackup, match="that the database has not"):
        back_up(store.database, file)
    assert file.read_bytes() == before


def test_a_backup_with_an_unreadable_game_can_be_restored_on_purpose(data, file):
    edit(file, "UPDATE event SET body = '{' WHERE game_id = 1")
    restore(file, data, with_unreadable=True)
    assert contents(data / DATABASE_NAME) == contents(file)


def test_a_restore_whose_last_step_fails_leaves_the_damaged_file(data, file, monkeypatch):
    def replace(path, target, replace=Path.replace):
        if path.parent.suffix == ".draft":
            raise OSError(28, "No space left on device")
        return replace(path, target)

    (data / DATABASE_NAME).write_bytes(b"rubbish" * 1000)
    monkeypatch.setattr(Path, "replace", replace)
    with pytest.raises(StoreUnavailable, match="No space"):
        restore(file, data)
    files = {path.name: path.read_bytes() for path in data.iterdir() if path.is_file()}
    assert files == {DATABASE_NAME: b"rubbish" * 1000}


def test_each_restore_and_nothing_else_changes_a_games_mark(store, data, database_url, tmp_path):
    def mark():
        return store.find(game.row.play_key, watching=False).restore_mark

    game = stored_game(store)
    marks = [mark()]
    back_up(store.database, tmp_path / "games.db")
    for _ in range(2):
        game.do(Renamed(0, "Annie"))
        assert mark() == marks[-1]
        restore(tmp_path / "games.db", data, database_url)
        marks.append(mark())
    assert len(set(marks)) == 3


def test_the_store_forgets_a_log_whose_last_event_a_restore_has_left_the_same(
    store, data, database_url, tmp_path
):
    game = stored_game(store).do(Renamed(0, "Annie"), Renamed(1, "Bob"))
    back_up(store.database, tmp_path / "games.db")
    edit(tmp_path / "games.db", "UPDATE event SET body = replace(body, 'Annie', 'Anna')")
    restore(tmp_path / "games.db", data, database_url)
    assert game.game.names[:2] == ("Anna", "Bob")
