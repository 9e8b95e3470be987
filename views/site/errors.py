"""Every refusal and failure becomes a sentence here, as a page, a notice or JSON."""

from urllib.parse import urlsplit

from flask import Flask, current_app, flash, g, make_response, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import CSRFError
from werkzeug.exceptions import HTTPException, RequestEntityTooLarge

from models.database.opening import StoreUnavailable
from models.games.unreadable import UnreadableGame
from rules.errors import Refused
from rules.language import ENGLISH, Lazy, _, speaking
from views.shared.current import wants_fragment, wants_json
from views.shared.guards import MAX_FORM_BYTES
from views.shared.host import host
from views.shared.pages import go_to

_PAGES = {
    400: (Lazy("That did not make sense"), Lazy("Reload the page, and try again.")),
    403: (
        Lazy("This link cannot do that"),
        Lazy("Ask someone at the table for the link that can."),
    ),
    404: (
        Lazy("Nothing here"),
        Lazy(
            "The link may be mistyped or replaced, or the game deleted. "
            "Ask someone at the table to tap Invite."
        ),
    ),
    405: (Lazy("That is not a page"), Lazy("Go back and use the button there.")),
    409: (Lazy("That page was out of date"), Lazy("Reload the page, and try again.")),
    429: (Lazy("Not so fast"), ""),
    500: (Lazy("Something went wrong"), Lazy("The fault is Baashek's, not yours. Try again.")),
}
# With no other phones there are no links to speak of.
_PAGES_ALONE = _PAGES | {
    403: (Lazy("That cannot be done here"), Lazy("Go to Home, and try from there.")),
    404: (Lazy("Nothing here"), Lazy("The game may have been deleted.")),
}
_DELETED = (
    Lazy("This game was deleted"),
    Lazy("If it is restored, or Play again starts another, this page moves on by itself."),
)


def install(app: Flask) -> None:
    app.register_error_handler(Refused, _refused)
    app.register_error_handler(StoreUnavailable, _unavailable)
    app.register_error_handler(UnreadableGame, _unreadable)
    app.register_error_handler(CSRFError, _expired)
    app.register_error_handler(RequestEntityTooLarge, _too_large)
    app.register_error_handler(HTTPException, _failed)


def _refused(refusal: Refused) -> ResponseReturnValue:
    """A refusal that no field of a form took."""
    if wants_json() or "visit" not in g or request.endpoint == "table.show":
        return _answer(422, _("That cannot be done"), str(refusal))
    flash(str(refusal), "error")
    return go_to(url_for("table.show"))


def _unavailable(error: StoreUnavailable) -> ResponseReturnValue:
    title = _("Not saved yet") if request.method == "POST" else _("The games cannot be read")
    return _answer(503, title, str(error), offer_again=True)


def _unreadable(error: UnreadableGame) -> ResponseReturnValue:
    with speaking(ENGLISH):
        current_app.logger.error("%s (%r)", str(error), error.__cause__)
    # Translators: the manual is in English, so its heading stays in English.
    advice = _("A backup may still have it: see “Getting the games back” in the manual.")
    return _answer(503, _("A game cannot be read"), f"{error} {advice}", offer_again=True)


def _expired(error: CSRFError) -> ResponseReturnValue:
    # A form from another site is never offered again.
    ours = urlsplit(request.origin or request.referrer or "").netloc == request.host
    message = _("This page was out of date, or the browser is refusing cookies. Try again.")
    return _answer(400, _("Not saved yet"), message, offer_again=ours)


def _too_large(error: RequestEntityTooLarge) -> ResponseReturnValue:
    most = request.max_content_length or MAX_FORM_BYTES
    limit = _("A form holds at most %(size)s kB.", size=most // 1024)
    if most > MAX_FORM_BYTES:
        limit = _("A file can be at most %(size)s MB.", size=most // 2**20)
    return _answer(413, _("Too large"), limit)


def _failed(error: HTTPException) -> ResponseReturnValue:
    status = error.code or 500
    pages = _PAGES if host().other_phones else _PAGES_ALONE
    title, message = _DELETED if "waits_at" in g else pages.get(status, pages[400])
    if error.description and error.description != type(error).description:
        message = error.description
    response = make_response(_answer(status, title, str(message)))
    response.headers.extend((k, v) for k, v in error.get_headers() if k == "Allow")
    return response


def _answer(
    status: int, title: str, message: str, offer_again: bool = False
) -> ResponseReturnValue:
    if wants_json():
        return {"error": message}, status
    if wants_fragment():
        # A page whose link has stopped working must not go on showing the game.
        header = {"HX-Refresh": "true"} if status == 404 else {"HX-Reswap": "none"}
        return message, status, {**header, "Content-Type": "text/plain; charset=utf-8"}
    kept = None
    if offer_again and request.method == "POST" and not request.files:
        kept = [field for field in request.form.items(multi=True) if field[0] != "csrf_token"]
    offers_retry = offer_again and request.method == "GET"
    values = {"title": title, "message": message, "kept": kept, "offers_retry": offers_retry}
    return render_template("site/error.html", **values), status
