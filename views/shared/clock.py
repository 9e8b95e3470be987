"""Dates and durations, in the time zone of the phone that started the game."""

from datetime import UTC, datetime
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from babel.dates import format_date, format_time

from views.shared.languages import locale


def known_zone(name: str) -> str:
    """The name if it is a time zone, and otherwise "", which means the server's own."""
    try:
        return ZoneInfo(name).key if len(name) <= 64 else ""
    except (ZoneInfoNotFoundError, ValueError, OSError):
        return ""


def local(moment: int, zone: str) -> datetime:
    name = known_zone(zone)
    return datetime.fromtimestamp(moment, UTC).astimezone(ZoneInfo(name) if name else None)


def day(moment: int, zone: str) -> str:
    return format_date(local(moment, zone), "long", locale())


def time_of_day(moment: int, zone: str) -> str:
    return format_time(local(moment, zone), "short", locale=locale())
