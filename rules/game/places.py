"""The places that are shown. The standings rank every seat, as stored results always have."""

from rules.game.standings import Fate
from rules.game.state import Game


def places(game: Game) -> dict[int, int]:
    """By seat, best first. Whoever played no round, and is not about to, has no place."""
    standings = game.standings
    played = {
        seat
        for row in standings.rounds
        for seat, cell in row.cells.items()
        if cell.total is not None and not cell.score.sat_out
    }
    # Paper has no rounds, and the round of a Rumino has only its maker's score.
    if game.paper_day or not game.is_over or standings.rumino_by is not None:
        played |= set(game.order) - set(standings.seats(Fate.LEFT))
    every = standings.places
    return {seat: every[seat] for seat in game.by_place if seat in played}
