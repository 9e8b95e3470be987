"""The least that a write can cost: a bare Flask route that commits one row.

It is served by the app's own command, and commits through the app's own engine and pragmas.
"""

from pathlib import Path

from flask import Flask, request

from hosting.commands import run
from models.database.opening import open_database
from views.shared.host import Host


def create_app(folder: Path) -> Flask:
    app = Flask(__name__)
    app.extensions["host"] = Host()
    database = app.extensions["database"] = open_database(folder)
    with database.writing() as connection:
        connection.exec_driver_sql("CREATE TABLE note (id INTEGER PRIMARY KEY, body TEXT)")

    @app.get("/health")
    def health() -> str:
        return "ok"

    @app.post("/note")
    def note() -> str:
        with database.writing() as connection:
            body = request.form["body"]
            connection.exec_driver_sql("INSERT INTO note (body) VALUES (?)", (body,))
        return "ok"

    return app


if __name__ == "__main__":
    run(create_app)
