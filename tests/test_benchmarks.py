"""The benchmarks report a miss as a miss, and their phones and games still fit the app."""

from contextlib import closing

from click.testing import CliRunner

from benchmarks.__main__ import main
from benchmarks.figures import at_most, percentile, ratio, under
from benchmarks.measurements import MEASUREMENTS
from benchmarks.measurements.load import Run, load
from benchmarks.years import seed_years
from models.database.opening import open_database
from models.games.store import Store
from models.households.households import home_household
from models.records.statistics import read_outcomes


def test_a_figure_past_its_target_is_a_miss():
    assert [under("", value, 50, "ms").met for value in (49.9, 50)] == [True, False]
    assert [ratio("", value, 2, 5).met for value in (10, 10.1)] == [True, False]
    assert [at_most("", value, 90, "kB").met for value in (90, 90.1)] == [True, False]


def test_one_error_or_a_slow_p99_makes_the_load_a_miss():
    runs = [Run([199], [], 0, 0), Run([199], ["503"], 0, 0), Run([200], [], 0, 0)]
    assert [run.figure("").met for run in runs] == [True, False, False]


def test_a_percentile_is_a_value_that_was_measured():
    assert percentile(range(100, 0, -1), 95) == 95
    assert percentile([1, 2, 30], 99) == 30


def test_a_miss_is_printed_and_fails_the_run(monkeypatch):
    monkeypatch.setitem(MEASUREMENTS, "table", lambda: [under("Start", 2, 1.5, "s")])
    run = CliRunner().invoke(main, ["table"])
    assert run.output.splitlines()[-1] == "| Start | 2.00 s | under 1.5 s | MISSED |"
    assert run.exit_code == 1


def test_the_copies_of_games_are_whole_games(data):
    seed_years(data, 200)
    with closing(open_database(data)) as database:
        outcomes = read_outcomes(database, home_household(database).id)
        oldest = Store(database).log(outcomes[0].game_id).game
    assert len(outcomes) == 200 * 4
    assert oldest.is_over


def test_the_phones_of_the_load_run_poll_and_write_without_errors():
    run = load(tables=2, seconds=4)
    assert run.errors == []
    assert run.timings
    # A table is redrawn only after a write, and only on the three other phones.
    assert run.redraws <= 3 * run.writes
