"""How many of each card can exist."""

from collections import Counter
from collections.abc import Iterable

from rules.cards.card import Card, Court, Rank
from rules.errors import Illegal
from rules.language import _, ngettext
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
        most = copies(card, rules, decks)
        if card.rank is Rank.ONE and not rules.separate_one:
            raise Illegal(_("This game has no separate 1 card."))
        if not most:
            raise Illegal(_("This pack has no %(joker)s.", joker=rules.faces.say(card)))
        if number > most:
            too_many = ngettext(
                "That makes %(held)s of one card (%(card)s), and %(num)s deck holds only %(most)s.",
                "That makes %(held)s of one card (%(card)s), and %(num)s decks hold only %(most)s.",
                decks,
                held=number,
                card=rules.faces.say(card),
                most=most,
            )
            raise Illegal(too_many)
