import json
import random

import pytest

from rules.game.events import Started
from rules.game.log import Log
from rules.reading.said_round import read_round
from rules.variants.games import CONTRACT_RUMMY, GAMES, KNOCKOUT, RUMINO
from tests.support.serving import DATA

KNOWN = [json.loads(line) for line in (DATA / "said-rounds.jsonl").read_text("utf-8").splitlines()]
FAMILY = ("Grandma", "Uncle Joe", "Uncle Jim", "Mia")
UNITS = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen"
UNITS = f"{UNITS} fifteen sixteen seventeen eighteen nineteen".split()
TENS = ["", "", "twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"]


def said(text, rules=KNOCKOUT, names=FAMILY, seats=None):
    game = Log.begin(Started(rules, tuple(names), 0)).game
    return read_round(text, game, seats or [*range(len(names))])


def scores(reading, players=4):
    found = map(reading.scores.get, range(players))
    return [score and ("sits out" if score.sat_out else score.points) for score in found]


@pytest.mark.parametrize("case", KNOWN, ids=lambda case: case["said"][:40])
def test_every_known_round_gets_its_scores(case):
    reading = said(case["said"], GAMES[case["game"]], case["players"])
    assert scores(reading, len(case["players"])) == case["scores"]


@pytest.mark.parametrize(
    ("text", "points"),
    [
        ("", [None] * 4),
        ("mia's out joe: 20 jim - 15 GRANDMA=5", [5, 20, 15, 0]),
        ("Grandma, Joe and Jim ten points each\nMia nothing", [10, 10, 10, 0]),
        ("20 Grandma 15 Joe 0 Jim 5 Mia", [20, 15, 0, 5]),
        ("Grandma 5, two kings for Joe, Jim sat out, 15 for Mia", [5, 20, "sits out", 15]),
        ("zero, twenty five, a hundred and five, two hundred", [0, 25, 105, 200]),
        ("Mia three 7s, Joe a pair of 5's, Jim K Q 5, Gran 7h 8h", [10, 10, 25, 15]),
        ("Mia 20, Mia twenty", [None, None, None, 20]),
        ("Mia won, Joe has a 7, Jim both 5s, Grandma-20", [20, 5, 10, 0]),
        ("Joe and Jim both 20, Mia none", [None, 20, 20, 0]),
        ("0-20-45-15", [0, 20, 45, 15]),
        ("Mia 1,005", [None, None, None, 1005]),
    ],
)
def test_a_clear_round_is_used_whole(text, points):
    reading = said(text)
    assert (scores(reading), reading.faults) == (points, [])


@pytest.mark.parametrize(
    ("text", "points", "words"),
    [
        ("Uncle 20, Mia 5", [None, None, None, 5], "“Uncle” could be Uncle Joe or Uncle Jim"),
        ("Mia 20 Walter 15 Joe 5", [None, 5, None, 20], "“Walter 15” names no player"),
        ("Walter 15, Mia 20", [None, None, None, 20], "“Walter 15” names no player"),
        ("Mia 20 no 25", [None] * 4, "“20 no 25” is neither"),
        ("Mia two kings and a fiver", [None] * 4, "“fiver” is not a card"),
        ("Mia twenty for Joe 5", [None, 5, None, None], "“twenty for” is neither"),
        ("Joe has a king and I have a five", [None] * 4, "may speak of two players"),
        ("okay Grandma 20 Mia", [None] * 4, "“okay” comes before any name"),
        ("20 Grandma 15 Mia 5 Walter", [None] * 4, "“20” comes before any name"),
        ("Mia two kings, Jocker and a five", [None] * 4, "“Jocker” is not a card"),
        ("Mia 20. Scratch that 25.", [None] * 4, "is neither"),
        ("Mia all 5s", [None] * 4, "“all”"),
        ("Mia -3000", [None] * 4, "at most 2,000"),
        ("Mia 12.5", [None] * 4, "“12.5”"),
        ("Mia one ten", [None] * 4, "“one ten”"),
        ("Mia a 7, Joe", [None] * 4, "No score was said for Uncle Joe"),
        ("Mia 20, Joe 5, Mia 25", [None, 5, None, None], "Mia has two scores: 20 and 25"),
        ("Mia knocked with 5", [None] * 4, "Nobody knocks"),
        ("0 20 45", [None] * 4, "names no player"),
        ("Mia 5 " * 1000, [None] * 4, "too long"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_what_cannot_be_used_is_pointed_out_and_scores_nobody(text, points, words):
    reading = said(text)
    assert scores(reading) == points
    assert words in " ".join(map(str, reading.faults))


def test_someone_who_is_not_in_the_round_takes_no_score_and_no_beginning():
    reading = said("Jim 20, Uncle 5", seats=[0, 1, 3])
    assert scores(reading) == [None, 5, None, None]
    assert [*map(str, reading.faults)] == ["Uncle Jim is not playing this round."]


@pytest.mark.parametrize(
    ("text", "points"),
    [
        ("Mary king, jack, Bo 5", [None, None, 5]),
        ("Mary king queen jack five Bo 5", [None, None, 5]),
        ("Mary a king and jack and Bo 5", [None, None, 5]),
        ("Mary has jack five", [None, None, None]),
        ("Mary one jack", [None, None, None]),
        ("Mary two kings Jack 20", [20, 20, None]),
        ("Mary two kings, Jack a five", [5, 20, None]),
        ("Mary two kings Jack has a five", [5, 20, None]),
        ("Mary 10 Jack 5", [5, 10, None]),
        ("Mary and Jack 10", [10, 10, None]),
    ],
)
def test_a_jack_who_may_be_the_last_players_card_scores_neither(text, points):
    reading = said(text, CONTRACT_RUMMY, ("Jack", "Mary", "Bo"))
    assert scores(reading, 3) == points


@pytest.mark.parametrize(
    ("names", "text"),
    [
        (("René", "Rene", "Zoë"), "René 5 rene 10 ZOE 15"),
        (("李明", "Player 2", "🐑"), "李明5，Player 2 10，🐑 15"),
        (("Tennyson", "Ann", "Elizabeth"), "Tenny five Ann ten Beth an ace"),
        (("Mary-Jo", "O’Neil", "Jo"), "mary-jo 5 o'neil 10 jo 15"),
    ],
)
def test_names_are_found_in_any_script_and_never_inside_a_score(names, text):
    reading = said(text, names=names)
    assert (scores(reading, 3), reading.faults) == ([5, 10, 15], [])


@pytest.mark.parametrize(
    ("text", "score"),
    [
        ("Mia knocked on a two and a three", "5 (knock)"),
        ("Mia knocks with 0", "−10 (gin)"),
        ("Mia minus ten", "−10 (gin)"),
        ("Mia has a Rumino", "Rumino"),
        ("Mia zero", "0"),
        ("Mia knocked", "None"),
        ("Mia went out", "None"),
        ("Mia knocked with a 3", "3 (knock)"),
        ("Mia-10", "None"),
        ("Mia gin 5", "None"),
    ],
)
def test_rumino_has_its_calls(text, score):
    assert str(said(text, RUMINO).scores.get(3)) == score


def in_words(points, dice):
    hundreds, rest = divmod(points, 100)
    tens = f"{TENS[rest // 10]}{dice.choice(' -')}{UNITS[rest % 10]}"
    below = UNITS[rest] if rest < 20 else tens if rest % 10 else TENS[rest // 10]
    if not hundreds:
        return below
    above = f"{dice.choice(['a', 'one']) if hundreds == 1 else UNITS[hundreds]} hundred"
    return f"{above}{dice.choice([' ', ' and '])}{below}" if rest else above


def test_random_rounds_are_read_right_in_any_order_and_with_any_punctuation():
    dice, called = random.Random(1), ("Gran", "Joe", "Uncle Jim", "Mia")
    for _ in range(500):
        points = [dice.randrange(dice.choice([20, 100, 400])) for _ in FAMILY]
        form = dice.choice(["{0} {1}", "{0} has {1}", "{0}: {1} points", "{1} for {0}"])
        parts = [
            form.format(name, dice.choice([str(each), in_words(each, dice)]))
            for name, each in zip(called, points, strict=True)
        ]
        text = dice.choice([" ", ", ", ". ", " and ", "\n"]).join(dice.sample(parts, len(parts)))
        reading = said(dice.choice([text, text.lower()]), CONTRACT_RUMMY)
        assert (scores(reading), reading.faults) == (points, []), text


def test_any_text_gives_scores_or_faults():
    dice = random.Random(2)
    pieces = "Mia Joe Uncle and for , . - ' s 5 0 twenty a king out gin knocked Walter \0 ٧ x ² ¨"
    for _ in range(2000):
        text = dice.choice(["", " "]).join(dice.choices(pieces.split(), k=dice.randint(1, 8)))
        reading = said(text, dice.choice([KNOCKOUT, RUMINO]))
        assert all(str(fault).isprintable() for fault in reading.faults)
        assert reading.scores.keys().isdisjoint(fault.seat for fault in reading.faults)
