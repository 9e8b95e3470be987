"""Each phone has its own language: the one chosen in Menu, or else the browser's."""

import re

from babel import negotiate_locale
from flask import Blueprint, Flask, Response, abort, request, url_for

from rules.language import ENGLISH, spoken
from views.shared import languages
from views.shared.current import wants_fragment
from views.shared.guards import YEARS
from views.shared.pages import go_to, page

COOKIE = "baashek_language"
_OWN_PATH = re.compile(r"(/[\w%.~-]+)+")

screen = Blueprint("language", __name__)


def install(app: Flask) -> None:
    app.before_request(_speak_the_phones_language)
    app.after_request(_reload_if_switched)
    app.teardown_request(_speak_english_again)
    app.jinja_env.add_extension("jinja2.ext.i18n")
    app.jinja_env.policies["ext.i18n.trimmed"] = True
    app.jinja_env.install_gettext_callables(  # type: ignore[attr-defined]
        gettext=lambda *message: spoken.get().catalogue.gettext(*message),
        ngettext=lambda *message: spoken.get().catalogue.ngettext(*message),
        pgettext=lambda *message: spoken.get().catalogue.pgettext(*message),
        newstyle=True,
    )
    app.jinja_env.globals.update(languages=languages, language=spoken.get)


def _speak_the_phones_language() -> None:
    offered = {code.lower(): code for code in languages.codes()}
    accepted = [tag for tag, quality in request.accept_languages if quality]
    wanted = [tag.lower().replace("-", "_") for tag in (request.cookies.get(COOKIE, ""), *accepted)]
    chosen = negotiate_locale(wanted, offered, aliases={}) or ENGLISH.code
    spoken.set(languages.phone_language(offered[chosen]))


def _reload_if_switched(response: Response) -> Response:
    """A page that Back restores, or another tab, must not take in news in another language."""
    if wants_fragment() and request.headers.get("Page-Language", ENGLISH.code) != spoken.get().code:
        response.headers["HX-Refresh"] = "true"
    return response


def _speak_english_again(error: BaseException | None) -> None:
    spoken.set(ENGLISH)


@screen.route("/language", methods=["GET", "POST"])
def choose() -> Response:
    """The page is for the board, which has no Menu."""
    back = request.values.get("back", "")
    back = back if _OWN_PATH.fullmatch(back) else url_for("home.show")
    if request.method != "POST":
        return page("site/language.html", back=back)
    if (code := request.form["language"]) not in languages.codes():
        abort(400)
    response = go_to(back)
    response.set_cookie(COOKIE, code, YEARS, secure=request.is_secure, samesite="Lax")
    return response
