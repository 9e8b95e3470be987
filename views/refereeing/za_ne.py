"""Za ne?, or a buy: who asks for the discard, who gets it, and how many they take."""

from functools import partial

from flask import Response, request, url_for
from wtforms import RadioField

from rules.errors import Illegal
from rules.game.events import DiscardsTaken
from rules.game.events.turns import MAX_DISCARDS, may_buy, nearest_asker
from rules.game.state import Game
from rules.language import Lazy, _
from views.refereeing.stale import as_shown, require_same_head
from views.shared.forms import Number, PageForm, SeatField, add_error, sent, sent_number
from views.shared.pages import go_to, page
from views.shared.recording import attempt
from views.shared.visit import game_screen, visit

screen = game_screen("za_ne")


class ZaNeForm(PageForm):
    head = SeatField(Lazy("Whose turn"))
    allowed = RadioField(Lazy("Is it allowed?"), choices={"yes": Lazy("Yes"), "no": Lazy("No")})
    discards = Number(Lazy("Discards"), within=range(1, MAX_DISCARDS + 1))


@screen.route("/za-ne", methods=["GET", "POST"])
def show() -> Response:
    game = visit().game
    game.require_going_on()
    if not game.rules.has_contracts:
        raise Illegal(_("Nobody asks for the discard in %(game)s.", game=game.rules.title))
    form = ZaNeForm(head=game.head, allowed="yes")
    form.head.offer(game, game.holding_cards)
    form.head.label.text = game.rules.words.turn_title
    askers = sent().getlist("asks", type=int)
    if _take(game, form, askers):
        return go_to(url_for("table.show"))
    if as_shown("was_head", game.head) != game.head:
        form.head.data = game.head
    no_buys = [seat for seat in game.holding_cards if not may_buy(game, seat)]
    taker = _taker(game, form.head.data, askers, no_buys)
    return page(
        "refereeing/za_ne.html", game=game, form=form, askers=askers, taker=taker, no_buys=no_buys
    )


def _taker(game: Game, head: int, askers: list[int], no_buys: list[int]) -> int | None:
    """Whoever has no buys left is passed over, unless nobody else asks: then they are told."""
    able = [seat for seat in askers if seat not in no_buys]
    nearest = nearest_asker(game, head, able)
    return nearest_asker(game, head, askers) if nearest is None else nearest


def _take(game: Game, form: ZaNeForm, askers: list[int]) -> bool:
    """A name alone is one asker and one card. Otherwise a number was tapped or typed."""
    taker = request.form.get("asks_alone", type=int)
    if taker is not None:
        form.discards.data, form.allowed.data = 1, "yes"
    elif "take" in request.form:
        form.discards.data = request.form.get("take", form.discards.data, type=int)
        # As the page showed it, or someone's last buy, sent twice, would go to the next asker too.
        taker = _taker(game, form.head.data, askers, request.form.getlist("no_buys", type=int))
    else:
        return False
    if taker is None or form.allowed.data == "no":
        name = game.name(form.head.data)
        add_error(form.head, _("Nobody but %(name)s takes the discard.", name=name))
        return False
    if not form.validate():
        return False
    head, had = form.head.data, sent_number(f"had-{taker}")
    taken = DiscardsTaken(sent_number("round"), head, taker, form.discards.number, had)
    return attempt(form.head, taken, given=partial(require_same_head, chosen=head))
