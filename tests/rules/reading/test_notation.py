import json
import random
from dataclasses import replace

import pytest

from rules.cards.card import MAX_HAND, SOLASIGH, Card, Court
from rules.cards.faces import Faces
from rules.errors import Ambiguous, Illegal, Refused, Unreadable
from rules.reading import read_cards, read_count
from rules.variants.games import LUMINESE, RUMINO
from tests.support.serving import DATA

COURTS = replace(LUMINESE, faces=Faces.LUMINESE)
SUITS = replace(LUMINESE, faces=Faces.STANDARD)
WITH_ONE = replace(COURTS, separate_one=True)
EVERY_KIND = [COURTS, SUITS, WITH_ONE, RUMINO]
KNOWN = (DATA / "typed-cards.jsonl").read_text("utf-8").splitlines()


def read(text, rules, decks=3, **options):
    return rules.faces.write_all(read_cards(text, rules, decks, **options).cards)


@pytest.mark.parametrize("case", [json.loads(line) for line in KNOWN], ids=lambda c: c["typed"])
def test_every_known_text_gets_its_known_reading(case):
    rules = replace(LUMINESE, faces=Faces(case["faces"]))
    if "cards" in case:
        assert read(case["typed"], rules) == case["cards"]
    else:
        with pytest.raises(Refused, match=f"(?i){case['error_names']}"):
            read(case["typed"], rules)


@pytest.mark.parametrize(
    ("rules", "text", "cards"),
    [
        (COURTS, "", ""),
        (COURTS, " ,;\n", ""),
        (COURTS, "7su8su", "7su 8su"),
        (COURTS, "7suS9suSS", "7su S 9su S S"),
        (COURTS, "7 summer 8 winter", "7su 8wi"),
        (COURTS, "summer 7 winter knight", "7su Kwi"),
        (COURTS, "The sheep of fall and two solasighs.", "Bau S S"),
        (COURTS, "Winter: B 2 S; Spring : 7, 8\nsu:K", "Bwi 2wi S 7sp 8sp Ksu"),
        (COURTS, "Winter: 2, 3 Summer: 7", "2wi 3wi 7su"),
        (COURTS, "１０ｗｉ，７\u00a0summer", "10wi 7su"),
        (SUITS, "7h8h 10h10h", "7h 8h 10h 10h"),
        (SUITS, "10♥J♥ ♥10♠K", "10h Jh 10h Ks"),
        (SUITS, "7♡ 8♤ 9♧ 10♢ J❤️ ♠︎Q", "7h 8s 9c 10d Jh Qs"),
        (SUITS, "🃏 7h🃏8h a♥ wild card", "* 7h * 8h Ah *"),
        (SUITS, "Seven of hearts and the ace of spade.", "7h As"),
        (SUITS, "two hearts, three sixes of clubs and 2 jokers", "2h 6c 6c 6c * *"),
        (SUITS, "hearts: A 2 3 ♠: A joker three", "Ah 2h 3h As * 3s"),
        (SUITS, "7h-9h, 2 to 4 of clubs", "7h 8h 9h 2c 3c 4c"),
        (SUITS, "7, 8, 9 of hearts and a 2 and a 3 of clubs", "7h 8h 9h 2c 3c"),
        (COURTS, "Winter: 2 3, Summer 7 8", "2wi 3wi 7su 8su"),
        (COURTS, "queen of winter, Hearts: 2 3", "Cwi 2su 3su"),
        (SUITS, "K S 7 h ♦ 4", "Ks 7h 4d"),
        (SUITS, "[7h | 8h] / (9h)", "7h 8h 9h"),
    ],
)
def test_cards_are_read_as_people_type_and_say_them(rules, text, cards):
    assert read(text, rules) == cards


@pytest.mark.parametrize(
    ("rules", "text", "cards"),
    [
        (COURTS, "7 M S", "7 M S"),
        (COURTS, "7 S 7 C K S", "7 S 7 C K S"),
        (COURTS, "7 8su 9 of winter", "7 8su 9wi"),
        (SUITS, "K K 5", "K K 5"),
        (SUITS, "king king five", "K K 5"),
        (SUITS, "two kings and an ace", "K K A"),
        (RUMINO, "K S", "Ks"),
    ],
)
def test_a_bare_rank_is_a_card_where_only_points_matter(rules, text, cards):
    assert rules.faces.write_all(read_count(text, rules, 3).cards) == cards


@pytest.mark.parametrize(
    ("rules", "text", "error", "words"),
    [
        (COURTS, "7 S", Unreadable, "“7” needs a court, as in 7su or “Summer 7”."),
        (COURTS, "7summers", Unreadable, "“7summers”"),
        (COURTS, "summer", Unreadable, "“summer” has no rank"),
        (SUITS, "seven of", Unreadable, "“of” does not fit"),
        (SUITS, "seven of cups", Unreadable, "“cups”"),
        (SUITS, "hearts: 7 8 9 of clubs", Unreadable, "“7” needs a suit"),
        (SUITS, "7h 7s 2 7s", Unreadable, "“(2|7s)” needs a suit"),
        (SUITS, "11h", Unreadable, "“11h”"),
        (SUITS, "cast", Unreadable, "“cast”"),
        (SUITS, "jokers", Ambiguous, "“jokers” needs a number"),
    ],
)
def test_a_refusal_quotes_the_word_and_says_what_would_work(rules, text, error, words):
    with pytest.raises(error, match=words):
        read(text, rules)


def test_a_one_is_read_as_a_baashek_and_the_note_says_so():
    assert read_cards("1wi Bsp", COURTS, 3).note == "A 1 was read as B."
    assert read_cards("1h", RUMINO, 2).note == "A 1 was read as an ace."
    assert read_cards("Bwi", COURTS, 3).note == ""


def test_a_baashek_beside_a_one_of_its_court_needs_the_house_rule():
    with pytest.raises(Illegal, match="house rule “A separate 1 card”"):
        read("Winter: B, 1, 2, 3", COURTS)
    assert read("Winter: B, 1, 2, 3", WITH_ONE) == "Bwi 1wi 2wi 3wi"


def test_a_pack_holds_one_of_each_card_and_two_wilds_a_deck():
    assert read("7h 7h * * * *", RUMINO, decks=2)
    for text in ("7h 7h 7h", "* * * * *", "1h Ah Ah"):
        with pytest.raises(Illegal, match="2 decks"):
            read(text, RUMINO, decks=2)


@pytest.mark.parametrize("text", ["7h " * 61, "7h" * 32_000, "* " * 32_000], ids=len)
def test_a_hand_holds_at_most_sixty_cards(text):
    with pytest.raises(Illegal, match="60 cards"):
        read(text, SUITS, decks=100)


def test_a_long_word_is_quoted_in_part():
    with pytest.raises(Unreadable) as refusal:
        read("x" * 1000, SUITS)
    assert len(str(refusal.value)) < 200


@pytest.mark.parametrize("rules", EVERY_KIND)
def test_what_is_written_is_read_back(rules):
    dice = random.Random(1)
    pack = [Card(rank, court) for rank in rules.ranks for court in Court] + [SOLASIGH] * 8
    for _ in range(100):
        hand = tuple(dice.sample(pack, dice.randint(0, MAX_HAND)))
        spoken = ", ".join(map(rules.faces.say, hand))
        for text in (rules.faces.write_all(hand), spoken):
            assert read_cards(text, rules, 11).cards == hand


@pytest.mark.parametrize("rules", EVERY_KIND)
def test_cards_are_read_back_with_nothing_between_them(rules):
    dice = random.Random(2)
    pack = [Card(rank, court) for rank in rules.ranks for court in Court] + [SOLASIGH] * 8
    for _ in range(200):
        hand = tuple(dice.sample(pack, dice.randint(1, 14)))
        assert read_cards("".join(map(rules.faces.write, hand)), rules, 11).cards == hand


@pytest.mark.parametrize("rules", EVERY_KIND)
def test_any_text_gives_a_reading_or_a_refusal(rules):
    dice = random.Random(3)
    pieces = [*"0127abcjkmqstwhİß*♥♠🃏²½:,.;-\n\0\ud800\ufe0f¨", *" " * 12, "10", "su", "wi"]
    pieces += [" of ", " and ", " two ", " one ", " kings ", " joker ", " hearts ", " winter "]
    for _ in range(2000):
        text = "".join(dice.choices(pieces, k=dice.randint(1, 7)))
        try:
            hand = read_cards(text, rules, 3).cards
        except Refused as refusal:
            said = str(refusal)
        else:
            said = rules.faces.write_all(hand)
            assert read(said, rules) == said
        assert said.isprintable()
