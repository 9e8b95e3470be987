"""Home: the games in progress, and the form for a new one."""

from dataclasses import dataclass, field

from flask import Blueprint, Response, g, make_response, render_template, request, url_for
from wtforms import RadioField

from models.games.recent import games_in_progress, last_of_each_kind
from models.games.starting import start_game
from models.games.unreadable import UnreadableGame
from models.households.households import home_is_taken, player_names
from models.tables import Household
from rules.errors import Refused
from rules.game.events import Started
from rules.game.events.course import games_for
from rules.game.state import Game
from rules.names import check_name, folded, tidy
from rules.variants.games import FIRST_GAMES, KNOCKOUT
from rules.variants.ruleset import MAX_PLAYERS, Ruleset
from rules.wording.previews import result
from views.shared.clock import known_zone
from views.shared.current import database, store, wants_fragment
from views.shared.forms import Line, add_error
from views.shared.house_rule_form import HouseRuleForm
from views.shared.households import current_household, household_to_save_in, remember
from views.shared.offered import offered_games
from views.shared.pages import go_to, page
from views.shared.recording import submission
from views.shared.visit import link_values
from views.site.guards import limit_new_games

screen = Blueprint("home", __name__)

_GAMES_SHOWN = 2
_CHIPS = 16


class NewGameForm(HouseRuleForm):
    game = RadioField("Game", validate_choice=False)
    name = Line("Name")

    def __init__(self, *earlier: Ruleset) -> None:
        """The newest of the earlier games that is still offered is chosen."""
        self.games = offered_games()
        keys = {rules.game: key for key, rules in self.games.items()}
        last = next(keys[rules.game] for rules in (*earlier, KNOCKOUT) if rules.game in keys)
        super().__init__(*(rules for rules in earlier if not rules.is_own), game=last)
        if self.game.data not in self.games:
            add_error(self.game, "That game is no longer on the list. Choose another.")

    @property
    def chosen(self) -> Ruleset:
        return self.games.get(self.game.data, KNOCKOUT)

    def rules_to_play(self) -> Ruleset | None:
        """A family's own rules bring their house rules with them."""
        if self.game.errors:
            return None
        return self.chosen if self.chosen.is_own else self.ruleset(self.chosen)


@dataclass
class LineUp:
    """The players so far. Until the table picks a dealer, the last one listed deals."""

    names: list[str] = field(default_factory=list)
    picked_dealer: str = ""

    @property
    def dealer(self) -> int:
        picked = self.picked_dealer in self.names
        return self.names.index(self.picked_dealer) if picked else len(self.names) - 1

    def add(self, name: str) -> None:
        check_name(name, self.names)
        if len(self.names) == MAX_PLAYERS:
            raise Refused(f"No game seats more than {MAX_PLAYERS} players.")
        self.names.append(name)

    def edit(self, action: str, name: str) -> None:
        if name not in self.names:
            return
        place = self.names.index(name)
        if action == "remove":
            self.names.remove(name)
        elif action == "earlier":
            self.names.insert(max(place - 1, 0), self.names.pop(place))
        elif action == "deals":
            self.picked_dealer = name


@screen.get("/")
def show() -> Response:
    household = current_household()
    if household:
        # Browsers shorten a cookie's life, so each visit renews it.
        remember(household)
    latest = last_of_each_kind(database(), household.id) if household else []
    earlier = [game.rules for game in map(_readable, latest) if game]
    return make_response(_render(NewGameForm(*earlier), LineUp(), household))


@screen.post("/")
def edit() -> Response:
    form, household = NewGameForm(), current_household()
    line_up = _line_up(form)
    if "start" not in request.form:
        return make_response(_render(form, line_up, household))
    rules = form.rules_to_play()
    if rules and not form.name.errors:
        limit_new_games()
        started = Started(rules, tuple(line_up.names), line_up.dealer)
        zone = known_zone(request.form.get("time_zone", ""))
        try:
            owner, row = start_game(database(), household_to_save_in(), started, submission(), zone)
        except Refused as refusal:
            add_error(form.name, str(refusal))
        else:
            remember(owner)
            return go_to(url_for("table.show", **link_values(row)))
    return page("home/home.html", **_values(form, line_up, household))


@screen.get("/menu")
def menu() -> Response:
    return page("home/menu.html", household=current_household())


def _line_up(form: NewGameForm) -> LineUp:
    """A name that is typed but not yet added joins too, so Start game never drops one."""
    line_up = LineUp(picked_dealer=request.form.get("dealer", ""))
    # Under htmx the name stays in its box, where it may still be half typed.
    name = "" if wants_fragment() else form.name.data
    typed = [name] if name or "add" in request.form else []
    form.name.data = ""
    for name in (*map(tidy, request.form.getlist("player")), *typed):
        try:
            line_up.add(name)
        except Refused as refusal:
            form.name.data, form.name.errors = name, [str(refusal)]
    for action in ("remove", "earlier", "deals"):
        for name in request.form.getlist(action):
            line_up.edit(action, name)
    return line_up


def _readable(game_id: int) -> Game | None:
    """A damaged game is named on the page, and keeps nobody from starting another."""
    try:
        return store().log(game_id).game
    except UnreadableGame as error:
        g.setdefault("unreadable", {})[game_id] = str(error)
        return None


def _render(form: NewGameForm, line_up: LineUp, household: Household | None) -> str:
    return render_template("home/home.html", **_values(form, line_up, household))


def _values(form: NewGameForm, line_up: LineUp, household: Household | None) -> dict[str, object]:
    rows = games_in_progress(database(), household.id, _GAMES_SHOWN) if household else []
    games = [(row, game) for row in rows if (game := _readable(row.id))]
    known = player_names(database(), household.id, _CHIPS) if household else []
    latest = last_of_each_kind(database(), household.id) if household else []
    seated = {folded(name): name for name in line_up.names}
    return {
        "form": form,
        "line_up": line_up,
        "first_games": FIRST_GAMES,
        "games_for": games_for,
        "chips": [(name, seated.get(folded(name))) for name in sorted(known, key=folded)],
        "in_progress": [(row, link_values(row), game, result(game)) for row, game in games],
        "unreadable": g.get("unreadable", {}).values(),
        "newest_game": latest[0] if latest else "",
        "household": household,
        "is_newcomer": household is None and home_is_taken(database()),
    }
