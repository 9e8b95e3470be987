"""A database that release 1.0 wrote opens whole, and its links still work. Never rewrite it."""

import shutil
from contextlib import closing

import pytest

from models.backups.restoring import restore
from models.database.files import DATABASE_NAME
from models.database.opening import open_database
from models.households.households import all_households, home_household
from tests.support.archives import export_household, read_archive
from tests.support.record_book import FIRST_EXPORT, records_by_name

FIRST_DATABASE = FIRST_EXPORT.with_name("release-1.db")
HOUSEHOLD = "/h/kOT5ZxQONob-xELqF4bxag"
FINISHED_GAME = "/w/XE0tUSvMPvxRXypg6tBIYQ"
# Another household's game, with one score of round 2 entered.
HALF_SCORED_GAME = "/g/RGZlGHxVXWnkaqZvhn3V8w"


@pytest.fixture
def data(tmp_path):
    shutil.copyfile(FIRST_DATABASE, tmp_path / DATABASE_NAME)
    return tmp_path


def test_it_restores_as_a_backup_with_every_game_and_record(tmp_path, database_url):
    restore(FIRST_DATABASE, tmp_path, database_url)
    with closing(open_database(tmp_path, database_url)) as database:
        home = home_household(database)
        archive = read_archive(export_household(database, home.id))
        records = records_by_name(database, home)
        assert len(all_households(database)) == 2
    assert archive == read_archive(FIRST_EXPORT.read_bytes())
    totals = {name: [each.total for each in record.outcomes] for name, record in records.items()}
    assert totals == {"Ann": [25, 2], "Bo": [40, 27], "Zoë": [55], "李明": [145], "Gran": [45]}


def test_its_household_link_opens_the_record_book(guest):
    guest.get(HOUSEHOLD)
    assert "李明" in guest.get("/games").text


def test_its_watch_link_shows_the_finished_game(guest):
    assert guest.get(FINISHED_GAME).texts(".total") == [f"total {n}" for n in (25, 40, 55, 145, 45)]


def test_its_half_scored_round_can_be_finished(guest):
    form = guest.get(HALF_SCORED_GAME).follow("Score round (1 of 3 in)")
    table = form.press("Save round", **{"s1-points": "0", "s2-points": "20"})
    assert table.texts(".total") == ["total 15", "total 30", "total 65"]
