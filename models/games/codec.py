"""Events as JSON, for the database and for exported files.

An event is an object of its fields and a `type`. Cards are written in Luminese notation,
whatever faces the table uses. Fingerprints hash the text, so the order of fields never changes.
"""

import json
from collections.abc import Callable, Hashable, Sequence
from dataclasses import MISSING, fields
from enum import Enum
from functools import cache
from types import NoneType, UnionType
from typing import Any, TypeVar, cast, get_args, get_origin

from pydantic_core import SchemaValidator, ValidationError
from pydantic_core import core_schema as schema

from models.games.field_errors import field_error
from models.games.stored_rules import StoredRules
from rules.cards.card import SOLASIGH, Card, Cards, Court, Rank
from rules.cards.faces import Faces
from rules.game.arrivals import Timing
from rules.game.events import EVENTS, Event
from rules.referee.melds import Meld
from rules.variants.ruleset import Often, Ruleset

T = TypeVar("T")

_TAGGED = {*EVENTS, *get_args(Meld)}
_NATURALS = [Card(r, court) for r in Rank if r is not Rank.WILD for court in (*Court, None)]
_CARDS = {Faces.LUMINESE.write(card): card for card in (*_NATURALS, SOLASIGH)}
_COMPACT = json.JSONEncoder(separators=(",", ":"))
_then = schema.no_info_after_validator_function


def dumps(value: object, **first: object) -> str:
    """`first` are fields to write before the value's own."""
    return _COMPACT.encode(first | to_plain(value))


def loads(text: str) -> Event:
    return event_from(json.loads(text))


def event_from(plain: object) -> Event:
    return cast(Event, read(cast(type, Event), plain))


def rules_from(plain: object) -> Ruleset:
    return read(Ruleset, plain)


def meld_from(plain: object) -> Meld:
    return cast(Meld, read(cast(type, Meld), plain))


def read(kind: type[T], plain: object) -> T:
    """Raises `Unreadable`, which names the field at fault."""
    try:
        return cast(T, _validator(cast(Hashable, kind))(plain))
    except ValidationError as error:
        raise field_error(error) from error


def to_plain(value: Any) -> Any:
    if value is None or isinstance(value, (int, str)):
        return value.value if isinstance(value, Enum) else value
    if isinstance(value, tuple):
        return Faces.LUMINESE.write(value) if isinstance(value, Card) else [*map(to_plain, value)]
    if isinstance(value, Ruleset):
        value = StoredRules.of(value)
    plain = {"type": type(value).__name__} if type(value) in _TAGGED else {}
    for field in fields(value):
        written = to_plain(getattr(value, field.name))
        plain[field.name] = " ".join(written) if field.type == Cards else written
    return plain


def when_missing(kind: type) -> dict[str, Any]:
    """What a field means where an earlier release left it out, if that is not its default."""
    timings = {each.name: Timing.BETWEEN_ROUNDS for each in fields(kind) if each.type is Timing}
    added = {each.name: each.metadata["once"] for each in fields(kind) if "once" in each.metadata}
    return timings | added


@cache
def _validator(kind: Any) -> Callable[[object], object]:
    return SchemaValidator(_one_of(EVENTS) if kind == Event else _schema(kind)).validate_python


def _schema(kind: Any) -> schema.CoreSchema:
    """Made from the type here, since the rules import no library and so carry no annotations."""
    parts = get_args(kind)
    if kind in _SIMPLE:
        return _SIMPLE[kind]
    if kind is Ruleset:
        return _then(StoredRules.ruleset, _record(StoredRules))
    if isinstance(kind, UnionType):
        return schema.nullable_schema(_schema(parts[0])) if NoneType in parts else _one_of(parts)
    # A file's own lists are read item by item, so that a fault is reported with its place.
    if get_origin(kind) in (list, Sequence):
        return schema.list_schema(strict=True)
    if get_origin(kind) is tuple:
        return _then(tuple, schema.list_schema(_schema(parts[0]), strict=True, fail_fast=True))
    return schema.enum_schema(kind, list(kind)) if issubclass(kind, Enum) else _record(kind)


def _one_of(kinds: tuple[type, ...]) -> schema.CoreSchema:
    return schema.tagged_union_schema({kind.__name__: _record(kind) for kind in kinds}, "type")


def _record(kind: type) -> schema.CoreSchema:
    known = {
        each.name: schema.typed_dict_field(_schema(each.type), required=each.default is MISSING)
        for each in fields(kind)
    }
    if kind in _TAGGED:
        known["type"] = schema.typed_dict_field(schema.str_schema())
    meant_once = when_missing(kind)

    def build(values: dict[str, Any]) -> object:
        values.pop("type", None)
        return kind(**meant_once | values)

    return _then(build, schema.typed_dict_schema(known, extra_behavior="forbid"))


def _card(word: str) -> Card:
    if word not in _CARDS:
        raise ValueError("no such card")
    return _CARDS[word]


_TEXT = schema.str_schema(strict=True)
_NO_ONCE_OR_OFTEN = schema.union_schema(
    [schema.bool_schema(strict=True), schema.enum_schema(Often, list(Often))]
)
_SIMPLE: dict[object, schema.CoreSchema] = {
    int: schema.int_schema(strict=True),
    bool: schema.bool_schema(strict=True),
    str: _TEXT,
    bool | Often: _NO_ONCE_OR_OFTEN,
    bool | Often | None: schema.nullable_schema(_NO_ONCE_OR_OFTEN),
    Card: _then(_card, _TEXT),
    Cards: _then(lambda words: tuple(map(_card, words.split())), _TEXT),
}
