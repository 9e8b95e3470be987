"""The household's link and its own page: switching household, replacing the link and erasing."""

import hmac

from flask import Blueprint, Response, abort, flash, request, session, url_for

from models.households.households import erase_household, households_with, mark_opened, player_names
from models.households.links import replace_household_link
from models.tables import Household
from rules.language import Lazy, _
from rules.reading.language import plain
from views.shared.addresses import address_for_phones
from views.shared.current import database
from views.shared.forms import Line, PageForm, add_error
from views.shared.households import (
    current_household,
    is_key,
    known_households,
    remember,
    require_household,
)
from views.shared.invitation import Link
from views.shared.pages import go_to, page
from views.shared.recording import submission

screen = Blueprint("household", __name__, url_prefix="/household")
link_screen = Blueprint("household_link", __name__)

_CONFIRMATION = Lazy("erase", "one word, typed to confirm")
_NAMES_SHOWN = 5


class EraseForm(PageForm):
    confirmation = Line()


@link_screen.route("/h/<key>", methods=["GET", "POST"])
def enter(key: str) -> Response:
    found = households_with(database(), [key]) if is_key(key) else []
    household, current = found[0] if found else abort(404), current_household()
    if request.method != "POST" and current and current.id != household.id:
        staying, switching = ((own, _names(own)) for own in (current, household))
        return page("household/switch.html", staying=staying, switching=switching)
    mark_opened(database(), household)
    remember(household)
    return go_to(url_for("home.show"))


@screen.get("")
def show() -> Response:
    household = require_household()
    others = [(other, _names(other)) for other in known_households()[1:]]
    address = address_for_phones() + url_for("household_link.enter", key=household.key)
    link = Link("household", address)
    return page("household/household.html", names=_names(household), others=others, link=link)


@screen.post("/switch")
def switch() -> Response:
    wanted = request.form.get("household", type=int)
    chosen = next((known for known in known_households() if known.id == wanted), None)
    remember(chosen or abort(403, _("This browser no longer has that household's link.")))
    flash(_("This browser has switched household."))
    return go_to(url_for("home.show"))


@screen.route("/link", methods=["GET", "POST"])
def replace_link() -> Response:
    if request.method != "POST":
        return page("household/replace_link.html", household=require_household())
    # A second tap still carries the old cookie. It must arrive at the same new key, or the
    # browser would be locked out of its own household.
    key = hmac.new(session["csrf_token"].encode(), submission().encode(), "sha256").hexdigest()[:32]
    replaced = households_with(database(), [key])
    remember(replaced[0] if replaced else replace_household_link(database(), _as_shown(), key))
    flash(_("The household has a new link, and so has each of its games."))
    return go_to(url_for("household.show"))


@screen.route("/erase", methods=["GET", "POST"])
def erase() -> Response:
    household, form = require_household(), EraseForm()
    form.confirmation.label.text = _("Type “%(word)s” to confirm", word=_CONFIRMATION)
    if request.method == "POST":
        _as_shown()
        if plain(form.confirmation.data).strip("“”«»\"'. ") == plain(str(_CONFIRMATION)):
            erase_household(database(), household)
            flash(_("The household's games and players are erased."))
            return go_to(url_for("home.show"))
        refusal = _("Nothing is erased until you type the word %(word)s.", word=_CONFIRMATION)
        add_error(form.confirmation, refusal)
    return page("household/erase.html", household=household, names=_names(household), form=form)


def _as_shown() -> Household:
    """Another tab, or an earlier tap, may have put another household in its place."""
    household = require_household()
    if request.form.get("household", type=int) != household.id:
        abort(400, _("This browser has switched household since then, so nothing was changed."))
    return household


def _names(household: Household) -> list[str]:
    return player_names(database(), household.id, _NAMES_SHOWN)
