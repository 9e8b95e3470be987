"""The ways in which the rules say no. Every message is a sentence for the players."""

from rules.language import _


class Refused(Exception):
    """`seat` is the player whose entry is at fault, where there is one."""

    def __init__(self, message: str, seat: int | None = None) -> None:
        super().__init__(message)
        self.seat = seat


class Unreadable(Refused):
    """The text names no card, or no choice."""


class Ambiguous(Refused):
    """The text could name more than one card."""


class Illegal(Refused):
    """It was understood, and the rules forbid it."""


class Doubtful(Refused):
    """A score or a round that is probably a slip, which the table may keep all the same."""


class Outdated(Refused):
    """Another phone has since changed what this depends on."""


class AlreadyDone(Refused):
    """The game is already as this asks: a double tap, or two phones at once."""

    def __init__(self, message: str = "") -> None:
        super().__init__(message or _("That is already recorded."))


def require(holds: object) -> None:
    """For what no screen offers, and so needs no sentence of its own."""
    if not holds:
        raise Illegal(_("That cannot be done in this game."))
