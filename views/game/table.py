"""The table, or the board for the watch link, and the one-tap actions on it."""

from flask import Response, url_for

from rules.game.events import BoughtBack, HeadPassed, HeadSet, Redone, SwapTakenBack, Undone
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
        can_buy_back=may_come_in(BoughtBack) if game.rules.buy_back else [],
        second_chances=second_chances(game),
    )


@screen.post("/next")
def next_head() -> Response:
    record(HeadPassed(sent_number("round"), sent_number("turn")), quietly=True)
    return _table()


@screen.post("/head")
def set_head() -> Response:
    record(HeadSet(sent_number("round"), sent_number("seat")), quietly=True)
    return _table()


@screen.post("/swap-back")
def take_swap_back() -> Response:
    record(SwapTakenBack(sent_number("round")))
    return _table()


@screen.post("/undo")
def undo() -> Response:
    record(Undone(sent_number("target")))
    return _table()


@screen.post("/redo")
def redo() -> Response:
    record(Redone(sent_number("target")))
    return _table()


def _table() -> Response:
    """htmx is given the new table at once, which saves it a second request."""
    return show() if wants_fragment() else go_to(url_for("table.show"))
