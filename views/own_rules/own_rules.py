"""Making, changing, copying and removing a household's own rules."""

from flask import Blueprint, Response, abort, flash, request, url_for

from models.games.recent import games_in_progress
from models.households import kept_rules as kept
from rules.errors import Outdated, Refused
from rules.game.edited_rules import differences
from rules.language import _
from rules.names import isolated
from rules.variants.own_rules import BASES, OwnRules, base_of, renamed
from rules.variants.ruleset import Ruleset
from rules.wording.chosen_rules import chosen_rules
from views.own_rules.in_play import apply_edit, offers
from views.own_rules.own_rules_form import OwnRulesForm
from views.shared.current import database
from views.shared.forms import add_error
from views.shared.guards import limit_new_games
from views.shared.households import current_household, join_household, require_household
from views.shared.offered import own_games, own_key
from views.shared.pages import go_to, page
from views.shared.visit import link_values

screen = Blueprint("own_rules", __name__, url_prefix="/own-rules")


@screen.get("")
def show() -> Response:
    return page(
        "own_rules/list.html",
        kept=_kept(),
        removed=_kept(removed=True),
        bases=BASES,
        own_key=own_key,
        chosen_rules=chosen_rules,
    )


@screen.route("/from/<game>", methods=["GET", "POST"])
def copy(game: str) -> Response:
    if request.method == "POST":
        return _edit(OwnRulesForm(request.form), None)
    own = own_games()
    first = (BASES | own).get(game) or abort(404)
    if not first.is_own:
        # Translators: the name suggested for a family's own copy of any game.
        first = renamed(OwnRules.of(first).onto(first), _("Our %(game)s", game=first.title))
    return _page(OwnRulesForm.showing(renamed(first, kept.free_name(first.title, own.values()))))


@screen.route("/<int:number>", methods=["GET", "POST"])
def edit(number: int) -> Response:
    require_household()
    if request.method == "POST":
        return _edit(OwnRulesForm(request.form), number)
    rules = _kept().get(number) or abort(404, _("Those rules have been removed."))
    return _page(OwnRulesForm.showing(rules, seen=kept.rules_mark(rules)))


@screen.route("/<int:number>/in-play", methods=["GET", "POST"])
def in_play(number: int) -> Response:
    household, edited = require_household(), request.args.getlist("edited")
    rules = _kept().get(number) or abort(404, _("Those rules have been removed."))
    if request.method == "POST":
        rows = {row.uid: row for row in games_in_progress(database(), household.id, None)}
        row = rows.get(request.form.get("game", ""))
        if row is None or row.kind != rules.game:
            raise Outdated(_("That game is no longer being played, so nothing was changed."))
        if apply_edit(row, rules, edited):
            waits = any(each.offer.changes for each in offers(rules, edited))
            return go_to(
                _offer(number, edited) if waits else url_for("table.show", **link_values(row))
            )
    home = url_for("home.show", game=own_key(number))
    if not (games := list(offers(rules, edited))):
        return go_to(home)
    values = {"home": home, "here": _offer(number, edited)}
    return page("own_rules/in_play.html", rules=rules, games=games, **values)


@screen.post("/<int:number>/remove")
def remove(number: int) -> Response:
    if rules := _kept().get(number):
        flash(_("%(game)s is removed. The games played by it stay.", game=isolated(rules.title)))
    kept.remove_rules(database(), require_household(), number)
    return go_to(url_for("own_rules.show"))


@screen.post("/<int:number>/bring-back")
def bring_back(number: int) -> Response:
    kept.bring_back_rules(database(), require_household(), number)
    return go_to(url_for("own_rules.show"))


def _edit(form: OwnRulesForm, number: int | None) -> Response:
    if "tap" in request.form:
        form.rearrange(request.form["tap"])
    elif rules := form.own_rules():
        limit_new_games()
        edited = differences(_kept().get(number or 0, rules), rules)
        try:
            number = kept.keep_rules(database(), join_household(), rules, number, form.seen.data)
        except Outdated as refusal:
            form.problem = str(refusal)
            form.seen.data = kept.rules_mark(_kept().get(number or 0, rules))
        except Refused as refusal:
            add_error(form.name, str(refusal))
        else:
            if edited and any(offers(rules, edited)):
                return go_to(_offer(number, edited))
            flash(_("%(game)s is kept, and chosen below.", game=isolated(rules.title)))
            return go_to(url_for("home.show", game=own_key(number)))
    return _page(form)


def _offer(number: int, edited: list[str]) -> str:
    return url_for("own_rules.in_play", number=number, edited=edited)


def _page(form: OwnRulesForm) -> Response:
    return page("own_rules/edit.html", form=form, base=base_of(form.shown))


def _kept(removed: bool = False) -> dict[int, Ruleset]:
    household = current_household()
    return kept.kept_rules(database(), household.id, removed) if household else {}
