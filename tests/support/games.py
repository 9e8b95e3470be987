"""Games for tests, played through the same checks as real ones."""

from rules.game.events import Entry, RoundCorrected, RoundScored, ScoreEntered, Started
from rules.game.log import Log
from rules.game.scores import Score, stated
from rules.variants.games import KNOCKOUT
from rules.variants.ruleset import Call

NAMES = ("Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ida", "Jo", "Kit", "Lu")
RUMINO_CALL = Score(0, Call.RUMINO)


def started(rules=KNOCKOUT, players=4):
    names = NAMES[:players] if isinstance(players, int) else tuple(players)
    return Started(rules, names, len(names) - 1)


def begin(rules=KNOCKOUT, players=4, rounds=()):
    return play(Log.begin(started(rules, players)), *rounds)


def scores_of(rules, points):
    """By seat, with None for a seat that is not playing. In Rumino the lowest ended the round."""
    scores = {seat: given for seat, given in enumerate(points) if given is not None}
    plain = {seat: given for seat, given in scores.items() if isinstance(given, int)}
    needs_ender = rules.calls and plain == scores
    ender = min(plain, key=plain.get) if needs_ender else None
    for seat, given in plain.items():
        scores[seat] = stated(given, rules, Call.KNOCK if seat == ender and given else None)
    return scores


def round_events(game, points):
    number, entered = game.play.number, game.play.entries
    entries = [
        Entry(seat, score, entered.get(seat))
        for seat, score in scores_of(game.rules, points).items()
        if entered.get(seat) != score
    ]
    return [*(ScoreEntered(number, entry) for entry in entries), RoundScored(number, True)]


def play(log, *rounds):
    for points in rounds:
        log = do(log, *round_events(log.game, points))
    return log


def do(log, *events):
    for event in events:
        log = log.record(event)
    return log


def correction(game, number, changes):
    """`changes` maps a seat to its new points."""
    old = game.standings.rounds[number - 1].round.scores
    entries = tuple(
        Entry(seat, new if isinstance(new, Score) else Score(new), old.get(seat))
        for seat, new in changes.items()
    )
    return RoundCorrected(number, entries, True)


def correct(log, number, changes):
    return log.record(correction(log.game, number, changes))


def totals(log):
    return [player.total for player in log.game.standings.players]
