"""One module a measurement. Each sets up its own server, and yields figures."""

from collections.abc import Callable, Iterator

from benchmarks.figures import Figure
from benchmarks.measurements import (
    household,
    importing,
    keys,
    lists,
    load,
    log,
    pocket,
    referee,
    saying,
    start,
    taps,
    weight,
    writes,
)

MEASUREMENTS: dict[str, Callable[[], Iterator[Figure]]] = {
    "weight": weight.measure,
    "taps": taps.measure,
    "keys": keys.measure,
    "writes": writes.measure,
    "log": log.measure,
    "lists": lists.measure,
    "household": household.measure,
    "import": importing.measure,
    "referee": referee.measure,
    "saying": saying.measure,
    "load": load.measure,
    "start": start.measure,
    "pocket": pocket.measure,
}
