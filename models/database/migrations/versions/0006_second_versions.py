"""A second version names its first, so that the two count once."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.add_column("game", sa.Column("version_of", sa.String(), nullable=True))
    op.create_index("ix_game_version_of", "game", ["household_id", "version_of"])
    game = sa.table("game", sa.column("id"), sa.column("uid", sa.String), sa.column("version_of"))
    connection = op.get_bind()
    imported = sa.select(game.c.id, game.c.uid).where(game.c.uid.contains("."))
    for game_id, uid in connection.execute(imported).all():
        first = uid.partition(".")[0]
        connection.execute(game.update().where(game.c.id == game_id).values(version_of=first))
