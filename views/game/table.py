"""The table, or the board for the watch link, and the one-tap actions on it."""

from flask import Response, url_for

from rules.game import events
from rules.game.second_chance import second_chances
from rules.game.stakes import pot
from rules.wording.previews import result
from views.game.coming_in import may_come_in
from views.scoring.score_screen import open_round
from views.shared.current import wants_fragment
from views.shared.forms import sent_number
from views.shared.host import host
from views.shared.pages import go_to, page
from views.shared.recording import record
from views.shared.visit import game_screen, visit

screen = game_screen("table", watchable=True)


@screen.get("")
def show() -> Response:
    log, can_play = visit().log, visit().can_play
    game = log.game
    # Without other phones nobody watches the board.
    if game.is_over if can_play else not host().other_phones:
        return go_to(url_for("summary.show"))
    return page(
        "game/table.html" if can_play else "game/board.html",
        game=game,
        open_round=open_round(game) if can_play else None,
        result=result(game),
        pot=pot(game),
        can_buy_back=may_come_in(events.BoughtBack) if game.rules.buy_back else [],
        second_chances=second_chances(game),
    )


@screen.post("/next")
def next_head() -> Response:
    return _after(events.HeadPassed(sent_number("round"), sent_number("turn")), quietly=True)


@screen.post("/head")
def set_head() -> Response:
    return _after(events.HeadSet(sent_number("round"), sent_number("seat")), quietly=True)


@screen.post("/swap-back")
def take_swap_back() -> Response:
    return _after(events.SwapTakenBack(sent_number("round")))


@screen.post("/undo")
def undo() -> Response:
    return _after(events.Undone(sent_number("target")))


@screen.post("/redo")
def redo() -> Response:
    return _after(events.Redone(sent_number("target")))


def _after(event: events.Change, quietly: bool = False) -> Response:
    """htmx is given the new table at once, which saves it a second request."""
    record(event, quietly=quietly)
    return show() if wants_fragment() else go_to(url_for("table.show"))
