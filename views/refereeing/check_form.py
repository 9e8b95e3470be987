"""What Check a hand is asked: the game, its rules, the contract and the pack."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from wtforms import Field, SelectChoice, SelectField

from rules.cards.faces import Faces
from rules.language import Lazy, _, listed
from rules.referee.playable import DECKS, JOKERS, POINTS, meld_faults
from rules.variants.contracts import Contract
from rules.variants.games import CONTRACT_RUMMY, GAMES, LUMINESE, MORE_GAMES, RUMINO
from rules.variants.ruleset import Family, Pack, Ruleset, ace_to_joker
from views.shared.current import wants_json
from views.shared.forms import Line, Number, add_error
from views.shared.house_rule_form import HouseRuleForm

DEFAULT = replace(LUMINESE, faces=Faces.LUMINESE)

# Short, since the choice shares a line with the page's title.
_GAMES = {rules.game: rules.title for rules in (LUMINESE, RUMINO, *MORE_GAMES.values())} | {
    LUMINESE.game: Lazy("Luminese", "Luminese Rummy, in one word"),
    CONTRACT_RUMMY.game: Lazy("Contract", "Contract rummy, in one word"),
}
_NO_YES = {"": Lazy("as in this game"), "no": Lazy("no"), "yes": Lazy("yes")}
_VALUES = 14


class _Numbers(Line):
    """Whole numbers with commas between."""

    numbers: tuple[int, ...] = ()

    def pre_validate(self, form: Any) -> None:
        if re.fullmatch(r"\d{1,9}( ?, ?\d{1,9})*", self.data):
            self.numbers = tuple(map(int, self.data.split(",")))
        elif self.data:
            add_error(self, _("Type whole numbers with commas between, as in 3,4."))


class CheckForm(HouseRuleForm):
    game = SelectField(Lazy("Game"))
    judge = SelectField(
        Lazy("What to check"), choices={"hand": Lazy("A whole hand"), "meld": Lazy("One meld")}
    )
    round = Number(Lazy("Round"), optional=True)
    players = Number(Lazy("Players"), description=Lazy("Sets the size of the pack."))

    # A family's changes to one of `MORE_GAMES`. Whatever is left blank is as in the game.
    sets = _Numbers(
        Lazy("Sets"), description=Lazy("In place of the round: each set's least length, as 3,3.")
    )
    runs = _Numbers(
        Lazy("Runs"), description=Lazy("In place of the round: each run's least length, as 4,7.")
    )
    values = _Numbers(
        Lazy("Points"), description=Lazy("14 numbers with commas: ace to king, then the joker.")
    )
    wild_twos = SelectField(Lazy("Twos are wild"), choices=_NO_YES, default="")
    wrap = SelectField(Lazy("K A 2 is a run"), choices=_NO_YES, default="")
    decks = Number(
        Lazy("Decks"), within=DECKS, optional=True, description=Lazy("In place of the players.")
    )
    jokers = Number(Lazy("Jokers in all"), within=JOKERS, optional=True)

    def __init__(self, played: Ruleset, own: Mapping[str, Ruleset], **defaults: Any) -> None:
        """A family's `own` rules are offered as they were kept, house rules and all."""
        super().__init__(played, **defaults)
        del self["ante"], self["buy_back_price"]
        self.games = GAMES | dict(own)
        titles = _GAMES | {key: rules.title for key, rules in own.items() if rules.is_own}
        self.game.choices = [SelectChoice(key, title) for key, title in titles.items()]

    @property
    def takes_own_rules(self) -> bool:
        return self.game.data in MORE_GAMES

    def own_rules(self) -> tuple[Field, ...]:
        return self.sets, self.runs, self.values, self.wild_twos, self.wrap, self.decks, self.jokers

    def chosen(self) -> Ruleset | None:
        if not self._is_right(self.game):
            return None
        base = self.games[self.game.data]
        self.round.within, self.players.within = range(1, len(base.contracts) + 1), base.players
        if base.has_contracts and self.round.data and not wants_json():
            # The page lists only this game's rounds, and the game before may have had more.
            self.round.data = min(self.round.data, len(base.contracts))
        fields: list[Field] = [self.round, self.players] if base.has_contracts else [self.judge]
        fields += self.own_rules() if self.takes_own_rules else ()
        checks = [self._is_right(field) for field in fields]
        number = self.round.data if base.has_contracts and all(checks) else None
        if number and base.contracts[number - 1].words:
            self.round.data = None
            if wants_json():
                add_error(self.round, _("A round in a family's own words is not refereed."))
                return None
        rules = base if base.is_own else self.ruleset(base)
        if not (rules and all(checks)):
            return None
        return self._with_own_rules(rules) if self.takes_own_rules else rules

    def nearest(self) -> Ruleset:
        """The game and faces to show while some other choice is wrong."""
        rules = self.games.get(self.game.data)
        if rules and rules.family is not Family.LUMINESE:
            return rules
        return LUMINESE if self["faces"].data == LUMINESE.faces else DEFAULT

    def contract(self, rules: Ruleset) -> Contract | None:
        if self.sets.numbers or self.runs.numbers:
            return Contract(rules.dealt(1), self.sets.numbers, self.runs.numbers)
        return None if self.round.data is None else rules.contracts[self.round.data - 1]

    def is_one_meld(self, rules: Ruleset) -> bool:
        return self.contract(rules) is None if rules.has_contracts else self.judge.data == "meld"

    def complaint(self) -> str:
        """A program is told the parameter's name, and a player the label on the page."""
        return " ".join(
            _(
                "“%(field)s” is wrong. %(why)s",
                field=field.name if wants_json() else field.label.text,
                why=error,
            )
            for field in self
            if (error := " ".join(map(str, field.errors)))
        )

    def _with_own_rules(self, rules: Ruleset) -> Ruleset | None:
        contract, values = self.contract(rules), self.values.numbers
        for fault in meld_faults(contract) if contract else ():
            add_error(self[fault.field], fault.reason)
        if values and (len(values) != _VALUES or max(values) not in POINTS):
            wanted = _(
                "Type 14 numbers from 0 to %(most)s: ace to king, then the joker.", most=POINTS[-1]
            )
            add_error(self.values, wanted)
        if self.errors:
            return None
        if contract and contract not in rules.contracts:
            # Its runs may be shorter than any that the game allows.
            rules = replace(rules, contracts=(*rules.contracts, contract))
        return replace(
            rules,
            card_points=ace_to_joker(values) if values else rules.card_points,
            wild_twos=self.wild_twos.data == "yes" if self.wild_twos.data else rules.wild_twos,
            wrap=self.wrap.data == "yes" if self.wrap.data else rules.wrap,
            pack=Pack.of(self.decks.data or rules.decks(self.players.number), self.jokers.data),
        )

    def _is_right(self, field: Field) -> bool:
        if not field.validate(self) and isinstance(field, SelectField):
            field.errors = []
            words = (option.data for option in field if option.data)
            add_error(field, _("Choose %(choices)s.", choices=listed(words, "or")))
        return not field.errors
