"""What the file format asks of a game: that it can be replayed, shown and added up.

Whatever a release has exported must import for ever, so nothing here is ever made stricter.
That is why this folder has limits of its own, and calls none of the checks for a new event.
"""

from collections.abc import Iterable
from datetime import date

from models.archive.soundness.basics import (
    LONGEST_NAME,
    check_figure,
    check_going_on,
    check_line,
    check_round,
    check_seat,
    is_rumino,
    require,
)
from models.archive.soundness.rounds import check_scoring, check_turns
from models.archive.soundness.rulesets import check_rules, check_seats
from rules.errors import Unreadable
from rules.game import events
from rules.game.events.adjusting import seats_at_adjustment
from rules.game.log import Log
from rules.game.standings import Fate
from rules.game.state import Game
from rules.names import folded
from rules.variants.own_rules import is_kind

_MOST_EVENTS = 20_000
_LONGEST_NOTE = 280
_SCORING = (events.ScoreEntered, events.RoundScored)


def sound_log(log: Log | None, event: events.Event) -> Log:
    """The log after a file's next event. Raises `Refused` if the event makes no sense there."""
    if isinstance(event, events.Started):
        require(log is None, "The game has already started.")
        _check_start(event)
        return Log.begin(event)
    if log is None:
        raise Unreadable("A game's first event must be Started.")
    require(log.version < _MOST_EVENTS, f"A game holds at most {_MOST_EVENTS:,} events.")
    if isinstance(event, events.Undone | events.Redone):
        undoes = isinstance(event, events.Undone)
        verb, step = ("undo", log.done) if undoes else ("redo", log.undone)
        if step is None or step.sequence != event.target:
            raise Unreadable(f"Event {event.target} is not there to {verb}.")
    elif type(event) in _SCORING and not log.game.paper_day:
        # Most of a file is these, and none of the other checks is about them.
        check_scoring(log.game, event)
    else:
        for check in (
            _check_paper,
            _check_course,
            _check_seating,
            check_scoring,
            _check_adjusting,
            check_turns,
        ):
            check(log.game, event)
    return log.apply(event)


def check_player(name: str, others: Iterable[str] = ()) -> None:
    plain = folded(name)
    require(plain, "Type a name for the player.")
    check_line(name, "A name", LONGEST_NAME)
    require(plain not in map(folded, others), "Two players have the same name.")


def _check_start(event: events.Started) -> None:
    check_rules(event.rules)
    check_seats(event.rules, len(event.names))
    for seat, name in enumerate(event.names):
        check_player(name, event.names[:seat])
    require(0 <= event.dealer < len(event.names), "The first dealer must be one of the players.")


def _check_paper(game: Game, event: events.Change) -> None:
    if not isinstance(event, events.PlayedOnPaper):
        fits = not game.paper_day or isinstance(
            event, events.NoteWritten | events.RenamedEverywhere
        )
        require(fits, "A game from paper has only its result, its names and a note.")
        return
    require(not game.lines, "A game with a score sheet was not played on paper.")
    require(_is_day(event.day), "“day” must be a date from 1970 to 2999, such as 2025-12-24.")
    require(is_kind(event.game), f"There is no game {event.game[:40]!a}.")
    _check_start(event.start)
    is_whole = len(event.names) == len(event.totals) == len(event.places)
    require(is_whole, "Every player needs a total and a place.")
    for total, place in zip(event.totals, event.places, strict=True):
        check_figure(total, "A total", -9_999, 19_999)
        ahead = sum(other < place for other in event.places)
        require(place == ahead + 1, "Places run from 1, and equals share one: 1, 1, 3.")


def _is_day(text: str) -> bool:
    try:
        return date.fromisoformat(text).isoformat() == text and "1970" < text < "3000"
    except ValueError:
        return False


def _check_course(game: Game, event: events.Change) -> None:
    match event:
        case events.RulesChanged():
            check_rules(event.apply(game).rules)
        case events.Stopped():
            check_going_on(game)
            has_result = game.standings.rounds_counted or not event.counted
            require(has_result, "No round is saved, so there is no result to count.")
        case events.Reopened():
            require(game.is_over, "The game is not over, so it cannot be reopened.")
            ended_last = not game.standings.end or game.standings.rows[-1].counts
            require(ended_last, "The game ended before its last line, so it cannot be reopened.")
        case events.NoteWritten():
            check_line(event.text, "A note", _LONGEST_NOTE)


def _check_seating(game: Game, event: events.Change) -> None:
    match event:
        case events.Renamed() | events.RenamedEverywhere():
            names = game.taken_names
            if event.seat not in range(len(names)):
                check_seat(game, event.seat)
            check_player(event.name, names[: event.seat] + names[event.seat + 1 :])
        case events.NamesChanged():
            require(len(event.names) == len(game.taken_names), "Every player needs one name.")
            for seat, name in enumerate(event.names):
                if name != game.taken_names[seat]:
                    check_player(name, event.names[:seat] + event.names[seat + 1 :])
        case events.Reseated():
            require(sorted(event.order) == sorted(game.order), "Every player needs one seat.")
        case events.Joined():
            check_going_on(game)
            check_seats(game.rules, len(game.taken_names) + 1)
            check_seat(game, event.left_of)
            check_player(event.name, game.taken_names)
            _check_starting_total(game, event.total)
        case events.Left():
            require(_fate(game, event.seat) in (Fate.PLAYING, Fate.AWAY), "That seat is not in.")
        case events.BoughtBack():
            is_out = _fate(game, event.seat) is Fate.ELIMINATED and not _waits(game, event.seat)
            require(is_out, "Only an eliminated player can buy back in.")
        case events.Returned():
            has_left = _fate(game, event.seat) is Fate.LEFT and not _waits(game, event.seat)
            require(has_left, "Only a player who has left can return.")
            _check_starting_total(game, event.total)
        case events.DealtIn() | events.StoppedWaiting():
            check_round(game, event.round)
            require(game.waiting_as(event.name), "Nobody of that name is waiting.")


def _fate(game: Game, seat: int) -> Fate:
    check_going_on(game)
    check_seat(game, seat)
    return game.standings.players[seat].fate


def _waits(game: Game, seat: int) -> bool:
    return any(each.seat == seat and not each.name for each in game.waiting)


def _check_starting_total(game: Game, total: int | None) -> None:
    check_figure(total or 0, "A starting total", -50_000 if is_rumino(game) else 0, 120_000)


def _check_adjusting(game: Game, event: events.Change) -> None:
    match event:
        case events.Adjusted():
            check_round(game, event.round, event.adjustment.seat)
            line = event.adjustment
        case events.AdjustmentCorrected():
            require(0 <= event.index < len(game.adjustments), "There is no such penalty or bonus.")
            line = event.after
            check_seat(game, event.before.seat)
            require(line.seat in seats_at_adjustment(game, event.index), "That seat came later.")
        case _:
            return
    check_figure(line.points, "A penalty or bonus", -2000, 2000)
    check_line(line.reason, "A reason", 60)
