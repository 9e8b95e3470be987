"""What importing a sheet would add, by the family's choices. Nothing here is stored."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import date
from typing import NamedTuple

from models.games.paper_dates import FIRST_DAY
from models.games.store import fingerprint_of_text
from models.sheets.columns import Holds, Layout, Sheet
from models.sheets.games import Gathering, SheetGame
from models.sheets.values import day_comes_first
from rules.errors import Illegal, Refused
from rules.game.events.paper import PlayedOnPaper, place_players
from rules.language import _
from rules.names import folded
from rules.reading.language import plain
from rules.variants.ruleset import Ruleset
from rules.variants.score_only import score_only

USUAL_TITLE = "Rummy"


@dataclass(frozen=True)
class Choices:
    layout: Layout
    # By column, or by the name in the sheet. An empty name is no player.
    names: dict[str, str]
    # Empty to follow the sheet's own column.
    title: str
    highest_wins: bool
    # None while the family has still to say.
    day_first: bool | None
    day_for_the_rest: date | None = None


class Planned(NamedTuple):
    result: PlayedOnPaper
    # The same whenever this game is read from a sheet, whatever the choices.
    mark: str
    has_own_date: bool
    # False while the family has still to give one.
    has_date: bool


class Plan(NamedTuple):
    games: list[Planned]
    # A row's number, and why it adds nothing.
    notes: list[tuple[int, str]]
    has_running_totals: bool


def headings_of_players(sheet: Sheet, layout: Layout) -> dict[str, str]:
    """All that could be a player, with what the sheet calls it."""
    if layout is Layout.PLAYERS:
        names = (cell.removeprefix("'") for cell in sheet.cells(sheet.columns[Holds.PLAYER]))
        return {name: name for name in names}
    free = (at for at in range(len(sheet.header)) if at != sheet.columns.get(Holds.DATE))
    return {str(at): sheet.header[at] for at in free if sheet.cells(at)}


def usual_choices(sheet: Sheet, layout: Layout, household_names: Iterable[str]) -> Choices:
    known = {plain(name): name for name in household_names} | {n: n for n in household_names}
    names = {
        key: known.get(name) or known.setdefault(plain(name), name)
        if layout is Layout.PLAYERS or sheet.is_player(int(key))
        else ""
        for key, name in headings_of_players(sheet, layout).items()
    }
    day_first = day_comes_first(sheet.cells(sheet.columns.get(Holds.DATE)))
    title = "" if Holds.TITLE in sheet.columns else USUAL_TITLE
    choices = Choices(layout, names, title, False, day_first)
    if sheet.columns.keys() & {Holds.WINNER, Holds.PLACE}:
        leaning = sum(_leaning(game, names) for game in _gather(sheet, choices).games)
        return replace(choices, highest_wins=leaning > 0)
    return choices


def make_plan(sheet: Sheet, choices: Choices, offered: Iterable[Ruleset], today: date) -> Plan:
    gathering = _gather(sheet, choices)
    # Baashek's own files name a game in English, and the family in the phone's language.
    by_title = {
        folded(name): rules for rules in offered for name in (str(rules.title), rules.title)
    }
    plan = Plan([], gathering.notes, gathering.has_running_totals)
    alike = Counter[str]()
    headings = headings_of_players(sheet, choices.layout)
    for game in gathering.games:
        title = choices.title or game.title or USUAL_TITLE
        rules = by_title.get(folded(title))
        # A game that the sheet names is known here, and so is who wins it.
        if rules is None or (choices.title and rules.highest_wins != choices.highest_wins):
            leaning = 0 if choices.title or not game.places else _leaning(game, choices.names)
            rules = score_only(title, highest_wins=leaning > 0 if leaning else choices.highest_wins)
        day = game.day or choices.day_for_the_rest or game.day_above
        try:
            result = _result(game, choices, rules, day or today, today)
        except Refused as refusal:
            plan.notes.append((game.rows[0], str(refusal)))
            continue
        totals = sorted((folded(headings[key]), total) for key, total in game.totals.items())
        alike[source := f"{game.day} {totals}"] += 1
        mark = fingerprint_of_text(source, str(alike[source]))
        plan.games.append(Planned(result, mark, game.day is not None, day is not None))
    plan.notes.sort()
    return plan


def _gather(sheet: Sheet, choices: Choices) -> Gathering:
    is_wide = choices.layout is not Layout.PLAYERS
    columns = [int(key) for key, name in choices.names.items() if name and is_wide]
    return Gathering(sheet, choices.layout, columns, choices.day_first is not False)


def _leaning(game: SheetGame, names: dict[str, str]) -> int:
    """1 if the winner that the sheet gives has the highest total, and −1 if the lowest."""
    for key, total in game.totals.items():
        if game.places.get(key) == 1 or plain(names[key]) == (plain(game.winner) or None):
            return (total == max(game.totals.values())) - (total == min(game.totals.values()))
    return 0


def _result(
    game: SheetGame, choices: Choices, rules: Ruleset, day: date, today: date
) -> PlayedOnPaper:
    if not FIRST_DAY < day <= today:
        raise Illegal(_("Its date is before 1970 or still to come."))
    keys = [key for key in game.totals if choices.names[key]]
    if choices.layout is not Layout.PLAYERS:
        keys.sort(key=int)
    if len(keys) < 2:
        raise Illegal(_("Its game has fewer than two players."))
    totals = tuple(game.totals[key] for key in keys)
    costs = [rules.cost(total) for total in totals]
    places = place_players(costs, [game.places.get(key) for key in keys])
    placed = () if places == place_players(costs, [None] * len(keys)) else tuple(range(len(keys)))
    names = tuple(choices.names[key] for key in keys)
    result = PlayedOnPaper(day.isoformat(), rules.game, names, totals, places, placed)
    result.check(result.start.game())
    return result
