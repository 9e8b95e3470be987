import sqlite3
from contextlib import closing
from csv import DictReader
from pathlib import Path

import pytest

from models.database.opening import open_database
from models.households.households import home_household
from models.records.second_versions import undecided
from tests.support.record_book import exported, import_file, put, records_by_name, short_game


@pytest.fixture
def anns_totals(store):
    """Of a game in which Ann scored 5 here and 20 on another computer."""
    home = home_household(store.database)
    put(store, home, short_game({"Ann": 5, "Bo": 0, "Cy": 10}))
    file = exported(store.database, home)
    entered = next(event for event in file["games"][0]["events"] if "entry" in event)
    entered["entry"]["score"]["points"] = 20
    import_file(store, home, file)
    return lambda: [each.total for each in records_by_name(store.database, home)["Ann"].outcomes]


@pytest.mark.parametrize(
    ("choice", "totals"),
    [("Keep only version 1", [5]), ("Keep only version 2", [20]), ("Both are real", [5, 20])],
)
def test_two_versions_count_once_until_the_household_chooses(owner, anns_totals, choice, totals):
    games = owner.get("/games")
    assert "Second version, not counted" in games.text
    assert anns_totals() == [5]
    assert "1 game ·" in owner.get("/league").texts("caption")[0]
    choices = games.follow("Choose between")
    assert "econd version" not in choices.press(choice).text
    assert "already been made" in choices.press("Keep only version 1").text
    assert anns_totals() == totals


def test_a_second_version_that_the_first_release_imported_is_found(tmp_path):
    (tmp_path / "baashek.db").write_bytes(Path("tests/data/release-1.db").read_bytes())
    with closing(sqlite3.connect(tmp_path / "baashek.db")) as old, old:
        games = "SELECT id, uid, household_id FROM game WHERE NOT deleted ORDER BY 3, 1"
        (first, uid, household), (second, *_) = old.execute(games).fetchall()[:2]
        old.execute("UPDATE game SET uid = ? WHERE id = ?", (f"{uid}.2", second))
    with closing(open_database(tmp_path)) as database:
        assert list(map(sorted, undecided(database, household))) == [[first, second]]


def test_the_csv_marks_a_second_version_and_gives_it_no_winner(owner, anns_totals):
    def bos_rows():
        lines = owner.get("/household/games.csv").response.data.decode("utf-8-sig").splitlines()
        return [(row["Status"], row["Won"]) for row in DictReader(lines) if row["Player"] == "Bo"]

    assert bos_rows() == [("finished", "1"), ("second version", "")]
    owner.get("/household/versions").press("Both are real")
    assert bos_rows() == [("finished", "1")] * 2
