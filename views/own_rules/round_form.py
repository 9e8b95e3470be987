"""One round of a family's own rules: its deal, its contract and whether it is played."""

from wtforms import BooleanField, FieldList, Form

from rules.cards.faces import Faces
from rules.language import Lazy
from rules.referee.playable import DEALS, MELDS, RUN_LENGTHS, SET_LENGTHS
from rules.variants.contracts import Contract
from views.shared.forms import Line, Number

_SETS = {f"set-{length}": length for length in SET_LENGTHS}
_RUNS = {f"run-{length}": length for length in RUN_LENGTHS}
_MELD_NAMES = {
    Faces.STANDARD: (Lazy("Set of %(length)s"), Lazy("Run of %(length)s")),
    Faces.LUMINESE: (Lazy("Bundle of %(length)s"), Lazy("Procession of %(length)s")),
}


class RoundForm(Form):
    played = BooleanField()
    deal = Number(Lazy("Cards dealt"), within=DEALS)
    melds = FieldList(Line(), min_entries=MELDS[-1], max_entries=MELDS[-1])
    words = Line(
        Lazy("Or in your own words"),
        description=Lazy("Such as “five pairs”. It replaces the melds, and is not refereed."),
    )

    @property
    def contract(self) -> Contract:
        if self.words.data:
            return Contract(self.deal.data or 0, words=self.words.data)
        chosen = [field.data for field in self.melds]
        return Contract(
            self.deal.data or 0,
            tuple(_SETS[meld] for meld in chosen if meld in _SETS),
            tuple(_RUNS[meld] for meld in chosen if meld in _RUNS),
        )

    @property
    def typed(self) -> dict[str, str]:
        """The fields as a browser sends them, mistakes included."""
        melds = {f"melds-{place}": field.data for place, field in enumerate(self.melds)}
        deal = "".join(self.deal.raw_data or ())
        return {"played": "y" * self.played.data, "deal": deal, "words": self.words.data, **melds}


def meld_choices(faces: Faces) -> dict[str, str]:
    kinds = zip(_MELD_NAMES[faces], (_SETS, _RUNS), strict=True)
    return {meld: name.fill(length=lengths[meld]) for name, lengths in kinds for meld in lengths}


def typed_round(contract: Contract) -> dict[str, str]:
    melds = [f"set-{n}" for n in contract.bundles] + [f"run-{n}" for n in contract.processions]
    places = {f"melds-{place}": meld for place, meld in enumerate(melds)}
    return {"played": "y", "deal": str(contract.dealt), "words": contract.words, **places}
