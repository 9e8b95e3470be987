"""Games put straight into a store, for tests that start in the middle of an evening."""

import secrets
from dataclasses import dataclass

from models.games.store import Store
from models.games.whole_log import whole_events
from models.households.households import home_household
from models.households.starting import start_game
from models.tables import GameRow, Household
from rules.variants.games import KNOCKOUT
from tests.support.games import round_events, started

# Ann wins with 90; Cy is eliminated in round 6 and Di in round 3.
WHOLE_GAME = (
    (0, 30, 35, 45),
    (20, 25, 0, 35),
    (0, 25, 40, 35),
    (45, 0, 5, None),
    (20, 0, 10, None),
    (5, 0, 30, None),
    (0, 15, None, None),
)


@dataclass
class StoredGame:
    store: Store
    household: Household
    row: GameRow

    @property
    def play_link(self):
        return f"/g/{self.row.play_key}"

    @property
    def watch_link(self):
        return f"/w/{self.row.watch_key}"

    @property
    def household_link(self):
        return f"/h/{self.household.key}"

    @property
    def log(self):
        return self.store.log(self.row.id)

    @property
    def game(self):
        return self.log.game

    @property
    def totals(self):
        return [player.total for player in self.game.standings.players]

    def do(self, *events):
        with self.store.writing(self.row.id) as writer:
            for event in events:
                writer.record(event, secrets.token_hex())
        return self

    def play(self, *rounds):
        for points in rounds:
            self.do(*round_events(self.game, points))
        return self


def stored_events(store, game_id):
    with store.database.reading() as connection:
        return [event for _, event in whole_events(connection, game_id, 1)]


def stored_game(store, rules=KNOCKOUT, players=4, rounds=(), household=None, zone="UTC"):
    """In the home household, unless another is given."""
    household = household or home_household(store.database)
    first = started(rules, players)
    household, row = start_game(store.database, household, first, secrets.token_hex(), zone)
    return StoredGame(store, household, row).play(*rounds)
