"""Bundles and processions (Rumino's sets and runs), and what may be done to one."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from rules.cards.card import SOLASIGH, Card, Cards, Court
from rules.cards.faces import Faces
from rules.language import Lazy, _, ngettext
from rules.referee.kinds import BUNDLES, PROCESSIONS, Kind
from rules.variants.contracts import Contract
from rules.variants.ruleset import Ruleset


@dataclass(frozen=True)
class Bundle:
    cards: Cards

    def stands_for(self, rules: Ruleset) -> Cards | None:
        """The card that each place stands for, or None if the ranks differ."""
        ranks = {card.rank for card in rules.naturals(self.cards)}
        return (Card(ranks.pop()),) * len(self.cards) if len(ranks) == 1 else None


@dataclass(frozen=True)
class Procession:
    """The cards ascend, so their order alone fixes the place of each wild card."""

    cards: Cards

    def stands_for(self, rules: Ruleset) -> Cards | None:
        """The card that each place stands for, or None if the cards are not in order."""
        naturals = {at: card for at, card in enumerate(self.cards) if not rules.is_wild(card)}
        courts = {card.court for card in naturals.values()}
        if len(courts) != 1 or (court := courts.pop()) is None:
            return None
        for ranks in rules.stretches(len(self.cards)):
            if all(ranks[at] is card.rank for at, card in naturals.items()):
                return tuple(Card(rank, court) for rank in ranks)
        return None


Meld = Bundle | Procession

NEEDS_A_NATURAL = Lazy("A meld needs one natural card.")
TOO_MANY_WILDS = Lazy("By your house rule, a meld has no more wild cards than naturals.")


def meld_name(meld: Meld, rules: Ruleset) -> str:
    return str(kind_of(meld, rules).name)


def kind_of(meld: Meld, rules: Ruleset) -> Kind:
    return (BUNDLES if isinstance(meld, Bundle) else PROCESSIONS)[rules.faces]


def fault(meld: Meld, rules: Ruleset) -> str | None:
    """Why the meld is not legal as it lies, or None if it is."""
    kind, size = kind_of(meld, rules), len(meld.cards)
    wilds = sum(map(rules.is_wild, meld.cards))
    is_bundle, most = isinstance(meld, Bundle), rules.melds.largest_bundle
    fewest = rules.melds.smallest_bundle if is_bundle else rules.shortest_procession
    if size < fewest:
        return kind.too_short.fill(cards=ngettext("%(num)s card", "%(num)s cards", fewest))
    if is_bundle and most and size > most:
        return ngettext("A set has %(num)s card at most.", "A set has %(num)s cards at most.", most)
    if wilds == size:
        return str(NEEDS_A_NATURAL)
    if any(card.court is None and not card.is_wild for card in meld.cards):
        if rules.faces is Faces.LUMINESE:
            return _("Each card of a meld needs its court.")
        return _("Each card of a meld needs its suit.")
    if meld.stands_for(rules) is None:
        return str(kind.rule)
    if rules.limit_wilds and wilds > size - wilds:
        return str(TOO_MANY_WILDS)
    return None


def meets(melds: Sequence[Meld], contract: Contract) -> bool:
    """Whether these are the contract's melds, no more and no fewer, and each long enough."""
    for kind, asked in ((Bundle, contract.bundles), (Procession, contract.processions)):
        laid = sorted(len(meld.cards) for meld in melds if isinstance(meld, kind))
        if len(laid) != len(asked) or any(map(int.__lt__, laid, sorted(asked))):
            return False
    return True


def is_complete(meld: Meld, rules: Ruleset) -> bool:
    return isinstance(meld, Procession) and len(meld.cards) == len(rules.ladder)


def extended(meld: Meld, card: Card, low_end: bool) -> Meld:
    return replace(meld, cards=(card, *meld.cards) if low_end else (*meld.cards, card))


def swapped(meld: Meld, place: int, card: Card) -> Meld:
    return replace(meld, cards=(*meld.cards[:place], card, *meld.cards[place + 1 :]))


def play_offs(meld: Meld, rules: Ruleset) -> Iterator[tuple[Card, bool]]:
    """Every card that the meld takes, and whether it goes at the low end."""
    for low_end in (True, False) if isinstance(meld, Procession) else (False,):
        for card in _different_cards(rules):
            if fault(extended(meld, card, low_end), rules) is None:
                yield card, low_end


def swaps(meld: Meld, rules: Ruleset) -> Iterator[tuple[Card, int]]:
    """Every card that frees a wild card, and the place of that wild card."""
    places = [place for place, card in enumerate(meld.cards) if rules.is_wild(card)]
    if isinstance(meld, Bundle):
        # In a bundle it matters which wild card is freed, and not where it lay.
        places = [place for place in places if meld.cards.index(meld.cards[place]) == place]
    for place in places:
        for card in rules.naturals(_different_cards(rules)):
            if fault(swapped(meld, place, card), rules) is None:
                yield card, place


def _different_cards(rules: Ruleset) -> list[Card]:
    jokers = [] if rules.pack.jokers_in_all == 0 else [SOLASIGH]
    return [Card(rank, court) for court in Court for rank in rules.ranks] + jokers
