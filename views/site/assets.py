"""Static files, under an address that changes whenever any of them does.

The hash is a folder in the address, so that scripts which import each other get it too.
"""

import hashlib
import mimetypes
import re
from pathlib import Path

from flask import Flask, Response, abort

STATIC = Path(__file__).parents[2] / "static"
_FOR_GOOD = {"Cache-Control": "public, max-age=31536000, immutable"}
# Windows reads types from its registry, where these are often wrong.
_TYPES = {
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
    ".woff2": "font/woff2",
}
# Only types, and comments that have their lines to themselves. A phone has no use for them.
_COMMENT = re.compile(rb"(?m)^ *(//.*|/\*(?:(?!\*/)[\s\S])*\*/)\r?$|/\*\* @type .*?\*/ ")
# Nor for indentation and blank lines. No string in our code runs over the end of a line.
_SPACE = re.compile(rb"(?m)^\s+")


def _as_sent(path: Path) -> bytes:
    is_our_code, content = path.relative_to(STATIC).parts[0] in ("js", "css"), path.read_bytes()
    return _SPACE.sub(b"", _COMMENT.sub(b"", content)) if is_our_code else content


def install(app: Flask) -> None:
    paths = sorted(path for path in STATIC.rglob("*") if path.is_file())
    files = {path.relative_to(STATIC).as_posix(): _as_sent(path) for path in paths}
    folder = hashlib.sha256(b"\0".join(files.values())).hexdigest()[:8]

    @app.get(f"/static/{folder}/<path:filename>")
    def static(filename: str) -> Response:
        if filename not in files:
            abort(404)
        kind = _TYPES.get(Path(filename).suffix) or mimetypes.guess_type(filename)[0]
        return Response(files[filename], headers=_FOR_GOOD, mimetype=kind or "text/plain")

    # Every page imports these, and would otherwise find them one level at a time.
    shared = ("js/page/", "js/score/")
    scripts = [name for name in files if name.startswith(shared) and name.endswith(".js")]
    app.jinja_env.globals["preloaded"] = scripts
