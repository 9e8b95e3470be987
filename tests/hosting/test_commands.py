import shutil
import sys
from contextlib import closing

import pytest

from app import create_app, main
from benchmarks.faults.damage import OF_ONE_GAME, OF_THE_FILE, zeros_in
from benchmarks.faults.family import Family, Outcome, logs_in
from hosting import advice, commands
from hosting.running import marked_as_served
from models.database.files import DATABASE_NAME
from models.database.opening import open_database
from models.database.unavailable import DatabaseRefused
from models.households.households import home_household
from tests.support.phone import Phone
from tests.support.rows import add_family, everything


@pytest.fixture
def baashek(monkeypatch, capsys):
    """Runs the command, and gives its exit status and all that it printed."""

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["baashek", *map(str, arguments)])
        with pytest.raises(SystemExit) as ending:
            main()
        return ending.value.code, "".join(capsys.readouterr())

    return run


def assert_one_sentence(outcome, words):
    status, output = outcome
    assert status == 1
    [line] = output.splitlines()
    assert line.startswith("Error: ")
    assert words in line


def test_households_lists_each_link_with_its_players(baashek, data):
    with closing(open_database(data)) as database:
        home_household(database)
        add_family(database, "Zoë")
        home, other = everything(database)["household"]
    status, output = baashek("households", "--data", data, "--address", "https://cards.test/")
    assert status == 0
    assert output.splitlines() == [
        f"https://cards.test/h/{home.key}  (home) no players yet",
        f"https://cards.test/h/{other.key}  Zoë",
    ]


def test_the_version_is_the_changelogs_newest(baashek):
    newest = (advice.SOURCE / "CHANGELOG.md").read_text().split("\n## ")[1].split()[0]
    assert baashek("--version") == (0, f"Baashek, version {newest}\n")


def test_households_names_the_remembered_port(baashek, data):
    with closing(open_database(data)) as database:
        key = home_household(database).key
    (data / "port").write_text("8123")
    assert f":8123/h/{key}" in baashek("--data", data, "households")[1]


def test_backup_then_restore_brings_the_games_back(
    baashek, database, data, database_url, tmp_path, monkeypatch
):
    monkeypatch.setenv("DATABASE_URL", database_url or "")
    add_family(database)
    before = everything(database)
    assert baashek("--data", data, "backup", tmp_path / "games.db")[0] == 0
    add_family(database)
    status, output = baashek("restore", tmp_path / "games.db", "--data", data)
    assert status == 0
    assert everything(database) == before
    [kept] = data.glob("backups/before-restore-*")
    assert str(kept) in output


def test_a_mistyped_folder_is_not_backed_up_as_an_empty_one(baashek, tmp_path):
    outcome = baashek("backup", tmp_path / "games.db", "--data", tmp_path / "typo")
    assert_one_sentence(outcome, "no games in")
    assert list(tmp_path.iterdir()) == []


def test_restoring_a_missing_file_names_it(baashek, data):
    assert_one_sentence(baashek("restore", data / "typo.db", "--data", data), "typo.db")


def test_restoring_a_bad_file_is_refused(baashek, data):
    (data / "letter.txt").write_text("Dear Bo")
    assert_one_sentence(baashek("restore", data / "letter.txt", "--data", data), "not a whole")


def test_restore_waits_for_the_server_to_be_stopped(baashek, data, tmp_path):
    baashek("backup", tmp_path / "games.db", "--data", data)
    with marked_as_served(data):
        assert_one_sentence(baashek("restore", tmp_path / "games.db", "--data", data), "stop it")
    assert baashek("restore", tmp_path / "games.db", "--data", data)[0] == 0


@pytest.fixture
def family(tmp_path):
    return Family(tmp_path)


@pytest.mark.parametrize("damage", OF_THE_FILE, ids=lambda damage: damage.name)
def test_a_damaged_database_is_refused_with_the_command_that_brings_it_back(
    baashek, family, damage, monkeypatch
):
    monkeypatch.setattr(commands, "serve", lambda *_: pytest.fail("It was served."))
    damage.do(family.database)
    before = family.files()
    for arguments in (["backup", family.own_backup], ["households"], []):
        outcome = Outcome(*baashek("--data", family.folder, *arguments))
        assert (outcome.status, family.files()) == (1, before)
    assert "daily-2001-01-01.db, with 6 games" in outcome.output
    assert baashek(*outcome.command("restore")[2:])[0] == 0
    assert logs_in(family.database) == family.logs


@pytest.mark.parametrize("index", ["ix_game_version_of", "sqlite_autoindex_household_1"])
def test_a_damaged_index_costs_no_row(baashek, family, index):
    with closing(open_database(family.folder)) as database:
        add_family(database)
        rows = everything(database)
    zeros_in(index)(family.database)
    outcome = Outcome(*baashek("households", "--data", family.folder))
    assert "Every row of it can still be read, with 8 games" in outcome.output
    status, output = baashek(*outcome.command("restore")[2:])
    assert (status, "old links" in output) == (0, False)
    with closing(open_database(family.folder)) as database:
        assert everything(database) == rows


def test_a_restore_that_cannot_read_the_links_says_that_old_ones_work_again(baashek, family):
    arguments = "restore", family.own_backup, "--data", family.folder
    assert "old links" not in baashek(*arguments)[1]
    family.database.unlink()
    assert "old links work again" in baashek(*arguments)[1]


def test_an_older_database_replaces_no_backup_and_says_so_until_it_is_restored(
    baashek, family, caplog
):
    def start():
        caplog.clear()
        app = create_app(family.folder)
        with closing(app.extensions["database"]):
            is_on_home = "may be missing" in Phone(app).get(family.household_link).text
        assert is_on_home == ("is older than one of its backups" in caplog.text)
        return is_on_home

    shutil.copy(family.folder / "backups" / "daily-2020-06-15.db", family.database)
    backup = "backup", family.own_backup, "--data", family.folder
    assert_one_sentence(baashek(*backup), "is newer than the database")
    assert (start(), start()) == (True, True)
    assert_one_sentence(baashek(*backup), "that the database has not")
    assert baashek(*Outcome(0, caplog.text).command("restore")[2:])[0] == 0
    assert logs_in(family.database) == logs_in(family.own_backup) == family.logs
    assert not start()
    assert baashek(*backup)[0] == 0


def test_a_bad_backup_is_passed_over_for_the_newest_good_one(baashek, family):
    family.database.unlink()
    OF_ONE_GAME[0].do(family.folder / "backups" / "daily-2001-01-01.db")
    assert "daily-2020-06-15.db, with 3 games" in baashek("households", "--data", family.folder)[1]


@pytest.mark.parametrize("sign", ["secret-key", "serving.lock", "port", "baashek.db-journal"])
def test_a_folder_that_was_used_is_not_taken_for_new_though_it_has_no_backup(tmp_path, sign):
    (tmp_path / sign).touch()
    with pytest.raises(DatabaseRefused, match=r"(?s)is missing.*no good backup.*start-afresh"):
        create_app(tmp_path)
    assert [path.name for path in tmp_path.iterdir()] == [sign]


def test_a_first_start_that_was_cut_off_starts_again(tmp_path):
    (tmp_path / DATABASE_NAME).touch()
    create_app(tmp_path).extensions["database"].close()
    assert logs_in(tmp_path / DATABASE_NAME) == []


def test_starting_afresh_sets_everything_aside_and_deletes_nothing(baashek, family):
    family.database.write_bytes(b"S")
    before = family.files()
    offered = Outcome(*baashek("households", "--data", family.folder)).command("start-afresh")
    assert baashek(*offered[2:])[0] == 0
    assert set(before.values()) < set(family.files().values())
    assert not (family.folder / "backups").exists()
    (home,) = baashek("households", "--data", family.folder)[1].splitlines()
    assert home.endswith("(home) no players yet")


def test_an_installed_baashek_offers_its_own_command(tmp_path, monkeypatch):
    script = tmp_path / "baashek"
    script.touch(0o700)
    monkeypatch.setattr(advice, "SOURCE", tmp_path / "baashek_app")
    monkeypatch.setattr(sys, "argv", [str(script)])
    monkeypatch.setenv("PATH", "")
    assert advice.command("restore", "my games.db") == f"{script} restore 'my games.db'"
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(advice.shutil, "which", lambda name: str(script))
    monkeypatch.setattr(sys, "platform", "win32")
    assert advice.command("restore", "my games.db") == 'baashek restore "my games.db"'


def test_a_bad_setting_says_what_would_work(baashek, data, monkeypatch):
    monkeypatch.setenv("BAASHEK_PROXIES", "yes")
    assert_one_sentence(baashek("--host", "127.0.0.1", "--data", data), "such as 1")
