"""Events as JSON, for the database and for exported files.

An event is an object of its fields and a `type`. Cards are written in Luminese notation,
whatever faces the table uses. Reading is strict, because an imported file may hold anything.
"""

import json
from collections.abc import Callable
from dataclasses import MISSING, fields, is_dataclass
from enum import Enum
from functools import cache, partial
from types import NoneType, UnionType
from typing import Any, get_args, get_origin, get_type_hints

from models.games.stored_rules import StoredRules
from rules.cards.card import SOLASIGH, Card, Cards, Court, Rank
from rules.cards.faces import Faces
from rules.cards.melds import Meld
from rules.errors import Unreadable
from rules.game.arrivals import Timing
from rules.game.events import EVENTS, Event
from rules.variants.ruleset import Ruleset

_TAGGED: tuple[type, ...] = (*EVENTS, *get_args(Meld))
_NATURALS = [Card(r, court) for r in Rank if r is not Rank.WILD for court in (*Court, None)]
_CARDS = {Faces.LUMINESE.write(card): card for card in (*_NATURALS, SOLASIGH)}
_PLAIN = {int: "a whole number", bool: "true or false", str: "text"}
_COMPACT = json.JSONEncoder(separators=(",", ":"), check_circular=False)

# A reader takes a value from JSON, and the name to call it by if it is at fault. Each type's
# reader and writer is made once, since a household has tens of thousands of events.
_Reader = Callable[[Any, str], Any]
_Writer = Callable[[Any], Any]


def dumps(value: object) -> str:
    return _COMPACT.encode(to_plain(value))


def dumps_dated(at: int, event: Event) -> str:
    """An event's line in an exported file."""
    return _COMPACT.encode({"at": at, **to_plain(event)})


def loads(text: str) -> Event:
    return event_from(json.loads(text))


def event_from(plain: object) -> Event:
    event: Event = _read_event(plain, "event")
    return event


def rules_from(plain: object) -> Ruleset:
    rules: Ruleset = _reader(Ruleset)(plain, "rules")
    return rules


def meld_from(plain: object) -> Meld:
    meld: Meld = _reader(Meld)(plain, "meld")
    return meld


def to_plain(value: object) -> Any:
    kind: type = type(value)
    return value if value is None or kind in _PLAIN else _writer(kind)(value)


@cache
def _writer(kind: type) -> _Writer:
    if issubclass(kind, Card):
        return Faces.LUMINESE.write
    if issubclass(kind, Enum):
        return lambda member: member.value
    if issubclass(kind, tuple):
        return lambda items: [to_plain(item) for item in items]
    if issubclass(kind, Ruleset):
        return lambda rules: to_plain(StoredRules.of(rules))
    return _record_writer(kind) if is_dataclass(kind) else lambda value: value


def _record_writer(kind: type) -> _Writer:
    tag = {"type": kind.__name__} if kind in _TAGGED else {}
    writers = [
        (name, _write_cards if its == Cards else to_plain)
        for name, its in _field_types(kind).items()
    ]

    def write(record: object) -> dict[str, Any]:
        plain: dict[str, Any] = tag.copy()
        for name, write_field in writers:
            plain[name] = write_field(getattr(record, name))
        return plain

    return write


def _write_cards(cards: object) -> str:
    return " ".join(to_plain(cards))


@cache
def _reader(kind: Any) -> _Reader:
    if kind in _PLAIN:
        return partial(_read_plain, kind)
    if kind is Card:
        return partial(_choose, _CARDS)
    if kind is Ruleset:
        return lambda plain, where: _reader(StoredRules)(plain, where).ruleset()
    if kind == Cards:
        return _read_cards
    if isinstance(kind, UnionType):
        return _union_reader(get_args(kind))
    if get_origin(kind) is tuple:
        return partial(_read_list, _reader(get_args(kind)[0]))
    if issubclass(kind, Enum):
        return partial(_choose, {member.value: member for member in kind})
    return _record_reader(kind)


def _read_plain(kind: type, plain: object, where: str) -> Any:
    if type(plain) is not kind:
        raise Unreadable(f"“{where}” must be {_PLAIN[kind]}.")
    return plain


def _read_cards(plain: object, where: str) -> Cards:
    words = _read_plain(str, plain, where).split()
    return tuple([_choose(_CARDS, word, where) for word in words])


def _read_list(read_item: _Reader, plain: object, where: str) -> tuple[Any, ...]:
    if not isinstance(plain, list):
        raise Unreadable(f"“{where}” must be a list.")
    return tuple([read_item(item, where) for item in plain])


def _union_reader(kinds: tuple[Any, ...]) -> _Reader:
    if NoneType in kinds:
        read = _reader(kinds[0])
        return lambda plain, where: None if plain is None else read(plain, where)
    by_name = {kind.__name__: kind for kind in kinds}

    def read_tagged(plain: object, where: str) -> Any:
        values = dict(_object(plain, where))
        kind = _choose(by_name, values.pop("type", None), f"{where} type")
        return _reader(kind)(values, kind.__name__)

    return read_tagged


def _record_reader(kind: type) -> _Reader:
    readers = {name: _reader(its) for name, its in _field_types(kind).items()}
    known = frozenset(readers)
    required = frozenset(field.name for field in fields(kind) if field.default is MISSING)
    meant_once = when_missing(kind)

    def read(plain: object, where: str) -> Any:
        values = _object(plain, where)
        if (names := values.keys()) != known:
            if unknown := names - known:
                raise Unreadable(f"“{where}” has no field {min(unknown)[:40]!a}.")
            if missing := required - names:
                raise Unreadable(f"“{where}” lacks its “{min(missing)}”.")
        given = meant_once.copy()
        for name, value in values.items():
            given[name] = readers[name](value, name)
        return kind(**given)

    return read


def _object(plain: object, where: str) -> dict[str, object]:
    if not isinstance(plain, dict):
        raise Unreadable(f"“{where}” must be an object.")
    return plain


def _choose(known: dict[str, Any], plain: object, where: str) -> Any:
    if not isinstance(plain, str) or plain not in known:
        raise Unreadable(f"“{where}” cannot be {str(plain)[:40]!a}.")
    return known[plain]


def _field_types(kind: type) -> dict[str, Any]:
    hints = get_type_hints(kind)
    return {field.name: hints[field.name] for field in fields(kind)}


def when_missing(kind: type) -> dict[str, Any]:
    """What a field means where an earlier release left it out, if that is not its default."""
    timings = [name for name, its in _field_types(kind).items() if its is Timing]
    added = {each.name: each.metadata["once"] for each in fields(kind) if "once" in each.metadata}
    return dict.fromkeys(timings, Timing.BETWEEN_ROUNDS) | added


_read_event = _union_reader(EVENTS)
