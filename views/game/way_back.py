"""Where a form leads that both the menu and the score screen open."""

from flask import request, url_for

from views.shared.visit import visit


def way_back() -> str:
    game = visit().game
    if request.values.get("back") == "score" and not game.is_over:
        return url_for("score.show", number=game.play.number)
    return url_for("table.show")
