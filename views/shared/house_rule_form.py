"""One form field for each house rule, on every form that offers them."""

from collections.abc import Iterator
from typing import Any

from wtforms import Field, RadioField

from rules.english import listed
from rules.errors import Refused
from rules.variants.house_rules import HOUSE_RULES, HouseRule, check_ruleset, with_house_rules
from rules.variants.ruleset import Ruleset
from views.shared.forms import Number, PageForm, add_error


class _Choice(RadioField):
    def pre_validate(self, form: Any) -> None:
        words = [str(option.data) for option in self]
        if self.data not in words:
            self.errors = [f"Choose {listed(words, 'or')}."]


class HouseRuleForm(PageForm):
    """A rule that the request leaves out is as in the first of `earlier` that has it."""

    def __init__(self, *earlier: Ruleset, **defaults: Any) -> None:
        words = {
            rule.name: rule.word(next(filter(rule.is_for, earlier), rule.games[0]))
            for rule in HOUSE_RULES
        }
        super().__init__(**words | defaults)

    def house_rules(self) -> Iterator[tuple[HouseRule, Field]]:
        return ((rule, self[rule.name]) for rule in HOUSE_RULES)

    def so_far(self, rules: Ruleset) -> Ruleset:
        """The game as the form stands, passing over whatever is mistyped."""
        sound = {
            rule.name: _value(rule, field)
            for rule, field in self.house_rules()
            if field.data in (rule.numbers or [choice.word for choice in rule.choices])
        }
        return with_house_rules(rules, sound)

    def ruleset(self, rules: Ruleset) -> Ruleset | None:
        """The game with the chosen rules, or None with a message on the field at fault."""
        fields = [(rule, field) for rule, field in self.house_rules() if rule.is_for(rules)]
        for _, field in fields:
            field.validate(self)
        if any(field.errors for _, field in fields):
            return None
        chosen = with_house_rules(rules, {rule.name: _value(rule, f) for rule, f in fields})
        try:
            check_ruleset(chosen)
        except Refused as refusal:
            # The fields have checked their own values, which leaves the one clash between two.
            add_error(self["faces"], str(refusal))
            return None
        return chosen


def _value(rule: HouseRule, field: Field) -> object:
    return next((choice.value for choice in rule.choices if choice.word == field.data), field.data)


def _field(rule: HouseRule) -> Any:
    if rule.numbers:
        return Number(rule.label, within=rule.numbers, description=rule.hint)
    choices = {choice.word: choice.label for choice in rule.choices}
    return _Choice(rule.label, choices=choices, description=rule.hint)


for _rule in HOUSE_RULES:
    setattr(HouseRuleForm, _rule.name, _field(_rule))
