"""Finds a sheet's header, and what each column holds."""

import re
from collections import Counter
from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from itertools import pairwise, zip_longest
from statistics import median_low

from models.sheets.cells import Rows
from models.sheets.values import is_absent, is_date, score_in
from rules.errors import Unreadable
from rules.language import _
from rules.reading.language import plain

_HEADER_WITHIN = 60
_USUAL_ROUNDS = 4


class Holds(Enum):
    DATE = auto()
    GAME = auto()
    TITLE = auto()
    ROUND = auto()
    PLAYER = auto()
    TOTAL = auto()
    PLACE = auto()
    STATUS = auto()
    WINNER = auto()
    # Anything else that is no player, though it may be a number.
    OTHER = auto()


class Layout(StrEnum):
    GAMES = "games"
    ROUNDS = "rounds"
    PLAYERS = "players"


# A heading is known by its first word that is here. Earlier words win among columns.
_HEADINGS = {
    Holds.DATE: "date day played when timestamp data giorno fecha dia datum",
    Holds.GAME: "session match game number id no nr numero partita partida juego gioco spiel",
    Holds.ROUND: "round hand deal rd mano smazzata manche turno ronda runde",
    Holds.PLAYER: "player name who giocatore giocatrice nome jugador jugadora nombre spieler",
    Holds.TOTAL: "total score points result sum totale punti punteggio risultato puntos"
    " puntuacion puntaje resultado punkte",
    Holds.PLACE: "place rank position posto posizione puesto posicion platz",
    Holds.STATUS: "status",
    Holds.WINNER: "winner won vincitore vincitrice ganador ganadora sieger",
    Holds.OTHER: "dealer shuffle note notes comment comments remarks time start end year month week"
    " where location venue duration minutes rounds players went gins ruminos average loser margin"
    " index row unnamed diff difference mazziere commenti ora anno mese luogo durata"
    " repartidor notas comentarios hora ano mes lugar duracion",
}
_BY_WORD = {word: holds for holds, words in _HEADINGS.items() for word in words.split()}


@dataclass(frozen=True)
class Sheet:
    header: list[str]
    # With their numbers in the file, and as long as the header at least.
    rows: list[tuple[int, list[str]]]
    columns: dict[Holds, int]

    def cells(self, column: int | None) -> list[str]:
        return [] if column is None else [row[column] for __, row in self.rows if row[column]]

    def cell(self, row: list[str], holds: Holds) -> str:
        return row[self.columns[holds]] if holds in self.columns else ""

    def is_player(self, column: int) -> bool:
        cells = [cell for cell in self.cells(column) if not is_absent(cell)]
        name = self.header[column]
        # Such as "Ann total", beside "Ann".
        whose, __, what = name.rpartition(" ")
        is_extra = whose and whose.removesuffix("'s") in self.header and heading(what)
        is_free = name and heading(name) is None and not is_extra
        # Scores that cannot be read must be listed, and not pass for a column of notes.
        figures = sum(bool(re.match(r"[-−–+(=' ]*\d(?!\d?:)|=", cell)) for cell in cells)
        is_scored = 2 * figures >= len(cells) > 0
        return bool(is_free) and is_scored and column not in self.columns.values()

    @property
    def has_players(self) -> bool:
        players = sum(map(self.is_player, range(len(self.header))))
        return players > 1 or self.layout is Layout.PLAYERS

    @property
    def other_figures(self) -> list[int]:
        """The columns with numbers in them that do not tie rows together."""
        used = map(self.columns.get, (Holds.DATE, Holds.GAME, Holds.ROUND))
        free = sorted(set(range(len(self.header))) - set(used))
        return [at for at in free if any(score_in(cell) is not None for cell in self.cells(at))]

    @property
    def layout(self) -> Layout:
        if Holds.PLAYER in self.columns and Holds.TOTAL in self.columns:
            return Layout.PLAYERS
        days, day = Counter[str](), ""
        for __, row in self.rows:
            if re.search(r"\d", cell := self.cell(row, Holds.DATE)):
                day = cell
            if day:
                days[day] += 1
        is_busy = median_low(days.values() or [0]) >= _USUAL_ROUNDS
        is_grouped = Holds.ROUND in self.columns or Holds.GAME in self.columns
        return Layout.ROUNDS if is_grouped or is_busy else Layout.GAMES


def heading(cell: str) -> Holds | None:
    """None for a name, such as Mia, Mia's score or Player 2."""
    words = re.findall(r"[^\W\d_]+", plain(cell))
    if not words:
        return Holds.GAME if cell == "#" else None
    holds = _BY_WORD.get(words[0])
    if holds is Holds.PLAYER and re.search(r"\d| [A-H]$", cell):
        return None
    # "Game date", and "Final score".
    last = _BY_WORD.get(words[-1])
    is_qualified = words[0] in ("final", "game") and last not in (None, Holds.PLAYER)
    return last if is_qualified else holds


def find_sheet(rows: Rows) -> Sheet:
    filled = [(number, row) for number, row in enumerate(rows, 1) if row]
    tops = [at for at in range(min(len(filled) - 1, _HEADER_WITHIN)) if is_header(filled[at][1])]
    if not tops:
        raise Unreadable(
            _(
                "No header was found. Put the players' names in a row above their scores,"
                " or use the columns Date, Player and Total."
            )
        )
    scored = (at for at in range(tops[0], tops[-1]) if _has_scores(filled[at][1]))
    first_scores = next(scored, len(filled))
    top = max(at for at in tops if at < first_scores)
    header = _joined(filled[top - 1][1] if top - 1 in tops else [], filled[top][1])
    padded = [(number, row + [""] * (len(header) - len(row))) for number, row in filled[top + 1 :]]
    below = [(number, row) for number, row in padded if row != filled[top][1]]
    return Sheet(header, below, _columns(Sheet(header, below, {})))


def _has_scores(row: list[str]) -> bool:
    return sum(score_in(cell) is not None or is_date(cell) for cell in row) > 1


def _joined(above: list[str], row: list[str]) -> list[str]:
    """A header may take two rows, with "Score" under each player's name."""
    pairs = zip_longest(above, row, fillvalue="")
    names = (up if up and (not low or row.count(low) > 1) else low for up, low in pairs)
    return [name.removeprefix("'") for name in names]


def is_header(row: list[str]) -> bool:
    words = [cell for cell in row if cell]
    figures = (cell for cell in words if cell[0] != "'" and score_in(cell) is not None)
    return len(words) > 1 and not any(figures) and not any(map(is_date, words))


def _columns(sheet: Sheet) -> dict[Holds, int]:
    columns: dict[Holds, int] = {}
    for column, name in enumerate(sheet.header):
        holds, cells = heading(name), sheet.cells(column)
        dates = sum(map(is_date, cells[:20]))
        if dates and holds in (None, Holds.DATE, Holds.GAME, Holds.OTHER):
            holds = Holds.DATE if holds is Holds.DATE or 2 * dates > len(cells[:20]) else holds
            if holds is Holds.DATE and not any(map(is_date, sheet.cells(columns.get(holds))[:20])):
                columns.pop(holds, None)
        if holds is Holds.GAME:
            # A game's number may stand beside its first round only.
            is_sparse = 2 * len(cells) <= len(sheet.rows) and plain(name) != "id"
            holds = _game_column(cells, is_sparse=is_sparse)
        if holds is Holds.ROUND and _are_scores(cells):
            # A player may be called Mano, and the preview names the numbers that it passes over.
            holds = Holds.OTHER
        if holds and cells:
            columns.setdefault(holds, column)
    return columns


def _are_scores(cells: list[str]) -> bool:
    """Rounds mostly count by ones, or begin again."""
    numbers = [number for number in map(score_in, cells) if number is not None]
    jumps = sum(abs(now - before) > 1 and now != 1 for before, now in pairwise(numbers))
    return 2 * jumps > len(numbers)


def _game_column(cells: list[str], *, is_sparse: bool) -> Holds:
    """It names the kind of game, or ties rows together, or only counts them."""
    labels = [
        re.sub(r"(?i)^(game|session|match|partita|partida|g|s|#)[- #]*", "", c) for c in cells
    ]
    if 2 * sum(len(label) > 2 and label[0].isalpha() for label in labels) > len(labels):
        return Holds.TITLE
    return Holds.GAME if is_sparse or len(set(cells)) < len(cells) else Holds.OTHER
