"""What the rules pages picture. Their templates write cards in Luminese notation."""

from dataclasses import replace

from flask import Response, request

from rules.cards.card import Card, Cards, Rank
from rules.cards.faces import Faces
from rules.reading import read_cards
from rules.referee import judge_rumino
from rules.referee.melds import Bundle, Meld, Procession
from rules.variants.games import KNOCKOUT, LUMINESE, RUMINO
from rules.variants.own_rules import base_of
from rules.variants.ruleset import Family, Ruleset
from rules.wording.chosen_rules import packs_in_words, rules_to_list
from views.shared.pages import page

_ANY_CARD = replace(LUMINESE, faces=Faces.LUMINESE, separate_one=True)


def rules_page(template: str, played: Ruleset | None, **values: object) -> Response:
    """The game being played stands in for the usual rules of its kind."""
    usual = replace(KNOCKOUT, faces=asked_faces())
    now = played or usual
    pictured, base = now if now.has_contracts else usual, base_of(now)
    return page(
        f"rule_book/{template}.html",
        rules=played,
        in_force=rules_to_list(played) if played else [],
        is_as_published=(now.card_points, now.contracts) == (base.card_points, base.contracts),
        pictured=pictured,
        luminese=now if now.family is Family.LUMINESE else usual,
        rumino=now if now.family is Family.RUMINO else RUMINO,
        faces=pictured.faces,
        contracts=pictured.contracts,
        packs_in_words=packs_in_words,
        example_cards=example_cards,
        example_meld=example_meld,
        card_values=card_values,
        judge_rumino=judge_rumino,
        **values,
    )


def asked_faces() -> Faces:
    return Faces.LUMINESE if request.args.get("faces") == Faces.LUMINESE else Faces.STANDARD


def example_cards(written: str) -> Cards:
    return read_cards(written, _ANY_CARD, _ANY_CARD.decks(_ANY_CARD.players[-1])).cards


def example_meld(written: str) -> Meld:
    """As it lies, legal or not."""
    cards = example_cards(written)
    ranks = {card.rank for card in cards if not card.is_wild}
    return Procession(cards) if len(ranks) > 1 else Bundle(cards)


def card_values(rules: Ruleset) -> dict[int, list[Card]]:
    """The cards that cost each number of points, cheapest first."""
    values: dict[int, list[Card]] = {}
    jokers = () if rules.pack.jokers_in_all == 0 else (Rank.WILD,)
    for card in sorted(map(Card, (*rules.ranks, *jokers)), key=rules.points):
        values.setdefault(rules.points(card), []).append(card)
    return values
