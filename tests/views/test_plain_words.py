"""A family with ordinary decks never meets the words that go with Luminese faces."""

import re
from dataclasses import replace

import pytest

from rules.cards.faces import Faces
from rules.game.events import DiscardsTaken, WentDown
from rules.referee.melds import Bundle, Procession
from rules.variants.games import KNOCKOUT
from tests.support.notation import cards

LUMINESE_ONLY = re.compile(r"\b(?:bundle|procession|court|solasigh)", re.IGNORECASE)
SPOKEN = ("aria-label", "data-say", "placeholder", "title")
SCREENS = (
    *("", "/sheet", "/log", "/menu", "/rules", "/house-rules", "/za-ne?asks=2", "/score/2"),
    *("/go-down", "/meld/0", "/meld/1", "/meld/1?seat=1", "/meld/0/again", "/check"),
)
HANDS = (
    *("7h", "7 8 9", "7h 7d 7s 2c 3c * 5c", "7h 7d 2c", "2c 3c 4h 5c", "2c 3c 9c *", "* * *"),
    *("Kc Ac 2c 3c", "2c 2c 3c 4c", "2c 3c 4c", "2c 3c 4c 5c", "7h 7d 7s", "2c 3c" + " *" * 3),
)


def luminese_words(page):
    spoken = [tag.get(name, "") for tag in page.select("*") for name in SPOKEN]
    return LUMINESE_ONLY.findall(" ".join([*page.html.pieces, *spoken]))


def in_round_two(new_game, rules):
    melds = Bundle(cards("7su 7au S")), Procession(cards("3wi 4wi S 6wi"))
    game = new_game(rules, rounds=[(0, 5, 5, 5)])
    return game.do(WentDown(2, 0, melds), DiscardsTaken(2, 0, 3, 1))


@pytest.fixture
def link(new_game):
    return in_round_two(new_game, KNOCKOUT).play_link


def test_no_screen_of_a_game_on_ordinary_faces_has_a_luminese_word(guest, link):
    guest.get(link + "/meld/1?seat=0").press("5 of spades frees")
    guest.get(link + "/meld/0?seat=0").press("joker")
    for address in (
        *(link + path for path in SCREENS),
        "/printouts/rules",
        "/printouts/sheet/knockout",
    ):
        page = guest.get(address)
        assert (page.status, luminese_words(page)) == (200, []), address


@pytest.mark.parametrize("hand", HANDS)
def test_no_verdict_or_refusal_on_ordinary_faces_has_a_luminese_word(guest, link, hand):
    pages = [
        guest.get(link + "/check", query_string={"round": "", "cards": hand}),
        guest.get(link + "/go-down").press("Lay down", cards=hand),
        guest.get(link + "/meld/1/again").press("Save meld", cards=hand),
    ]
    assert [luminese_words(page) for page in pages] == [[], [], []]


def test_luminese_faces_keep_their_own_words(guest, new_game):
    game = in_round_two(new_game, replace(KNOCKOUT, faces=Faces.LUMINESE))
    found = {word.lower() for word in luminese_words(guest.get(game.play_link + "/rules"))}
    assert found == {"bundle", "procession", "court", "solasigh"}
