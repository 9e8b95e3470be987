"""Counted cards, in notation and in words."""

from functools import cache

from rules.cards.card import Card, Cards, Court, Rank
from rules.cards.faces import Faces
from rules.language import _
from rules.referee.phrases import all_card_names

_LONGEST_QUOTE = 40


def write_count(cards: Cards, faces: Faces) -> str:
    """The commas keep `3, 7s` from being three sevens, and `A, 7` from being a seven."""
    return ", ".join(map(faces.write, cards))


def written_words(text: str, faces: Faces) -> list[str]:
    """All its words, if `write_count` or `write_all` could have written the text."""
    words, (bare, whole) = text.replace(",", " ").split(), _notation(faces)
    is_count = text.strip() == ", ".join(words) and bare | whole >= {*words}
    return words if is_count or whole >= {*words} else []


@cache
def _notation(faces: Faces) -> tuple[set[str], set[str]]:
    """Every rank alone, and every whole card."""
    suited = {faces.write(Card(rank, court)) for rank in Rank for court in Court}
    return {faces.letter(rank) for rank in Rank}, {*suited, faces.letter(Rank.WILD)}


def say_count(cards: Cards, faces: Faces) -> str:
    """`a king (×2), an 8 and the 7 of hearts`."""
    return all_card_names(cards, faces) or _("no cards")


def quoted(typed: str) -> str:
    """For a message, so on one line and never long."""
    line = " ".join(typed[:100].split())
    line = "".join(letter if letter.isprintable() else "�" for letter in line)
    # Translators: Your language's quotation marks, around what a player typed.
    return _("“%(words)s”", words=line[:_LONGEST_QUOTE] + "…" * (len(line) > _LONGEST_QUOTE))
