"""The rules that were changed in mid-game, in words."""

from collections.abc import Iterator

from rules.game.log import Log
from rules.game.state import Game
from rules.language import _
from rules.variants.house_rules import HOUSE_RULES
from rules.variants.ruleset import Ruleset
from rules.wording.chosen_rules import changed_points


def changed_rules(log: Log) -> list[tuple[int, list[str]]]:
    """Each change that still stands, oldest first, with the round in which it was made."""
    changes, step = [], log.done
    while step:
        if step.before.rules != step.after.rules:
            changes.append((step.before.play.number, [*_changes(step.before, step.after.rules)]))
        step = step.below
    return changes[::-1]


def _changes(game: Game, new: Ruleset) -> Iterator[str]:
    old = game.rules
    yield from (rule.describe(new) for rule in HOUSE_RULES if rule.value(new) != rule.value(old))
    if new.card_points != old.card_points:
        yield from changed_points(new, old)
    if new.contracts != old.contracts:
        to_come = map(new.contract_name, new.contracts[game.contracts_played :])
        yield _("Rounds to come: %(rounds)s", rounds="; ".join(map(str, to_come)))
