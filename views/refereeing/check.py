"""Check a hand: the referee without a game, as a page or as JSON. It stores nothing."""

from contextlib import suppress
from dataclasses import replace

from flask import Blueprint, Response, g, jsonify, make_response, render_template, request, url_for

from rules.cards.faces import Faces
from rules.errors import Illegal, Refused, Unreadable
from rules.language import ENGLISH, _, speaking, spoken
from rules.reading import read_cards
from rules.reading.saying import written_words
from rules.referee import Verdict, judge_contract, judge_meld, judge_rumino, with_meld_named
from rules.variants.games import GAMES, LUMINESE
from rules.variants.ruleset import Family, Ruleset
from views.refereeing.check_form import DEFAULT, CheckForm
from views.refereeing.picker import PickedCards, picked_hand, read_hand, rewritten
from views.shared.current import wants_fragment, wants_json
from views.shared.offered import own_games
from views.shared.visit import game_screen, visit

screen = Blueprint("check", __name__)
in_game = game_screen("check_in_game", watchable=True)

_THIS_GAME = "own"


@screen.before_app_request
def _answer_programs_in_english() -> None:
    if request.blueprint in (screen.name, in_game.name) and wants_json():
        g.phone_language = spoken.get()
        spoken.set(ENGLISH)


@screen.get("/check")
def show() -> Response:
    form = CheckForm(DEFAULT, own_games(), game="luminese", judge="hand", players=4)
    return _check(form, url_for("home.show"))


@in_game.get("/check")
def for_game() -> Response:
    game, rules = visit().game, visit().game.rules
    if not rules.has_cards:
        raise Illegal(_("Baashek does not know the cards of %(game)s.", game=rules.title))
    # The pack never shrinks, so it may be that of more players than are left.
    with_this_pack = [players for players in rules.players if rules.decks(players) == game.decks]
    built_in = LUMINESE.game if rules.family is Family.LUMINESE else rules.game
    key = _THIS_GAME if rules.is_own else built_in
    # The table may have changed these in mid-game.
    played = replace(
        GAMES.get(key, rules), card_points=rules.card_points, contracts=rules.contracts
    )
    made = game.standings.players[game.head].completed
    number = made + 1 if rules.own_pace else game.play.number
    form = CheckForm(
        rules,
        {key: played},
        game=key,
        judge="hand",
        round=number if game.contract else None,
        players=min(with_this_pack, key=lambda players: abs(players - len(game.playing))),
    )
    return _check(form, url_for("table.show"))


def _check(form: CheckForm, back: str) -> Response:
    chosen = form.chosen()
    rules = chosen or form.nearest()
    players = form.players.data if chosen and rules.has_contracts else None
    decks = rules.decks(players or rules.players[-1])
    hand, verdict = _hand(rules, decks), None
    if hand.error and wants_json():
        hand = _in_the_phones_language(hand.text, rules, decks) or hand
    if not chosen:
        hand = replace(hand, error=form.complaint())
    try:
        verdict = None if hand.error else _judge(hand, rules, decks, form)
    except Refused as refusal:
        hand = replace(hand, error=str(refusal))
    if wants_json():
        if not (verdict and hand.cards):
            raise Unreadable(hand.error or _("Give the cards to check, as in cards=7su 8su 9su S."))
        return jsonify(_fields(verdict, hand, rules.faces))
    if verdict and rules.hand_size and not form.is_one_meld(rules):
        verdict = with_meld_named(verdict, rules)
    values = {"form": form, "rules": rules, "hand": hand, "verdict": verdict, "back": back}
    status = 422 if hand.error and not wants_fragment() else 200
    return make_response(render_template("refereeing/check.html", **values), status)


def _hand(rules: Ruleset, decks: int) -> PickedCards:
    """The page says which faces its cards were tapped on, since the faces may have just changed."""
    was = request.args.get("tapped_on", rules.faces, type=Faces)
    if was is rules.faces:
        return picked_hand(rules, decks)
    return read_hand(rewritten(was, rules.faces), rules, decks)


def _in_the_phones_language(text: str, rules: Ruleset, decks: int) -> PickedCards | None:
    """For a program, whatever English can read means what it does in English, even if refused."""
    words = text.replace(",", " ").split()
    notation = [word for word in words if written_words(word, rules.faces) and not word.isdecimal()]
    try:
        read_cards(text, rules, decks)
    except Refused as refusal:
        if isinstance(refusal, Unreadable):
            with speaking(g.phone_language), suppress(Refused):
                return PickedCards(text, read_cards(text, rules, decks, notation).cards)
    return None


def _judge(hand: PickedCards, rules: Ruleset, decks: int, form: CheckForm) -> Verdict:
    if form.is_one_meld(rules):
        return judge_meld(hand.cards, rules)
    if rules.has_contracts and (contract := form.contract(rules)):
        return judge_contract(hand.cards, contract, rules, decks)
    return judge_rumino(hand.cards, rules)


def _fields(verdict: Verdict, hand: PickedCards, faces: Faces) -> dict[str, object]:
    return {
        "cards": faces.write_all(hand.cards),
        "melds": [[faces.write(card) for card in meld.cards] for meld in verdict.melds],
        "leftover": [faces.write(card) for card in verdict.leftover],
        "message": f"{verdict.message} {hand.note}".strip(),
        "points": verdict.points,
        "missing": verdict.missing,
        "completing": [faces.write(card) for card in verdict.completing],
        "points_after": verdict.points_after,
        "verdict": verdict.kind,
        "discard": None if verdict.discard is None else faces.write(verdict.discard),
    }
