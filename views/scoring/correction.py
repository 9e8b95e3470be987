"""Correcting a saved round. Nothing is stored until the preview is accepted."""

from dataclasses import replace

from flask import Response, request

from rules.errors import Refused
from rules.game.events import RoundCorrected
from rules.game.events.scoring import seats_to_correct
from rules.wording.previews import correction_preview
from views.scoring.score_form import ScoresForm, token
from views.scoring.score_screen import ScoreScreen
from views.shared.forms import chosen_timing
from views.shared.recording import record
from views.shared.visit import game_screen, visit

screen = game_screen("correction")


@screen.route("/round/<int:number>", methods=["GET", "POST"])
def show(number: int) -> Response:
    game = visit().game
    if not 1 <= number < game.play.number:
        late = f"Round {number} is not saved, so it cannot be corrected." if request.form else ""
        return ScoreScreen(number, ScoresForm(game, {}), {}, True, closed=True, late=late).answer()
    row = game.standings.rounds[number - 1]
    form = ScoresForm.read(game, seats_to_correct(game, row), row.round.scores)
    shown = ScoreScreen(number, form, row.round.scores, correcting=True)
    for entry in form.entries:
        try:
            entry.check(game, row.round.scores)
        except Refused as refusal:
            form.refuse(entry.seat, refusal)
    if not form.refusals:
        changes = tuple(entry for entry in form.entries if entry.changes(row.round.scores))
        correction = RoundCorrected(number, changes, timing=chosen_timing("correct", game))
        shown.preview = correction_preview(game, correction)
        if "correct" in request.form and not form.readings:
            _save(shown, replace(correction, as_it_lies=request.form["correct"] == "as_it_lies"))
    return shown.answer()


def _save(shown: ScoreScreen, correction: RoundCorrected) -> None:
    try:
        record(correction)
    except Refused as refusal:
        shown.refusal = str(refusal)
        return
    shown.closed = True
    shown.accepted = {entry.seat: token(entry.score) for entry in shown.form.entries}
