"""What every event can do."""

from abc import ABC, abstractmethod
from typing import ClassVar

from rules.game.state import Game

MAX_EVENTS = 20_000
# Marks a field for a rule that came later. An event that was stored without it goes without.
ONCE_FALSE = {"once": False}


class Action(ABC):
    """Something that happened at the table, and that Undo can take back.

    Every method is given the game as it stood just before.
    """

    # How full the log may be. Tracking stops first, which leaves room to score and finish.
    room: ClassVar[int] = MAX_EVENTS - 100

    @abstractmethod
    def check(self, game: Game) -> None:
        """Raise `Refused` unless this may happen now."""

    @abstractmethod
    def apply(self, game: Game) -> Game:
        """The game afterwards. A stored event is applied without being checked again."""

    @abstractmethod
    def tell(self, game: Game) -> str:
        """A sentence for the log."""

    def label(self, game: Game) -> str:
        """What Undo takes back: the log's sentence, unless that is too long for a button."""
        return self.tell(game)


class Tracking(Action):
    """An action that only follows the turn. No score depends on it."""

    room = MAX_EVENTS - 8_000
