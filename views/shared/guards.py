"""CSRF, cookies, headers and limits, for every route."""

import hmac
import logging
import re
import threading
import time
from collections import deque
from datetime import timedelta

from cachetools import TTLCache
from flask import Flask, Response, abort, current_app, request, session
from flask.sessions import SecureCookieSessionInterface
from flask_wtf.csrf import CSRFProtect, generate_csrf

from rules.language import _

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
_KEY_IN_PATH = re.compile(r"(/[ghw]/)[\w-]+")


class _Sessions(SecureCookieSessionInterface):
    def get_cookie_secure(self, app: Flask) -> bool:
        # On plain http a browser drops a Secure cookie.
        return request.is_secure


class _NewGames:
    """When each address last started games, as far as this process has seen."""

    def __init__(self) -> None:
        self._starts: TTLCache[str, deque[float]] = TTLCache(maxsize=4096, ttl=60)
        self._guard = threading.Lock()

    def admit(self, address: str) -> bool:
        with self._guard:
            starts = self._starts.get(address) or deque(maxlen=NEW_GAMES_A_MINUTE)
            if len(starts) == NEW_GAMES_A_MINUTE and time.monotonic() - starts[0] < 60:
                return False
            starts.append(time.monotonic())
            self._starts[address] = starts
            return True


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
    app.extensions["new_games"] = _NewGames()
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
    if not current_app.extensions["new_games"].admit(request.remote_addr or ""):
        abort(
            429,
            _(
                "One address can start %(most)s games a minute. Wait a moment.",
                most=NEW_GAMES_A_MINUTE,
            ),
        )


def _add_headers(response: Response) -> Response:
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers.setdefault("Cache-Control", "no-store")
    if response.mimetype == "text/html":
        response.headers.update(_PAGE_HEADERS)
    return response


def _without_keys(record: logging.LogRecord) -> bool:
    record.msg, record.args = _KEY_IN_PATH.sub(r"\1…", record.getMessage()), ()
    return True
