"""Only the backends and the backups know how SQLite and PostgreSQL differ."""

import re

import pytest

from tests.support.serving import ROOT

ASKS_WHICH = re.compile(
    r"\bdialects?\b|\.drivername\b|\.(engine|url)\.(name|driver|get_backend_name)\b"
    r"|\b(database|backend|backup|copy|db)(\(\))?\.path\b"
    r"|isinstance\(.*\b(SQLite|PostgreSQL)\b|import .*\b(SQLite|PostgreSQL)\b"
)
# These choose a backend and connect to it.
MAY_ASK = {f"models/database/{name}.py" for name in ("backends", "engines", "opening")}
# These look after the SQLite file, where there is one.
MAY_ASK |= {"hosting/backup_thread.py", "models/backups/making.py"}


def test_no_other_source_file_asks_which_database_it_is():
    layers = ("rules", "models", "views", "hosting")
    files = [*ROOT.glob("*.py"), *(path for each in layers for path in (ROOT / each).rglob("*.py"))]
    asking = {
        path.relative_to(ROOT).as_posix()
        for path in files
        if ASKS_WHICH.search(path.read_text(encoding="utf-8"))
    }
    assert asking - MAY_ASK == set()


@pytest.mark.parametrize(
    "line",
    [
        "if store.database.path:",
        "if connection.dialect.name == 'sqlite':",
        "from sqlalchemy.dialects import postgresql",
        "isinstance(database.backend, SQLite)",
    ],
)
def test_the_usual_ways_of_asking_are_noticed(line):
    assert ASKS_WHICH.search(line)
