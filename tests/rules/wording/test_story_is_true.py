"""Every sentence told of a random game is read back, and checked against that game's sheet."""

import re
from collections import Counter
from itertools import pairwise

from rules.game.standings import Fate
from rules.variants.ruleset import Call
from rules.wording.story import story
from tests.support.games import NAMES
from tests.support.random_games import random_games


def tellings(title):
    found = [(game, dict(story(game)).get(title)) for game in random_games()]
    found = [(game, sentence) for game, sentence in found if sentence]
    assert len(found) >= 20, "too few games have this sentence to trust the test"
    return found


def named(sentence):
    return [NAMES.index(word) for word in re.findall(r"\w+", sentence) if word in NAMES]


def numbers(sentence):
    return [int(digits) for digits in re.findall(r"\d+", sentence.replace("twice", "2"))]


def cells(game):
    """By round and seat, those that added points."""
    return {
        (row.round.number, seat): cell
        for row in game.standings.rounds
        for seat, cell in row.cells.items()
        if cell.total is not None and cell.score.call is not Call.RUMINO
    }


def leaders_by_round(game):
    """A limit is the same for all, so the lowest total of a round is never behind a survivor."""
    rounds = {}
    for (number, seat), cell in cells(game).items():
        rounds.setdefault(number, {})[seat] = cell.total
    return {
        number: {seat: total for seat, total in totals.items() if total == min(totals.values())}
        for number, totals in rounds.items()
    }


def assert_names(sentence, seats):
    others = re.search(r"(\d+) others", sentence)
    assert set(named(sentence)) <= seats
    assert len(named(sentence)) + (int(others[1]) if others else 0) == len(seats)


def assert_record(sentence, holders):
    moments = {
        (int(n), NAMES.index(who)) for who, n in re.findall(r"(\w+) in round (\d+)", sentence)
    }
    equalled = numbers(sentence)[-1] if "equalled" in sentence else 0
    assert moments <= holders
    assert len(moments) + equalled == len(holders)


def test_what_is_said_of_the_lead_is_true():
    for game, sentence in tellings("The lead"):
        leaders = leaders_by_round(game)
        alone = [(number, *seats) for number, seats in leaders.items() if len(seats) == 1]
        changes = [(old[1], *new) for old, new in pairwise(alone) if old[1] != new[1]]
        if "every round" in sentence or "any round" in sentence:
            assert all(named(sentence)[0] in seats for seats in leaders.values())
            if "every round" in sentence:
                assert ("shared" in sentence) == (len(alone) < len(leaders))
            continue
        loser, number, taker = changes[-1]
        if "took it from" in sentence:
            assert (len(changes), named(sentence), numbers(sentence)) == (
                1,
                [taker, loser],
                [number],
            )
        else:
            assert (named(sentence), numbers(sentence)) == ([taker], [len(changes), number])
            assert ("back" in sentence) == any(taker == old for old, _, _ in changes)


def test_what_is_said_of_a_comeback_is_true():
    for game, sentence in tellings("Comeback"):
        [seat], [behind, number] = named(sentence), numbers(sentence)
        best = min(leaders_by_round(game)[number].values())
        assert cells(game)[number, seat].total - best == behind
        assert game.leaders == [seat]
        assert not game.is_abandoned
        assert ("won" in sentence) == game.is_over


def test_what_is_said_of_a_streak_is_true():
    for game, sentence in tellings("Streak"):
        ended = {at for at, cell in cells(game).items() if cell.score.ended_round(game.rules)}
        length = numbers(sentence)[-1]
        streakers = [
            {seat for first, seat in ended if all((first + n, seat) in ended for n in range(run))}
            for run in (length, length + 1)
        ]
        assert_names(sentence, streakers[0])
        assert not streakers[1]


def test_what_is_said_of_the_heaviest_hand_is_true():
    for game, sentence in tellings("Heaviest hand"):
        points = {at: cell.score.points for at, cell in cells(game).items()}
        most = max(points.values())
        assert f", {most} point" in sentence
        assert_record(sentence, {at for at in points if points[at] == most})


def test_what_is_said_of_the_closest_escape_is_true():
    for game, sentence in tellings("Closest escape"):
        survived = {at: cell for at, cell in cells(game).items() if not cell.eliminated}
        totals = {at: cell.total for at, cell in survived.items() if cell.score.points > 0}
        highest = max(totals.values())
        assert game.rules.eliminates
        assert f", {game.rules.limit - highest} short" in sentence
        assert_record(sentence, {at for at in totals if totals[at] == highest})


def test_what_is_said_of_the_self_declared_winner_is_true():
    for game, sentence in tellings("Self-declared winner"):
        stayed = game.standings.seats(Fate.PLAYING) + game.standings.seats(Fate.ELIMINATED)
        worst = max(map(game.total, stayed))
        assert (game.rules.has_contracts, game.is_over, game.is_abandoned) == (True, True, False)
        assert numbers(sentence)[-1] == worst - game.total(game.leaders[0]) >= 50
        assert_names(sentence, {seat for seat in stayed if game.total(seat) == worst})


def test_what_is_said_of_the_baashek_vovka_is_true():
    for game, sentence in tellings("Baashek vovka"):
        taken = Counter({} if game.standings.end else game.play.za_ne_cards)
        for row in game.standings.rounds:
            number, cards = row.round.number, row.round.za_ne_cards
            taken.update({seat: cards[seat] for seat in cards if (number, seat) in cells(game)})
        assert numbers(sentence)[-1] == max(taken.values())
        assert_names(sentence, {seat for seat in taken if taken[seat] == max(taken.values())})


def test_no_sentence_guesses_anyones_gender():
    words = {w for game in random_games() for tale in story(game) for w in tale.sentence.split()}
    assert not words & {"he", "she", "him", "her", "his", "hers", "himself", "herself"}
