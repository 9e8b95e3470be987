import os
import shutil
from contextlib import closing
from datetime import date, timedelta

import pytest

from models.backups import checking
from models.backups.checking import GameChecker
from models.backups.daily import newer_backup
from models.backups.making import UnreadableLogs
from models.backups.thinning import days_to_drop, days_to_keep
from models.database.files import DATABASE_NAME
from models.database.opening import open_database, open_file
from models.games.store import Store
from models.households.households import erase_household, home_household
from tests.support.backups import DAY, back_up_day, backup_of
from tests.support.rows import add_family, everything
from tests.support.stored import WHOLE_GAME, stored_game


def days_up_to(last, count):
    return [last - timedelta(ago) for ago in reversed(range(count))]


def fill(data, days):
    (data / "backups").mkdir(exist_ok=True)
    return {shutil.copyfile(data / DATABASE_NAME, backup_of(data, day)) for day in days}


def contents(path):
    with closing(open_file(path)) as copy:
        return everything(copy)


def test_the_days_backup_follows_the_play_and_a_few_earlier_states_stay(with_games, data):
    states = []
    for _ in range(6):
        add_family(with_games)
        states.append(everything(with_games))
        back_up_day(with_games)
        back_up_day(with_games)
    assert contents(backup_of(data, DAY)) == states[-1]
    earlier = [states.index(contents(path)) for path in data.glob(f"backups/earlier-{DAY}-*.db")]
    assert set(earlier) >= {2, 3, 4}
    assert len(earlier) <= 4, "one more only if the hour has turned"


def test_the_last_state_of_each_recent_hour_stays(with_games, data):
    for minute in range(0, 300, 20):
        add_family(with_games)
        back_up_day(with_games)
        os.utime(backup_of(data, DAY), (0, minute * 60))
    minutes = sorted(path.stat().st_mtime // 60 for path in data.glob("backups/earlier-*"))
    assert minutes == [160, 220, 240, 260]


def test_erased_games_leave_every_automatic_backup_though_nobody_plays_again(data):
    with closing(open_database(data)) as database:
        game = stored_game(Store(database))
        for points in WHOLE_GAME[:2]:
            game.play(points)
            back_up_day(database)
        shutil.copy(backup_of(data, DAY), data / "backups" / f"flawed-{DAY}.db")
        erase_household(database, game.household)
        for days in range(0, 420, 28):
            back_up_day(database, DAY + timedelta(days + 1))
    assert [path for path in data.rglob("*.db") if b"Ann" in path.read_bytes()] == []


def test_a_game_is_replayed_again_only_once_it_has_changed(data, monkeypatch):
    with closing(open_database(data)) as database:
        first, second = (stored_game(Store(database)) for _ in range(2))
        checker, replayed = GameChecker(), []
        monkeypatch.setattr(checking, "whole_log", lambda _, game, __: replayed.append(game))
        checker.unreadable_in(database.path)
        second.play(WHOLE_GAME[0])
        checker.unreadable_in(database.path)
    assert replayed == [first.row.id, second.row.id, second.row.id]


def test_years_of_backups_thin_out_to_days_then_weeks_then_months():
    kept = set()
    for day in days_up_to(DAY, 1000):
        kept = days_to_keep([*kept, day])
    assert kept >= {*days_up_to(DAY, 7), date(2030, 6, 2), date(2030, 5, 26), date(2030, 5, 31)}
    assert min(kept) == date(2029, 7, 31)
    assert len(kept) == 7 + 2 + 11


def test_a_family_that_plays_once_a_year_keeps_every_backup():
    days = [date(year, 12, 25) for year in range(2020, 2030)]
    assert days_to_keep(days) == set(days)


def test_thinning_removes_old_days_and_stale_drafts_and_nothing_else(with_games, data):
    (data / "backups").mkdir()
    names = ["before-upgrade-2020-01-01-000000.db", "daily-my-own.db", ".baashek-fresh.draft"]
    others = {data / "backups" / name for name in names}
    stale = data / "backups" / ".baashek-stale.draft"
    days = days_up_to(DAY, 30)
    for path in [*others, stale]:
        path.touch()
    fill(data, days[:-1])
    os.utime(stale, (0, 0))
    back_up_day(with_games, DAY)
    kept = {backup_of(data, day) for day in days_to_keep(days)}
    assert set((data / "backups").iterdir()) == kept | others


@pytest.mark.parametrize("step", [-9000, -600, 45, 400, 9000])
def test_a_clock_that_is_set_back_or_forward_drops_no_backup_for_a_week(step):
    kept = set()
    for day in days_up_to(DAY, 500):
        kept = days_to_keep([*kept, day])
    for today in days_up_to(DAY + timedelta(step + 6), 7):
        kept.add(today)
        assert days_to_drop(list(kept), today) == set()


def test_with_the_clock_set_back_each_days_backup_stays(with_games, data):
    earlier = fill(data, days_to_keep(days_up_to(DAY, 500)))
    days = days_up_to(date(2001, 1, 3), 3)
    for day in days:
        back_up_day(with_games, day)
    assert set(data.glob("backups/*")) == earlier | {backup_of(data, day) for day in days}


def test_backups_dated_in_the_future_take_no_real_days_place():
    real, future = days_up_to(DAY, 30), days_up_to(date(2050, 1, 1), 7)
    assert days_to_drop(real + future, DAY) == set(real) - days_to_keep(real)


def test_a_backup_that_has_gone_bad_does_not_stand_for_its_month(with_games, data):
    fill(data, days_up_to(DAY, 30)[:-1])
    backup_of(data, date(2030, 5, 31)).write_bytes(b"")
    back_up_day(with_games, DAY)
    assert backup_of(data, date(2030, 5, 30)).exists()
    assert not backup_of(data, date(2030, 5, 29)).exists()


def test_todays_backup_is_made_again_if_it_has_gone_bad(with_games, data):
    [today] = fill(data, [DAY])
    today.write_bytes(today.read_bytes()[:-7])
    back_up_day(with_games, DAY)
    assert contents(today) == everything(with_games)


def test_a_copy_with_an_unreadable_game_thins_no_good_backup_until_it_is_deleted(with_games, data):
    good = fill(data, days_up_to(DAY, 30)[:-1])
    with with_games.writing() as connection:
        connection.exec_driver_sql("UPDATE event SET body = '{' WHERE game_id = 1")
    with pytest.raises(UnreadableLogs, match="Zoë"):
        back_up_day(with_games, DAY)
    assert set(data.glob("backups/*")) == good | {data / "backups" / f"flawed-{DAY}.db"}
    with with_games.writing() as connection:
        connection.exec_driver_sql("UPDATE game SET deleted = TRUE WHERE id = 1")
    back_up_day(with_games, DAY + timedelta(1))
    assert backup_of(data, DAY + timedelta(1)).exists()


@pytest.mark.parametrize("has_played", [False, True])
def test_games_copied_from_another_computer_raise_an_alarm_only_if_they_hide_some(
    with_games, tmp_path, has_played
):
    folder = tmp_path / "new computer"
    with closing(open_database(folder)) as first:
        add_family(first) if has_played else home_household(first)
        back_up_day(first)
    shutil.copyfile(with_games.path, first.path)
    assert bool(newer_backup(folder)) == has_played
