"""Where everything goes on the chart of running totals.

Positions are percentages of the plot, from its top left. The plot can so take any width
while its labels keep the size of the text around them.
"""

from dataclasses import dataclass
from math import ceil, floor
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


@dataclass(frozen=True)
class Trace:
    """One player's line. It breaks where they sat rounds out."""

    seat: int
    strokes: list[list[Point]]
    markers: list[Point]
    label_y: float

    @property
    def end(self) -> Point:
        return self.strokes[-1][-1]


@dataclass(frozen=True)
class Chart:
    traces: list[Trace]
    rounds: list[Tick]
    totals: list[Tick]
    limit: Tick | None
    lines: int  # Of type, in the plot's height. chart.css sizes the type to suit.


class _Total(NamedTuple):
    round: int
    points: int


@dataclass(frozen=True)
class _Scale:
    rounds: int
    low: int
    high: int

    def x(self, number: int) -> float:
        return round(100 * number / self.rounds, 2)

    def y(self, points: int) -> float:
        return round(100 * (self.high - points) / (self.high - self.low), 2)

    def point(self, total: _Total) -> Point:
        return Point(self.x(total.round), self.y(total.points))


def chart(game: Game) -> Chart | None:
    """None until a round is saved."""
    if not game.standings.rounds_counted:
        return None
    runs = _running_totals(game)
    scale = _scale(game, [total.points for own in runs.values() for run in own for total in run])
    limit = Tick(game.rules.limit, scale.y(game.rules.limit)) if game.rules.has_limit else None
    rounds = _round_ticks(scale)
    seats = sorted(runs, key=lambda seat: -runs[seat][-1][-1].points)
    lines = 9 if len(seats) < 9 else 13
    heights = spread([scale.y(runs[seat][-1][-1].points) for seat in seats], 100 / lines)
    traces = [
        _trace(seat, [[*map(scale.point, run)] for run in runs[seat]], rounds, height)
        for seat, height in zip(seats, heights, strict=True)
    ]
    return Chart(traces, rounds, _total_ticks(scale, limit, 100 / lines), limit, lines)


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


def _trace(seat: int, strokes: list[list[Point]], rounds: list[Tick], label_y: float) -> Trace:
    """Markers stand at the numbered rounds, and wherever a stroke begins or ends."""
    numbered = {tick.at for tick in rounds}
    markers = [
        point
        for stroke in strokes
        for point in stroke
        if point.x in numbered or (point.x and point in (stroke[0], stroke[-1]))
    ]
    return Trace(seat, strokes, markers, label_y)


def _scale(game: Game, totals: list[int]) -> _Scale:
    limit = game.rules.limit if game.rules.has_limit else 0
    low, high = min(totals), max(*totals, limit)
    headroom = ceil((high - low) / 25) or 10
    return _Scale(game.standings.rounds_counted, low, high + headroom)


def _round_ticks(scale: _Scale) -> list[Tick]:
    step = _step(scale.rounds, _MOST_ROUND_STEPS if scale.rounds < 100 else _MOST_WIDE_ROUND_STEPS)
    return [Tick(number, scale.x(number)) for number in range(step, scale.rounds + 1, step)]


def _total_ticks(scale: _Scale, limit: Tick | None, line: float) -> list[Tick]:
    """The limit has a label of its own, and the others give way to it."""
    step = _step(scale.high - scale.low, _MOST_TOTAL_STEPS)
    steps = range(ceil(scale.low / step), floor(scale.high / step) + 1)
    ticks = [Tick(number * step, scale.y(number * step)) for number in steps]
    return [tick for tick in ticks if limit is None or abs(tick.at - limit.at) >= line]


def _step(span: int, most: int) -> int:
    """The smallest round number that covers the span in so many steps."""
    step = 1
    while 5 * step * most < span:
        step *= 10
    return next(step * times for times in (1, 2, 5) if step * times * most >= span)
