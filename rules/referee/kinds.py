"""What is said of each kind of meld. Each has whole sentences, since nouns have genders."""

from typing import NamedTuple

from rules.cards.faces import Faces
from rules.language import Lazy


class Kind(NamedTuple):
    name: Lazy
    heading: Lazy
    title: Lazy
    legal: Lazy
    not_one: Lazy
    rule: Lazy
    too_short: Lazy


BUNDLES = {
    Faces.STANDARD: Kind(
        Lazy("set", "a meld"),
        Lazy("Set", "a meld"),
        # Translators: "a set of 7s", "a set of kings".
        Lazy("a set of %(ranks)s"),
        Lazy("A legal set."),
        Lazy("Not a set."),
        Lazy("A set is all one rank."),
        Lazy("A set needs at least %(cards)s."),
    ),
    Faces.LUMINESE: Kind(
        Lazy("bundle", "a Luminese set"),
        Lazy("Bundle", "a Luminese set"),
        Lazy("a bundle of %(ranks)s"),
        Lazy("A legal bundle."),
        Lazy("Not a bundle."),
        Lazy("A bundle is all one rank."),
        Lazy("A bundle needs at least %(cards)s."),
    ),
}
PROCESSIONS = {
    Faces.STANDARD: Kind(
        Lazy("run", "a meld"),
        Lazy("Run", "a meld"),
        Lazy("a run of %(suit)s"),
        Lazy("A legal run."),
        Lazy("Not a run."),
        Lazy("A run is all one suit, in order."),
        Lazy("A run needs at least %(cards)s."),
    ),
    Faces.LUMINESE: Kind(
        Lazy("procession", "a Luminese run"),
        Lazy("Procession", "a Luminese run"),
        Lazy("the %(suit)s procession"),
        Lazy("A legal procession."),
        Lazy("Not a procession."),
        Lazy("A procession is all one court, in order."),
        Lazy("A procession needs at least %(cards)s."),
    ),
}
