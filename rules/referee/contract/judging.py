"""The verdict on a hand: how it goes down, or what it still needs."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from rules.cards.card import MAX_HAND, SOLASIGH, Card, Cards, Court
from rules.english import count
from rules.language import listed
from rules.referee import phrases
from rules.referee.contract.completing import completing_cards
from rules.referee.contract.layout import best_cores, in_table_order, layouts
from rules.referee.contract.nearest import Attempt, nearest_attempt
from rules.referee.contract.search import best_tally
from rules.referee.contract.shapes import Hand
from rules.referee.contract.unfinished import UnfinishedMeld, unfinished_melds
from rules.referee.melds import Meld, meld_name
from rules.referee.pack import copies
from rules.referee.verdict import Verdict, left_over
from rules.variants.contracts import USUAL_BUNDLE, USUAL_PROCESSION, Contract
from rules.variants.ruleset import Ruleset


def judge_contract(
    cards: Cards, contract: Contract, rules: Ruleset, decks: int = MAX_HAND
) -> Verdict:
    """`decks` limits only the cards that are suggested."""
    cards = tuple(cards)
    hand = Hand(cards, rules)
    attempt = nearest_attempt(hand, contract)
    best = None if attempt.missing else best_tally(hand, contract)
    if best is None:
        return _short(cards, hand, attempt, contract, decks)
    melds = next(layouts(hand, best_cores(hand, contract, best)))
    return laid_as(cards, in_table_order(melds, rules), rules)


def laid_as(
    cards: Cards, melds: tuple[Meld, ...], rules: Ruleset, headline: str = "The contract is met."
) -> Verdict:
    """The verdict on legal melds, whether the referee or the player chose them."""
    leftover = left_over(cards, melds)
    after = sum(map(rules.points, leftover))
    kept = f"That leaves {phrases.card_names(leftover, rules.faces)}: {count(after, 'point')}."
    sentences = [
        phrases.sentence(listed(phrases.described(meld, rules) for meld in melds)),
        phrases.wilds_explained(melds, rules),
        kept if leftover else "No card is left over.",
    ]
    points, detail = sum(map(rules.points, cards)), phrases.joined(sentences)
    return Verdict(
        cards, melds, leftover, points, True, headline, detail, missing=0, points_after=after
    )


def _short(cards: Cards, hand: Hand, attempt: Attempt, contract: Contract, decks: int) -> Verdict:
    rules, found = hand.rules, unfinished_melds(hand, attempt)
    melds = tuple(part.meld for part in found if part.meld.cards)
    leftover = left_over(cards, melds)
    headline = phrases.sentence(f"{phrases.so_many(attempt.missing, 'card')} short")

    def is_left(card: Card) -> bool:
        return cards.count(card) < copies(card, rules, decks)

    would_do = completing_cards(hand, contract) if attempt.missing == 1 else ()
    completing = tuple(filter(is_left, would_do))
    if not cards:
        said = [f"The contract is {contract.in_short(rules.faces, ' and ')}."]
    elif attempt.missing == 1:
        said = [_needs_one(completing, would_do, rules)]
        # A card that another completion uses must not be called a misfit.
        if set(rules.naturals(would_do)) <= {gap for part in found for gap in part.gaps}:
            said += _misfits(found, leftover, rules)
    else:
        wants = _wants(found, hand, offer_wild=rules.wild_twos or is_left(SOLASIGH))
        said = ["Here is one way of several.", *wants, *_misfits(found, leftover, rules)]
    detail = phrases.joined([*said, _why_wilds_are_spare(leftover, rules)])
    points = sum(map(rules.points, cards))
    verdict = Verdict(cards, melds, leftover, points, False, headline, detail)
    forming = tuple(tuple(part.cards) for part in found)
    return replace(verdict, missing=attempt.missing, completing=completing, forming=forming)


def _needs_one(completing: Cards, would_do: Cards, rules: Ruleset) -> str:
    """A rank is named alone where any court of it would do."""
    courts = Counter(card.rank for card in would_do)
    kinds = dict.fromkeys(
        Card(card.rank) if courts[card.rank] == len(Court) else card
        for card in rules.naturals(completing)
    )
    names = [phrases.card_name(card, rules.faces) for card in kinds]
    if any(map(rules.is_wild, completing)):
        names.append(phrases.one(phrases.any_wild(rules)))
    if not names:
        return "No card that is left in the pack completes it."
    if len(names) > phrases.MOST_NAMED:
        return f"Any one of {len(completing)} cards completes it."
    return f"It needs {listed(names, 'or')}."


def _wants(found: list[UnfinishedMeld], hand: Hand, offer_wild: bool) -> Iterator[str]:
    rules = hand.rules
    begun = [part for part in found if part.has_naturals]
    titles = [phrases.meld_title(part.meld, rules) for part in begun]
    for at, part in sorted(enumerate(begun), key=lambda pair: len(pair[1].gaps)):
        if part.gaps:
            which = ("", "second ", "third ", "fourth ")[titles[:at].count(titles[at])]
            aim = "" if _is_usual(part) else f"to reach {len(part.cards)} cards, "
            wanted = _wanted(part, hand, offer_wild)
            yield phrases.sentence(f"{aim}the {which}{titles[at]} needs {wanted}")
    if unbegun := [part for part in found if not part.has_naturals]:
        also = "also " if any(part.gaps for part in begun) else ""
        cards = phrases.so_many(sum(len(part.gaps) for part in unbegun), "more card")
        yield f"You {also}need {cards} to make {_kinds(unbegun, rules)}."


def _is_usual(part: UnfinishedMeld) -> bool:
    """Whether its length goes without saying."""
    return len(part.shape.places) == (USUAL_BUNDLE if part.shape.is_bundle else USUAL_PROCESSION)


def _kinds(parts: list[UnfinishedMeld], rules: Ruleset) -> str:
    """`two sets and one run of 7`."""
    kinds = Counter(
        (meld_name(part.meld, rules), "" if _is_usual(part) else f" of {len(part.cards)}")
        for part in parts
    )
    return listed(phrases.so_many(many, name) + length for (name, length), many in kinds.items())


def _wanted(part: UnfinishedMeld, hand: Hand, offer_wild: bool) -> str:
    rules, gaps = hand.rules, part.gaps
    wild = phrases.one(phrases.any_wild(rules))
    if part.shape.is_bundle:
        rank, more = rules.faces.rank_name(gaps[0].rank), phrases.number(len(gaps))
        options = [f"another {rank}" if len(gaps) == 1 else f"{more} more {rank}s"]
    elif len(gaps) == 1:
        cards = rules.naturals([*gaps, *_other_end(part, hand)])
        options = [phrases.card_name(card, rules.faces) for card in cards]
    elif len(gaps) > phrases.MOST_NAMED:
        options = [phrases.so_many(len(gaps), "more card")]
    else:
        options = [phrases.gap_names(gaps, rules)]
    if len(gaps) == 1 and ((offer_wild and part.takes_a_wild) or not options):
        options.append(wild)
    return listed(options, "or")


def _other_end(part: UnfinishedMeld, hand: Hand) -> Iterator[Card]:
    """Cards in a row that are one too few are finished at either end."""
    shape, length = part.shape, len(part.cards)
    if length == len(shape.places) < hand.complete:
        for end, beyond in ((-1, shape.start - 1), (0, shape.start + length)):
            if part.cards[end] is None and (card := hand.rung(shape.court, beyond)):
                yield card


def _misfits(found: list[UnfinishedMeld], leftover: Cards, rules: Ruleset) -> Iterator[str]:
    faces = rules.faces
    naturals = rules.naturals(leftover)
    wanted = {gap.rank for part in found if part.has_naturals for gap in part.gaps}
    if len(naturals) == 1 and naturals[0].rank in wanted and naturals[0].court is not None:
        rank, court = faces.rank_name(naturals[0].rank), faces.court_name(naturals[0].court)
        yield f"Your {rank} is {court}, so it does not fit."
    elif naturals:
        verb = "does" if len(naturals) == 1 else "do"
        yield phrases.sentence(f"{phrases.card_names(naturals, faces)} {verb} not fit")


def _why_wilds_are_spare(leftover: Cards, rules: Ruleset) -> str:
    if not any(map(rules.is_wild, leftover)):
        return ""
    if rules.limit_wilds:
        return "By your house rule, a meld has no more wild cards than naturals."
    return "A meld needs one natural card."
