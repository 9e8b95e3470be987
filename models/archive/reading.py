"""Checks a whole file, and replays every game in it, without touching the database."""

from collections.abc import Generator, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from models.archive.contents import FORMAT, VERSION, ArchivedGame, ArchivedPlayer, CheckedArchive
from models.archive.envelope import (
    EventShape,
    FileShape,
    GameShape,
    PlayerShape,
    VersionShape,
    shaped,
)
from models.archive.progress import Progress, Stage
from models.archive.soundness import check_player, sound_log
from models.archive.soundness.rulesets import check_rules
from models.archive.strict_json import Flaw, check_json, parse
from models.games import codec
from models.games.store import Dated
from rules.errors import Refused, Unreadable
from rules.game.state import Game
from rules.names import folded
from rules.variants.own_rules import renamed
from rules.variants.ruleset import Ruleset

T = TypeVar("T")


def read_file(content: bytes) -> Generator[Progress, None, CheckedArchive]:
    file = _file(parse(content))
    players: dict[str, ArchivedPlayer] = {}
    for number, plain in enumerate(file.players, 1):
        with _within(f"Player {number:,}"):
            player = _player(plain)
            _add_once(players, folded(player.name), player, "name")
    games: dict[str, ArchivedGame] = {}
    replayed: dict[str, Game] = {}
    for number, plain in enumerate(file.games, 1):
        game, at_its_end = _game(plain, f"Game {number:,}")
        with _within(f"Game {number:,}"):
            _add_once(games, game.id, game, "id")
        replayed[game.id] = at_its_end
        # The parsed JSON takes many times the file's size, so it goes as soon as it is read.
        file.games[number - 1] = None
        yield Progress(Stage.CHECKING, number, len(file.games))
    own_rules = _own_rules(file.own_rules)
    return CheckedArchive([*players.values()], [*games.values()], own_rules, replayed=replayed)


def _file(top: object) -> FileShape:
    if isinstance(top, Flaw):
        raise Unreadable(top.reason)
    if not isinstance(top, dict) or top.get("format") != FORMAT:
        raise Unreadable("That is not a file that Baashek exported.")
    version = shaped(VersionShape, top).version
    if version > VERSION:
        raise Unreadable(
            f"That file is in version {version} of the format, and this Baashek reads up to "
            f"version {VERSION}. Update Baashek, then import it again."
        )
    if version < 1:
        raise Unreadable(f"There is no version {version} of the format.")
    return shaped(FileShape, top)


def _player(plain: object) -> ArchivedPlayer:
    player = shaped(PlayerShape, plain)
    check_json(player.name)
    check_player(player.name)
    return ArchivedPlayer(player.name, player.retired)


def _own_rules(plains: list[Any]) -> list[Ruleset]:
    found = []
    for number, plain in enumerate(plains, 1):
        with _within(f"Own rules {number}"):
            check_json(plain)
            found.append(codec.rules_from(plain))
            if not found[-1].is_own:
                raise Unreadable("“own” is missing.")
            check_rules(found[-1])
    return found


def _game(plain: object, where: str) -> tuple[ArchivedGame, Game]:
    with _within(where):
        game = shaped(GameShape, plain)
    log, events = None, []
    for number, each in enumerate(game.events, 1):
        # Not `_within`, which would cost a tenth of the time here.
        try:
            dated = _dated(each)
            log = sound_log(log, dated.event)
        except Refused as refusal:
            raise Unreadable(f"{where}, event {number:,}: {refusal}") from refusal
        events.append(dated)
    if log is None:
        raise Unreadable(f"{where}: It has no events.")
    if game.filed_as is not None:
        with _within(where):
            check_json(game.filed_as)
            if not log.game.rules.is_own:
                raise Unreadable("Only a game by a family's own rules has “filed_as”.")
            check_rules(renamed(log.game.rules, game.filed_as))
    return ArchivedGame(**{**dict(game), "events": events}), log.game


def _dated(plain: Any) -> Dated:
    check_json(plain)
    at = shaped(EventShape, plain).at
    del plain["at"]
    return Dated(at, codec.event_from(plain))


@contextmanager
def _within(where: str) -> Iterator[None]:
    try:
        yield
    except Refused as refusal:
        raise Unreadable(f"{where}: {refusal}") from refusal


def _add_once(known: dict[str, T], key: str, value: T, field: str) -> None:
    if key in known:
        raise Unreadable(f"An earlier one has the same “{field}”.")
    known[key] = value
