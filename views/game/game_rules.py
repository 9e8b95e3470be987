"""Changing the house rules in mid-game. A change that moves anyone's fate is previewed first."""

from dataclasses import replace
from typing import Any

from flask import Response, flash, request, url_for

from rules.errors import Outdated
from rules.game.events import RulesChanged
from rules.game.second_chance import second_chances
from rules.game.state import Game, Play
from rules.variants.house_rules import in_force
from rules.variants.ruleset import Ruleset
from rules.wording.previews import Preview, changed_fates, preview
from views.shared.forms import chosen_timing, sent_number
from views.shared.house_rule_form import HouseRuleForm
from views.shared.pages import go_to, page
from views.shared.recording import attempt, record
from views.shared.visit import game_screen, visit

screen = game_screen("game_rules")


@screen.route("/house-rules", methods=["GET", "POST"])
def show() -> Response:
    game = visit().game
    form, seen, outcome = HouseRuleForm(game.rules), Preview(), ""
    if request.method == "POST" and (chosen := form.ruleset(game.rules)):
        change = _change(game.rules, chosen)
        seen, after = preview(game, change), change.apply(game)
        outcome = f"{_standing(game)} {_standing(after)}"
        moves_fates = seen.fates or after.is_over != game.is_over
        is_agreed = not moves_fates or request.form.get("previewed") == outcome
        timed = replace(change, timing=chosen_timing("timing", game))
        if is_agreed and attempt(form["faces"], timed):
            return go_to(url_for("table.show"))
    values = {"in_force": in_force(game.rules), "preview": seen, "previewed": outcome}
    return page("game/game_rules.html", game=game, form=form, **values)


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
            news.append(f"{after.name(after.dealer)} deals round {after.play.number}.")
        flash(" ".join(news))
    elif not game.limit_was_reviewed:
        raise Outdated("The game has moved on. Change the limit from the menu.")
    return go_to(url_for("table.show"))


def _standing(game: Game) -> str:
    """The facts that a preview tells of. If they change, it is shown again."""
    players = [(each.fate.name, each.last_round, each.total) for each in game.standings.players]
    return f"{players} {game.is_over} {game.dealer}"


def _change(now: Ruleset, chosen: Ruleset) -> RulesChanged:
    """Only what this page changed, since another phone may have changed the rest."""
    changed: dict[str, Any] = {
        rule.name: rule.value(chosen)
        for rule in in_force(now)
        if rule.changes_mid_game and rule.word(chosen) != request.form[f"was-{rule.name}"]
    }
    return RulesChanged(**changed)
