"""Scoring the open round. Each entry is stored as it arrives, and Save round closes the round."""

from collections.abc import Mapping

from flask import Response, abort, request

from models.games.store import GameWriter
from rules.errors import AlreadyDone, Refused
from rules.game.events import Entry, RoundScored, ScoreEntered
from rules.game.events.scoring import not_down
from rules.game.scores import Score, agree
from rules.game.state import Game
from rules.language import _, listed
from rules.variants.ruleset import MAX_ROUNDS
from views.scoring import correction
from views.scoring.score_form import ScoresForm, token
from views.scoring.score_screen import BLANK, ScoreScreen, as_in_round, preview_with
from views.shared.current import wants_json
from views.shared.recording import submission, writing
from views.shared.visit import game_screen, visit

screen = game_screen("score")


@screen.route("/score/<int:number>", methods=["GET", "POST"])
def show(number: int) -> Response:
    if not 1 <= number <= MAX_ROUNDS + 1:
        abort(404)
    game = visit().game
    # A phone that has been away may send a score for someone who has since gone.
    seats = [s for s in game.order if s in game.playing or f"s{s}-seen" in request.form]
    form = ScoresForm.read(as_in_round(game, number), seats, _scores(game, number))
    shown = ScoreScreen(number, form, {})
    if request.method == "POST":
        with writing() as writer:
            _enter(writer, shown)
            if "save" in request.form and not (shown.form.refusals or shown.form.readings):
                _save(writer, shown)
    elif "said" in request.args:
        shown.form.fill_from(request.args["said"])
    return _answer(shown, visit().game)


def _enter(writer: GameWriter, shown: ScoreScreen) -> None:
    for entry in shown.form.entries:
        try:
            if _is_open(writer.log.game, shown.number):
                shown.form.check_deal(entry.seat, writer.log.game)
                if entry.seat in shown.form.readings:
                    continue
            writer.record(ScoreEntered(shown.number, entry), submission())
        except Refused as refusal:
            stored = _scores(writer.log.game, shown.number).get(entry.seat)
            if not isinstance(refusal, AlreadyDone) and not agree(entry.score, stored):
                shown.form.refuse(entry.seat, refusal)
                continue
        shown.accepted[entry.seat] = token(entry.score)
        shown.form.mark_seen(entry.seat, entry.score)


def _save(writer: GameWriter, shown: ScoreScreen) -> None:
    game = writer.log.game
    # A Save that waited out an outage must not close the round on scores changed since.
    unseen = {
        seat: score
        for seat, score in game.entries.items()
        if shown.accepted.get(seat, request.form.get(f"shown-{seat}")) not in ("", token(score))
    }
    if unseen and _is_open(game, shown.number):
        shown.refusal = _(
            "Another phone has since entered %(scores)s. Check, and save again.",
            scores=_listed(game, unseen),
        )
        return
    try:
        for seat, score in not_down(game).items():
            if f"asked-{seat}" in request.form and _is_open(game, shown.number):
                writer.record(ScoreEntered(shown.number, Entry(seat, score, score)), submission())
        writer.record(RoundScored(shown.number, request.form["save"] == "as_it_lies"), submission())
    except AlreadyDone:
        if _is_open(writer.log.game, shown.number):
            shown.refusal = _("The round was saved, and someone has since undone that.")
    except Refused as refusal:
        shown.refusal = str(refusal)


def _answer(shown: ScoreScreen, game: Game) -> Response:
    shown.scores, shown.closed = _scores(game, shown.number), not _is_open(game, shown.number)
    if not shown.closed:
        shown.form.catch_up(shown.scores)
        shown.preview = preview_with(game, shown.form.readings)
    elif shown.form.refusals:
        shown.late = _late(game, shown)
        if not wants_json() and shown.number < game.play.number:
            # The same fields, offered as a correction.
            return correction.show(shown.number)
        shown.closed, shown.refusal = wants_json(), shown.late
    return shown.answer()


def _late(game: Game, shown: ScoreScreen) -> str:
    refused, sent = shown.form.refusals, {entry.seat: entry.score for entry in shown.form.entries}
    blanks = {
        "number": shown.number,
        "mine": _listed(game, {seat: sent.get(seat, "?") for seat in refused}),
        "saved": _listed(game, {seat: shown.scores.get(seat) for seat in refused}),
    }
    if shown.number >= game.play.number:
        return _(
            "Round %(number)s is not being played now. This phone has %(mine)s for it.", **blanks
        )
    return _("Round %(number)s was saved with %(saved)s, but this phone has %(mine)s.", **blanks)


def _listed(game: Game, scores: Mapping[int, Score | str | None]) -> str:
    return listed(f"{game.name(seat)} {score or BLANK}" for seat, score in scores.items())


def _is_open(game: Game, number: int) -> bool:
    return number == game.play.number and not game.is_over


def _scores(game: Game, number: int) -> Mapping[int, Score]:
    if number < game.play.number:
        return game.standings.rounds[number - 1].round.scores
    return game.entries if number == game.play.number else {}
