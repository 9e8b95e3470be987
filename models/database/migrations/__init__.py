"""Brings a database to this release's schema, or refuses it untouched.

A migration is a file `versions/NNNN_what_it_does.py` whose `revision` is NNNN. The names alone
tell whether a database is up to date, so an ordinary start never pays for importing Alembic.
"""

from pathlib import Path

from sqlalchemy import Connection, inspect

from models import tables
from models.database.backends import Backend
from models.database.unavailable import DAMAGED, DatabaseRefused, explained
from rules.language import Lazy

SCRIPTS = Path(__file__).parent
METADATA = tables.Household.metadata
# A name of our own, which also tells our databases from other programs'.
VERSION_TABLE = "baashek_version"

FOREIGN = Lazy("The database was not made by Baashek, and was left as it is.")
NEWER = Lazy(
    "The database is from a newer release of Baashek, and was left as it is; please upgrade."
)


class NewerDatabase(DatabaseRefused):
    """A later release has migrated it, so it may hold events that this one cannot read."""


def revisions() -> list[str]:
    return sorted(path.name[:4] for path in SCRIPTS.glob("versions/[0-9]*.py"))


def bring_up_to_date(backend: Backend, *, may_be_new: bool) -> None:
    """Safe when processes start together: one migrates, and the others wait and find it done."""
    with explained(), backend.engine.connect() as connection:
        backend.check_storage(connection)
        version = _version(backend, connection)
        if version is None and not may_be_new:
            raise DatabaseRefused(DAMAGED)
        if version != revisions()[-1]:
            _upgrade(backend, connection)
        _check_columns(connection)
        connection.commit()


def _check_columns(connection: Connection) -> None:
    found = inspect(connection).get_multi_columns(filter_names=list(METADATA.tables))
    for table in METADATA.sorted_tables:
        names = {column["name"] for column in found.get((None, table.name), [])}
        if not names.issuperset(table.columns.keys()):
            raise DatabaseRefused(DAMAGED)


def _version(backend: Backend, connection: Connection) -> str | None:
    """None for a database that is still empty."""
    names = set(inspect(connection).get_table_names())
    if VERSION_TABLE not in names:
        if not backend.is_unused(names, METADATA.tables):
            raise DatabaseRefused(FOREIGN)
        return None
    version = connection.exec_driver_sql(f"SELECT version_num FROM {VERSION_TABLE}").scalar()
    if not version:
        raise DatabaseRefused(DAMAGED)
    if version not in revisions():
        raise NewerDatabase(NEWER)
    return str(version)


def _upgrade(backend: Backend, connection: Connection) -> None:
    backend.lock_for_upgrade(connection)
    version = _version(backend, connection)
    if version != revisions()[-1]:
        backend.upgrade_safely(connection, lambda: _migrate(connection), is_new=version is None)


def _migrate(connection: Connection) -> None:
    from alembic import command, config

    settings = config.Config(attributes={"connection": connection})
    settings.set_main_option("script_location", str(SCRIPTS).replace("%", "%%"))
    command.upgrade(settings, "head")
