"""Households and their games, for the tests of the record book."""

import json
import secrets
from dataclasses import replace
from random import Random

from models.games.store import create_game
from models.households.players import all_players
from models.records.paper_games import add_paper_game
from models.records.statistics import read_outcomes, records
from models.tables import Household
from rules.game import events
from rules.game.events.paper import place_players
from rules.game.log import Log
from rules.game.scores import Score
from rules.variants.games import GAMES, LUMINESE
from rules.variants.ruleset import Call
from tests.support.archives import export_household, import_archive, read_archive
from tests.support.games import begin, correction, round_events, started
from tests.support.rows import add
from tests.support.serving import DATA
from tests.support.stored import StoredGame

# Exported by release 1.0, with every type of event. It is never rewritten.
FIRST_EXPORT = DATA / "household-1.json"
CHRISTMAS_EVE = 1_766_604_600
GIN = Score(-10, Call.GIN)
_NAMES = ("Ann", "ANN", "Zoë", "李明", "ليلى", "=1+1", 'Bo "B", Jr', "🐑", "Cy", "Di", "Ed", "Flo")


def new_household(database):
    household = Household(created_at=0, opened=True)
    with database.writing() as connection:
        household.id = add(connection, household)
    return household


def put(store, household, log, at=CHRISTMAS_EVE, zone="UTC"):
    """Store a list of events, a minute apart."""
    with store.database.writing() as connection:
        writer = create_game(connection, household.id, log[0], secrets.token_hex(8), at, zone)
        for minute, event in enumerate(log[1:], 1):
            writer.add(event, secrets.token_hex(8), at + 60 * minute)
        writer.flush()
    return StoredGame(store, household, writer.row)


def short_game(points, rules=LUMINESE):
    """The events of a game that is stopped, and counted, after one round of points by name."""
    played = round_events(begin(rules, points).game, points.values())
    return [started(rules, points), *played, events.Stopped(counted=True)]


def paper_result(points, day="2025-12-24", game="rumino", places=None):
    """From totals by name, and places by name where the totals cannot tell."""
    totals = tuple(points.values())
    placed = place_players(totals, [(places or {}).get(name) for name in points])
    return events.PlayedOnPaper(day, game, tuple(points), totals, placed)


def put_paper(store, household, points, **details):
    result = paper_result(points, **details)
    row = add_paper_game(store, household, result, secrets.token_hex(8), again=True)
    return StoredGame(store, household, row)


def player(database, household, name):
    return next(each for each in all_players(database, household.id) if each.name == name)


def records_by_name(database, household, kind=None):
    names = {each.id: each.name for each in all_players(database, household.id)}
    found = records(read_outcomes(database, household.id, kind))
    return {names[player_id]: record for player_id, record in found.items()}


def exported(database, household):
    return json.loads(export_household(database, household.id))


def import_file(store, household, plain):
    return import_archive(store, household, read_archive(json.dumps(plain).encode()))


def random_log(chance: Random):
    """Legal events, Started first, with the comings, goings and second thoughts of an evening."""
    rules = chance.choice(list(GAMES.values()))
    rules = replace(rules, buy_back=rules.eliminates)
    log = [started(rules, chance.sample(_NAMES[chance.randrange(2) :: 2], chance.randint(3, 5)))]
    so_far = Log.begin(log[0])
    for _ in range(chance.randrange(20)):
        move = _a_round if chance.random() < 0.5 else _a_happening
        for event in move(chance, so_far):
            if so_far.allows(event):
                so_far = so_far.apply(event)
                log.append(event)
    return log


def _a_round(chance, log):
    points = [5 * chance.randint(1, 12) for _ in log.game.names]
    points[chance.choice(log.game.playing or [0])] = 0 if log.game.rules.has_contracts else GIN
    return round_events(log.game, points)


def _a_happening(chance, log):
    game = log.game
    seat, number = chance.choice(game.order), game.play.number
    choices = [
        [events.Renamed(seat, chance.choice(_NAMES))],
        [events.RenamedEverywhere(seat, chance.choice(_NAMES))],
        [events.Joined(chance.choice(_NAMES), seat)],
        [events.Left(seat)],
        [events.BoughtBack(seat)],
        [events.HeadSet(number, seat)],
        [events.NoteWritten("Zoë's “night” 🎄")],
        [events.Stopped(counted=chance.random() < 0.7)],
        [events.Reopened()],
        [events.Undone(log.event_count)],
        [events.Undone(log.event_count), events.Redone(log.event_count)],
        [correction(game, 1, {seat: 70})] if game.standings.rounds else [],
    ]
    return chance.choice(choices)
