"""What a file's events are held to: bounds on sizes, seats and indexes, and then a replay.

Whatever a release has exported must import for ever, so the checks for new play are not applied.
Fields are bounded by their names, whichever event they are in.
"""

import re
from collections import Counter
from dataclasses import fields, is_dataclass
from datetime import date

from models.games.field_errors import repeated, wrong
from models.games.stored_rules import check_card_points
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
from rules.language import _, number
from rules.names import MAX_NAME, folded
from rules.referee.playable import past_the_limits
from rules.variants.house_rules import HOUSE_RULES, has_only_its_house_rules
from rules.variants.own_rules import is_kind
from rules.variants.ruleset import MAX_ROUNDS, Ruleset
from rules.variants.score_only import check_score_only

_ABOUT_SAVED_ROUNDS = (RoundCorrected, RoundAdjusted)
_SEAT_FIELDS = {"seat", "dealer", "head", "taker", "left_of", "order", "placed"}
_YEAR_3000 = 32_503_680_000
_ANY_NUMBER = range(1_000_000)
_NUMBERS = {
    **dict.fromkeys(("at", "updated_at"), range(_YEAR_3000)),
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
_NAME_FIELDS = ("name", "names", "filed_as")
_LONGEST_TEXTS = {**dict.fromkeys(_NAME_FIELDS, MAX_NAME), "reason": 60, "time_zone": 70}
_GAME_ID, _ZONE_PART = r"[A-Za-z0-9_-]{1,64}(\.[0-9]{1,2})?", "[A-Za-z][A-Za-z0-9_+-]*"
_PATTERNS = {"id": _GAME_ID, "next_game": _GAME_ID, "time_zone": f"({_ZONE_PART}(/{_ZONE_PART})*)?"}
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
        raise Unreadable(_("This event does not fit the game at that point.")) from error
    return after


def check_value(value: object, field: str, seats: int = 0) -> None:
    if type(value) is int:
        allowed = range(seats) if field in _SEAT_FIELDS else _NUMBERS.get(field, _ANY_NUMBER)
        if value not in allowed:
            span = {"least": number(allowed.start), "most": number(allowed.stop - 1)}
            raise Unreadable(_("“%(field)s” is from %(least)s to %(most)s.", field=field, **span))
    elif isinstance(value, str | tuple) and len(value) > _longest(value, field):
        raise Unreadable(_("“%(field)s” is too long.", field=field))
    elif isinstance(value, str) and not _is_good_text(value, field):
        raise wrong(field, value)
    elif isinstance(value, tuple) and not isinstance(value, Card):
        for item in value:
            check_value(item, field, seats)
    elif isinstance(value, Ruleset):
        _check_rules(value)
    elif is_dataclass(value):
        for each in fields(value):
            # What a phone showed before is kept as it was sent, and never used again.
            if each.name != "replaces":
                check_value(getattr(value, each.name), each.name, seats)


def _longest(value: object, field: str) -> int:
    return _LONGEST_TEXTS.get(field, _LONGEST_TEXT) if isinstance(value, str) else MAX_HAND


def _is_good_text(text: str, field: str) -> bool:
    if text != " ".join(text.split()) or _NOT_TEXT.search(text):
        return False
    if field == "day":
        return "1970" < text < "3000" and date.fromisoformat(text).isoformat() == text
    if field in _PATTERNS:
        return bool(re.fullmatch(_PATTERNS[field], text))
    if field in _NAME_FIELDS:
        return bool(folded(text))
    return field != "game" or is_kind(text)


def _check_rules(rules: Ruleset) -> None:
    check_value(rules.title, "name")
    check_card_points(rules)
    has_faces = rules.faces is Faces.LUMINESE or not rules.separate_one
    if not (has_faces and has_only_its_house_rules(rules)):
        raise Unreadable(_("%(game)s has no such house rule.", game=rules.title))
    for rule in HOUSE_RULES:
        check_value(rule.value(rules), rule.name)
    if not rules.has_cards:
        check_score_only(rules)
    elif fault := next(past_the_limits(rules, rules.players.start), None):
        raise Unreadable(fault.reason)


def _begin(event: Event) -> Log:
    if not isinstance(event, Started):
        raise wrong("type", type(event).__name__)
    check_value(event, "event", len(event.names))
    return Log.begin(event)


def _go_on(log: Log, event: Event) -> Log:
    if isinstance(event, Started):
        raise wrong("type", type(event).__name__)
    if log.event_count >= MAX_EVENTS:
        raise Unreadable(_("“%(field)s” is too long.", field="events"))
    game = log.game
    check_value(event, "event", len(getattr(event, "names", game.taken_names)))
    if isinstance(event, Action):
        check_on_paper(game, event)
    if isinstance(event, Undone | Redone):
        step = log.done if isinstance(event, Undone) else log.undone
        _require(step and step.sequence == event.target, "target", event.target)
    elif (played := getattr(event, "round", None)) and not isinstance(event, _ABOUT_SAVED_ROUNDS):
        _require(played == game.play.number and not game.is_over, "round", played)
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
        _check_rules(game.rules)
    _require(len(game.taken_names) in game.rules.players, "names", game.taken_names)
    is_seated_alike = before and game.order is before.order and game.names is before.names
    if before and is_seated_alike and game.standings is before.standings:
        return
    seats = list(range(len(game.names)))
    players, places = game.standings.players, game.standings.places
    _require(sorted(game.order) == seats, "order", game.order)
    _require(len(players) == len(seats), "totals", tuple(player.total for player in players))
    in_order = all(place == 1 + sum(other < place for other in places) for place in places)
    _require(in_order and len(places) == len(seats), "places", places)


def _check_new_names(names: tuple[str, ...], earlier: tuple[str, ...]) -> None:
    holders = Counter(map(folded, names))
    for name in Counter(names) - Counter(earlier):
        if holders[folded(name)] > 1:
            raise repeated("name")


def _require(holds: object, field: str, value: object) -> None:
    if not holds:
        raise wrong(field, value)
