import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory

from models.database import migrations
from models.database.files import DATABASE_NAME
from models.database.opening import open_database
from models.database.unavailable import DAMAGED, DatabaseRefused
from tests.support.rows import add_family, everything
from tests.support.serving import DEADLINE, ROOT

ALTER_GAME = """
    with op.batch_alter_table("game", recreate="auto" if postgres else "always") as game:
        game.add_column(sa.Column("weather", sa.String))
"""


@pytest.fixture
def next_release(tmp_path, monkeypatch):
    """Adds one more migration, with the given body."""

    def release(body):
        scripts = shutil.copytree(migrations.SCRIPTS, tmp_path / "scripts")
        (scripts / "versions" / "9000_next.py").write_text(
            "import sqlalchemy as sa\nfrom alembic import op\n"
            f"revision, down_revision = '9000', '{migrations.revisions()[-1]}'\n"
            "def upgrade():\n    postgres = op.get_bind().dialect.name == 'postgresql'" + body
        )
        monkeypatch.setattr(migrations, "SCRIPTS", scripts)

    return release


def execute(database, statement):
    with database.writing() as connection:
        connection.exec_driver_sql(statement)


def differences(database):
    with database.reading() as connection:
        options = {"version_table": migrations.VERSION_TABLE}
        context = MigrationContext.configure(connection, opts=options)
        return compare_metadata(context, migrations.METADATA)


def refusal(folder, url=None):
    """Why opening is refused, having checked that it changed nothing."""
    before = (folder / DATABASE_NAME).read_bytes()
    with pytest.raises(DatabaseRefused) as raised:
        open_database(folder, url)
    assert (folder / DATABASE_NAME).read_bytes() == before
    return str(raised.value)


def test_the_migrations_build_exactly_the_tables(database):
    assert differences(database) == []


def test_the_file_names_give_the_revisions_in_order():
    chain = ScriptDirectory(str(migrations.SCRIPTS)).walk_revisions()
    assert [script.revision for script in chain][::-1] == migrations.revisions()


def test_a_database_that_is_up_to_date_opens_without_alembic(data):
    script = (
        "import sys, pathlib, models.database.opening as m;"
        "m.open_database(pathlib.Path(sys.argv[1])).close(); print('alembic' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", script, data], cwd=ROOT) == b"False\n"


def test_processes_that_start_together_all_open_a_new_database(tmp_path, database_url):
    script = (
        "import sys, pathlib, alembic.command, models.database.opening as m;"
        "print(flush=True); input();"
        "m.open_database(pathlib.Path(sys.argv[1]), sys.argv[2]).close()"
    )
    command = [sys.executable, "-c", script, tmp_path / "new", database_url or ""]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
    starters = [subprocess.Popen(command, cwd=ROOT, **pipes) for _ in range(3)]
    for starter in starters:
        starter.stdout.readline()
    for starter in starters:
        starter.stdin.write(b"\n")
    for starter in starters:
        starter.communicate(timeout=DEADLINE)
    assert [starter.returncode for starter in starters] == [0, 0, 0]


def test_rebuilding_a_table_keeps_the_rows_that_point_at_it(
    database, data, database_url, next_release
):
    add_family(database)
    before = everything(database)
    next_release(ALTER_GAME)
    with closing(open_database(data, database_url)) as upgraded:
        assert everything(upgraded) == before
        assert [change[0] for change in differences(upgraded)] == ["remove_column"]


def test_a_backup_is_made_before_a_migration(data, next_release):
    with closing(open_database(data)) as database:
        add_family(database)
    assert not (data / "backups").exists()
    next_release(ALTER_GAME)
    open_database(data).close()
    [backup] = (data / "backups").glob("before-upgrade-*.db")
    with closing(sqlite3.connect(backup)) as copy:
        games = copy.execute("SELECT * FROM game")
        assert len(games.fetchall()) == 2
        assert "weather" not in [column[0] for column in games.description]


def test_a_migration_that_fails_changes_nothing(database, data, database_url, next_release):
    next_release(ALTER_GAME + "    1 / 0")
    with pytest.raises(ZeroDivisionError):
        open_database(data, database_url)
    assert differences(database) == []


def test_a_migration_that_would_orphan_rows_is_undone(data, next_release):
    with closing(open_database(data)) as database:
        add_family(database)
    next_release("\n    op.execute('DELETE FROM game')")
    assert "would lose data" in refusal(data)


def test_a_database_from_a_newer_release_is_refused(database, data, database_url):
    execute(database, f"UPDATE {migrations.VERSION_TABLE} SET version_num = '9000'")
    assert refusal(data, database_url) == migrations.NEWER


def test_another_programs_database_is_refused(database, data, database_url):
    execute(database, f"DROP TABLE {migrations.VERSION_TABLE}")
    assert refusal(data, database_url) == migrations.FOREIGN


def test_a_database_that_has_lost_a_table_is_refused(database, data, database_url):
    execute(database, "DROP TABLE event")
    assert refusal(data, database_url) == DAMAGED


@pytest.mark.parametrize(
    "spoil",
    [
        lambda whole: b"Dear diary, " * 500,
        lambda whole: whole[: len(whole) // 2],
        lambda whole: whole[:-4096] + b"\xff" * 4096,
    ],
    ids=["text", "cut short", "a bad page"],
)
def test_a_damaged_file_is_refused(data, spoil):
    path = data / DATABASE_NAME
    path.write_bytes(spoil(path.read_bytes()))
    assert refusal(data) == DAMAGED
