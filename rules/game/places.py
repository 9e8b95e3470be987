"""The places that are shown. The standings rank every seat, as stored results always have."""

from rules.game.standings import End, Fate, Standings


def shown_places(standings: Standings, *, is_over: bool) -> dict[int, int]:
    """By seat. Whoever played no round, and is not about to, has no place and leaves no gap."""
    played = {
        seat
        for row in standings.rounds
        for seat, cell in row.cells.items()
        if cell.total is not None and not cell.score.sat_out
    }
    # Paper has no rounds, and the round of a Rumino has only its maker's score.
    if not is_over or standings.end in (End.ON_PAPER, End.RUMINO):
        played |= set(range(len(standings.players))) - set(standings.seats(Fate.LEFT))
    every = standings.places
    return {seat: 1 + sum(every[other] < every[seat] for other in played) for seat in played}
