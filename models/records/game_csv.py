"""A game's score sheet as rows, in which each player's column adds up to their total."""

from collections import Counter
from collections.abc import Iterator, Mapping

from models.records.spreadsheet import Row, as_text
from rules.game.sheet import Why
from rules.game.standings import AdjustmentRow, MoveRow, RoundRow
from rules.game.state import Game
from rules.variants.ruleset import Call

_ENDED = {
    None: "went out",
    Call.KNOCK: "knocked",
    Call.GIN: "went gin",
    Call.RUMINO: "made a Rumino",
}


def sheet_rows(game: Game) -> Iterator[Row]:
    """Whatever is struck out on the sheet is left out."""

    def line(first: str | int | None, by_seat: Mapping[int, int], *words: str) -> Row:
        return [first, *map(by_seat.get, game.order), *map(as_text, words)]

    yield ["Round", *(as_text(game.names[seat]) for seat in game.order), "Dealer", "Notes"]
    totals, never_in = Counter[int](), set()
    for row in game.standings.rows:
        if not row.counts:
            # Whoever joined a game that turns out to have been over never had a total in it.
            if isinstance(row, MoveRow) and row.move.why is Why.JOINED:
                never_in.add(row.move.seat)
            continue
        if isinstance(row, RoundRow):
            points = {seat: c.score.points for seat, c in row.cells.items() if c.total is not None}
            yield line(row.round.number, points, game.names[row.round.dealer], _notes(game, row))
        elif isinstance(row, AdjustmentRow):
            made = row.adjustment
            points, reason = {made.seat: made.points}, f": {made.reason}" if made.reason else ""
            kind = "bonus" if game.rules.cost(made.points) < 0 else "penalty"
            yield line(None, points, "", f"{game.names[made.seat]}'s {kind}{reason}")
        else:
            move = row.move
            # What takes a player to the total that they come in on.
            points = {move.seat: move.total - totals[move.seat]} if move.comes_in else {}
            why = Why.CAME_BACK if move.why is Why.RETURNED else move.why
            yield line(None, points, "", f"{game.names[move.seat]} {why.value}")
        totals.update(points)
    seats = (seat for seat in game.order if seat not in never_in)
    yield line("Total", {seat: game.total(seat) for seat in seats}, "", "")
    if game.is_over and not game.is_abandoned:
        yield line("Place", game.places, "", "")


def _notes(game: Game, row: RoundRow) -> str:
    cells = [(game.names[seat], cell) for seat, cell in row.cells.items() if cell.total is not None]
    scores = [(name, cell.score) for name, cell in cells]
    enders = [(name, score) for name, score in scores if score.ended_round(game.rules)]
    others = [(name, score) for name, score in scores if not score.ended_round(game.rules)]
    notes = [
        *(f"{name} {_ENDED[score.call]}" for name, score in enders),
        *(f"{name} went down" for name, score in others if score.down),
        *(f"{name}'s score was kept anyway" for name, score in scores if score.kept),
        *(f"{name} sat out" for name, score in scores if score.sat_out),
        *(f"{name} was eliminated" for name, cell in cells if cell.eliminated),
        *(["Scored as it lay"] if row.round.as_it_lies else []),
    ]
    return ". ".join(notes)
