"""The verdict on a hand: how it goes down, or what it still needs."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from rules.cards.card import MAX_HAND, SOLASIGH, Card, Cards, Court
from rules.cards.faces import Faces
from rules.language import _, listed, ngettext
from rules.referee import phrases
from rules.referee.contract.completing import completing_cards
from rules.referee.contract.layout import best_cores, in_table_order, layouts
from rules.referee.contract.nearest import Attempt, nearest_attempt
from rules.referee.contract.search import best_tally
from rules.referee.contract.shapes import Hand
from rules.referee.contract.unfinished import UnfinishedMeld, unfinished_melds
from rules.referee.melds import NEEDS_A_NATURAL, TOO_MANY_WILDS, Meld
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


def laid_as(cards: Cards, melds: tuple[Meld, ...], rules: Ruleset) -> Verdict:
    """The verdict on legal melds, whether the referee or the player chose them."""
    leftover = left_over(cards, melds)
    points, after = sum(map(rules.points, cards)), sum(map(rules.points, leftover))
    kept = ngettext(
        "That leaves %(cards)s: %(num)s point.",
        "That leaves %(cards)s: %(num)s points.",
        after,
        cards=phrases.card_names(leftover, rules.faces),
    )
    said = phrases.melds_explained(melds, rules), kept if leftover else _("No card is left over.")
    headline, detail = _("The contract is met."), phrases.joined(said)
    return Verdict(
        cards, melds, leftover, points, True, headline, detail, missing=0, points_after=after
    )


def _short(cards: Cards, hand: Hand, attempt: Attempt, contract: Contract, decks: int) -> Verdict:
    rules, found = hand.rules, unfinished_melds(hand, attempt)
    melds = tuple(part.meld for part in found if part.meld.cards)
    leftover = left_over(cards, melds)
    headline = ngettext("%(num)s card short.", "%(num)s cards short.", attempt.missing)

    def is_left(card: Card) -> bool:
        return cards.count(card) < copies(card, rules, decks)

    would_do = completing_cards(hand, contract) if attempt.missing == 1 else ()
    completing = tuple(filter(is_left, would_do))
    if not cards:
        said = [_("The contract is %(melds)s.", melds=contract.in_a_sentence(rules.faces))]
    elif attempt.missing == 1:
        said = [_needs_one(completing, would_do, rules)]
        # A card that another completion uses must not be called a misfit.
        if set(rules.naturals(would_do)) <= {gap for part in found for gap in part.gaps}:
            said += _misfits(found, leftover, rules)
    else:
        wants = _wants(found, hand, offer_wild=rules.wild_twos or is_left(SOLASIGH))
        said = [_("Here is one way of several."), *wants, *_misfits(found, leftover, rules)]
    if any(map(rules.is_wild, leftover)):
        said.append(str(TOO_MANY_WILDS if rules.limit_wilds else NEEDS_A_NATURAL))
    points, detail = sum(map(rules.points, cards)), phrases.joined(said)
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
    names = [*map(rules.faces.mention, kinds)]
    if any(map(rules.is_wild, completing)):
        names.append(phrases.a_wild(rules))
    if not names:
        return _("No card that is left in the pack completes it.")
    if len(names) > phrases.MOST_NAMED:
        return _("Any one of %(several)s cards completes it.", several=len(completing))
    return phrases.needs(listed(names, "or"))


def _wants(found: list[UnfinishedMeld], hand: Hand, offer_wild: bool) -> Iterator[str]:
    begun = [part for part in found if part.has_naturals]
    titles = [phrases.meld_title(part.meld, hand.rules) for part in begun]
    for at, part in sorted(enumerate(begun), key=lambda pair: len(pair[1].gaps)):
        if not part.gaps:
            continue
        meld, cards = titles[at], _wanted(part, hand, offer_wild)
        if len(part.shape.places) != (USUAL_BUNDLE if part.shape.is_bundle else USUAL_PROCESSION):
            meld = _("%(meld)s with %(size)s cards", meld=meld, size=len(part.cards))
        if titles[at] in titles[:at]:
            yield _("To make %(meld)s again, you need %(cards)s.", meld=meld, cards=cards)
        else:
            yield _("To make %(meld)s, you need %(cards)s.", meld=meld, cards=cards)
    if unbegun := [part for part in found if not part.has_naturals]:
        sets = tuple(len(part.cards) for part in unbegun if part.shape.is_bundle)
        runs = tuple(len(part.cards) for part in unbegun if not part.shape.is_bundle)
        rest = Contract(0, sets, runs).in_a_sentence(hand.rules.faces)
        cards = phrases.more_cards(sum(len(part.gaps) for part in unbegun))
        yield _("You need %(cards)s for the rest: %(melds)s.", cards=cards, melds=rest)


def _wanted(part: UnfinishedMeld, hand: Hand, offer_wild: bool) -> str:
    rules, gaps, is_bundle = hand.rules, part.gaps, part.shape.is_bundle
    if len(gaps) > 1:
        return phrases.more_cards(len(gaps)) if is_bundle else phrases.gap_names(gaps, rules)
    cards = [Card(gaps[0].rank)] if is_bundle else [*gaps, *_other_end(part, hand)]
    options = [*map(rules.faces.mention, rules.naturals(cards))]
    if (offer_wild and part.takes_a_wild) or not options:
        options.append(phrases.a_wild(rules))
    return listed(options, "or")


def _other_end(part: UnfinishedMeld, hand: Hand) -> Iterator[Card]:
    """Cards in a row that are one too few are finished at either end."""
    shape, length = part.shape, len(part.cards)
    if length == len(shape.places) < hand.complete:
        for end, beyond in ((-1, shape.start - 1), (0, shape.start + length)):
            if part.cards[end] is None and (card := hand.rung(shape.court, beyond)):
                yield card


def _misfits(found: list[UnfinishedMeld], leftover: Cards, rules: Ruleset) -> Iterator[str]:
    naturals = rules.naturals(leftover)
    wanted = {gap.rank for part in found if part.has_naturals for gap in part.gaps}
    if naturals:
        yield phrases.no_place_for(naturals, rules.faces)
    if len(naturals) == 1 and naturals[0].rank in wanted and naturals[0].court is not None:
        is_luminese = rules.faces is Faces.LUMINESE
        yield _("Its court is wrong.") if is_luminese else _("Its suit is wrong.")
