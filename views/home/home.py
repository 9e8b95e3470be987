"""Home: the games in progress, and the form for a new one."""

from flask import Blueprint, Response, g, request, url_for

from models.games.recent import games_in_progress, last_of_each_kind
from models.games.unreadable import UnreadableGame
from models.households.households import home_is_taken, player_names
from models.households.starting import same_again, start_game
from models.tables import Household
from rules.game.events.course import rematch
from rules.game.state import Game
from rules.variants.ruleset import Ruleset
from rules.wording.previews import result
from views.home.new_game_form import MOST_CHIPS, LineUp, NewGameForm, form_page, sent_line_up
from views.shared.clock import known_zone
from views.shared.current import database, store
from views.shared.forms import refusal_beside
from views.shared.guards import limit_new_games
from views.shared.households import current_household, household_to_save_in, remember
from views.shared.offered import offered_games
from views.shared.pages import go_to, page
from views.shared.recording import submission
from views.shared.visit import link_values

screen = Blueprint("home", __name__)

_GAMES_SHOWN = 2


@screen.get("/")
def show() -> Response:
    if household := current_household():
        # Browsers shorten a cookie's life, so each visit renews it.
        remember(household)
    return _home(_form())


@screen.post("/")
def edit() -> Response:
    form = _form()
    line_up = sent_line_up(form)
    if started := form.started(line_up):
        limit_new_games()
        zone = known_zone(request.form.get("time_zone", ""))
        with refusal_beside(form.name):
            owner, row = start_game(database(), household_to_save_in(), started, submission(), zone)
            remember(owner)
            return go_to(url_for("table.show", **link_values(row)))
    return _home(form, line_up)


@screen.get("/menu")
def menu() -> Response:
    return page("home/menu.html", household=current_household())


def _form() -> NewGameForm:
    games = offered_games()
    return NewGameForm(games, earlier_rules(current_household(), games))


def earlier_rules(household: Household | None, games: dict[str, Ruleset]) -> list[Ruleset]:
    """Of the household's last game of each kind, newest first. Removed own rules stay away."""
    latest = last_of_each_kind(database(), household.id) if household else []
    earlier = [same_again(store(), game_id).rules for game_id in latest if _readable(game_id)]
    kinds = {rules.game for rules in games.values()}
    return [rules for rules in earlier if rules.game in kinds or not rules.is_own]


def _readable(game_id: int) -> Game | None:
    """A damaged game is named on the page, and keeps nobody from starting another."""
    try:
        return store().log(game_id).game
    except UnreadableGame as error:
        g.setdefault("unreadable", {})[game_id] = str(error)
        return None


def _home(form: NewGameForm, sent: LineUp | None = None) -> Response:
    household = current_household()
    most = None if "all" in request.args else _GAMES_SHOWN
    rows = games_in_progress(database(), household.id, most and most + 1) if household else []
    games = [(row, game) for row in rows[:most] if (game := _readable(row.id))]
    known = player_names(database(), household.id) if household else []
    latest = last_of_each_kind(database(), household.id) if household else []
    last = _readable(latest[0]) if latest else None
    # While that game goes on nobody is seated, so that a stray tap cannot start it twice.
    same = LineUp.of(rematch(last)) if last and last.is_over else LineUp()
    same.names = [name for name in same.names if name in known]
    return form_page(
        "home/home.html",
        form,
        sent or same,
        known[:MOST_CHIPS],
        in_progress=[(row, link_values(row), game, result(game)) for row, game in games],
        has_more=rows != rows[:most],
        unreadable=g.get("unreadable", {}).values(),
        follows=f"{latest[:1]} {same.names}",
        household=household,
        is_newcomer=household is None and home_is_taken(database()),
    )
