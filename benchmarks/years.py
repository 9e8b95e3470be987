"""A household with years of games. A hundred are played, and the rest are copies of their rows."""

import random
from pathlib import Path

from sqlalchemy import func, insert, select
from sqlmodel import SQLModel

from benchmarks.seeding import NAMES, Seeder, seeding
from models.tables import EventRow, GameRow, Result
from rules.variants.games import KNOCKOUT, LUMINESE

PLAYED = 100
_FAMILY = (*NAMES, "Ed", "Flo", "Gus", "Hal")
_DAY = 24 * 3600


def seed_years(folder: Path, games: int) -> str:
    """So many hundreds of games, and one in progress on top. Gives the household's link."""
    dice = random.Random(0)
    with seeding(folder) as seeder:
        for _ in range(PLAYED):
            rules = dice.choice((KNOCKOUT, LUMINESE))
            seeder.played(rules.rounds, rules, tuple(dice.sample(_FAMILY, len(NAMES))))
        for copy in range(1, games // PLAYED):
            for table in (GameRow, EventRow, Result):
                _copy(seeder, table, copy)
        seeder.played(2)
        return seeder.household_link


def _copy(seeder: Seeder, model: type[SQLModel], copy: int) -> None:
    """The played games' rows again, under new ids and keys, and `copy` days earlier."""
    table = SQLModel.metadata.tables[str(model.__tablename__)]
    game_id = table.c.id if model is GameRow else table.c.game_id
    values = dict(table.c.items()) | {game_id.name: game_id + copy * PLAYED}
    for name, column in table.c.items():
        if name == "at" or name.endswith("_at"):
            values[name] = column - copy * _DAY
        elif name == "uid" or name.endswith("_key"):
            values[name] = func.hex(func.randomblob(11))
    played = select(*values.values()).where(game_id <= PLAYED)
    seeder.connection.execute(insert(table).from_select(list(values), played))
