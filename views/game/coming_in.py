"""The buttons that bring a player back in, or deal in someone who waits."""

from flask import Response, request

from rules.game.arrivals import Timing
from rules.game.events import BoughtBack, DealtIn, Returned, StoppedWaiting
from rules.game.standings import Fate
from rules.names import tidy
from views.shared.forms import chosen_timing, sent_number
from views.shared.recording import to_table
from views.shared.visit import game_screen, visit

screen = game_screen("coming_in")


@screen.post("/players/buy-back")
def buy_back() -> Response:
    return to_table(BoughtBack(sent_number("seat"), chosen_timing("timing", visit().game, "round")))


@screen.post("/players/return")
def come_back() -> Response:
    timing = chosen_timing("timing", visit().game, "round")
    return to_table(Returned(sent_number("seat"), timing=timing))


@screen.post("/players/waiting")
def settle() -> Response:
    event = StoppedWaiting if "stop" in request.form else DealtIn
    return to_table(event(sent_number("round"), tidy(request.form["name"])))


def may_come_in(event: type[BoughtBack | Returned]) -> list[int]:
    log, game = visit().log, visit().game
    out = [seat for seat in game.order if game.standings.players[seat].fate is not Fate.PLAYING]
    return [seat for seat in out if log.allows(event(seat, timing=Timing.THIS_ROUND))]
