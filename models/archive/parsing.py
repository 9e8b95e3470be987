"""JSON from a file that may hold anything, in any encoding that Windows or an editor saves."""

import json
import unicodedata

from models.games.field_errors import GIVEN_TWICE
from rules.errors import Unreadable
from rules.language import Lazy, _

NOT_AN_EXPORT = Lazy("That is not a file that Baashek exported.")
# An empty list takes 3 bytes in a file and 64 in memory. No real file of 50 MB has this many.
_MOST_BRACKETS = 3_000_000
_MOST_FIELDS = 100


def parse(content: bytes) -> object:
    if content.count(b"[") + content.count(b"{") > _MOST_BRACKETS:
        raise Unreadable(NOT_AN_EXPORT)
    try:
        return json.loads(content, object_pairs_hook=_object)
    except UnicodeDecodeError as error:
        raise Unreadable(_("That file is not UTF-8 or UTF-16 text. Save it as UTF-8.")) from error
    except json.JSONDecodeError as error:
        place = {"line": error.lineno, "column": error.colno}
        raise Unreadable(
            _(
                "That file is not JSON, or is cut short: see line %(line)s, column %(column)s.",
                **place,
            )
        ) from error
    except (RecursionError, ValueError) as error:
        raise Unreadable(NOT_AN_EXPORT) from error


def _object(pairs: list[tuple[str, object]]) -> dict[str, object]:
    # Otherwise pydantic would describe each of a million unknown fields.
    if len(pairs) > _MOST_FIELDS:
        raise Unreadable(NOT_AN_EXPORT)
    values: dict[str, object] = {}
    for name, value in pairs:
        composed = list(map(_composed, value)) if type(value) is list else _composed(value)
        values[name] = GIVEN_TWICE if name in values else composed
    return values


def _composed(value: object) -> object:
    """Some systems split a letter from its accent. Joining is slow on a text too long to keep."""
    return unicodedata.normalize("NFC", value) if type(value) is str and len(value) < 999 else value
