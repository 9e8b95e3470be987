"""A player's colour and initials, which are the same on every screen of a household."""

from collections.abc import Sequence
from typing import NamedTuple

from models.games.colours import colours_with
from rules.initials import initials
from rules.names import folded
from views.shared.current import database

# base.css has a class for each.
COLOURS = 12


class Look(NamedTuple):
    colour: int
    initials: str


def looks(household_id: int | None, names: Sequence[str], only: Sequence[str] = ()) -> list[Look]:
    """For people who are shown together. Someone new gets the colour that they will keep.

    With `only`, any other name counts as new, so that a guest cannot try who is in the household.
    """
    with database().reading() as connection:
        everyone = colours_with(connection, household_id, map(folded, names), map(folded, only))
    letters = dict(zip(everyone, initials(list(everyone)), strict=True))
    usual = [everyone[folded(name)] % COLOURS for name in names]
    # In a household of more than twelve, the second of two alike borrows a colour that is free.
    free = (colour for colour in range(COLOURS) if colour not in usual)
    return [
        Look(next(free, colour) if colour in usual[:at] else colour, letters[folded(name)])
        for at, (name, colour) in enumerate(zip(names, usual, strict=True))
    ]
