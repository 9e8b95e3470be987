"""An evening: a household's finished games with no gap of more than six hours between them."""

from collections import Counter
from dataclasses import dataclass

from sqlalchemy import select, tuple_
from sqlmodel import col

from models.games.store import Store
from models.records.statistics import counted_games
from models.tables import GameRow
from rules.game.stakes import Payment, balances, payments
from rules.game.state import Game
from rules.names import folded

LONGEST_GAP = 6 * 3600


@dataclass(frozen=True)
class Tally:
    """What some games come to, by name, with the most first. Balances are in hundredths."""

    games: int
    wins: list[tuple[str, int]]
    balances: dict[str, int]

    @property
    def payments(self) -> list[Payment[str]]:
        return payments(self.balances)


def tally(games: list[Game]) -> Tally:
    """A name is a person, whatever its letter case. The last game's spelling is shown."""
    spelt = {folded(name): name for game in games for name in game.names}
    wins, owed = Counter[str](), Counter[str]()
    for game in games:
        names = [spelt[folded(name)] for name in game.names]
        wins.update(names[seat] for seat in game.leaders)
        owed.update({names[seat]: amount for seat, amount in balances(game).items()})
    return Tally(len(games), wins.most_common(), dict(owed.most_common()))


def evening_up_to(store: Store, last: GameRow) -> list[Game]:
    """Oldest first, by their last rounds. Empty if `last` is itself of no evening."""
    ended = tuple_(col(GameRow.scored_at), col(GameRow.id))
    query = (
        select(col(GameRow.id), col(GameRow.version), col(GameRow.scored_at))
        .where(*counted_games(store.database, last.household_id, None), ~col(GameRow.on_paper))
        .where(ended <= tuple_(last.scored_at, last.id))
        .order_by(col(GameRow.scored_at).desc(), col(GameRow.id).desc())
    )
    with store.database.reading() as connection:
        rows = connection.execute(query).all()
    if not rows or rows[0].id != last.id:
        return []
    games, began = [], last.scored_at
    for game_id, event_count, scored_at in rows:
        if began - scored_at > LONGEST_GAP:
            break
        games.append(store.log(game_id).game)
        # A game that was put aside for days must not join all the evenings between.
        for at in reversed(store.times(game_id, 1, event_count)):
            if began - at <= LONGEST_GAP:
                began = min(began, at)
    return games[::-1]
