"""Gathers a sheet's rows into games. Every row is either used or named in a note."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date
from itertools import groupby

from models.sheets.columns import Holds, Layout, Sheet, heading
from models.sheets.values import date_in, is_absent, score_in
from rules.errors import Refused, Unreadable
from rules.reading.language import plain
from rules.reading.saying import quoted

_SUMS = {"total", "totals", "sum", "sums", "subtotal", "totale", "totali", "suma", "summe"}
_SUMS |= {"average", "averages", "avg", "mean", "wins", "overall", "media"}


@dataclass
class SheetGame:
    """Players are known by their column, or on a sheet with a row a player, by the name in it."""

    rows: list[int] = field(default_factory=list)
    day: date | None = None
    title: str = ""
    winner: str = ""
    totals: dict[str, int] = field(default_factory=dict)
    places: dict[str, int] = field(default_factory=dict)
    is_spoilt: bool = False
    # The rounds, or the players in them, that it has had. Meeting one again begins a new game.
    seen: set[tuple[str, str]] = field(default_factory=set)


class Gathering:
    """`players` are the columns that hold scores."""

    def __init__(self, sheet: Sheet, layout: Layout, players: list[int], day_first: bool) -> None:
        self._sheet, self._layout, self._day_first = sheet, layout, day_first
        self._players = [sheet.columns[Holds.TOTAL]] if layout is Layout.PLAYERS else players
        labels = [label for label, _ in groupby(sheet.cells(sheet.columns.get(Holds.GAME)))]
        # Some count their games from 1 on every evening.
        self._counts_anew = len(set(labels)) < max(len(labels), 2)
        self._open: dict[object, SheetGame] = {}
        self._last: tuple[object, str] = (None, "")
        self._sums: Counter[str] = Counter()
        self.games: list[SheetGame] = []
        self.notes: list[tuple[int, str]] = []
        for number, row in sheet.rows:
            if self._is_another_header(row):
                self.notes.append(
                    (number, "It is another header, so the rows from here on are left out.")
                )
                break
            self._take(number, row)
        self.games = [game for game in self.games if not game.is_spoilt]

    def _take(self, number: int, row: list[str]) -> None:
        others = (cell for column, cell in enumerate(row) if column not in self._players)
        label = next(filter(None, others), "")
        status = self._sheet.cell(row, Holds.STATUS)
        if all(is_absent(row[column]) for column in self._players):
            self.notes.append((number, "It has no scores."))
        elif status in ("playing", "abandoned", "second version"):
            self.notes.append((number, f"Its game is marked {quoted(status)}."))
        elif heading(label) is Holds.PLACE and self.games:
            self.games[-1].places = {player: place for player, place in self._figures(row) if place}
        elif self._is_sums(row, label):
            # The CSV of a game from paper has nothing but its totals and places.
            if not self.games and len(self._sheet.rows) <= 2:
                self.games.append(SheetGame([number], totals=dict(self._scores(row))))
            else:
                self.notes.append((number, "It sums up other rows."))
        else:
            self._add(number, row)

    def _add(self, number: int, row: list[str]) -> None:
        sheet, game = self._sheet, self._game_of(row)
        game.rows.append(number)
        try:
            if cell := sheet.cell(row, Holds.DATE):
                day = date_in(cell, self._day_first)
                game.day = game.day or day
            for player, points in self._scores(row):
                game.totals[player] = game.totals.get(player, 0) + points
                self._sums[player] += points
                if self._layout is Layout.PLAYERS and (
                    at := score_in(sheet.cell(row, Holds.PLACE))
                ):
                    game.places[player] = at
        except Refused as refusal:
            game.is_spoilt = True
            more = "" if self._layout is Layout.GAMES else " Its whole game is left out."
            self.notes.append((number, f"{refusal}{more}"))
        game.title = game.title or sheet.cell(row, Holds.TITLE).removeprefix("'")
        game.winner = sheet.cell(row, Holds.WINNER) or game.winner

    def _game_of(self, row: list[str]) -> SheetGame:
        label, day, title = (
            self._sheet.cell(row, h) for h in (Holds.GAME, Holds.DATE, Holds.TITLE)
        )
        last_key, last_day = self._last
        # People write a date or a number only where it changes.
        if not label and day in ("", last_day) and last_key and not title:
            key = last_key
        else:
            key = (label, (day or last_day) if self._counts_anew or not label else "", title)
        self._last = key, day or last_day
        turn = self._sheet.cell(row, Holds.ROUND), self._name(row)
        game = self._open.get(key)
        if game is None or self._layout is Layout.GAMES or (any(turn) and turn in game.seen):
            game = self._open[key] = SheetGame()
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
            raise Unreadable("It has more scores than the header has names.")
        if self._layout is Layout.PLAYERS and not self._name(row):
            raise Unreadable("It has a score but no player.")
        for column in self._players:
            if not is_absent(row[column]) and score_in(row[column]) is None:
                under = quoted(self._sheet.header[column])
                raise Unreadable(f"{quoted(row[column])} under {under} is not a whole number.")
        return [(player, points or 0) for player, points in self._figures(row)]

    def _is_sums(self, row: list[str], label: str) -> bool:
        if label:
            return not _SUMS.isdisjoint(plain(label).replace(":", " ").split()[:2])
        figures, last = dict(self._figures(row)), self.games[-1] if self.games else SheetGame()
        is_of_all = len(self.games) > 1 and figures == dict(self._sums)
        return is_of_all or (len(last.rows) > 1 and figures == last.totals)

    def _is_another_header(self, row: list[str]) -> bool:
        names = [row[column] for column in self._players if row[column] in self._sheet.header]
        return len([*filter(None, names)]) > 1
