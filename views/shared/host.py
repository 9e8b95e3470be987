"""What the app is told about the computer that it runs on. It looks nothing up by itself."""

from collections.abc import Callable
from dataclasses import dataclass, field

from flask import current_app


@dataclass
class BackupState:
    """What Home tells a household. It holds no path, and no other household's names."""

    is_failing: bool = False
    last_good_at: int | None = None
    has_newer: bool = False


@dataclass(frozen=True)
class Host:
    # The computer's network addresses, the one that phones most likely reach first.
    addresses: Callable[[], list[str]] = list
    # Without them there is nobody to invite, no board, and no news to poll for.
    other_phones: bool = True
    backups: BackupState = field(default_factory=BackupState)


def host() -> Host:
    found: Host = current_app.extensions["host"]
    return found
