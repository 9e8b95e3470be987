"""Play again with other players or another game. Every screen follows, as after Play again."""

from flask import Response, request, url_for

from models.households.households import player_names
from models.households.starting import play_again, same_again
from rules.variants.games import GAMES
from views.home.home import earlier_rules
from views.home.new_game_form import MOST_CHIPS, LineUp, NewGameForm, form_page, sent_line_up
from views.shared.current import database, store
from views.shared.forms import refusal_beside
from views.shared.guards import limit_new_games
from views.shared.offered import games_of
from views.shared.pages import go_to
from views.shared.visit import game_screen, link_values, visit

screen = game_screen("next_game")


@screen.route("/next-game", methods=["GET", "POST"])
def show() -> Response:
    """A guest is shown none of the household's other players or rules."""
    row, household = visit().row, visit().household
    same = same_again(store(), row.id)
    games = GAMES | games_of(household)
    form = NewGameForm(games, [same.rules, *earlier_rules(household, games)])
    line_up = sent_line_up(form) if request.method == "POST" else LineUp.of(same)
    if chosen := form.started(line_up):
        limit_new_games()
        with refusal_beside(form.name):
            following = play_again(store(), row.id, visit().level, chosen)
            return go_to(url_for("table.show", **link_values(following)))
    others = player_names(database(), household.id, MOST_CHIPS) if household else []
    known = (*others, *visit().game.taken_names)
    follows = f"{row.uid} {visit().moment}"
    return form_page("home/next_game.html", form, line_up, known, follows=follows)
