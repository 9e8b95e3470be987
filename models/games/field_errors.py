"""Turns what pydantic finds wrong into one plain sentence that names the field."""

from pydantic_core import ValidationError

from rules.errors import Unreadable

# Stands in for the value of a doubled field, and passes as no type.
GIVEN_TWICE = object()

_SENTENCES = {
    "missing": "“{field}” is missing.",
    "extra_forbidden": "The format has no field {field!a}.",
    "string_unicode": "The format has no field or text {value}.",
    "int_type": "“{field}” must be a whole number.",
    "bool_type": "“{field}” must be true or false.",
    "string_type": "“{field}” must be text.",
    "list_type": "“{field}” must be a list.",
    "union_tag_not_found": "“type” is missing.",
    "union_tag_invalid": "“type” cannot be {value}.",
}


def field_error(error: ValidationError) -> Unreadable:
    # A misspelt field is both unknown and missing, and its spelling is the more useful to hear.
    fault = min(error.errors(), key=lambda fault: fault["type"] != "extra_forbidden")
    kind, value = fault["type"], fault["input"]
    field = next((part[:40] for part in reversed(fault["loc"]) if isinstance(part, str)), "")
    usual = "“{field}” cannot be {value}." if field else "It must be an object of known fields."
    sentence = _SENTENCES.get(kind, usual)
    if kind == "union_tag_invalid":
        field, value = "type", value["type"]
    if value is GIVEN_TWICE:
        sentence = "The field {field!a} is given twice."
    return Unreadable(sentence.format(field=field, value=quoted(value)))


def quoted(value: object) -> str:
    """Short, and safe to print whatever a file holds."""
    if isinstance(value, list | dict):
        return "a list" if isinstance(value, list) else "an object"
    return ascii(value)[:42]
