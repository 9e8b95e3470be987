"""A long import is shown as it goes, on a page that is sent piece by piece and needs no script."""

from collections.abc import Generator, Iterator

from flask import Response, stream_template

from models.archive.progress import Progress, Stage, finish
from models.database.opening import StoreUnavailable
from rules.errors import Refused
from rules.language import Language, _, speaking, spoken

# Its result is the news for the players.
Work = Generator[Progress, None, str]


class _Watched:
    """The steps worth showing. Once they have run out, there is either news or an error."""

    def __init__(self, first: Progress, work: Work) -> None:
        self._latest, self._work = first, work
        self.news = self.error = ""

    def __iter__(self) -> Iterator[Progress]:
        shown = None
        try:
            # Not `yield from`, which would stop the work when the page is closed.
            while True:
                step = self._latest
                if shown != (shown := (step.stage, 100 * step.done // max(step.games, 1))):
                    yield step
                self._latest = next(self._work)
        except StopIteration as end:
            self.news = end.value
        except (Refused, StoreUnavailable) as error:
            self.error = str(error)
            if self._latest.stage is Stage.SAVING:
                self.error += " " + _("Importing the file again adds the games that are missing.")

    def close(self) -> None:
        """If the page was closed while games were being saved, the rest are saved too."""
        if self._latest.stage is Stage.SAVING:
            finish(self._work)


def _said_in(language: Language, pieces: Iterator[str]) -> Iterator[str]:
    """The pieces are made after the request has ended."""
    with speaking(language):
        yield from pieces


def progress_page(first: Progress, work: Work) -> Response:
    """Cookies and notices must be set by now, since the headers go first."""
    watched = _Watched(first, work)
    pieces = stream_template("household/importing.html", watched=watched)
    response = Response(_said_in(spoken.get(), pieces))
    # Otherwise nginx holds the pieces back until the last.
    response.headers["X-Accel-Buffering"] = "no"
    response.call_on_close(watched.close)
    return response
