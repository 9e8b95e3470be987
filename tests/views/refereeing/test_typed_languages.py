"""Cards that are typed, tapped or linked on phones of different languages."""

import pytest

from tests.support.notation import cards
from tests.support.phone import JSON

CHECK = "/check?game=contract"


def speak(phone, code):
    phone.client.environ_base["HTTP_ACCEPT_LANGUAGE"] = code
    return phone


def held(page):
    return page.first(".verdict").get("data-cards")


def offered(page):
    return [button["value"] for button in page.select("[name=reading]")]


def send(phone, page, **changes):
    """The picker's form, as it goes without JavaScript."""
    fields = {name: page.value(name) for name in ("cards", "written")} | changes
    return phone.get("/check", query_string={"game": "contract", **fields})


@pytest.mark.parametrize("code", ["it", "es"])
def test_a_tapped_key_is_its_own_card_also_among_typed_words(stranger, code):
    page = speak(stranger, code).get(CHECK)
    for key in ("As", "7c", "Ad", "Ah"):
        page = send(stranger, page, tap=key)
    assert held(page) == "As 7c Ad Ah"
    king = {"it": "re di picche", "es": "rey de picas"}[code]
    assert held(send(stranger, page, cards=f"As 7c Ad Ah, {king}")) == "As 7c Ad Ah Ks"


@pytest.mark.parametrize("code", ["it", "es"])
def test_a_typed_c_is_asked_about_once_and_a_tapped_one_is_not(stranger, code):
    page = send(stranger, speak(stranger, code).get(CHECK), cards="7c 8c", tap="type")
    assert offered(page) == ["7c 8c", "7h 8h"]
    page = send(stranger, page, tap="9c")
    assert offered(page) == ["7c 8c 9c", "7h 8h 9c"]
    page = send(stranger, page, reading="7h 8h 9c")
    assert held(send(stranger, page)) == "7h 8h 9c"


@pytest.mark.parametrize("code", ["en", "it", "es"])
def test_a_link_holds_the_same_cards_on_every_phone(stranger, code):
    page = speak(stranger, code).get(f"{CHECK}&cards=As+7c+8c")
    assert held(page) == held(send(stranger, page)) == "As 7c 8c"


def test_a_hand_that_was_typed_in_spanish_is_corrected_in_english(guest, table):
    fields = {"s0-cards": "dos reyes y el as de tréboles", "s0-seen": "", "s0-redeals": 0}
    speak(guest, "es").post(f"{table.play_link}/score/1", fields, headers=JSON)
    assert table.game.entries[0].cards == cards("M M Bsp")
    page = speak(guest, "en").get(f"{table.play_link}/score/1")
    assert page.value("s0-cards") == "K, K, Ac"
    page.press("Save round", **{"s0-cards": "K, Ac"}).press("Save round")
    assert table.game.entries[0].cards == cards("M Bsp")


def test_say_it_listens_in_the_phones_language(guest, table):
    query = {"text": "Ann venticinque, Bo due re e un cinque", "seat": [0, 1, 2, 3]}

    def points(code):
        answer = speak(guest, code).get(f"{table.play_link}/said", query_string=query).response.json
        return [score["points"] for score in answer["scores"].values()]

    assert (points("it-IT"), points("en")) == (["25", "25"], [])
