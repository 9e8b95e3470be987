"""The rules of both games."""

from flask import Response

from views.support.pages import page
from views.support.visit import game_screen

screen = game_screen("rule_book", watchable=True)


@screen.get("/rules")
def for_game() -> Response:
    return page("error.html", title="Rules", message="", kept=None)
