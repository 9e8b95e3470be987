"""Importing an export or a spreadsheet, into this browser's household or a new one."""

import re
from collections.abc import Callable
from functools import cache

from flask import Blueprint, Response, flash, request, url_for

from models.archive import Imported, check_archive, save_archive
from models.archive.progress import finish
from models.sheets.cells import rows_in_text, sheets_in_file
from models.sheets.storing import sheet_imports
from models.tables import Household
from rules.errors import Refused
from rules.language import Lazy, _, ngettext
from views.household import sheets
from views.household.progress import Work, progress_page
from views.household.uploads import allow_a_file
from views.shared.current import database
from views.shared.guards import limit_new_games
from views.shared.host import host
from views.shared.households import current_household, join_household
from views.shared.pages import go_to, page

screen = Blueprint("importing", __name__)
screen.url_value_preprocessor(allow_a_file)

# A smaller file is done before anyone could read how far it has come.
WATCHED_FROM_BYTES = 2**20

# JSON, after any byte-order mark, and in any encoding.
_EXPORT = re.compile(rb"[\xef\xbb\xbf\xfe\xff\s\0]*(\{|\[(?![A-Z]))")
_NOTHING = Lazy("Nothing was imported.")
_NEWS = {
    Imported.CONTINUED: Lazy("Games brought up to date: %(num)s."),
    Imported.KEPT_BOTH: Lazy(
        "Games that went on differently here and in the file: %(num)s. "
        "Both versions are kept, and one counts until you choose."
    ),
    Imported.OWN_RULES: Lazy("Sets of your own rules added: %(num)s."),
    Imported.RENAMED: Lazy("Players renamed as in the file: %(num)s."),
}


@screen.get("/import")
def show() -> Response:
    return _page()


@screen.post("/import")
def upload() -> Response:
    file, pasted = request.files.get("file"), request.form.get("cells", "")
    if not file and not pasted.strip():
        return _page(_("Choose a file, or paste some cells."))
    content = file.read() if file else b""
    if _EXPORT.match(content):
        return _import_export(content)
    try:
        return sheets.preview(sheets_in_file(content) if file else {"": rows_in_text(pasted)})
    except Refused as refusal:
        return _page(f"{_NOTHING} {refusal}")


def _import_export(content: bytes) -> Response:
    limit_new_games()
    household = cache(join_household)
    work = _import(content, household)
    try:
        first = next(work)
        # A phone on its own gets each page whole, so it would show no progress.
        if len(content) > WATCHED_FROM_BYTES and host().other_phones:
            # The file has begun well, and a stranger's cookie cannot be set any later.
            household()
            return progress_page(first, work)
        flash(finish(work))
    except Refused as refusal:
        return _page(str(refusal))
    return go_to(url_for("history.show"))


def _import(content: bytes, household: Callable[[], Household]) -> Work:
    try:
        archive = yield from check_archive(content)
    except Refused as refusal:
        raise Refused(f"{_NOTHING} {refusal}") from refusal
    if not archive.games and not archive.own_rules:
        raise Refused(_("That file has no games in it."))
    outcomes = yield from save_archive(database(), household(), archive)
    news = (_tell(outcome, outcomes[outcome]) for outcome in Imported if outcomes[outcome])
    return " ".join(news) or _("There was nothing new to add.")


def _page(error: str = "") -> Response:
    household = current_household()
    imports = sheet_imports(database(), household.id) if household else []
    return page("household/import.html", household=household, imports=imports, error=error)


def _tell(outcome: Imported, num: int) -> str:
    if outcome is Imported.ADDED:
        return ngettext("Added %(num)s game.", "Added %(num)s games.", num)
    if outcome is Imported.ALREADY_HERE:
        return ngettext("You already had %(num)s game.", "You already had %(num)s games.", num)
    return _NEWS[outcome].fill(num=num)
