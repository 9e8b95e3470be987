"""Copies every row from one database to another, ids and keys included."""

import sqlite3
from pathlib import Path

from sqlalchemy import Column, Connection, Table, select

from models.database.backends import Backend
from models.database.engines import opened
from models.database.files import is_cut
from models.database.stamp import stamp_of
from models.migrations import METADATA

_BATCH = 2000
_SCHEMA = """
    SELECT type, name, sql FROM other.sqlite_master
    WHERE name NOT LIKE 'sqlite%' AND type IN ('table', 'index') ORDER BY type DESC
"""


def copy_tables(source: Path, empty: Path) -> None:
    """From a SQLite file of any release. Indexes are made anew, so damage there loses nothing."""
    with opened(empty, other=source) as connection:
        if is_cut(source):
            raise sqlite3.DatabaseError("The last page is cut short.")
        connection.execute("PRAGMA foreign_keys = OFF")
        connection.execute("BEGIN")
        for kind, name, sql in connection.execute(_SCHEMA).fetchall():
            connection.execute(sql)
            if kind == "table":
                # Without a condition SQLite would copy the indexes' pages too.
                table = '"{}"'.format(name.replace('"', '""'))
                rows = f"SELECT * FROM other.{table} NOT INDEXED WHERE true"
                connection.execute(f"INSERT INTO main.{table} {rows}")
        stamp_of(source).write(connection)
        connection.commit()


def replace_rows(source: Connection, destination: Connection, backend: Backend) -> None:
    """`backend` is the destination's."""
    for table in reversed(METADATA.sorted_tables):
        destination.execute(table.delete())
    for table in METADATA.sorted_tables:
        # A game may point at one that is not copied yet, so such links are filled in afterwards.
        links = [key.parent for key in table.foreign_keys if key.column.table is table]
        plain = select(*(column for column in table.columns if column not in links))
        with source.execute(plain.execution_options(yield_per=_BATCH)) as rows:
            for batch in rows.mappings().partitions():
                destination.execute(table.insert(), [dict(row) for row in batch])
        for link in links:
            _copy_link(source, destination, table, link)
        backend.skip_used_ids(destination, table)


def _copy_link(
    source: Connection, destination: Connection, table: Table, link: Column[int]
) -> None:
    for row_id, target in source.execute(select(table.c.id, link).where(link.is_not(None))):
        destination.execute(table.update().where(table.c.id == row_id).values({link: target}))
