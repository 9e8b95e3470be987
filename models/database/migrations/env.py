"""Alembic runs this file, inside the transaction that `bring_up_to_date` holds."""

from alembic import context

from models.database.migrations import VERSION_TABLE

context.configure(
    connection=context.config.attributes["connection"],
    version_table=VERSION_TABLE,
    transactional_ddl=True,
)
context.run_migrations()
