"""The games that this browser can choose: those built in, and its household's own."""

from models.households.kept_rules import kept_rules
from models.tables import Household
from rules.variants.games import GAMES
from rules.variants.ruleset import Ruleset
from views.shared.current import database
from views.shared.households import current_household


def own_key(number: int) -> str:
    """What forms and addresses call a household's own rules, so that they hold no typed name."""
    return f"own-{number}"


def own_games() -> dict[str, Ruleset]:
    return games_of(current_household())


def games_of(household: Household | None) -> dict[str, Ruleset]:
    kept = kept_rules(database(), household.id) if household else {}
    return {own_key(number): rules for number, rules in kept.items()}


def offered_games() -> dict[str, Ruleset]:
    return GAMES | own_games()
