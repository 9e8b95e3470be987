"""What the cards cost, in few enough words for one line."""

from itertools import groupby

from rules.cards.card import Rank
from rules.language import _
from rules.variants.ruleset import Ruleset

_NUMBERED = [rank for rank in Rank if Rank.TWO <= rank <= Rank.TEN]


def points_in_brief(rules: Ruleset) -> list[tuple[str, str]]:
    """Each stretch of ranks that cost alike, and its cost: `("2–9", "5")`."""
    if not rules.has_cards:
        return []
    costs = {rank: str(rules.card_points[rank]) for rank in rules.ranks[1:]}
    if all(rules.card_points[rank] == rank for rank in _NUMBERED):
        # Translators: each number card costs its own number.
        costs |= dict.fromkeys(_NUMBERED, _("as marked"))
    brief = []
    for cost, alike in groupby(costs, costs.__getitem__):
        first, *rest = map(rules.faces.letter, alike)
        brief.append((f"{first}–{rest[-1]}" if rest else first, cost))
    brief.append((rules.faces.letter(Rank.BAASHEK), str(rules.card_points[Rank.BAASHEK])))
    if rules.pack.jokers_in_all != 0:
        brief.append((_("joker"), str(rules.card_points[Rank.WILD])))
    return brief
