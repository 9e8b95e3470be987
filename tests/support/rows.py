"""Plain rows in every table, for tests that care about storage and not about the games."""

from itertools import count

from sqlalchemy import insert, select, update
from sqlmodel import SQLModel

from models.database.migrations import METADATA
from models.games import codec
from models.tables import EventRow, GameRow, Household, KeptRules, Player, Result
from rules.variants.games import RUMINO
from tests.support.games import started

_SECONDS = count(1)


def add(connection, row):
    values = {name: value for name, value in row.model_dump().items() if value is not None}
    return connection.execute(insert(type(row)).values(values)).inserted_primary_key[0]


def add_household(connection, **fields):
    return add(connection, Household(**{"created_at": 0, **fields}))


def add_family(database, name="Zoë"):
    """A household with one player and two games, of which the first points at the second."""
    with database.writing() as connection:
        home = add_household(connection, created_at=next(_SECONDS))
        player = add(connection, Player(household_id=home, name=name, folded=name, last_played=0))
        times = {"started_at": 0, "scored_at": 0, "updated_at": 0, "version": 1}
        first, second = (
            add(connection, GameRow(household_id=home, kind="rumino", **times)) for _ in range(2)
        )
        connection.execute(update(GameRow).where(GameRow.id == first).values(next_game_id=second))
        body = codec.dumps(started(RUMINO, 2))
        figures = dict.fromkeys(["total", "rounds", "went_out", "gins", "ruminos", "started_at"], 0)
        figures |= {"kind": "rumino", "player_id": player, "place": 1}
        for game in (first, second):
            add(connection, EventRow(game_id=game, sequence=1, submission="a", at=2**32, body=body))
            for seat in range(2):
                add(connection, Result(game_id=game, seat=seat, **figures))
        add(connection, KeptRules(household_id=home, body=codec.dumps(RUMINO), removed=True))


def everything(database):
    """But for the mark, which each restore changes."""
    with database.reading() as connection:
        return {
            table.name: connection.execute(
                select(*(column for column in table.c if column.name != "restore_mark")).order_by(
                    *table.primary_key
                )
            ).all()
            for table in METADATA.sorted_tables
        }


def everything_stored(store):
    with store.database.reading() as connection:
        return [connection.execute(select(t)).all() for t in SQLModel.metadata.sorted_tables]
