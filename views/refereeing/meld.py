"""One meld on the table: playing off, freeing a Solasigh, or entering it again."""

import json
from dataclasses import replace
from functools import partial

from flask import Response, abort, request, url_for

from models.games import codec
from rules.cards.card import Cards
from rules.errors import Illegal, Outdated, Refused
from rules.game.events import MeldEnteredAgain, PlayedOff, SolasighFreed
from rules.game.state import Game, Laid
from rules.language import Lazy, _
from rules.referee import Verdict, judge_meld, laid_as, meld_ways
from rules.referee.melds import Meld, Procession, is_complete, kind_of, play_offs, swaps
from views.refereeing.picker import chosen_way, picked_hand
from views.refereeing.stale import require_same_deal, require_same_head, why_round_is_over
from views.shared.forms import PageForm, SeatField, add_error, sent_number
from views.shared.pages import go_to, page
from views.shared.recording import attempt
from views.shared.visit import game_screen, visit

screen = game_screen("meld")

Placement = PlayedOff | SolasighFreed


class MeldForm(PageForm):
    seat = SeatField(Lazy("Who plays"))


@screen.route("/meld/<int:index>", methods=["GET", "POST"])
def show(index: int) -> Response:
    game, laid, form = _opened(index)
    if "move" in request.form and form.validate():
        seat = form.seat.data
        fitting = _placements(game, sent_number("round"), index, _before(), seat)
        placement = fitting.get(request.form["move"])
        if placement is None:
            add_error(form.seat, _("That card does not fit this meld."))
        elif attempt(form.seat, placement, given=partial(require_same_head, chosen=seat)):
            return go_to(url_for("table.show"))
    if "move" in request.form and form.seat.data == sent_number("was_head"):
        form.seat.data = game.head
    placements = _placements(game, game.play.number, index, laid.meld, form.seat.data)
    return page(
        "refereeing/meld.html",
        **_shown(game, laid, form, index),
        was=_as_it_lies(game, laid) | {"was_head": game.head},
        is_complete=is_complete(laid.meld, game.rules),
        play_offs=_offered(placements, PlayedOff),
        swaps=_offered(placements, SolasighFreed),
        has_ends=isinstance(laid.meld, Procession),
    )


@screen.route("/meld/<int:index>/again", methods=["GET", "POST"])
def again(index: int) -> Response:
    game, laid, form = _opened(index)
    rules = game.rules
    hand = picked_hand(rules, game.decks, start=rules.faces.write_all(laid.meld.cards))
    melds = [meld for meld in meld_ways(hand.cards, rules) if type(meld) is type(laid.meld)]
    # The way that it lies now comes first, so that nothing moves unless it is asked to.
    ways = [(meld,) for meld in sorted(melds, key=lambda meld: meld.cards != hand.cards)]
    way = chosen_way([*ways]) if ways else ()
    verdict: Verdict | None = _judged(game, index, hand.cards, way)
    if too_late := why_round_is_over(game):
        add_error(form.seat, too_late)
        verdict, ways = None, []
    elif "lay" in request.form and form.validate():
        entered = partial(MeldEnteredAgain, sent_number("round"), index)
        if not way:
            add_error(form.seat, _("These cards do not make that kind of meld."))
        elif attempt(form.seat, entered(_before(), way[0]), given=require_same_deal):
            return go_to(url_for("table.show"))
    # A reload keeps what the cards were entered for. Only a refusal brings the page up to date.
    was = _as_it_lies(game, laid)
    if "lay" not in request.form:
        kept = request.form if request.method == "POST" else was | request.args.to_dict()
        was = {name: kept[name] for name in was}
    values = {"was": was, "hand": hand, "verdict": verdict, "ways": ways, "way": way}
    return page("refereeing/meld_again.html", **_shown(game, laid, form, index), **values)


def _judged(game: Game, index: int, cards: Cards, way: tuple[Meld, ...]) -> Verdict:
    """A legal meld may still be of the other kind, or shorter than the contract asks."""
    rules, before = game.rules, game.play.melds[index].meld
    if not way:
        verdict, other_kind = judge_meld(cards, rules), str(kind_of(before, rules).not_one)
        return replace(verdict, good=False, headline=other_kind) if verdict.good else verdict
    verdict = replace(laid_as(cards, way, rules), headline=_("It fits."))
    try:
        if way[0] != before:
            MeldEnteredAgain(game.play.number, index, before, way[0]).check(game)
    except Illegal as refusal:
        return replace(verdict, good=False, headline=str(refusal))
    return verdict


def _opened(index: int) -> tuple[Game, Laid, MeldForm]:
    game = visit().game
    game.require_going_on()
    if index >= len(game.play.melds):
        raise Outdated(_("That meld is no longer on the table."))
    form = MeldForm(seat=game.head)
    form.seat.offer(game, game.holding_cards)
    return game, game.play.melds[index], form


def _shown(game: Game, laid: Laid, form: MeldForm, index: int) -> dict[str, object]:
    title = kind_of(laid.meld, game.rules).heading
    return {"game": game, "laid": laid, "form": form, "index": index, "title": title}


def _as_it_lies(game: Game, laid: Laid) -> dict[str, object]:
    play = game.play
    return {"round": play.number, "redeals": play.redeals, "before": codec.dumps(laid.meld)}


def _before() -> Meld:
    try:
        return codec.meld_from(json.loads(request.form["before"][:2000]))
    except (ValueError, RecursionError):
        abort(400)


def _placements(game: Game, number: int, index: int, meld: Meld, seat: int) -> dict[str, Placement]:
    """Everything that fits the meld, by the name that its button sends."""
    placements: dict[str, Placement] = {}
    fitting = play_offs(meld, game.rules)
    for card, low_end in sorted(fitting, key=lambda fit: game.rules.is_wild(fit[0])):
        name = f"{'low' if low_end else 'high'} {codec.to_plain(card)}"
        placements[name] = PlayedOff(number, index, meld, seat, card, low_end)
    for card, place in swaps(meld, game.rules):
        name = f"free-{place} {codec.to_plain(card)}"
        placements[name] = SolasighFreed(number, index, meld, seat, card, place)
    return placements


def _offered(placements: dict[str, Placement], kind: type) -> dict[str, object]:
    """The placements of one kind that the rules allow now, or else why there are none."""
    allowed, why_not = {}, ""
    for name, placement in placements.items():
        try:
            if isinstance(placement, kind):
                visit().log.check(placement)
                allowed[name] = placement
        except Refused as refusal:
            why_not = why_not or str(refusal)
    return {"placements": allowed, "why_not": "" if allowed else why_not}
