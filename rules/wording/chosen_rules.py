"""How a table's rules differ from the built-in game, in words."""

from collections.abc import Iterator
from itertools import groupby

from rules.cards.card import Rank
from rules.cards.faces import Faces
from rules.language import _, ngettext, number
from rules.variants.house_rules import HouseRule, changed, in_force
from rules.variants.own_rules import base_of
from rules.variants.ruleset import Ruleset


def chosen_rules(rules: Ruleset) -> list[str]:
    """The rounds are left out, since every score sheet lists them."""
    base = base_of(rules)
    # A limit that the first game lacks is told among the family's own changes.
    told = () if base.has_limit or not rules.is_own else ("limit",)
    house_rules = [rule.describe(rules) for rule in changed(rules) if rule.name not in told]
    return [*(_changes(rules, base) if rules.has_cards else _winner_and_end(rules)), *house_rules]


def rules_to_list(rules: Ruleset) -> list[HouseRule]:
    """A table that plays for nothing is not told of stakes."""
    return [rule for rule in in_force(rules) if rule.value(rules) or not rule.is_stake]


def pack_in_words(rules: Ruleset, players: int) -> str:
    """`2 decks`, and the jokers too unless each deck keeps its two."""
    return _with_jokers(ngettext("%(num)s deck", "%(num)s decks", rules.decks(players)), rules)


def packs_in_words(rules: Ruleset) -> str:
    """`2 decks for 2 to 4 players; 3 decks for 5 to 8`."""
    sizes = [list(players) for __, players in groupby(rules.players, rules.decks)]
    if len(sizes) == 1:
        return pack_in_words(rules, rules.players[0])
    if all(rules.decks(players) == players - 1 for players in rules.players):
        return _with_jokers(_("one deck fewer than there are players"), rules)
    packs = [(pack_in_words(rules, players[0]), players[0], players[-1]) for players in sizes]
    return "; ".join(
        _("%(pack)s for %(least)s to %(most)s players", pack=pack, least=least, most=most)
        for pack, least, most in packs
    )


def _with_jokers(decks: str, rules: Ruleset) -> str:
    if (num := rules.pack.jokers_in_all) is None:
        return decks
    return ngettext(
        "%(decks)s with %(num)s joker", "%(decks)s with %(num)s jokers", num, decks=decks
    )


def corner(rules: Ruleset, wraps: bool = True) -> str:
    """`K A 2 is a run`."""
    cards = " ".join(map(rules.faces.letter, (Rank.MONARCH, *rules.ranks[:2])))
    if not wraps:
        # Only Continental wraps unless told otherwise, and its cards are ordinary.
        return _("%(cards)s is no run", cards=cards)
    if rules.faces is Faces.LUMINESE:
        return _("%(cards)s is a procession", cards=cards)
    return _("%(cards)s is a run", cards=cards)


def _winner_and_end(rules: Ruleset) -> Iterator[str]:
    yield _("Highest total wins") if rules.highest_wins else _("Lowest total wins")
    if rules.has_limit:
        yield _("Ends at %(limit)s", limit=number(rules.limit))
    if rules.last_round:
        yield ngettext("Ends after %(num)s round", "Ends after %(num)s rounds", rules.last_round)


def _changes(rules: Ruleset, base: Ruleset) -> Iterator[str]:
    """Only a family's own rules can differ in more than the points."""
    if rules.is_own:
        yield _("Begun from %(game)s", game=base.title)
    yield from changed_points(rules, base)
    if rules.own_pace:
        yield _("Each at their own pace")
    if rules.wild_twos:
        yield _("Twos are wild")
    if rules.wrap != base.wrap:
        yield corner(rules, rules.wrap)
    if rules.pack != base.pack:
        yield _("Pack: %(pack)s", pack=packs_in_words(rules))
    if rules.buys != base.buys:
        yield _("Buys: %(buys)s", buys=rules.buys or _("any number"))
    if rules.is_own and rules.eliminates != base.eliminates:
        limit = _("Eliminated at %(limit)s", limit=number(rules.limit))
        yield limit if rules.eliminates else _("Nobody is eliminated")


def changed_points(new: Ruleset, old: Ruleset) -> Iterator[str]:
    if ranks := [r for r in (*new.ranks, Rank.WILD) if new.card_points[r] != old.card_points[r]]:
        points = (f"{new.faces.rank_name(rank)} = {new.card_points[rank]}" for rank in ranks)
        yield _("Points: %(points)s", points=", ".join(points))
