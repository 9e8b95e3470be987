"""Adding a game that was played on paper, and correcting it."""

from datetime import date

from flask import Blueprint, Response, flash, request, url_for

from models.games.recent import kinds_played
from models.households.households import player_names
from models.households.kept_rules import kept_rules
from models.records.paper_games import (
    AlreadyInTheBook,
    add_paper_game,
    correct_paper_game,
    paper_result,
    result_mark,
)
from models.tables import Household
from rules.errors import Illegal, Outdated, Refused
from rules.game.events.paper import PlayedOnPaper
from rules.language import _, figure, listed
from rules.names import isolated
from views.records.dates import in_words
from views.records.paper_form import PaperGameForm
from views.shared.current import database, store
from views.shared.guards import limit_new_games
from views.shared.households import require_household
from views.shared.languages import ordinal
from views.shared.pages import go_to, page
from views.shared.recording import submission
from views.shared.visit import game_screen, link_values, visit

screen = Blueprint("paper_game", __name__)
in_game = game_screen("paper_result")


@screen.route("/games/from-paper", methods=["GET", "POST"])
def add() -> Response:
    household = require_household()
    form = PaperGameForm(_own_kinds(household))
    if request.method == "POST" and (result := form.result()):
        limit_new_games()
        again = request.form.get("repeated") == result_mark(result)
        try:
            row = add_paper_game(store(), household, result, submission(), again=again)
        except Refused as refusal:
            form.problem = str(refusal)
            form.repeated = result_mark(result) if isinstance(refusal, AlreadyInTheBook) else ""
        else:
            flash(_("The game is in the record book."))
            return go_to(url_for("summary.show", **link_values(row)))
    return _form_page(form, household, seen=None)


@in_game.route("/result", methods=["GET", "POST"])
def correct() -> Response:
    row = visit().row
    if not row.on_paper:
        raise Illegal(_("This game was scored round by round. Correct it on its score sheet."))
    current = paper_result(row, visit().log)
    form = PaperGameForm.showing(current, _own_kinds(visit().household))
    # A form that comes back with a fault has still seen only the result that it began with.
    seen = request.form["seen"] if request.method == "POST" else result_mark(current)
    if request.method == "POST" and (result := form.result()):
        try:
            correct_paper_game(store(), row.id, result, seen, submission())
        except Refused as refusal:
            form.problem = str(refusal)
            if isinstance(refusal, Outdated):
                form.problem, seen = f"{refusal} {_as_it_stands(current)}", result_mark(current)
        else:
            flash(_("The result is saved."))
            return go_to(url_for("summary.show"))
    return _form_page(form, visit().household, seen)


def _as_it_stands(result: PlayedOnPaper) -> str:
    rows = zip(result.names, result.places, result.totals, strict=True)
    players = (f"{isolated(name)} {ordinal(at)} ({figure(n)})" for name, at, n in rows)
    return _(
        "It now says: %(game)s, %(day)s, %(players)s. Save again to replace that with yours.",
        game=result.start.rules.title,
        day=in_words(date.fromisoformat(result.day)),
        players=listed(players),
    )


def _own_kinds(household: Household | None) -> list[str]:
    if household is None:
        return []
    kept = kept_rules(database(), household.id).values()
    return [*(rules.game for rules in kept), *kinds_played(database(), household.id)]


def _form_page(form: PaperGameForm, household: Household | None, seen: str | None) -> Response:
    """A guest of one game is not shown the household's other names."""
    names = player_names(database(), household.id) if household else []
    return page("records/paper_game.html", form=form, names=names, seen=seen)
