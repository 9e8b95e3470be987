"""Giving a penalty or a bonus, and correcting one."""

from dataclasses import replace
from typing import Any

from flask import Response, request, url_for
from wtforms import SelectChoice, SelectField

from models.games import codec
from models.games.store import now
from rules.errors import Outdated
from rules.game.events import Adjusted, AdjustmentCorrected, RoundAdjusted
from rules.game.events.adjusting import MAX_REASON, seats_at_adjustment
from rules.game.scores import MAX_POINTS
from rules.game.sheet import Adjustment
from rules.game.state import Game
from rules.language import Lazy, _
from rules.variants.ruleset import Ruleset
from views.game.way_back import way_back
from views.shared.agreeing import to_agree_to
from views.shared.forms import (
    Choices,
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

# For so many seconds after a Save, the table is still talking of that round.
_JUST_SAVED = 120


class AdjustmentForm(PageForm):
    seat = SeatField(Lazy("Player"))
    kind = Choices(Lazy("What is it?"), default="penalty")
    points = Number(Lazy("Points"), within=range(1, MAX_POINTS + 1))
    reason = Line(Lazy("Reason"))
    # Translators: the round that a penalty or bonus belongs to.
    round = SelectField(Lazy("Counts with"), coerce=int, validate_choice=False)

    def __init__(self, rules: Ruleset, **defaults: Any) -> None:
        super().__init__(**defaults)
        self.rules = rules
        self.reason.description = _("If you like, in up to %(most)s characters.", most=MAX_REASON)
        penalty, bonus = _("Penalty: adds points"), _("Bonus: takes points off")
        if rules.highest_wins:
            penalty, bonus = _("Penalty: takes points off"), _("Bonus: adds points")
        self.kind.choices = [SelectChoice("penalty", penalty), SelectChoice("bonus", bonus)]

    def adjustment(self) -> Adjustment:
        sign = -1 if self.kind.data == "bonus" else 1
        points = self.rules.cost(sign * self.points.number)
        return Adjustment(self.seat.data, points, self.reason.data)

    def attempt(self, event: Adjusted | AdjustmentCorrected) -> bool:
        return attempt(self.reason if len(self.reason.data) > MAX_REASON else self.seat, event)


@screen.route("/penalty", methods=["GET", "POST"])
def give() -> Response:
    game, question = visit().game, None
    rounds = _rounds(game)
    if not rounds:
        game.require_going_on()
    form = AdjustmentForm(game.rules)
    form.round.choices = [SelectChoice(str(number), words) for number, words in rounds.items()]
    if form.round.data not in rounds:
        form.round.data = _likeliest(game, list(rounds))
    # A hurried Save must not fall on whoever happens to be listed first.
    form.seat.offer(game, game.order, or_nobody=True)
    if form.submitted():
        event = Adjusted(sent_number("round"), form.adjustment(), sent_number("had"))
        if event.round < game.play.number:
            event = RoundAdjusted(event.round, event.adjustment, event.had)
            question = to_agree_to(visit().log, event)
            event = replace(event, timing=chosen_timing("timing", game))
        if not question and form.attempt(event):
            return go_to(way_back())
    return page("game/adjustment.html", game=game, form=form, question=question, back=way_back())


def _rounds(game: Game) -> dict[int, str]:
    """Those that a penalty can count with, the latest first."""
    number, saved = game.play.number, range(game.standings.rounds_counted, 0, -1)
    rounds = {} if game.is_over else {number: _("Round %(round)s, not saved yet", round=number)}
    return rounds | {each: _("Round %(round)s, already saved", round=each) for each in saved}


def _likeliest(game: Game, rounds: list[int]) -> int:
    is_fresh = now() - (visit().row.scored_at or 0) < _JUST_SAVED and not game.is_under_way
    just_saved = game.play.number - 1
    is_from_scores = request.values.get("back") == "score"
    return just_saved if is_fresh and just_saved in rounds and not is_from_scores else rounds[0]


@screen.route("/penalty/<int:index>", methods=["GET", "POST"])
def correct(index: int) -> Response:
    game = visit().game
    if index >= len(game.adjustments):
        raise Outdated(_("That penalty or bonus is no longer on the sheet."))
    line = game.adjustments[index]
    shown = {"seat": line.seat, "points": abs(line.points), "reason": line.reason}
    form = AdjustmentForm(game.rules, kind=line.kind(game.rules), **shown)
    # The line as the page showed it.
    was = request.form["was"] if request.method == "POST" else codec.dumps(line)
    # A line for a saved round pushes the later ones down, so this may be another line.
    if was != codec.dumps(line) and sent_number("had") != len(game.adjustments):
        raise Outdated(_("The sheet has changed. Tap the line again to correct it."))
    form.seat.offer(game, [seat for seat in game.order if seat in seats_at_adjustment(game, index)])
    removing, question = "remove" in request.form, None
    if removing or form.submitted():
        after = Adjustment(line.seat, 0) if removing else form.adjustment()
        event = AdjustmentCorrected(index, line, after)
        timed = replace(event, timing=chosen_timing("timing", game))
        if after != line and was != codec.dumps(line):
            was = codec.dumps(line)
            add_error(
                form.reason, _("Another phone has just changed this line. Save to replace it.")
            )
        elif not (question := to_agree_to(visit().log, event)) and form.attempt(timed):
            return go_to(url_for("sheet.show"))
    values = {"was": was, "removing": removing, "back": url_for("sheet.show")}
    return page("game/adjustment.html", game=game, form=form, question=question, **values)
