"""Keeps the computer from sleeping while a game is in play, where the system allows it."""

import logging
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress

from models.database.opening import Database
from models.games.recent import game_in_play

# A game that nobody has touched for this many seconds is over for the evening.
IDLE = 3600


@contextmanager
def awake_during_games(database: Database, interval: float = 30) -> Iterator[None]:
    stopping = threading.Event()
    thread = threading.Thread(target=_watch, args=(database, stopping, interval), daemon=True)
    thread.start()
    try:
        yield
    finally:
        stopping.set()
        thread.join()


def _watch(database: Database, stopping: threading.Event, interval: float) -> None:
    def in_play_after_a_wait() -> bool:
        return not stopping.wait(interval) and game_in_play(database, int(time.time()) - IDLE)

    while not stopping.is_set():
        # Staying awake is a courtesy: whatever the system or the store answers, the game goes on.
        with suppress(Exception):
            if in_play_after_a_wait():
                with _staying_awake():
                    while in_play_after_a_wait():
                        pass


def _staying_awake() -> AbstractContextManager[object]:
    from wakepy import keep

    logging.getLogger("wakepy").setLevel(logging.CRITICAL)
    # Many Windows laptops go to standby once the screen is dark, so there it stays lit.
    mode = keep.presenting if sys.platform == "win32" else keep.running
    return mode(on_fail="pass")
