"""Printouts for the table: a blank score sheet for each game, and the rules on one page."""

from flask import Blueprint, Response, abort, request, url_for

from rules.variants.ruleset import Family, Ruleset
from views.rule_book.examples import rules_page
from views.shared.offered import offered_games
from views.shared.pages import page
from views.shared.visit import game_screen, visit

screen = Blueprint("printouts", __name__, url_prefix="/printouts")
in_game = game_screen("printouts_in_game", watchable=True)

_PLAYERS = range(2, 13)
_USUAL_PLAYERS = 6


@screen.get("")
def show() -> Response:
    return page(
        "rule_book/printouts/list.html", games=offered_games(), choices=_PLAYERS, players=_players()
    )


@screen.get("/sheet/<game>")
def blank_sheet(game: str) -> Response:
    rules = offered_games().get(game) or abort(404)
    return rules_page("printouts/sheet", rules, players=_players())


@screen.get("/rules")
def rules_card() -> Response:
    key = request.args.get("game")
    rules = (offered_games().get(key) or abort(404)) if key else None
    return _card(rules, back=url_for("printouts.show"))


@in_game.get("/rules-card", endpoint="rules_card")
def rules_card_for_game() -> Response:
    return _card(visit().game.rules, back=url_for("rule_book_in_game.for_game"))


def _card(rules: Ruleset | None, back: str) -> Response:
    """With no rules given, the first three games share a card."""
    if rules and not rules.has_cards:
        abort(404)
    card = "contract_card" if rules and rules.family is Family.CONTRACT else "card"
    return rules_page(f"printouts/{card}", rules, back=back)


def _players() -> int:
    asked = request.args.get("players", str(_USUAL_PLAYERS))
    return int(asked) if asked in map(str, _PLAYERS) else abort(404)
