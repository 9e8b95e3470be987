"""The limits on a family's own rules, and what makes rules impossible to play."""

from collections.abc import Iterator
from dataclasses import dataclass

from rules.cards.card import SOLASIGH, Card, Court
from rules.english import count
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


@dataclass(frozen=True)
class Fault:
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
        if (
            contract.size
            or len(contract.words) > MOST_WORDS
            or contract.words != tidy(contract.words)
        ):
            yield Fault(
                "words", f"Give melds, or one line of up to {MOST_WORDS} characters.", number
            )
    elif len(contract.bundles + contract.processions) not in MELDS:
        yield Fault(field, f"A contract has {_span(MELDS)} melds.", number)
    elif any(length not in SET_LENGTHS for length in contract.bundles):
        yield Fault("sets", f"A set's least length is {_span(SET_LENGTHS)} cards.", number)
    elif any(length not in RUN_LENGTHS for length in contract.processions):
        yield Fault("runs", f"A run's least length is {_span(RUN_LENGTHS)} cards.", number)
    elif contract.size > MOST_CONTRACT_CARDS:
        most = f"A contract needs {MOST_CONTRACT_CARDS} cards at most"
        yield Fault(field, f"{most}, and these melds need {contract.size}.", number)


def why_not_dealt(rules: Ruleset, dealt: int, players: int, decks: int) -> str:
    """Empty if the pack covers the deal, a card to start the discards and one to draw."""
    needed = players * dealt + 2
    pack = decks * len(Court) * len(rules.ranks) + rules.pack.jokers(decks)
    if needed <= pack:
        return ""
    return f"Dealing {dealt} to {players} players takes {needed} cards, and the pack has {pack}."


def past_the_limits(rules: Ruleset, players: int) -> Iterator[Fault]:
    if len(rules.title.strip()) not in NAME_LENGTHS:
        yield Fault("name", f"A name has {_span(NAME_LENGTHS)} characters.")
    if rules.has_contracts != base_of(rules).has_contracts or len(rules.contracts) > ROUNDS[-1]:
        yield Fault("rounds", f"A game has {_span(ROUNDS)} rounds.")
    for number, contract in enumerate(rules.contracts, 1):
        if contract.dealt not in DEALS:
            yield Fault("deal", f"A deal is {_span(DEALS)} cards.", number)
        yield from meld_faults(contract, number)
    if any(points not in POINTS for points in rules.card_points):
        yield Fault("values", f"A card is worth {_span(POINTS)} points.")
    if rules.buys is not None and rules.buys not in BUYS:
        yield Fault("buys", f"A player has {_span(BUYS)} buys, or any number.")
    if not rules.players or not set(rules.players) <= set(PLAYERS):
        yield Fault("players", f"A game is for {_span(PLAYERS)} players.")
    elif players not in rules.players:
        yield Fault("players", f"These rules are for {_span(rules.players)} players.")
    elif rules.decks(players) not in DECKS:
        yield Fault("decks", f"A pack has {_span(DECKS)} decks.")
    elif rules.pack.jokers(rules.decks(players)) not in JOKERS:
        yield Fault("jokers", f"A pack has {_span(JOKERS)} jokers.")


def _unplayable(rules: Ruleset, players: int) -> Iterator[Fault]:
    decks = rules.decks(players)
    deck = [Card(rank, court) for court in Court for rank in rules.ranks]
    pack = (*deck * decks, *[SOLASIGH] * rules.pack.jokers(decks))
    if not any(map(rules.points, pack)):
        yield Fault("values", "Every card is worth 0, so nobody could win.")
    for number, contract in enumerate(rules.contracts, 1):
        if reason := why_not_dealt(rules, contract.dealt, players, decks):
            yield Fault("deal", reason, number)
        # A buy adds two cards, and the turn's draw one more.
        elif rules.buys and (most := contract.dealt + 2 * rules.buys + 1) < contract.size:
            reach = f"With {count(rules.buys, 'buy')} a hand reaches {most} cards"
            yield Fault("deal", f"{reach}, and these melds need {contract.size}.", number)
        # Two decks make any contract that is within the limits.
        elif decks == 1 and contract.size and not judge_contract(pack, contract, rules).good:
            yield Fault("decks", f"One deck cannot make the melds of round {number}.", number)


def _span(numbers: range) -> str:
    return f"{numbers[0]} to {numbers[-1]}"
