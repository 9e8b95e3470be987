"""The rounds and the card values, as a family's own rules and a game in progress change them."""

from collections.abc import Iterable, Mapping, Sequence

from werkzeug.datastructures import MultiDict
from wtforms import Field, FieldList, FormField

from rules.cards.card import Rank
from rules.language import _
from rules.referee.playable import POINTS, ROUNDS, Fault
from rules.variants.contracts import Contract
from rules.variants.ruleset import Ruleset
from views.own_rules.round_form import RoundForm, meld_choices, typed_round
from views.shared.forms import Line, Number, PageForm, add_error

_RANKS = [rank for rank in Rank if rank is not Rank.ONE]


class PlayForm(PageForm):
    # A mark of what the page showed, by which another phone's change is noticed.
    seen = Line()
    rounds = FieldList(FormField(RoundForm), max_entries=ROUNDS[-1])
    points = FieldList(Number(within=POINTS), min_entries=len(_RANKS), max_entries=len(_RANKS))

    def fill(
        self, typed: "MultiDict[str, str]", shown: Ruleset, rounds_before: int = 0, **defaults: str
    ) -> None:
        """The form is drawn in the words and the card faces of `shown`."""
        self.process(typed, data=defaults)
        self.shown, self.rounds_before = shown, rounds_before
        # What is wrong with no one field, and the round that has just been added or moved.
        self.problem, self.opened = "", -1
        self.meld_choices = meld_choices(shown.faces)

    @property
    def contracts(self) -> tuple[Contract, ...]:
        return tuple(row.contract for row in self.played)

    @property
    def values(self) -> tuple[int, ...]:
        """Ace to king, then the joker."""
        return tuple(field.number for field in self.points)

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
            last = {**rows[-1], "played": "y"} if rows else typed_round(self.shown.contracts[0])
            if len(rows) == ROUNDS[-1]:
                rows = [row for row in rows if row["played"]]
            rows.append(last)
            self.opened = len(rows) - 1
        self.rounds.process(MultiDict(_numbered(rows)))
        if tap == "add" and self.opened < 0:
            add_error(self.rounds, _("A game has %(most)s rounds at most.", most=ROUNDS[-1]))

    def validate_play(self) -> bool:
        checks = [field.validate(self) for field in self.points]
        return all(checks + [row.validate() for row in self.played])

    def mark(self, faults: Iterable[Fault]) -> None:
        for fault in faults:
            add_error(self._field_at(fault), fault.reason)

    def _field_at(self, fault: Fault) -> Field:
        if fault.round and fault.round > self.rounds_before:
            row = self.played[fault.round - self.rounds_before - 1]
            return row[fault.field] if fault.field in ("deal", "words") else row.played
        if fault.field == "values":
            return self.points
        return next((field for field in self if field.name == fault.field), self.rounds)


def _numbered(rows: Iterable[Mapping[str, str]]) -> dict[str, str]:
    return {
        f"rounds-{place}-{name}": value
        for place, row in enumerate(rows)
        for name, value in row.items()
    }


def typed_play(contracts: Iterable[Contract], card_points: Sequence[int]) -> dict[str, str]:
    points = {f"points-{place}": str(card_points[rank]) for place, rank in enumerate(_RANKS)}
    return _numbered(map(typed_round, contracts)) | points
