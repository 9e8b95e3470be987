"""docs/formats.md names all that the files can hold."""

import re
from dataclasses import MISSING, fields

import pytest

from models.archive.contents import Archive, ArchivedGame, ArchivedPlayer
from models.games.stored_rules import StoredRules
from models.records.game_csv import sheet_rows
from models.records.results_csv import COLUMNS
from models.records.spreadsheet import to_csv
from models.tables import Status
from rules.cards.faces import Faces
from rules.game.events import EVENTS, Entry
from rules.game.scores import Score
from rules.referee.melds import Bundle, Procession
from rules.variants.contracts import Contract
from rules.variants.games import GAMES, RUMINO
from rules.variants.own_rules import OwnRules
from rules.variants.ruleset import Call, Ending
from tests.support.archives import read_archive
from tests.support.games import begin
from tests.support.record_book import GIN
from tests.support.serving import ROOT

MANUAL = (ROOT / "docs" / "formats.md").read_text(encoding="utf-8")


def example(language):
    return re.search(f"```{language}\n(.*?)```", MANUAL, re.DOTALL)[1]


@pytest.mark.parametrize(
    "kind", [*EVENTS, StoredRules, OwnRules, Contract, Entry, Score, Bundle, Procession]
)
def test_every_event_and_value_has_a_row_with_its_fields(kind):
    names = ", ".join(f"`{f.name}`{'' if f.default is MISSING else '?'}" for f in fields(kind))
    assert " ".join(f"| `{kind.__name__}` | {names} |".split()) in MANUAL


def test_every_other_field_choice_and_column_is_named():
    words = [
        field.name for kind in (Archive, ArchivedGame, ArchivedPlayer) for field in fields(kind)
    ]
    words.remove("replayed")
    words += [choice.value for kind in (Call, Ending, Faces, Status) for choice in kind]
    assert [word for word in (*words, *GAMES, *COLUMNS) if f"`{word}`" not in MANUAL] == []


def test_the_example_file_imports():
    assert len(read_archive(example("json").encode()).games[0].events) == 4


def test_the_example_sheet_is_what_the_app_writes():
    written = to_csv(sheet_rows(begin(RUMINO, 2, [(GIN, 24), (12, 3)]).game)).decode("utf-8-sig")
    assert written.splitlines() == example("csv").splitlines()
