from datetime import UTC, datetime
from fractions import Fraction
from itertools import permutations
from random import Random

import pytest

from rules.game.events import Left, Stopped
from rules.variants.games import KNOCKOUT
from tests.support.record_book import put, put_paper, short_game

THREE = {"Ann": 5, "Bo": 10, "Cy": 20}


@pytest.fixture
def play(store, table):
    return lambda points, **details: put_paper(store, table.household, points, **details)


def rows(page, group="regulars"):
    return page.texts(f"#{group} tr")


def test_a_one_game_winner_stands_below_everyone_who_played_more(owner, play):
    for _ in range(3):
        play({"Ann": 5, "Bo": 10})
    play({"Guest": 0, "Bo": 5, "Ann": 10, "Cy": 20})
    play({"Ann": 5, "Bo": 10, "Cy": 20})
    page = owner.get("/menu").follow("League table")
    assert rows(page) == ["1 Ann 5 4 75.0%", "2 Bo 5 0 37.5%"]
    assert rows(page, "others") == ["Fewer than 3 games", "Cy 2 0 0.0%", "Guest 1 1 100.0%"]
    assert "The most is 5, so you need 3." in page.text


def test_last_of_two_stands_below_third_of_six(owner, play):
    for bo in (0, 25, 25):
        play({"Ann": 10, "Cy": 5})
        play({"Bo": bo, "Di": 10, "Ed": 20, "Flo": 30, "Gus": 40, "Hal": 50})
    table = rows(owner.get("/league"))
    assert (table[2], table[-2:]) == ("3 Bo 3 1 73.3%", ["7 Ann 3 0 0.0%", "7 Hal 3 0 0.0%"])


@pytest.mark.parametrize("seed", range(5))
def test_the_league_agrees_with_a_count_of_every_pair(owner, play, seed):
    chance, duels, wins, games = Random(seed), {}, {}, {}
    for _ in range(15):
        names = chance.sample("ABCDEFG", chance.randint(2, 6))
        totals = {name: chance.randrange(4) for name in names}
        play(totals)
        for one, other in permutations(names, 2):
            lead = totals[other] - totals[one]
            duels.setdefault(one, []).append(Fraction(1, 2) if lead == 0 else Fraction(lead > 0))
        for name in names:
            games[name] = games.get(name, 0) + 1
            wins[name] = wins.get(name, 0) + (totals[name] == min(totals.values()))
    tenths = {name: int(1000 * sum(d) / len(d) + Fraction(1, 2)) for name, d in duels.items()}
    merit = {n: (tenths[n], wins[n]) for n in games if 2 * games[n] > max(games.values())}
    ranked = sorted((1 + sum(m > merit[n] for m in merit.values()), n) for n in merit)
    assert rows(owner.get("/league")) == [
        f"{position} {n} {games[n]} {wins[n]} {tenths[n] / 10}%" for position, n in ranked
    ]


def test_one_game_of_two_does_not_make_a_regular(owner, play):
    play({"Ann": 5, "Bo": 10})
    play({"Guest": 0, "Ann": 5, "Bo": 10})
    assert rows(owner.get("/league")) == ["1 Ann 2 1 66.7%", "2 Bo 2 0 0.0%"]


def test_wins_settle_a_level_share_and_equals_share_a_position(owner, play):
    play({"Ann": 10, "Bo": 5, "Cy": 20})
    play({"Ann": 10, "Bo": 20, "Cy": 5})
    assert rows(owner.get("/league")) == ["1 Bo 2 1 50.0%", "1 Cy 2 1 50.0%", "3 Ann 2 0 50.0%"]


def test_an_early_elimination_on_a_low_total_ranks_last(owner, new_game):
    new_game(KNOCKOUT, ["Ann", "Bo", "Cy"], rounds=[(0, 50, 100), (0, 90, None)])
    assert rows(owner.get("/league")) == ["1 Ann 1 1 100.0%", "2 Bo 1 0 50.0%", "3 Cy 1 0 0.0%"]


def test_someone_who_played_no_round_has_no_game(owner, new_game):
    game = new_game(KNOCKOUT, ["Ann", "Bo", "Cy", "Di"])
    game.do(Left(3))
    game.play((0, 5, 10, None))
    game.do(Stopped(counted=True))
    league = owner.get("/league")
    assert rows(league) == ["1 Ann 1 1 100.0%", "2 Bo 1 0 50.0%", "3 Cy 1 0 0.0%"]
    assert owner.get("/games").texts(".placings")[0] == "Ann 0 Bo 5 Cy 10"
    assert owner.get("/household/games.csv").response.text.count('"finished"') == 3
    assert owner.get(game.play_link + "/scores.csv").response.text.splitlines()[-1] == (
        '"Place",1,2,3,"","",""'
    )


def test_only_seasons_with_games_of_the_chosen_kind_are_offered(owner, play):
    play(THREE, day="2021-06-30")
    play(THREE, day="2023-07-01", game="knockout")
    page = owner.get("/league")
    assert page.texts("option") == ["All time", "Winter 2023–24", "Winter 2020–21", "2023", "2021"]
    assert page.follow("Rumino").texts("option") == ["All time", "Winter 2020–21", "2021"]


def test_only_games_that_someone_has_finished_are_offered(owner, play):
    assert owner.get("/league").texts(".kinds a, option") == []
    play(THREE)
    assert owner.get("/league").texts(".kinds a") == []
    assert owner.get("/league?game=knockout").texts("[aria-current=true]") == ["Luminese Knockout"]
    play(THREE, game="luminese")
    assert owner.get("/league").texts(".kinds a") == ["All", "Luminese Rummy", "Rumino"]


@pytest.mark.parametrize(
    ("query", "caption"),
    [
        ("season=winter-2023", "Winter 2023–24 · All games 2 games · 1 July 2023 to 30 June 2024"),
        ("season=2023", "2023 · All games 2 games · 30 June 2023 to 1 July 2023"),
        ("season=2023&game=rumino", "2023 · Rumino 1 game · 1 July 2023"),
        ("season=dates&first=2023-07-01&last=2023-07-01", "1 July 2023 · All games 1 game"),
        ("season=dates&first=2024-06-30", "From 30 June 2024 · All games 2 games"),
        ("season=dates&last=2024-06-30", "Up to 30 June 2024 · All games 3 games"),
        ("season=winter-99999", "All time · All games 4 games"),
    ],
)
def test_a_season_includes_its_first_and_last_day(owner, play, query, caption):
    play(THREE, day="2023-06-30", game="luminese")
    for day in ("2023-07-01", "2024-06-30", "2024-07-01"):
        play(THREE, day=day)
    assert owner.get(f"/league?{query}").texts("caption")[0].startswith(caption)


@pytest.mark.parametrize(("zone", "year"), [("Asia/Tokyo", 2025), ("America/Chicago", 2024)])
def test_a_game_belongs_to_the_date_where_it_was_played(owner, store, table, zone, year):
    midnight = int(datetime(2025, 1, 1, tzinfo=UTC).timestamp())
    put(store, table.household, short_game(THREE), at=midnight, zone=zone)
    page = owner.get(f"/league?season={year}")
    assert (page.texts("option")[2:], len(rows(page))) == ([str(year)], 3)


@pytest.mark.parametrize("path", ["/league", "/players"])
@pytest.mark.parametrize(
    ("first", "last", "field", "message"),
    [
        ("2025-02-30", "", "first", "“2025-02-30” is not a date."),
        ("", "<b>", "last", "“<b>” is not a date."),
        ("2025-03-02", "2025-03-01", "last", "Choose 2 March 2025 or later"),
    ],
)
def test_bad_dates_get_a_message_and_no_table(owner, play, path, first, last, field, message):
    play(THREE)
    page = owner.get(path).press("Use these dates", first=first, last=last)
    assert page.texts(f"#{field}-error")[0].startswith(message)
    assert (page.value("first"), page.value("last"), "Ann" in page.text) == (first, last, False)


def test_the_season_and_the_game_last_from_page_to_page(owner, play):
    play(THREE, day="2023-01-01")
    play(THREE, day="2024-01-01")
    play(THREE, day="2024-01-02", game="luminese")
    page = owner.get("/league").press("Show", season="2024").follow("Rumino").follow("Ann")
    assert page.texts("#overall h2") == ["Won 1 of 1"]
    assert rows(page.follow("Back").follow("League"))[0] == "1 Ann 1 1 100.0%"
