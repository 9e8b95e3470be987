"""Which households this browser belongs to. The cookie holds their keys, the current one first."""

import re

from flask import Response, abort, after_this_request, g, request

from models.households.households import create_household, home_household, households_with
from models.tables import Household
from rules.language import _
from views.shared.current import database
from views.shared.guards import YEARS
from views.shared.host import host

_COOKIE = "baashek_households"
_MOST = 50


def known_households() -> list[Household]:
    if "households" not in g:
        g.households = households_with(database(), _keys_in_cookie())
    known: list[Household] = g.households
    return known


def current_household() -> Household | None:
    return next(iter(known_households()), None)


def require_household() -> Household:
    return current_household() or abort(
        403,
        _("Only a household can open this. Scan the code on the computer, or start a game.")
        if host().other_phones
        else _("Only a household can open this. Import your games, or start a game."),
    )


def household_to_save_in() -> Household | None:
    """Only its link gives the home household, except on a phone that no stranger can reach."""
    return current_household() or (None if host().other_phones else home_household(database()))


def join_household() -> Household:
    """The current household. A stranger gets one of their own."""
    household = household_to_save_in()
    if household is None:
        with database().writing() as connection:
            household = create_household(connection)
    remember(household)
    return household


def remember(household: Household) -> None:
    """Make it the current household, keeping the others."""
    g.households = [household, *(other for other in known_households() if other.id != household.id)]
    # Cookies ignore ports, so a key that is unknown here may be another Baashek's.
    every = dict.fromkeys([*(known.key for known in g.households), *_keys_in_cookie()])
    keys = ".".join(list(every)[:_MOST])

    @after_this_request
    def set_cookie(response: Response) -> Response:
        response.set_cookie(
            _COOKIE, keys, max_age=YEARS, httponly=True, samesite="Lax", secure=request.is_secure
        )
        return response


def _keys_in_cookie() -> list[str]:
    return [key for key in request.cookies.get(_COOKIE, "").split(".") if is_key(key)][:_MOST]


def is_key(text: str) -> bool:
    """Anything else is turned away before it reaches the database."""
    return re.fullmatch(r"[A-Za-z0-9_-]{1,64}", text) is not None
