"""What a game in progress can take over from an edit of the family's own rules."""

from collections.abc import Collection
from dataclasses import dataclass, fields
from typing import Any

from rules.errors import AlreadyDone, Illegal
from rules.game.events import PlayChanged, RulesChanged
from rules.game.state import Game
from rules.language import Lazy, _
from rules.variants.house_rules import HOUSE_RULES, HouseRule, in_force
from rules.variants.ruleset import Ruleset

_FIXED = {rule.name: rule.label for rule in HOUSE_RULES if not rule.changes_mid_game} | {
    "own_pace": Lazy("Moving on"),
    "wild_twos": Lazy("Twos are wild"),
    "wrap": Lazy("Runs round the corner"),
    "buys": Lazy("Buys"),
    "pack": Lazy("Decks and jokers"),
    "ending": Lazy("Reaching the limit eliminates"),
}


@dataclass(frozen=True)
class Offer:
    play: PlayChanged | None
    house_rules: RulesChanged | None
    # A sentence for each part of the edit that the game cannot take.
    left_out: list[str]

    @property
    def changes(self) -> list[PlayChanged | RulesChanged]:
        return [change for change in (self.play, self.house_rules) if change]

    @property
    def changed_house_rules(self) -> list[HouseRule]:
        change = self.house_rules
        return [rule for rule in HOUSE_RULES if getattr(change, rule.name, None) is not None]


def differences(one: Ruleset, other: Ruleset) -> list[str]:
    names = (each.name for each in fields(Ruleset))
    return [name for name in names if getattr(one, name) != getattr(other, name)]


def offer(game: Game, rules: Ruleset, edited: Collection[str]) -> Offer:
    """Only the edited fields count, so that what the table chose for this game stays."""
    names = [name for name in differences(game.rules, rules) if name in edited]
    left_out = [
        _("“%(rule)s” is fixed once a game begins.", rule=_FIXED[name])
        for name in names
        if name in _FIXED
    ]
    played = game.contracts_played
    contracts = (rules if "contracts" in names else game.rules).contracts
    if contracts[:played] != game.rules.contracts[:played]:
        left_out.append(_("The rounds that are already played stay as they were."))
    if not contracts[played:]:
        left_out.append(_("The edit leaves this game no round to play, so it keeps its rounds."))
    points = (rules if "card_points" in names else game.rules).card_points
    play = PlayChanged(
        game.play.number, points, contracts[played:] or game.rules.contracts[played:]
    )
    values: dict[str, Any] = {
        rule.name: rule.value(rules)
        for rule in in_force(game.rules)
        if rule.changes_mid_game and rule.name in names
    }
    house_rules = RulesChanged(**values)
    return Offer(
        play if _is_allowed(game, play, left_out) else None,
        house_rules if _is_allowed(game, house_rules, left_out) else None,
        left_out,
    )


def _is_allowed(game: Game, change: PlayChanged | RulesChanged, reasons: list[str]) -> bool:
    try:
        change.check(game)
    except AlreadyDone:
        return False
    except Illegal as refusal:
        reasons.append(str(refusal))
        return False
    return True
