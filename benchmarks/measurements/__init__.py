"""One module a measurement. Each sets up its own server, and yields figures."""

from collections.abc import Callable, Iterator

from benchmarks import referee
from benchmarks.figures import Figure
from benchmarks.measurements import household, load, pocket, saving, saying, sheets, table

MEASUREMENTS: dict[str, Callable[[], Iterator[Figure]]] = {
    "table": table.measure,
    "saving": saving.measure,
    "load": load.measure,
    "household": household.measure,
    "referee": referee.measure,
    "saying": saying.measure,
    "sheets": sheets.measure,
    "pocket": pocket.measure,
}
