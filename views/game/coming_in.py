"""The buttons that bring a player back in, or deal in someone who waits."""

from flask import Response, request, url_for

from rules.game.arrivals import Timing
from rules.game.events import BoughtBack, DealtIn, Returned, StoppedWaiting
from rules.game.standings import Fate
from rules.names import tidy
from views.shared.forms import chosen_timing, sent_number
from views.shared.pages import go_to
from views.shared.recording import record
from views.shared.visit import game_screen, visit

screen = game_screen("coming_in")


@screen.post("/players/buy-back")
def buy_back() -> Response:
    record(BoughtBack(sent_number("seat"), chosen_timing("timing", visit().game, "round")))
    return go_to(url_for("table.show"))


@screen.post("/players/return")
def come_back() -> Response:
    timing = chosen_timing("timing", visit().game, "round")
    record(Returned(sent_number("seat"), timing=timing))
    return go_to(url_for("table.show"))


@screen.post("/players/waiting")
def settle() -> Response:
    event = StoppedWaiting if "stop" in request.form else DealtIn
    record(event(sent_number("round"), tidy(request.form["name"])))
    return go_to(url_for("table.show"))


def may_come_in(event: type[BoughtBack | Returned]) -> list[int]:
    log = visit().log
    out = [
        seat for seat in log.game.order if log.game.standings.players[seat].fate is not Fate.PLAYING
    ]
    return [seat for seat in out if log.allows(event(seat, timing=Timing.THIS_ROUND))]
