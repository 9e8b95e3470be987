"""Writes a player's new name into all their games, in one short transaction.

Reading hundreds of logs takes seconds, so each is checked beforehand, with no lock held. The
transaction makes sure that they have not changed since, and adds an event to each. It is stored
whole or not at all, so a rename that is cut short leaves nothing half done.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from sqlalchemy import Connection, exists, insert, null, select, update
from sqlmodel import col

from models.games import codec
from models.games.store import Store, now
from models.games.unreadable import UnreadableGame
from models.games.whole_log import whole_log
from models.households.households import changing_household
from models.tables import EventRow, GameRow, Household, Player, Result, Status, new_key
from rules.errors import Illegal
from rules.game.events import RenamedEverywhere
from rules.game.log import Log
from rules.language import _
from rules.names import folded

# Games that were played on meanwhile are checked again under the lock, if they are this few.
_MOST_CHECKED_LOCKED = 10


class _Seat(NamedTuple):
    """A player's seat in a game whose log is at one certain event."""

    game_id: int
    uid: str
    restore_mark: int
    version: int
    # None in a game where they have no seat, but may be waiting to join.
    seat: int | None
    folded: str = ""


@contextmanager
def renaming_in_games(
    store: Store, household: Household, player_id: int, name_for: Callable[[Connection], str]
) -> Iterator[Connection]:
    """The transaction, with the events added. `name_for` gives the new name, or refuses it."""
    needed: dict[tuple[_Seat, str], RenamedEverywhere | None] = {}
    while True:
        with store.database.reading() as connection:
            name = name_for(connection)
            for seat in _seats(connection, player_id):
                if (seat, name) not in needed:
                    needed[seat, name] = _checked_unlocked(connection, seat, name)
        with changing_household(store.database, household) as connection:
            name, seats = name_for(connection), _seats(connection, player_id)
            unchecked = [seat for seat in seats if (seat, name) not in needed]
            if len(unchecked) > _MOST_CHECKED_LOCKED:
                continue
            for seat in unchecked:
                log = store.writer(connection, seat.game_id).log
                needed[seat, name] = _renaming(log, seat, name)
            events = {seat: event for seat in seats if (event := needed[seat, name])}
            _add_events(connection, household, events)
            yield connection
            return


def _seats(connection: Connection, player_id: int) -> list[_Seat]:
    game = (col(GameRow.id), col(GameRow.uid), col(GameRow.restore_mark), col(GameRow.version))
    query = select(*game, col(Result.seat)).join(Result).where(col(Result.player_id) == player_id)
    seats = [_Seat(*row) for row in connection.execute(query).all()]
    # In release 1.0 an Undo could leave a game so.
    if len({seat.game_id for seat in seats}) < len(seats):
        raise Illegal(_("Two players of one game have that name. Rename one in that game first."))
    # Someone who waits to join has no result yet, so only the log knows of them.
    has_joiner = exists().where(
        col(EventRow.game_id) == col(GameRow.id), col(EventRow.body).contains('"Joined"')
    )
    unseated = (
        select(*game, null(), col(Player.folded))
        .join(Player, col(Player.household_id) == col(GameRow.household_id))
        .where(col(Player.id) == player_id, col(GameRow.status) == Status.PLAYING, has_joiner)
    )
    seated = {seat.game_id for seat in seats}
    return seats + [_Seat(*row) for row in connection.execute(unseated) if row.id not in seated]


def _checked_unlocked(connection: Connection, seat: _Seat, name: str) -> RenamedEverywhere | None:
    # Not through the store, whose memory is better spent on the games being played.
    try:
        log = whole_log(connection, seat.game_id, seat.version).log
    except UnreadableGame:
        # The lists still give the new name, and one damaged game must not block the others.
        return None
    # A game that has moved on already is checked again as it then stands.
    return _renaming(log, seat, name) if log.event_count == seat.version else None


def _renaming(log: Log, seat: _Seat, name: str) -> RenamedEverywhere | None:
    """None if the game needs no event. Raises `Refused` if it cannot have the name."""
    names = log.game.taken_names
    waiting = range(len(log.game.names), len(names))
    at = next((each for each in waiting if folded(names[each]) == seat.folded), seat.seat)
    if at is None or names[at] == name:
        return None
    log.check(event := RenamedEverywhere(at, name))
    return event


def _add_events(
    connection: Connection, household: Household, events: dict[_Seat, RenamedEverywhere]
) -> None:
    """`updated_at` stays, since an old game must not look like tonight's."""
    if not events:
        return
    mark, at = new_key(), now()
    rows = [
        {"game_id": seat.game_id, "sequence": seat.version + 1, "submission": mark, "at": at}
        | {"body": codec.dumps(event)}
        for seat, event in events.items()
    ]
    connection.execute(insert(EventRow), rows)
    is_renamed = exists().where(
        col(EventRow.game_id) == col(GameRow.id), col(EventRow.submission) == mark
    )
    games = update(GameRow).where(col(GameRow.household_id) == household.id, is_renamed)
    connection.execute(games.values(version=col(GameRow.version) + 1))
