"""The house rules: one row each, from which forms, links and summaries are made."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from rules.cards.faces import Faces
from rules.errors import Illegal
from rules.variants.games import GAMES, KNOCKOUT, LUMINESE, RUMINO
from rules.variants.own_rules import BASES, OwnRules, base_of
from rules.variants.ruleset import MAX_ROUNDS, Ending, Ruleset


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
    judges_hands: bool = False
    changes_mid_game: bool = False
    # Whether a family's own rules have it, whichever game they began from.
    in_all_own_rules: bool = False

    def is_for(self, rules: Ruleset) -> bool:
        if rules.is_own and self.in_all_own_rules:
            return True
        return any(game.game == (rules.begun_from or rules.game) for game in self.games)

    def value(self, rules: Ruleset) -> object:
        return getattr(rules, self.name)

    def word(self, rules: Ruleset) -> str:
        return next((c.word for c in self._chosen(rules)), str(self.value(rules)))

    def describe(self, rules: Ruleset) -> str:
        chosen = next((c.label for c in self._chosen(rules)), self.value(rules))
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
        _no_yes(yes="once a player"),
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
        tuple(GAMES.values()),
        _no_yes("the round's highest score", "nothing"),
    ),
)


def with_house_rules(rules: Ruleset, values: Mapping[str, Any]) -> Ruleset:
    """Values of rules that this game does not have are ignored."""
    names = {rule.name for rule in HOUSE_RULES if rule.is_for(rules)}
    return replace(rules, **{name: value for name, value in values.items() if name in names})


def check_ruleset(rules: Ruleset) -> None:
    if rules.begun_from not in BASES and rules.game not in GAMES:
        raise Illegal(f"There is no game called “{rules.game}”.")
    if not has_only_its_house_rules(rules):
        raise Illegal(f"{rules.title} has no such house rule.")
    for rule in HOUSE_RULES:
        if rule.numbers and rule.value(rules) not in rule.numbers:
            raise Illegal(f"{rule.label} is from {rule.numbers[0]} to {rule.numbers[-1]:,}.")
    if rules.separate_one and rules.faces is not Faces.LUMINESE:
        raise Illegal("Ordinary decks have no separate 1 card, so it needs Luminese faces.")


def has_only_its_house_rules(rules: Ruleset) -> bool:
    values = {rule.name: rule.value(rules) for rule in HOUSE_RULES}
    return with_house_rules(_without_house_rules(rules), values) == rules


def _without_house_rules(rules: Ruleset) -> Ruleset:
    if not rules.is_own:
        return base_of(rules)
    ending = Ending.ROUNDS_ELIMINATING if rules.has_limit else Ending.ROUNDS
    return replace(OwnRules.of(rules).onto(base_of(rules)), ending=ending)


def in_force(rules: Ruleset) -> list[HouseRule]:
    """The rules that bear on this game: a limit means nothing where nothing happens at it."""
    idle = {
        "limit": not rules.has_limit,
        "buy_back": not rules.eliminates,
        "rounds": rules.last_round is None,
    }
    return [rule for rule in HOUSE_RULES if rule.is_for(rules) and not idle.get(rule.name)]


def changed(rules: Ruleset) -> list[HouseRule]:
    """The rules in force that differ from the game's own."""
    usual = base_of(rules)
    return [rule for rule in in_force(rules) if rule.value(rules) != rule.value(usual)]
