import json
from collections import Counter
from itertools import product

import pytest

from rules.variants.house_rules import HOUSE_RULES
from tests.support.phone import JSON
from tests.support.serving import DATA

ASKED = ("game", "cards", "round")


def cases(name):
    return [json.loads(line) for line in (DATA / name).read_text(encoding="utf-8").splitlines()]


@pytest.fixture
def check(stranger):
    return lambda **query: stranger.get("/check", query_string=query, headers=JSON).response


@pytest.mark.parametrize("name", ["hands.jsonl", "edge-hands.jsonl"])
def test_every_known_hand_gets_its_answer_and_is_all_accounted_for(check, name):
    for case in cases(name):
        answer = check(**{key: case[key] for key in ASKED if key in case}).json
        assert {key: answer[key] for key in case.keys() - {"game", "round"}} == {
            key: case[key] for key in case.keys() - {"game", "round"}
        }
        parts = [card for meld in answer["melds"] for card in meld] + answer["leftover"]
        assert Counter(parts) == Counter(case["cards"].split())


def test_every_typed_case_is_read_or_refused(check):
    for case in cases("typed-cards.jsonl"):
        response = check(game="luminese", round=1, faces=case["faces"], cards=case["typed"])
        if "cards" in case:
            assert response.json["cards"] == case["cards"]
        else:
            assert response.status_code == 422
            assert case["error_names"].lower() in response.json["error"].lower()


def test_without_a_round_the_cards_are_one_meld(check):
    answer = check(game="luminese", cards="5wi S 3wi 1wi 2wi").json
    assert (answer["verdict"], answer["melds"]) == (
        "procession",
        [["Bwi", "2wi", "3wi", "S", "5wi"]],
    )
    assert "read as" in answer["message"]


def test_eight_rumino_cards_give_the_best_discard(check):
    answer = check(game="rumino", cards="2c 3c 4c 9d 9h 9s Kh Ad").json
    assert (answer["discard"], answer["points"], answer["verdict"]) == ("Kh", 1, "knock")


@pytest.mark.parametrize(
    ("query", "rule", "verdicts"),
    [
        ({"cards": "7su S S"}, {"limit_wilds": "yes"}, ("bundle", "none")),
        ({"cards": "Bsu 2su 3su 4su"}, {"separate_one": "yes"}, ("procession", "none")),
        ({"game": "rumino", "cards": "2c 3c 4c 9d 9h 9s 8h"}, {"knock_at": 8}, ("none", "knock")),
        (
            {"game": "rumino", "cards": "8h 9h 10h Jh Qh Kh Ah"},
            {"ace_high": "yes"},
            ("knock", "rumino"),
        ),
        (
            {"game": "rumino", "cards": "9h 9h 9c * 9d 9s 9s"},
            {"rumino_jokers": "no"},
            ("rumino", "gin"),
        ),
    ],
)
def test_house_rules_change_the_verdict(check, query, rule, verdicts):
    assert (check(**query).json["verdict"], check(**query, **rule).json["verdict"]) == verdicts


def test_players_set_the_size_of_the_pack(check):
    assert [check(cards="7su " * 4, players=n).status_code for n in (4, 5)] == [422, 200]


@pytest.mark.parametrize(
    ("query", "named"),
    [
        ({"game": "poker"}, "game"),
        ({"game": "rumino", "judge": "all"}, "judge"),
        ({"round": "8"}, "round"),
        ({"round": "x"}, "round"),
        ({"faces": "tarot"}, "faces"),
        ({"players": "2"}, "players"),
        ({"limit_wilds": "maybe"}, "limit_wilds"),
        ({"cards": ""}, "cards"),
        ({"cards": "2sp " * 61}, "60"),
        ({"game": "rumino", "cards": "2c 3c 4c 5c 6c 7c 8c 9c 10c"}, "eight"),
    ],
)
def test_bad_input_gets_422_and_a_sentence(check, stranger, query, named):
    response = check(**{"cards": "7su", **query})
    assert (response.status_code, list(response.json)) == (422, ["error"])
    assert named in response.json["error"]
    assert "Check a hand" in stranger.get("/check", query_string=query).text


def test_the_page_offers_every_house_rule_that_judges_a_hand(stranger):
    pages = [stranger.get(f"/check?game={game}") for game in ("luminese", "rumino")]
    offered = {field["name"] for page in pages for field in page.select("details input")}
    assert offered == {rule.name for rule in HOUSE_RULES if rule.judges_hands} | {"players"}


def test_changing_the_faces_keeps_the_same_cards(stranger):
    page = stranger.get("/check?cards=Kwi Mwi").press("Read", faces="standard")
    assert page.value("cards") == "Js Ks"


def held(page):
    return [card["aria-label"] for card in page.select("#held .card")]


@pytest.mark.parametrize("typed", ["Kwi Mwi S", "Knight of Winter, winter monarch, solasigh"])
def test_the_cards_survive_changes_of_faces_and_game_there_and_back(stranger, typed):
    page = stranger.get("/check", query_string={"cards": typed, "round": 3, "players": 6})
    page = page.press("Use these rules", faces="standard")
    assert page.select("details[open]")
    page = page.press("Read", game="rumino")
    assert page.value("cards") == "Js Ks *"
    page = page.press("Read", game="luminese")
    assert (page.value("cards"), page.value("players")) == ("Js Ks *", "6")
    assert page.texts("[name=round] [selected]") == ["3: 2 runs"]
    assert page.press("Read", faces="luminese").value("cards") == "Kwi Mwi S"


def test_a_key_tapped_together_with_a_change_of_faces_counts(stranger):
    page = stranger.get("/check?cards=Mwi").press("Winter Knight", faces="standard")
    assert held(page) == ["king of spades", "jack of spades"]


@pytest.mark.parametrize(
    ("cards", "there", "back"),
    [
        ("Kwi Kwi Kwi", {"game": "rumino"}, {"game": "luminese"}),
        ("Kwi 1wi", {"faces": "standard", "separate_one": "yes"}, {"faces": "luminese"}),
        ("Kwi", {"faces": "standard", "players": "x"}, {"faces": "luminese", "players": "4"}),
    ],
)
def test_the_cards_survive_a_change_that_is_refused(stranger, cards, there, back):
    page = stranger.get(f"/check?cards={cards}").press("Read", **there)
    assert page.status == 422
    page = page.press("Read", **back)
    assert (page.status, page.value("cards")) == (200, cards)


def test_the_page_names_a_wrong_choice_by_its_label(stranger):
    page = stranger.get("/check?limit_wilds=maybe")
    assert page.texts("#cards-error") == ["“Wild cards in a meld” is wrong. Choose no or yes."]


@pytest.mark.parametrize(
    ("cards", "verdict", "said"),
    [
        ("3s * 5s", "procession", "A legal run."),
        ("9h 9h 9c", "bundle", "A legal set."),
        ("9h 9h 9c 9d 9s", "none", "A set has 4 cards at most."),
        ("Qs Ks As", "none", "The ace is low"),
        ("3s 4s 5h", "none", "A run is all one suit"),
    ],
)
def test_rumino_cards_can_be_judged_as_one_meld(check, cards, verdict, said):
    answer = check(game="rumino", judge="meld", cards=cards).json
    assert (answer["verdict"], said in answer["message"]) == (verdict, True)


@pytest.mark.parametrize(
    ("cards", "headline"),
    [
        ("3s 4s 5s", "A legal run."),
        ("3s 4s 5h", "Not a set or a run."),
        ("3s 4s 5s 9h 9d 9c", "Not all one set or run."),
    ],
)
def test_a_few_rumino_cards_are_named_on_the_page_and_stay_a_hand_in_json(
    check, stranger, cards, headline
):
    assert stranger.get(f"/check?game=rumino&cards={cards}").texts(".note strong") == [headline]
    answer = check(game="rumino", cards=cards).json
    assert (answer["verdict"], "deadwood so far" in answer["message"]) == ("none", True)


def test_in_a_game_it_starts_from_that_games_round_and_rules(guest, new_game):
    link = new_game(rounds=[(0, 5, 5, 5)]).watch_link
    assert "The contract is met." in guest.get(link + "/check?cards=7h 7d 7s 2c 3c 4c 5c").text


def test_every_hand_of_the_contract_rummy_family_gets_its_answer(check):
    for case in cases("family-hands.jsonl"):
        query = case.pop("query")
        answer = check(**query).json
        assert {key: answer.get(key) for key in case} == case, query
        parts = [card for meld in answer["melds"] for card in meld] + answer["leftover"]
        assert Counter(parts) == Counter(query["cards"].split())


def test_a_wild_two_is_written_as_itself_in_the_place_that_it_fills(check):
    answer = check(game="contract", runs="3", wild_twos="yes", cards="9s 2h 7s").json
    assert answer["melds"] == [["7s", "2h", "9s"]]
    assert "The wild card stands for the 8 of spades." in answer["message"]


def test_a_run_wraps_as_in_its_game_unless_the_request_says_otherwise(check):
    asked = product(("contract", "continental"), ("", "no", "yes"))
    verdicts = [check(game=g, wrap=wrap, cards="2s Ks As Qs").json["verdict"] for g, wrap in asked]
    assert verdicts == ["none", "none", "procession", "procession", "none", "procession"]


def test_the_pack_goes_by_the_players_or_as_typed(check):
    packs = ({}, {"players": 5}, {"decks": 3}, {"jokers": 5}, {"decks": 3, "jokers": 4})
    statuses = [check(game="shanghai", cards="* " * 5, **pack).status_code for pack in packs]
    assert statuses == [422, 200, 200, 200, 422]


def test_the_luminese_game_ignores_a_familys_changes(check):
    asked = {"cards": "Msu Bsu 2su 3su", "round": 2}
    assert check(**asked, wrap="yes", runs="3", values="x").json == check(**asked).json


@pytest.mark.parametrize(
    ("query", "said"),
    [
        ({"round": 0}, "“round” is wrong. Type a number from 1 to 10."),
        ({"players": 9}, "“players” is wrong. Type a number from 2 to 8."),
        ({"sets": "3;3"}, "“sets” is wrong. Type whole numbers"),
        ({"sets": "9"}, "“sets” is wrong. A set's least length is 3 to 8"),
        ({"runs": "2"}, "“runs” is wrong. A run's least length is 3 to 13"),
        ({"sets": "3,3,3,3,3"}, "1 to 4 melds"),
        ({"sets": "8", "runs": "13"}, "these melds need 21"),
        ({"values": "1,2,3"}, "“values” is wrong. Type 14 numbers from 0 to 100"),
        ({"values": "5," * 13 + "101"}, "“values” is wrong. Type 14 numbers from 0 to 100"),
        ({"wild_twos": "maybe"}, "“wild_twos” is wrong. Choose no or yes."),
        ({"decks": 0}, "“decks” is wrong. Type a number from 1 to 11."),
        ({"jokers": -1}, "“jokers” is wrong. Type a number from 0 to 24."),
        ({"jokers": 0}, "This pack has no joker."),
    ],
)
def test_a_bad_change_to_the_rules_is_named_and_explained(check, stranger, query, said):
    query = {"game": "shanghai", "cards": "7h *", **query}
    assert said in check(**query).json["error"]
    assert stranger.get("/check", query_string=query).status == 422


def test_the_page_offers_the_other_games_and_keeps_a_familys_changes(stranger):
    page = stranger.get("/check?cards=Kwi Mwi S").press("Read", game="shanghai")
    assert page.value("cards") == "Js Ks *"
    assert page.texts("[name=round] option")[8] == "8: 1 set, 1 run of 10"
    page = page.press("Use these rules", runs="3").press("Read", game="rumino")
    assert page.press("Read", game="contract").texts(".note strong") == ["The contract is met."]


def test_a_round_that_the_next_game_lacks_becomes_its_last(stranger):
    page = stranger.get("/check?game=shanghai&round=10&cards=7h").press("Read", game="luminese")
    assert (page.status, page.texts("[name=round] [selected]")) == (200, ["7: 3 processions"])


def test_the_completing_cards_are_those_left_in_the_pack(check):
    answer = check(game="contract", round=1, decks=1, cards="7h 7d 7c 9s 9d Kc Kd").json
    assert answer["completing"] == ["9c", "9h", "Kh", "Ks", "*"]
