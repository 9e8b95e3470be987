"""Tells whoever started the server where to find it."""

import io
import os
import sys
import threading
import webbrowser
from pathlib import Path

import click
import segno

from hosting import network
from hosting.data_folder import games_elsewhere

_EVERY_ADDRESS = {"0.0.0.0", "::"}


def announce(host: str, port: int, key: str, folder: Path) -> None:
    address = phone_address(host, port)
    if not sys.stdout.isatty():
        # This goes into a log, where a household's key does not belong.
        click.echo(address)
        return
    link = household_link(address, key)
    click.echo(f"Baashek is ready at {address}")
    if _reaches_phones(host):
        click.echo("Scan this with a phone on the same Wi-Fi:")
    else:
        click.echo("Only this computer can reach that address.")
    click.echo(f"\n{qr_code(link)}\n\n{link}\n")
    for other in served_addresses(host)[1:]:
        click.echo(f"If phones cannot open it, try {household_link(_address(other, port), key)}")
    click.echo("A phone that starts without this link gets a household of its own.")
    for more in games_elsewhere(folder):
        click.echo(f'There are other games in {more}. To open those, start with --data "{more}".')
    click.echo(f"The games are kept in {folder}. Press Ctrl-C to stop.")
    if _has_desktop():
        local = _address("localhost" if host in _EVERY_ADDRESS else host, port)
        # Some browsers do not return until they are closed.
        opening = (household_link(local, key),)
        threading.Thread(target=webbrowser.open, args=opening, daemon=True).start()


def served_addresses(host: str) -> list[str]:
    """Those at which a phone may find a server that listens on `host`."""
    return [own for own in network.addresses() if host in _EVERY_ADDRESS or host == own]


def phone_address(host: str, port: int) -> str:
    if host in _EVERY_ADDRESS:
        host = next(iter(network.addresses()), "localhost")
    return _address(host, port)


def household_link(address: str, key: str) -> str:
    return f"{address.rstrip('/')}/h/{key}"


def qr_code(link: str) -> str:
    drawing = io.StringIO()
    segno.make_qr(link, error="L").terminal(drawing, border=2, compact=True)
    # The blocks are the light squares, so a light theme would otherwise turn the code inside out.
    lines = drawing.getvalue().splitlines()
    return "\n".join(click.style(line, fg="bright_white", bg="black") for line in lines)


def _address(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _reaches_phones(host: str) -> bool:
    if host in _EVERY_ADDRESS:
        return bool(network.addresses())
    return host != "::1" and not host.startswith("127.")


def _has_desktop() -> bool:
    if "SSH_CONNECTION" in os.environ:
        return False
    screen = os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
    return bool(screen) or sys.platform in {"win32", "darwin"}
