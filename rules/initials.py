"""One or two letters for each player, which differ from everyone else's."""

from collections.abc import Iterator, Sequence
from itertools import count

from rules.names import folded, letters

# These tell nobody apart where a name follows.
_TITLES = {
    *("aunt", "auntie", "aunty", "uncle", "cousin", "grandma", "grandpa", "granny", "nana"),
    *("zia", "zio", "nonna", "nonno", "tía", "tío", "abuela", "abuelo"),
}


def initials(names: Sequence[str]) -> list[str]:
    """Grandma, Grandpa, Uncle Joe and Mia are Gm, Gp, J and M."""
    spelt = [_telling_letters(name) for name in names]
    chosen: list[str] = []
    for at, own in enumerate(spelt):
        rivals = [other for n, other in enumerate(spelt) if n != at and other[0] == own[0]]
        chosen.append(next(form for form in _forms(own, rivals) if form not in chosen))
    return chosen


def _telling_letters(name: str) -> list[str]:
    first, *rest = name.split()
    words = rest if rest and rest[0][0].isalpha() and folded(first) in _TITLES else [first, *rest]
    return letters("".join(words).lower())


def _forms(own: list[str], rivals: list[list[str]]) -> Iterator[str]:
    first = own[0].title()
    if not rivals or len(own) == 1:
        yield first
    places = range(1, len(own))
    differing = [at for at in places if all(other[at : at + 1] != [own[at]] for other in rivals)]
    yield from (first + own[at] for at in (*differing, *places) if own[at].isalnum())
    yield from (f"{first}{number}" for number in count(1))
