"""The referee's slowest answer, over seeded hands that are built to be hard."""

import random
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import product
from timeit import repeat

from benchmarks.figures import Figure, under
from rules.cards.card import SOLASIGH, Card, Cards, Court
from rules.cards.faces import Faces
from rules.reading import read_cards
from rules.referee import judge_contract, judge_meld, judge_rumino
from rules.referee.playable import MOST_CONTRACT_CARDS
from rules.variants.contracts import CONTRACTS, Contract
from rules.variants.games import CONTRACT_RUMMY, LUMINESE, MORE_GAMES, RUMINO
from rules.variants.ruleset import Ruleset, ace_to_joker

SIZES, OWN_SIZES = (14, 17, 20, 20, 28, 40, 60), (20, 25, 30, 40, 50, 60)
HANDS_A_SIZE = 4
OWN_HANDS_A_SIZE = 30
TIMINGS = 3
DECKS = 11

LUMINESE_RULES = [
    replace(LUMINESE, faces=Faces.LUMINESE, limit_wilds=limit, separate_one=one)
    for limit, one in product((False, True), repeat=2)
]
FAMILY_RULES = [
    replace(rules, limit_wilds=limit) for rules in MORE_GAMES.values() for limit in (False, True)
]
RUMINO_RULES = [
    replace(RUMINO, ace_high=high, rumino_jokers=jokers)
    for high, jokers in product((False, True), repeat=2)
]

# The slowest that hill-climbing found. Random hands seldom come near them.
WORST_KNOWN = (
    "sp: B 1 2 3 4 5 6 6 7 7 8 8 9 9 10 10 K C M S",
    "sp: B 1 2 3 5 5 6 7 8 9 10 K C M S S S S 4su 8au",
    "sp: B 1 2 3 5 6 7 8 9 10 K C M M S S S 6su 5au 4wi",
    "sp: B 1 2 2 3 5 7 9 10 K M M su: B 1 2 2 4 5 6 7 8 9 M" + " S" * 19,
    "sp: B 1 2 2 3 5 7 9 10 K M M su: B 1 2 2 4 5 6 7 8 9 M M wi: M" + " S" * 20,
    "sp: B 1 2 2 3 5 7 9 10 K M M M su: B 2 5 5 6 6 7 8 9 K C M au: 2 2 3 7 9 M M wi: 2 9 9 9 C"
    + " S" * 22,
)


def _own(points: tuple[int, ...], *rules_in_force: str) -> Ruleset:
    return replace(
        CONTRACT_RUMMY,
        contracts=(Contract(dealt=7, processions=(3,)),),
        card_points=ace_to_joker(points),
        wrap="wrap" in rules_in_force,
        wild_twos="wild_twos" in rules_in_force,
        limit_wilds="limit_wilds" in rules_in_force,
    )


# The same under own rules, each with the least lengths of its four runs.
WORST_KNOWN_OWN = (
    (
        "clubs: A A 3 4 5 6 7 9 9 J K hearts: A 2 2 2 2 4 6 6 7 8 9 10 10 Q" + " *" * 5,
        (4, 4, 3, 5),
        _own((14, 65, 84, 93, 15, 67, 92, 53, 67, 55, 85, 52, 66, 6), "wrap", "limit_wilds"),
    ),
    (
        "clubs: 2 2 2 3 3 3 4 5 6 6 7 8 9 9 9 J J Q K K K K K hearts: A 3 4 5 7 7 8 9 10 10 Q K K"
        + " *" * 6,
        (3, 4, 4, 5),
        _own((64, 30, 57, 47, 98, 29, 56, 92, 90, 58, 19, 42, 25, 79), "wrap"),
    ),
    (
        "clubs: A A A 2 3 4 4 5 5 6 7 7 7 7 8 8 9 9 10 J Q Q Q Q" + " *" * 4,
        (3, 5, 5, 6),
        _own((5, 0, 5, 10, 10, 10, 10, 5, 5, 0, 10, 5, 5, 0), "wrap", "limit_wilds", "wild_twos"),
    ),
    (
        "clubs: A A A A A 2 2 3 4 5 6 7 7 7 8 9 10 J Q Q Q K 3h 6d Qs" + " *" * 5,
        (5, 4, 5, 6),
        _own((32, 89, 46, 100, 33, 53, 69, 100, 1, 88, 100, 41, 58, 34), "wrap"),
    ),
    (
        "clubs: A 2 3 3 3 4 5 5 6 6 8 8 8 9 10 10 J Q K K K Ah 6h 10h 2d 5d Qd" + " *" * 3,
        (3, 3, 8, 5),
        _own((73, 4, 49, 30, 1, 1, 52, 90, 89, 4, 76, 97, 70, 19), "wrap"),
    ),
    (
        "clubs: A A A 2 2 2 3 4 4 5 5 6 6 7 7 8 8 8 9 9 10 10 10 J J Q K K K *",
        (3, 3, 3, 8),
        _own((1, 100, 100, 100, 1, 1, 1, 1, 1, 1, 0, 100, 100, 1)),
    ),
    (
        "clubs: A 3 3 3 3 5 6 7 8 J J J J Q K" + " *" * 15,
        (5, 3, 5, 5),
        _own((86, 82, 34, 29, 71, 100, 28, 13, 1, 68, 97, 78, 25, 1), "limit_wilds", "wild_twos"),
    ),
    (
        "clubs: A 2 3 3 3 5 6 7 8 10 J J J J Q K Ad 2d" + " *" * 12,
        (5, 3, 5, 6),
        _own((86, 78, 34, 29, 0, 100, 28, 13, 1, 68, 97, 78, 100, 1), "limit_wilds", "wild_twos"),
    ),
    (
        "clubs: A 3 3 3 3 5 6 7 8 9 10 J J J J Q K 6h" + " *" * 16,
        (5, 5, 6, 3),
        _own((86, 13, 34, 29, 71, 100, 28, 13, 1, 68, 97, 80, 25, 100), "limit_wilds", "wild_twos"),
    ),
    (
        "clubs: 2 3 5 7 8 hearts: A 4 5 6 7 7 8 Q diamonds: A 3 4 6 7 9 J K"
        " spades: A 3 4 6 7 9 10 Q *",
        (4, 3, 3, 6),
        _own((5,) * 14, "wrap", "limit_wilds", "wild_twos"),
    ),
)


def measure() -> Iterator[Figure]:
    what = "The referee's slowest hand of up to 60 cards"
    yield under(what, max(map(milliseconds, _questions())), 100, "ms")
    yield under(f"{what}, under own rules", max(map(milliseconds, _own_questions())), 1000, "ms")


def milliseconds(question: Callable[[], object]) -> float:
    """The least processor time of a few tries, so that a busy machine is not blamed on the hand."""
    return min(repeat(question, timer=time.process_time, repeat=TIMINGS, number=1)) * 1000


def hard_hand(dice: random.Random, size: int, rules: Ruleset) -> Cards:
    """Few courts, many twins or many wilds: hands whose melds compete for the same cards."""
    wilds = dice.randint(0, min(dice.choice((4, 2 * DECKS)), size * 2 // 3))
    courts = list(Court)[: dice.choice((1, 1, 2, 4))]
    ranks = dice.sample(rules.ranks, dice.choice((5, 9, len(rules.ranks), len(rules.ranks))))
    deck = [Card(rank, court) for rank in ranks for court in courts]
    twins = min(DECKS, dice.choice((size // len(deck) + 1, DECKS)))
    pack = deck * twins
    hand = [*dice.sample(pack, min(size - wilds, len(pack))), *[SOLASIGH] * wilds]
    return tuple(hand)


def random_rules(dice: random.Random) -> Ruleset:
    """Own rules in which a wild card is as likely to be cheap as dear."""
    worths = dice.choice((range(101), range(101), (0, 5, 10), (1, 100)))
    return replace(
        CONTRACT_RUMMY,
        contracts=(Contract(dealt=7, processions=(3,)),),
        card_points=ace_to_joker([dice.choice(worths) for _ in range(14)]),
        wild_twos=dice.random() < 0.5,
        wrap=dice.random() < 0.5,
        limit_wilds=dice.random() < 0.5,
    )


def random_contract(dice: random.Random, most_cards: int = MOST_CONTRACT_CARDS) -> Contract:
    while True:
        melds = dice.choice((1, 2, 3, 3, 4, 4, 4))
        runs = dice.choice((melds, dice.randint(0, melds)))
        contract = Contract(
            dealt=7,
            bundles=tuple(dice.choice((3, 3, 3, 4, 5, 6, 8)) for _ in range(melds - runs)),
            processions=tuple(dice.choice((3, 3, 4, 4, 5, 6, 7, 10, 13)) for _ in range(runs)),
        )
        if contract.size <= most_cards:
            return contract


def _questions() -> Iterator[Callable[[], object]]:
    for text, rules in product(WORST_KNOWN, LUMINESE_RULES):
        if rules.separate_one:
            hand = read_cards(text, rules, DECKS).cards
            yield from (partial(judge_contract, hand, contract, rules) for contract in CONTRACTS)
    dice = random.Random(0)
    for size, _ in product(SIZES, range(HANDS_A_SIZE)):
        for rules in LUMINESE_RULES:
            hand = hard_hand(dice, size, rules)
            yield partial(judge_meld, hand, rules)
            yield from (partial(judge_contract, hand, contract, rules) for contract in CONTRACTS)
        for rules in FAMILY_RULES:
            hand = hard_hand(dice, size, rules)
            yield from (partial(judge_contract, hand, each, rules) for each in rules.contracts)
        for rules in RUMINO_RULES:
            yield partial(judge_rumino, hard_hand(dice, 8, rules), rules)


def _own_questions() -> Iterator[Callable[[], object]]:
    for text, runs, rules in WORST_KNOWN_OWN:
        hand = read_cards(text, rules, DECKS).cards
        yield partial(judge_contract, hand, Contract(dealt=7, processions=runs), rules)
    dice = random.Random(0)
    for size, _ in product(OWN_SIZES, range(OWN_HANDS_A_SIZE)):
        rules = random_rules(dice)
        yield partial(judge_contract, hard_hand(dice, size, rules), random_contract(dice), rules)
