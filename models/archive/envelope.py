"""The shape of a file around its events, and a plain sentence for each way of missing it."""

from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from models.archive.strict_json import Flaw, check_json, check_size
from rules.errors import Unreadable

_YEAR_3000 = 32_503_680_000
_ZONE_PART = "[A-Za-z][A-Za-z0-9_+-]*"

_Time = Annotated[int, Field(ge=0, lt=_YEAR_3000)]
_GameId = Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]{1,64}(\.[0-9]{1,2})?$")]
_TimeZone = Annotated[str, Field(max_length=70, pattern=f"^({_ZONE_PART}(/{_ZONE_PART})*)?$")]

_NOT_A_TIME = "must be a time in seconds, from 1970 to 2999"
_FAULTS = {
    "missing": "is missing",
    "int_type": "must be a whole number",
    "bool_type": "must be true or false",
    "string_type": "must be text",
    "list_type": "must be a list",
    "greater_than_equal": _NOT_A_TIME,
    "less_than": _NOT_A_TIME,
}


class _Shape(BaseModel):
    """Lists are left to the caller, who stops at the first faulty item and can say which it is."""

    # A misspelt field is refused, since ignoring it would lose what it says.
    model_config = ConfigDict(strict=True, extra="forbid")


class VersionShape(_Shape, extra="ignore"):
    version: int


class FileShape(_Shape):
    format: str
    version: int
    players: list[Any]
    games: list[Any]
    left_out: list[Any] = []
    own_rules: list[Any] = []


class PlayerShape(_Shape):
    name: str
    retired: bool


class GameShape(_Shape):
    id: _GameId
    time_zone: _TimeZone
    deleted: bool
    updated_at: _Time
    next_game: _GameId | None = None
    events: list[Any]
    counts_too: bool = False
    filed_as: str | None = None


class EventShape(_Shape, extra="ignore"):
    at: _Time


S = TypeVar("S", bound=_Shape)


def shaped(shape: type[S], plain: object) -> S:
    """Raises `Unreadable`, naming one field at fault."""
    if not isinstance(plain, dict):
        raise Unreadable(plain.reason if isinstance(plain, Flaw) else "It must be an object.")
    # Otherwise pydantic would describe each of a million unknown fields.
    check_size(plain)
    try:
        return shape.model_validate(plain)
    except ValidationError as error:
        raise Unreadable(_sentence(error)) from error


def _sentence(error: ValidationError) -> str:
    # A misspelt field is both unknown and missing, and its spelling is the more useful to hear.
    fault = min(error.errors(), key=lambda fault: fault["type"] != "extra_forbidden")
    kind, value = fault["type"], fault["input"]
    if kind == "extra_forbidden" or not fault["loc"]:
        name = fault["loc"][0] if fault["loc"] else value
        return f"The format has no field {str(name)[:40]!a}."
    if isinstance(value, Flaw | str):
        check_json(value)
    words = _FAULTS.get(kind) or f"cannot be {str(value)[:40]!a}"
    return f"“{fault['loc'][0]}” {words}."
