"""Correcting a saved round. Nothing is stored until the preview is accepted."""

from collections.abc import Mapping
from dataclasses import replace

from flask import Response, request

from rules.errors import Refused
from rules.game.events import Entry, RoundCorrected
from rules.game.events.scoring import seats_to_ask, seats_to_correct
from rules.game.scores import Score
from rules.language import _
from rules.wording.previews import correction_preview
from views.scoring.score_form import ScoresForm, token
from views.scoring.score_screen import ScoreScreen, as_in_round
from views.shared.forms import chosen_timing
from views.shared.recording import record
from views.shared.visit import game_screen, visit

screen = game_screen("correction")


@screen.route("/round/<int:number>", methods=["GET", "POST"])
def show(number: int) -> Response:
    game = visit().game
    if not 1 <= number < game.play.number:
        why = _("Round %(number)s is not saved, so it cannot be corrected.", number=number)
        late = why if request.form else ""
        return ScoreScreen(number, ScoresForm(game, {}), {}, True, closed=True, late=late).answer()
    row = game.standings.rounds[number - 1]
    saved = row.round.scores
    form = ScoresForm.read(as_in_round(game, number), seats_to_correct(game, row), saved)
    shown = ScoreScreen(number, form, saved, correcting=True)
    for entry in form.entries:
        try:
            entry.check(game, number, saved)
        except Refused as refusal:
            form.refuse(entry.seat, refusal)
    if not form.refusals:
        changes = tuple(_answered(entry, saved) for entry in form.entries if entry.changes(saved))
        correction = RoundCorrected(number, changes, timing=chosen_timing("correct", game))
        shown.preview = correction_preview(game, correction)
        if "correct" in request.form and not form.readings:
            try:
                record(replace(correction, as_it_lies=request.form["correct"] == "as_it_lies"))
                shown.closed = True
                shown.accepted = {entry.seat: token(entry.score) for entry in form.entries}
            except Refused as refusal:
                shown.refusal = str(refusal)
    return shown.answer()


def _answered(entry: Entry, saved: Mapping[int, Score]) -> Entry:
    """Whoever is no longer out did not go down, unless the screen has marked them."""
    if entry.score and entry.seat in seats_to_ask(visit().game.rules, entry.onto(saved)):
        return replace(entry, score=replace(entry.score, down=False))
    return entry
