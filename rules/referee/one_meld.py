"""A handful of cards as one meld.

There is only one way to be a bundle. A procession of a given length can start at a dozen
places at most, and once the start is chosen every natural has its place and the wild cards
take the rest. Every start is tried, so no legal meld is missed.
"""

from collections.abc import Iterator
from itertools import pairwise

from rules.cards.card import SOLASIGH, Card, Cards, Rank
from rules.language import _, ngettext
from rules.referee import phrases
from rules.referee.kinds import BUNDLES, PROCESSIONS
from rules.referee.melds import NEEDS_A_NATURAL, Bundle, Meld, Procession, fault, kind_of
from rules.referee.verdict import Verdict
from rules.variants.ruleset import Ruleset


def judge_meld(cards: Cards, rules: Ruleset) -> Verdict:
    cards = tuple(cards)
    points, ways = sum(map(rules.points, cards)), meld_ways(cards, rules)
    if not ways:
        why = _why(cards, rules)
        return Verdict(cards, (), cards, points, False, _("Not a meld."), why, "none")
    meld = ways[0]
    kind = "bundle" if isinstance(meld, Bundle) else "procession"
    headline, detail = str(kind_of(meld, rules).legal), phrases.melds_explained([meld], rules)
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
        return _("No cards yet.")
    if not naturals:
        return str(NEEDS_A_NATURAL)
    ranks, courts = [card.rank for card in naturals], [card.court for card in naturals]
    if len(set(ranks)) == 1 or None in courts:
        return fault(Bundle(cards), rules) or ""
    if len(set(courts)) == 1:
        return _why_no_procession(cards, rules)
    rank, court = max(ranks, key=ranks.count), max(courts, key=courts.count)
    if ranks.count(rank) >= courts.count(court):
        kinds, misfits = BUNDLES, [card for card in naturals if card.rank is not rank]
    else:
        kinds, misfits = PROCESSIONS, [card for card in naturals if card.court is not court]
    return f"{kinds[rules.faces].rule} {phrases.no_place_for(misfits, rules.faces)}"


def _why_no_procession(cards: Cards, rules: Ruleset) -> str:
    """For naturals of one court."""
    faces, ladder, naturals = rules.faces, rules.ladder, rules.naturals(cards)
    if len(cards) > len(ladder):
        return _("It is complete at %(most)s cards, and takes no more.", most=len(ladder))
    for card in naturals:
        if naturals.count(card) > ladder.count(card.rank):
            return _("There is no place for %(card)s again.", card=faces.mention(card))
    if in_order := next(processions(cards, rules), None):
        return fault(in_order, rules) or ""
    wilds = len(cards) - len(naturals)
    if not _turns_the_corner(naturals, wilds, rules):
        return phrases.joined(_gaps_named(naturals, wilds, rules))
    if ladder[-1] is not Rank.BAASHEK:
        return _("The ace is low, so it cannot follow the king in a run.")
    return _(
        "A meld never turns the corner: %(ace)s can be first or last, and nothing goes past it.",
        ace=faces.mention(Card(Rank.BAASHEK)),
    )


def _turns_the_corner(naturals: list[Card], wilds: int, rules: Ruleset) -> bool:
    """Whether the cards would be in order if the ranks were a ring."""
    ring = rules.ranks
    places = sorted(ring.index(card.rank) for card in naturals)
    widest = max(high - low - 1 for low, high in pairwise([*places, places[0] + len(ring)]))
    return len(set(places)) == len(places) and len(ring) - widest - len(places) <= wilds


def _gaps_named(naturals: list[Card], wilds: int, rules: Ruleset) -> Iterator[str]:
    padded = ((*naturals, *(SOLASIGH,) * more) for more in range(len(rules.ladder)))
    shortest = next((p for cards in padded for p in processions(cards, rules)), None)
    places = shortest.stands_for(rules) if shortest else None
    gaps = [card for card in places or () if card not in naturals]
    yield phrases.needs(phrases.gap_names(rules.naturals(gaps) if wilds else gaps, rules))
    if wilds:
        yield ngettext(
            "You have only %(num)s wild card.", "You have only %(num)s wild cards.", wilds
        )
    if wilds and any(map(rules.is_wild, gaps)):
        yield _("The 2's place takes a wild card.")
