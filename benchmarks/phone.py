"""A phone at one game, making the requests that htmx and the score screen make."""

import html
import json
import re
import secrets
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlencode

from benchmarks.connection import FRAGMENT, JSON, Connection, Failed, Reply
from rules.game.events import Entry, HeadPassed, RoundScored, ScoreEntered
from rules.variants.ruleset import Call
from views.scoring.score_form import token


@dataclass(frozen=True)
class Write:
    """A form that can be sent again unchanged, and the event that it asks for."""

    event: HeadPassed | ScoreEntered | RoundScored
    form: Mapping[str, str]


class Phone:
    def __init__(self, port: int, link: str) -> None:
        self.connection, self.link = Connection(port), link
        self._table = ""
        # As the score screen last had it.
        self.state: dict[str, Any] = {}

    @property
    def round(self) -> int:
        return self.next_head().event.round

    def open_table(self) -> None:
        self._table = self.connection.ask(self.link).text

    def poll_table(self) -> bool:
        """Whether it had changed."""
        address = html.unescape(find('<main [^>]*hx-get="([^"]*)"', self._table))
        reply = self.connection.ask(address, FRAGMENT)
        self._table = reply.text or self._table
        return bool(reply.text)

    def open_scores(self) -> None:
        self.state = json.loads(find("data-round='([^']*)'", self._table))

    def poll_scores(self) -> None:
        path = f"{self.link}/score/{self.round}?{urlencode({'v': self.state['moment']})}"
        if text := self.connection.ask(path, JSON).text:
            self.state = json.loads(text)

    def next_head(self) -> Write:
        inputs = find(r'(?s)<form [^>]*id="next"(.*?)</form>', self._table)
        form = dict(re.findall(r'name="(\w+)" value="([^"]*)"', inputs))
        return Write(HeadPassed(int(form["round"]), int(form["turn"])), form)

    def score(self, entry: Entry) -> Write:
        assert entry.score is not None
        fields = {
            "points": "0" if entry.score.call is Call.GIN else str(entry.score.points),
            "cards": "",
            "call": entry.score.call or "",
            "seen": token(entry.replaces),
            "redeals": str(self.state["redeals"] or 0),
        }
        form = {f"s{entry.seat}-{name}": value for name, value in fields.items()}
        return Write(ScoreEntered(self.round, entry), self._parcel(form))

    def save_round(self) -> Write:
        scores = self.state["scores"] if self.state["number"] == self.round else {}
        shown = {f"shown-{s}": scores.get(s, {}).get("token", "") for s in self.state["players"]}
        return Write(RoundScored(self.round), self._parcel({"save": "yes", **shown}))

    def send(self, write: Write) -> bool:
        """Whether the phone would now show it as saved."""
        event = write.event
        if isinstance(event, HeadPassed):
            return self._passed(self.connection.ask(f"{self.link}/next", FRAGMENT, write.form))
        reply = self.connection.ask(f"{self.link}/score/{event.round}", JSON, write.form)
        self.state = json.loads(reply.text)
        if isinstance(event, ScoreEntered):
            return str(event.entry.seat) in self.state["accepted"]
        return bool(self.state["closed"]) and not self.state["refusal"]

    def store(self, write: Write) -> float:
        """For a phone with no rival. The milliseconds that it took."""
        if not self.send(write):
            raise Failed(f"The server refused {write.event}.")
        return self.connection.timings[-1]

    def _passed(self, reply: Reply) -> bool:
        if "HX-Redirect" in reply.headers:
            return False
        self._table = reply.text
        return True

    def _parcel(self, fields: Mapping[str, str]) -> dict[str, str]:
        return {"csrf_token": self.state["csrf"], "submission": secrets.token_hex(16), **fields}


def find(pattern: str, text: str) -> str:
    if found := re.search(pattern, text):
        return found[1]
    raise Failed(f"The page has nothing like {pattern}.")
