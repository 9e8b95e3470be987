"""Players' names: how they are tidied, and when two are the same."""

import unicodedata
from collections.abc import Iterable

from rules.errors import Illegal

MAX_NAME = 40
_DIRECTION_CONTROLS = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}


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


def check_name(name: str, taken: Iterable[str] = ()) -> None:
    if not folded(name):
        raise Illegal("Type a name first.")
    if len(name) > MAX_NAME:
        raise Illegal(f"A name has at most {MAX_NAME} characters, and this one has {len(name)}.")
    if name != tidy(name):
        raise Illegal("A name is one line, with no stray spaces.")
    for other in taken:
        if folded(other) == folded(name):
            raise Illegal(
                f"{isolated(other)} is already in this game. Add an initial to tell two apart."
            )
