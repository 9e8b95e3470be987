"""Totals, eliminations and places, worked out line by line from the score sheet.

Nothing here is remembered between corrections: a changed sheet is simply read again from
the top, and whatever no longer counts is kept as a struck-out cell.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import Enum, auto

from rules.game.scores import Score
from rules.game.sheet import Adjustment, Line, Move, Round, Why
from rules.variants.ruleset import Ending, Ruleset


class Fate(Enum):
    PLAYING = auto()
    ELIMINATED = auto()
    LEFT = auto()
    # Missed rounds on an elimination that has since been corrected away.
    AWAY = auto()


class End(Enum):
    RUMINO = auto()
    LAST_ROUND = auto()
    LIMIT_REACHED = auto()
    LAST_LEFT = auto()
    ON_PAPER = auto()


@dataclass(frozen=True, slots=True)
class Standing:
    total: int = 0
    fate: Fate = Fate.PLAYING
    last_round: int = 0
    # How often they have bought back in and, at their own pace, how many contracts they have made.
    bought_back: int = 0
    completed: int = 0

    @property
    def is_alive(self) -> bool:
        return self.fate in (Fate.PLAYING, Fate.AWAY)


@dataclass(frozen=True, slots=True)
class Cell:
    """`total` is the running total, or None where the score is struck out."""

    score: Score
    total: int | None = None
    eliminated: bool = False
    # At their own pace, how many contracts they had made before it.
    completed: int = 0


@dataclass(frozen=True, slots=True)
class RoundRow:
    round: Round
    cells: Mapping[int, Cell]
    counts: bool
    # Who was in the game when the round began.
    playing: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class MoveRow:
    move: Move
    counts: bool


@dataclass(frozen=True, slots=True)
class AdjustmentRow:
    """`total` is the running total, or None where the line is struck out."""

    adjustment: Adjustment
    # Among the game's adjustments, from 0.
    index: int
    total: int | None

    @property
    def counts(self) -> bool:
        return self.total is not None


@dataclass(frozen=True, slots=True)
class Standings:
    players: tuple[Standing, ...]
    rows: tuple[RoundRow | MoveRow | AdjustmentRow, ...] = ()
    rounds_counted: int = 0
    end: End | None = None
    rumino_by: int | None = None
    adjustments: int = 0
    # A game from paper has no rounds to work its places out from.
    written_places: tuple[int, ...] = ()
    highest_wins: bool = False

    @property
    def rounds(self) -> list[RoundRow]:
        return [row for row in self.rows if isinstance(row, RoundRow)]

    @property
    def anything_kept(self) -> bool:
        scores = (cell.score.kept for row in self.rounds for cell in row.cells.values())
        return any(scores) or any(row.round.as_it_lies for row in self.rounds)

    @property
    def anyone_sat_out(self) -> bool:
        return any(cell.score.sat_out for row in self.rounds for cell in row.cells.values())

    def seats(self, fate: Fate) -> tuple[int, ...]:
        return tuple(seat for seat, player in enumerate(self.players) if player.fate is fate)

    @property
    def places(self) -> tuple[int, ...]:
        """For every seat, as stored results have them. Equals share a place: 1, 1, 3."""
        if self.written_places:
            return self.written_places
        merits = [self._merit(seat) for seat in range(len(self.players))]
        return tuple(1 + sum(other < merit for other in merits) for merit in merits)

    def shown_places(self, *, is_over: bool) -> dict[int, int]:
        """Whoever played no round, and is not about to, has no place and leaves no gap."""
        cells = (each for row in self.rounds for each in row.cells.items())
        played = {seat for seat, cell in cells if cell.total is not None and not cell.score.sat_out}
        # Paper has no rounds, and the round of a Rumino has only its maker's score.
        if not is_over or self.end in (End.ON_PAPER, End.RUMINO):
            played |= set(range(len(self.players))) - set(self.seats(Fate.LEFT))
        every = self.places
        return {seat: 1 + sum(every[other] < every[seat] for other in played) for seat in played}

    def _merit(self, seat: int) -> tuple[int, ...]:
        player = self.players[seat]
        cost = -player.total if self.highest_wins else player.total
        if seat == self.rumino_by:
            return (0,)
        if player.fate is Fate.PLAYING or (player.is_alive and self.end is End.LAST_LEFT):
            return 1, -player.completed, cost
        return 2, -player.last_round, -player.completed, cost


def read_sheet(starters: int, lines: tuple[Line, ...], rules: Ruleset) -> Standings:
    standings = Standings((Standing(),) * starters, highest_wins=rules.highest_wins)
    for line in lines:
        standings = after(standings, line, rules)
    return standings


def after(before: Standings, line: Line, rules: Ruleset) -> Standings:
    if isinstance(line, Round):
        return _after_round(before, line, rules)
    if isinstance(line, Adjustment):
        return _after_adjustment(before, line)
    if line.why is Why.OVER_LIMIT and before.players[line.seat].total < rules.limit:
        return before
    return _after_move(before, line, rules)


def _after_adjustment(before: Standings, adjustment: Adjustment) -> Standings:
    """It eliminates nobody by itself: the limit is looked at when the round is saved."""
    players, total = list(before.players), None
    player = players[adjustment.seat]
    if player.is_alive and not before.end:
        total = player.total + adjustment.points
        players[adjustment.seat] = replace(player, total=total)
    row = [AdjustmentRow(adjustment, before.adjustments, total)] if adjustment.points else []
    rows, count = (*before.rows, *row), before.adjustments + 1
    return replace(before, players=tuple(players), rows=rows, adjustments=count)


def _after_round(before: Standings, played: Round, rules: Ruleset) -> Standings:
    cells = {seat: Cell(score) for seat, score in played.scores.items()}
    if before.end:
        return replace(before, rows=(*before.rows, RoundRow(played, cells, False, ())))
    players = list(before.players)
    alive = [seat for seat, player in enumerate(players) if player.is_alive]
    rumino_by = played.rumino_by if played.rumino_by in alive else None
    # A Rumino adds no points, even once a correction has struck it out.
    for seat in [seat for seat in alive if played.rumino_by in (None, seat)]:
        if seat not in played.scores:
            players[seat] = replace(players[seat], fate=Fate.AWAY)
            continue
        score = _as_counted(played.scores[seat], played, alive, rules)
        total = players[seat].total + score.points
        out = rules.eliminates and total >= rules.limit and rumino_by is None
        fate = Fate.ELIMINATED if out else Fate.PLAYING
        cells[seat] = Cell(score, total, out, players[seat].completed)
        moves_on = rules.own_pace and (score.down or score.ended_round(rules))
        completed = players[seat].completed + moves_on
        players[seat] = Standing(total, fate, played.number, players[seat].bought_back, completed)
    row = RoundRow(played, cells, True, before.seats(Fate.PLAYING))
    end = End.RUMINO if rumino_by is not None else _end(players, played.number, rules)
    rows = (*before.rows, row)
    counted = replace(before, players=tuple(players), rows=rows, rounds_counted=played.number)
    return replace(counted, end=end, rumino_by=rumino_by)


def _as_counted(score: Score, played: Round, alive: list[int], rules: Ruleset) -> Score:
    """Sitting out costs the highest score of those that count."""
    if not score.sat_out or rules.sitting_out_is_free:
        return score
    others = (played.scores[seat].points for seat in alive if seat in played.scores)
    return replace(score, points=max(0, *others))


def _end(players: list[Standing], number: int, rules: Ruleset) -> End | None:
    alive = [player for player in players if player.is_alive]
    has_made_all = rules.own_pace and any(p.completed == len(rules.contracts) for p in players)
    if number == rules.last_round or has_made_all:
        return End.LAST_ROUND
    if rules.ending is Ending.FIRST_TO_LIMIT and any(p.total >= rules.limit for p in alive):
        return End.LIMIT_REACHED
    return End.LAST_LEFT if len(alive) < 2 else None


def _after_move(before: Standings, move: Move, rules: Ruleset) -> Standings:
    players = list(before.players)
    if move.why is Why.JOINED:
        # Someone who joined a game that turns out to have been over never played in it.
        players.append(Standing(move.total, Fate.LEFT))
    player = players[move.seat]
    moved = None if before.end else _moved(player, move, before, rules)
    if moved is None:
        is_nobodys_doing = move.why in (Why.CAME_BACK, Why.OVER_LIMIT)
        rows = before.rows if is_nobodys_doing else (*before.rows, MoveRow(move, False))
        struck = replace(before, players=tuple(players), rows=rows)
        needless = move.why is Why.BOUGHT_BACK and player.fate is Fate.AWAY
        return _after_move(struck, replace(move, why=Why.CAME_BACK), rules) if needless else struck
    players[move.seat] = moved
    end = End.LAST_LEFT if sum(player.is_alive for player in players) < 2 else None
    row = MoveRow(replace(move, total=moved.total), True)
    return replace(before, players=tuple(players), rows=(*before.rows, row), end=end)


def _moved(player: Standing, move: Move, before: Standings, rules: Ruleset) -> Standing | None:
    """The player after the move, or None if it no longer applies to them."""
    if move.why is Why.JOINED:
        earliest = min((other.completed for other in before.players if other.is_alive), default=0)
        return Standing(move.total, last_round=before.rounds_counted, completed=earliest)
    if move.why is Why.LEFT and player.is_alive:
        return replace(player, fate=Fate.LEFT)
    may_buy = player.fate is Fate.ELIMINATED and (move.may_repeat or not player.bought_back)
    if move.why is Why.BOUGHT_BACK and may_buy:
        times = player.bought_back + 1
        return replace(player, fate=Fate.PLAYING, total=move.total, bought_back=times)
    if move.why is Why.OVER_LIMIT and player.is_alive:
        return replace(player, fate=Fate.ELIMINATED)
    if (move.why, player.fate) in ((Why.CAME_BACK, Fate.AWAY), (Why.RETURNED, Fate.LEFT)):
        total = player.total if move.keeps_total else max(player.total, move.total, key=rules.cost)
        return replace(player, fate=Fate.PLAYING, total=total)
    return None
