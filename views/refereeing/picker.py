"""The cards that a picker holds, however they got there."""

from dataclasses import dataclass, replace

from rules.cards.card import MAX_HAND, Cards
from rules.cards.faces import Faces
from rules.errors import Refused
from rules.reading import SeveralReadings, read_cards
from rules.referee.melds import Meld
from rules.variants.games import LUMINESE
from rules.variants.ruleset import Ruleset
from views.shared.forms import sent


@dataclass(frozen=True)
class PickedCards:
    """`text` is kept as it was typed, so that a refusal loses none of it."""

    text: str
    cards: Cards = ()
    note: str = ""
    error: str = ""
    # The hands that the text could mean, where it could mean several.
    readings: tuple[Cards, ...] = ()


def picked_hand(rules: Ruleset, decks: int, *, start: str = "") -> PickedCards:
    """Without JavaScript each key of the picker sends the form, with itself as `tap`."""
    hand = read_hand(sent().get("reading") or sent().get("cards", start), rules, decks)
    key = sent().get("tap")
    if key is None:
        return hand
    words = hand.text.split() if hand.error else rules.faces.write_all(hand.cards).split()
    words = {"clear": [], "back": words[:-1], "type": words}.get(key, [*words, key])
    return read_hand(" ".join(words), rules, decks)


def chosen_way(ways: list[tuple[Meld, ...]]) -> tuple[Meld, ...]:
    """The arrangement that the player picked, if it is still one of these, or else the first."""
    return next((way for way in ways if way_name(way) == sent().get("way")), ways[0])


def way_name(way: tuple[Meld, ...]) -> str:
    return ", ".join(f"{type(m).__name__} {Faces.LUMINESE.write_all(m.cards)}" for m in way)


def rewritten(was: Faces, faces: Faces) -> str:
    """The sent cards on other faces, where K is another card. Unreadable text stays as it is."""
    # The cards are carried over even if the new game or its pack will refuse them.
    any_card = replace(LUMINESE, faces=was, separate_one=True)
    hand = picked_hand(any_card, MAX_HAND)
    return hand.text if hand.error else faces.write_all(hand.cards)


def read_hand(text: str, rules: Ruleset, decks: int) -> PickedCards:
    try:
        reading = read_cards(text, rules, decks)
    except SeveralReadings as question:
        return PickedCards(text, error=str(question), readings=question.readings)
    except Refused as refusal:
        return PickedCards(text, error=str(refusal))
    return PickedCards(text, reading.cards, reading.note)
