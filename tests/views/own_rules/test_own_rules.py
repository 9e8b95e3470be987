"""Making, changing, copying and removing a family's own rules, and playing by them."""

import json
from dataclasses import replace
from io import BytesIO

import pytest
from sqlalchemy import update

from models.households.households import home_household
from models.households.kept_rules import (
    add_imported_rules,
    bring_back_rules,
    keep_rules,
    kept_rules,
    remove_rules,
    rules_mark,
)
from models.records.past_games import every_game
from models.tables import KeptRules
from rules.errors import Illegal
from rules.game.events import NoteWritten
from rules.variants.contracts import CONTRACTS, Contract
from rules.variants.games import KNOCKOUT
from rules.variants.own_rules import BASES, OwnRules, renamed
from tests.support.own_rules import LUMINESE_MARATHON, MARATHON, SUNDAY
from tests.support.phone import Phone
from tests.support.record_book import (
    exported,
    import_file,
    new_household,
    put,
    put_paper,
    short_game,
)

THREE = ["Ann", "Bo", "Cy"]
KEEP = "Keep these rules"


@pytest.fixture
def kept(store):
    return lambda: list(kept_rules(store.database, home_household(store.database).id).values())


@pytest.fixture
def keep(store):
    return lambda rules: keep_rules(store.database, home_household(store.database), rules, None)


def begin(phone, title="Shanghai"):
    return phone.get("/").follow("Our own rules").follow(title)


def chosen(home):
    return home.texts("[name=game][checked] + span b")


def leave_out(*rounds):
    return {f"rounds-{number - 1}-played": [] for number in rounds}


@pytest.mark.parametrize("base", BASES.values(), ids=BASES)
def test_rules_begin_as_a_copy_of_any_contract_game(owner, kept, base):
    home = begin(owner, base.title).press(KEEP)
    assert chosen(home) == [f"Our {base.title}"]
    assert kept() == [replace(OwnRules.of(base), name=f"Our {base.title}").onto(base)]


def test_a_short_evening_is_rounds_left_out(owner, kept):
    home = begin(owner, "Luminese Knockout").press(KEEP, name="Short", **leave_out(2, 4, 6, 7))
    table = home.press("Start game", player=THREE)
    assert kept()[0].contracts == CONTRACTS[:5:2]
    assert table.texts("h1") == ["Round 1 of 3"]
    assert table.texts("#contract, .deal") == ["2 sets", "2 Sevchki · Cy deals 7"]
    assert table.has_button("Next Head")


@pytest.mark.parametrize("rules", [SUNDAY, MARATHON, LUMINESE_MARATHON], ids=range(3))
def test_the_form_shows_all_that_was_kept(owner, keep, kept, rules):
    keep(rules)
    owner.get("/own-rules").follow("Copy").press(KEEP, name="Again")
    again, first = sorted(kept(), key=lambda each: each.title != "Again")
    assert replace(again, game=rules.game, title=rules.title) == first == rules


def test_a_pace_and_a_round_in_the_familys_words_are_kept_and_shown_again(owner, kept):
    begin(owner).press("Add a round", pace="own", **{"rounds-0-words": "five pairs"}).press(KEEP)
    listed = owner.get("/own-rules")
    listed.follow("Edit").press(KEEP)
    (rules,) = kept()
    assert (rules.own_pace, rules.contracts[0]) == (True, Contract(11, words="five pairs"))
    assert "11 rounds" in listed.text


def test_a_stranger_can_make_rules_before_any_game(owner, stranger, kept):
    owner.get("/").press("Start game", player=THREE)
    home = begin(stranger).press(KEEP, name="Theirs")
    assert home.press("Start game", player=THREE).texts("h1") == ["Round 1 of 10"]
    assert kept() == []


def test_rounds_are_added_and_moved_with_nothing_lost(owner, keep, kept):
    keep(SUNDAY)
    form = owner.get("/own-rules").follow("Edit").press("Add a round", name="Half typed")
    assert (form.status, form.value("name")) == (200, "Half typed")
    form = form.press("↑ Play earlier", **{"rounds-3-melds-1": "set-8", "rounds-3-deal": "14"})
    form.press(KEEP)
    first, second, third = SUNDAY.contracts
    assert kept()[0].contracts == (second, first, third, Contract(14, (8,), (7,)))


def test_a_twenty_first_round_needs_one_left_out(owner, keep):
    keep(MARATHON)
    form = owner.get("/own-rules").follow("Edit")
    assert form.press("Add a round").texts(".error") == ["A game has 20 rounds at most."]
    roomy = form.press("Add a round", **leave_out(3))
    assert (roomy.texts(".error"), len(roomy.select(".rounds [checked]"))) == ([], 20)


@pytest.mark.parametrize(
    ("typed", "beside", "reason"),
    [
        ({"name": " "}, "name", "Type a name"),
        ({"name": "x" * 41}, "name", "at most 40"),
        ({"name": "SHANGHAI"}, "name", "already"),
        (leave_out(*range(1, 11)), "rounds", "1 to 20 rounds"),
        ({"rounds-1-deal": "21"}, "rounds-1-deal", "from 3 to 20"),
        ({"rounds-1-deal": "ten"}, "rounds-1-deal", "not a whole number"),
        ({"rounds-0-melds-0": "", "rounds-0-melds-1": ""}, "rounds-0-played", "1 to 4 melds"),
        ({"rounds-7-melds-2": "run-8"}, "rounds-7-played", "these melds need 21"),
        ({"rounds-7-melds-2": "run-6", **leave_out(1)}, "rounds-7-deal", "reaches 18 cards"),
        ({"points-13": "101"}, "points-13", "from 0 to 100"),
        ({f"points-{n}": "0" for n in range(14)}, "points", "nobody could win"),
        ({"decks": "0"}, "decks", "from 1 to 11"),
        (
            {"decks": "1", "jokers": "0", "rounds-0-melds-0": "set-5"},
            "rounds-0-played",
            "One deck cannot",
        ),
        ({"eliminates": "y", "limit": "20"}, "limit", "from 25"),
    ],
)
def test_rules_that_cannot_be_played_are_refused_beside_the_field(
    owner, kept, typed, beside, reason
):
    form = begin(owner).press(KEEP, **{"points-0": "17", **typed})
    (message,) = form.texts(f"#{beside}-error")
    assert (form.status, reason in message, kept()) == (422, True, [])
    assert form.value("points-0") == typed.get("points-0", "17")
    assert form.select("details:not([open]) .error") == []


def test_a_pack_too_small_for_the_players_is_refused_at_the_start(owner):
    home = begin(owner).press(KEEP, decks="1")
    refused = home.press("Start game", player=[*THREE, "Di", "Ed"])
    assert "takes 57 cards, and the pack has 54" in refused.texts(".error")[0]


def test_a_second_tap_keeps_the_rules_once(owner, kept):
    form = begin(owner)
    assert [form.press(KEEP).status for _ in range(2)] == [200, 200]
    assert len(kept()) == 1


def test_a_stale_form_replaces_newer_rules_only_when_sent_again(owner, keep, kept):
    keep(SUNDAY)
    mine, theirs = (owner.get("/own-rules").follow("Edit") for _ in range(2))
    theirs.press(KEEP, buys="5")
    told = mine.press(KEEP, buys="1")
    assert ("Another phone" in told.text, kept()[0].buys) == (True, 5)
    told.press(KEEP)
    assert kept()[0].buys == 1


def test_a_game_keeps_the_rules_that_it_began_with(owner, keep):
    table = owner.get(f"/?game=own-{keep(SUNDAY)}").press("Start game", player=THREE)
    owner.get("/own-rules").follow("Edit").press(KEEP, name="Other", **leave_out(1))
    owner.get("/own-rules").press("Remove")
    after = owner.get(table.path)
    assert (after.texts("h1"), after.texts("#contract")) == (["Round 1 of 3"], ["2 sets"])


def test_the_record_book_follows_a_new_name(store, owner, keep):
    database, home, points = store.database, home_household(store.database), {"Ann": 0, "Bo": 5}
    keep(SUNDAY)
    put(store, home, short_game(points, SUNDAY))
    paper = put_paper(store, home, points, game=SUNDAY.game)
    owner.get("/own-rules").follow("Edit").press(KEEP, name="Monday")
    paper.do(NoteWritten("Snow"))
    owner.get(paper.play_link + "/result").press("Save", **{"rows-1-total": "7"})
    put(store, home, short_game(points, renamed(SUNDAY, "Monday")))
    assert owner.get("/league").texts(".kinds a") == []
    league = owner.get("/league?game=own:Monday")
    assert (league.texts(".leader"), SUNDAY.title in league.text) == (["1 Ann 3 3 100.0%"], False)
    assert len(league.follow("Ann").follow("Past games").texts(".game")) == 3
    import_file(store, there := new_household(database), exported(database, home))
    assert {game.row.kind for game in every_game(database, there.id)} == {"own:Monday"}


def test_rules_that_one_household_renamed_stay_one_game_in_the_other(store):
    database, game = store.database, short_game({"Ann": 0, "Bo": 5}, SUNDAY)
    here, there = new_household(database), new_household(database)
    number = keep_rules(database, there, SUNDAY, None)
    put(store, there, game)
    import_file(store, here, exported(database, there))
    for household in (here, there):
        put(store, household, game)
    keep_rules(database, there, renamed(SUNDAY, "Monday"), number, rules_mark(SUNDAY))
    for household, other, title in ((here, there, SUNDAY.title), (there, here, "Monday")):
        import_file(store, household, exported(database, other))
        assert [each.row.kind for each in every_game(database, household.id)] == [
            f"own:{title}"
        ] * 3
        assert list(kept_rules(database, household.id).values()) == [renamed(SUNDAY, title)]


def test_an_export_imports_however_many_rules_the_household_has(store, keep):
    database, home = store.database, home_household(store.database)
    keep(SUNDAY)
    add_imported_rules(database, home, [renamed(SUNDAY, f"Rules {n}") for n in range(500)])
    import_file(store, there := new_household(database), exported(database, home))
    assert len(kept_rules(database, there.id)) == 501


def test_removed_rules_start_no_game_and_can_be_brought_back(owner, keep, kept):
    home = owner.get(f"/?game=own-{keep(SUNDAY)}")
    listed = owner.get("/own-rules").press("Remove")
    refused = home.press("Start game", player=THREE)
    assert "no longer on the list" in refused.texts("#game-error")[0]
    assert refused.texts("#seated bdi") == THREE
    listed.press("Bring back Sunday rummy")
    assert kept() == [SUNDAY]


def test_the_oldest_rules_can_be_brought_back_after_many_were_removed(owner, store, keep, kept):
    numbers = [keep(SUNDAY), *(keep(renamed(SUNDAY, f"Trial {n}")) for n in range(10))]
    for number in reversed(numbers):
        remove_rules(store.database, home_household(store.database), number)
    owner.get("/own-rules").press("Bring back Sunday rummy")
    assert kept() == [SUNDAY]


def test_the_last_game_is_chosen_and_in_sight_wherever_it_is_listed(owner, keep):
    assert owner.get("/").texts("#more-games b") == [
        "Contract Rummy (Liverpool)",
        "Continental",
        "Shanghai",
        "Just keep score",
    ]
    for game, title in (("shanghai", "Shanghai"), (f"own-{keep(MARATHON)}", MARATHON.title)):
        owner.get("/").press("Start game", player=THREE, game=game)
        home = owner.get("/")
        assert (chosen(home), home.select("#more-games [name=game][checked]")) == ([title], [])
    assert home.value("limit") == str(KNOCKOUT.limit)


def test_rules_and_their_games_travel_in_the_export(app, store, owner, keep, new_game):
    for rules in (SUNDAY, LUMINESE_MARATHON):
        keep(rules)
    new_game(MARATHON, rounds=[(0, 23, 7, 101)])
    file = owner.get("/household/export.json").response.data
    household, elsewhere = new_household(store.database), Phone(app)
    elsewhere.get(f"/h/{household.key}")
    for _ in range(2):
        elsewhere.post("/import", {"file": (BytesIO(file), "games.json")})
    assert list(kept_rules(store.database, household.id).values()) == [SUNDAY, LUMINESE_MARATHON]
    assert json.loads(elsewhere.get("/household/export.json").response.data) == json.loads(file)


@pytest.mark.parametrize("body", ["{", "{}"])
def test_damaged_rules_block_neither_home_nor_the_export(store, owner, keep, new_game, body):
    damaged = KeptRules.id == keep(MARATHON)
    keep(SUNDAY)
    new_game()
    with store.database.writing() as connection:
        connection.execute(update(KeptRules).where(damaged).values(body=body))
    assert SUNDAY.title in owner.get("/").text
    file = owner.get("/household/export.json").response.json
    assert (len(file["games"]), len(file["own_rules"])) == (1, 1)
    assert file["left_out"] == ["One set of your own rules is damaged and cannot be read."]


def test_a_full_household_makes_no_more_rules_but_loses_none(store, keep, kept, monkeypatch):
    monkeypatch.setattr("models.households.kept_rules.MOST_KEPT", 1)
    database, home = store.database, home_household(store.database)
    remove_rules(database, home, removed := keep(SUNDAY))
    keep(MARATHON)
    with pytest.raises(Illegal, match="Remove some first"):
        keep(SUNDAY)
    bring_back_rules(database, home, removed)
    keep_rules(database, there := new_household(database), renamed(SUNDAY, "Monday"), None)
    import_file(store, home, exported(database, there))
    assert [rules.title for rules in kept()] == ["Monday", SUNDAY.title, MARATHON.title]
