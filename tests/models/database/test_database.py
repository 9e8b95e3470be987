import os
import secrets
import shutil
import sqlite3
import sys
import traceback
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from sqlalchemy import NullPool, create_engine, exc, select, update

from models.backups.making import back_up
from models.database import unavailable
from models.database.files import DATABASE_NAME
from models.database.opening import StoreUnavailable, open_database, open_file
from models.tables import Household, Player
from tests.support.rows import add, add_family, add_household, everything
from tests.support.serving import free_port


@pytest.fixture
def impatient(data, database_url):
    with closing(open_database(data, database_url, patience=0.05)) as database:
        yield database


@pytest.fixture
def on_sqlite(data):
    with closing(open_database(data, patience=0.05)) as database:
        yield database


def write(database, *statements, **fields):
    with database.writing() as connection:
        for statement in statements:
            connection.exec_driver_sql(statement)
        add_household(connection, **fields)


def households(database):
    return len(everything(database)["household"])


def refusal(action, *arguments, **fields):
    with pytest.raises(StoreUnavailable) as raised:
        action(*arguments, **fields)
    return str(raised.value)


def test_a_write_is_there_after_reopening(database, data, database_url):
    write(database)
    with closing(open_database(data, database_url)) as reopened:
        assert households(reopened) == 1


def test_a_write_that_fails_halfway_leaves_nothing(database):
    def write_twice():
        with database.writing() as connection:
            add_household(connection, key="same")
            add_household(connection, key="same")

    with pytest.raises(exc.IntegrityError):
        write_twice()
    assert households(database) == 0


def test_foreign_keys_hold_from_the_first_start(tmp_path, database_url):
    orphan = Player(household_id=99, name="Bo", folded="bo", last_played=0)
    with (
        closing(open_database(tmp_path / "new", database_url)) as database,
        pytest.raises(exc.IntegrityError),
        database.writing() as connection,
    ):
        add(connection, orphan)


def test_writers_in_several_threads_and_pools_lose_no_update(database, data, database_url):
    def count_up(database):
        with database.writing() as connection:
            count = connection.scalar(select(Household.created_at).with_for_update())
            connection.execute(update(Household).values(created_at=count + 1))

    write(database)
    with closing(open_database(data, database_url)) as other, ThreadPoolExecutor(8) as pool:
        list(pool.map(count_up, [database, other] * 20))
    assert everything(database)["household"][0].created_at == 40


def test_an_error_never_quotes_a_key(database):
    key = "hush" * 2
    write(database, key=key)
    with pytest.raises(exc.IntegrityError) as raised:
        write(database, key=key)
    assert key not in "".join(traceback.format_exception(raised.value))


def test_a_faulty_statement_is_not_blamed_on_the_disk(database):
    with pytest.raises(exc.DBAPIError):
        write(database, "SELECT nothing_like_it FROM household")


def test_a_locked_database_says_so_and_recovers(impatient, database):
    with database.writing() as holder:
        if database.path is None:
            holder.exec_driver_sql("LOCK TABLE household")
        assert refusal(write, impatient) == unavailable.LOCKED
    write(impatient)
    assert households(impatient) == 1


def test_a_read_only_database_says_so(database):
    setting = "PRAGMA query_only = ON" if database.path else "SET TRANSACTION READ ONLY"
    assert refusal(write, database, setting) == unavailable.READ_ONLY


def test_a_lost_connection_is_replaced_or_explained(database):
    def write_while_cut_off():
        with database.writing() as connection:
            add_household(connection)
            connection.exec_driver_sql("SELECT pg_terminate_backend(pg_backend_pid())")

    if database.path:
        database.engine.dispose()
    else:
        assert refusal(write_while_cut_off) == unavailable.UNREACHABLE
        households(database)
        cut_off_the_others(database)
    write(database)
    assert households(database) == 1


def cut_off_the_others(database):
    with create_engine(database.engine.url, poolclass=NullPool).connect() as connection:
        connection.exec_driver_sql(
            "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity"
            " WHERE datname = current_database() AND pid <> pg_backend_pid()"
        )


def test_a_commit_that_a_reader_blocks_is_not_stored_later(on_sqlite):
    with closing(sqlite3.connect(on_sqlite.path, isolation_level=None)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM household").fetchall()
        assert refusal(write, on_sqlite) == unavailable.LOCKED
    write(on_sqlite)
    assert households(on_sqlite) == 1


def test_a_write_inside_a_write_is_refused_rather_than_hanging(on_sqlite):
    with on_sqlite.writing():
        assert refusal(write, on_sqlite) == unavailable.LOCKED


def test_a_full_disk_says_so_and_keeps_what_was_there(on_sqlite):
    add_family(on_sqlite)
    before = everything(on_sqlite)
    message = refusal(write, on_sqlite, "PRAGMA max_page_count = 1", key="long" * 10_000)
    assert message == unavailable.FULL
    assert everything(on_sqlite) == before


def test_damage_while_serving_says_so(on_sqlite):
    on_sqlite.path.write_bytes(b"rubbish" * 100_000)
    assert "was damaged while Baashek was running" in refusal(households, on_sqlite)


def test_a_file_that_vanishes_is_not_replaced_by_an_empty_one(on_sqlite):
    on_sqlite.path.unlink()
    assert "was deleted or moved" in refusal(write, on_sqlite)
    assert not on_sqlite.path.exists()


@pytest.mark.parametrize("put", [shutil.copyfile, os.replace], ids=["copied", "renamed"])
def test_an_identical_copy_in_the_files_place_stops_nothing(on_sqlite, data, put):
    for _ in range(2):
        write(on_sqlite)
        put(shutil.copy(on_sqlite.path, data / "synced"), on_sqlite.path)
    write(on_sqlite)
    with closing(open_database(data)) as reopened:
        assert households(reopened) == households(on_sqlite) == 3
    assert not (data / "backups").exists()


def test_a_write_under_way_when_a_copy_takes_the_files_place_is_not_acknowledged(on_sqlite, data):
    def write_during_a_sync():
        with on_sqlite.writing() as connection:
            add_household(connection)
            (data / "synced").replace(on_sqlite.path)

    shutil.copy(on_sqlite.path, data / "synced")
    assert refusal(write_during_a_sync) == unavailable.LOCKED
    write(on_sqlite)
    assert households(on_sqlite) == 1


def test_a_database_in_wal_mode_is_played_and_backed_up(data, tmp_path):
    with closing(sqlite3.connect(data / DATABASE_NAME, isolation_level=None)) as other:
        other.execute("PRAGMA journal_mode = WAL")
        other.execute("SELECT * FROM household")
        for _ in range(2):
            with closing(open_database(data)) as database:
                write(database, key=secrets.token_hex(10_000))
                add_family(database)
                back_up(database, tmp_path / "games.db")
                with closing(open_file(tmp_path / "games.db")) as copy:
                    assert everything(copy) == everything(database)


def test_sqlite_keeps_one_file_and_waits_for_the_disk(on_sqlite):
    with on_sqlite.writing() as connection:
        assert connection.exec_driver_sql("PRAGMA journal_mode").scalar() == "delete"
        assert connection.exec_driver_sql("PRAGMA synchronous").scalar() == 3


def test_a_folder_may_have_any_name(tmp_path):
    folder = tmp_path / "Zoë's 100% #1 games"
    open_database(folder).close()
    assert (folder / DATABASE_NAME).stat().st_size > 0


@pytest.mark.parametrize("scheme", ["postgres", "postgresql"])
def test_a_server_that_is_down_cannot_be_reached(tmp_path, scheme):
    url = f"{scheme}://bo:hush@127.0.0.1:{free_port()}/games"
    assert refusal(open_database, tmp_path, url) == unavailable.UNREACHABLE


@pytest.mark.parametrize("url", ["mysql://bo:hush@127.0.0.1/games", "hush", "postgres://a:hush"])
def test_another_kind_of_address_is_refused_without_quoting_it(tmp_path, url):
    message = refusal(open_database, tmp_path, url)
    assert "postgresql://" in message
    assert "hush" not in message


def test_postgresql_without_its_driver_names_the_extra(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "psycopg", None)
    url = f"postgresql://127.0.0.1:{free_port()}/games"
    assert "`postgres` extra" in refusal(open_database, tmp_path, url)
