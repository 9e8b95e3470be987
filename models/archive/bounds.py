"""What a file's events are held to: bounds on sizes, seats and indexes, and then a replay.

Whatever a release has exported must import for ever, so the checks for new play are not applied.
Fields are bounded by their names, whichever event they are in.
"""

import re
from collections import Counter
from dataclasses import fields, is_dataclass
from datetime import date

from models.games.field_errors import quoted
from rules.cards.card import MAX_HAND, Card
from rules.cards.faces import Faces
from rules.errors import Refused, Unreadable
from rules.game.events import (
    MAX_EVENTS,
    Action,
    Event,
    Redone,
    RoundAdjusted,
    RoundCorrected,
    Started,
    Undone,
)
from rules.game.events.paper import check_on_paper
from rules.game.log import Log
from rules.game.state import Game
from rules.names import MAX_NAME, folded
from rules.referee.playable import past_the_limits
from rules.variants.house_rules import HOUSE_RULES, has_only_its_house_rules
from rules.variants.own_rules import is_kind
from rules.variants.ruleset import MAX_ROUNDS, Ruleset
from rules.variants.score_only import check_score_only

_ABOUT_SAVED_ROUNDS = (RoundCorrected, RoundAdjusted)
_SEAT_FIELDS = {"seat", "dealer", "head", "taker", "left_of", "order", "placed"}
_ANY_NUMBER = range(1_000_000)
_NUMBERS = {
    "round": range(1, MAX_ROUNDS + 2),
    "rounds": range(1, MAX_ROUNDS + 1),
    "limit": range(1, 1_000_000),
    "ante": range(1_000_001),
    "buy_back_price": range(1_000_001),
    "knock_at": range(71),
    "gin_bonus": range(101),
    "points": range(-10_000, 10_001),
    "total": range(-5_000_000, 5_000_001),
    "totals": range(-9_999, 20_000),
}
_LONGEST_TEXT = 280
_LONGEST_TEXTS = {"name": MAX_NAME, "names": MAX_NAME, "reason": 60}
# Control characters, halves of a character, and those that turn the direction of other text.
_NOT_TEXT = re.compile("[\0-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def checked_replay(log: Log | None, event: Event) -> Log:
    """The log after a file's next event. Raises `Refused` if the event has no place there."""
    try:
        after = _begin(event) if log is None else _go_on(log, event)
        _check_game(after.game, log.game if log else None)
        # What the log's page and the Undo button will say.
        after.newest.tell()
        if after.done:
            after.done.action.label(after.done.before)
    except Refused:
        raise
    except Exception as error:
        # The rules trust a stored event, so one that is out of place can fail in any way.
        raise Unreadable(f"{type(event).__name__} does not fit the game at that point.") from error
    return after


def check_value(value: object, field: str, seats: int = 0) -> None:
    if type(value) is int:
        allowed = range(seats) if field in _SEAT_FIELDS else _NUMBERS.get(field, _ANY_NUMBER)
        if value not in allowed:
            raise Unreadable(f"“{field}” is from {allowed.start:,} to {allowed.stop - 1:,}.")
    elif type(value) is str:
        _check_text(value, field)
    elif isinstance(value, tuple) and not isinstance(value, Card):
        _require(len(value) <= MAX_HAND, f"“{field}” has at most {MAX_HAND} items.")
        for item in value:
            check_value(item, field, seats)
    elif isinstance(value, Ruleset):
        _check_rules(value)
    elif is_dataclass(value):
        for each in fields(value):
            # What a phone showed before is kept as it was sent, and never used again.
            if each.name != "replaces":
                check_value(getattr(value, each.name), each.name, seats)


def _check_text(text: str, field: str) -> None:
    longest = _LONGEST_TEXTS.get(field, _LONGEST_TEXT)
    _require(len(text) <= longest, f"“{field}” has at most {longest} characters.")
    is_plain = text == " ".join(text.split()) and not _NOT_TEXT.search(text)
    _require(is_plain, f"“{field}” is one line of plain text, and cannot be {quoted(text)}.")
    _require(field not in ("name", "names") or folded(text), f"“{field}” cannot be blank.")
    _require(field != "game" or is_kind(text), f"There is no game {quoted(text)}.")
    if field == "day":
        is_day = "1970" < text < "3000" and date.fromisoformat(text).isoformat() == text
        _require(is_day, "“day” must be a date from 1970 to 2999, such as 2025-12-24.")


def _check_rules(rules: Ruleset) -> None:
    check_value(rules.title, "name")
    _require(has_only_its_house_rules(rules), f"{rules.title} has no such house rule.")
    has_faces = rules.faces is Faces.LUMINESE or not rules.separate_one
    _require(has_faces, "Ordinary decks have no separate 1 card.")
    for rule in HOUSE_RULES:
        check_value(rule.value(rules), rule.name)
    if not rules.has_cards:
        check_score_only(rules)
    elif fault := next(past_the_limits(rules, rules.players.start), None):
        raise Unreadable(fault.reason)


def _begin(event: Event) -> Log:
    if not isinstance(event, Started):
        raise Unreadable("A game's first event must be Started.")
    check_value(event, "event", len(event.names))
    return Log.begin(event)


def _go_on(log: Log, event: Event) -> Log:
    if isinstance(event, Started):
        raise Unreadable("The game has already started.")
    _require(log.event_count < MAX_EVENTS, "The game has more events than any can hold.")
    game = log.game
    check_value(event, "event", len(getattr(event, "names", game.taken_names)))
    if isinstance(event, Action):
        check_on_paper(game, event)
    if isinstance(event, Undone | Redone):
        step = log.done if isinstance(event, Undone) else log.undone
        _require(step and step.sequence == event.target, f"“target” cannot be {event.target}.")
    elif (number := getattr(event, "round", None)) and not isinstance(event, _ABOUT_SAVED_ROUNDS):
        is_open = number == game.play.number and not game.is_over
        _require(is_open, f"Round {number} is not being played.")
    after = log.apply(event)
    # Undo may bring back a name that is taken, as release 1.0 allowed.
    if hasattr(event, "name") or hasattr(event, "names"):
        _check_new_names(after.game.taken_names, game.taken_names)
    return after


def _check_game(game: Game, before: Game | None) -> None:
    """The shape that every page relies on, whichever event has led to it."""
    if before is None:
        _check_new_names(game.names, ())
    elif game.rules is not before.rules:
        has_every_rank = len(game.rules.card_points) == len(before.rules.card_points)
        _require(has_every_rank, "“card_points” must have a number for each rank.")
        _check_rules(game.rules)
    _require(len(game.taken_names) in game.rules.players, "The game is not for that many players.")
    is_seated_alike = before and game.order is before.order and game.names is before.names
    if before and is_seated_alike and game.standings is before.standings:
        return
    seats = list(range(len(game.names)))
    players, places = game.standings.players, game.standings.places
    _require(sorted(game.order) == seats, "Every player needs one seat.")
    _require(len(players) == len(places) == len(seats), "Every player needs a total and a place.")
    in_order = all(place == 1 + sum(other < place for other in places) for place in places)
    _require(in_order, "Places run from 1, and equals share one: 1, 1, 3.")


def _check_new_names(names: tuple[str, ...], earlier: tuple[str, ...]) -> None:
    holders = Counter(map(folded, names))
    for name in Counter(names) - Counter(earlier):
        _require(holders[folded(name)] == 1, "Two players have the same name.")


def _require(holds: object, fault: str) -> None:
    if not holds:
        raise Unreadable(fault)
