"""The summary of a game."""

from flask import Response

from rules.outlook import result
from views.support.pages import page
from views.support.visit import game_screen, visit

screen = game_screen("summary", watchable=True)


@screen.get("/summary")
def show() -> Response:
    return page("summary.html", game=visit().game, result=result(visit().game))
