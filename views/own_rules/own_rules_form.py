"""The form for a family's own rules. What is typed stays in it until the rules can be played."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from flask import abort
from werkzeug.datastructures import MultiDict
from wtforms import BooleanField, Field, FieldList, FormField, RadioField

from rules.cards.card import Rank
from rules.cards.faces import Faces
from rules.names import check_name
from rules.referee.playable import BUYS, DECKS, JOKERS, POINTS, ROUNDS, Fault, own_rules_faults
from rules.variants.house_rules import HOUSE_RULES
from rules.variants.own_rules import BASES, OwnRules
from rules.variants.ruleset import Ending, Ruleset
from rules.wording.chosen_rules import packs_in_words
from views.own_rules.round_form import RoundForm, typed_round
from views.shared.forms import Line, Number, add_error, refusal_beside
from views.shared.house_rule_form import HouseRuleForm

_BUYS = {word: word for word in ("any", *map(str, BUYS))}
_RANKS = [rank for rank in Rank if rank is not Rank.ONE]


class OwnRulesForm(HouseRuleForm):
    base = Line()
    seen = Line()
    name = Line("Called")
    rounds = FieldList(FormField(RoundForm), max_entries=ROUNDS[-1])
    points = FieldList(Number(within=POINTS), min_entries=len(_RANKS), max_entries=len(_RANKS))
    wild_twos = BooleanField("Twos are wild")
    wrap = BooleanField()
    buys = RadioField("Buys for each player in a round", choices=_BUYS)
    decks = Number("Decks", within=DECKS, optional=True)
    jokers = Number("Jokers in all", within=JOKERS, optional=True)
    eliminates = BooleanField("Reaching the limit eliminates")

    def __init__(self, typed: "MultiDict[str, str]") -> None:
        super().__init__()
        self.process(typed)
        self.first = BASES.get(self.base.data) or abort(400)
        # The words and the card faces in which the form is drawn.
        self.shown = OwnRules.of(self.first).onto(self.first)
        if self["faces"].data == Faces.LUMINESE and self.first.words.names_luminese_cards:
            self.shown = replace(self.shown, faces=Faces.LUMINESE)
        self.decks.description = f"Leave it empty for {packs_in_words(self.shown)}."
        self.jokers.description = "Leave it empty for two in each deck."
        # What is wrong with no one field, and the round that has just been added or moved.
        self.problem, self.opened = "", -1
        self._offer_melds()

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
            **_numbered(map(typed_round, own.contracts)),
            **{f"points-{place}": str(points) for place, points in enumerate(own.points)},
            **{name: "y" for name, is_ticked in ticks.items() if is_ticked},
            **{name: str(number) for name, number in numbers.items() if number is not None},
            **{rule.name: rule.word(rules) for rule in HOUSE_RULES},
        }
        return cls(MultiDict(typed))

    @property
    def played(self) -> list[RoundForm]:
        return [row.form for row in self.rounds if row.form.played.data]

    def points_by_rank(self) -> Iterable[tuple[Rank, Field]]:
        return zip(_RANKS, self.points, strict=True)

    def rearrange(self, tap: str) -> None:
        """`add` a round like the last, or move one `earlier-3`. Any other tap only redraws."""
        rows = [row.form.typed for row in self.rounds]
        earlier = {f"earlier-{place}": place for place in range(1, len(rows))}
        if place := earlier.get(tap):
            rows.insert(place - 1, rows.pop(place))
            self.opened = place - 1
        elif tap == "add" and len(self.played) < ROUNDS[-1]:
            last = {**rows[-1], "played": "y"} if rows else typed_round(self.first.contracts[0])
            if len(rows) == ROUNDS[-1]:
                rows = [row for row in rows if row["played"]]
            rows.append(last)
            self.opened = len(rows) - 1
        self.rounds.process(MultiDict(_numbered(rows)))
        self._offer_melds()
        if tap == "add" and self.opened < 0:
            add_error(self.rounds, f"A game has {ROUNDS[-1]} rounds at most.")

    def own_rules(self) -> Ruleset | None:
        """None if anything is wrong, and then each fault stands beside its field."""
        fields = [self.buys, self.decks, self.jokers, *self.points]
        checks = [field.validate(self) for field in fields]
        checks += [row.validate() for row in self.played]
        with refusal_beside(self.name):
            check_name(self.name.data, ())
        if not all(checks) or self.name.errors:
            return None
        ending = Ending.ROUNDS_ELIMINATING if self.eliminates.data else Ending.ROUNDS
        rules = self.ruleset(replace(self._own().onto(self.first), ending=ending))
        faults = own_rules_faults(rules, self.first.players.start) if rules else []
        for fault in faults:
            add_error(self._field_at(fault), fault.reason)
        return None if faults else rules

    def _own(self) -> OwnRules:
        return OwnRules(
            self.name.data,
            tuple(row.contract for row in self.played),
            tuple(field.number for field in self.points),
            self.wild_twos.data,
            self.wrap.data,
            self.decks.data,
            self.jokers.data,
            None if self.buys.data == "any" else int(self.buys.data),
        )

    def _field_at(self, fault: Fault) -> Field:
        if fault.round is None:
            return self.points if fault.field == "values" else self[fault.field]
        row = self.played[fault.round - 1]
        return row.deal if fault.field == "deal" else row.played

    def _offer_melds(self) -> None:
        for row in self.rounds:
            row.form.offer(self.shown.meld_words)


def _numbered(rows: Iterable[Mapping[str, str]]) -> dict[str, str]:
    return {
        f"rounds-{place}-{name}": value
        for place, row in enumerate(rows)
        for name, value in row.items()
    }
