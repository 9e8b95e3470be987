"""The number of each player's colour, which they keep in every game of a household."""

from collections.abc import Iterable

from sqlalchemy import Connection, select
from sqlmodel import col

from models.tables import Player


def colours_with(
    connection: Connection,
    household_id: int | None,
    newcomers: Iterable[str],
    only: Iterable[str] = (),
) -> dict[str, int]:
    """By folded name, for the household's players and then for any of these who are new."""
    query = select(col(Player.folded), col(Player.colour)).order_by(col(Player.colour))
    if among := list(only):
        query = query.where(col(Player.folded).in_(among))
    known = connection.execute(query.where(col(Player.household_id) == household_id))
    colours = {player.folded: player.colour for player in known}
    for name in newcomers:
        colours.setdefault(name, max(colours.values(), default=-1) + 1)
    return colours
