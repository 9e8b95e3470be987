"""Logs may now hold events and fields that release 1.0 cannot read. No table changes."""

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    """The new revision alone makes an older release refuse the database."""
