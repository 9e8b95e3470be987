"""A game whose stored log has been damaged. It is named, and keeps no other game from working."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from zoneinfo import ZoneInfo

from babel.dates import format_datetime
from sqlalchemy import Connection, select
from sqlmodel import col

from models.database.unavailable import StoreUnavailable, is_about_the_database
from models.tables import GameRow, Player, Result
from rules.language import _, spoken
from rules.variants.own_rules import title_of


class UnreadableGame(StoreUnavailable):
    """It is put into words when it is printed, so a page and the log can each have their own."""

    def __init__(self, connection: Connection, game_id: int) -> None:
        super().__init__(game_id)
        self._listed: tuple[str, datetime, str] | None = None
        details = select(col(GameRow.kind), col(GameRow.started_at), col(GameRow.time_zone))
        seats = select(col(Player.name)).join(Result).where(col(Result.game_id) == game_id)
        # As Past games lists it, unless the game's other rows are damaged too.
        with suppress(Exception):
            kind, at, zone = connection.execute(details.where(col(GameRow.id) == game_id)).one()
            start = datetime.fromtimestamp(at, ZoneInfo(zone) if zone else None)
            names = ", ".join(connection.scalars(seats.order_by(col(Result.seat))))
            self._listed = title_of(kind), start, names

    def __str__(self) -> str:
        if not self._listed:
            return _("Game number %(number)s is damaged and cannot be read.", number=self.args[0])
        title, start, names = self._listed
        return _(
            "The game of %(game)s of %(date)s (%(names)s) is damaged and cannot be read.",
            game=title,
            date=format_datetime(start, "d MMMM y, HH:mm", locale=spoken.get().code),
            names=names,
        )


@contextmanager
def reading_log(connection: Connection, game_id: int) -> Iterator[None]:
    """Damaged text can fail in any way, as it is fetched, decoded or replayed."""
    try:
        yield
    except Exception as error:
        if is_about_the_database(error):
            raise
        raise UnreadableGame(connection, game_id) from error
