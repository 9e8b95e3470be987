"""Whether a backup could bring the games back."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from models.database.engines import PATIENCE, ask, sqlite_engine
from models.database.files import is_cut
from models.database.migrations import VERSION_TABLE
from models.games.unreadable import UnreadableGame
from models.games.whole_log import whole_log

# Deleting a damaged game is how a household gives it up, so that backups count again.
_GAMES = """
    SELECT id, version,
        (SELECT CAST(group_concat(sequence || body) AS BLOB) FROM event WHERE game_id = game.id),
        (SELECT group_concat(total || ' ' || place) FROM result WHERE game_id = game.id)
    FROM game WHERE NOT deleted
"""


def is_ours(path: Path) -> bool:
    return bool(ask(path, f"SELECT version_num FROM {VERSION_TABLE}"))


def is_whole(path: Path) -> bool:
    """Every page and every index, but not the logs."""
    if not is_ours(path) or ask(path, "PRAGMA integrity_check(1)") != [("ok",)]:
        return False
    return not is_cut(path) and ask(path, "PRAGMA foreign_key_check") == []


@dataclass
class GameChecker:
    """Replays games, but never the same one twice. `pause` is called after each."""

    pause: Callable[[], object] = lambda: None
    _passed: set[int] = field(default_factory=set)

    def unreadable_in(self, path: Path) -> list[str]:
        """A sentence for each, in a file that is whole."""
        engine, sentences = sqlite_engine(path, PATIENCE), []
        try:
            with engine.connect() as connection:
                for game in connection.exec_driver_sql(_GAMES):
                    if hash(game) not in self._passed:
                        try:
                            whole_log(connection, game.id, game.version)
                            self._passed.add(hash(game))
                        except UnreadableGame as error:
                            sentences.append(str(error))
                        self.pause()
        finally:
            engine.dispose()
        return sentences
