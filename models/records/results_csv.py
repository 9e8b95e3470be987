"""Every game's result as rows, one for each player of each game."""

from collections.abc import Callable, Container, Iterable, Iterator
from datetime import datetime

from models.records.past_games import PastGame
from models.records.spreadsheet import Row, as_text
from models.tables import Status
from rules.variants.own_rules import filed_under

COLUMNS = (
    *("Number", "Date", "Time", "Game", "Status", "Player", "Place", "Won", "Total"),
    *("Rounds", "Went out", "Gins", "Ruminos"),
)
# In place of its status, so that a spreadsheet counts the game once, as the statistics do.
SECOND_VERSION = "second version"


def result_rows(
    games: Iterable[PastGame], uncounted: Container[int], local: Callable[[int, str], datetime]
) -> Iterator[Row]:
    """`uncounted` are second versions. `local` gives the time on the clock in a time zone."""
    yield COLUMNS
    for number, game in enumerate(games, 1):
        began = local(game.row.started_at, game.row.time_zone)
        day, time = began.date().isoformat(), None if game.row.on_paper else f"{began:%H:%M}"
        status = SECOND_VERSION if game.row.id in uncounted else game.row.status
        rules = filed_under(game.row.kind)
        about = (number, day, time, as_text(rules.title), status)
        for player in game.players:
            won = int(player.place == 1)
            outcome = (player.place, won) if status == Status.FINISHED else (None, None)
            ended = (player.went_out, player.gins, player.ruminos)
            counts = (player.rounds, *(ended if rules.has_cards else (None, None, None)))
            yield (*about, as_text(player.name), *outcome, player.total, *counts)
