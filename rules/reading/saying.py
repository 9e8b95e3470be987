"""Counted cards, in notation and in words."""

from collections import Counter

from rules.cards.card import Card, Cards
from rules.cards.faces import Faces
from rules.language import listed
from rules.referee.phrases import card_name, number

_LONGEST_QUOTE = 40


def write_count(cards: Cards, faces: Faces) -> str:
    """The commas keep `3, 7s` from being three sevens, and `A, 7` from being a seven."""
    return ", ".join(map(faces.write, cards))


def say_count(cards: Cards, faces: Faces) -> str:
    """`two kings, an 8 and the 7 of hearts`."""
    return listed(_say(card, times, faces) for card, times in Counter(cards).items()) or "no cards"


def _say(card: Card, times: int, faces: Faces) -> str:
    if times > 1:
        rank = faces.rank_name(card.rank)
        return f"{number(times)} {faces.say(card).replace(rank, f'{rank}s')}"
    return card_name(card, faces)


def quoted(typed: str) -> str:
    """For a message, so on one line and never long."""
    line = " ".join(typed[:100].split())
    line = "".join(letter if letter.isprintable() else "�" for letter in line)
    return f"“{line[:_LONGEST_QUOTE]}…”" if len(line) > _LONGEST_QUOTE else f"“{line}”"
