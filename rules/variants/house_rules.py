"""The house rules: one row each, from which forms, links and summaries are made."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from rules.cards.faces import Faces
from rules.errors import Illegal
from rules.language import Lazy, _, money, number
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
        value = getattr(rules, self.name)
        figures = money(value) if self.is_stake else str(value)
        return next((choice.word for choice in self.choices if choice.value == value), figures)

    def chosen(self, rules: Ruleset) -> str:
        word = self.word(rules)
        return next((choice.label for choice in self.choices if choice.word == word), word)

    def describe(self, rules: Ruleset) -> str:
        return f"{self.label}: {self.chosen(rules)}"


_NO, _YES = Lazy("no"), Lazy("yes")


def _no_yes(no: str = _NO, yes: str = _YES) -> tuple[Choice, ...]:
    return Choice("no", False, no), Choice("yes", True, yes)


_FACES = (
    Choice("standard", Faces.STANDARD, Lazy("ordinary", "card faces")),
    Choice("luminese", Faces.LUMINESE, Lazy("Luminese", "card faces")),
)
_WILDS = _no_yes(Lazy("any number"), Lazy("no more than its naturals"))
_BUY_BACKS = (
    *_no_yes(yes=Lazy("once a player")),
    Choice("any", Often.ANY, Lazy("any number of times")),
)
_ENDINGS = (
    Choice("last_standing", Ending.LAST_STANDING, Lazy("last one standing")),
    Choice(
        "rounds_eliminating", Ending.ROUNDS_ELIMINATING, Lazy("agreed rounds, with elimination")
    ),
    Choice("rounds", Ending.ROUNDS, Lazy("agreed rounds, no elimination")),
    Choice("first_to_limit", Ending.FIRST_TO_LIMIT, Lazy("when anyone reaches the limit")),
)
_ACES = _no_yes(Lazy("low only", "ace"), Lazy("low, or above the king"))
_SITTING_OUT = _no_yes(Lazy("the round's highest score"), Lazy("nothing", "no points"))
_ALL = tuple(GAMES.values())
_BOTH_LUMINESE = (KNOCKOUT, LUMINESE)

_for_hands = partial(HouseRule, judges_hands=True)
_for_limits = partial(
    HouseRule, games=(KNOCKOUT, RUMINO), changes_mid_game=True, in_all_own_rules=True
)
_stake = partial(
    HouseRule, games=_ALL, numbers=range(1_000_001), is_stake=True, changes_mid_game=True
)

HOUSE_RULES = (
    _for_hands("faces", Lazy("Card faces"), _BOTH_LUMINESE, _FACES, changes_mid_game=True),
    _for_limits("limit", Lazy("Limit"), numbers=range(25, 1001)),
    _for_hands("limit_wilds", Lazy("Wild cards in a meld"), tuple(BASES.values()), _WILDS),
    _for_hands(
        "separate_one",
        Lazy("A separate 1 card"),
        _BOTH_LUMINESE,
        _no_yes(yes=Lazy("yes, between B and 2")),
        hint=Lazy("Luminese faces only. It is worth 5."),
    ),
    _for_limits(
        "buy_back",
        Lazy("Buying back in"),
        choices=_BUY_BACKS,
        hint=Lazy("At the highest total still in play, while two others remain."),
    ),
    HouseRule("ending", Lazy("Ending"), (RUMINO,), _ENDINGS),
    HouseRule(
        "rounds",
        Lazy("Agreed rounds"),
        (RUMINO,),
        numbers=range(1, MAX_ROUNDS + 1),
        hint=Lazy("Only for an ending after agreed rounds."),
    ),
    _for_hands("knock_at", Lazy("Knock at"), (RUMINO,), numbers=range(71)),
    _for_hands("gin_bonus", Lazy("Gin bonus"), (RUMINO,), numbers=range(101)),
    _for_hands("ace_high", Lazy("Ace"), (RUMINO,), _ACES),
    _for_hands("rumino_jokers", Lazy("Jokers in a Rumino"), (RUMINO,), _no_yes()),
    HouseRule("sitting_out_is_free", Lazy("Sitting out scores"), _ALL, _SITTING_OUT),
    _stake("ante", Lazy("Ante")),
    _stake("buy_back_price", Lazy("Price of buying back in")),
)


def with_house_rules(rules: Ruleset, values: Mapping[str, Any]) -> Ruleset:
    """Values of rules that this game does not have are ignored."""
    names = {rule.name for rule in HOUSE_RULES if rule.is_for(rules)}
    return replace(rules, **{name: value for name, value in values.items() if name in names})


def check_ruleset(rules: Ruleset) -> None:
    if not rules.has_cards:
        check_score_only(rules)
    is_known = not rules.has_cards or rules.begun_from in BASES or rules.game in GAMES
    if not (is_known and has_only_its_house_rules(rules)):
        raise Illegal(_("%(game)s has no such house rule.", game=rules.title))
    for rule in HOUSE_RULES:
        if rule.numbers and rule.is_for(rules) and rule.value(rules) not in rule.numbers:
            most = rule.numbers[-1] // 100 if rule.is_stake else rule.numbers[-1]
            bounds = {"least": rule.numbers[0], "most": number(most)}
            raise Illegal(_("%(rule)s is from %(least)s to %(most)s.", rule=rule.label, **bounds))
    if rules.separate_one and rules.faces is not Faces.LUMINESE:
        raise Illegal(_("Ordinary decks have no separate 1 card, so it needs Luminese faces."))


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
