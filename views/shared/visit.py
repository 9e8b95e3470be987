"""The one way into a game: load it by its link, and settle what that link may do."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from flask import Blueprint, Response, abort, g, request, url_for

from models.games.chain import Level
from models.games.recent import deleted_game
from models.tables import GameRow, Household
from rules.game.log import Log
from rules.game.state import Game
from rules.language import _
from views.shared.current import database, store, wants_fragment
from views.shared.host import host
from views.shared.households import is_key, known_households
from views.shared.looks import Look, looks
from views.shared.pages import go_to, nothing_new

PLAY, WATCH = "g", "w"
# A game from paper has no table, so its other addresses lead to its summary.
_FOR_PAPER_GAMES = {
    "summary.show", "summary.for_printing", "paper_result.correct", "downloads.game_csv",
    "invite.show", "table.undo", "table.redo",
}  # fmt: skip


@dataclass
class Visit:
    row: GameRow
    can_play: bool

    @cached_property
    def log(self) -> Log:
        return store().log(self.row.id)

    @property
    def game(self) -> Game:
        return self.log.game

    @cached_property
    def household(self) -> Household | None:
        """The game's household, if this browser belongs to it. The watch link never owns."""
        known = known_households() if self.can_play else []
        return next((own for own in known if own.id == self.row.household_id), None)

    @cached_property
    def looks(self) -> list[Look]:
        """By seat."""
        return looks(self.row.household_id, self.game.names)

    @property
    def level(self) -> Level:
        if self.household:
            return Level.HOUSEHOLD
        return Level.PLAY if self.can_play else Level.WATCH

    @cached_property
    def newest_game(self) -> GameRow | None:
        """The last of the games that followed this one, as far as this visitor may go."""
        return store().newest_after(self.row, self.level) if self.row.next_game_id else None

    @property
    def people(self) -> list[list[str | int | None]]:
        """Each seat's name, player id and former names, by which "I am" follows a rename."""
        ids = store().player_ids(self.row.id)
        people: list[list[str | int | None]] = [
            [name, ids.get(seat)] for seat, name in enumerate(self.game.names)
        ]
        step = self.log.done
        while step:
            if step.before.names is not step.after.names:
                for person, name in zip(people, step.before.names, strict=False):
                    if name not in person:
                        person.append(name)
            step = step.below
        return people

    @property
    def moment(self) -> str:
        """Changes whenever a live page would."""
        events = self.log.event_count if "log" in self.__dict__ else self.row.version
        return f"{events}.{self.row.chain_version}.{self.row.restore_mark}"


def visit() -> Visit:
    current: Visit = g.visit
    return current


def link_values(row: GameRow, can_play: bool = True) -> dict[str, Any]:
    """For `url_for`, to name a game other than the one being visited, or another link to it."""
    access, key = (PLAY, row.play_key) if can_play else (WATCH, row.watch_key)
    return {"access": access, "key": key}


def game_screen(name: str, *, watchable: bool = False) -> Blueprint:
    """A blueprint under a game's links. The watch link can only ever read, and only if allowed."""
    screen = Blueprint(name, __name__, url_prefix=f"/<any({PLAY},{WATCH}):access>/<key>")
    screen.url_value_preprocessor(_take_link)
    screen.url_defaults(_same_link)
    screen.before_request(lambda: _admit(watchable))
    screen.context_processor(lambda: {"visit": g.visit} if "visit" in g else {})
    return screen


def _take_link(endpoint: str | None, values: dict[str, Any] | None) -> None:
    assert values is not None
    g.link = {"access": values.pop("access"), "key": values.pop("key")}


def _same_link(endpoint: str, values: dict[str, Any]) -> None:
    if "key" not in values:
        values.update(g.link)


def _admit(watchable: bool) -> Response | None:
    key, can_play = g.link["key"], g.link["access"] == PLAY
    if not is_key(key):
        abort(404)
    row = store().find(key, watching=not can_play)
    if row is None:
        return _wait_if_deleted(key, can_play)
    if not can_play and (not watchable or request.method not in ("GET", "HEAD")):
        advice = _("This link is for watching. Ask someone at the table for the play link.")
        abort(403, advice if host().other_phones else None)
    g.visit = Visit(row, can_play)
    if row.on_paper and request.endpoint not in _FOR_PAPER_GAMES:
        return go_to(url_for("summary.show"))
    # A poll of a game that has not moved ends here.
    if request.method == "GET" and request.args.get("v") == g.visit.moment:
        return nothing_new()
    return None


def _wait_if_deleted(key: str, can_play: bool) -> Response:
    """The page of a deleted game keeps asking to join, until it is restored or another follows."""
    row = deleted_game(database(), key, watching=not can_play) if host().other_phones else None
    if row is None:
        abort(404)
    if request.endpoint != "summary.newest" or not wants_fragment():
        g.waits_at = url_for("summary.newest")
        abort(404)
    if later := Visit(row, can_play).newest_game:
        return go_to(url_for("table.show", **link_values(later, can_play)))
    return Response(status=204)
