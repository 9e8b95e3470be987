"""A game's score sheet as rows, in which each player's column adds up to their total."""

from collections.abc import Iterator, Mapping

from models.records.spreadsheet import Row, as_text
from rules.game.sheet import Move, Why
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
    yield ["Round", *(as_text(game.names[seat]) for seat in game.order), "Dealer", "Notes"]
    totals = dict.fromkeys(game.order, 0)
    # Whoever joined a game that turns out to have been over never had a total in it.
    struck = [
        row.move for row in game.standings.rows if isinstance(row, MoveRow) and not row.counts
    ]
    never_in = {move.seat for move in struck if move.why is Why.JOINED}
    for row in game.standings.rows:
        if not row.counts:
            continue
        if isinstance(row, RoundRow):
            points = {seat: c.score.points for seat, c in row.cells.items() if c.total is not None}
            dealer = game.names[row.round.dealer]
            yield _row(game, row.round.number, points, dealer, _notes(game, row))
        elif isinstance(row, AdjustmentRow):
            line = row.adjustment
            points, reason = {line.seat: line.points}, f": {line.reason}" if line.reason else ""
            kind = "bonus" if game.rules.cost(line.points) < 0 else "penalty"
            yield _row(game, None, points, notes=f"{game.names[line.seat]}'s {kind}{reason}")
        else:
            move, points = row.move, _step(row.move, totals)
            why = Why.CAME_BACK if move.why is Why.RETURNED else move.why
            yield _row(game, None, points, notes=f"{game.names[move.seat]} {why.value}")
        totals |= {seat: totals[seat] + added for seat, added in points.items()}
    yield _row(
        game, "Total", {seat: game.total(seat) for seat in game.order if seat not in never_in}
    )
    if game.is_over and not game.is_abandoned:
        yield _row(game, "Place", game.places)


def _row(
    game: Game,
    heading: str | int | None,
    figures: Mapping[int, int],
    dealer: str = "",
    notes: str = "",
) -> Row:
    return [heading, *map(figures.get, game.order), as_text(dealer), as_text(notes)]


def _step(move: Move, totals: Mapping[int, int]) -> dict[int, int]:
    """What takes a player to the total that they come in on."""
    return {move.seat: move.total - totals[move.seat]} if move.comes_in else {}


def _notes(game: Game, row: RoundRow) -> str:
    counted = [(game.names[seat], c) for seat, c in row.cells.items() if c.total is not None]
    notes = [
        *(
            f"{name} {_ENDED[c.score.call]}"
            for name, c in counted
            if c.score.ended_round(game.rules)
        ),
        *(
            f"{name} went down"
            for name, c in counted
            if c.score.down and not c.score.ended_round(game.rules)
        ),
        *(f"{name}'s score was kept anyway" for name, cell in counted if cell.score.kept),
        *(f"{name} sat out" for name, cell in counted if cell.score.sat_out),
        *(f"{name} was eliminated" for name, cell in counted if cell.eliminated),
        *(["Scored as it lay"] if row.round.as_it_lies else []),
    ]
    return ". ".join(notes)
