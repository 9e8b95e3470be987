"""Rulesets, seeded hands and checks that the referee's tests share."""

import json
from collections import Counter
from dataclasses import dataclass, replace
from itertools import product

from rules.cards.card import SOLASIGH, Card, Court, Rank
from rules.cards.faces import Faces
from rules.referee.melds import fault, meets
from rules.variants.games import LUMINESE
from rules.variants.ruleset import Ruleset
from tests.rules.referee.brute_force import kinds_of
from tests.support.serving import DATA

RULES = replace(LUMINESE, faces=Faces.LUMINESE)
LIMITED = replace(RULES, limit_wilds=True)
WITH_ONE = replace(RULES, separate_one=True)


@dataclass(frozen=True)
class ShortCourts(Ruleset):
    """Processions complete at six or seven cards, which a brute force can reach."""

    @property
    def ranks(self):
        return tuple(rank for rank in super().ranks if rank <= Rank.FIVE)


def under_each_house_rule(rules):
    return {
        f"limit={limit},one={one}": replace(rules, limit_wilds=limit, separate_one=one)
        for limit, one in product((False, True), repeat=2)
    }


def cases(*names, game):
    folder = DATA
    lines = [line for name in names for line in (folder / name).read_text("utf-8").splitlines()]
    return [case for case in map(json.loads, lines) if case["game"] == game]


def crowded_hand(dice, size, rules, most_wilds):
    """Cards from a few neighbouring ranks and a few courts, so that melds compete."""
    first, ring = dice.randrange(len(rules.ranks)), rules.ranks * 9
    ranks = ring[first : first + dice.choice((1, 3, 4, 6, 9))]
    courts = dice.sample(list(Court), dice.choice((1, 1, 2, 3)))
    wilds = min(size, dice.randint(0, most_wilds))
    hand = [Card(dice.choice(ranks), dice.choice(courts)) for _ in range(size - wilds)]
    return tuple(dice.sample(hand + [SOLASIGH] * wilds, size))


def assert_accounts_for_the_hand(verdict, cards):
    laid = [card for meld in verdict.melds for card in meld.cards]
    thrown = [verdict.discard] if verdict.discard else []
    assert verdict.cards == cards
    assert Counter([*laid, *verdict.leftover, *thrown]) == Counter(cards)
    assert verdict.message.endswith(".")


def assert_meets(melds, contract, rules):
    assert [*map(type, melds)] == [kind for kind, _ in kinds_of(contract)]
    assert meets(melds, contract)
    assert not any(fault(meld, rules) for meld in melds)


def written(melds, faces=Faces.LUMINESE):
    return " | ".join(faces.write_all(meld.cards) for meld in melds)
