"""CSRF, cookies, headers and limits, for every route."""

import hmac
import logging
import re
import threading
from datetime import timedelta

from cachetools import TTLCache
from flask import Flask, Response, abort, current_app, request, session
from flask.sessions import SecureCookieSessionInterface
from flask_wtf.csrf import CSRFProtect, generate_csrf

from rules.language import Lazy

YEARS = timedelta(days=3650)
MAX_FORM_BYTES = 64 * 1024
NEW_GAMES_A_MINUTE = 60

_PAGE_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob:; "
        "connect-src 'self'; font-src 'self'; manifest-src 'self'; form-action 'self'; "
        "base-uri 'none'; frame-ancestors 'none'"
    ),
    # An address is a key, so it must not travel to other sites or into their indexes.
    "Referrer-Policy": "same-origin",
    "X-Robots-Tag": "noindex",
}
_TOO_FAST = Lazy("One address can start %(most)s games a minute. Wait a moment.")
_COUNTING = threading.Lock()
_KEY_IN_PATH = re.compile(r"(/[ghw]/)[\w-]+")


class _Sessions(SecureCookieSessionInterface):
    def get_cookie_secure(self, app: Flask) -> bool:
        # On plain http a browser drops a Secure cookie.
        return request.is_secure


def install(app: Flask) -> None:
    own = hmac.new(str(app.secret_key).encode(), b"cookie name", "sha256").hexdigest()[:8]
    app.config.update(
        MAX_CONTENT_LENGTH=MAX_FORM_BYTES,
        PERMANENT_SESSION_LIFETIME=YEARS,
        # Cookies ignore ports, so each Baashek on a computer needs a name of its own.
        SESSION_COOKIE_NAME=f"baashek_session_{own}",
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_REFRESH_EACH_REQUEST=False,
        # The default of an hour is shorter than a game.
        WTF_CSRF_TIME_LIMIT=None,
    )
    app.session_interface = _Sessions()
    app.extensions["new_games"] = TTLCache(maxsize=4096, ttl=60)
    CSRFProtect(app)
    app.after_request(_add_headers)
    for logger in (app.logger, logging.getLogger("werkzeug"), logging.getLogger("waitress")):
        logger.addFilter(_without_keys)


def csrf() -> str:
    # Otherwise closing the browser would void the token on a page that it restores.
    if not session.permanent:
        session.permanent = True
    return str(generate_csrf())


def limit_new_games() -> None:
    """Each start is remembered for a minute, by this process alone."""
    by_address, address = current_app.extensions["new_games"], request.remote_addr
    with _COUNTING:
        starts = by_address.get(address) or TTLCache(NEW_GAMES_A_MINUTE, ttl=60)
        if len(starts) == NEW_GAMES_A_MINUTE:
            abort(429, _TOO_FAST.fill(most=NEW_GAMES_A_MINUTE))
        starts[object()] = True
        by_address[address] = starts


def _add_headers(response: Response) -> Response:
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers.setdefault("Cache-Control", "no-store")
    if response.mimetype == "text/html":
        response.headers.update(_PAGE_HEADERS)
    return response


def _without_keys(record: logging.LogRecord) -> bool:
    record.msg, record.args = _KEY_IN_PATH.sub(r"\1…", record.getMessage()), ()
    return True
