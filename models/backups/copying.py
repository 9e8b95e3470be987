"""Copies every row from one database to another, ids and keys included."""

import sqlite3
from pathlib import Path

from sqlalchemy import Connection, func, select

from models.database.engines import opened
from models.database.files import is_cut
from models.database.migrations import METADATA
from models.database.write_count import count_in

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
        count_in(source).write(connection)
        connection.commit()


def replace_rows(source: Connection, destination: Connection) -> None:
    for table in reversed(METADATA.sorted_tables):
        destination.execute(table.delete())
    game = METADATA.tables["game"]
    # A game may lead to one that is not copied yet, so that is filled in afterwards.
    for table in METADATA.sorted_tables:
        plain = select(*(column for column in table.columns if column is not game.c.next_game_id))
        with source.execute(plain.execution_options(yield_per=_BATCH)) as rows:
            for batch in rows.mappings().partitions():
                destination.execute(table.insert(), [dict(row) for row in batch])
    leading = select(game.c.id, game.c.next_game_id).where(game.c.next_game_id.is_not(None))
    for first, second in source.execute(leading):
        destination.execute(game.update().where(game.c.id == first).values(next_game_id=second))


def skip_used_ids(postgres: Connection) -> None:
    for table in METADATA.sorted_tables:
        if (column := table.autoincrement_column) is not None:
            sequence = func.pg_get_serial_sequence(table.name, column.name)
            # Never backwards, because a rollback does not undo `setval`.
            highest = func.greatest(func.max(column), func.nextval(sequence))
            postgres.execute(select(func.setval(sequence, highest)))
