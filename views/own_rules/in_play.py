"""Offering an edit of a family's own rules to the games in progress that use them."""

from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from flask import flash

from models.games.recent import games_in_progress
from models.games.unreadable import UnreadableGame
from models.tables import GameRow
from rules.game.edited_rules import Offer, offer
from rules.game.log import Log
from rules.game.state import Game
from rules.variants.ruleset import Ruleset
from views.shared.agreeing import Question, to_agree_to
from views.shared.current import database, store
from views.shared.forms import chosen_timing
from views.shared.households import require_household
from views.shared.recording import submission


class GameOffer(NamedTuple):
    row: GameRow
    game: Game
    offer: Offer
    question: Question | None


def offers(rules: Ruleset, edited: Collection[str]) -> Iterator[GameOffer]:
    """For each game that the edit bears on. A damaged one is named on Home."""
    for row in games_in_progress(database(), require_household().id, None):
        if row.kind == rules.game:
            with suppress(UnreadableGame):
                log = store().log(row.id)
                found = offer(log.game, rules, edited)
                if found.changes or found.left_out:
                    yield GameOffer(row, log.game, found, _question(log, found))


def apply_edit(row: GameRow, rules: Ruleset, edited: Collection[str]) -> bool:
    """False if the game has moved on so that there is more to agree to."""
    with store().writing(row.id) as writer:
        game = writer.log.game
        game.require_going_on()
        found = offer(game, rules, edited)
        if _question(writer.log, found):
            return False
        if found.play:
            writer.record(found.play, submission())
        if found.house_rules:
            timed = replace(found.house_rules, timing=chosen_timing("timing", game))
            writer.record(timed, submission())
    if found.changes:
        flash(" ".join([*(change.tell(game) for change in found.changes), *found.left_out]))
    return True


def _question(log: Log, found: Offer) -> Question | None:
    return to_agree_to(log, found.house_rules) if found.house_rules else None
