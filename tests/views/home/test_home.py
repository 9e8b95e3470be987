from dataclasses import replace

import pytest

from models.households.households import all_households, home_household
from rules.cards.faces import Faces
from rules.game.events import Stopped
from rules.variants.games import GAMES, RUMINO
from rules.variants.house_rules import HOUSE_RULES
from tests.support.phone import HTMX

THREE = ["Ann", "Bo", "Cy"]


def game_of(store, page):
    return store.log(store.find(page.path.split("/")[2], watching=False).id).game


def start(phone, **fields):
    return phone.get("/").press("Start game", **{"player": THREE, **fields})


def test_a_game_needs_only_names(stranger):
    page = stranger.get("/")
    for name in THREE:
        page = page.press("Add player", name=name)
    assert "Shuffle 2 decks" in page.text
    assert "Round 1 of 7" in page.press("Start game").text


def test_a_name_typed_but_not_added_still_plays(stranger, store):
    assert game_of(store, start(stranger, name=" Di  Jones ")).names == (*THREE, "Di Jones")


def test_known_players_are_one_tap_each_and_the_order_and_dealer_can_change(owner, table, store):
    page = owner.get("/").press("Cy").press("Ann").press("Bo").press("Di")
    page = page.press("Move Bo earlier").press("Deals first: Cy").press("Remove Di")
    game = game_of(store, page.press("Start game"))
    assert (game.names, game.dealer) == (("Cy", "Bo", "Ann"), 0)


def test_a_game_in_progress_is_the_first_thing_shown(owner, new_game):
    game = new_game(rounds=[(10, 0, 20, 30)])
    page = owner.get("/")
    assert page.texts("h2")[0] == "Round 2 of 7"
    assert page.follow("Continue").path == game.play_link


def test_every_game_in_progress_can_be_reached(owner, new_game):
    links = {new_game().play_link for _ in range(2)}
    assert "All games in progress" not in owner.get("/").text
    links |= {new_game().play_link for _ in range(3)}
    page = owner.get("/").follow("All games in progress")
    assert {link["href"] for link in page.select(".banner a")} == links


def test_the_same_people_start_the_same_game_again_in_one_tap(owner, new_game, store):
    last = new_game(replace(RUMINO, limit=150), ("Cy", "Ann", "Bo"))
    assert owner.get("/").texts("#seated li") == []
    last.do(Stopped(False))
    game = game_of(store, owner.get("/").press("Start game"))
    assert (game.names, game.rules) == (last.game.names, last.game.rules)
    assert game.dealer == (last.game.dealer + 1) % 3


def test_everyone_can_be_taken_off_at_once(owner, table):
    table.do(Stopped(False))
    page = owner.get("/").press("Take everyone off")
    assert (page.texts("#seated li"), page.texts("#chips bdi")) == ([], [*THREE, "Di"])


def test_a_new_name_taken_off_by_a_stray_tap_is_offered_again(stranger):
    page = stranger.get("/").press("Add player", player=THREE, name="Di").press("Remove Bo")
    assert page.press("Bo").texts("#seated bdi") == ["Ann", "Cy", "Di", "Bo"]


def test_a_chip_has_the_colour_that_its_player_has_at_the_table(owner, table):
    home = owner.get("/").press("Add player", player=["Di", "Bo"], name="Eve")

    def badges(page, where):
        return [(it["class"], it["data-initials"]) for it in page.select(f"{where} .badge")]

    assert badges(home, "#seated") == badges(home.press("Start game"), ".totals") != []


@pytest.mark.parametrize(
    ("chosen", "line"),
    [
        ({"limit": "250"}, "Limit 250 · ordinary cards 2–9: 5 · 10–K: 10 · A: 15 · joker: 20"),
        (
            {"game": "luminese", "faces": "luminese", "separate_one": "yes"},
            "No limit · Luminese cards · A separate 1 card: yes, between B and 2 "
            "1–9: 5 · 10–M: 10 · B: 15 · joker: 20",
        ),
        (
            {"game": "rumino", "limit": "lots"},
            "Limit 100 · ordinary cards 2–10: as marked · J–K: 10 · A: 1 · joker: 10",
        ),
    ],
    ids=["knockout", "luminese", "rumino"],
)
def test_one_line_sums_up_the_chosen_rules_and_card_values(stranger, chosen, line):
    assert stranger.post("/", chosen, headers=HTMX).texts("#in-brief") == [line]


def test_records_are_one_tap_from_home(owner, table):
    assert owner.get("/").follow("Records").texts("h1") == ["Past games"]


@pytest.mark.parametrize(
    ("name", "message"),
    [(" ANN ", "Ann is already"), ("x" * 41, "at most 40"), ("", "Type a name")],
)
def test_a_bad_name_is_refused_beside_its_box_and_kept(stranger, name, message):
    page = stranger.get("/").press("Add player", player=THREE, name=name)
    assert message in page.texts("#name-error")[0]
    assert (page.value("name"), len(page.texts("#seated li"))) == (name.strip(), 3)


def test_redrawing_the_line_up_leaves_a_half_typed_name_out_of_it(stranger):
    page = stranger.post("/", {"player": THREE, "name": "D"}, headers=HTMX)
    assert len(page.texts("#seated li")) == 3


def test_too_few_players_keeps_everything_and_makes_no_household(stranger, store):
    page = start(stranger, player=["Ann", "Bo"], limit="250")
    assert (page.status, page.value("limit")) == (422, "250")
    assert "for 3 to 12 players" in page.texts("#name-error")[0]
    assert all_households(store.database) == [home_household(store.database)]


@pytest.mark.parametrize("limit", ["24", "1001", "", "lots", "9" * 30, "1e2"])
def test_a_bad_limit_is_refused_beside_its_box(stranger, limit):
    page = start(stranger, limit=limit)
    assert (page.value("limit"), len(page.texts("#limit-error"))) == (limit, 1)


@pytest.mark.parametrize(
    ("typed", "ante"),
    [("1", 100), ("0.5", 50), ("0,50", 50), (" .05 ", 5), ("", 0), ("10000", 1_000_000)],
)
def test_stakes_are_read_as_people_type_them(stranger, store, typed, ante):
    assert game_of(store, start(stranger, ante=typed)).rules.ante == ante


@pytest.mark.parametrize("ante", ["0.125", "0,500", "-1", "$1", "10000.01", "1e2", "9" * 30])
def test_a_bad_stake_is_refused_beside_its_box(stranger, ante):
    page = start(stranger, ante=ante)
    assert page.value("ante") == ante
    assert "two decimals at most" in page.texts("#ante-error")[0]


def test_a_separate_one_needs_luminese_faces(stranger):
    assert "needs Luminese faces" in start(stranger, separate_one="yes").texts("#faces-error")[0]


@pytest.mark.parametrize("rule", HOUSE_RULES, ids=lambda rule: rule.name)
def test_each_house_rule_can_be_chosen_and_is_remembered(owner, store, rule):
    word = rule.choices[-1].word if rule.choices else "30"
    usual = next(iter(rule.games), RUMINO)
    if word == rule.word(usual):
        word = rule.choices[0].word
    chosen = {"game": usual.game, "faces": "luminese", rule.name: word}
    first = game_of(store, start(owner, **chosen)).rules
    assert rule.word(first) == word != rule.word(GAMES[first.game])
    assert game_of(store, start(owner)).rules == first


def test_a_games_house_rules_are_still_remembered_after_another_game(owner, store):
    start(owner, faces="luminese")
    start(owner, game="rumino")
    assert game_of(store, start(owner, game="knockout")).rules.faces is Faces.LUMINESE


def test_the_rules_of_other_games_are_ignored(stranger, store):
    page = start(stranger, game="rumino", faces="luminese", separate_one="yes", limit="1,000")
    assert game_of(store, page).rules == replace(RUMINO, faces=Faces.STANDARD, limit=1000)


def test_two_taps_on_start_game_start_one_game(stranger):
    home = stranger.get("/")
    assert len({home.press("Start game", player=THREE).path for _ in range(2)}) == 1


def test_a_stranger_is_told_of_the_code_and_gets_a_household_of_their_own(owner, stranger):
    assert "Scan the code on the computer" in stranger.get("/").text
    start(stranger)
    assert "Continue" in stranger.get("/").text
    assert "Continue" not in owner.get("/").text


def test_another_households_link_asks_before_switching_and_loses_neither(owner, table, stranger):
    own = start(stranger, player=["Xi", "Yo", "Zed"])
    asked = stranger.get(table.household_link)
    assert "Switch household?" in asked.text
    assert stranger.get("/").follow("Continue").path == own.path
    assert asked.press("Switch").follow("Continue").path == table.play_link
    assert "Household" in stranger.get(f"{own.path}/invite").texts("h2")


def test_one_address_starts_at_most_sixty_games_a_minute(owner):
    home = owner.get("/")
    pages = [home.press("Start game", player=THREE) for _ in range(61)]
    assert [page.status for page in pages] == [200] * 60 + [429]
    assert "60 games a minute" in pages[-1].text
