"""A round's deal and the melds that it asks for."""

from collections import Counter
from dataclasses import dataclass

from rules.cards.faces import Faces
from rules.language import _, listed, ngettext

USUAL_BUNDLE, USUAL_PROCESSION = 3, 4


@dataclass(frozen=True)
class Contract:
    """`bundles` and `processions` hold the least length of each meld."""

    dealt: int
    bundles: tuple[int, ...] = ()
    processions: tuple[int, ...] = ()
    # In place of melds, a line of the family's own, which is shown and not refereed.
    words: str = ""

    @property
    def size(self) -> int:
        """The fewest cards that meet it."""
        return sum(self.bundles) + sum(self.processions)

    def called(self, faces: Faces, names: tuple[str, str] | None = None) -> str:
        """Short enough for a score sheet: `3 sets (3, 3, 4)`, or by a game's own `names`."""
        said = []
        for is_run, lengths in self._kinds():
            num = len(lengths)
            melds = f"{num} {names[is_run]}" if names else _counted(num, is_run, faces)
            if len(set(lengths)) > 1:
                said.append(f"{melds} ({', '.join(map(str, lengths))})")
            else:
                said.append(_of_length(melds, lengths[0], lengths, is_run))
        return self.words or ", ".join(said)

    def in_short(self, faces: Faces) -> str:
        """`1 set, 2 runs`, or `1 set, 1 run of 7`."""
        return self.words or ", ".join(self._by_length(faces))

    def in_a_sentence(self, faces: Faces) -> str:
        """`1 set and 2 runs`."""
        return self.words or listed(self._by_length(faces))

    def _by_length(self, faces: Faces) -> list[str]:
        return [
            _of_length(_counted(num, is_run, faces), length, lengths, is_run)
            for is_run, lengths in self._kinds()
            for length, num in Counter(lengths).items()
        ]

    def _kinds(self) -> list[tuple[bool, tuple[int, ...]]]:
        return [kind for kind in ((False, self.bundles), (True, self.processions)) if kind[1]]


def _counted(num: int, is_run: bool, faces: Faces) -> str:
    if faces is Faces.LUMINESE and is_run:
        return ngettext("%(num)s procession", "%(num)s processions", num)
    if faces is Faces.LUMINESE:
        return ngettext("%(num)s bundle", "%(num)s bundles", num)
    if is_run:
        return ngettext("%(num)s run", "%(num)s runs", num)
    return ngettext("%(num)s set", "%(num)s sets", num)


def _of_length(melds: str, length: int, of_its_kind: tuple[int, ...], is_run: bool) -> str:
    """Lengths go unsaid where every meld of a kind has the usual one."""
    if set(of_its_kind) == {USUAL_PROCESSION if is_run else USUAL_BUNDLE}:
        return melds
    # Translators: the cards in each meld, as in "2 runs of 5".
    return _("%(melds)s of %(length)s", melds=melds, length=length)


CONTRACTS = (
    Contract(dealt=7, bundles=(3, 3)),
    Contract(dealt=8, bundles=(3,), processions=(4,)),
    Contract(dealt=9, processions=(4, 4)),
    Contract(dealt=10, bundles=(3, 3, 3)),
    Contract(dealt=11, bundles=(3, 3), processions=(4,)),
    Contract(dealt=12, bundles=(3,), processions=(4, 4)),
    Contract(dealt=13, processions=(4, 4, 4)),
)
