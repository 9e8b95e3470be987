"""The summary of a game: on the phone, in print, and as the way to the next game."""

import re

from flask import Response, request, url_for

from models.games.store import now
from models.games.unreadable import UnreadableGame
from models.households.starting import play_again
from models.records.evenings import LONGEST_GAP, Tally, evening_up_to, tally
from rules.errors import Outdated
from rules.game.events import NoteWritten
from rules.game.events.course import MAX_NOTE
from rules.game.second_chance import second_chances
from rules.game.state import Game
from rules.language import Lazy, _, ngettext
from rules.names import tidy
from rules.wording.changed_rules import changed_rules
from rules.wording.chosen_rules import chosen_rules
from rules.wording.previews import result
from rules.wording.story import story
from views.shared.current import store
from views.shared.forms import Line, PageForm
from views.shared.guards import limit_new_games
from views.shared.households import known_households
from views.shared.pages import go_to, page
from views.shared.recording import attempt
from views.shared.visit import game_screen, link_values, visit
from views.summary.chart import chart

screen = game_screen("summary", watchable=True)
screen.add_app_template_global(chart, "plot")


class NoteForm(PageForm):
    note = Line(Lazy("Note"))


@screen.route("/summary", methods=["GET", "POST"])
def show() -> Response:
    game = visit().game
    if "was_over" in request.args and not game.is_over and visit().can_play:
        return go_to(url_for("table.show"))
    form = NoteForm(note=game.note)
    if form.submitted() and _write_note(form):
        return go_to(url_for("summary.show"))
    return _report(
        "summary/summary.html",
        form=form,
        longest_note=MAX_NOTE,
        second_chances=second_chances(game),
        other_note=_unseen_note(game, form.note.data) if request.method == "POST" else "",
        print_address=_print_address(),
    )


@screen.get("/summary/print")
def for_printing() -> Response:
    """Only ever under the watch link, because a browser prints the page's address."""
    return go_to(_print_address()) if visit().can_play else _report("summary/print.html")


@screen.post("/again")
def again() -> Response:
    limit_new_games()
    following = play_again(store(), visit().row.id, visit().level)
    return go_to(url_for("table.show", **link_values(following)))


@screen.get("/newest")
def newest() -> Response:
    """Where Join leads. It is settled at the tap, so a stale screen cannot lead astray."""
    row = visit().newest_game or visit().row
    return go_to(url_for("table.show", **link_values(row, visit().can_play)))


def _write_note(form: NoteForm) -> bool:
    if "both" in request.form:
        form.note.data = tidy(f"{request.form['was_note']} {form.note.data}")

    def nothing_is_lost(game: Game) -> None:
        if _unseen_note(game, form.note.data):
            raise Outdated(_("Another phone has just written a note, so yours is not saved yet."))

    return attempt(form.note, NoteWritten(form.note.data), given=nothing_is_lost)


def _unseen_note(game: Game, typed: str) -> str:
    """The note, if it was written since this form was drawn."""
    return "" if game.note in (request.form["was_note"], typed) else game.note


def _print_address() -> str:
    return url_for("summary.for_printing", **link_values(visit().row, can_play=False))


def _report(template: str, **values: object) -> Response:
    game, row = visit().game, visit().row
    return page(
        template,
        game=game,
        headline=_headline(game),
        duration=_duration(row.scored_at - row.started_at).replace(" ", "\N{NO-BREAK SPACE}"),
        story=story(game),
        house_rules=chosen_rules(game.rules),
        changed_rules=changed_rules(visit().log),
        this_game=tally([game]),
        tonight=_tonight(),
        is_tonight=now() - row.scored_at <= LONGEST_GAP,
        **values,
    )


def _headline(game: Game) -> list[str]:
    """The result before, at and after the leaders' names, wherever a language puts them."""
    sentence, names = result(game), game.name_all(game.leaders)
    parts = re.split(rf"(?<!\w)({re.escape(names)})(?!\w)", sentence, maxsplit=1)
    return parts if names and len(parts) == 3 else [sentence, "", ""]


def _tonight() -> Tally | None:
    """No game's link leads to an earlier game, so only the household's browsers are told.

    That holds under the watch link too, which is where they print.
    """
    row = visit().row
    if not visit().game.is_over or row.household_id not in [own.id for own in known_households()]:
        return None
    try:
        games = evening_up_to(store(), row)
    except UnreadableGame:
        # Sums that lack a game would be wrong, and this game's result must still open.
        return None
    return tally(games) if len(games) > 1 else None


def _duration(seconds: int) -> str:
    """Nothing for less than a minute."""
    hours, minutes = divmod(max(seconds, 0) // 60, 60)
    if hours >= 48:
        return ngettext("%(num)s day", "%(num)s days", hours // 24)
    if hours and minutes:
        return _("%(hours)s h %(minutes)s min", hours=hours, minutes=minutes)
    if hours:
        return _("%(hours)s h", hours=hours)
    return _("%(minutes)s min", minutes=minutes) if minutes else ""
