"""What an exported file holds. The field names are those of the file."""

from dataclasses import dataclass

from models.games.store import Dated
from rules.game.state import Game
from rules.variants.own_rules import renamed
from rules.variants.ruleset import Ruleset

FORMAT = "baashek-household"
VERSION = 4


@dataclass(frozen=True)
class ArchivedPlayer:
    name: str
    retired: bool


@dataclass(frozen=True, kw_only=True)
class ArchivedGame:
    id: str
    time_zone: str
    deleted: bool
    updated_at: int
    next_game: str | None = None
    events: list[Dated]
    # For a second version, whether the household has called it a real game beside the first.
    counts_too: bool = False
    # What the family's own rules are called now, if they were renamed after this game.
    filed_as: str | None = None

    def kind(self, replayed: Game) -> str:
        """What the record book files it under."""
        return renamed(replayed.rules, self.filed_as).game if self.filed_as else replayed.rules.game


@dataclass(frozen=True)
class Archive:
    players: list[ArchivedPlayer]
    games: list[ArchivedGame]
    own_rules: list[Ruleset]
    # Each game as its events leave it, by id, so that none is replayed twice.
    replayed: dict[str, Game]
