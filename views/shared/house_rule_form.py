"""One form field for each house rule, on every form that offers them."""

import re
import unicodedata
from collections.abc import Iterator
from typing import Any

from wtforms import Field

from rules.language import _, money
from rules.variants.games import GAMES
from rules.variants.house_rules import HOUSE_RULES, HouseRule, check_ruleset, with_house_rules
from rules.variants.ruleset import Ruleset
from views.shared.forms import Choices, Number, PageForm, refusal_beside


class _Stake(Number):
    """Holds hundredths, typed with a point or a comma. Blank is none."""

    def process_data(self, value: Any) -> None:
        self.process_formdata([value])

    def process_formdata(self, valuelist: list[Any]) -> None:
        if valuelist:
            text = unicodedata.normalize("NFKC", valuelist[0]).strip()
            typed = re.fullmatch(r"(\d{0,9})(?:[.,](\d{0,2}))?", text)
            self.data = int(typed[1] + (typed[2] or "").ljust(2, "0")) if typed else None

    def _value(self) -> str:
        if self.raw_data:
            return str(self.raw_data[0])
        return money(self.data) if self.data else ""

    def _bounds(self) -> str:
        assert self.within
        return _(
            "Type an amount such as 1 or %(half)s, up to %(most)s and with two decimals at most.",
            half=money(50),
            most=money(self.within[-1]),
        )


class HouseRuleForm(PageForm):
    """A rule that the request leaves out is as in the first of `earlier` that has it."""

    def __init__(self, *earlier: Ruleset, **defaults: Any) -> None:
        words = {
            rule.name: rule.word(next(filter(rule.is_for, (*earlier, *GAMES.values()))))
            for rule in HOUSE_RULES
        }
        super().__init__(**words | defaults)

    def house_rules(self) -> Iterator[tuple[HouseRule, Field]]:
        return ((rule, self[rule.name]) for rule in HOUSE_RULES if rule.name in self)

    def asks(self, rule: HouseRule, rules: Ruleset) -> bool:
        """Whether the form sets this rule of this game."""
        return rule.is_for(rules)

    def so_far(self, rules: Ruleset) -> Ruleset:
        """The game as the form stands, passing over whatever is mistyped."""
        sound = {
            rule.name: _value(rule, field)
            for rule, field in self.house_rules()
            if self.asks(rule, rules)
            and field.data is not None
            and field.data in (rule.numbers or [choice.word for choice in rule.choices])
        }
        return with_house_rules(rules, sound)

    def ruleset(self, rules: Ruleset) -> Ruleset | None:
        """The game with the chosen rules, or None with a message on the field at fault."""
        asked = [field for rule, field in self.house_rules() if self.asks(rule, rules)]
        if [field for field in asked if not field.validate(self)]:
            return None
        # The fields have checked their own values, which leaves the one clash between two.
        with refusal_beside(self["faces"]):
            check_ruleset(chosen := self.so_far(rules))
            return chosen
        return None


def _value(rule: HouseRule, field: Field) -> object:
    return next((choice.value for choice in rule.choices if choice.word == field.data), field.data)


def _field(rule: HouseRule) -> Any:
    if rule.is_stake:
        return _Stake(rule.label, within=rule.numbers, description=rule.hint)
    if rule.numbers:
        return Number(rule.label, within=rule.numbers, description=rule.hint)
    choices = {choice.word: choice.label for choice in rule.choices}
    return Choices(rule.label, choices=choices, description=rule.hint)


for _rule in HOUSE_RULES:
    setattr(HouseRuleForm, _rule.name, _field(_rule))
