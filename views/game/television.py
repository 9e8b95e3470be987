"""The one short address that a television opens, and the form that answers its code."""

import hmac
import re
from time import time

from flask import Blueprint, Response, abort, current_app, request, session, url_for

from models.games.television import answer_code, code_of, new_code
from rules.errors import Refused
from rules.language import Lazy, _
from views.shared.current import database
from views.shared.forms import Line, PageForm, refusal_beside
from views.shared.pages import go_to, nothing_new, page
from views.shared.visit import WATCH

screen = Blueprint("television", __name__)


@screen.get("/tv")
def show() -> Response:
    now = int(time())
    shown = code_of(database(), session.get("television", ""), now)
    if shown and shown.watch_key:
        del session["television"]
        return go_to(url_for("table.show", access=WATCH, key=shown.watch_key))
    if "shown" in request.args:
        is_true = shown and request.args["shown"] == str(shown.code)
        return nothing_new() if is_true else go_to(url_for("television.show"))
    try:
        shown = shown or new_code(database(), _asker("shows"), now)
    except Refused as refusal:
        abort(429, str(refusal))
    session["television"] = shown.secret
    return page("game/television.html", code=str(shown.code))


class CodeForm(PageForm):
    code = Line(Lazy("Code on the television"))

    def sends(self, watch_key: str) -> bool:
        """Whether a television was given the link. If not, the field says why."""
        if self.submitted():
            with refusal_beside(self.code):
                digits = re.sub(r"[\s-]", "", self.code.data)
                if not re.fullmatch(r"\d{6}", digits):
                    raise Refused(_("Type the six digits that the television shows."))
                answer_code(database(), int(digits), watch_key, _asker("types"), int(time()))
                return True
        return False


def _asker(role: str) -> str:
    """A hash, so that no network address lies in the database or its backups."""
    who = f"{role} {request.remote_addr}"
    return hmac.new(str(current_app.secret_key).encode(), who.encode(), "sha256").hexdigest()
