"""Small pieces of English that many messages share."""

from collections.abc import Iterable

NUMBER_WORDS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}" if number == 1 else f"{number:,} {noun}s"


def listed(words: Iterable[str], joiner: str = "and") -> str:
    """`Ann`, `Ann and Bo`, `Ann, Bo and Cy`."""
    *most, last = [*words] or [""]
    return f"{', '.join(most)} {joiner} {last}" if most else last


def ordinal(number: int) -> str:
    ending = {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{'th' if number % 100 in (11, 12, 13) else ending}"


def figure(points: int) -> str:
    """Points with a true minus sign, which screen readers speak and lines never break at."""
    return str(points).replace("-", "−")


def money(hundredths: int) -> str:
    """Stakes have no currency: `5`, `−0.50`."""
    whole, rest = divmod(abs(hundredths), 100)
    return "−" * (hundredths < 0) + (f"{whole}.{rest:02}" if rest else str(whole))
