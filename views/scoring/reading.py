"""The score screen's readings of a hand, and of a whole round. They store nothing."""

from flask import Response, abort, jsonify, render_template, request

from rules.errors import Refused
from rules.game.scores import check_score, counted, is_whole_hand, why_unlikely
from rules.game.state import Game
from rules.language import _, figure, ngettext
from rules.reading import Reading, read_cards, read_count, say_count
from rules.reading.said_round import read_round
from rules.reading.saying import written_words
from rules.referee import judge_rumino
from rules.wording.previews import round_preview
from views.scoring.score_screen import as_in_round, refusal_fields, score_fields
from views.shared.visit import game_screen, visit

screen = game_screen("reading")


@screen.get("/count")
def show() -> Response:
    """Answers with a `Reading` of static/js/score/types.d.ts."""
    game, text = visit().game, request.args.get("cards", "")
    if not game.rules.has_cards:
        abort(404)
    game = as_in_round(game, request.args.get("round", game.play.number, int))
    whole = "whole" in request.args and game.rules.hand_size is not None
    fields: dict[str, object] = {"cards": [], "points": "", "words": "", "picture": ""}
    written = written_words(request.args.get("written", text), game.rules.faces)
    try:
        # A hand that is to be arranged needs the suit of every card.
        reading = (read_cards if whole else read_count)(text, game.rules, game.decks, written)
        fields = {**_described(game, reading, whole), "refusal": None}
    except Refused as refusal:
        fields["refusal"] = refusal_fields(game, refusal)
    return jsonify(text=text, whole=whole, **fields)


@screen.get("/said")
def said() -> Response:
    """Answers with a `SaidRound` of static/js/score/types.d.ts."""
    game, text = visit().game, request.args.get("text", "")
    seats = [seat for seat in game.order if seat in request.args.getlist("seat", int)]
    read = read_round(text, game, seats)
    scores = {
        seat: score_fields(game, score)
        | {"picture": render_template("scoring/_said.html", rules=game.rules, score=score)}
        | {"doubt": why_unlikely(score, game.rules)}
        for seat, score in read.scores.items()
    }
    faults = [{"seat": fault.seat, "message": str(fault)} for fault in read.faults]
    preview = round_preview(game.with_play(entries=game.entries | read.scores))
    return jsonify(text=text, scores=scores, faults=faults, preview=vars(preview))


def _described(game: Game, reading: Reading, whole: bool) -> dict[str, object]:
    rules, cards = game.rules, reading.cards
    if whole or is_whole_hand(cards, rules):
        verdict = judge_rumino(cards, rules)
        points, words = verdict.points, verdict.message
        melds, loose, discard = verdict.melds, verdict.leftover, verdict.discard
    else:
        score = counted(cards, rules)
        check_score(score, rules, game.decks)
        points = score.points
        words = ngettext(
            "%(num)s point: %(cards)s.",
            "%(num)s points: %(cards)s.",
            points,
            cards=say_count(cards, rules.faces),
        )
        if rules.hand_size and len(cards) >= rules.hand_size:
            words += " " + _("All are counted as loose. To have melds found, give every suit.")
        melds, loose, discard = (), cards, None
    parts = {"melds": melds, "loose": loose, "discard": discard}
    pictured = [*(card for meld in melds for card in meld.cards), *loose, discard]
    return {
        "cards": [rules.faces.write(card) for card in cards],
        "pictured": [rules.faces.write(card) for card in pictured if card],
        "points": figure(points),
        "words": f"{words} {reading.note}".strip(),
        "picture": render_template("scoring/_reading.html", rules=rules, **parts),
    }
