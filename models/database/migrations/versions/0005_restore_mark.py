"""Each game carries the mark of the restore that last brought it back."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.add_column("game", sa.Column("restore_mark", sa.Integer, nullable=False, server_default="0"))
