"""Which of a game's links lead on to the next game, and a count of changes to its chain."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    for name in ("play_leads_on", "watch_leads_on"):
        op.add_column("game", sa.Column(name, sa.Boolean, nullable=False, server_default=sa.true()))
    op.add_column(
        "game", sa.Column("chain_version", sa.Integer, nullable=False, server_default="0")
    )
