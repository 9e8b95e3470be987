"""Players' names: how they are tidied, when two are the same, and how they are shortened."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import count

from rules.errors import Illegal, require
from rules.language import _

MAX_NAME = 40
SHORT_NAME = 12
_DIRECTION_CONTROLS = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}
_JOINER = "\u200d"
_VIRAMA = 9  # The combining class of the sign that ties two Indic consonants into one letter.
_SKIN_TONE = re.compile("[\U0001f3fb-\U0001f3ff]")
# Hangul fillers, the empty Braille cell and the null notehead are letters or signs with no ink.
_BLANKS = "\u115f\u1160\u3164\uffa0\u2800\U0001d159"
_FLAG = re.compile("[\U0001f1e6-\U0001f1ff]{2}")


def tidy(text: str) -> str:
    """One line of text, without stray spaces or characters that would disturb its neighbours."""
    line = " ".join(text.split())
    kept = "".join(
        letter
        for letter in line
        if unicodedata.category(letter) not in ("Cc", "Cs")
        and unicodedata.bidirectional(letter) not in _DIRECTION_CONTROLS
    )
    return " ".join(unicodedata.normalize("NFC", kept).split())


def folded(name: str) -> str:
    """Equal for two ways of typing one name."""
    plain = unicodedata.normalize("NFKC", name).casefold()
    return tidy("".join(letter for letter in plain if unicodedata.category(letter) != "Cf"))


def isolated(name: str) -> str:
    """A right-to-left name, fenced so that it cannot reorder the sentence around it."""
    if any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in name):
        return f"\u2068{name}\u2069"
    return name


def check_text(text: str, most: int) -> None:
    """Of a name, a reason or a note, which the forms have tidied."""
    if len(text) > most:
        raise Illegal(
            _("Use at most %(most)s characters. This has %(length)s.", most=most, length=len(text))
        )
    require(text == tidy(text))


def check_name(name: str, taken: Iterable[str] = ()) -> None:
    if not any(map(_is_visible, folded(name))):
        raise Illegal(_("Type a name first."))
    check_text(name, MAX_NAME)
    for other in map(isolated, taken):
        if folded(other) == folded(name):
            raise Illegal(
                _("%(name)s is already in this game. Add an initial to tell two apart.", name=other)
            )


def _is_visible(sign: str) -> bool:
    """An accent or a variation selector shows only on a letter."""
    return sign not in _BLANKS and unicodedata.category(sign) not in ("Mn", "Me", "Zs")


def letters(name: str) -> list[str]:
    """What a reader sees as letters: each with its accents, and each emoji in one piece."""
    found: list[str] = []
    for sign in name:
        if found and _belongs_to(found[-1], sign):
            found[-1] += sign
        else:
            found.append(sign)
    return found


def _belongs_to(letter: str, sign: str) -> bool:
    if unicodedata.category(sign) in ("Mn", "Mc", "Me", "Cf") or _SKIN_TONE.match(sign):
        return True
    ties = letter[-1] == _JOINER or unicodedata.combining(letter[-1]) == _VIRAMA
    return (ties and sign != " ") or bool(_FLAG.fullmatch(letter + sign))


def short_names(names: Sequence[str]) -> tuple[str, ...]:
    """Each name in at most 12 letters, and unlike the others. A name that fits stays whole."""
    return _short_names(tuple(names))


@lru_cache(maxsize=512)
def _short_names(names: tuple[str, ...]) -> tuple[str, ...]:
    if all(map(_fits, names)):
        return names
    # A form that could stand for two of the players is given to neither.
    forms = [[form for form in _forms(name) if _fits(form)] for name in names]
    claims = Counter(key for own in forms for key in set(map(folded, own)))
    chosen = []
    for name, own in zip(names, forms, strict=True):
        unshared = (form for form in own if claims[folded(form)] == 1)
        short = name if _fits(name) else next(unshared, None) or _numbered(name, claims)
        claims[folded(short)] += 1
        chosen.append(short)
    return tuple(chosen)


def _fits(name: str) -> bool:
    return len(letters(name)) <= SHORT_NAME


def _forms(name: str) -> Iterator[str]:
    """Ways to write a name, the most natural first, whether or not they are short enough."""
    yield name
    words = name.split()
    for kept in range(len(words) - 1, 0, -1):
        yield " ".join([*words[:kept], _initial(words[kept])])
        if kept > 1 or len(letters(words[0])) > SHORT_NAME - len(" A."):
            yield " ".join(words[:kept])
    # A small word such as "of" tells nobody apart in a name that has capitals.
    for word in (word for word in words[1:] if name.islower() or not word.islower()):
        yield f"{words[0]} {word}"
        yield f"{_initial(words[0])} {word}"
        yield f"{words[0]} {_initial(word)}"
        yield word
    yield from _cuts(letters(name))


def _initial(word: str) -> str:
    first, *rest = letters(word)
    return f"{first}." if rest and first[0].isalpha() else word


def _cuts(spelt: list[str]) -> Iterator[str]:
    """The start of a name, then its two ends, then its start with each stretch of its middle."""

    def part(start: int, end: int | None = None) -> str:
        return "".join(spelt[start:end]).strip()

    yield f"{part(0, 11)}…"
    yield f"{part(0, 6)}…{part(-5)}"
    for start in range(5, len(spelt) - 6):
        yield f"{part(0, 4)}…{part(start, start + 6)}…"


def _numbered(name: str, claims: Counter[str]) -> str:
    start = "".join(letters(name)[:8]).strip()
    forms = (f"{start}… {number}" for number in count(1))
    return next(form for form in forms if folded(form) not in claims)
