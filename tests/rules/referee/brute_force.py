"""The rules again, slowly and plainly, with none of the solvers' code."""

from collections import Counter
from functools import cache, lru_cache, partial
from itertools import combinations, product

from rules.cards.card import SOLASIGH, Card, Rank
from rules.referee.melds import Bundle, Procession


def splits(cards, may_take=lambda taken: True):
    """Every way to take some of the cards, with the cards that remain.

    Cards that may not be taken together are not tried again with more beside them.
    """
    found = [((), ())]
    for card, twins in Counter(cards).items():
        found = [
            (taken + (card,) * number, rest + (card,) * (twins - number))
            for taken, rest in found
            for number in range(twins + 1)
            if not number or may_take(taken + (card,) * number)
        ]
    return found


def naturals_of(cards, rules):
    wild = (Rank.WILD, Rank.TWO) if rules.wild_twos else (Rank.WILD,)
    return [card for card in cards if card.rank not in wild]


@cache
def stretches(rules, shortest):
    if rules.wrap:
        ring = rules.ranks
        lengths = range(shortest, len(ring) + 1)
        return [(ring[low:] + ring[:low])[:size] for low in range(len(ring)) for size in lengths]
    ends = combinations(range(len(rules.ladder) + 1), 2)
    return [rules.ladder[low:high] for low, high in ends if high - low >= shortest]


@lru_cache(maxsize=10_000)
def lengths_holding(ranks, least, rules):
    return {
        len(stretch)
        for stretch in stretches(rules, least)
        if all(ranks.count(rank) <= stretch.count(rank) for rank in ranks)
    }


def to_add(kind, least, cards, rules):
    """The fewest cards that make these into one meld, or None if no cards would."""
    naturals = naturals_of(cards, rules)
    ranks, wilds = [card.rank for card in naturals], len(cards) - len(naturals)
    if kind is Bundle and len(set(ranks)) <= 1:
        sizes = range(least, 100 if rules.has_contracts else 5)
    elif kind is Procession and len({card.court for card in naturals}) <= 1:
        sizes = lengths_holding(tuple(sorted(ranks)), least, rules)
    else:
        return None
    fewest = max(len(cards), 2 * wilds if rules.limit_wilds else wilds + 1)
    return min((size - len(cards) for size in sizes if size >= fewest), default=None)


def kinds_of(contract):
    """Each meld's kind and least length."""
    return (*product([Bundle], contract.bundles), *product([Procession], contract.processions))


def judge_contract(cards, contract, rules):
    """The fewest cards to add, and then the fewest points left in hand."""

    cost_of = {kind: cache(partial(to_add, *kind, rules=rules)) for kind in kinds_of(contract)}

    @cache
    def best(hand, kinds):
        if not kinds:
            return 0, sum(map(rules.points, hand))
        cost, later, outcomes = cost_of[kinds[0]], kinds[1:], []
        for taken, rest in splits(hand, lambda taken: cost(taken) is not None):
            if (added := cost(taken)) is not None:
                missing, points = best(rest, later)
                outcomes.append((missing + added, points))
        return min(outcomes)

    missing, points = best(tuple(sorted(cards)), kinds_of(contract))
    return missing, None if missing else points


def laid_as(kind, cards, rules):
    """Every legal meld of this kind that uses all the cards."""
    if to_add(*kind, cards, rules) != 0:
        return set()
    if kind[0] is Bundle:
        return {Bundle(cards)}
    naturals = naturals_of(cards, rules)
    orders = (
        tuple(
            Card(rank, naturals[0].court) if at in seats else SOLASIGH
            for at, rank in enumerate(stretch)
        )
        for stretch in stretches(rules, len(cards))
        if len(stretch) == len(cards)
        for seats in combinations(range(len(cards)), len(naturals))
    )
    return {Procession(order) for order in orders if sorted(order) == sorted(cards)}


def ways(cards, kinds, rules):
    if not kinds:
        yield ()
        return
    for taken, rest in splits(cards):
        if melds := laid_as(kinds[0], taken, rules):
            for meld, others in product(melds, ways(rest, kinds[1:], rules)):
                yield meld, *others


def deadwood(cards, rules):
    least = sum(map(rules.points, cards))
    for taken, rest in splits(cards):
        if 0 in (to_add(Bundle, 3, taken, rules), to_add(Procession, 3, taken, rules)):
            least = min(least, deadwood(rest, rules))
    return least


def is_rumino(cards, rules):
    if len(cards) != 7 or (SOLASIGH in cards and not rules.rumino_jokers):
        return False
    ranks = {card.rank for card in naturals_of(cards, rules)}
    return len(ranks) == 1 or to_add(Procession, 3, cards, rules) == 0


def judge_rumino(cards, rules):
    """The kind and the deadwood, after the best discard."""
    hands = [cards] if len(cards) < 8 else list(combinations(cards, 7))
    if any(is_rumino(hand, rules) for hand in hands):
        return "rumino", 0
    least = min(deadwood(hand, rules) for hand in hands)
    if len(cards) < 7 or least > rules.knock_at:
        return "none", least
    return "knock" if least else "gin", least
