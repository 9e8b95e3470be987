"""The reading of a hand that is being counted on the score screen. It stores nothing."""

from flask import Response, jsonify, render_template, request

from rules.errors import Refused
from rules.game.scores import counted, is_whole_hand
from rules.game.state import Game
from rules.reading import Reading, read_cards, read_count, say_count
from rules.referee import judge_rumino
from rules.wording.english import count, figure
from rules.wording.phrases import joined, sentence
from views.scoring.score_screen import refusal_fields
from views.shared.visit import game_screen, visit

screen = game_screen("counting")


@screen.get("/count")
def show() -> Response:
    """Answers with a `Reading` of static/js/score/types.d.ts."""
    game, text = visit().game, request.args.get("cards", "")
    whole = "whole" in request.args and game.rules.hand_size is not None
    fields: dict[str, object] = {"cards": [], "points": "", "words": "", "picture": ""}
    try:
        # A hand that is to be arranged needs the suit of every card.
        reading = (read_cards if whole else read_count)(text, game.rules, game.decks)
        fields = {**_described(game, reading, whole), "refusal": None}
    except Refused as refusal:
        fields["refusal"] = refusal_fields(game, refusal)
    return jsonify(text=text, whole=whole, **fields)


def _described(game: Game, reading: Reading, whole: bool) -> dict[str, object]:
    rules, cards = game.rules, reading.cards
    if whole or is_whole_hand(cards, rules):
        verdict = judge_rumino(cards, rules)
        points, words = verdict.points, verdict.message
        parts = {"melds": verdict.melds, "loose": verdict.leftover, "discard": verdict.discard}
    else:
        points = counted(cards, rules).points
        said = say_count(cards, rules.faces) if cards else "no cards"
        words = sentence(f"{said}: {count(points, 'point')}")
        if rules.hand_size and len(cards) >= rules.hand_size:
            words += " All are counted as loose. To have melds found, give every suit."
        parts = {"melds": (), "loose": cards, "discard": None}
    return {
        "cards": [rules.faces.write(card) for card in cards],
        "points": figure(points),
        "words": joined([words, reading.note]),
        "picture": render_template("scoring/_reading.html", rules=rules, **parts),
    }
