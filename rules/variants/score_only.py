"""Just keep score: any game that we do not know, by its name, its winner and its end."""

from dataclasses import replace

from rules.errors import Illegal
from rules.language import _
from rules.names import MAX_NAME, tidy
from rules.variants.games import SCORE_ONLY
from rules.variants.ruleset import MAX_ROUNDS, Ending, Ruleset

ENDINGS = (Ending.WHEN_SAID, Ending.ROUNDS, Ending.FIRST_TO_LIMIT)
TARGETS = range(1, 1_000_000)
# The record book files such a game under its name, after one of these for who wins.
LOWEST, HIGHEST = "lowest:", "highest:"


def score_only(name: str, *, highest_wins: bool) -> Ruleset:
    kind = (HIGHEST if highest_wins else LOWEST) + name
    return replace(SCORE_ONLY, game=kind, title=name, highest_wins=highest_wins)


def score_only_filed_under(kind: str) -> Ruleset | None:
    if not kind.startswith((LOWEST, HIGHEST)):
        return None
    return score_only(kind.partition(":")[2], highest_wins=kind.startswith(HIGHEST))


def check_score_only(rules: Ruleset) -> None:
    if not 0 < len(rules.title) <= MAX_NAME or rules.title != tidy(rules.title):
        raise Illegal(_("A game's name is one line of up to %(most)s characters.", most=MAX_NAME))
    if not (rules.ending in ENDINGS and 1 <= rules.rounds <= MAX_ROUNDS and rules.limit in TARGETS):
        raise Illegal(_("%(game)s has no such house rule.", game=rules.title))
