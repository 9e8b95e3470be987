"""Games that were played on paper are marked, so that lists need not read their logs."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.add_column(
        "game", sa.Column("on_paper", sa.Boolean, nullable=False, server_default=sa.false())
    )
