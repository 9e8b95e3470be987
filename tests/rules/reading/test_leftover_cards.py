import json
import random
from dataclasses import replace

import pytest

from rules.cards.card import MAX_HAND, SOLASIGH, Card, Court
from rules.cards.faces import Faces
from rules.errors import Ambiguous, Illegal, Refused, Unreadable
from rules.game.scores import counted
from rules.reading import SeveralReadings, read_count, say_count, write_count
from rules.variants.games import CONTINENTAL, GAMES, KNOCKOUT, RUMINO
from tests.support.serving import DATA

SUITS = KNOCKOUT
COURTS = replace(KNOCKOUT, faces=Faces.LUMINESE)
WILD_TWOS = replace(CONTINENTAL, wild_twos=True)
EVERY_KIND = [SUITS, COURTS, replace(COURTS, separate_one=True), RUMINO]
KNOWN = [
    json.loads(line)
    for name in ("typed-counts", "misheard-counts")
    for line in (DATA / f"{name}.jsonl").read_text("utf-8").splitlines()
]


def hands(text, rules, decks=None):
    try:
        return [read_count(text, rules, decks or rules.decks(4)).cards]
    except SeveralReadings as question:
        return [*question.readings]


def read(text, rules, decks=None):
    return " | ".join(map(rules.faces.write_all, hands(text, rules, decks)))


@pytest.mark.parametrize("case", KNOWN, ids=lambda case: case["typed"])
def test_every_known_count_gets_its_points_or_where_it_may_a_question(case):
    rules = GAMES[case["game"]]
    try:
        sums = [counted(hand, rules).points for hand in hands(case["typed"], rules)]
    except Refused:
        sums = []
    assert sums == [case["points"]] or (case["may_ask"] and len(sums) != 1)
    assert case["points"] in sums or not sums


@pytest.mark.parametrize(
    ("rules", "text", "cards"),
    [
        (SUITS, " ,\n", ""),
        (SUITS, "A K Q", "A K Q"),
        (SUITS, "a k q", "A K Q"),
        (SUITS, "two three four five", "2 3 4 5"),
        (SUITS, "ace 2 3", "A 2 3"),
        (SUITS, "king-ace", "K A"),
        (SUITS, "2 3 kings", "2 K K K"),
        (SUITS, "10 jacks", "J J J J J J J J J J"),
        (SUITS, "A 7 AND A 9", "7 9"),
        (SUITS, "a king a queen a 5", "K Q 5"),
        (SUITS, "an 8 a 9", "8 9"),
        (SUITS, "I’ve got a 7 left.", "7"),
        (SUITS, "2x K, Q x2, Jx2, 2× 7, 3 x2", "K K Q Q J J 7 7 3 3"),
        (SUITS, "both kings plus a couple of sixes", "K K 6 6"),
        (SUITS, "jack through ace", "J Q K A"),
        (SUITS, "7-9; 2 to 4 of clubs", "7 8 9 2c 3c 4c"),
        (CONTINENTAL, "7 K *", "7 K *"),
        (CONTINENTAL, "7h-9h", "7h 8h 9h"),
        (CONTINENTAL, "7 to 9 of hearts", "7h 8h 9h"),
        (CONTINENTAL, "I have a king and a seven.", "K 7"),
        (CONTINENTAL, "one 7, both jokers, a pair of 5's", "7 * * 5 5"),
        (CONTINENTAL, "a 7, a 9, a K", "7 9 K"),
        (CONTINENTAL, "K 3 Qs", "K Q Q Q"),
        (SUITS, "a king and a 7 of hearts", "K 7h"),
        (SUITS, "K S", "Ks"),
        (RUMINO, "spades: A J, clubs: 2 5 7, diamonds: 3 9", "As Js 2c 5c 7c 3d 9d"),
        (SUITS, "hearts: 7 8 9; K", "7h 8h 9h K"),
        (SUITS, "spades 3 4 5", "3s 4s 5s"),
        (SUITS, "KKQ, ak, 10J5", "K K Q A K 10 J 5"),
        (COURTS, "MMC", "M M C"),
        (SUITS, "two red kings, 2 black 7s and a red 9", "K K 7 7 9"),
        (SUITS, "double king, a triple 5", "K K 5 5 5"),
        (SUITS, "7 double 5", "7 5 5"),
        (SUITS, "7 8 joker of hearts", "7h 8h *"),
        (SUITS, "2 sheep and a monarch", "A A K"),
        (SUITS, "2 7s", "7 7"),
        (SUITS, "2kings, two ace’s, 2-queens", "K K A A Q Q"),
        (COURTS, "7 S", "7 S"),
        (COURTS, "3 Ks", "K K K"),
        (COURTS, "a Winter Knight and two Summer 7s", "Kwi 7su 7su"),
        (COURTS, "summer 7 to summer 9", "7su 8su 9su"),
        (RUMINO, "K S", "Ks"),
        (RUMINO, "9 9s", "9 9s"),
        (RUMINO, "7, 8, 9 of hearts, 2, 3, 4, 5 of clubs", "7h 8h 9h 2c 3c 4c 5c"),
    ],
)
def test_a_clear_count_is_read_with_no_question(rules, text, cards):
    assert read(text, rules) == cards


@pytest.mark.parametrize(
    ("rules", "text", "choices"),
    [
        (SUITS, "a 7", "7 | A 7"),
        (SUITS, "A 7", "7 | A 7"),
        (SUITS, "a K", "K | A K"),
        (SUITS, "A K and 5", "K 5 | A K 5"),
        (SUITS, "2 king", "K K | 2 K"),
        (SUITS, "2-9", "2 9 | 2 3 4 5 6 7 8 9"),
        (SUITS, "2 3 4s", "2 3 4s | 2 4 4 4"),
        (SUITS, "3 4s 5s", "3 4s 5s | 4 4 4 5s"),
        (SUITS, "2-10s", "10s 10s | 2 10s | 2s 3s 4s 5s 6s 7s 8s 9s 10s"),
        (SUITS, "K 1 Q", "K Q | K A Q"),
        (SUITS, "7x2", "7 7 | 2 2 2 2 2 2 2"),
        (CONTINENTAL, "seven to nine", "7 8 9 | 7 2 9"),
        (WILD_TWOS, "K and a wild card", "K * | K 2"),
        (COURTS, "7S", "7 | 7 S"),
        (RUMINO, "two seven", "7 7 | 2 7"),
        (RUMINO, "2 7s", "7 7 | 2 7s"),
    ],
)
def test_readings_with_different_points_are_offered(rules, text, choices):
    assert sorted(read(text, rules).split(" | ")) == sorted(choices.split(" | "))


def test_a_question_gives_a_way_to_type_each_reading():
    with pytest.raises(SeveralReadings) as question:
        read_count("a 7", RUMINO, 2)
    assert str(question.value) == "“a 7” can be read in more than one way: “7” or “A, 7”."


def test_a_reading_that_the_pack_cannot_hold_is_not_offered():
    assert read("7 8 9 10s", SUITS, decks=2) == "7 8 9 10s"
    assert len(hands("7 8 9 10s", SUITS, decks=3)) == 2


@pytest.mark.parametrize(
    ("text", "error", "words"),
    [
        ("45", Unreadable, "“45” is a number.*A total goes in as points"),
        ("-10", Unreadable, "“-10” is not a card"),
        ("7.5", Unreadable, "“7.5” is not a card"),
        ("K*2", Unreadable, "is not a card. Type cards like"),
        ("K (2)", Unreadable, "“.2.” is not a card"),
        ("a monarch", Unreadable, "“monarch” is not a card"),
        ("3 cards", Unreadable, "“3” is a number, and does not say which"),
        ("a king and another one", Unreadable, "“(another|one)”"),
        ("I have", Unreadable, "“I have” is not a card"),
        ("7 of hearts and spades", Unreadable, "“spades” has no rank"),
        ("7h to 9c", Unreadable, "“to” does not fit"),
        ("2K3Q", Unreadable, "“2K3Q” is not a card"),
        ("2 red cards", Unreadable, "“2” is a number"),
        ("7 8 9h 2c-5c", Unreadable, "“7” needs a suit"),
        ("kings", Ambiguous, "“kings” needs a number"),
        ("two 7s and 8s", Ambiguous, "“8s” needs a number"),
        ("2 3 4 5 6 7 8 9", Illegal, "at most 7 cards"),
        ("10 jacks", Illegal, "2 decks"),
        ("7 " * 61, Illegal, "60 cards"),
    ],
)
def test_a_refusal_quotes_the_words_and_says_what_would_work(text, error, words):
    with pytest.raises(error, match=words):
        read_count(text, RUMINO, 2)


def test_a_one_is_read_as_an_ace_and_the_note_says_so():
    assert read_count("1, 5", RUMINO, 2).note == "A 1 was read as an ace."


@pytest.mark.parametrize(
    ("rules", "text", "words"),
    [
        (SUITS, "K, 5, K", "a king (×2) and a 5"),
        (SUITS, "A, 8, 7h", "an ace, an 8 and the 7 of hearts"),
        (COURTS, "B, 7su, 7su, S", "a Baashek, the Summer 7 (×2) and a Solasigh"),
        (SUITS, "", "no cards"),
    ],
)
def test_a_reading_is_said_in_words(rules, text, words):
    assert say_count(*hands(text, rules), rules.faces) == words


@pytest.mark.parametrize("rules", EVERY_KIND)
def test_what_is_written_is_read_back_exactly(rules):
    dice = random.Random(1)
    pack = [Card(rank, court) for rank in rules.ranks for court in [*Court, *[None] * 4]]
    sizes = [1, 2, 3, 6] if rules.hand_size else [1, 2, 3, 7, 8, MAX_HAND]
    for _ in range(500):
        hand = tuple(dice.sample(pack + [SOLASIGH] * 8, dice.choice(sizes)))
        assert hands(write_count(hand, rules.faces), rules, 11) == [hand]


@pytest.mark.parametrize("rules", EVERY_KIND)
def test_any_text_gives_a_reading_or_a_refusal(rules):
    dice = random.Random(3)
    pieces = [*"0127aAcjkmqsSxhİß*♥🃏²٧:,.;-'(\n\0\ud800", *" " * 20, "10", "su", "7s", "(2)"]
    words = "of and to a an one two pair both kings sheep joker hearts winter have cards"
    words += " red double"
    pieces += [f" {word} " for word in words.split()]
    for _ in range(3000):
        text = "".join(dice.choices(pieces, k=dice.randint(1, 7)))
        try:
            hand = read_count(text, rules, 11).cards
        except Refused as refusal:
            said = str(refusal)
        else:
            said = say_count(hand, rules.faces)
            if len(hand) < 6:
                assert hands(write_count(hand, rules.faces), rules, 11) == [hand], text
        assert said.isprintable()


@pytest.mark.parametrize("piece", ["a 7 ", "2 7s, a K; 2-9, 7x2, K S, 1 K, ", "7h", "x", "9"])
@pytest.mark.parametrize("times", [3, 30, 16_000])
def test_the_readings_that_are_offered_are_few_however_long_the_text(piece, times):
    try:
        found = hands(piece * times, SUITS, 11)
    except Refused as refusal:
        found = [str(refusal)]
    assert 1 <= len(found) <= 4
