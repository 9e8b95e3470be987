"""The form for a game that was played on paper."""

from collections.abc import Iterable
from datetime import date
from typing import Any

from wtforms import FieldList, Form, FormField, RadioField, SelectChoice

from models.games.paper_dates import FIRST_DAY
from models.games.store import now
from rules.errors import Refused
from rules.game.events.paper import TOTALS, PlayedOnPaper, place_players
from rules.language import Lazy, _
from rules.names import check_name
from rules.variants.games import GAMES
from rules.variants.own_rules import filed_under
from views.records.dates import Day
from views.shared.clock import local
from views.shared.forms import Line, Number, PageForm, add_error, refusal_beside

_MOST_PLAYERS = max(rules.players[-1] for rules in GAMES.values())


class PlayerRow(Form):
    player = Line()
    total = Number(within=TOTALS, optional=True)
    place = Number(within=range(1, _MOST_PLAYERS + 1), optional=True)

    @property
    def is_used(self) -> bool:
        numbers = (self.total, self.place)
        return bool(self.player.data) or any(
            n.data is not None or n.process_errors for n in numbers
        )


class PaperGameForm(PageForm):
    day = Day(Lazy("Date"))
    # The phone's, which says what day it is there.
    time_zone = Line()
    game = RadioField(Lazy("Game"), validate_choice=False)
    rows = FieldList(FormField(PlayerRow), min_entries=_MOST_PLAYERS, max_entries=_MOST_PLAYERS)

    def __init__(self, own_kinds: Iterable[str], **defaults: Any) -> None:
        super().__init__(**defaults)
        self.kinds = list(dict.fromkeys([*GAMES, *own_kinds]))
        self.game.choices = [SelectChoice(kind, _label(kind)) for kind in self.kinds]
        self.any_highest_wins = any(filed_under(kind).highest_wins for kind in self.kinds)
        # What is wrong with the players as a whole, and with no one row.
        self.problem = ""
        # The mark of a result that the record book has already, once the table has been told so.
        self.repeated = ""

    @classmethod
    def showing(cls, result: PlayedOnPaper, own_kinds: Iterable[str]) -> "PaperGameForm":
        places = [at if s in (result.placed or ()) else None for s, at in enumerate(result.places)]
        rows = [
            {"player": name, "total": total, "place": place}
            for name, total, place in zip(result.names, result.totals, places, strict=True)
        ]
        day = date.fromisoformat(result.day)
        return cls([*own_kinds, result.game], day=day, game=result.game, rows=rows)

    def result(self) -> PlayedOnPaper | None:
        """None if anything is wrong, and then each fault stands beside its field."""
        self.validate()
        rows: list[PlayerRow] = [row.form for row in self.rows if row.form.is_used]
        self._check_occasion()
        _check_players(rows)
        if self.day.data is None or self.errors or any(row.errors for row in rows):
            return None
        totals = tuple(row.total.number for row in rows)
        costs = [*map(filed_under(self.game.data).cost, totals)]
        try:
            places = place_players(costs, [row.place.data for row in rows])
        except Refused as refusal:
            add_error(rows[refusal.seat or 0].place, str(refusal))
            return None
        names = tuple(row.player.data for row in rows)
        placed = tuple(seat for seat, row in enumerate(rows) if row.place.data)
        day = self.day.data.isoformat()
        return PlayedOnPaper(day, self.game.data, names, totals, places, placed)

    def _check_occasion(self) -> None:
        day, today = self.day.data, local(now(), self.time_zone.data).date()
        if not self.day.errors and not (day and FIRST_DAY <= day <= today):
            add_error(self.day, _("Choose a day from %(year)s up to today.", year=FIRST_DAY.year))
        if self.game.data not in self.kinds:
            add_error(self.game, _("Choose which game it was."))


def _label(kind: str) -> str:
    rules = filed_under(kind)
    return _("%(game)s (highest wins)", game=rules.title) if rules.highest_wins else rules.title


def _check_players(rows: list[PlayerRow]) -> None:
    for number, row in enumerate(rows):
        with refusal_beside(row.player):
            check_name(row.player.data, (earlier.player.data for earlier in rows[:number]))
        if row.total.data is None and not row.total.errors:
            add_error(row.total, _("Type this player's total."))
