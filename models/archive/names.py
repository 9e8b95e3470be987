"""Keeps a player, or a family's own rules, in one piece when only one household renamed them.

The games that both have show who is who. A player who was renamed only in the file is renamed
here too. In every other case the file's games take the names that are used here.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace

from sqlalchemy import select
from sqlmodel import col

from models.archive.bounds import checked_replay
from models.archive.contents import Archive, ArchivedGame
from models.database.opening import Database
from models.games.store import Dated, Store, replayed_whole
from models.games.unreadable import UnreadableGame
from models.games.whole_log import whole_log
from models.households.players import NameTaken, all_players, merge_players, rename_player
from models.tables import GameRow, Household, Player, Result
from rules.errors import Refused
from rules.game.events import RenamedEverywhere
from rules.game.log import Log
from rules.game.state import Game
from rules.names import folded
from rules.variants.own_rules import renamed, title_of


@dataclass
class _Renames:
    """New names by folded old ones, and for rules the title here by the kind in the file."""

    here: dict[str, str] = field(default_factory=dict)
    in_file: dict[str, str] = field(default_factory=dict)
    rules: dict[str, str] = field(default_factory=dict)

    def learn(self, seat: int, ours: Log, theirs: Log) -> None:
        our_name, their_name = ours.game.names[seat], theirs.game.names[seat]
        our_past, their_past = _former_names(ours, seat), _former_names(theirs, seat)
        if folded(our_name) in their_past and len(their_past) > len(our_past):
            self.here[folded(our_name)] = their_name
        elif {folded(their_name), *their_past} & set(our_past):
            self.in_file[folded(their_name)] = our_name


def agree_on_names(
    database: Database, household: Household, archive: Archive
) -> tuple[Archive, int]:
    """The file as it is to be imported, and how many players were renamed here."""
    renames = _compare(database, household, archive)
    games, ends = [], {}
    for game in archive.games:
        named, ends[game.id] = _as_called_here(game, archive.replayed[game.id], renames)
        games.append(named)
    rules = [renamed(each, renames.rules.get(each.game, each.title)) for each in archive.own_rules]
    agreed = replace(archive, games=games, replayed=ends, own_rules=rules)
    return agreed, _rename_here(Store(database), household, renames.here)


def _compare(database: Database, household: Household, archive: Archive) -> _Renames:
    """Logs are read only where the stored results differ in a way that is not yet explained."""
    about = (col(GameRow.id), col(GameRow.uid), col(GameRow.version), col(GameRow.kind))
    query = (
        select(*about, col(Result.seat), col(Player.folded))
        .join_from(GameRow, Result)
        .join_from(Result, Player)
        .where(col(GameRow.household_id) == household.id)
    )
    games, renames = {game.id: game for game in archive.games}, _Renames()
    with database.reading() as connection:
        for row in connection.execute(query).all():
            there = archive.replayed.get(row.uid)
            if there is None or row.seat >= len(there.names):
                continue
            name, kind = folded(there.names[row.seat]), games[row.uid].kind(there)
            is_known = name == row.folded or name in renames.in_file or row.folded in renames.here
            if is_known and (kind == row.kind or kind in renames.rules):
                continue
            with suppress(UnreadableGame):
                ours = whole_log(connection, row.id, row.version).log
                if not is_known:
                    renames.learn(row.seat, ours, replayed_whole(games[row.uid].events))
                if kind != row.kind and ours.game.rules.game == there.rules.game:
                    renames.rules[kind] = title_of(row.kind)
    return renames


def _former_names(log: Log, seat: int) -> list[str]:
    """Folded. A table's own rename may mean another person, so the trail ends at one."""
    names, name = [], log.game.names[seat]
    for each in log.newest_first():
        event = each.event
        if isinstance(event, RenamedEverywhere) and (event.seat, event.name) == (seat, name):
            name = each.game.taken_names[seat]
            names.append(folded(name))
    return names


def _as_called_here(game: ArchivedGame, end: Game, renames: _Renames) -> tuple[ArchivedGame, Game]:
    if title := renames.rules.get(game.kind(end)):
        game = replace(game, filed_as=title)
    seats = {folded(name): seat for seat, name in enumerate(end.names)}
    wanted = {old: new for old, new in renames.in_file.items() if old in seats}
    if not wanted:
        return game, end
    log, events = replayed_whole(game.events), list(game.events)
    for old, new in _in_order(wanted):
        # Someone else at this table may have that name.
        with suppress(Refused):
            log = checked_replay(log, event := RenamedEverywhere(seats[old], new))
            events.append(Dated(events[-1].at, event))
    return replace(game, events=events), log.game


def _rename_here(store: Store, household: Household, names: dict[str, str]) -> int:
    ids = {player.folded: player.id for player in all_players(store.database, household.id)}
    done = 0
    for old, new in _in_order({old: new for old, new in names.items() if old in ids}):
        # Two who have sat at one table stay two.
        with suppress(Refused):
            try:
                rename_player(store, household, ids[old], new)
            except NameTaken as taken:
                merge_players(store, household, ids[old], taken.holder.id)
            done += 1
    return done


def _in_order(names: dict[str, str]) -> Iterator[tuple[str, str]]:
    """A name is given up before another player takes it. Names that were swapped are left."""
    waiting = dict(names)
    while ready := [old for old, new in waiting.items() if folded(new) not in waiting]:
        for old in ready:
            yield old, waiting.pop(old)
