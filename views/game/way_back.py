"""Where a form leads that both the menu and the score screen open."""

from flask import request, url_for

from views.shared.visit import visit


def way_back() -> str:
    """`back` is "score", or the number of a round that is being corrected."""
    game = visit().game
    if 1 <= (number := request.values.get("back", 0, int)) < game.play.number:
        return url_for("correction.show", number=number)
    if request.values.get("back") == "score" and not game.is_over:
        return url_for("score.show", number=game.play.number)
    return url_for("table.show")
