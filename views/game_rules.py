"""Changing the house rules in mid-game. A change that moves anyone's fate is previewed first."""

from flask import Response, request, url_for

from rules.events import RulesChanged
from rules.house_rules import in_force
from rules.outlook import Preview, preview
from rules.ruleset import Ruleset
from views.support.house_rule_form import HouseRuleForm
from views.support.pages import go_to, page
from views.support.recording import attempt
from views.support.visit import game_screen, visit

screen = game_screen("game_rules")


@screen.route("/house-rules", methods=["GET", "POST"])
def show() -> Response:
    game = visit().game
    form, seen = HouseRuleForm(game.rules), Preview()
    if request.method == "POST" and (chosen := form.ruleset(game.rules)):
        change = _change(game.rules, chosen)
        seen = preview(game, change)
        moves_fates = seen.fates or change.apply(game).is_over != game.is_over
        is_agreed = not moves_fates or request.form.get("previewed") == str(chosen.limit)
        if is_agreed and attempt(form["faces"], change):
            return go_to(url_for("table.show"))
    return page(
        "game_rules.html", game=game, form=form, in_force=in_force(game.rules), preview=seen
    )


def _change(old: Ruleset, new: Ruleset) -> RulesChanged:
    return RulesChanged(
        faces=None if new.faces is old.faces else new.faces,
        limit=None if new.limit == old.limit else new.limit,
        buy_back=None if new.buy_back == old.buy_back else new.buy_back,
    )
