"""Changing the house rules, the card values and the rounds still to come in mid-game."""

from dataclasses import replace
from typing import Any

from flask import Response, flash, request, url_for

from rules.errors import Outdated
from rules.game.events import RulesChanged
from rules.game.second_chance import second_chances
from rules.game.state import Play
from rules.language import _
from rules.variants.house_rules import in_force
from rules.variants.ruleset import Ruleset
from rules.wording.previews import changed_fates
from views.game.play_change_form import PlayChangeForm
from views.game.way_back import way_back
from views.shared.agreeing import to_agree_to
from views.shared.forms import chosen_timing, sent_number
from views.shared.house_rule_form import HouseRuleForm
from views.shared.pages import go_to, page
from views.shared.recording import attempt, record
from views.shared.visit import game_screen, visit

screen = game_screen("game_rules")


@screen.route("/house-rules", methods=["GET", "POST"])
def show() -> Response:
    game = visit().game
    form, question = HouseRuleForm(game.rules), None
    if request.method == "POST" and (chosen := form.ruleset(game.rules)):
        change = _change(game.rules, chosen)
        question = to_agree_to(visit().log, change)
        timed = replace(change, timing=chosen_timing("timing", game))
        if not question and attempt(form["faces"], timed):
            return go_to(url_for("table.show"))
    rules = in_force(game.rules)
    return page("game/game_rules.html", game=game, form=form, in_force=rules, question=question)


@screen.route("/cards-and-rounds", methods=["GET", "POST"])
def play() -> Response:
    game = visit().game
    game.require_going_on()
    if not game.rules.has_cards:
        return go_to(url_for("game_rules.show"))
    form = PlayChangeForm(game)
    if "tap" in request.form:
        form.rearrange(request.form["tap"])
    elif request.method == "POST" and (change := form.change()) and attempt(form.points, change):
        return go_to(way_back())
    return page("game/cards_and_rounds.html", game=game, form=form, back=way_back())


@screen.post("/second-chance")
def second_chance() -> Response:
    """It is offered straight after a round, before the next deal, and has no preview."""
    game = visit().game
    is_current = sent_number("round") == game.play.number
    # A turn that has been passed meanwhile does not take the offer back.
    offered = second_chances(replace(game, play=Play(game.play.number))) if is_current else {}
    if change := offered.get(request.form.get("change", "")):
        record(change, quietly=True)
        after = visit().game
        news = [change.tell(game), *changed_fates(game, after)]
        if after.dealer != game.dealer and not after.is_over:
            name, number = after.name(after.dealer), after.play.number
            news.append(_("%(name)s deals round %(round)s.", name=name, round=number))
        flash(" ".join(news))
    elif not game.limit_was_reviewed:
        raise Outdated(_("The game has moved on. Change the limit from the menu."))
    return go_to(url_for("table.show"))


def _change(now: Ruleset, chosen: Ruleset) -> RulesChanged:
    """Only what this page changed, since another phone may have changed the rest."""
    changed: dict[str, Any] = {
        rule.name: rule.value(chosen)
        for rule in in_force(now)
        if rule.changes_mid_game and rule.word(chosen) != request.form[f"was-{rule.name}"]
    }
    return RulesChanged(**changed)
