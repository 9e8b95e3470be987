"""The bounds on a file let in all that the rules allow, and nothing that breaks a page."""

import json
import traceback
from copy import deepcopy
from dataclasses import fields, is_dataclass, replace
from functools import reduce
from random import Random
from types import NoneType, UnionType
from typing import get_args

import pytest

from models.archive.bounds import checked_replay
from models.games import codec
from models.games.store import replayed
from models.households.players import all_players
from models.records.past_games import every_game
from rules.cards.card import Card, Cards
from rules.errors import Refused
from rules.game.events import EVENTS, Started
from rules.names import folded
from rules.variants.games import GAMES as USUAL_RULES
from tests.support.archives import export_household, import_archive, read_archive
from tests.support.notation import cards
from tests.support.record_book import FIRST_EXPORT, new_household, random_log
from tests.support.untidy import UNTIDY_EXPORT

GAMES = {
    game["id"]: game
    for file in (UNTIDY_EXPORT, FIRST_EXPORT.read_bytes())
    for game in json.loads(file)["games"]
    # This one has two players of one name, as release 1.0 allowed.
    if game["id"] != "luminese-undo-brings-back-a-taken-name"
}
EVENTS_BY_TYPE = {}
for each in (event for game in GAMES.values() for event in game["events"]):
    EVENTS_BY_TYPE.setdefault(each["type"], []).append(each)

OTHER_VALUES = {
    int: [-50_001, -10, -1, 0, 1, 2, 3, 4, 5, 8, 25, 70, 500, 2000, 19_999, 10**11],
    bool: [True, False],
    type(None): [0, 30, True, "gin", "rumino", "luminese", {"points": 0}],
    str: [
        *("", " ", "GRANDMA", "<b>", "a\nb", "x" * 41, "knock", "gin", "rumino", "luminese"),
        *("rounds", "standard", "Bundle", "Procession", "S", "1", "7", "7sp", "S S S", "7 7 7"),
        *("7sp 7su 7au", "2sp 3sp S 5sp", "2sp 9wi Ksu", "2sp 3sp 4sp 5sp 6sp 7sp 8sp", "S " * 61),
    ],
}
HANDS = ("", "S S S", "7 7 7", "7sp 7su 7au", "2sp 3sp S 5sp", "2sp 9wi Ksu", "1 S", "7sp " * 9)
PAGES = ("", "/sheet", "/log", "/summary", "/summary/print", "/players", "/menu", "/scores.csv")
MORE_PAGES = ("/head", "/rules", "/house-rules", "/check", "/go-down", "/za-ne", "/meld/0")


def file_of(game):
    file = {"format": "baashek-household", "version": 1, "players": [], "games": [game]}
    return json.dumps(file).encode()


def places(plain):
    for key in plain if isinstance(plain, dict) else range(len(plain)):
        if key != "at":
            yield plain, key
        if isinstance(plain[key], dict | list):
            yield from places(plain[key])


def mutated(chance):
    """A game that ends at or soon after a changed, doubled, missing or stray event."""
    kind = chance.choice(sorted(EVENTS_BY_TYPE))
    event = chance.choice(EVENTS_BY_TYPE[kind])
    game = next(game for game in GAMES.values() if any(event is e for e in game["events"]))
    at = next(index for index, other in enumerate(game["events"]) if other is event)
    events = deepcopy(game["events"][: at + 1 + chance.choice([0, 0, 1, 8])])
    way = chance.random()
    if way < 0.7:
        holder, key = chance.choice([*places(events[at])])
        holder[key] = chance.choice(OTHER_VALUES.get(type(holder[key]), [None, []]))
    elif way < 0.9:
        events.insert(at + 1, chance.choice(EVENTS_BY_TYPE[chance.choice(sorted(EVENTS_BY_TYPE))]))
    else:
        events[at : at + 1] = chance.choice([[], [event, event]])
    return {**game, "deleted": False, "next_game": None, "events": events}


def assert_usable(app, archive):
    store, client = app.extensions["store"], app.test_client()
    household = new_household(store.database)
    import_archive(store, household, archive)
    row = every_game(store.database, household.id)[0].row
    game = store.log(row.id).game
    assert len(set(map(folded, game.names))) == len(game.names)
    assert all(abs(player.total) < 2**31 for player in game.standings.players)
    for page in PAGES:
        assert client.get(f"/g/{row.play_key}{page}").status_code in (200, 302, 303), page
    for page in (*MORE_PAGES, f"/score/{game.play.number}", "/round/1"):
        assert client.get(f"/g/{row.play_key}{page}").status_code < 500, page
    (again,) = read_archive(export_household(store.database, household.id)).games
    # A game from paper is dated by its day.
    assert [replace(again, updated_at=archive.games[0].updated_at)] == archive.games
    return household, row


def assert_listed(app, household, row):
    client = app.test_client()
    client.get(f"/h/{household.key}")
    player = all_players(app.extensions["store"].database, household.id)[0]
    for page in ("/", "/games", "/league", f"/players/{player.id}", "/household/games.csv"):
        assert client.get(page).status_code == 200, page
    for page in ("/penalty", "/penalty/0", "/result", "/next-game"):
        assert client.get(f"/g/{row.play_key}{page}").status_code < 500, page


def made_up(chance, kind, name, game):
    """A value of any stored type, so that a new event is tried with no change here."""
    parts = get_args(kind)
    if kind == Cards:
        return cards(chance.choice(HANDS))
    if isinstance(kind, UnionType):
        return made_up(chance, chance.choice(parts), name, game)
    if parts:
        size = chance.choice([0, 1, 2, *[len(game.names)] * 5])
        items = [made_up(chance, parts[0], name, game) for _ in range(size)]
        return game.names if name == "names" and chance.random() < 0.7 else tuple(items)
    if is_dataclass(kind):
        return kind(**{f.name: made_up(chance, f.type, f.name, game) for f in fields(kind)})
    by_name = {
        "round": [1, *[game.play.number] * 4],
        "points": [-10_000, -10, 0, 0, 7, 50, 10_000],
        "total": [-50_000, 0, 120_000],
        "day": ["1970-01-01", "2999-12-31", "2025-02-30"],
        "game": ["rumino", "knockout", "own:Ours", "own:", "snap"],
    }
    by_type = {
        int: [0, 0, 1, 1, 2, 3, len(game.names), 999_999],
        str: [*game.taken_names, "Lu", "Mo", "<b>"],
        bool: [True, False],
        Card: cards("S 7 7sp 1"),
    }
    if kind is NoneType:
        return None
    return chance.choice(by_name.get(name) or by_type.get(kind) or list(kind))


def with_made_up_events(chance):
    """The start of a real game, and then whichever events the bounds let through."""
    game = chance.choice([*GAMES.values()])
    events = game["events"][: chance.choice([1, chance.randint(1, 60)])]
    log = reduce(checked_replay, readable({"events": events}), None)
    for kind in chance.choices(EVENTS[1:], k=30):
        event = made_up(chance, kind, "", log.game)
        try:
            log = checked_replay(log, event)
        except Refused:
            continue
        events = [*events, {"at": 0, **codec.to_plain(event)}]
        yield {**game, "deleted": False, "next_game": None, "events": events}


def rule_broken(archive):
    """The last event that today's rules would refuse, by its type and the check that does."""
    log, broken = None, None
    for _, event in archive.games[0].events:
        try:
            log.check(event) if log else event.check()
        except Exception as error:
            broken = type(event), traceback.extract_tb(error.__traceback__)[-1][:2]
        log = replayed(log, event)
    return broken


@pytest.mark.parametrize("seed", range(3))
def test_a_changed_file_is_refused_or_else_replays_shows_and_exports(app, seed):
    chance, accepted, refusals = Random(seed), 0, []
    for _ in range(80):
        try:
            archive = read_archive(file_of(mutated(chance)))
        except Refused as refusal:
            refusals.append(str(refusal))
        else:
            assert_usable(app, archive)
            accepted += 1
    assert min(accepted, len(refusals)) > 10
    assert all(message.startswith("Game 1") and message.isprintable() for message in refusals)


def test_a_file_shows_and_exports_whichever_rule_of_play_it_breaks(app):
    chance, seen = Random(0), set()
    for game in (game for _ in range(30) for game in with_made_up_events(chance)):
        archive = read_archive(file_of(game))
        if (broken := rule_broken(archive)) not in seen:
            seen.add(broken)
            assert_listed(app, *assert_usable(app, archive))
    assert len(seen) > 20


def test_whatever_the_rules_allow_today_is_within_the_bounds():
    """If this fails, a rule has been loosened, and the format must be loosened with it."""
    chance, allowed = Random(0), 0
    games = [random_log(chance) for _ in range(100)]
    for events in (*games, *(readable(mutated(chance)) for _ in range(1500))):
        log = None
        for event in events:
            if not is_allowed(log, event):
                break
            log = checked_replay(log, event)
            allowed += 1
    assert allowed > 10_000


def readable(game):
    try:
        return [codec.event_from({k: e[k] for k in e if k != "at"}) for e in game["events"]]
    except Refused:
        return []


def is_allowed(log, event):
    is_start = isinstance(event, Started)
    if is_start != (log is None):
        return False
    try:
        event.check() if is_start else log.check(event)
    except Refused:
        return False
    return True


@pytest.mark.parametrize(
    ("event", "cause"),
    [
        ({"type": "Joined", "name": "GRANDMA", "left_of": 0}, "“name” is the same as"),
        ({"type": "Joined", "name": "Lu", "left_of": 0, "total": -5_000_001}, "“total” is from"),
        ({"type": "Left", "seat": 4}, "“seat” is from 0 to 3"),
        ({"type": "RoundScored", "round": 2}, "“round” cannot be 2"),
        ({"type": "RoundCorrected", "round": 1, "entries": []}, "This event does not fit"),
        ({"type": "Reseated", "order": [0, 0, 1, 2]}, "“order” cannot be"),
        ({"type": "RulesChanged", "limit": 0}, "“limit” is from 1 "),
        ({"type": "NoteWritten", "text": "a\nb"}, "“text” cannot be"),
        (
            {"type": "PlayChanged", "round": 1, "card_points": [5] * 16, "contracts": []},
            "“card_points” cannot be",
        ),
        ({"type": "Redone", "target": 1}, "“target” cannot be 1"),
    ],
)
def test_an_event_that_makes_no_sense_is_refused_with_its_cause(event, cause):
    game = GAMES["knockout-dealer-leaves-in-mid-round"]
    with pytest.raises(Refused, match=f"Game 1, event 2: {cause}"):
        read_archive(file_of({**game, "events": [game["events"][0], {"at": 0, **event}]}))


def game_of(kind, *events, **house_rules):
    rules = {**codec.to_plain(USUAL_RULES[kind]), **house_rules}
    started = {"type": "Started", "rules": rules, "names": ["Mia", "Joe", "Pam"], "dealer": 0}
    return {**GAMES["random-0"], "events": [{"at": 0, **each} for each in (started, *events)]}


@pytest.mark.parametrize(
    ("kind", "house_rule", "cause"),
    [
        ("knockout", {"separate_one": True}, ".* has no such house rule"),
        ("knockout", {"ace_high": True}, ".* has no such house rule"),
        ("knockout", {"rumino_jokers": False}, ".* has no such house rule"),
        ("knockout", {"knock_at": 5}, ".* has no such house rule"),
        ("luminese", {"gin_bonus": 25}, ".* has no such house rule"),
        ("luminese", {"limit": 200}, ".* has no such house rule"),
        ("luminese", {"buy_back": True}, ".* has no such house rule"),
        ("rumino", {"limit_wilds": True}, ".* has no such house rule"),
    ],
)
def test_house_rules_that_could_not_be_played_again_are_refused(kind, house_rule, cause):
    with pytest.raises(Refused, match=f"Game 1, event 1: {cause}"):
        read_archive(file_of(game_of(kind, **house_rule)))


def test_a_score_is_kept_as_the_file_has_it_whatever_its_cards_add_up_to():
    entry = {"seat": 0, "score": {"points": 7, "cards": "K K"}}
    game = game_of("luminese", {"type": "ScoreEntered", "round": 1, "entry": entry})
    assert read_archive(file_of(game)).replayed[game["id"]].entries[0].points == 7


def test_a_field_whose_name_is_not_text_is_named_safely():
    with pytest.raises(Refused, match="Game 1: The format has no field") as refused:
        read_archive(file_of({**GAMES["random-0"], "\ud800": 1}))
    assert str(refused.value).isprintable()
