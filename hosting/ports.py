"""Finds a port to serve on, and keeps to it, because the phones' saved links name it."""

import errno
import socket
import sys
from contextlib import suppress
from pathlib import Path

import click

from models.database.files import create_private_file
from models.database.opening import StoreUnavailable

DEFAULT_PORT = 8000
_NEIGHBOURS = 20
_ANY_FREE_PORT = 0
# Windows answers "not allowed" for a port that another program has reserved.
_TAKEN = {errno.EADDRINUSE, errno.EACCES} if sys.platform == "win32" else {errno.EADDRINUSE}


def usual_port(folder: Path) -> int:
    return _remembered(folder) or DEFAULT_PORT


def listen(host: str, port: int | None, folder: Path, remember: bool = True) -> socket.socket:
    wanted = usual_port(folder) if port is None else port
    if listener := _try(host, wanted):
        return listener
    neighbours = range(wanted + 1, min(wanted + _NEIGHBOURS, 65535) + 1)
    tries = (_try(host, other) for other in (_remembered(folder), *neighbours) if other)
    listener = next(filter(None, tries), None) or _bind(host, _ANY_FREE_PORT)
    chosen = listener.getsockname()[1]
    click.echo(f"Port {wanted} is taken, so Baashek uses port {chosen}.", err=True)
    if remember:
        with suppress(OSError, StoreUnavailable):
            create_private_file(folder / "port")
            (folder / "port").write_text(f"{chosen}\n", "ascii")
    return listener


def _remembered(folder: Path) -> int | None:
    with suppress(OSError, ValueError):
        if 0 < (port := int((folder / "port").read_text("ascii"))) <= 65535:
            return port
    return None


def _try(host: str, port: int) -> socket.socket | None:
    """None if the port is taken."""
    try:
        if host == "0.0.0.0":
            # macOS and Windows would share the port with a program that holds it on localhost.
            _bind("127.0.0.1", port).close()
        return _bind(host, port)
    except (OSError, UnicodeError, TypeError) as error:
        if getattr(error, "errno", None) in _TAKEN:
            return None
        reason = str(getattr(error, "strerror", None) or error).partition(" (")[0]
        raise click.ClickException(f"Cannot serve on {host}, port {port}: {reason}.") from error


def _bind(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    return socket.create_server((host, port), family=family, dualstack_ipv6=host == "::")
