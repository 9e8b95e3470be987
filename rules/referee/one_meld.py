"""A handful of cards as one meld.

There is only one way to be a bundle. A procession of a given length can start at a dozen
places at most, and once the start is chosen every natural has its place and the wild cards
take the rest. Every start is tried, so no legal meld is missed.
"""

from collections.abc import Iterator
from itertools import pairwise

from rules.cards.card import SOLASIGH, Card, Cards, Rank
from rules.referee import phrases
from rules.referee.melds import Bundle, Meld, Procession, fault, meld_name
from rules.referee.verdict import Verdict
from rules.variants.ruleset import Ruleset


def judge_meld(cards: Cards, rules: Ruleset) -> Verdict:
    cards = tuple(cards)
    points, ways = sum(map(rules.points, cards)), meld_ways(cards, rules)
    if not ways:
        return Verdict(cards, (), cards, points, False, "Not a meld.", _why(cards, rules), "none")
    meld = ways[0]
    kind = "bundle" if isinstance(meld, Bundle) else "procession"
    said = phrases.sentence(f"it is {phrases.described(meld, rules)}")
    detail = phrases.joined([said, phrases.wilds_explained([meld], rules)])
    headline = f"A legal {meld_name(meld, rules)}."
    return Verdict(cards, (meld,), (), points, True, headline, detail, kind)


def meld_ways(cards: Cards, rules: Ruleset) -> list[Meld]:
    """Every legal meld of all the cards: a bundle first, then the order as given."""
    cards = tuple(cards)
    tries: list[Meld] = [Bundle(cards), Procession(cards), *processions(cards, rules)]
    return [meld for meld in dict.fromkeys(tries) if fault(meld, rules) is None]


def processions(cards: Cards, rules: Ruleset) -> Iterator[Procession]:
    """Every ascending order of the cards, with spare wilds at the top first."""
    naturals = rules.naturals(cards)
    courts = {card.court for card in naturals}
    if len(courts) != 1 or None in courts:
        return
    ranks, wilds = {card.rank for card in naturals}, [*filter(rules.is_wild, cards)]
    fitting = [places for places in rules.stretches(len(cards)) if ranks.issubset(places)]
    fitting.reverse()
    if rules.wrap:
        fitting.sort(key=lambda places: places[0] not in ranks)
    for places in fitting:
        # One Baashek in a complete procession can take either end.
        yield from _placed(naturals, wilds, places)
        if places[0] is places[-1]:
            downwards = _placed(naturals, wilds[::-1], places[::-1])
            yield from (Procession(each.cards[::-1]) for each in downwards)


def _placed(
    naturals: list[Card], wilds: list[Card], places: tuple[Rank, ...]
) -> Iterator[Procession]:
    unplaced, spare, order = list(naturals), iter(wilds), []
    for rank in places:
        card = Card(rank, naturals[0].court)
        is_held = card in unplaced
        order.append(unplaced.pop(unplaced.index(card)) if is_held else next(spare, SOLASIGH))
    if not unplaced:
        yield Procession(tuple(order))


def _why(cards: Cards, rules: Ruleset) -> str:
    naturals = rules.naturals(cards)
    if not cards:
        return "There are no cards yet."
    if not naturals:
        return "A meld needs one natural card."
    ranks, courts = [card.rank for card in naturals], [card.court for card in naturals]
    if len(set(ranks)) == 1 or None in courts:
        return fault(Bundle(cards), rules) or ""
    if len(set(courts)) == 1:
        return _why_no_procession(cards, rules)
    rank, court = max(ranks, key=ranks.count), max(courts, key=courts.count)
    words = rules.meld_words
    if ranks.count(rank) >= courts.count(court):
        rule = f"A {words.bundle} is all one rank"
        misfits = [card for card in naturals if card.rank is not rank]
    else:
        rule = f"A {words.procession} is all one {words.court}"
        misfits = [card for card in naturals if card.court is not court]
    verb = "does" if len(misfits) == 1 else "do"
    return f"{rule}, so {phrases.card_names(misfits, rules.faces)} {verb} not fit."


def _why_no_procession(cards: Cards, rules: Ruleset) -> str:
    """For naturals of one court."""
    faces, ladder, name = rules.faces, rules.ladder, rules.meld_words.procession
    naturals = rules.naturals(cards)
    if len(cards) > len(ladder):
        return f"A {name} is complete at {len(ladder)} cards, and takes no more."
    for card in naturals:
        if naturals.count(card) > ladder.count(card.rank):
            return f"A {name} has no place for another {faces.say(card)}."
    if in_order := next(processions(cards, rules), None):
        return fault(in_order, rules) or ""
    wilds = len(cards) - len(naturals)
    if _turns_the_corner(naturals, wilds, rules):
        low, high = faces.rank_name(Rank.BAASHEK), faces.rank_name(Rank.MONARCH)
        if ladder[-1] is not Rank.BAASHEK:
            return f"The {low} is low, so it cannot follow the {high} in a {name}."
        return (
            f"A {name} never turns the corner: the {low} goes below the "
            f"{faces.rank_name(ladder[1])} or above the {high}, and nothing goes past it."
        )
    return _gaps_named(naturals, wilds, rules)


def _turns_the_corner(naturals: list[Card], wilds: int, rules: Ruleset) -> bool:
    """Whether the cards would be in order if the ranks were a ring."""
    ring = rules.ranks
    places = sorted(ring.index(card.rank) for card in naturals)
    widest = max(high - low - 1 for low, high in pairwise([*places, places[0] + len(ring)]))
    return len(set(places)) == len(places) and len(ring) - widest - len(places) <= wilds


def _gaps_named(naturals: list[Card], wilds: int, rules: Ruleset) -> str:
    padded = ((*naturals, *(SOLASIGH,) * more) for more in range(len(rules.ladder)))
    shortest = next((p for cards in padded for p in processions(cards, rules)), None)
    places = shortest.stands_for(rules) if shortest else None
    gaps = [card for card in places or () if card not in naturals]
    said = f"The {rules.meld_words.procession} is missing"
    if not wilds:
        return f"{said} {phrases.gap_names(gaps, rules)}."
    held = phrases.so_many(wilds, phrases.any_wild(rules))
    if (others := rules.naturals(gaps)) == gaps:
        return f"{said} {phrases.card_names(gaps, rules.faces)}, and you have only {held}."
    which = "your only wild card" if wilds == 1 else f"one of your {held}"
    return f"{said} {phrases.card_names(others, rules.faces)}, and the 2's place takes {which}."
