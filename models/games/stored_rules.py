"""A ruleset as it is stored: a built-in game, its house rules and any rules of the family's own."""

from dataclasses import dataclass, fields, replace

from rules.cards.faces import Faces
from rules.errors import Unreadable
from rules.variants.games import GAMES
from rules.variants.own_rules import BASES, OwnRules, base_of
from rules.variants.ruleset import Ending, Ruleset


@dataclass(frozen=True)
class StoredRules:
    """A default is what a file without the field means, so it never changes."""

    game: str
    has_contracts: bool
    ending: Ending
    rounds: int = 7
    limit: int = 100
    buy_back: bool = False
    faces: Faces = Faces.STANDARD
    limit_wilds: bool = False
    separate_one: bool = False
    knock_at: int = 7
    gin_bonus: int = 10
    ace_high: bool = False
    rumino_jokers: bool = True
    sitting_out_is_free: bool = False
    own: OwnRules | None = None

    @staticmethod
    def of(rules: Ruleset) -> "StoredRules":
        names = (each.name for each in fields(StoredRules) if each.name not in ("game", "own"))
        own = OwnRules.of(rules) if rules.is_own else None
        return StoredRules(base_of(rules).game, own=own, **{n: getattr(rules, n) for n in names})

    def ruleset(self) -> Ruleset:
        if self.game not in GAMES:
            raise Unreadable(f"There is no game called {self.game[:40]!a}.")
        usual, values = GAMES[self.game], dict(vars(self))
        if values.pop("has_contracts") != usual.has_contracts:
            raise Unreadable(f"{usual.title} has no such house rule.")
        del values["own"]
        rules = replace(usual, **values)
        if self.own is None:
            return rules
        if self.game not in BASES:
            raise Unreadable(f"A family's own rules cannot begin from {usual.title}.")
        if len(self.own.points) != len(OwnRules.of(usual).points):
            raise Unreadable("“points” must be 14 numbers: ace to king, then the joker.")
        return self.own.onto(rules)
