"""Where everything goes on the chart of running totals.

Positions are percentages of the plot, from its top left. The plot can so take any width
while its labels keep the size of the text around them.
"""

from itertools import count
from math import ceil
from statistics import fmean
from typing import NamedTuple

from rules.game.standings import AdjustmentRow, RoundRow
from rules.game.state import Game

_MOST_TOTAL_STEPS = 6
_MOST_ROUND_STEPS = 7
_MOST_WIDE_ROUND_STEPS = 4  # For round numbers of three digits.


class Point(NamedTuple):
    x: float
    y: float


class Tick(NamedTuple):
    value: int
    at: float


class Trace(NamedTuple):
    """One player's line. It breaks where they sat rounds out."""

    seat: int
    strokes: list[list[Point]]
    markers: list[Point]
    label_y: float

    @property
    def end(self) -> Point:
        return self.strokes[-1][-1]


class Chart(NamedTuple):
    traces: list[Trace]
    rounds: list[Tick]
    totals: list[Tick]
    limit: Tick | None
    lines: int  # Of type, in the plot's height. chart.css sizes the type to suit.


class _Total(NamedTuple):
    round: int
    points: int


def chart(game: Game) -> Chart | None:
    """None until a round is saved."""
    if not (played := game.standings.rounds_counted):
        return None
    runs, limit = _running_totals(game), game.rules.limit if game.rules.has_limit else 0
    totals = [total.points for own in runs.values() for run in own for total in run]
    low, high = min(totals), max(*totals, limit)
    high += ceil((high - low) / 25) or 10

    def x(number: int) -> float:
        return round(100 * number / played, 2)

    def y(points: int) -> float:
        return round(100 * (high - points) / (high - low), 2)

    most = _MOST_ROUND_STEPS if played < 100 else _MOST_WIDE_ROUND_STEPS
    rounds = [Tick(number, x(number)) for number in _steps(0, played, most) if number]
    lines = 9 if len(runs) < 9 else 13
    # The limit has a label of its own, and the others give way to it.
    levels = [
        Tick(points, y(points))
        for points in _steps(low, high, _MOST_TOTAL_STEPS)
        if not limit or abs(y(points) - y(limit)) >= 100 / lines
    ]
    ends = {seat: own[-1][-1].points for seat, own in runs.items()}
    seats = sorted(ends, key=lambda seat: -ends[seat])
    heights = spread([y(ends[seat]) for seat in seats], 100 / lines)
    traces = []
    for seat, height in zip(seats, heights, strict=True):
        strokes = [[Point(x(number), y(points)) for number, points in run] for run in runs[seat]]
        traces.append(Trace(seat, strokes, _markers(strokes, rounds), height))
    return Chart(traces, rounds, levels, Tick(limit, y(limit)) if limit else None, lines)


def spread(wanted: list[float], line: float) -> list[float]:
    """Heights for labels, given from the top down, as near as they can be without touching.

    Labels that would touch form a block, which is centred on what its members want.
    """
    blocks: list[list[float]] = []
    for height in wanted:
        block = [height]
        while blocks and _stacked(block, line)[0] - _stacked(blocks[-1], line)[-1] < line:
            block = blocks.pop() + block
        blocks.append(block)
    return [round(height, 2) for block in blocks for height in _stacked(block, line)]


def _stacked(block: list[float], line: float) -> list[float]:
    span, half = (len(block) - 1) * line, line / 2
    first = min(max(fmean(block) - span / 2, half), 100 - half - span)
    return [first + place * line for place in range(len(block))]


def _running_totals(game: Game) -> dict[int, list[list[_Total]]]:
    """By seat, the unbroken runs of totals."""
    runs = {seat: [[_Total(0, 0)]] for seat in range(game.starters)}
    number = 0
    for row in (row for row in game.standings.rows if row.counts):
        if isinstance(row, RoundRow):
            number = row.round.number
            for seat, cell in row.cells.items():
                if cell.total is not None:
                    runs[seat][-1].append(_Total(number, cell.total))
        elif isinstance(row, AdjustmentRow):
            # A step straight up or down, before the round that it counts with.
            runs[row.adjustment.seat][-1].append(_Total(number, row.total or 0))
        elif row.move.comes_in:
            own = runs.setdefault(row.move.seat, [])
            if not own or own[-1][-1].round < number:
                own.append([])
            own[-1].append(_Total(number, row.move.total))
    return runs


def _markers(strokes: list[list[Point]], rounds: list[Tick]) -> list[Point]:
    """They stand at the numbered rounds, and wherever a stroke begins or ends."""
    numbered = {tick.at for tick in rounds}
    return [
        point
        for stroke in strokes
        for point in stroke
        if point.x in numbered or (point.x and point in (stroke[0], stroke[-1]))
    ]


def _steps(low: int, high: int, most: int) -> range:
    """The multiples of the smallest round number that covers the span in so many steps."""
    round_numbers = (times * 10**power for power in count() for times in (1, 2, 5))
    step = next(step for step in round_numbers if step * most >= high - low)
    return range(ceil(low / step) * step, high + 1, step)
