"""Checks a whole file, and replays every game in it, without touching the database."""

from collections.abc import Generator, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace

from models.archive.bounds import check_value, checked_replay
from models.archive.contents import FORMAT, VERSION, Archive, ArchivedGame, ArchivedPlayer
from models.archive.parsing import NOT_AN_EXPORT, parse
from models.archive.progress import Progress, Stage
from models.games import codec
from models.games.field_errors import missing, repeated, wrong
from models.games.store import Dated
from rules.errors import Refused, Unreadable
from rules.language import _
from rules.names import folded


@dataclass
class _File:
    format: str
    version: int
    players: list[object]
    games: list[object]
    left_out: Sequence[object] = ()
    own_rules: Sequence[object] = ()


def check_archive(content: bytes) -> Generator[Progress, None, Archive]:
    """Raises `Refused`, naming the player, or the game, event and field, at fault."""
    file = _file(parse(content))
    archive, names = Archive([], [], [], {}), set()
    for number, plain in enumerate(file.players, 1):
        with _within(_("Player %(number)s", number=number)):
            check_value(player := codec.read(ArchivedPlayer, plain), "player")
            if folded(player.name) in names:
                raise repeated("name")
        names.add(folded(player.name))
        archive.players.append(player)
    for number, plain in enumerate(file.games, 1):
        _add_game(archive, plain, number)
        # The parsed JSON takes many times the file's size, so it goes as soon as it is read.
        file.games[number - 1] = None
        yield Progress(Stage.CHECKING, number, len(file.games))
    for number, plain in enumerate(file.own_rules, 1):
        with _within(_("Own rules %(number)s", number=number)):
            check_value(rules := codec.rules_from(plain), "rules")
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
    if (file := codec.read(_File, top)).version < 1:
        raise wrong("version", version)
    return file


def _add_game(archive: Archive, plain: object, place: int) -> None:
    where = _("Game %(number)s", number=place)
    with _within(where):
        check_value(game := codec.read(ArchivedGame, plain), "game")
        if game.id in archive.replayed:
            raise repeated("id")
    log, events = None, []
    for number, each in enumerate(game.events, 1):
        with _within(_("Game %(game)s, event %(event)s", game=place, event=number)):
            events.append(_dated(each))
            log = checked_replay(log, events[-1].event)
    with _within(where):
        if log is None:
            raise missing("events")
        if game.filed_as is not None and not log.game.rules.is_own:
            raise wrong("filed_as", game.filed_as)
    archive.games.append(replace(game, events=events))
    archive.replayed[game.id] = log.game


def _dated(plain: object) -> Dated:
    if not isinstance(plain, dict) or "at" not in plain:
        raise missing("at")
    if type(at := plain.pop("at")) is not int:
        raise wrong("at", at)
    check_value(at, "at")
    return Dated(at, codec.event_from(plain))


@contextmanager
def _within(where: str) -> Iterator[None]:
    try:
        yield
    except Refused as refusal:
        raise Unreadable(f"{where}: {refusal}") from refusal
