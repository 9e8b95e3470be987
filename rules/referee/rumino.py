"""The least deadwood in a Rumino hand.

Eight cards have 256 subsets, and each is tested for being a set or a run. Seven cards hold two
melds at most, so every meld and every pair of melds that share no card is scored. With eight
cards the melds may use seven, and the dearest card outside them is thrown. Nothing is skipped,
so the answer is exact.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations

from rules.cards.card import Card, Cards
from rules.errors import Illegal
from rules.language import _, figure
from rules.referee import phrases
from rules.referee.melds import Bundle, Meld
from rules.referee.one_meld import judge_meld, processions
from rules.referee.verdict import Verdict, left_over
from rules.variants.ruleset import RUMINO_HAND, Ruleset

_SMALLEST_MELD = 3
_LARGEST_SET = 4


def judge_rumino(cards: Cards, rules: Ruleset) -> Verdict:
    cards = tuple(cards)
    if len(cards) > RUMINO_HAND + 1:
        too_many = _(
            "A Rumino hand is seven cards, or eight before the discard. That is %(held)s.",
            held=len(cards),
        )
        raise Illegal(too_many)
    melds = max(_arrangements(cards, rules), key=lambda melds: _merit(cards, melds, rules))
    leftover, discard = _after_discard(cards, melds, rules)
    points = sum(map(rules.points, leftover))
    kind = _kind(cards, melds, points, rules)
    headline, ruling = _ruling(kind, len(cards), points, rules)
    verdict = Verdict(cards, melds, leftover, points, kind != "none", headline, "", kind)
    throw = _("Throw %(card)s.", card=rules.faces.mention(discard)) if discard else ""
    detail = phrases.joined([throw, *_account(verdict, rules), ruling])
    return replace(verdict, detail=detail, discard=discard)


def with_meld_named(hand: Verdict, rules: Ruleset) -> Verdict:
    """Someone who shows less than a hand may only be asking whether it is a set or a run."""
    if not _SMALLEST_MELD <= len(hand.cards) < RUMINO_HAND:
        return hand
    meld = judge_meld(hand.cards, rules)
    if meld.good:
        more = _ruling("none", len(hand.cards), 0, rules)[1]
        return replace(meld, points=hand.points, detail=f"{meld.detail} {more}")
    if hand.melds:
        return replace(hand, headline=_("Not all one set or run."), detail=hand.message)
    return replace(hand, headline=_("Not a set or a run."), detail=f"{meld.detail} {hand.headline}")


def _arrangements(cards: Cards, rules: Ruleset) -> Iterator[tuple[Meld, ...]]:
    """No meld, each meld, and each pair. Twins make repeats, which are dropped."""
    melds = [*_melds(cards, rules)]
    yield ()
    yield from dict.fromkeys((meld,) for __, meld in melds)
    small = [(at, meld) for at, meld in melds if len(at) <= RUMINO_HAND - _SMALLEST_MELD]
    yield from dict.fromkeys(
        (first, second)
        for (here, first), (there, second) in combinations(small, 2)
        if here.isdisjoint(there) and len(here) + len(there) <= RUMINO_HAND
    )


def _melds(cards: Cards, rules: Ruleset) -> Iterator[tuple[set[int], Meld]]:
    """Each meld, with the positions of its cards in the hand."""
    ordered = sorted(cards, key=lambda card: (card.rank, card.court or 0))
    usable = [at for at, card in enumerate(ordered) if card.is_wild or card.court is not None]
    for size in range(_SMALLEST_MELD, RUMINO_HAND + 1):
        for positions in combinations(usable, size):
            chosen = tuple(ordered[at] for at in positions)
            if size <= _LARGEST_SET and _is_one_rank(chosen):
                yield set(positions), Bundle(chosen)
            elif run := next(processions(chosen, rules), None):
                yield set(positions), run


def _is_one_rank(cards: Cards) -> bool:
    return len({card.rank for card in cards if not card.is_wild}) == 1


def _merit(cards: Cards, melds: tuple[Meld, ...], rules: Ruleset) -> tuple[bool, int]:
    loose = list(cards)
    for meld in melds:
        for card in meld.cards:
            loose.remove(card)
    costs = sorted(map(rules.points, loose))
    kept = costs[:-1] if len(cards) > RUMINO_HAND else costs
    return not kept and _is_rumino(melds, rules), -sum(kept)


def _after_discard(
    cards: Cards, melds: tuple[Meld, ...], rules: Ruleset
) -> tuple[Cards, Card | None]:
    loose = list(left_over(cards, melds))
    if len(cards) <= RUMINO_HAND:
        return tuple(loose), None
    discard = max(loose, key=lambda card: (rules.points(card), not card.is_wild, card.rank))
    loose.remove(discard)
    return tuple(loose), discard


def _is_seven_alike(melds: tuple[Meld, ...]) -> bool:
    """Seven in sequence are one run, and seven of a rank are two sets."""
    laid = tuple(card for meld in melds for card in meld.cards)
    return len(laid) == RUMINO_HAND and (len(melds) == 1 or _is_one_rank(laid))


def _is_rumino(melds: tuple[Meld, ...], rules: Ruleset) -> bool:
    has_jokers = any(card.is_wild for meld in melds for card in meld.cards)
    return _is_seven_alike(melds) and (rules.rumino_jokers or not has_jokers)


def _kind(cards: Cards, melds: tuple[Meld, ...], points: int, rules: Ruleset) -> str:
    if len(cards) < RUMINO_HAND or points > rules.knock_at:
        return "none"
    if _is_rumino(melds, rules):
        return "rumino"
    return "knock" if points else "gin"


def _ruling(kind: str, held: int, points: int, rules: Ruleset) -> tuple[str, str]:
    """The headline, and the sentence that closes the detail."""
    if held < RUMINO_HAND:
        # Translators: deadwood is the points of the cards that are in no meld.
        so_far = _("%(points)s deadwood so far.", points=points) if held else _("No cards yet.")
        return so_far, _("A hand needs %(cards)s.", cards=phrases.more_cards(RUMINO_HAND - held))
    if kind == "rumino":
        return _("Rumino!"), _("That wins the game.")
    if kind == "gin":
        scores = _("Ending the round scores %(points)s.", points=figure(-rules.gin_bonus))
        return _("Gin: no deadwood."), scores
    if kind == "knock":
        return _("%(points)s deadwood: a legal knock.", points=points), ""
    too_high = _("A knock needs %(points)s or fewer.", points=rules.knock_at)
    return _("%(points)s deadwood: too many to knock.", points=points), too_high


def _account(verdict: Verdict, rules: Ruleset) -> Iterator[str]:
    if verdict.melds:
        yield phrases.melds_explained(verdict.melds, rules)
    elif verdict.cards:
        yield _("There is no set or run.")
    if verdict.melds and verdict.leftover:
        yield _("That leaves %(cards)s.", cards=phrases.card_names(verdict.leftover, rules.faces))
    if verdict.kind == "gin" and _is_seven_alike(verdict.melds):
        yield _("By your house rule, a Rumino has no jokers.")
