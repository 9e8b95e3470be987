"""Checks a whole file, and replays every game in it, without touching the database."""

from collections.abc import Generator, Iterator
from contextlib import contextmanager
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field

from models.archive.bounds import check_value, checked_replay
from models.archive.contents import FORMAT, VERSION, Archive, ArchivedGame, ArchivedPlayer
from models.archive.parsing import NOT_AN_EXPORT, parse
from models.archive.progress import Progress, Stage
from models.games.codec import event_from, rules_from, validated
from models.games.field_errors import missing, repeated, wrong
from models.games.store import Dated
from rules.errors import Refused, Unreadable
from rules.game.state import Game
from rules.language import _
from rules.names import folded

_YEAR_3000 = 32_503_680_000
_ZONE_PART = "[A-Za-z][A-Za-z0-9_+-]*"
_Time = Annotated[int, Field(ge=0, lt=_YEAR_3000)]
_GameId = Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]{1,64}(\.[0-9]{1,2})?$")]


class _Shape(BaseModel):
    """Lists are read item by item, so that a fault is reported with its place."""

    model_config = ConfigDict(strict=True, extra="forbid", defer_build=True)


class _File(_Shape):
    format: str
    version: int = Field(ge=1)
    players: list[Any]
    games: list[Any]
    left_out: list[Any] = []
    own_rules: list[Any] = []


class _Player(_Shape):
    name: str
    retired: bool


class _Game(_Shape):
    id: _GameId
    time_zone: str = Field(max_length=70, pattern=f"^({_ZONE_PART}(/{_ZONE_PART})*)?$")
    deleted: bool
    updated_at: _Time
    next_game: _GameId | None = None
    events: list[Any]
    counts_too: bool = False
    filed_as: str | None = None


class _Timed(_Shape, extra="allow"):
    at: _Time


def check_archive(content: bytes) -> Generator[Progress, None, Archive]:
    """Raises `Refused`, naming the player, or the game, event and field, at fault."""
    file = _file(parse(content))
    archive, names = Archive([], [], [], {}), set()
    for number, plain in enumerate(file.players, 1):
        with _within(_("Player %(number)s", number=number)):
            player = validated(_Player.model_validate, plain)
            check_value(player.name, "name")
            if folded(player.name) in names:
                raise repeated("name")
        names.add(folded(player.name))
        archive.players.append(ArchivedPlayer(player.name, player.retired))
    for number, plain in enumerate(file.games, 1):
        game, at_its_end = _game(plain, number, archive)
        archive.games.append(game)
        archive.replayed[game.id] = at_its_end
        # The parsed JSON takes many times the file's size, so it goes as soon as it is read.
        file.games[number - 1] = None
        yield Progress(Stage.CHECKING, number, len(file.games))
    for number, plain in enumerate(file.own_rules, 1):
        with _within(_("Own rules %(number)s", number=number)):
            check_value(rules := rules_from(plain), "rules")
            if not rules.is_own:
                raise missing("own")
        archive.own_rules.append(rules)
    return archive


def _file(top: object) -> _File:
    if not isinstance(top, dict) or top.get("format") != FORMAT:
        raise Unreadable(NOT_AN_EXPORT)
    if type(version := top.get("version")) is int and version > VERSION:
        raise Unreadable(
            _("That file is from a newer release. Update Baashek, then import it again.")
        )
    return validated(_File.model_validate, top)


def _game(plain: object, place: int, earlier: Archive) -> tuple[ArchivedGame, Game]:
    where = _("Game %(number)s", number=place)
    with _within(where):
        game = validated(_Game.model_validate, plain)
        if game.id in earlier.replayed:
            raise repeated("id")
    log, events = None, []
    for number, each in enumerate(game.events, 1):
        with _within(_("Game %(game)s, event %(event)s", game=place, event=number)):
            timed = validated(_Timed.model_validate, each)
            events.append(Dated(timed.at, event_from(timed.model_extra)))
            log = checked_replay(log, events[-1].event)
    with _within(where):
        if log is None:
            raise missing("events")
        if game.filed_as is not None and not log.game.rules.is_own:
            raise wrong("filed_as", game.filed_as)
        check_value(game.filed_as, "name")
    return ArchivedGame(**{**dict(game), "events": events}), log.game


@contextmanager
def _within(where: str) -> Iterator[None]:
    try:
        yield
    except Refused as refusal:
        raise Unreadable(f"{where}: {refusal}") from refusal
