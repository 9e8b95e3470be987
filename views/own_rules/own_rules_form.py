"""The form for a family's own rules. What is typed stays in it until the rules can be played."""

from dataclasses import replace

from flask import abort
from werkzeug.datastructures import MultiDict
from wtforms import BooleanField

from rules.cards.faces import Faces
from rules.language import Lazy, _
from rules.names import check_name
from rules.referee.playable import BUYS, DECKS, JOKERS, own_rules_faults
from rules.variants.house_rules import HOUSE_RULES
from rules.variants.own_rules import BASES, OwnRules
from rules.variants.ruleset import Ending, Ruleset
from rules.wording.chosen_rules import packs_in_words
from views.own_rules.play_form import PlayForm, typed_play
from views.shared.forms import Choices, Line, Number, refusal_beside
from views.shared.house_rule_form import HouseRuleForm

_BUYS = {"any": Lazy("any", "number of buys")} | {str(buys): str(buys) for buys in BUYS}
_PACES = {"together": Lazy("everyone together"), "own": Lazy("each at their own pace")}


class OwnRulesForm(PlayForm, HouseRuleForm):
    """Its `rounds` are those of `PlayForm`, and not Rumino's house rule."""

    base = Line()
    name = Line(Lazy("Called", "the name of a game"))
    pace = Choices(
        Lazy("Moving on"),
        choices=_PACES,
        default="together",
        description=Lazy(
            "At their own pace, only those who went down move on to the next contract."
        ),
    )
    wild_twos = BooleanField(Lazy("Twos are wild"))
    wrap = BooleanField()
    buys = Choices(Lazy("Buys for each player in a round"), choices=_BUYS)
    decks = Number(Lazy("Decks"), within=DECKS, optional=True)
    jokers = Number(Lazy("Jokers in all"), within=JOKERS, optional=True)
    eliminates = BooleanField(Lazy("Reaching the limit eliminates"))

    def __init__(self, typed: "MultiDict[str, str]") -> None:
        super().__init__()
        self.first = BASES.get(typed.get("base", "")) or abort(400)
        shown = OwnRules.of(self.first).onto(self.first)
        if typed.get("faces") == Faces.LUMINESE and self.first.words.names_luminese_cards:
            shown = replace(shown, faces=Faces.LUMINESE)
        self.fill(typed, shown, ante="", buy_back_price="")
        self.decks.description = _("Leave it empty for %(pack)s.", pack=packs_in_words(self.shown))
        self.jokers.description = _("Leave it empty for two in each deck.")

    @classmethod
    def showing(cls, rules: Ruleset, seen: str = "") -> "OwnRulesForm":
        own = OwnRules.of(rules)
        ticks = {"wild_twos": own.wild_twos, "wrap": own.wrap, "eliminates": rules.eliminates}
        numbers = {"decks": own.decks, "jokers": own.jokers}
        typed = {
            "base": rules.begun_from,
            "seen": seen,
            "name": own.name,
            "buys": str(own.buys or "any"),
            "pace": "own" if own.own_pace else "together",
            **typed_play(rules.contracts, rules.card_points),
            **{name: "y" for name, is_ticked in ticks.items() if is_ticked},
            **{name: str(number) for name, number in numbers.items() if number is not None},
            **{rule.name: rule.word(rules) for rule in HOUSE_RULES},
        }
        return cls(MultiDict(typed))

    def own_rules(self) -> Ruleset | None:
        """None if anything is wrong, and then each fault stands beside its field."""
        checks = [field.validate(self) for field in (self.pace, self.buys, self.decks, self.jokers)]
        checks.append(self.validate_play())
        with refusal_beside(self.name):
            check_name(self.name.data, ())
        if not all(checks) or self.name.errors:
            return None
        own = OwnRules(
            self.name.data,
            self.contracts,
            self.values,
            buys=None if self.buys.data == "any" else int(self.buys.data),
            own_pace=self.pace.data == "own",
            **{name: self[name].data for name in ("wild_twos", "wrap", "decks", "jokers")},
        )
        ending = Ending.ROUNDS_ELIMINATING if self.eliminates.data else Ending.ROUNDS
        rules = self.ruleset(replace(own.onto(self.first), ending=ending))
        faults = own_rules_faults(rules, self.first.players.start) if rules else []
        self.mark(faults)
        return None if faults else rules
