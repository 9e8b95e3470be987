import random
from collections import Counter
from dataclasses import replace

import pytest
from sqlalchemy import update

from models.households.households import home_household
from models.records.evenings import evening_up_to, tally
from models.records.past_games import set_deleted
from models.tables import EventRow
from rules.game.events import BoughtBack, Joined, Reopened, Stopped
from rules.variants.games import CONTRACT_RUMMY, KNOCKOUT
from tests.support.games import NAMES, begin, correction, play, round_events, started
from tests.support.record_book import CHRISTMAS_EVE, new_household, put, put_paper, short_game

HOUR = 3600
ANN_WINS = short_game({"Ann": 0, "Bo": 5}, CONTRACT_RUMMY)
STAKES = replace(KNOCKOUT, ante=100, buy_back=True, buy_back_price=200)


@pytest.fixture
def home(store):
    return home_household(store.database)


def won_by(new_game, winner, rules=KNOCKOUT, names=NAMES[:4]):
    points = [0 if name == winner else 10 for name in names]
    return new_game(rules, names, [points]).do(Stopped(counted=True))


def said(phone, address, selector="#tonight, #stakes p, #stakes li"):
    return phone.get(address).texts(selector)


def test_the_wins_show_from_the_second_game_and_no_money_without_stakes(owner, new_game):
    games = [won_by(new_game, name) for name in ("Bo", "Ann", "Ann")]
    assert [said(owner, game.play_link) for game in games] == [
        [],
        ["Tonight, 2 games: Bo 1 win, Ann 1."],
        ["Tonight, 3 games: Ann 2 wins, Bo 1."],
    ]


def test_stakes_are_settled_for_the_game_and_the_evening_on_screen_and_in_print(owner, new_game):
    first = new_game(STAKES, rounds=[(0, 100, 5, 5)]).do(BoughtBack(1))
    first.play((0, 5, 5, 5)).do(Stopped(counted=True))
    assert said(owner, first.play_link) == [
        "Ann takes 5. Who pays whom",
        "This game: Ann +5, Cy −1, Di −1, Bo −3.",
        "Bo pays Ann 3.",
        "Cy pays Ann 1.",
        "Di pays Ann 1.",
    ]
    second = won_by(new_game, "Bo", replace(CONTRACT_RUMMY, ante=50), ("Bo", "Ann"))
    for address in (second.play_link, f"{second.play_link}/summary/print"):
        assert said(owner, address)[1:] == [
            "The whole evening: Ann +4.50, Cy −1, Di −1, Bo −2.50.",
            "Bo pays Ann 2.50.",
            "Cy pays Ann 1.",
            "Di pays Ann 1.",
            "This game alone: Bo +0.50, Ann −0.50.",
            "Ann pays Bo 0.50.",
        ]


def test_the_only_game_with_stakes_is_settled_once(owner, new_game):
    won_by(new_game, "Ann", CONTRACT_RUMMY, ("Bo", "Ann"))
    second = won_by(new_game, "Bo", replace(CONTRACT_RUMMY, ante=100), ("Bo", "Ann"))
    assert said(owner, second.play_link).count("Ann pays Bo 1.") == 1


def test_a_guest_learns_nothing_of_earlier_games(guest, store, new_game):
    won_by(new_game, "Secret", STAKES, ("Secret", "Ann", "Bo"))
    game = won_by(new_game, "Ann", STAKES)
    guest.get(f"/h/{new_household(store.database).key}")
    for address in (
        game.play_link,
        f"{game.watch_link}/summary",
        f"{game.play_link}/summary/print",
    ):
        assert said(guest, address, "#tonight span") == ["Ann takes 3."]
        assert "Secret" not in guest.get(address).text


def test_games_that_do_not_count_show_no_evening(owner, store, home, new_game):
    won_by(new_game, "Ann", STAKES)
    abandoned = won_by(new_game, "Ann", STAKES).do(Reopened(), Stopped(counted=False))
    for game in (abandoned, new_game(STAKES), put_paper(store, home, {"Ann": 1, "Bo": 2})):
        assert said(owner, f"{game.play_link}/summary") == []


def test_a_result_opens_though_an_earlier_game_does_not(owner, store, home):
    first, second = (put(store, home, ANN_WINS) for _ in range(2))
    with store.database.writing() as connection:
        connection.execute(update(EventRow).filter_by(game_id=first.row.id).values(body="{"))
    assert said(owner, second.play_link, "h1, #tonight") == ["Ann wins with 0"]


def test_a_game_put_aside_belongs_to_the_evening_on_which_it_ends(owner, store, home, new_game):
    aside = put(store, home, [started(CONTRACT_RUMMY, 2)])
    put(store, home, ANN_WINS, CHRISTMAS_EVE + HOUR)
    next_one = put(store, home, ANN_WINS, CHRISTMAS_EVE + 2 * HOUR)
    aside.play((5, 0)).do(Stopped(counted=True))
    assert said(owner, won_by(new_game, "Bo").play_link) == ["Tonight, 2 games: Bo 2 wins."]
    assert said(owner, next_one.play_link) == ["That evening, 2 games: Ann 2 wins."]


def random_game(dice, ante):
    """Its events and its totals by name, with ties, a correction and a late joiner."""
    names, rules = dice.sample(NAMES[:5], dice.randint(2, 4)), replace(CONTRACT_RUMMY, ante=ante)
    log, row = begin(rules, names), [0, *(dice.choice([5, 10]) for _ in names[1:])]
    events = [started(rules, names), *round_events(log.game, row)]
    log = play(log, row)
    later = [correction(log.game, 1, {1: 15}), Joined("Flo", len(names) - 1)]
    for event, changed in zip(later, ([0, 15, *row[2:]], [0, 15, *row[2:], 15]), strict=True):
        if dice.random() < 0.6:
            break
        events.append(event)
        log, row = log.record(event), changed
    second = dice.sample([0, *(dice.choice([5, 10]) for _ in row[1:])], len(row))
    totals = {name: a + b for name, a, b in zip([*names, "Flo"], row, second, strict=False)}
    return [*events, *round_events(log.game, second)], totals


@pytest.mark.parametrize("seed", range(8))
def test_random_evenings_against_a_plain_model(store, home, seed):
    dice, clock, last_end, expected = random.Random(seed), CHRISTMAS_EVE, 0, []
    for _ in range(12):
        clock += dice.choice([0, 60, 60, HOUR, 6 * HOUR, 6 * HOUR + 1])
        ante, fate = (
            dice.choice([0, 25, 100]),
            dice.choice(["counts"] * 5 + ["gone", "abandoned", "theirs"]),
        )
        events, totals = random_game(dice, ante)
        whose = new_household(store.database) if fate == "theirs" else home
        row = put(store, whose, [*events, Stopped(counted=fate != "abandoned")], clock).row
        began, clock = clock, clock + 60 * (len(events) - 1)
        if fate == "gone":
            set_deleted(store.database, home.id, row.id, True)
        if fate != "counts":
            continue
        if began - last_end > 6 * HOUR:
            games, wins, owed = 0, Counter(), Counter()
        winners = [name for name in totals if totals[name] == min(totals.values())]
        games, last_end = games + 1, clock
        wins.update(winners)
        for cent in range(ante * len(totals)):
            owed[winners[cent % len(winners)]] += 1
            owed[[*totals][cent % len(totals)]] -= 1
        expected.append((row, (games, dict(wins), dict(owed))))
    for row, model in expected:
        found = tally(evening_up_to(store, row))
        assert (found.games, dict(found.wins), found.balances) == model
        left = dict(found.balances)
        for payer, taker, amount in found.payments:
            left[payer], left[taker] = left[payer] + amount, left[taker] - amount
        assert not any(left.values())
        assert len(found.payments) < max(len(left), 1)
