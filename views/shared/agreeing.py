"""A change that moves anyone's fate, the deal or a game's result is previewed first."""

from typing import NamedTuple

from flask import request

from rules.game.events import Action
from rules.game.log import Log
from rules.game.state import Game
from rules.wording.previews import Preview, preview


class Question(NamedTuple):
    preview: Preview
    # The page sends it back as `previewed`. If the facts have changed, it asks again.
    facts: str


def to_agree_to(log: Log, change: Action) -> Question | None:
    if not log.allows(change):
        return None
    game, after, seen = log.game, change.apply(log.game), preview(log.game, change)
    facts = f"{_standing(game)} {_standing(after)}"
    matters = seen.fates or _result(game) != _result(after)
    return Question(seen, facts) if matters and request.form.get("previewed") != facts else None


def _result(game: Game) -> list[int] | None:
    return game.leaders if game.is_over else None


def _standing(game: Game) -> str:
    players = [(each.fate.name, each.last_round, each.total) for each in game.standings.players]
    return f"{players} {game.is_over} {game.dealer}"
