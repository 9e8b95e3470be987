"""What is written on the score sheet. Everything else is worked out from these lines."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

from rules.game.scores import Score
from rules.variants.ruleset import Call, Ruleset


@dataclass(frozen=True, slots=True)
class Round:
    number: int
    dealer: int
    scores: Mapping[int, Score]
    # The round stalled, its knock was too high, or two players ended it.
    as_it_lies: bool
    za_ne_cards: Mapping[int, int]
    # What the cards were worth then.
    card_points: tuple[int, ...] = ()

    @property
    def rumino_by(self) -> int | None:
        return rumino_among(self.scores)


class Why(StrEnum):
    JOINED = "joined"
    LEFT = "left"
    BOUGHT_BACK = "bought back in"
    # After an elimination that a correction has taken back.
    CAME_BACK = "came back"
    RETURNED = "returned"
    OVER_LIMIT = "fell to a lower limit"


@dataclass(frozen=True, slots=True)
class Move:
    """A player comes or goes between rounds. `total` is the one that they come in on."""

    why: Why
    seat: int
    total: int = 0
    # They missed no round, so a correction may still lower their total.
    keeps_total: bool = False
    # For a buy-back, the rules of the moment: its price, and whether it may be a second one.
    price: int = 0
    may_repeat: bool = False

    @property
    def comes_in(self) -> bool:
        return self.why not in (Why.LEFT, Why.OVER_LIMIT)


@dataclass(frozen=True, slots=True)
class Adjustment:
    """A penalty or a bonus. It counts with the round that follows it."""

    seat: int
    points: int
    reason: str = ""

    def kind(self, rules: Ruleset) -> str:
        return "bonus" if rules.cost(self.points) < 0 else "penalty"


Line = Round | Move | Adjustment


def rumino_among(scores: Mapping[int, Score]) -> int | None:
    return next((seat for seat, score in scores.items() if score.call is Call.RUMINO), None)
