"""The house rules: one row each, from which forms, links and summaries are made."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from rules.cards.faces import Faces
from rules.errors import Illegal
from rules.language import money
from rules.variants.games import GAMES, KNOCKOUT, LUMINESE, RUMINO
from rules.variants.own_rules import BASES, OwnRules, base_of
from rules.variants.ruleset import MAX_ROUNDS, Ending, Often, Ruleset
from rules.variants.score_only import check_score_only


@dataclass(frozen=True)
class Choice:
    word: str  # As forms and addresses send it.
    value: object
    label: str


@dataclass(frozen=True)
class HouseRule:
    """`name` is the field of `Ruleset`. A rule has either `choices` or `numbers`."""

    name: str
    label: str
    games: tuple[Ruleset, ...]
    choices: tuple[Choice, ...] = ()
    numbers: range = range(0)
    hint: str = ""
    # Its numbers are hundredths, and every game has it.
    is_stake: bool = False
    judges_hands: bool = False
    changes_mid_game: bool = False
    # Whether a family's own rules have it, whichever game they began from.
    in_all_own_rules: bool = False

    def is_for(self, rules: Ruleset) -> bool:
        if self.is_stake or (rules.is_own and self.in_all_own_rules):
            return True
        return any(game.game == (rules.begun_from or rules.game) for game in self.games)

    def value(self, rules: Ruleset) -> object:
        return getattr(rules, self.name)

    def word(self, rules: Ruleset) -> str:
        return next((c.word for c in self._chosen(rules)), self.written(self.value(rules)))

    def written(self, value: object) -> str:
        return money(value) if self.is_stake and isinstance(value, int) else str(value)

    def describe(self, rules: Ruleset) -> str:
        chosen = next((c.label for c in self._chosen(rules)), self.word(rules))
        return f"{self.label}: {chosen}"

    def _chosen(self, rules: Ruleset) -> list[Choice]:
        return [choice for choice in self.choices if choice.value == self.value(rules)]


def _no_yes(no: str = "no", yes: str = "yes") -> tuple[Choice, ...]:
    return Choice("no", False, no), Choice("yes", True, yes)


_FACES = (
    Choice("standard", Faces.STANDARD, "ordinary"),
    Choice("luminese", Faces.LUMINESE, "Luminese"),
)
_ENDINGS = (
    Choice("last_standing", Ending.LAST_STANDING, "last one standing"),
    Choice("rounds_eliminating", Ending.ROUNDS_ELIMINATING, "agreed rounds, with elimination"),
    Choice("rounds", Ending.ROUNDS, "agreed rounds, no elimination"),
    Choice("first_to_limit", Ending.FIRST_TO_LIMIT, "when anyone reaches the limit"),
)
_ALL = tuple(GAMES.values())
_STAKES = range(1_000_001)
_BOTH_LUMINESE = (KNOCKOUT, LUMINESE)

HOUSE_RULES = (
    HouseRule(
        "faces", "Card faces", _BOTH_LUMINESE, _FACES, judges_hands=True, changes_mid_game=True
    ),
    HouseRule(
        "limit",
        "Limit",
        (KNOCKOUT, RUMINO),
        numbers=range(25, 1001),
        changes_mid_game=True,
        in_all_own_rules=True,
    ),
    HouseRule(
        "limit_wilds",
        "Wild cards in a meld",
        tuple(BASES.values()),
        _no_yes("any number", "no more than its naturals"),
        judges_hands=True,
    ),
    HouseRule(
        "separate_one",
        "A separate 1 card",
        _BOTH_LUMINESE,
        _no_yes(yes="yes, between B and 2"),
        hint="Luminese faces only. It is worth 5.",
        judges_hands=True,
    ),
    HouseRule(
        "buy_back",
        "Buying back in",
        (KNOCKOUT, RUMINO),
        (*_no_yes(yes="once a player"), Choice("any", Often.ANY, "any number of times")),
        hint="At the highest total still in play, while two others remain.",
        changes_mid_game=True,
        in_all_own_rules=True,
    ),
    HouseRule("ending", "Ending", (RUMINO,), _ENDINGS),
    HouseRule(
        "rounds",
        "Agreed rounds",
        (RUMINO,),
        numbers=range(1, MAX_ROUNDS + 1),
        hint="Only for an ending after agreed rounds.",
    ),
    HouseRule("knock_at", "Knock at", (RUMINO,), numbers=range(71), judges_hands=True),
    HouseRule("gin_bonus", "Gin bonus", (RUMINO,), numbers=range(101), judges_hands=True),
    HouseRule(
        "ace_high",
        "Ace",
        (RUMINO,),
        _no_yes("low only", "low, or above the king"),
        judges_hands=True,
    ),
    HouseRule("rumino_jokers", "Jokers in a Rumino", (RUMINO,), _no_yes(), judges_hands=True),
    HouseRule(
        "sitting_out_is_free",
        "Sitting out scores",
        _ALL,
        _no_yes("the round's highest score", "nothing"),
    ),
    HouseRule("ante", "Ante", _ALL, numbers=_STAKES, is_stake=True, changes_mid_game=True),
    HouseRule(
        "buy_back_price",
        "Price of buying back in",
        _ALL,
        numbers=_STAKES,
        is_stake=True,
        changes_mid_game=True,
    ),
)


def with_house_rules(rules: Ruleset, values: Mapping[str, Any]) -> Ruleset:
    """Values of rules that this game does not have are ignored."""
    names = {rule.name for rule in HOUSE_RULES if rule.is_for(rules)}
    return replace(rules, **{name: value for name, value in values.items() if name in names})


def check_ruleset(rules: Ruleset) -> None:
    if not rules.has_cards:
        check_score_only(rules)
    elif rules.begun_from not in BASES and rules.game not in GAMES:
        raise Illegal(f"There is no game called “{rules.game}”.")
    if not has_only_its_house_rules(rules):
        raise Illegal(f"{rules.title} has no such house rule.")
    for rule in HOUSE_RULES:
        if rule.numbers and rule.is_for(rules) and rule.value(rules) not in rule.numbers:
            most = rule.numbers[-1] // 100 if rule.is_stake else rule.numbers[-1]
            raise Illegal(f"{rule.label} is from {rule.numbers[0]} to {most:,}.")
    if rules.separate_one and rules.faces is not Faces.LUMINESE:
        raise Illegal("Ordinary decks have no separate 1 card, so it needs Luminese faces.")


def has_only_its_house_rules(rules: Ruleset) -> bool:
    values = {rule.name: rule.value(rules) for rule in HOUSE_RULES}
    return with_house_rules(_without_house_rules(rules), values) == rules


def _without_house_rules(rules: Ruleset) -> Ruleset:
    if not rules.has_cards:
        return replace(base_of(rules), ending=rules.ending, rounds=rules.rounds, limit=rules.limit)
    if not rules.is_own:
        # The table may have changed these in mid-game.
        return replace(base_of(rules), card_points=rules.card_points, contracts=rules.contracts)
    ending = Ending.ROUNDS_ELIMINATING if rules.has_limit else Ending.ROUNDS
    return replace(OwnRules.of(rules).onto(base_of(rules)), ending=ending)


def in_force(rules: Ruleset) -> list[HouseRule]:
    """The rules that bear on this game: a limit means nothing where nothing happens at it."""
    idle = {
        "limit": not rules.has_limit,
        "buy_back": not rules.eliminates,
        "buy_back_price": not rules.eliminates,
        "rounds": rules.last_round is None,
    }
    return [rule for rule in HOUSE_RULES if rule.is_for(rules) and not idle.get(rule.name)]


def changed(rules: Ruleset) -> list[HouseRule]:
    """The rules in force that differ from the game's own."""
    usual = base_of(rules)
    return [rule for rule in in_force(rules) if rule.value(rules) != rule.value(usual)]
