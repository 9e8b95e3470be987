"""How phones reach this computer, and whether one has."""

import time
from ipaddress import ip_address
from urllib.parse import urlsplit

from flask import Flask, current_app, request

from views.shared.host import host

_RECENT_SECONDS = 600


def install(app: Flask) -> None:
    app.before_request(_note_visitor)


def is_on_the_computer() -> bool:
    return _is_loopback(request.remote_addr) or request.remote_addr in host().addresses()


def a_phone_has_connected(within: float = _RECENT_SECONDS) -> bool:
    seen = current_app.extensions.get("phone_seen")
    return seen is not None and time.monotonic() - seen < within


def address_for_phones() -> str:
    """A page opened on localhost must still show a code that a phone can use."""
    here = urlsplit(request.host_url)
    if offered := addresses_to_offer():
        return f"{here.scheme}://{offered[0]}{f':{here.port}' if here.port else ''}"
    return request.host_url.rstrip("/")


def addresses_to_offer() -> list[str]:
    """On localhost the computer's own, with the one that was chosen first. Otherwise none."""
    name = urlsplit(request.host_url).hostname
    own = host().addresses() if name == "localhost" or _is_loopback(name) else []
    return sorted(own, key=lambda address: address != request.args.get("at"))


def _note_visitor() -> None:
    """Not at every poll, since listing the computer's addresses takes a moment."""
    if not a_phone_has_connected(within=10) and not is_on_the_computer():
        current_app.extensions["phone_seen"] = time.monotonic()


def _is_loopback(name: str | None) -> bool:
    try:
        address = ip_address(name or "")
    except ValueError:
        return False
    return address.is_loopback or address.is_unspecified
