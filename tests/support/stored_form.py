"""Describes the stored events. `python -m tests.support.stored_form` pins them as they are now."""

import json
from dataclasses import MISSING, fields, is_dataclass
from enum import Enum
from types import NoneType, UnionType
from typing import get_args, get_origin, get_type_hints

from models.archive.contents import VERSION, ArchivedGame, ArchivedPlayer
from models.database import migrations
from models.games import codec
from models.games.stored_rules import StoredRules
from rules.cards.card import SOLASIGH, Card, Cards, Court, Rank
from rules.game.events import EVENTS
from rules.variants.games import GAMES
from rules.variants.ruleset import Ruleset
from tests.support.serving import DATA

PINS = DATA / "stored-forms"
_PLAIN = {int: "int", bool: "bool", str: "str", NoneType: "null", Card: "card", Cards: "cards"}


def current_pin():
    return PINS / f"revision-{migrations.revisions()[-1]}-export-{VERSION}.json"


def stored_form():
    """Fields are in their stored order, which an event's fingerprint depends on."""
    records = {}
    for kind in EVENTS:
        _describe(kind, records)
    cards = [Card(rank, court) for rank in Rank if rank is not Rank.WILD for court in Court]
    return {
        "events": sorted(kind.__name__ for kind in EVENTS),
        "games": sorted(GAMES),
        "cards": " ".join(codec.to_plain((*cards, SOLASIGH))),
        "exported player": [field.name for field in fields(ArchivedPlayer)],
        "exported game": [field.name for field in fields(ArchivedGame)],
        "records": dict(sorted(records.items())),
    }


def _describe(kind, records):
    """The type in words. The fields of a record that it meets are added to `records`."""
    if kind in _PLAIN:
        return _PLAIN[kind]
    if isinstance(kind, UnionType):
        return " | ".join(_describe(each, records) for each in get_args(kind))
    if get_origin(kind) is tuple:
        return f"list[{_describe(get_args(kind)[0], records)}]"
    if issubclass(kind, Enum):
        return " | ".join(sorted(repr(member.value) for member in kind))
    assert is_dataclass(kind), kind
    stored = StoredRules if kind is Ruleset else kind
    hints = get_type_hints(stored)
    records[kind.__name__] = [
        f"{field.name}: {_describe(hints[field.name], records)}{_default(stored, field)}"
        for field in fields(stored)
    ]
    return kind.__name__


def _default(kind, field):
    default = codec.when_missing(kind).get(field.name, field.default)
    return "" if default is MISSING else f" = {codec.to_plain(default)!r}"


if __name__ == "__main__":
    # Mode "x" refuses to touch a pin that exists.
    with current_pin().open("x", encoding="ascii") as file:
        file.write(json.dumps(stored_form(), indent=1) + "\n")
