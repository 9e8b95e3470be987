"""Stores whole games many at a time. Their rows are made first, so the lock is held briefly."""

from typing import Any, NamedTuple

from sqlalchemy import Connection, insert

from models.archive.comparing import Gain
from models.archive.contents import ArchivedGame
from models.games import codec
from models.games.paper_dates import paper_columns
from models.games.results import seat_players, summary_of
from models.games.store import Dated, GameWriter, fingerprint_of_text, now
from models.tables import EventRow, GameRow
from rules.game.events import RoundScored
from rules.game.state import Game

Columns = dict[str, Any]


class NewGame(NamedTuple):
    """A game's rows, but for the ids that the database gives."""

    uid: str
    row: Columns
    events: list[Columns]
    replayed: Game


def new_game(game: ArchivedGame, replayed: Game, uid: str) -> NewGame:
    started_at = game.events[0].at
    scored_at = _last_scored(game.events, started_at)
    row: Columns = {
        "uid": uid,
        "version_of": uid.partition(".")[0] if "." in uid else None,
        "time_zone": game.time_zone,
        "deleted": game.deleted,
        "on_paper": False,
        "started_at": started_at,
        **summary_of(replayed, len(game.events), scored_at, _by_now(game.updated_at)),
    }
    if replayed.paper_day:
        row |= paper_columns(replayed)
    row["kind"] = game.kind(replayed)
    return NewGame(uid, row, event_rows(game.id, game.events), replayed)


def event_rows(mark: str, events: list[Dated]) -> list[Columns]:
    """Each mark sums up the whole log so far, since the store's cache trusts the newest."""
    rows = []
    for sequence, (at, event) in enumerate(events, 1):
        body = codec.dumps(event)
        mark = fingerprint_of_text(mark, body)
        rows.append({"sequence": sequence, "submission": mark, "at": at, "body": body})
    return rows


def add_games(connection: Connection, household_id: int, games: list[NewGame]) -> None:
    if not games:
        return
    rows = [{**game.row, "household_id": household_id} for game in games]
    stored = {row.uid: row for row in connection.execute(insert(GameRow).returning(GameRow), rows)}
    events = [{"game_id": stored[game.uid].id, **event} for game in games for event in game.events]
    connection.execute(insert(EventRow), events)
    seat_players(connection, household_id, [(stored[game.uid], game.replayed) for game in games])


def continue_game(
    connection: Connection, row: GameRow, gain: Gain, events: list[Columns], played_at: int
) -> None:
    """Adds the rows of the later events."""
    row.scored_at, row.updated_at = _last_scored(gain.later, row.scored_at), _by_now(played_at)
    writer = GameWriter(connection, row, gain.before)
    writer.log, writer.written = gain.after, [{"game_id": row.id, **event} for event in events]
    writer.flush()


def _last_scored(events: list[Dated], otherwise: int) -> int:
    return next((at for at, event in reversed(events) if type(event) is RoundScored), otherwise)


def _by_now(at: int) -> int:
    """A game from the future would keep the computer awake until then."""
    return min(at, now())
