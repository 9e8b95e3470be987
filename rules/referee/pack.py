"""How many of each card can exist."""

from collections import Counter
from collections.abc import Iterable

from rules.cards.card import Card, Court, Rank
from rules.english import count
from rules.errors import Illegal
from rules.variants.ruleset import Ruleset


def copies(card: Card, rules: Ruleset, decks: int) -> int:
    if card.is_wild:
        return rules.pack.jokers(decks)
    return decks * len(Court) if card.court is None else decks


def check_pack(cards: Iterable[Card], rules: Ruleset, decks: int) -> None:
    """Refuse cards that the pack cannot hold all at once."""
    held = Counter(cards)
    held.update(Card(card.rank) for card in [*held.elements()] if card.court is not None)
    for card, number in held.items():
        if card.rank is Rank.ONE and not rules.separate_one:
            raise Illegal("This game has no separate 1 card.")
        if not copies(card, rules, decks):
            raise Illegal(f"This pack has no {rules.faces.say(card)}.")
        if number > copies(card, rules, decks):
            raise Illegal(
                f"That makes {number} of the {rules.faces.say(card)}, and a pack of "
                f"{count(decks, 'deck')} holds only {copies(card, rules, decks)}."
            )
