"""Adds a checked file to a household.

No game is ever replaced, so an import cannot lose anything and a second one adds nothing.
Games that are new here are stored many at a time. Any other is compared with what is here while
no lock is held, and then has a short transaction of its own.
"""

from collections import Counter
from collections.abc import Generator, Iterable
from enum import Enum, auto

from sqlalchemy import Connection, bindparam, select, update
from sqlmodel import col

from models.archive.adding import add_games, continue_game, event_rows, new_game
from models.archive.comparing import Gain, find_same_game
from models.archive.contents import Archive, ArchivedGame
from models.archive.linking import NextGames, link_for_household, link_new_games
from models.archive.names import agree_on_names
from models.archive.progress import Progress, Stage
from models.database.opening import Database
from models.games.store import game_row
from models.households.batches import in_batches
from models.households.households import changing_household
from models.households.kept_rules import add_imported_rules
from models.households.players import all_players
from models.records.second_versions import undecided
from models.tables import GameRow, Household, Player
from rules.names import folded


class Imported(Enum):
    ADDED = auto()
    CONTINUED = auto()
    KEPT_BOTH = auto()
    ALREADY_HERE = auto()
    OWN_RULES = auto()
    RENAMED = auto()


def save_archive(
    database: Database, household: Household, archive: Archive
) -> Generator[Progress, None, Counter[Imported]]:
    """If it is interrupted, every game so far is whole, and importing again adds the rest."""
    total = len(archive.games)
    yield Progress(Stage.SAVING, 0, total)
    archive, renamed = agree_on_names(database, household, archive)
    work = _Import(database, household, archive)
    here = {row.uid for row in database.rows(work.uids_here)}
    unseen = [game for game in archive.games if "." not in game.id and game.id not in here]
    for batch in in_batches(unseen, lambda game: len(game.events)):
        work.add({game.id: game for game in batch})
        yield Progress(Stage.SAVING, len(work.outcomes), total)
    # A first version comes before its second, whatever the order in the file.
    for game in sorted(archive.games, key=lambda game: "." in game.id):
        while game.id not in work.outcomes:
            work.merge(game)
            yield Progress(Stage.SAVING, len(work.outcomes), total)
    link_for_household(database, household, work.next_games(work.outcomes))
    work.drop_settled_choices()
    outcomes = Counter(work.outcomes.values())
    outcomes[Imported.OWN_RULES] = add_imported_rules(database, household, archive.own_rules)
    outcomes[Imported.RENAMED] = renamed
    return +outcomes


class _Import:
    """Games are known by their ids in the file. Here a game may have another version's number."""

    def __init__(self, database: Database, household: Household, archive: Archive) -> None:
        self._database, self._household, self._archive = database, household, archive
        self._own = col(GameRow.household_id) == household.id
        self.uids_here = select(col(GameRow.uid)).where(self._own)
        known = {player.folded for player in all_players(database, household.id)}
        players = {folded(player.name): player for player in archive.players}
        self._newcomers = {key: player for key, player in players.items() if key not in known}
        self._next_games = {game.id: game.next_game for game in archive.games}
        self._uids: dict[str, str] = {}
        self._unlinked: set[str] = set()
        self._added: set[str] = set()
        self.outcomes: dict[str, Imported] = {}

    def add(self, games: dict[str, ArchivedGame]) -> None:
        """By the uids that they are to have here. A second tap may have added some meanwhile."""
        replayed = self._archive.replayed
        rows = {game.id: new_game(game, replayed[game.id], uid) for uid, game in games.items()}
        with changing_household(self._database, self._household) as connection:
            here = set(connection.scalars(self.uids_here.where(col(GameRow.uid).in_(games))))
            missing = {name: game for name, game in rows.items() if game.uid not in here}
            add_games(connection, self._household.id, list(missing.values()))
            for name, game in missing.items():
                self._uids[name] = game.uid
                self.outcomes[name] = Imported.KEPT_BOTH if "." in game.uid else Imported.ADDED
            self._link(connection, set(missing))
            names = {name for game in missing.values() for name in game.replayed.names}
            self._describe_players(connection, names)

    def merge(self, game: ArchivedGame) -> None:
        """Gives the game no outcome if it has changed here since it was compared."""
        with self._database.reading() as connection:
            found = find_same_game(connection, self._household.id, game)
        if isinstance(found, str):
            self.add({found: game})
        elif found.gain:
            self._continue(game, found.uid, found.gain)
        else:
            self._uids[game.id], self.outcomes[game.id] = found.uid, Imported.ALREADY_HERE
        if game.counts_too and game.id in self.outcomes:
            self._count_both(game)

    def next_games(self, names: Iterable[str]) -> NextGames:
        """For those of these games whose next game has come too."""
        pairs = ((self._uids[name], self._uids.get(self._next_games[name] or "")) for name in names)
        return {earlier: later for earlier, later in pairs if later and later != earlier}

    def drop_settled_choices(self) -> None:
        """A second version is just one more game once either household has chosen."""
        ids = [each for ids in undecided(self._database, self._household.id) for each in ids]
        rows = self._database.rows(self.uids_here.where(col(GameRow.id).in_(ids)))
        still_open = {row.uid for row in rows}
        for name, outcome in self.outcomes.items():
            if outcome is Imported.KEPT_BOTH and self._uids[name] not in still_open:
                self.outcomes[name] = Imported.ADDED

    def _continue(self, game: ArchivedGame, uid: str, gain: Gain) -> None:
        events = event_rows(game.id, gain.here + gain.later)[len(gain.here) :]
        as_compared = select(GameRow).where(self._own).filter_by(uid=uid, version=len(gain.here))
        with changing_household(self._database, self._household) as connection:
            if row := game_row(connection.execute(as_compared).first()):
                continue_game(connection, row, gain, events, game.updated_at)
                self._uids[game.id], self.outcomes[game.id] = uid, Imported.CONTINUED
                self._describe_players(connection, set(gain.after.game.names))

    def _link(self, connection: Connection, added: set[str]) -> None:
        """Only among new games, because whoever has one's link is offered the next."""
        self._added |= added
        self._unlinked |= {name for name in added if self._next_games[name]}
        ready = {name for name in self._unlinked if self._next_games[name] in self._added}
        self._unlinked -= ready
        link_new_games(connection, self._household, self.next_games(ready))

    def _describe_players(self, connection: Connection, names: set[str]) -> None:
        """For those whom the file has brought. Known players stay as this household has them."""
        players = [
            {"key": key, "name": player.name, "retired": player.retired}
            for key in sorted(set(map(folded, names)))
            if (player := self._newcomers.get(key))
        ]
        if players:
            same = {"household_id": self._household.id, "folded": bindparam("key")}
            connection.execute(update(Player).filter_by(**same), players)

    def _count_both(self, game: ArchivedGame) -> None:
        """Both are real. What is the first version in the file may be the second one here."""
        uid, first = self._uids[game.id], self._uids.get(game.id.partition(".")[0])
        second = update(GameRow).where(self._own).filter_by(uid=uid if "." in uid else first)
        with changing_household(self._database, self._household) as connection:
            connection.execute(second.values(version_of=None))
