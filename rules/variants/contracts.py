"""A round's deal and the melds that it asks for."""

from collections import Counter
from dataclasses import dataclass

from rules.cards.faces import Faces
from rules.english import count
from rules.variants.vocabulary import MELD_WORDS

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

    def called(self, bundle: str, procession: str, plural: str = "") -> str:
        """Short enough for a score sheet: `2 Sevchki, 1 Schetzye`, or `3 sets (3, 3, 4)`."""
        kinds = (
            (bundle, self.bundles, USUAL_BUNDLE),
            (procession, self.processions, USUAL_PROCESSION),
        )
        return self.words or ", ".join(
            f"{len(lengths)} {meld}{plural * (len(lengths) > 1)}{_lengths(lengths, usual)}"
            for meld, lengths, usual in kinds
            if lengths
        )

    def in_short(self, faces: Faces, joiner: str = ", ") -> str:
        """`1 set, 2 runs`, or `1 set, 1 run of 7`."""
        return self.words or joiner.join(
            count(number, meld) + length for number, meld, length in self.parts(faces)
        )

    def parts(self, faces: Faces) -> list[tuple[int, str, str]]:
        """Lengths go unsaid where every meld of a kind has the usual one."""
        kinds = (
            (MELD_WORDS[faces].bundle, self.bundles, USUAL_BUNDLE),
            (MELD_WORDS[faces].procession, self.processions, USUAL_PROCESSION),
        )
        return [
            (number, meld, "" if set(lengths) == {usual} else f" of {length}")
            for meld, lengths, usual in kinds
            for length, number in Counter(lengths).items()
        ]


def _lengths(lengths: tuple[int, ...], usual: int) -> str:
    if len(set(lengths)) > 1:
        return f" ({', '.join(map(str, lengths))})"
    return "" if lengths[0] == usual else f" of {lengths[0]}"


CONTRACTS = (
    Contract(dealt=7, bundles=(3, 3)),
    Contract(dealt=8, bundles=(3,), processions=(4,)),
    Contract(dealt=9, processions=(4, 4)),
    Contract(dealt=10, bundles=(3, 3, 3)),
    Contract(dealt=11, bundles=(3, 3), processions=(4,)),
    Contract(dealt=12, bundles=(3,), processions=(4, 4)),
    Contract(dealt=13, processions=(4, 4, 4)),
)
