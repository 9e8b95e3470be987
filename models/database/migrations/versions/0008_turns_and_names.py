"""Logs may now hold events and fields that earlier releases cannot read. No table changes."""

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    """The new revision alone makes an older release refuse the database."""
