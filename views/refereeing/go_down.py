"""Go down: the cards are tapped in any order, and the referee arranges them."""

from flask import Response, request, url_for

from rules.errors import Illegal
from rules.game.events import HeadSet, WentDown
from rules.game.state import Game
from rules.language import Lazy, _
from rules.referee import contract_ways, judge_contract, laid_as
from rules.referee.melds import Meld
from views.refereeing.picker import chosen_way, picked_hand
from views.refereeing.stale import as_shown, require_same_deal, why_round_is_over
from views.shared.forms import PageForm, SeatField, add_error, sent_number
from views.shared.pages import go_to, page
from views.shared.recording import attempt
from views.shared.visit import game_screen, visit

screen = game_screen("go_down")

_MOST_WAYS = 40


class GoDownForm(PageForm):
    seat = SeatField(Lazy("Who goes down"))


@screen.route("/go-down", methods=["GET", "POST"])
def show() -> Response:
    game, form = visit().game, GoDownForm()
    game.require_going_on()
    if game.contract is None:
        raise Illegal(_("Nobody goes down in %(game)s.", game=game.rules.title))
    seats, asked = _likeliest_first(game), request.values.get("seat", type=int)
    contract = game.contract_of(asked) if asked in seats else game.contract
    assert contract is not None
    if contract.words or (game.contracts_differ and asked is None):
        return _who_goes_down(game, form, seats)
    alike = [seat for seat in seats if game.contract_of(seat) == contract]
    form.seat.offer(game, sorted(alike, key=lambda seat: seat != asked))
    hand = picked_hand(game.rules, game.decks)
    verdict = None if hand.error else judge_contract(hand.cards, contract, game.rules, game.decks)
    is_met = verdict and verdict.good
    ways = contract_ways(hand.cards, contract, game.rules, _MOST_WAYS) if is_met else []
    way = chosen_way(ways) if ways else ()
    if verdict and way:
        verdict = laid_as(hand.cards, way, game.rules)
    how, question = request.form.get("lay"), ""
    if too_late := why_round_is_over(game):
        add_error(form.seat, too_late)
        verdict, ways = None, []
    elif how and form.validate():
        melds = () if how == "without_cards" else way
        if not melds and how != "without_cards":
            add_error(form.seat, _("These cards do not make the contract yet."))
        elif how == "cards" and (question := _more_than_held(game, form.seat.data, melds)):
            add_error(form.seat, question)
        elif _go_down(game, form, melds):
            return go_to(url_for("table.show"))
    # A reload keeps what the cards were entered for. Only a refusal brings the page up to date.
    was = _now(game)
    if question or not how:
        was = {name: as_shown(name, now) for name, now in was.items()}
    values = {"was": was, "hand": hand, "verdict": verdict, "ways": ways, "way": way}
    values |= {"contract": contract, "question": question}
    return page("refereeing/go_down.html", game=game, form=form, **values)


def _who_goes_down(game: Game, form: GoDownForm, seats: list[int]) -> Response:
    """A name leads to that player's contract. One in the family's words is only marked as made."""
    form.seat.offer(game, seats)
    if too_late := why_round_is_over(game):
        add_error(form.seat, too_late)
    elif request.form.get("lay") == "without_cards" and form.validate() and _go_down(game, form):
        return go_to(url_for("table.show"))
    return page("refereeing/who_goes_down.html", game=game, form=form, seats=seats, was=_now(game))


def _now(game: Game) -> dict[str, int]:
    return {"round": game.play.number, "redeals": game.play.redeals, "was_head": game.head}


def _more_than_held(game: Game, seat: int, melds: tuple[Meld, ...]) -> str:
    """Only a question, since a table need not tap the discards that its players take."""
    contract = game.contract_of(seat)
    assert contract is not None
    laid = sum(len(meld.cards) for meld in melds)
    held = contract.dealt + game.play.za_ne_cards.get(seat, 0) + 1
    if laid <= max(held, contract.size):
        return ""
    return _(
        "That lays %(laid)s cards, but %(name)s should hold %(held)s after drawing.",
        laid=laid,
        name=game.name(seat),
        held=held,
    )


def _go_down(game: Game, form: GoDownForm, melds: tuple[Meld, ...] = ()) -> bool:
    """Tapping cards takes a while. If the turn has passed on meanwhile, it stays where it is."""
    number, seat = sent_number("round"), form.seat.data
    stays = [HeadSet(number, game.head)] if seat == sent_number("was_head") != game.head else []
    return attempt(form.seat, WentDown(number, seat, melds), *stays, given=require_same_deal)


def _likeliest_first(game: Game) -> list[int]:
    """The Head, unless already down, and then on round the table."""
    around = game.leftwards(game.head)
    return sorted([around[-1], *around[:-1]], key=lambda seat: seat in game.play.down)
