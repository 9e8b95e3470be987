import threading
from datetime import timedelta
from unittest.mock import Mock

from benchmarks.faults.family import logs_in
from hosting import backup_thread
from hosting.backup_thread import Backups
from models.games.store import Store
from models.households import households
from models.tables import Household
from tests.support.backups import DAY, backup_of
from tests.support.phone import Phone
from tests.support.rows import add_family, everything
from tests.support.stored import stored_game
from tests.support.waiting import eventually
from views import build_app
from views.shared.host import Host


def test_a_running_server_backs_up_each_new_day_until_it_closes(with_games, data, monkeypatch):
    monkeypatch.setattr(backup_thread, "_today", lambda: DAY)
    threads = set(threading.enumerate())
    Backups(with_games, data, interval=0.01).start()
    assert eventually(backup_of(data, DAY).exists)
    monkeypatch.setattr(backup_thread, "_today", lambda: DAY + timedelta(1))
    assert eventually(backup_of(data, DAY + timedelta(1)).exists)
    with_games.close()
    assert set(threading.enumerate()) <= threads


def test_a_backup_that_fails_is_logged_and_tried_again(with_games, data, caplog):
    (data / "backups").touch()
    Backups(with_games, data, interval=0.01).start()
    assert eventually(lambda: "backup was not made" in caplog.text)
    (data / "backups").unlink()
    assert eventually(lambda: any(data.glob("backups/daily-*.db")))


def test_an_erasure_that_fails_keeps_no_backup_from_being_made(with_games, data, monkeypatch):
    monkeypatch.setattr(backup_thread, "finish_erasing", Mock(side_effect=ValueError))
    Backups(with_games, data, interval=0.01).start()
    assert eventually(lambda: any(data.glob("backups/daily-*.db")))


def test_backups_go_on_after_a_failure_that_nobody_foresaw(with_games, data, monkeypatch, caplog):
    monkeypatch.setattr(backup_thread, "back_up_day", failing := Mock(side_effect=ValueError))
    Backups(with_games, data, interval=0.01).start()
    assert eventually(lambda: failing.call_count > 1)
    assert "backup was not made" in caplog.text


def test_an_erasure_that_was_cut_short_is_finished(with_games, data, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(households, "finish_erasing", lambda database: None)
        households.erase_household(
            with_games, Household(**everything(with_games)["household"][0]._asdict())
        )
    assert everything(with_games)["event"]
    Backups(with_games, data, interval=0.01).start()
    assert eventually(lambda: not any(everything(with_games).values()))


def test_the_backup_catches_up_with_play_and_again_at_the_stop(with_games, data, monkeypatch):
    monkeypatch.setattr(backup_thread, "_today", lambda: DAY)
    backups = Backups(with_games, data, interval=0.01)
    backups.start()
    for _ in range(2):
        add_family(with_games)
        assert eventually(lambda: logs_in(backup_of(data, DAY)) == logs_in(with_games.path))
    add_family(with_games)
    with_games.close()
    assert logs_in(backup_of(data, DAY)) == logs_in(with_games.path)


def test_home_says_while_backups_fail_and_when_the_last_good_one_was_made(with_games, data, caplog):
    backups, game = Backups(with_games, data, interval=0.01), stored_game(Store(with_games))
    app = build_app(with_games, "key", Host(backups=backups.state))
    phone, stranger = Phone(app), Phone(app)
    backups.start()
    assert eventually((data / "last-backup").exists)
    assert "backed up" not in phone.get(game.household_link).text
    (data / "backups").rename(data / "unplugged")
    (data / "backups").symlink_to(data / "nowhere")
    add_family(with_games)
    assert eventually(lambda: "not being backed up" in phone.get("/").text)
    assert "The last good backup was made on" in phone.get("/").text
    assert eventually(lambda: "the disk it leads to is not there" in caplog.text)
    assert str(data) not in phone.get("/").response.text
    assert "backed up" not in stranger.get("/").text
    (data / "unplugged").rename(data / "nowhere")
    assert eventually(lambda: "backed up" not in phone.get("/").text)
