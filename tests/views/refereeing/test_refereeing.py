from dataclasses import replace

import pytest

from rules.cards.faces import Faces
from rules.game.events import DiscardsTaken, Entry, ScoreEntered, WentDown
from rules.game.scores import Score
from rules.referee.melds import Bundle, Procession
from rules.variants.games import KNOCKOUT, RUMINO
from tests.support.notation import cards
from tests.support.own_rules import SUNDAY

SEVENS, WINTER = Bundle(cards("7su 7au S")), Procession(cards("3wi 4wi S 6wi"))


@pytest.fixture
def round_two(new_game):
    return new_game(replace(KNOCKOUT, faces=Faces.LUMINESE), rounds=[(0, 5, 5, 5)])


@pytest.fixture
def ann_is_down(round_two):
    return round_two.do(WentDown(2, 0, (SEVENS, WINTER)))


def melds(game):
    return [laid.meld for laid in game.game.play.melds]


def offered(page):
    return [button["aria-label"] for button in page.select("#moves button")]


def test_cards_in_any_order_are_arranged_and_appear_on_the_table(guest, round_two):
    page = guest.get(round_two.play_link).follow("Go down")
    page = page.press("Lay down", cards="6wi 9su S 3wi 9au 4wi 9sp", seat="2")
    assert melds(round_two) == [Bundle(cards("9sp 9su 9au")), WINTER]
    assert page.select('[aria-label="Solasigh as Winter 5"]')
    assert page.texts(".head-name") == ["Cy"]


def test_without_javascript_each_key_adds_its_card(guest, round_two):
    page = guest.get(round_two.play_link + "/go-down")
    for key in ("Summer 7", "Solasigh", "Winter Knight", "Take the last card back"):
        page = page.press(key)
    assert (page.status, page.value("cards")) == (200, "7su S")


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("7su 7au 7wi 3wi 4wi 6wi 5au", "needs the Winter 5"),
        ("7su 7su 7su 7su", "hold only 3"),
        ("7s", "Summer"),
    ],
)
def test_a_hand_that_fails_is_told_why_and_kept(guest, round_two, typed, message):
    page = guest.get(round_two.play_link + "/go-down").press("Lay down", cards=typed)
    assert (message in page.text, page.value("cards"), melds(round_two)) == (True, typed, [])


def test_the_player_can_move_the_solasigh_from_where_the_app_put_it(guest, round_two):
    page = guest.get(round_two.play_link + "/go-down?cards=9sp 9su 9au 3wi 4wi 5wi S")
    ways = [way["value"] for way in page.select("[name=way]")]
    page.press("Lay down", way=ways[1])
    assert len(ways) == 2
    assert ways[1].endswith(Faces.LUMINESE.write_all(melds(round_two)[1].cards))


def test_a_player_can_be_marked_as_down_without_cards(guest, round_two):
    page = guest.get(round_two.play_link + "/go-down").press("Mark as down", seat="3")
    assert "down" in page.texts("#seat-3 .tag")


def test_a_meld_offers_only_the_cards_that_fit(guest, ann_is_down):
    page = guest.get(ann_is_down.play_link).follow("Ann's procession")
    assert offered(page) == [
        "Winter 2 at the low end",
        "Solasigh at the low end",
        "Winter 7 at the high end",
        "Solasigh at the high end",
        "Winter 5 frees a Solasigh",
    ]
    page.press("Winter 2")
    assert melds(ann_is_down)[1] == Procession(cards("2wi 3wi 4wi S 6wi"))


def test_a_player_who_is_not_down_is_held_to_it_or_takes_the_swap_back(guest, ann_is_down):
    page = guest.get(ann_is_down.play_link + "/meld/1?seat=1")
    assert offered(page) == ["Winter 5 frees a Solasigh"]
    page = page.press("Winter 5").press("Next Head")
    assert "must go down in this turn or take the swap back" in page.texts("#notices")[0]
    page.press("Take the swap back").press("Next Head")
    assert (melds(ann_is_down), ann_is_down.game.head) == ([SEVENS, WINTER], 2)


def test_a_stale_meld_can_be_entered_again(guest, ann_is_down):
    page = guest.get(ann_is_down.play_link + "/meld/1").follow("Enter this meld again")
    assert page.value("cards") == "3wi 4wi S 6wi"
    assert "do not make that kind" in page.press("Save meld", cards="9su 9au 9wi").text
    page.press("Save meld", cards="Winter: 7, 3, 4, 5, 6")
    assert melds(ann_is_down)[1] == Procession(cards("3wi 4wi 5wi 6wi 7wi"))


def test_a_meld_of_the_other_kind_is_not_called_legal(guest, ann_is_down):
    page = guest.get(ann_is_down.play_link + "/meld/1/again?cards=9su 9au 9wi")
    assert page.texts(".note.bad strong") == ["Not a procession."]


def test_za_ne_names_the_taker_and_tells_them_to_draw(guest, table):
    page = (
        guest.get(table.play_link).follow("Za ne?").press("Who gets it?", head="1", asks=["0", "3"])
    )
    assert "Di gets it" in page.text
    page = page.press("2")
    assert page.texts("#notices") == ["Di takes 2 discards and draws 2 from the stock."]
    assert ("za ne +4 cards" in page.texts("#seat-3 .tag"), page.texts(".head-name")) == (
        True,
        ["Bo"],
    )


def test_a_head_who_says_no_must_take_the_discard(guest, table):
    page = guest.get(table.play_link + "/za-ne?asks=2&allowed=no")
    assert "Ann said no, and so must take the discard." in page.text


def test_a_typed_number_of_discards_is_checked(guest, table):
    page = guest.get(table.play_link + "/za-ne?asks=2").press("Take", discards="0")
    assert page.texts("#discards-error") == ["Type a number from 1 to 30."]
    page.press("Take", discards="7")
    assert table.game.play.za_ne_cards == {2: 14}


@pytest.mark.parametrize("path", ["/go-down", "/za-ne", "/meld/0"])
def test_rumino_has_none_of_these_screens(guest, new_game, path):
    game = new_game(RUMINO)
    page = guest.get(game.play_link + path)
    assert (page.path, len(page.texts("#notices .bad"))) == (game.play_link, 1)


def test_every_card_that_completes_the_hand_is_pictured(guest, table):
    page = guest.get(table.play_link + "/go-down?cards=7h 7d 7c 9s 9d Kc Kd")
    pictured = [card["aria-label"] for card in page.select(".completing .card")]
    assert (len(pictured), "king of hearts" in pictured, "no place" in page.text) == (
        9,
        True,
        False,
    )


def places(page):
    """Each meld in the tray, with a dash for a place that is still to fill."""
    melds = page.select("#held .meld:not(:empty)")
    return ["".join(place.text or "-" for place in meld.select(".card, .gap")) for meld in melds]


@pytest.mark.parametrize(
    ("held", "shown", "order"),
    [
        ("", ["---", "----"], ""),
        ("6wi 7su 3wi 7au Msp", ["77-", "3--6", "M"], "7su 7au 3wi 6wi Msp"),
    ],
)
def test_the_melds_form_as_cards_are_tapped(guest, round_two, held, shown, order):
    page = guest.get(f"{round_two.play_link}/go-down?cards={held}")
    assert (places(page), page.first(".verdict")["data-shown"]) == (shown, order)


def test_text_with_several_readings_offers_each(guest, table):
    page = guest.get(table.play_link + "/go-down").press("Lay down", cards="a 7 8 of hearts")
    assert [key["value"] for key in page.select("[name=reading]")] == ["7h 8h", "Ah 7h 8h"]
    assert page.press("ace of hearts, 7").value("cards") == "Ah 7h 8h"


def test_za_ne_says_what_it_means(guest, table):
    assert "when it is not your turn? Say “Za ne?”" in guest.get(table.play_link + "/za-ne").text


FIFTEEN = "7h 7d 7c 7s 7h 7d 7c 7s 9h 9d 9c 9s 9h 9d 9c"


def test_laying_more_cards_than_are_held_is_questioned_until_it_is_answered(guest, table):
    page = guest.get(table.play_link + "/go-down").press("Lay down", cards=FIFTEEN)
    page = page.press("Lay down")
    assert page.texts(".error") == ["That lays 15 cards, but Ann should hold 8 after drawing."]
    assert melds(table) == []
    page.press("The cards are right")
    assert [len(meld.cards) for meld in melds(table)] == [8, 7]


def test_discards_that_were_taken_count_as_held(guest, table):
    table.do(DiscardsTaken(1, 0, 1, 4))
    guest.get(table.play_link + "/go-down").press("Lay down", cards=FIFTEEN, seat="1")
    assert len(melds(table)) == 2


def test_each_swap_says_which_wild_card_it_frees(guest, new_game):
    game = new_game(SUNDAY).do(
        WentDown(1, 0, (Bundle(cards("7su S 2sp")), Bundle(cards("9su 9au 9wi"))))
    )
    page = guest.get(game.play_link + "/meld/0")
    assert page.texts("#moves p > b") == ["To free a joker", "To free the 2 of clubs"]
    page.press("7 of spades frees the 2 of clubs")
    assert melds(game)[0] == Bundle(cards("7su S 7wi"))


def test_a_pack_without_jokers_has_no_key_for_one(guest):
    pages = [guest.get(f"/check?game=shanghai&jokers={jokers}") for jokers in (0, 1)]
    assert [len(page.select(".keys .wild")) for page in pages] == [0, 1]


@pytest.mark.parametrize("path", ["/go-down", "/za-ne", "/meld/0"])
def test_someone_who_sits_out_is_not_offered(guest, ann_is_down, path):
    ann_is_down.do(ScoreEntered(2, Entry(3, Score(0, sat_out=True))))
    offers = guest.get(ann_is_down.play_link + path).texts("option, .askers bdi")
    assert set(offers) == {"Ann", "Bo", "Cy"}


def test_of_several_askers_the_nearest_is_named(guest, table):
    (answer,) = guest.get(table.play_link + "/za-ne?asks=1&asks=2").texts("#answer")
    assert "Bo is nearest Ann's left, and draws as many again from the stock." in answer
