"""Everything that can happen in a game. Class and field names are the stored format."""

from dataclasses import dataclass, field

from rules.game.events.adjusting import Adjusted, AdjustmentCorrected, RoundAdjusted
from rules.game.events.base import MAX_EVENTS, ONCE_FALSE, Action
from rules.game.events.coming_and_going import (
    BoughtBack,
    DealtIn,
    Joined,
    Left,
    Returned,
    StoppedWaiting,
)
from rules.game.events.course import NoteWritten, Reopened, RulesChanged, Started, Stopped
from rules.game.events.laying import (
    MeldEnteredAgain,
    PlayedOff,
    SolasighFreed,
    SwapTakenBack,
    WentDown,
)
from rules.game.events.new_rules import PlayChanged
from rules.game.events.paper import PlayedOnPaper
from rules.game.events.scoring import Entry as Entry
from rules.game.events.scoring import RoundCorrected, RoundScored, ScoreEntered
from rules.game.events.seating import DealerChosen, NamesChanged, Redealt, Renamed, Reseated
from rules.game.events.turns import DiscardsTaken, HeadPassed, HeadSet


@dataclass(frozen=True, slots=True)
class Undone:
    """`target` is the sequence number of the action, so that nothing newer is taken back."""

    target: int


@dataclass(frozen=True, slots=True)
class Redone:
    target: int


@dataclass(frozen=True, slots=True)
class RenamedEverywhere:
    """The household's doing, not the table's, so no Undo in this game takes it back."""

    seat: int
    name: str
    waiting_too: bool = field(default=True, metadata=ONCE_FALSE)

    # A household can rename a player in every game, however long.
    room = MAX_EVENTS

    @property
    def here(self) -> Renamed:
        return Renamed(self.seat, self.name)


Change = Action | Undone | Redone | RenamedEverywhere
Event = Started | Change

EVENTS: tuple[type[Event], ...] = (
    Started, RulesChanged, PlayChanged, Stopped, Reopened, NoteWritten,
    ScoreEntered, RoundScored, RoundCorrected, Adjusted, RoundAdjusted, AdjustmentCorrected,
    HeadPassed, HeadSet, DiscardsTaken,
    WentDown, PlayedOff, SolasighFreed, SwapTakenBack, MeldEnteredAgain,
    Renamed, NamesChanged, Reseated, DealerChosen, Redealt,
    Joined, Left, Returned, BoughtBack, DealtIn, StoppedWaiting,
    Undone, Redone, RenamedEverywhere,
    PlayedOnPaper,
)  # fmt: skip
