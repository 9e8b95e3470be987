"""What is wrong with a field of a file or a stored event. Its name is data, in every language."""

from pydantic_core import ValidationError

from rules.errors import Unreadable
from rules.language import _

# Stands in for the value of a doubled field, and passes as no type.
GIVEN_TWICE = object()


def field_error(error: ValidationError) -> Unreadable:
    # A misspelt field is both unknown and missing, and its spelling is the more useful to hear.
    fault = min(error.errors(), key=lambda fault: fault["type"] != "extra_forbidden")
    kind, value = fault["type"], fault["input"]
    field = next((part for part in reversed(fault["loc"]) if isinstance(part, str)), "")
    if kind == "union_tag_invalid":
        field, value = "type", value["type"]
    if kind in ("missing", "union_tag_not_found"):
        return missing(field if kind == "missing" else "type")
    if kind == "extra_forbidden" or not field:
        return Unreadable(_("The format has no field %(field)s.", field=_quoted(field or value)))
    return wrong(field, value)


def missing(field: str) -> Unreadable:
    return Unreadable(_("“%(field)s” is missing.", field=field))


def repeated(field: str) -> Unreadable:
    return Unreadable(_("“%(field)s” is the same as an earlier one.", field=field))


def wrong(field: str, value: object) -> Unreadable:
    if value is GIVEN_TWICE:
        return Unreadable(_("The field %(field)s is given twice.", field=_quoted(field)))
    return Unreadable(_("“%(field)s” cannot be %(value)s.", field=field, value=_quoted(value)))


def _quoted(value: object) -> str:
    """Short, and safe to print whatever a file holds."""
    if isinstance(value, list | dict):
        return "[…]" if isinstance(value, list) else "{…}"
    return ascii(value)[:42]
