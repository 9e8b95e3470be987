"""The app as a computer serves it: with its data folder, addresses, gzip, backups and proxy."""

from pathlib import Path

from flask import Flask
from flask_compress import Compress
from werkzeug.middleware.proxy_fix import ProxyFix

from hosting import network, settings
from hosting.advice import advising
from hosting.backup_thread import Backups
from hosting.data_folder import data_folder, secret_key
from models.database.opening import open_database
from views import build_app
from views.shared.host import Host


def create_app(data: str | Path | None = None, database_url: str | None = None) -> Flask:
    folder, proxies = data_folder(data), settings.proxies()
    url = database_url or settings.database_url()
    with advising(folder, url):
        database = open_database(folder, url)
    # After the database, since a key without one is a sign that it was lost.
    key = secret_key(folder)
    backups = Backups(database, folder)
    app = build_app(database, key, Host(network.addresses, backups=backups.state))
    # A page that shows progress must reach the phone piece by piece.
    app.config.update(COMPRESS_STREAMS=False, COMPRESS_ALGORITHM="gzip", COMPRESS_MIN_SIZE=200)
    Compress(app)
    # Started by the first request, so that the thread runs in the process that serves.
    app.before_request(backups.start)
    if proxies:
        app.wsgi_app = ProxyFix(app.wsgi_app, x_for=proxies, x_proto=1)  # type: ignore[method-assign]
    return app
