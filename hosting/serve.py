"""Serves the app with waitress until Ctrl-C or SIGTERM."""

import gc
import logging
import signal
import socket
import sys
from contextlib import closing, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from cachetools.func import ttl_cache
from flask import Flask
from waitress.server import BaseWSGIServer, create_server

from hosting import ports, settings
from hosting.announce import announce, served_addresses
from hosting.awake import awake_during_games
from hosting.connections import LARGEST_BODY, Channel, Threads, answer_until_stopped
from hosting.presence import is_served, marked_as_served
from hosting.server_app import ADDRESS_SECONDS
from models.database.opening import Database
from models.households.households import home_household

THREADS = 8
CONNECTIONS = 1000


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
        served = ttl_cache(ttl=ADDRESS_SECONDS)(partial(served_addresses, bound_host))
        app.extensions["host"] = replace(app.extensions["host"], addresses=served)
        announce(bound_host, bound_port, home_household(database).key, folder)
        _run(app, listener)


def _run(app: Flask, listener: socket.socket) -> None:
    logging.getLogger("waitress").addFilter(_without_path)
    sockets: dict[int, Any] = {}
    threads = Threads(THREADS)
    server = create_server(
        app,
        map=sockets,
        sockets=[listener],
        _dispatcher=threads,
        connection_limit=_connection_limit(),
        recv_bytes=64 * 1024,
        # A phone that leaves the Wi-Fi never closes its connections.
        channel_timeout=30,
        cleanup_interval=10,
        max_request_body_size=LARGEST_BODY,
        clear_untrusted_proxy_headers=not settings.proxies(),
    )
    assert isinstance(server, BaseWSGIServer), "there is one socket"
    server.channel_class = Channel
    # Searching the imported code for garbage would stall every phone for tens of milliseconds.
    gc.freeze()
    with closing(server):
        answer_until_stopped(threads, sockets)


def _connection_limit() -> int:
    if sys.platform == "win32":
        # Windows has only select(), which takes 512 sockets.
        return 500
    import resource

    # macOS allows a process 256 open files unless it asks for more.
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = 2 * CONNECTIONS
    if soft == resource.RLIM_INFINITY or soft >= wanted:
        return CONNECTIONS
    allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
    resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))
    return allowed // 2


def _without_path(record: logging.LogRecord) -> bool:
    """Waitress names the path of a request that fails, and a path holds a key."""
    what, serving, _path = str(record.msg).partition(" while serving ")
    if serving:
        record.msg = f"{what} while serving a request"
    return True
