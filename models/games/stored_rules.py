"""A ruleset as it is stored: a built-in game, its house rules and any rules of the family's own."""

from dataclasses import dataclass, fields, replace

from models.games.field_errors import wrong
from rules.cards.faces import Faces
from rules.variants.contracts import Contract
from rules.variants.games import GAMES
from rules.variants.own_rules import BASES, OwnRules, base_of
from rules.variants.ruleset import Ending, Often, Ruleset
from rules.variants.score_only import score_only_filed_under

_CHANGED_AT_THE_TABLE = ("card_points", "contracts")


@dataclass(frozen=True)
class StoredRules:
    """A default is what a file without the field means, so it never changes."""

    game: str
    has_contracts: bool
    ending: Ending
    rounds: int = 7
    limit: int = 100
    buy_back: bool | Often = False
    faces: Faces = Faces.STANDARD
    limit_wilds: bool = False
    separate_one: bool = False
    knock_at: int = 7
    gin_bonus: int = 10
    ace_high: bool = False
    rumino_jokers: bool = True
    sitting_out_is_free: bool = False
    own: OwnRules | None = None
    ante: int = 0
    buy_back_price: int = 0
    # Only where a table has changed those of a built-in game.
    card_points: tuple[int, ...] | None = None
    contracts: tuple[Contract, ...] | None = None

    @staticmethod
    def of(rules: Ruleset) -> "StoredRules":
        names = (each.name for each in fields(StoredRules) if each.name not in ("game", "own"))
        values, usual = {name: getattr(rules, name) for name in names}, base_of(rules)
        for name in _CHANGED_AT_THE_TABLE:
            if rules.is_own or values[name] == getattr(usual, name):
                del values[name]
        return StoredRules(usual.game, own=OwnRules.of(rules) if rules.is_own else None, **values)

    def ruleset(self) -> Ruleset:
        usual = GAMES.get(self.game) or score_only_filed_under(self.game)
        if usual is None:
            raise wrong("game", self.game)
        values = {name: value for name, value in vars(self).items() if value is not None}
        if values.pop("has_contracts") != usual.has_contracts:
            raise wrong("has_contracts", self.has_contracts)
        values.pop("own", None)
        rules = replace(usual, **values)
        check_card_points(rules)
        if self.own is None:
            return rules
        if self.game not in BASES:
            raise wrong("game", self.game)
        if len(self.own.points) != len(OwnRules.of(usual).points):
            raise wrong("points", self.own.points)
        return self.own.onto(rules)


def check_card_points(rules: Ruleset) -> None:
    if len(rules.card_points) != len(base_of(rules).card_points):
        raise wrong("card_points", rules.card_points)
