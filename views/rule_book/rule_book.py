"""The rules of each game, on their own or as one table plays them."""

from flask import Blueprint, Response, abort, request, url_for

from rules.variants.games import FIRST_GAMES
from rules.variants.house_rules import HOUSE_RULES
from rules.variants.ruleset import Family, Ruleset
from views.rule_book.examples import asked_faces, rules_page
from views.shared.offered import offered_games
from views.shared.visit import game_screen, visit

screen = Blueprint("rule_book", __name__)
in_game = game_screen("rule_book_in_game", watchable=True)

_CHAPTERS = {
    Family.LUMINESE: ("luminese", "every_game", "phrases"),
    Family.RUMINO: ("rumino", "every_game"),
    Family.CONTRACT: ("contract", "every_game"),
    Family.SCORE_ONLY: ("score_only",),
}
_WHOLE_BOOK = ("luminese", "rumino", "every_game", "house_rules", "own_way", "phrases")


@in_game.get("/rules")
def for_game() -> Response:
    game = visit().game
    # A printed page may show its address, so that must not be one that can write.
    card = url_for("printouts_in_game.rules_card", access="w", key=visit().row.watch_key)
    return _book(game.rules, game=game, back=url_for("table.show"), card=card)


@screen.get("/rules")
def show() -> Response:
    key, games = request.args.get("game"), offered_games()
    if key and key not in FIRST_GAMES:
        rules, card = games.get(key) or abort(404), url_for("printouts.rules_card", game=key)
        return _book(rules, game=None, back=url_for("rule_book.show"), card=card)
    card = url_for("printouts.rules_card", faces=asked_faces())
    others = {key: rules for key, rules in games.items() if key not in FIRST_GAMES}
    return _book(None, game=None, back=url_for("home.show"), card=card, others=others)


def _book(rules: Ruleset | None, **values: object) -> Response:
    values["order"] = _CHAPTERS[rules.family] if rules else _WHOLE_BOOK
    return rules_page("rule_book", rules, usual=FIRST_GAMES, house_rules=HOUSE_RULES, **values)
