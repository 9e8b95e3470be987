"""How a view asks the store to record an event."""

import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from flask import Response, flash, request, url_for
from wtforms import Field

from models.games.store import GameWriter
from rules.errors import AlreadyDone
from rules.game.events import Change
from rules.game.state import Game
from views.shared.current import store
from views.shared.forms import refusal_beside
from views.shared.pages import go_to
from views.shared.visit import visit

# Raises `Outdated` unless the game is still as the page showed it, or already as it asks.
StillAsShown = Callable[[Game], None]


def submission() -> str:
    return request.form.get("submission") or secrets.token_urlsafe(12)


@contextmanager
def writing() -> Iterator[GameWriter]:
    with store().writing(visit().row.id) as writer:
        yield writer
    visit().log = writer.log


def record(*events: Change, quietly: bool = False, given: StillAsShown | None = None) -> None:
    """All of the events or none. The player is told what happened, unless it shows by itself."""
    told = []
    with writing() as writer:
        if given:
            given(writer.log.game)
        for event in events:
            before = writer.log
            with suppress(AlreadyDone):
                writer.record(event, submission())
                told.append(before.tell(event))
    if told and not quietly:
        flash(" ".join(told))


def attempt(field: Field, *events: Change, given: StillAsShown | None = None) -> bool:
    """Like `record`, but a refusal is put beside the field that caused it."""
    with refusal_beside(field):
        record(*events, given=given)
        return True
    return False


def to_table(event: Change, given: StillAsShown | None = None) -> Response:
    """Records the event, and leads to the table."""
    record(event, given=given)
    return go_to(url_for("table.show"))
