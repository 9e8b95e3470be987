"""The cards that a picker holds, however they got there."""

from dataclasses import dataclass, replace

from rules.cards.card import MAX_HAND, Cards
from rules.cards.faces import Faces
from rules.errors import Refused
from rules.reading import SeveralReadings, read_cards
from rules.reading.saying import written_words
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
    # The words of the text that Baashek wrote. A tapped 7c is a club, but a typed c may be cuori.
    written: str = ""


def picked_hand(rules: Ruleset, decks: int, *, start: str = "") -> PickedCards:
    """Without JavaScript each key of the picker sends the form, with itself as `tap`."""
    text, written = sent().get("cards", start), sent().get("written")
    if reading := sent().get("reading"):
        text = written = reading
    hand, key = read_hand(text, rules, decks, written), sent().get("tap")
    if key is None:
        return hand
    if not hand.error:
        text = rules.faces.write_all(hand.cards)
    words = text.split()
    words = {"clear": [], "back": words[:-1], "type": words}.get(key, [*words, key])
    written = f"{hand.written} {key}" if hand.error else " ".join(words)
    return read_hand(" ".join(words), rules, decks, written)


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


def read_hand(text: str, rules: Ruleset, decks: int, written: str | None = None) -> PickedCards:
    """A link does not say what was `written`, so there it is all that looks like notation."""
    words = written_words(text, rules.faces) if written is None else written.split()
    hand = PickedCards(text, written=" ".join(word for word in words if word in text))
    try:
        reading = read_cards(text, rules, decks, words)
    except SeveralReadings as question:
        return replace(hand, error=str(question), readings=question.readings)
    except Refused as refusal:
        return replace(hand, error=str(refusal))
    return replace(hand, cards=reading.cards, note=reading.note)
