"""How a table's rules differ from the built-in game, in words."""

from collections.abc import Iterator
from itertools import groupby

from rules.cards.card import Rank
from rules.english import count
from rules.variants.house_rules import HouseRule, changed, in_force
from rules.variants.own_rules import OwnRules, base_of
from rules.variants.ruleset import Ruleset


def chosen_rules(rules: Ruleset) -> list[str]:
    """The rounds are left out, since every score sheet lists them."""
    # A limit that the first game lacks is told among the family's own changes.
    told = () if base_of(rules).has_limit or not rules.is_own else ("limit",)
    house_rules = [rule.describe(rules) for rule in changed(rules) if rule.name not in told]
    return [*(_changes(rules) if rules.has_cards else _winner_and_end(rules)), *house_rules]


def rules_to_list(rules: Ruleset) -> list[HouseRule]:
    """A table that plays for nothing is not told of stakes."""
    return [rule for rule in in_force(rules) if rule.value(rules) or not rule.is_stake]


def pack_in_words(rules: Ruleset, players: int) -> str:
    """`2 decks`, and the jokers too unless each deck keeps its two."""
    decks, jokers = count(rules.decks(players), "deck"), rules.pack.jokers_in_all
    return decks if jokers is None else f"{decks} with {count(jokers, 'joker')}"


def packs_in_words(rules: Ruleset) -> str:
    """`2 decks for 2 to 4 players; 3 decks for 5 to 8`."""
    sizes = [list(players) for _, players in groupby(rules.players, rules.decks)]
    if len(sizes) == 1:
        return pack_in_words(rules, rules.players[0])
    if all(rules.decks(players) == players - 1 for players in rules.players):
        jokers = rules.pack.jokers_in_all
        in_all = "" if jokers is None else f", with {count(jokers, 'joker')} in all"
        return f"one deck fewer than there are players{in_all}"
    return "; ".join(
        f"{pack_in_words(rules, players[0])} for {players[0]} to {players[-1]} players"
        for players in sizes
    )


def corner(rules: Ruleset) -> str:
    """The three cards of a run that wraps: `K A 2`."""
    return " ".join(map(rules.faces.letter, (Rank.MONARCH, *rules.ranks[:2])))


def _winner_and_end(rules: Ruleset) -> Iterator[str]:
    yield "Highest total wins" if rules.highest_wins else "Lowest total wins"
    if rules.has_limit:
        yield f"Ends at {rules.limit:,}"
    if rules.last_round:
        yield f"Ends after {count(rules.last_round, 'round')}"


def _changes(rules: Ruleset) -> Iterator[str]:
    base = base_of(rules)
    if rules.is_own:
        yield f"Begun from {base.title}"
    yield from changed_points(rules, base)
    if rules.is_own:
        yield from _own_changes(rules, base)


def _own_changes(rules: Ruleset, base: Ruleset) -> Iterator[str]:
    own, usual = OwnRules.of(rules), OwnRules.of(base)
    if own.own_pace:
        yield "Each at their own pace"
    if own.wild_twos:
        yield "Twos are wild"
    if own.wrap != usual.wrap:
        yield f"{corner(rules)} is {'a' if own.wrap else 'no'} {rules.meld_words.procession}"
    if (own.decks, own.jokers) != (usual.decks, usual.jokers):
        yield f"Pack: {packs_in_words(rules)}"
    if own.buys != usual.buys:
        yield f"Buys: {own.buys or 'any number'}"
    if rules.eliminates != base.eliminates:
        yield f"Eliminated at {rules.limit:,}" if rules.eliminates else "Nobody is eliminated"


def changed_points(new: Ruleset, old: Ruleset) -> Iterator[str]:
    if ranks := [r for r in (*new.ranks, Rank.WILD) if new.card_points[r] != old.card_points[r]]:
        points = (f"{new.faces.rank_name(rank)} = {new.card_points[rank]}" for rank in ranks)
        yield f"Points: {', '.join(points)}"
