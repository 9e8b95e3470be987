"""The limits on a family's own rules, and what makes rules impossible to play."""

from collections.abc import Iterator
from typing import NamedTuple

from rules.cards.card import SOLASIGH, Card, Court
from rules.language import Lazy, _, ngettext
from rules.names import tidy
from rules.referee import judge_contract
from rules.variants.contracts import Contract
from rules.variants.own_rules import PLAYERS, base_of
from rules.variants.ruleset import Ruleset

NAME_LENGTHS = range(1, 41)
ROUNDS = range(1, 21)
DEALS = range(3, 21)
MELDS = range(1, 5)
SET_LENGTHS = range(3, 9)
RUN_LENGTHS = range(3, 14)
MOST_CONTRACT_CARDS = 20
MOST_WORDS = 60
POINTS = range(101)
DECKS = range(1, 12)
JOKERS = range(25)
BUYS = range(1, 6)


class Fault(NamedTuple):
    """`field` is name, players, rounds, deal, sets, runs, words, values, decks, jokers or buys."""

    field: str
    reason: str
    round: int | None = None


def own_rules_faults(rules: Ruleset, players: int | None = None) -> list[Fault]:
    """Empty if so many players, or else the fewest that the rules allow, can play by them."""
    players = rules.players.start if players is None else players
    return [*past_the_limits(rules, players)] or [*_unplayable(rules, players)]


def meld_faults(contract: Contract, number: int | None = None) -> Iterator[Fault]:
    """Where the melds of one contract are past the limits."""
    field = "runs" if contract.processions else "sets"
    if contract.words:
        if contract.size or contract.words != tidy(contract.words)[:MOST_WORDS]:
            reason = _("Give melds, or one line of up to %(most)s characters.", most=MOST_WORDS)
            yield Fault("words", reason, number)
    elif len(contract.bundles + contract.processions) not in MELDS:
        yield _past(field, MELDS, Lazy("A contract has %(least)s to %(most)s melds."), number)
    elif any(length not in SET_LENGTHS for length in contract.bundles):
        limit = Lazy("A set's least length is %(least)s to %(most)s cards.")
        yield _past("sets", SET_LENGTHS, limit, number)
    elif any(length not in RUN_LENGTHS for length in contract.processions):
        limit = Lazy("A run's least length is %(least)s to %(most)s cards.")
        yield _past("runs", RUN_LENGTHS, limit, number)
    elif contract.size > MOST_CONTRACT_CARDS:
        reason = _(
            "A contract needs %(most)s cards at most, and these melds need %(size)s.",
            most=MOST_CONTRACT_CARDS,
            size=contract.size,
        )
        yield Fault(field, reason, number)


def why_not_dealt(rules: Ruleset, dealt: int, players: int, decks: int) -> str:
    """Empty if the pack covers the deal, a card to start the discards and one to draw."""
    needed = players * dealt + 2
    pack = decks * len(Court) * len(rules.ranks) + rules.pack.jokers(decks)
    if needed <= pack:
        return ""
    return _(
        "Dealing %(dealt)s to %(players)s players takes %(needed)s cards, "
        "and the pack has %(pack)s.",
        dealt=dealt,
        players=players,
        needed=needed,
        pack=pack,
    )


def past_the_limits(rules: Ruleset, players: int) -> Iterator[Fault]:
    if len(rules.title.strip()) not in NAME_LENGTHS:
        yield _past("name", NAME_LENGTHS, Lazy("A name has %(least)s to %(most)s characters."))
    if rules.has_contracts != base_of(rules).has_contracts or len(rules.contracts) > ROUNDS[-1]:
        yield _past("rounds", ROUNDS, Lazy("A game has %(least)s to %(most)s rounds."))
    for number, contract in enumerate(rules.contracts, 1):
        if contract.dealt not in DEALS:
            yield _past("deal", DEALS, Lazy("A deal is %(least)s to %(most)s cards."), number)
        yield from meld_faults(contract, number)
    if any(points not in POINTS for points in rules.card_points):
        yield _past("values", POINTS, Lazy("A card is worth %(least)s to %(most)s points."))
    if rules.buys is not None and rules.buys not in BUYS:
        yield _past("buys", BUYS, Lazy("A player has %(least)s to %(most)s buys, or any number."))
    if not rules.players or not set(rules.players) <= set(PLAYERS):
        yield _past("players", PLAYERS, Lazy("A game is for %(least)s to %(most)s players."))
    elif players not in rules.players:
        limit = Lazy("These rules are for %(least)s to %(most)s players.")
        yield _past("players", rules.players, limit)
    elif rules.decks(players) not in DECKS:
        yield _past("decks", DECKS, Lazy("A pack has %(least)s to %(most)s decks."))
    elif rules.pack.jokers(rules.decks(players)) not in JOKERS:
        yield _past("jokers", JOKERS, Lazy("A pack has %(least)s to %(most)s jokers."))


def _unplayable(rules: Ruleset, players: int) -> Iterator[Fault]:
    decks = rules.decks(players)
    deck = [Card(rank, court) for court in Court for rank in rules.ranks]
    pack = (*deck * decks, *[SOLASIGH] * rules.pack.jokers(decks))
    if not any(map(rules.points, pack)):
        yield Fault("values", _("Every card is worth 0, so nobody could win."))
    for number, contract in enumerate(rules.contracts, 1):
        if reason := why_not_dealt(rules, contract.dealt, players, decks):
            yield Fault("deal", reason, number)
        # A buy adds two cards, and the turn's draw one more.
        elif rules.buys and (most := contract.dealt + 2 * rules.buys + 1) < contract.size:
            reason = ngettext(
                "With %(num)s buy a hand reaches %(most)s cards, and these melds need %(size)s.",
                "With %(num)s buys a hand reaches %(most)s cards, and these melds need %(size)s.",
                rules.buys,
                most=most,
                size=contract.size,
            )
            yield Fault("deal", reason, number)
        # Two decks make any contract that is within the limits.
        elif decks == 1 and contract.size and not judge_contract(pack, contract, rules).good:
            reason = _("One deck cannot make the melds of round %(round)s.", round=number)
            yield Fault("decks", reason, number)


def _past(field: str, allowed: range, limit: Lazy, number: int | None = None) -> Fault:
    return Fault(field, limit.fill(least=allowed[0], most=allowed[-1]), number)
