"""Households, their players and games, each game's log and its results."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    _create_household()
    _create_player()
    _create_game()
    _create_event()
    _create_result()


def _create_household() -> None:
    op.create_table(
        "household",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("key", sa.String, nullable=False, unique=True),
        sa.Column("created_at", sa.BigInteger, nullable=False),
        sa.Column("home", sa.Boolean, unique=True),
        sa.Column("opened", sa.Boolean, nullable=False),
    )


def _create_player() -> None:
    op.create_table(
        "player",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("household_id", sa.Integer, sa.ForeignKey("household.id"), nullable=False),
        sa.Column("name", sa.String, nullable=False),
        sa.Column("folded", sa.String, nullable=False),
        sa.Column("retired", sa.Boolean, nullable=False),
        sa.Column("last_played", sa.BigInteger, nullable=False),
        sa.UniqueConstraint("household_id", "folded"),
    )


def _create_game() -> None:
    op.create_table(
        "game",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("household_id", sa.Integer, sa.ForeignKey("household.id"), nullable=False),
        sa.Column("uid", sa.String, nullable=False),
        sa.Column("play_key", sa.String, nullable=False, unique=True),
        sa.Column("watch_key", sa.String, nullable=False, unique=True),
        sa.Column("next_game_id", sa.Integer, sa.ForeignKey("game.id"), index=True),
        sa.Column("time_zone", sa.String, nullable=False),
        sa.Column("deleted", sa.Boolean, nullable=False),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("kind", sa.String, nullable=False),
        sa.Column("status", sa.String, nullable=False),
        sa.Column("rounds_played", sa.Integer, nullable=False),
        sa.Column("started_at", sa.BigInteger, nullable=False),
        sa.Column("scored_at", sa.BigInteger, nullable=False),
        sa.Column("updated_at", sa.BigInteger, nullable=False),
        sa.UniqueConstraint("uid", "household_id"),
    )
    op.create_index("ix_game_history", "game", ["household_id", "deleted", "started_at", "id"])
    op.create_index("ix_game_kind", "game", ["household_id", "deleted", "kind", "started_at", "id"])
    op.create_index("ix_game_status", "game", ["household_id", "deleted", "status", "updated_at"])


def _create_event() -> None:
    op.create_table(
        "event",
        sa.Column("game_id", sa.Integer, sa.ForeignKey("game.id"), primary_key=True),
        sa.Column("sequence", sa.Integer, primary_key=True),
        sa.Column("submission", sa.String, nullable=False),
        sa.Column("at", sa.BigInteger, nullable=False),
        sa.Column("body", sa.String, nullable=False),
        sa.UniqueConstraint("game_id", "submission"),
    )


def _create_result() -> None:
    op.create_table(
        "result",
        sa.Column("game_id", sa.Integer, sa.ForeignKey("game.id"), primary_key=True),
        sa.Column("seat", sa.Integer, primary_key=True),
        sa.Column("player_id", sa.Integer, sa.ForeignKey("player.id"), nullable=False),
        sa.Column("kind", sa.String, nullable=False),
        sa.Column("started_at", sa.BigInteger, nullable=False),
        sa.Column("place", sa.Integer, nullable=False),
        sa.Column("total", sa.Integer, nullable=False),
        sa.Column("rounds", sa.Integer, nullable=False),
        sa.Column("went_out", sa.Integer, nullable=False),
        sa.Column("gins", sa.Integer, nullable=False),
        sa.Column("ruminos", sa.Integer, nullable=False),
        sa.Column("left_early", sa.Boolean, nullable=False),
    )
    op.create_index("ix_result_history", "result", ["player_id", "started_at", "game_id"])
    op.create_index("ix_result_kind", "result", ["player_id", "kind", "started_at", "game_id"])
