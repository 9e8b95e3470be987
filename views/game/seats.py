"""A game's players: their names, their seats, the deal, and who joins or leaves."""

from flask import Response, request, url_for

from models.households.households import spelt_as_known
from rules.errors import Outdated
from rules.game import events
from rules.game.arrivals import total_on_return
from rules.game.events.coming_and_going import check_starting_total
from rules.game.standings import Fate
from rules.game.state import Game
from rules.language import Lazy, _
from rules.names import folded, isolated, tidy
from views.game.coming_in import may_come_in
from views.game.names import rename_all, typed_names
from views.shared.current import database
from views.shared.forms import (
    Line,
    Number,
    PageForm,
    SeatField,
    chosen_timing,
    refusal_beside,
    sent_number,
)
from views.shared.pages import go_to, page
from views.shared.recording import attempt, record, to_table
from views.shared.visit import game_screen, visit

screen = game_screen("seats")

_SEAT_BUTTONS = ("deals", "leaves", "earlier")


class JoinForm(PageForm):
    name = Line(Lazy("Name"))
    left_of = SeatField(Lazy("Plays after"))
    total = Number(Lazy("Starting total"), optional=True)

    def __init__(self) -> None:
        super().__init__("join", left_of=visit().game.order[-1])
        self.left_of.offer(visit().game, visit().game.order)

    def validate_total(self, total: Number) -> None:
        if total.data is not None:
            with refusal_beside(total):
                check_starting_total(visit().game, total.data)


@screen.get("/players")
def show() -> Response:
    return _page()


@screen.post("/players")
def edit() -> Response:
    """Every name and button is in one form, so that no tap drops a name that was typed."""
    tapped = {name: sent_number(name) for name in _SEAT_BUTTONS if name in request.form}
    for seat in {*tapped.values()} & {*visit().game.order}:
        _require_as_shown(seat)
    if errors := rename_all():
        return _page(name_errors=errors)
    if "leaves" in tapped:
        if _must_ask(events.Left(tapped["leaves"])):
            return go_to(url_for("seats.ask_if_dealt", seat=tapped["leaves"]))
        return to_table(events.Left(tapped["leaves"]))
    if "deals" in tapped:
        record(events.DealerChosen(sent_number("round"), tapped["deals"]))
    if "earlier" in tapped:
        record(_moved_earlier(visit().game, tapped["earlier"]))
    return go_to(url_for("seats.show"))


@screen.get("/players/leave")
def ask_if_dealt() -> Response:
    game, leaving = visit().game, events.Left(request.args.get("seat", -1, type=int))
    if not _must_ask(leaving):
        return go_to(url_for("seats.show"))
    next_dealer = leaving.apply(game).dealer
    return page("game/leaving.html", game=game, seat=leaving.seat, next_dealer=next_dealer)


@screen.post("/players/leave")
def leave() -> Response:
    game, seat = visit().game, sent_number("seat")
    game.require_seat(seat)
    _require_as_shown(seat)
    return to_table(events.Left(seat, chosen_timing("timing", game, "round")))


@screen.post("/players/join")
def join() -> Response:
    form, game = JoinForm(), visit().game
    if form.validate():
        timing = chosen_timing("timing", game, "join-round")
        with database().reading() as connection:
            (name,) = spelt_as_known(connection, visit().row.household_id, [form.name.data])
        leavers = {folded(game.names[seat]): seat for seat in game.standings.seats(Fate.LEFT)}
        seat = leavers.get(folded(name))
        event = (
            events.Joined(name, form.left_of.data, form.total.data, timing)
            if seat is None
            else events.Returned(seat, form.total.data, timing)
        )
        if attempt(form.name, event):
            return go_to(url_for("table.show"))
    return _page(joining=form)


@screen.post("/redeal")
def redeal() -> Response:
    return to_table(events.Redealt(sent_number("round"), sent_number("turn")))


def _must_ask(leaving: events.Left) -> bool:
    """Whether the game goes on, with nothing to show if this round's cards are dealt."""
    log = visit().log
    return not log.game.is_under_way and log.allows(leaving) and not leaving.apply(log.game).is_over


def _require_as_shown(seat: int) -> None:
    """Undo frees a joiner's seat, and the next joiner takes it."""
    shown = (request.form.get(f"was-{seat}"), tidy(request.form.get(f"name-{seat}", "")))
    if visit().game.names[seat] not in shown:
        raise Outdated(_("The players have changed since then, so nothing was done."))


def _moved_earlier(game: Game, seat: int) -> events.Reseated:
    """Ahead of whoever the page showed above, so that another phone's change is not undone."""
    ahead_of = sent_number(f"above-{seat}")
    game.require_seat(ahead_of)
    order = [other for other in game.order if other != seat or other == ahead_of]
    order.insert(order.index(ahead_of), seat)
    return events.Reseated(tuple(order))


def _page(name_errors: dict[int, str] | None = None, joining: JoinForm | None = None) -> Response:
    game = visit().game
    return page(
        "game/seats.html",
        game=game,
        name_errors=name_errors or {},
        typed=typed_names(game) if name_errors else {},
        isolated=isolated,
        joining=joining or JoinForm(),
        can_buy_back=may_come_in(events.BoughtBack),
        can_return={seat: total_on_return(game, seat) for seat in may_come_in(events.Returned)},
    )
