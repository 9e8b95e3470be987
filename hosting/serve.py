"""Serves the app with waitress until Ctrl-C or SIGTERM."""

import logging
import signal
import socket
import sys
from contextlib import closing, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

import waitress
from flask import Flask

from hosting import ports, settings
from hosting.announce import announce, served_addresses
from hosting.awake import awake_during_games
from hosting.running import is_served, marked_as_served
from models.database.opening import Database
from models.households.households import home_household

# A phone may open six. macOS allows a process 256 open files, and Windows can watch 512.
CONNECTIONS = 200 if sys.platform == "darwin" else 500
# Well past the largest import, so that the app is the one to name the limit.
LARGEST_BODY = 256 * 1024 * 1024


def serve(app: Flask, folder: Path, host: str, port: int | None) -> None:
    database: Database = app.extensions["database"]
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, signal.default_int_handler)
    # Closing the terminal's window is a stop too, unless it was started under nohup.
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) == signal.SIG_DFL:
        signal.signal(signal.SIGHUP, signal.default_int_handler)
    # A second server started by mistake must not move the first one's port for good.
    first = not is_served(folder)
    with (
        suppress(KeyboardInterrupt),
        marked_as_served(folder),
        closing(database),
        ports.listen(host, port, folder, remember=first) as listener,
        awake_during_games(database),
    ):
        bound_host, bound_port = listener.getsockname()[:2]
        served = partial(served_addresses, bound_host)
        app.extensions["host"] = replace(app.extensions["host"], addresses=served)
        announce(bound_host, bound_port, home_household(database).key, folder)
        _run(app, listener)


def _run(app: Flask, listener: socket.socket) -> None:
    logging.getLogger("waitress").addFilter(_without_path)
    # Several phones asking in the same instant are no cause for a warning.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    waitress.serve(
        app,
        sockets=[listener],
        connection_limit=CONNECTIONS,
        # A phone that leaves the Wi-Fi never closes its connections.
        channel_timeout=30,
        max_request_body_size=LARGEST_BODY,
        clear_untrusted_proxy_headers=not settings.proxies(),
        _quiet=True,
    )


def _without_path(record: logging.LogRecord) -> bool:
    """Waitress names the path of a request that fails, and a path holds a key."""
    what, serving, _path = str(record.msg).partition(" while serving ")
    if serving:
        record.msg = f"{what} while serving a request"
    return True
