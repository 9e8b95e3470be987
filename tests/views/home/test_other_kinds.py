"""Starting, and starting again, games that only keep score, changed games and games for stakes."""

from dataclasses import replace

import pytest

from models.households.kept_rules import keep_rules
from rules.game.events import PlayChanged, Stopped
from rules.variants.games import RUMINO, SHANGHAI
from rules.variants.ruleset import Ending, Often
from rules.variants.score_only import score_only
from tests.support.own_rules import SUNDAY
from tests.support.phone import HTMX

THREE = ["Ann", "Bo", "Cy"]
HIGHEST = score_only('Rummy "500" <b>', highest_wins=True)
TO_500 = replace(HIGHEST, ending=Ending.FIRST_TO_LIMIT, limit=500, ante=50)


@pytest.fixture
def started(store):
    def rules_of(page):
        return store.log(store.find(page.path.split("/")[2], watching=False).id).game.rules

    return rules_of


def keep_score(phone, **typed):
    fields = {"title": HIGHEST.title, "winner": "highest", **typed}
    named = {f"score-{name}": value for name, value in fields.items()}
    return phone.get("/").press("Start game", player=THREE, game="score", **named)


def offered(page):
    choices = page.select("label:has([name=game])")
    return [(each.first("input")["value"], each.first("b").text) for each in choices]


@pytest.mark.parametrize(
    ("typed", "rules"),
    [
        ({"winner": "lowest", "target": "lots"}, score_only(HIGHEST.title, highest_wins=False)),
        ({"ending": "rounds", "rounds": "11"}, replace(HIGHEST, ending=Ending.ROUNDS, rounds=11)),
        ({"ending": "first_to_limit", "target": "500"}, replace(TO_500, ante=0)),
    ],
    ids=["when said", "rounds", "target"],
)
def test_just_keep_score_takes_a_name_a_winner_and_an_end(stranger, started, typed, rules):
    assert started(keep_score(stranger, **typed)) == rules


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("title", {"title": ""}),
        ("title", {"title": "x" * 41}),
        ("rounds", {"ending": "rounds", "rounds": "0"}),
        ("target", {"ending": "first_to_limit", "target": ""}),
    ],
)
def test_a_bad_setting_is_refused_beside_its_box_and_kept(stranger, name, typed):
    page = keep_score(stranger, **typed)
    assert (page.status, page.value(f"score-{name}")) == (422, typed[name])
    assert page.texts(".error") == page.texts(f"#score-{name}-error") != []


def test_a_named_game_is_offered_again_with_its_settings_but_only_to_start(
    owner, new_game, started
):
    new_game(TO_500)
    new_game(RUMINO)
    home = owner.get("/")
    (key,) = [key for key, title in offered(home) if title == TO_500.title]
    assert "Highest total wins · Ends at 500" in home.text
    assert started(home.press("Start game", player=THREE, game=key, ante="0.5")) == TO_500
    assert "500" not in owner.get("/check").text
    # The ante is the one that the form still shows.
    assert started(keep_score(owner, title=TO_500.title.upper())) == replace(HIGHEST, ante=50)


def changed_at_the_table(game):
    rules = game.game.rules
    return game.do(PlayChanged(1, (25, *rules.card_points[1:]), rules.contracts[:2]))


@pytest.mark.parametrize(
    "rules",
    [
        TO_500,
        replace(RUMINO, ante=100, buy_back=Often.ANY, buy_back_price=250),
        SHANGHAI,
        replace(SUNDAY, own_pace=True, ante=25),
    ],
    ids=["named", "stakes", "built in", "own"],
)
def test_every_way_to_play_again_keeps_the_rules_as_they_ended(
    owner, guest, new_game, store, started, rules
):
    game = new_game(rules)
    if rules.is_own:
        keep_rules(store.database, game.household, replace(rules, ante=0), None)
    if rules.has_cards:
        changed_at_the_table(game)
    assert rules.title in owner.get("/").texts(".banner")[0]
    ended = game.do(Stopped(False)).game.rules
    forms = [guest.get(game.play_link + "/next-game"), owner.get("/")]
    assert [started(form.press("Start game")) for form in forms] == [ended, ended]
    assert started(guest.post(game.play_link + "/again")) == ended


def test_a_game_that_the_table_changed_can_still_be_played_as_it_was(owner, new_game, started):
    changed_at_the_table(new_game(SHANGHAI)).do(Stopped(False))
    home = owner.get("/")
    assert home.texts("[name=game][checked] + span") == ["Shanghai As we last played it"]
    assert started(home.press("Start game", game="shanghai")) == SHANGHAI


@pytest.mark.parametrize(
    ("game", "ending"),
    [("rumino", "joker: 10 Ante: 0.50 · Price of buying back in: 2"), ("score", "Ante: 0.50")],
)
def test_the_stakes_are_in_the_line_that_sums_up_the_rules(stranger, game, ending):
    page = stranger.post("/", {"game": game, "ante": "0,5", "buy_back_price": "2"}, headers=HTMX)
    assert page.texts("#in-brief")[0].endswith(ending)


def test_a_game_that_eliminates_nobody_has_no_price_for_buying_back(stranger, started):
    page = stranger.get("/").press("Start game", player=THREE, game="shanghai", buy_back_price="2")
    assert started(page) == SHANGHAI


def test_an_edited_ante_wins_over_the_last_games(owner, store, new_game):
    game = new_game(replace(SUNDAY, ante=25)).do(Stopped(False))
    keep_rules(store.database, game.household, replace(SUNDAY, ante=50), None)
    assert owner.get("/own-rules").follow("Play").value("ante") == "0.50"
