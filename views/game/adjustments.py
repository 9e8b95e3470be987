"""Giving a penalty or a bonus, and correcting one."""

from flask import Response, request, url_for
from wtforms import RadioField

from models.games import codec
from rules.errors import Outdated
from rules.game.events import Adjusted, AdjustmentCorrected
from rules.game.events.adjusting import MAX_REASON, seats_at_adjustment
from rules.game.scores import MAX_POINTS
from rules.game.sheet import Adjustment
from rules.wording.previews import Preview, preview
from views.shared.forms import (
    Line,
    Number,
    PageForm,
    SeatField,
    add_error,
    chosen_timing,
    sent_number,
)
from views.shared.pages import go_to, page
from views.shared.recording import attempt
from views.shared.visit import game_screen, visit

screen = game_screen("adjustments")

_KINDS = {"penalty": "Penalty: adds points", "bonus": "Bonus: takes points off"}


class AdjustmentForm(PageForm):
    seat = SeatField("Player")
    kind = RadioField("What is it?", choices=_KINDS, default="penalty")
    points = Number("Points", within=range(1, MAX_POINTS + 1))
    reason = Line("Reason", description=f"If you like, in up to {MAX_REASON} characters.")

    def adjustment(self) -> Adjustment:
        sign = -1 if self.kind.data == "bonus" else 1
        return Adjustment(self.seat.data, sign * self.points.number, self.reason.data)


@screen.route("/penalty", methods=["GET", "POST"])
def give() -> Response:
    game = visit().game
    game.require_going_on()
    form = AdjustmentForm()
    # A hurried Save must not fall on whoever happens to be listed first.
    form.seat.offer(game, game.playing, or_nobody=True)
    if form.submitted():
        given = Adjusted(sent_number("round"), form.adjustment(), sent_number("had"))
        if attempt(form.reason, given):
            return go_to(url_for("table.show"))
    return _page(form, Preview())


@screen.route("/penalty/<int:index>", methods=["GET", "POST"])
def correct(index: int) -> Response:
    game = visit().game
    if index >= len(game.adjustments):
        raise Outdated("That penalty or bonus is no longer on the sheet.")
    line = game.adjustments[index]
    form = AdjustmentForm(
        seat=line.seat,
        kind=line.kind(visit().game.rules),
        points=abs(line.points),
        reason=line.reason,
    )
    # The line as the page showed it.
    was = request.form["was"] if request.method == "POST" else codec.dumps(line)
    form.seat.offer(game, [seat for seat in game.order if seat in seats_at_adjustment(game, index)])
    removing = "remove" in request.form
    if removing or form.submitted():
        after = Adjustment(line.seat, 0) if removing else form.adjustment()
        event = AdjustmentCorrected(index, line, after, chosen_timing("timing", game))
        if after != line and was != codec.dumps(line):
            was = codec.dumps(line)
            add_error(form.reason, "Another phone has just changed this line. Save to replace it.")
        elif (seen := _to_agree_to(event)).ready:
            return _page(form, seen, was=was, removing=removing, previewed=codec.dumps(after))
        elif attempt(form.reason, event):
            return go_to(url_for("sheet.show"))
    return _page(form, Preview(), was=was)


def _to_agree_to(event: AdjustmentCorrected) -> Preview:
    """A correction that moves anyone's fate is previewed first."""
    log = visit().log
    if not log.allows(event) or request.form.get("previewed") == codec.dumps(event.after):
        return Preview()
    seen = preview(log.game, event)
    return seen if seen.fates or event.apply(log.game).is_over != log.game.is_over else Preview()


def _page(form: AdjustmentForm, seen: Preview, **values: object) -> Response:
    return page("game/adjustment.html", game=visit().game, form=form, preview=seen, **values)
