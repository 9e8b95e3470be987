"""Answers the browser's requests with the app, once browser storage has what they wrote."""

import json
import secrets
import sqlite3
from collections.abc import Awaitable, Callable
from contextlib import closing
from html import escape
from http.cookies import SimpleCookie
from io import BytesIO
from urllib.parse import urlsplit
from wsgiref.types import WSGIEnvironment

from flask import Flask, Request, Response, request, url_for
from jinja2 import BaseLoader
from werkzeug.test import EnvironBuilder, run_wsgi_app

from models.database.files import DATABASE_NAME, backups_in
from models.database.opening import StoreUnavailable, open_database
from pocket.folder import Folder, Piece
from views import build_app
from views.shared.host import Host

Headers = list[tuple[str, str]]
Answer = tuple[int, Headers, bytes]
# Stores all of the pieces and gives "", or stores none and gives the reason as a sentence.
Save = Callable[[list[Piece]], Awaitable[str]]

# The secret key and the cookies, which a service worker can neither read nor set.
_BROWSER_FILE = "browser.json"
_REFUSAL = "baashek.refusal"
# On this header the shell forgets what the browser holds beside the folder.
_ERASED = ("Household-Erased", "yes")
# A page may send nothing by itself, lest it reach the host. shell/sending.js does it instead.
_FRAME_POLICY = {"connect-src": "'none'", "form-action": "'none'", "frame-ancestors": "'self'"}


class _Request(Request):
    """Forms post to `request.path`, so here it must begin with the app's folder."""

    def __init__(self, environ: WSGIEnvironment) -> None:
        super().__init__(environ)
        self.path, self.root_path = self.root_path + self.path, ""


class Bridge:
    """It takes one request at a time. `root` is the address of the app's home page."""

    def __init__(
        self, folder: Folder, save: Save, root: str, templates: BaseLoader | None = None
    ) -> None:
        self._folder, self._save, self._root = folder, save, urlsplit(root.rstrip("/"))
        self._templates = templates
        self._file = folder.path / _BROWSER_FILE
        own = json.loads(self._file.read_bytes()) if self._file.exists() else {}
        self._cookies: dict[str, str] = own.get("cookies", {})
        self._key: str = own.get("key") or secrets.token_hex()
        self._app = self._open()
        # Each upgrade leaves a backup, and a phone has room for the last one.
        for backup in sorted(backups_in(folder.path))[:-1]:
            backup.unlink()

    async def start(self) -> str:
        """Stores a database that is new or was just upgraded, or says why it cannot."""
        return await self._store(self._cookies)

    async def answer(self, method: str, address: str, headers: Headers, body: bytes) -> Answer:
        status, sent, content = self._run(method, address, headers, body)
        if _ERASED in sent:
            self._remove_traces()
        if refusal := await self._store(_with_those_set(self._cookies, sent)):
            # The app's own page for a store that is out of reach keeps what was entered.
            status, sent, content = self._run(method, address, headers, body, refusal)
        self._cookies = _with_those_set(self._cookies, sent)
        return status, [header for header in sent if header[0] != "Set-Cookie"], content

    def close(self) -> None:
        self._app.extensions["database"].close()

    def _open(self) -> Flask:
        app = build_app(open_database(self._folder.path), self._key, Host(other_phones=False))
        app.jinja_env.loader = self._templates or app.jinja_env.loader
        app.request_class = _Request
        app.before_request(_refuse)
        app.after_request(_mark_erasure)
        # The first of these runs last, once the app has set its own headers.
        app.after_request_funcs[None].insert(0, _for_the_frame)
        return app

    def _run(
        self, method: str, address: str, headers: Headers, body: bytes, refusal: str = ""
    ) -> Answer:
        jar = "; ".join(f"{name}={value}" for name, value in self._cookies.items())
        wanted = urlsplit(address)
        environ = EnvironBuilder(
            wanted.path.removeprefix(self._root.path),
            self._root.geturl(),
            wanted.query,
            method,
            headers=[*headers, ("Cookie", jar)],
            # The folder stays encoded, since Flask puts it into every address just as it is.
            environ_overrides={_REFUSAL: refusal, "SCRIPT_NAME": self._root.path},
        ).get_environ()
        # The builder would encode a form again, and this body is encoded already.
        kind = next((value for name, value in headers if name.lower() == "content-type"), "")
        environ |= {"wsgi.input": BytesIO(body), "CONTENT_LENGTH": str(len(body))}
        environ["CONTENT_TYPE"] = kind
        content, status, sent = run_wsgi_app(self._app, environ, buffered=True)
        return int(status[:3]), list(sent), b"".join(content)

    async def _store(self, cookies: dict[str, str]) -> str:
        """If the games cannot be stored they go back to what is, and the reason is returned."""
        self._file.write_text(json.dumps({"key": self._key, "cookies": cookies}))
        changes = self._folder.changes()
        refusal = await self._save(changes) if changes else ""
        if not refusal:
            self._folder.note_stored(changes)
        elif any(name == DATABASE_NAME for name, _, _ in changes):
            self.close()
            self._folder.go_back()
            # A new app, since the old one remembers games as they are not stored.
            self._app = self._open()
            return refusal
        # Cookies can wait for a later try, so that full storage still lets the games be exported.
        return ""

    def _remove_traces(self) -> None:
        """Erased names would stay in the backup, and in space that SQLite no longer uses."""
        self.close()
        for backup in backups_in(self._folder.path):
            backup.unlink()
        with closing(sqlite3.connect(self._folder.path / DATABASE_NAME)) as connection:
            connection.execute("VACUUM")
        self._app = self._open()


def _refuse() -> None:
    if refusal := request.environ[_REFUSAL]:
        raise StoreUnavailable(refusal)


def _mark_erasure(response: Response) -> Response:
    # A form that is refused does not lead on.
    leads_on = "Location" in response.headers or "HX-Redirect" in response.headers
    if leads_on and (request.method, request.endpoint) == ("POST", "household.erase"):
        response.headers.add(*_ERASED)
    return response


def _with_those_set(cookies: dict[str, str], sent: Headers) -> dict[str, str]:
    jar = dict(cookies)
    for name, line in sent:
        if name == "Set-Cookie":
            jar.update((key, cookie.coded_value) for key, cookie in SimpleCookie(line).items())
    # A cookie is deleted by being emptied.
    return {name: value for name, value in jar.items() if value}


def _for_the_frame(response: Response) -> Response:
    if response.mimetype == "text/html":
        response.content_security_policy.update(_FRAME_POLICY)
        script = (
            f'<script type="module" src="{escape(url_for("home.show"))}../sending.js"></script>'
        )
        response.set_data(response.get_data(as_text=True).replace("<head>", f"<head>{script}", 1))
    return response
