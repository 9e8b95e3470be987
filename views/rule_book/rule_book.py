"""The rules of each game, on their own or as one table plays them."""

from flask import Blueprint, Response, abort, request, url_for

from rules.game.state import Game
from rules.variants.games import FIRST_GAMES
from rules.variants.house_rules import HOUSE_RULES
from rules.variants.ruleset import Family, Ruleset
from rules.wording.chosen_rules import rules_to_list
from views.rule_book.examples import rules_to_picture
from views.shared.offered import offered_games
from views.shared.pages import page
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
    return _rule_book(game.rules, game, back=url_for("table.show"), card=card, others={})


@screen.get("/rules")
def show() -> Response:
    key, games = request.args.get("game"), offered_games()
    if key and key not in FIRST_GAMES:
        card = url_for("printouts.rules_card", game=key)
        rules = games.get(key) or abort(404)
        return _rule_book(rules, None, back=url_for("rule_book.show"), card=card, others={})
    card = url_for("printouts.rules_card", faces=rules_to_picture()["faces"])
    others = {key: rules for key, rules in games.items() if key not in FIRST_GAMES}
    return _rule_book(None, None, back=url_for("home.show"), card=card, others=others)


def _rule_book(rules: Ruleset | None, game: Game | None, **values: object) -> Response:
    return page(
        "rule_book/rule_book.html",
        rules=rules,
        game=game,
        order=_CHAPTERS[rules.family] if rules else _WHOLE_BOOK,
        usual=FIRST_GAMES,
        house_rules=HOUSE_RULES,
        in_force=rules_to_list(rules) if rules else [],
        **values,
        **rules_to_picture(rules),
    )
