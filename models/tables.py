"""The schema. A game's log is the truth; `GameRow` and `Result` hold what lists need of it.

Times are whole seconds since 1970 in UTC, which every database stores alike.
"""

import secrets
from enum import StrEnum

from sqlalchemy import BigInteger, Index, UniqueConstraint
from sqlmodel import Field, SQLModel


def new_key() -> str:
    """128 random bits, for an address that cannot be guessed."""
    return secrets.token_urlsafe(16)


class Status(StrEnum):
    PLAYING = "playing"
    FINISHED = "finished"
    ABANDONED = "abandoned"


class Household(SQLModel, table=True):
    id: int = Field(default=None, primary_key=True)
    key: str = Field(default_factory=new_key, unique=True)
    created_at: int = Field(sa_type=BigInteger)
    # True for the home household and NULL for the rest, so that there can be only one.
    home: bool | None = Field(default=None, unique=True)
    opened: bool = False


class Player(SQLModel, table=True):
    """Within a household a name is a person, whatever its letter case."""

    __table_args__ = (UniqueConstraint("household_id", "folded"),)

    id: int = Field(default=None, primary_key=True)
    household_id: int = Field(foreign_key="household.id")
    name: str
    folded: str
    retired: bool = False
    # Counts up from 0 as the household meets its players.
    colour: int = Field(default=0, sa_column_kwargs={"server_default": "0"})
    last_played: int = Field(sa_type=BigInteger)


class KeptRules(SQLModel, table=True):
    """A family's own rules. A game holds its own copy, so nothing refers to this row."""

    __tablename__ = "kept_rules"

    id: int = Field(default=None, primary_key=True)
    household_id: int = Field(foreign_key="household.id", index=True)
    # A ruleset as JSON, as in a game's first event.
    body: str
    removed: bool = False


class GameRow(SQLModel, table=True):
    __tablename__ = "game"
    __table_args__ = (
        UniqueConstraint("uid", "household_id"),
        Index("ix_game_history", "household_id", "deleted", "started_at", "id"),
        Index("ix_game_kind", "household_id", "deleted", "kind", "started_at", "id"),
        Index("ix_game_status", "household_id", "deleted", "status", "updated_at"),
        Index("ix_game_version_of", "household_id", "version_of"),
    )

    id: int = Field(default=None, primary_key=True)
    household_id: int = Field(foreign_key="household.id")
    # Names the game in exported files, and gives no access.
    uid: str = Field(default_factory=new_key)
    # The first version's uid, for a second version, until the household calls both real games.
    version_of: str | None = None
    play_key: str = Field(default_factory=new_key, unique=True)
    watch_key: str = Field(default_factory=new_key, unique=True)
    next_game_id: int | None = Field(default=None, foreign_key="game.id", index=True)
    # False once the next game's link of that kind was replaced, which this one must not give away.
    play_leads_on: bool = True
    watch_leads_on: bool = True
    # Rises when a link or a game changes, here or later in the chain that Play again makes.
    chain_version: int = 0
    time_zone: str = ""
    deleted: bool = False
    # The number of events. The column keeps its name, so that old backups are read as they lie.
    version: int = 0
    # A new random number with every restore, after which the same count may mean another log.
    restore_mark: int = Field(default=0, sa_column_kwargs={"server_default": "0"})
    kind: str
    status: str = Status.PLAYING
    rounds_played: int = 0
    on_paper: bool = False
    started_at: int = Field(sa_type=BigInteger)
    # When a round was last saved. The game's duration ends here, whatever is corrected later.
    scored_at: int = Field(sa_type=BigInteger)
    updated_at: int = Field(sa_type=BigInteger)


class EventRow(SQLModel, table=True):
    __tablename__ = "event"
    __table_args__ = (UniqueConstraint("game_id", "submission"),)

    game_id: int = Field(foreign_key="game.id", primary_key=True)
    sequence: int = Field(primary_key=True)
    # Chosen by the phone, so that a write which arrives twice is stored once.
    submission: str
    at: int = Field(sa_type=BigInteger)
    body: str


class Result(SQLModel, table=True):
    """How one seat of one game stands, rewritten whenever the standings change."""

    __table_args__ = (
        Index("ix_result_history", "player_id", "started_at", "game_id"),
        Index("ix_result_kind", "player_id", "kind", "started_at", "game_id"),
    )

    game_id: int = Field(foreign_key="game.id", primary_key=True)
    seat: int = Field(primary_key=True)
    player_id: int = Field(foreign_key="player.id")
    # As in the game's row, so that an index can list one player's games in order.
    kind: str
    started_at: int = Field(sa_type=BigInteger)
    place: int
    total: int
    rounds: int
    went_out: int
    gins: int
    ruminos: int
    left_early: bool = False


class TelevisionCode(SQLModel, table=True):
    __tablename__ = "television_code"

    # Only the browser that shows the code has this, and nothing else collects the link.
    secret: str = Field(primary_key=True)
    code: int = Field(unique=True)
    # The key and not the game, so that a link which is replaced meanwhile is not given away.
    watch_key: str | None = None
    expires_at: int = Field(sa_type=BigInteger)


class TelevisionTry(SQLModel, table=True):
    """A code that was lately asked for or typed."""

    __tablename__ = "television_try"

    id: int = Field(default=None, primary_key=True)
    asker: str
    expires_at: int = Field(sa_type=BigInteger)
