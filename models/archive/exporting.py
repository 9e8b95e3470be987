"""Writes a household's file, with one event on each line and none of its links."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import asdict
from typing import NamedTuple

from sqlalchemy import Row, select

from models.archive.contents import FORMAT, VERSION, ArchivedPlayer
from models.database.opening import Database
from models.games import codec
from models.games.unreadable import UnreadableGame
from models.games.whole_log import whole_log
from models.households.kept_rules import damaged_rules, kept_rules
from models.households.players import all_players
from models.tables import GameRow
from rules.language import ENGLISH, speaking
from rules.variants.own_rules import title_of


class Export(NamedTuple):
    content: bytes
    # Each game or set of rules that could not be read, and so is not in the file. `str` names it.
    left_out: list[UnreadableGame | str]


def make_export(database: Database, household_id: int) -> Export:
    """In ASCII, which comes through whatever encoding an editor saves it in."""
    players = [ArchivedPlayer(p.name, p.retired) for p in all_players(database, household_id)]
    games, left_out = _games(database, household_id)
    left_out += damaged_rules(database, household_id)
    with speaking(ENGLISH):
        lacking = {"left_out": [*map(str, left_out)]} if left_out else {}
    text = _object(
        {"format": FORMAT, "version": VERSION, **lacking},
        players=(json.dumps(asdict(player)) for player in players),
        own_rules=map(codec.dumps, kept_rules(database, household_id).values()),
        games=games,
    )
    return Export(f"{text}\n".encode("ascii"), left_out)


def _games(database: Database, household_id: int) -> tuple[list[str], list[UnreadableGame | str]]:
    """The JSON of each game that can be read, and the games that cannot."""
    query = select(GameRow).filter_by(household_id=household_id).order_by("started_at", "id")
    readable = []
    left_out: list[UnreadableGame | str] = []
    with database.reading() as connection:
        for row in connection.execute(query).all():
            try:
                events, log = whole_log(connection, row.id, row.version)
            except UnreadableGame as error:
                left_out.append(error)
            else:
                # As text at once: years of events in memory make the garbage collector stall.
                lines = [codec.dumps(event, at=at) for at, event in events]
                readable.append((row, log.game.rules.game, lines))
    uids = {row.id: row.uid for row, _, _ in readable}
    games = [_object(_details(row, kind, uids), events=lines) for row, kind, lines in readable]
    return games, left_out


def _details(row: Row[GameRow], played_as: str, uids: dict[int, str]) -> dict[str, object]:
    details = {
        "id": row.uid,
        "time_zone": row.time_zone,
        "deleted": row.deleted,
        "updated_at": row.updated_at,
        "next_game": uids.get(row.next_game_id),
    }
    if row.kind != played_as:
        details["filed_as"] = title_of(row.kind)
    counts_too = "." in row.uid and row.version_of is None
    return details | {"counts_too": True} if counts_too else details


def _object(values: Mapping[str, object], **lists: Iterable[str]) -> str:
    """`lists` hold items that are JSON already, and each item starts a line."""
    fields = [f'"{name}": {json.dumps(value)}' for name, value in values.items()]
    fields += [f'"{name}": [\n' + ",\n".join(items) + "\n]" for name, items in lists.items()]
    return "{" + ", ".join(fields) + "}"
