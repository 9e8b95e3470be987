"""Games from a spreadsheet: a preview that the family can change, and then adding them.

Nothing is kept between requests. The preview carries the sheet's cells in its form.
"""

import json
from dataclasses import replace
from datetime import UTC, datetime, timedelta

from flask import Blueprint, Response, abort, flash, request, url_for
from pydantic import TypeAdapter, ValidationError
from wtforms import RadioField, SelectField

from models.archive.progress import finish
from models.games.paper_dates import noon
from models.games.store import fingerprint_of_text
from models.households.players import listed_players
from models.sheets.cells import Rows, limited
from models.sheets.columns import Holds, Layout, Sheet, find_sheet
from models.sheets.plan import Choices, Planned, headings_of_players, make_plan, usual_choices
from models.sheets.storing import add_sheet_games, not_here, take_back
from models.sheets.values import has_day_and_month
from models.tables import Household
from rules.errors import Unreadable
from rules.language import Lazy, _, ngettext
from rules.names import tidy
from views.household.progress import Work, progress_page
from views.household.uploads import allow_a_file
from views.records.dates import Day
from views.shared.current import database
from views.shared.forms import Line, PageForm, add_error
from views.shared.guards import limit_new_games
from views.shared.host import host
from views.shared.households import current_household, join_household, require_household
from views.shared.offered import offered_games
from views.shared.pages import go_to, page
from views.shared.recording import submission

screen = Blueprint("sheets", __name__, url_prefix="/import")
screen.url_value_preprocessor(allow_a_file)

_WATCHED_FROM_GAMES = 500
_LAYOUTS = {
    Layout.GAMES: Lazy("A game"),
    Layout.ROUNDS: Lazy("A round"),
    Layout.PLAYERS: Lazy("One player"),
}


class ChoicesForm(PageForm):
    tab = SelectField(Lazy("Sheet", "of a workbook"), validate_choice=False)
    layout = RadioField(Lazy("Each row is"), validate_choice=False)
    title = Line(Lazy("Which game?"))
    winner = RadioField(
        Lazy("Who wins?"), choices={"low": Lazy("Lowest total"), "high": Lazy("Highest total")}
    )
    order = RadioField(
        Lazy("In the sheet's dates, which comes first?"),
        choices={"day": Lazy("The day"), "month": Lazy("The month")},
        validate_choice=False,
    )
    day = Day()


def preview(sheets: dict[str, Rows]) -> Response:
    """Raises `Refused` if no sheet has a header. Add games goes on to store them."""
    form, found = ChoicesForm(), _score_sheets(sheets)
    tab = form.tab.data if form.tab.data in found else next(iter(found))
    sheet, household = found[tab], current_household()
    layouts = [*dict.fromkeys((Layout.GAMES, Layout.ROUNDS, sheet.layout))]
    is_same_tab = request.form.get("shown-tab") == tab and form.layout.data in layouts
    layout = Layout(form.layout.data) if is_same_tab else sheet.layout
    known = [p.name for p in listed_players(database(), household.id)] if household else []
    choices = usual_choices(sheet, layout, known)
    # Another sheet or layout has other players, so it is shown before it can be added.
    is_seen = is_same_tab and request.form.get("shown-layout") == layout
    if is_same_tab:
        choices = _chosen(form, choices, with_names=is_seen)
    # Somewhere it is tomorrow already.
    latest = (datetime.now(UTC) + timedelta(hours=14)).date()
    plan = make_plan(sheet, choices, offered_games().values(), latest)
    new = not_here(database(), household.id if household else None, plan.games)
    if "add" in request.form and is_seen and _is_settled(form, choices, new):
        return _add(new)
    _show(form, choices)
    form.tab.choices, form.tab.data = {name: name for name in found}, tab
    form.layout.choices = {each.value: _LAYOUTS[each] for each in layouts}
    return page(
        "household/sheet_preview.html",
        form=form,
        cells=json.dumps({name: sheets[name] for name in found}, separators=(",", ":")),
        headings=headings_of_players(sheet, layout),
        choices=choices,
        passed_over=[] if layout is Layout.PLAYERS else sheet.other_figures,
        known=known,
        titles=[rules.title for rules in offered_games().values()],
        has_titles=Holds.TITLE in sheet.columns,
        asks_order=any(map(has_day_and_month, sheet.cells(sheet.columns.get(Holds.DATE)))),
        noon=noon,
        plan=plan,
        new=new,
    )


@screen.post("/sheet")
def change_or_add() -> Response:
    try:
        sheets = TypeAdapter(dict[str, Rows]).validate_json(request.form["sheets"])
    except ValidationError:
        abort(400)
    return preview({name: limited(rows) for name, rows in sheets.items()})


@screen.post("/take-back")
def take_import_back() -> Response:
    if games := take_back(database(), require_household(), request.form["import"]):
        flash(
            ngettext(
                "Took back %(num)s game. Importing the sheet again adds it again.",
                "Took back %(num)s games. Importing the sheet again adds them again.",
                games,
            )
        )
    return go_to(url_for("importing.show"))


def _score_sheets(sheets: dict[str, Rows]) -> dict[str, Sheet]:
    """Those with most rows of scores come first."""
    found, refusal = {}, Unreadable(_("That file has no games in it."))
    for name, rows in sheets.items():
        try:
            found[name] = find_sheet(rows)
        except Unreadable as error:
            refusal = error if any(rows) else refusal
    if not found:
        raise refusal
    return dict(sorted(found.items(), key=lambda each: -len(each[1].rows) * each[1].has_players))


def _chosen(form: ChoicesForm, usual: Choices, *, with_names: bool) -> Choices:
    form.validate()
    names = {key: tidy(request.form[f"name-{key}"]) for key in usual.names} if with_names else {}
    return replace(
        usual,
        names=names or usual.names,
        title=form.title.data or usual.title,
        highest_wins=form.winner.data == "high",
        day_first={"day": True, "month": False}.get(form.order.data, usual.day_first),
        day_for_the_rest=form.day.data,
    )


def _show(form: ChoicesForm, choices: Choices) -> None:
    form.layout.data, form.title.data = choices.layout.value, choices.title
    form.winner.data = "high" if choices.highest_wins else "low"
    form.order.data = {True: "day", False: "month", None: None}[choices.day_first]


def _is_settled(form: ChoicesForm, choices: Choices, new: list[Planned]) -> bool:
    if choices.day_first is None:
        add_error(form.order, _("The dates do not show this. Choose one."))
    if not all(game.has_date for game in new):
        add_error(form.day, _("Give a date for these games."))
    return not form.errors


def _add(games: list[Planned]) -> Response:
    if not games:
        flash(_("There was nothing new to add."))
        return go_to(url_for("importing.show"))
    limit_new_games()
    work = _adding(games, join_household())
    if len(games) >= _WATCHED_FROM_GAMES and host().other_phones:
        return progress_page(next(work), work)
    flash(finish(work))
    return go_to(url_for("importing.show"))


def _adding(games: list[Planned], household: Household) -> Work:
    name = fingerprint_of_text(submission(), games[-1].mark)
    added = yield from add_sheet_games(database(), household, games, name)
    return ngettext("Added %(num)s game.", "Added %(num)s games.", added)
