"""Players' colours, televisions' codes, and events that earlier releases cannot read."""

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
    op.create_table(
        "television_code",
        sa.Column("secret", sa.String, primary_key=True),
        sa.Column("code", sa.Integer, nullable=False, unique=True),
        sa.Column("watch_key", sa.String),
        sa.Column("expires_at", sa.BigInteger, nullable=False),
    )
    op.create_table(
        "television_try",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("asker", sa.String, nullable=False),
        sa.Column("expires_at", sa.BigInteger, nullable=False),
    )
