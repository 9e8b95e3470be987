"""A measured figure beside its target, and the arithmetic of timings."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

HEADING = "| What | Figure | Target | Verdict |\n|---|---|---|---|"


@dataclass(frozen=True)
class Figure:
    """One without a target could not be measured."""

    what: str
    shown: str
    target: str = ""
    met: bool | None = None

    @property
    def row(self) -> str:
        verdict = {True: "met", False: "MISSED", None: ""}[self.met]
        return f"| {self.what} | {self.shown} | {self.target} | {verdict} |"


def under(what: str, value: float, limit: float, unit: str) -> Figure:
    return Figure(what, f"{_rounded(value)} {unit}", f"under {limit:g} {unit}", value < limit)


def at_most(what: str, value: float, limit: float, unit: str) -> Figure:
    return Figure(what, f"{_rounded(value)} {unit}", f"{limit:g} {unit} at most", value <= limit)


def ratio(what: str, timing: float, against: float, most: float) -> Figure:
    times = timing / against
    shown = f"{times:.2f}x ({ms(timing)} against {ms(against)})"
    return Figure(what, shown, f"{most:g}x at most", times <= most)


def ms(milliseconds: float) -> str:
    return f"{_rounded(milliseconds)} ms"


def percentile(values: Iterable[float], rank: int) -> float:
    """By nearest rank, so the answer is a value that was measured."""
    ordered = sorted(values)
    return ordered[math.ceil(len(ordered) * rank / 100) - 1]


def _rounded(value: float) -> str:
    return f"{value:.{2 if value < 10 else 1 if value < 100 else 0}f}"
