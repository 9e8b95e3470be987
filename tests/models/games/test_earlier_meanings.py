"""A game that the release with export version 3 stored, with what that release made of it."""

import json

from models.archive.bounds import checked_replay
from models.games import codec
from tests.support.games import totals
from tests.support.serving import DATA

STORED = json.loads((DATA / "comings-and-goings-3.json").read_bytes())
REWORDED = {"Undid saving round 3.": "Undone: Round 3 was saved."}


def test_sitting_out_leaving_returning_and_buying_back_mean_what_they_meant():
    log = None
    for plain in STORED["events"]:
        log = checked_replay(log, codec.loads(codec.dumps(codec.event_from(plain))))
    standings = log.game.standings
    assert [row.round.dealer for row in standings.rounds] == STORED["dealers"]
    assert (totals(log), list(standings.places)) == (STORED["totals"], STORED["places"])
    told = [REWORDED.get(line, line) for line in STORED["told"]]
    assert [each.tell() for each in log.newest_first()][::-1] == told
