"""A game's players: their names, their seats, the deal, and who joins or leaves."""

from flask import Response, request, url_for

from models.households.households import spelt_as_known
from rules.errors import Outdated
from rules.game.arrivals import highest_in_play, total_on_return
from rules.game.events import (
    BoughtBack,
    DealerChosen,
    Joined,
    Left,
    Redealt,
    Reseated,
    Returned,
)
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
from views.shared.recording import attempt, record
from views.shared.visit import game_screen, visit

screen = game_screen("seats")

_SEAT_BUTTONS = ("deals", "leaves", "earlier")


class JoinForm(PageForm):
    name = Line(Lazy("Name"))
    left_of = SeatField(Lazy("Plays after"))
    total = Number(Lazy("Starting total"), optional=True)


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
        if _must_ask(Left(tapped["leaves"])):
            return go_to(url_for("seats.ask_if_dealt", seat=tapped["leaves"]))
        record(Left(tapped["leaves"]))
        return go_to(url_for("table.show"))
    if "deals" in tapped:
        record(DealerChosen(sent_number("round"), tapped["deals"]))
    if "earlier" in tapped:
        record(_moved_earlier(visit().game, tapped["earlier"]))
    return go_to(url_for("seats.show"))


@screen.get("/players/leave")
def ask_if_dealt() -> Response:
    game, leaving = visit().game, Left(request.args.get("seat", -1, type=int))
    if not _must_ask(leaving):
        return go_to(url_for("seats.show"))
    next_dealer = leaving.apply(game).dealer
    return page("game/leaving.html", game=game, seat=leaving.seat, next_dealer=next_dealer)


@screen.post("/players/leave")
def leave() -> Response:
    game, seat = visit().game, sent_number("seat")
    game.require_seat(seat)
    _require_as_shown(seat)
    record(Left(seat, chosen_timing("timing", game, "round")))
    return go_to(url_for("table.show"))


@screen.post("/players/join")
def join() -> Response:
    form, game = _join_form(), visit().game
    if form.validate() and _total_fits(form):
        timing = chosen_timing("timing", game, "join-round")
        with database().reading() as connection:
            (name,) = spelt_as_known(connection, visit().row.household_id, [form.name.data])
        seat = _leaver_called(game, name)
        event = (
            Joined(name, form.left_of.data, form.total.data, timing)
            if seat is None
            else Returned(seat, form.total.data, timing)
        )
        if attempt(form.name, event):
            return go_to(url_for("table.show"))
    return _page(joining=form)


@screen.post("/redeal")
def redeal() -> Response:
    record(Redealt(sent_number("round"), sent_number("turn")))
    return go_to(url_for("table.show"))


def _must_ask(leaving: Left) -> bool:
    """Whether the game goes on, with nothing to show if this round's cards are dealt."""
    log = visit().log
    return not log.game.is_under_way and log.allows(leaving) and not leaving.apply(log.game).is_over


def _require_as_shown(seat: int) -> None:
    """Undo frees a joiner's seat, and the next joiner takes it."""
    shown = (request.form.get(f"was-{seat}"), tidy(request.form.get(f"name-{seat}", "")))
    if visit().game.names[seat] not in shown:
        raise Outdated(_("The players have changed since then, so nothing was done."))


def _moved_earlier(game: Game, seat: int) -> Reseated:
    """Ahead of whoever the page showed above, so that another phone's change is not undone."""
    ahead_of = sent_number(f"above-{seat}")
    game.require_seat(ahead_of)
    order = [other for other in game.order if other != seat or other == ahead_of]
    order.insert(order.index(ahead_of), seat)
    return Reseated(tuple(order))


def _leaver_called(game: Game, name: str) -> int | None:
    leavers = game.standings.seats(Fate.LEFT)
    return next((seat for seat in leavers if folded(game.names[seat]) == folded(name)), None)


def _join_form() -> JoinForm:
    game = visit().game
    form = JoinForm("join", left_of=game.order[-1])
    form.left_of.offer(game, list(game.order))
    return form


def _total_fits(form: JoinForm) -> bool:
    if form.total.data is not None:
        with refusal_beside(form.total):
            check_starting_total(visit().game, form.total.data)
    return not form.total.errors


def _page(name_errors: dict[int, str] | None = None, joining: JoinForm | None = None) -> Response:
    game = visit().game
    return page(
        "game/seats.html",
        game=game,
        name_errors=name_errors or {},
        typed=typed_names(game) if name_errors else {},
        isolated=isolated,
        joining=joining or _join_form(),
        highest=highest_in_play(game) or 0,
        can_buy_back=may_come_in(BoughtBack),
        can_return={seat: total_on_return(game, seat) for seat in may_come_in(Returned)},
    )
