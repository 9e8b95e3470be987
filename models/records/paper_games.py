"""Adding a game that was played on paper, and correcting it."""

from collections import defaultdict
from dataclasses import replace

from sqlalchemy import ColumnElement, Connection, select
from sqlmodel import col

from models.games.paper_dates import ZONE, noon
from models.games.store import Store, create_game, fingerprint, game_row
from models.households.households import changing_household, spelt_as_known
from models.tables import GameRow, Household, Player, Result, Status
from rules.errors import Outdated, Refused
from rules.game.events.paper import PlayedOnPaper, seats_to_place
from rules.game.log import Log
from rules.language import _
from rules.names import folded

# In every time zone, a date lies within so many seconds of its noon in UTC.
AROUND_NOON = 26 * 3600
# By folded name.
Totals = frozenset[tuple[str, int]]


class AlreadyInTheBook(Refused):
    """A game of that day has the same players and totals."""


def add_paper_game(
    store: Store, household: Household, result: PlayedOnPaper, submission: str, *, again: bool
) -> GameRow:
    """A form that arrives twice adds one game. `again` allows a result that is there already."""
    uid = fingerprint(submission, result)
    same = select(GameRow).where(col(GameRow.uid) == uid, col(GameRow.household_id) == household.id)
    with changing_household(store.database, household) as connection:
        if row := game_row(connection.execute(same).first()):
            return row
        result = replace(result, names=spelt_as_known(connection, household.id, result.names))
        if not again and _is_in_the_book(connection, household.id, result):
            raise AlreadyInTheBook(
                _(
                    "The record book already has this game, with the same players and totals. "
                    "Did you play it twice?"
                )
            )
        writer = create_game(connection, household.id, result.start, uid, noon(result.day), ZONE)
        writer.record(result, submission)
        writer.flush()
        return writer.row


def paper_result(row: GameRow, log: Log) -> PlayedOnPaper:
    """As it stands, with the names that the household has given its players and rules since."""
    last = next(each.event for each in log.newest_first() if isinstance(each.event, PlayedOnPaper))
    placed = seats_to_place(last.totals, last.places) if last.placed is None else last.placed
    return replace(last, game=row.kind, names=log.game.names, placed=placed)


def result_mark(result: PlayedOnPaper) -> str:
    """Changes whenever the result does. A form carries the mark of the result that it showed."""
    return fingerprint("", result)


def correct_paper_game(
    store: Store, game_id: int, result: PlayedOnPaper, seen: str, submission: str
) -> None:
    with store.writing(game_id) as writer:
        current = paper_result(writer.row, writer.log)
        names = spelt_as_known(writer.connection, writer.row.household_id, result.names, game_id)
        result = replace(result, names=names)
        if result == current:
            return
        if seen != result_mark(current):
            raise Outdated(_("Someone has changed this game meanwhile."))
        writer.record(result, submission)


def totals_in(result: PlayedOnPaper) -> Totals:
    return frozenset(zip(map(folded, result.names), result.totals, strict=True))


def totals_in_the_book(
    connection: Connection, household_id: int | None, *only: ColumnElement[bool]
) -> dict[tuple[str, int], Totals]:
    """By each game's uid and start."""
    query = (
        select(col(GameRow.uid), col(GameRow.started_at), col(Player.folded), col(Result.total))
        .join_from(Result, GameRow)
        .join_from(Result, Player)
        .where(col(GameRow.household_id) == household_id, ~col(GameRow.deleted), *only)
    )
    games = defaultdict[tuple[str, int], Totals](frozenset)
    for uid, at, name, total in connection.execute(query):
        games[uid, at] |= {(name, total)}
    return games


def _is_in_the_book(connection: Connection, household_id: int, result: PlayedOnPaper) -> bool:
    at, began = noon(result.day), col(GameRow.started_at)
    scored_here = ~col(GameRow.on_paper) & began.between(at - AROUND_NOON, at + AROUND_NOON)
    alike = col(GameRow.kind) == result.game, col(GameRow.status) == Status.FINISHED.value
    games = totals_in_the_book(connection, household_id, (began == at) | scored_here, *alike)
    return totals_in(result) in games.values()
