"""The service worker lists every file with its hash, so it changes whenever any of them does."""

import base64
import gzip
import hashlib
import json
from pathlib import Path

NAME = "service-worker.js"
SOURCE = Path(__file__).parents[1] / "shell" / NAME
ERASED = "erased.html"
# Not `.gz`, which some hosts would tell the browser to unpack.
COMPRESSED = ".gzip"


def compress(path: Path) -> None:
    """Few hosts compress Python's kinds of file. The service worker unpacks it as it installs."""
    path.with_name(path.name + COMPRESSED).write_bytes(gzip.compress(path.read_bytes(), mtime=0))


def write_service_worker(site: Path) -> None:
    # A compressed copy sorts after its file, and so is the one that is listed.
    paths = sorted(path for path in site.rglob("*") if path.is_file())
    files = {
        path.relative_to(site).as_posix().removesuffix(COMPRESSED): {
            "hash": _hash(path),
            "bytes": path.stat().st_size,
            "suffix": COMPRESSED if path.suffix == COMPRESSED else "",
        }
        for path in paths
        if path.name not in (NAME, ERASED)
    }
    listed = f"const FILES = {json.dumps(files, indent=2)};\n"
    listed += f"const ERASED = {json.dumps((site / ERASED).read_text('utf-8'))};\n"
    (site / NAME).write_text(listed + SOURCE.read_text("utf-8"), "utf-8")


def _hash(path: Path) -> str:
    return f"sha256-{base64.b64encode(hashlib.sha256(path.read_bytes()).digest()).decode()}"
