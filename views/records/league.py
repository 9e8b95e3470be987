"""The league table of a season, for the screen and for printing."""

from flask import Blueprint, Response

from models.households.players import listed_players
from models.records.league import league
from views.records.seasons import between, choose
from views.shared.current import database
from views.shared.households import require_household
from views.shared.pages import page

screen = Blueprint("league", __name__)


@screen.get("/league")
def show() -> Response:
    household = require_household()
    choice = choose(household.id)
    return page(
        "records/league.html",
        choice=choice,
        household_id=household.id,
        league=league(listed_players(database(), household.id), choice.outcomes),
        played=between(choice.days[0], choice.days[-1]).title if choice.days else "",
    )
