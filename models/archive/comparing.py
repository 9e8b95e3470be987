"""Compares two logs of one game by what was played, whatever the players were called.

If the two went on in different ways, the file's is kept as a second game whose id ends in `.2`.
That may happen again with `.3`, and a game in a file is compared with each of them in turn.
"""

from contextlib import suppress
from dataclasses import replace
from functools import reduce
from itertools import count
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, select

from models.archive.bounds import checked_replay
from models.archive.contents import ArchivedGame
from models.games.store import Dated, replayed
from models.games.unreadable import UnreadableGame
from models.games.whole_log import whole_events, whole_log
from models.tables import GameRow
from rules.errors import Refused
from rules.game.events import (
    DealtIn,
    Event,
    Joined,
    NamesChanged,
    Redone,
    Renamed,
    RenamedEverywhere,
    Started,
    StoppedWaiting,
    Undone,
)
from rules.game.log import Log
from rules.names import folded

_BY_UID = select(GameRow).filter_by(household_id=bindparam("household"), uid=bindparam("uid"))


class Gain(NamedTuple):
    """The events that a file adds to a game, and its log without and with them."""

    here: list[Dated]
    later: list[Dated]
    before: Log
    after: Log


class Found(NamedTuple):
    """A game that is here, and what it gains from the file."""

    uid: str
    gain: Gain | None = None


def find_same_game(connection: Connection, household_id: int, game: ArchivedGame) -> Found | str:
    """The game here that went the same way, or else the first uid that is free."""
    first = uid = game.id.partition(".")[0]
    copies = count(2)
    while row := connection.execute(_BY_UID, {"household": household_id, "uid": uid}).first():
        # A damaged game matches nothing, so the file's comes in beside it.
        with suppress(UnreadableGame):
            if whole_events(connection, row.id, row.version) == game.events:
                return Found(uid)
            if gain := _gain(*whole_log(connection, row.id, row.version), game.events):
                return Found(uid, gain if gain.later else None)
        uid = f"{first}.{next(copies)}"
    return uid


def _gain(here: list[Dated], before: Log, there: list[Dated]) -> Gain | None:
    """None if the two went different ways."""
    # Times are not compared: the same correction on two computers is one game.
    if any(a.event != b.event for a, b in zip(here, there, strict=False)):
        return _gain_under_other_names(before, here, there)
    later = there[len(here) :]
    return Gain(here, later, before, reduce(replayed, (each.event for each in later), before))


def _play_of(events: list[Dated]) -> dict[int, Event]:
    """By sequence, without names or renames. An Undo or Redo names its target's place in this."""
    play: dict[int, Event] = {}
    places: dict[int, int] = {}
    for sequence, (_, event) in enumerate(events, 1):
        if isinstance(event, Renamed | NamesChanged | RenamedEverywhere):
            continue
        if isinstance(event, Undone | Redone):
            if event.target not in places:
                continue
            event = replace(event, target=places[event.target])
        elif isinstance(event, Started):
            event = replace(event, names=("",) * len(event.names))
        elif isinstance(event, Joined):
            event = replace(event, name="")
        places[sequence] = len(play)
        play[sequence] = event
    return play


def _gain_under_other_names(before: Log, here: list[Dated], there: list[Dated]) -> Gain | None:
    ours, theirs = _play_of(here), _play_of(there)
    if any(a != b for a, b in zip(ours.values(), theirs.values(), strict=False)):
        return None
    log, sequences, later = before, list(ours), []
    for sequence in list(theirs)[len(ours) :]:
        (at, event), placed = there[sequence - 1], theirs[sequence]
        if isinstance(placed, Undone | Redone):
            event = replace(placed, target=sequences[placed.target])
        # These name a joiner, who may be called something else here.
        if isinstance(event, DealtIn | StoppedWaiting) and not log.game.waiting_as(event.name):
            return None
        try:
            log = checked_replay(log, event)
        except Refused:
            return None
        sequences.append(log.event_count)
        later.append(Dated(at, event))
    # An Undo or Redo may bring back a name that this household has given to someone else.
    names = log.game.taken_names
    is_doubled = len(set(map(folded, names))) < len(names)
    return None if later and is_doubled else Gain(here, later, before, log)
