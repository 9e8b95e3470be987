"""Importing an exported file, into this browser's household or, for a stranger, a new one."""

from collections import Counter
from collections.abc import Callable
from functools import cache
from typing import Any

from flask import Blueprint, Response, flash, request, url_for

from models.archive import Imported, check_archive, save_archive
from models.archive.progress import finish
from models.tables import Household
from rules.english import count
from rules.errors import Refused
from views.household.progress import Work, progress_page
from views.shared.current import database
from views.shared.guards import MAX_FORM_BYTES, limit_new_games
from views.shared.host import host
from views.shared.households import current_household, join_household
from views.shared.pages import go_to, page

screen = Blueprint("importing", __name__)

MAX_FILE_BYTES = 50 * 2**20
# A smaller file is done before anyone could read how far it has come.
WATCHED_FROM_BYTES = 2**20

_NEWS = {
    Imported.ADDED: "Added {}.",
    Imported.CONTINUED: "Brought {} up to date.",
    Imported.KEPT_BOTH: (
        "Kept both versions of {} that went on differently here and in the file. "
        "One version counts until you choose."
    ),
    Imported.ALREADY_HERE: "You already had {}.",
    Imported.OWN_RULES: "Added the rules of {} of your own.",
    Imported.RENAMED: "Renamed {} as in the file.",
}


class _NotImported(Refused):
    """The file is at fault."""


@screen.url_value_preprocessor
def allow_a_file(endpoint: str | None, values: dict[str, Any] | None) -> None:
    """This runs before the CSRF check reads the form."""
    request.max_content_length = MAX_FILE_BYTES + MAX_FORM_BYTES


@screen.get("/import")
def show() -> Response:
    return _page()


@screen.post("/import")
def upload() -> Response:
    file = request.files.get("file")
    if not file:
        return _page("Choose a file first.")
    limit_new_games()
    content, household = file.read(), cache(join_household)
    work = _import(content, household)
    try:
        first = next(work)
        # A phone on its own gets each page whole, so it would show no progress.
        if len(content) > WATCHED_FROM_BYTES and host().other_phones:
            # The file has begun well, and a stranger's cookie cannot be set any later.
            household()
            return progress_page(first, work)
        flash(finish(work))
    except _NotImported as refusal:
        return _page(str(refusal))
    return go_to(url_for("history.show"))


def _import(content: bytes, household: Callable[[], Household]) -> Work:
    try:
        archive = yield from check_archive(content)
    except Refused as refusal:
        raise _NotImported(f"Nothing was imported. {refusal}") from refusal
    if not archive.games and not archive.own_rules:
        raise _NotImported("That file has no games in it.")
    return _news((yield from save_archive(database(), household(), archive)))


def _page(error: str = "") -> Response:
    return page("household/import.html", household=current_household(), error=error)


def _news(outcomes: Counter[Imported]) -> str:
    news = (
        _NEWS[each].format(count(outcomes[each], "player" if each is Imported.RENAMED else "game"))
        for each in Imported
        if outcomes[each]
    )
    return " ".join(news) or "You already had everything in that file."
