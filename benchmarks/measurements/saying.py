"""Reading a round that is said in one sentence, and the hardest texts that a form allows."""

import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial

from benchmarks.figures import Figure, under
from rules.errors import Refused
from rules.game.events import Started
from rules.game.log import Log
from rules.reading import read_cards, read_count
from rules.reading.hands import LONGEST_TEXT
from rules.reading.said_round import read_round
from rules.variants.games import KNOCKOUT
from views.shared.guards import MAX_FORM_BYTES

_NAMES = (
    *("Grandma", "Grandpa", "Uncle Joe", "Uncle Jim", "Christopher", "Mia"),
    *("Auntie Sue", "Auntie Pam", "Ed", "Flo", "Gus", "Hal"),
)
_SCORES = ("two kings and a five", "twenty five", "15", "a pair of 7s, an ace and a joker")
_HARD = ("a 7 ", "7h", "7 hearts ", "2 7s, a K; 2-9, ", "Mia 5 Bob 5 ", "Mia " + "a 7 " * 6)


def measure() -> Iterator[Figure]:
    game = Log.begin(Started(KNOCKOUT, _NAMES, 0)).game
    say = partial(read_round, game=game, seats=game.playing)
    sentence = ", ".join(map(" ".join, zip(_NAMES, _SCORES * 3, strict=True)))
    assert len(say(sentence).scores) == len(_NAMES)
    yield under("Reading a sentence for twelve players", _timed(say, sentence), 50, "ms")
    readers: list[Callable[[str], object]] = [say]
    readers += [partial(read, rules=KNOCKOUT, decks=11) for read in (read_cards, read_count)]
    sizes = (200, LONGEST_TEXT, MAX_FORM_BYTES)
    texts = [(piece * size)[:size] for piece in _HARD for size in sizes]
    slowest = max(_timed(read, text) for read in readers for text in texts)
    yield under("Reading or refusing the hardest text, up to 64 kB", slowest, 500, "ms")


def _timed(read: Callable[[str], object], text: str) -> float:
    start = time.process_time()
    with suppress(Refused):
        read(text)
    return (time.process_time() - start) * 1000
