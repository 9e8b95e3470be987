"""The stored events, the database revision and the export version change together."""

import json
import re
import shutil
from contextlib import closing
from dataclasses import dataclass
from itertools import pairwise

import pytest

from models.archive import exporting
from models.archive.contents import VERSION
from models.backups.making import BadBackup, copy_unchecked
from models.backups.restoring import restore
from models.database import migrations
from models.database.opening import open_database
from models.games import codec
from models.games.store import Store
from models.households.households import home_household
from rules.errors import Refused
from rules.game.events import NoteWritten
from tests.support.archives import export_household, read_archive
from tests.support.record_book import FIRST_EXPORT
from tests.support.rows import everything
from tests.support.stored import stored_game
from tests.support.stored_form import PINS, current_pin, stored_form

WHAT_TO_DO = """
An older release must refuse what it cannot read. When an event, field, default or choice changes:
1. Add a migration in models/database/migrations/versions, even if no table changes.
2. Raise VERSION in models/archive/contents.py.
3. Add the new pin with `python -m tests.support.stored_form`. Never edit an old pin.
A migration that changes only tables needs step 3 alone.
"""


def read(pin):
    return json.loads(pin.read_bytes())


def numbers(pin):
    """Its database revision and export version."""
    return tuple(map(int, re.findall(r"\d+", pin.name)))


def test_what_is_stored_is_what_this_revision_and_version_pinned():
    assert current_pin().exists(), f"There is no {current_pin().name}.{WHAT_TO_DO}"
    assert stored_form() == read(current_pin()), WHAT_TO_DO


def test_a_new_form_has_both_a_new_revision_and_a_new_export_version():
    pins = sorted(PINS.glob("*.json"), key=numbers)
    assert (numbers(pins[0]), pins[-1]) == ((1, 1), current_pin()), WHAT_TO_DO
    for old, new in pairwise(pins):
        (old_revision, old_version), (revision, version) = numbers(old), numbers(new)
        assert revision > old_revision, WHAT_TO_DO
        assert version > old_version or read(old) == read(new), WHAT_TO_DO


def assert_describes(form, events):
    """Every record is written with exactly its pinned fields, in their order."""
    written = set()

    def note(plain):
        written.add(tuple(name for name in plain if name not in ("at", "type")))

    json.loads(json.dumps(events), object_hook=note)
    records = form["records"].values()
    assert written == {tuple(field.partition(":")[0] for field in each) for each in records}


def first_events():
    return [e for game in json.loads(FIRST_EXPORT.read_bytes())["games"] for e in game["events"]]


def test_the_first_pin_describes_what_the_first_release_wrote():
    assert_describes(read(PINS / "revision-0001-export-1.json"), first_events())


def test_the_description_names_the_fields_that_are_really_written():
    games = read_archive(FIRST_EXPORT.read_bytes()).games
    records = stored_form()["records"]
    for plain in (codec.to_plain(event) for game in games for _, event in game.events):
        for name, written in ((plain.pop("type"), plain), ("Ruleset", plain.get("rules"))):
            assert not written or [*written] == [each.partition(":")[0] for each in records[name]]


@dataclass(frozen=True)
class NoteSigned(NoteWritten):
    by: str


@pytest.fixture
def next_release(database, data, database_url, tmp_path, monkeypatch):
    """Stores a field that this release lacks, as WHAT_TO_DO says. Gives an export and a backup."""
    scripts = shutil.copytree(migrations.SCRIPTS, tmp_path / "scripts")
    (scripts / "versions" / "9000_signed_notes.py").write_text(
        f"revision, down_revision = '9000', '{migrations.revisions()[-1]}'\ndef upgrade(): pass"
    )
    with monkeypatch.context() as patch:
        patch.setattr(migrations, "SCRIPTS", scripts)
        patch.setattr(exporting, "VERSION", VERSION + 1)
        with closing(open_database(data, database_url)) as newer:
            table = stored_game(Store(newer))
            export = export_household(newer, home_household(newer).id)
            table.do(NoteSigned("A good night", by="Mia"))
            copy_unchecked(newer, tmp_path / "newer.db")
    return export.replace(b'"dealer"', b'"signed":true,"dealer"'), tmp_path / "newer.db"


def test_an_older_release_refuses_the_newer_data_and_changes_nothing(
    database, data, database_url, next_release
):
    export, backup = next_release
    before = everything(database)
    with pytest.raises(migrations.NewerDatabase, match="please upgrade"):
        open_database(data, database_url)
    with pytest.raises(BadBackup, match="from a newer release"):
        restore(backup, data, database_url)
    with pytest.raises(Refused, match="Update Baashek, then import it again"):
        read_archive(export)
    assert everything(database) == before
