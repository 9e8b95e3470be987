"""Each player has a colour, and logs may hold events that earlier releases cannot read."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.add_column("player", sa.Column("colour", sa.Integer, nullable=False, server_default="0"))
    op.execute("""
        UPDATE player SET colour = (
            SELECT count(*) FROM player earlier
            WHERE earlier.household_id = player.household_id AND earlier.id < player.id
        )
    """)
