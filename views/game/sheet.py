"""The score sheet and the log."""

from itertools import islice

from flask import Response, request

from rules.wording.previews import result
from views.shared.current import store
from views.shared.pages import page
from views.shared.visit import game_screen, visit

screen = game_screen("sheet", watchable=True)

_LINES_A_PAGE = 200


@screen.get("/sheet")
def show() -> Response:
    return page("game/sheet.html", game=visit().game, result=result(visit().game))


@screen.get("/log")
def log() -> Response:
    """Newest first. Each sentence is told of the game as it stood at the time."""
    whole = visit().log
    last = max(min(request.args.get("until", whole.event_count, type=int), whole.event_count), 1)
    earlier = max(last - _LINES_A_PAGE, 0)
    times = store().times(visit().row.id, earlier + 1, last)
    shown = islice(whole.newest_first(), whole.event_count - last, whole.event_count - earlier)
    lines = [(at, happened.tell()) for at, happened in zip(reversed(times), shown, strict=True)]
    return page("game/log.html", lines=lines, earlier=earlier)
