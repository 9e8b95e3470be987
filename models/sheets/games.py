"""Gathers a sheet's rows into games. Every row is either used or named in a note."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date
from itertools import groupby, pairwise

from models.sheets.columns import Holds, Layout, Sheet, heading, is_header
from models.sheets.values import date_in, is_absent, is_date, score_in
from rules.errors import Refused, Unreadable
from rules.language import _
from rules.reading.language import plain
from rules.reading.saying import quoted

_SUMS = {"total", "totals", "sum", "sums", "subtotal", "totale", "totali", "suma", "summe"}
_SUMS |= {"average", "averages", "avg", "mean", "wins", "overall", "media"}
_SUMS |= {"somma", "vittorie", "totales", "promedio", "victorias"}
# Fewer scores than this may rise all the way by chance.
_SURELY_RUNNING = 8


@dataclass
class SheetGame:
    """Players are known by their column, or on a sheet with a row a player, by the name in it."""

    rows: list[int] = field(default_factory=list)
    day: date | None = None
    # The last date before it, for those who write each date only once.
    day_above: date | None = None
    title: str = ""
    winner: str = ""
    totals: dict[str, int] = field(default_factory=dict)
    rounds: list[dict[str, int]] = field(default_factory=list)
    is_summed: bool = False
    places: dict[str, int] = field(default_factory=dict)
    is_spoilt: bool = False
    # The rounds, or the players in them, that it has had. Meeting one again begins a new game.
    seen: set[tuple[str, str]] = field(default_factory=set)


class Gathering:
    """`players` are the columns that hold scores."""

    def __init__(self, sheet: Sheet, layout: Layout, players: list[int], day_first: bool) -> None:
        self._sheet, self._layout, self._day_first = sheet, layout, day_first
        self._players = [sheet.columns[Holds.TOTAL]] if layout is Layout.PLAYERS else players
        labels = [label for label, __ in groupby(sheet.cells(sheet.columns.get(Holds.GAME)))]
        # Some count their games from 1 on every evening.
        self._counts_anew = len(set(labels)) < max(len(labels), 2)
        names = [name for name, __ in groupby(self._name(row) for __, row in sheet.rows)]
        self._is_sorted_by_name = layout is Layout.PLAYERS and len(set(names)) == len(names)
        self._turns: Counter[object] = Counter()
        self._day: date | None = None
        self._open: dict[object, SheetGame] = {}
        self._last: tuple[object, str] = (None, "")
        self._sums: Counter[str] = Counter()
        self.games: list[SheetGame] = []
        self.notes: list[tuple[int, str]] = []
        for number, row in sheet.rows:
            if self._is_another_header(row):
                note = _("It is another header, so the rows from here on are left out.")
                self.notes.append((number, note))
                break
            self._take(number, row)
        self.games = [game for game in self.games if not game.is_spoilt]
        self.has_running_totals = layout is Layout.ROUNDS and _only_rise(self.games)
        if self.has_running_totals:
            for game in self.games:
                game.totals = {key: n for scores in game.rounds for key, n in scores.items()}

    def _take(self, number: int, row: list[str]) -> None:
        others = (cell for column, cell in enumerate(row) if column not in self._players)
        label = next(filter(None, others), "")
        status = self._sheet.cell(row, Holds.STATUS)
        day = self._sheet.cell(row, Holds.DATE)
        is_blank = all(is_absent(row[column]) for column in self._players)
        if day or (is_blank and is_date(label)):
            self._day = None
            with suppress(Refused):
                self._day = date_in(day or label, self._day_first)
        if is_blank:
            if day or is_date(label):
                self._last = None, day or label
            # Translators: “It” is a row of a spreadsheet, here and in the notes that follow.
            self.notes.append((number, _("It has no scores.")))
        elif status in ("playing", "abandoned", "second version"):
            self.notes.append((number, _("Its game is marked %(status)s.", status=quoted(status))))
        elif heading(label) is Holds.PLACE and self.games:
            self.games[-1].places = {player: place for player, place in self._figures(row) if place}
        elif self._is_sums(row, label):
            # The CSV of a game from paper has nothing but its totals and places.
            if not self.games and len(self._sheet.rows) <= 2:
                self.games.append(SheetGame([number], totals=dict(self._scores(row))))
            else:
                self.notes.append((number, _("It sums up other rows.")))
                if self.games and dict(self._figures(row)) == self.games[-1].totals:
                    self.games[-1].is_summed = True
        else:
            self._add(number, row)

    def _add(self, number: int, row: list[str]) -> None:
        sheet, game = self._sheet, self._game_of(row)
        game.rows.append(number)
        try:
            if cell := sheet.cell(row, Holds.DATE):
                day = date_in(cell, self._day_first)
                game.day = game.day or day
            game.rounds.append(dict(self._scores(row)))
            for player, points in game.rounds[-1].items():
                game.totals[player] = game.totals.get(player, 0) + points
                self._sums[player] += points
                at = score_in(sheet.cell(row, Holds.PLACE))
                if at and self._layout is Layout.PLAYERS:
                    game.places[player] = at
        except Refused as refusal:
            game.is_spoilt = True
            more = "" if self._layout is Layout.GAMES else _("Its whole game is left out.")
            self.notes.append((number, f"{refusal} {more}".rstrip()))
        game.title = game.title or sheet.cell(row, Holds.TITLE).removeprefix("'")
        game.winner = sheet.cell(row, Holds.WINNER) or game.winner

    def _game_of(self, row: list[str]) -> SheetGame:
        label, day, title = (
            self._sheet.cell(row, h) for h in (Holds.GAME, Holds.DATE, Holds.TITLE)
        )
        if day and self._day and Holds.ROUND in self._sheet.columns:
            # Each round may have its own time.
            day = str(self._day)
        last_key, last_day = self._last
        # People write a date or a number only where it changes.
        if not label and day in ("", last_day) and last_key and not title:
            key = last_key
        else:
            key = (label, (day or last_day) if self._counts_anew or not label else "", title)
        self._last = key, day or last_day
        turn = self._sheet.cell(row, Holds.ROUND), self._name(row)
        if self._is_sorted_by_name:
            # Each player's second row of an evening is of its second game.
            self._turns[key, turn] += 1
            key = key, self._turns[key, turn]
        game = self._open.get(key)
        # A numbered round after a row of sums shows that they were only the sums so far.
        is_over = game and (turn in game.seen if any(turn) else game.is_summed and not label)
        if game is None or self._layout is Layout.GAMES or is_over:
            game = self._open[key] = SheetGame(day_above=self._day)
            self.games.append(game)
        game.seen.add(turn)
        return game

    def _name(self, row: list[str]) -> str:
        is_by_player = self._layout is Layout.PLAYERS
        return self._sheet.cell(row, Holds.PLAYER).removeprefix("'") if is_by_player else ""

    def _figures(self, row: list[str]) -> Iterator[tuple[str, int | None]]:
        for column in self._players:
            if not is_absent(row[column]):
                yield self._name(row) or str(column), score_in(row[column])

    def _scores(self, row: list[str]) -> list[tuple[str, int]]:
        if any(score_in(cell) is not None for cell in row[len(self._sheet.header) :]):
            raise Unreadable(_("It has more scores than the header has names."))
        if self._layout is Layout.PLAYERS and not self._name(row):
            raise Unreadable(_("It has a score but no player."))
        for column in self._players:
            if not is_absent(row[column]) and score_in(row[column]) is None:
                cell, under = quoted(row[column]), quoted(self._sheet.header[column])
                raise Unreadable(
                    _("%(cell)s under %(heading)s is not a whole number.", cell=cell, heading=under)
                )
        return [(player, points or 0) for player, points in self._figures(row)]

    def _is_sums(self, row: list[str], label: str) -> bool:
        sheet = self._sheet
        is_remark = " " in label and label == sheet.cell(row, Holds.OTHER)
        labels = [sheet.cell(row, holds) for holds in (Holds.ROUND, Holds.GAME, Holds.PLAYER)]
        for cell in labels if is_remark else [label, *labels]:
            if not _SUMS.isdisjoint(plain(cell).replace(":", " ").split()[:2]):
                return True
        lacks_round = Holds.ROUND in sheet.columns and not any(map(str.isdecimal, labels[0]))
        if label and not lacks_round:
            return False
        figures, last = dict(self._figures(row)), self.games[-1] if self.games else SheetGame()
        is_of_all = len(self.games) > 1 and figures == dict(self._sums)
        return is_of_all or (len(last.rows) > 1 and figures == last.totals)

    def _is_another_header(self, row: list[str]) -> bool:
        names = [row[column] for column in self._players if row[column] in self._sheet.header]
        is_like_it = any(a == b != "" for a, b in zip(row, self._sheet.header, strict=False))
        return len([*filter(None, names)]) > 1 or (is_like_it and is_header(row))


def _only_rise(games: list[SheetGame]) -> bool:
    """Whether the rows hold running totals, and not each round's own points."""
    steps = [
        after[player] - before[player]
        for game in games
        for before, after in pairwise(game.rounds)
        for player in before.keys() & after.keys()
    ]
    is_rising = len(steps) >= _SURELY_RUNNING and min(steps) >= 0 and any(steps)
    return is_rising and not any(game.is_summed for game in games)
