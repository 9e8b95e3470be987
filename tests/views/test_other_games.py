"""Every screen serves each game of the contract rummy family, in that game's own words."""

import re
from dataclasses import replace

import pytest

from models.households.kept_rules import keep_rules
from rules.errors import Doubtful, Illegal
from rules.game.events import DiscardsTaken, Joined, RoundScored, WentDown
from rules.game.scores import Score
from rules.referee.melds import Bundle
from rules.variants.games import CONTINENTAL, MORE_GAMES, SHANGHAI
from rules.variants.own_rules import renamed
from rules.variants.ruleset import Pack
from tests.support.games import round_events
from tests.support.notation import cards
from tests.support.own_rules import LUMINESE_MARATHON, MARATHON, SUNDAY
from tests.support.phone import JSON

LUMINESE_WORDS = re.compile(
    r"Luminese|Sevchki|Schetzye|Solasigh|za ne|vyekozu|vovka|sheep"
    r"|\bHead\b|bundle|procession|Rumino",
    re.IGNORECASE,
)
SCREENS = (
    *("", "/za-ne", "/za-ne?asks=0&asks=1&asks=2", "/go-down?cards=7h 7s 9d", "/meld/0", "/head"),
    *("/meld/0/again", "/menu", "/players", "/house-rules", "/sheet", "/log", "/summary"),
    *("/rules", "/rules-card", "/score/2", "/round/1?seat=1"),
)


def words_of(page):
    labels = (part["aria-label"] for part in page.select("[aria-label]"))
    return " ".join([page.text, *labels])


@pytest.mark.parametrize("rules", [SHANGHAI, CONTINENTAL, SUNDAY], ids=lambda rules: rules.title)
def test_no_screen_speaks_luminese(owner, new_game, rules):
    game = new_game(rules)
    melds = Bundle(cards("7su 7au S")), Bundle(cards("9su 9au 9wi"))
    game.do(DiscardsTaken(1, 0, 2, 1), WentDown(1, 0, melds))
    pages = {path: owner.get(game.play_link + path) for path in SCREENS[:-2]}
    game.play((0, 20, 35, 45))
    pages |= {path: owner.get(game.play_link + path) for path in SCREENS[-2:]}
    game.play(*[(5, 0, 35, 45)] * (rules.last_round - 1))
    pages["the end"] = owner.get(game.play_link)
    found = {path: (p.status, LUMINESE_WORDS.findall(words_of(p))) for path, p in pages.items()}
    assert found == dict.fromkeys(pages, (200, []))


@pytest.mark.parametrize("game", MORE_GAMES)
def test_each_game_has_its_rules_and_printouts_without_a_game(stranger, game):
    rules = MORE_GAMES[game]
    book = stranger.get("/rules").follow(rules.title)
    for page in (book, book.follow("Rules on one page"), stranger.get(f"/printouts/sheet/{game}")):
        assert all(rules.contract_name(contract) in page.text for contract in rules.contracts)
        assert LUMINESE_WORDS.findall(words_of(page)) == []
    assert ("It may turn the corner" in book.text) == rules.wrap
    assert ("3 buys in a round" in book.text) == (rules is SHANGHAI)


def test_buys_are_rationed_in_each_round(owner, new_game):
    game = new_game(SHANGHAI)
    for _ in range(3):
        table = owner.get(game.play_link).follow("Buy").press("Bo")
    assert "3 of 3 buys" in table.texts("#seat-1")[0]
    buy = table.follow("Buy")
    assert ("Bo No buys left" in buy.text, buy.has_button("Bo")) == (True, False)
    assert "Bo has no buys left" in buy.press("Cy", asks_alone="1").texts(".error")[0]
    buy.press("Who gets it?", asks=["1", "3"]).press("Record the buy")
    assert game.game.play.za_ne_cards == {1: 6, 3: 2}
    game.play((0, 5, 5, 5))
    assert owner.get(game.play_link).follow("Buy").has_button("Cy 3 buys left")


def test_a_last_buy_that_is_sent_again_does_not_go_to_the_next_asker(owner, guest, new_game):
    game = new_game(SHANGHAI).do(DiscardsTaken(1, 0, 1, 1), DiscardsTaken(1, 0, 1, 1, had=2))
    mine, theirs = (phone.get(f"{game.play_link}/za-ne?asks=1&asks=3") for phone in (owner, guest))
    for page in (mine, mine, theirs):
        assert page.press("Record the buy").status == 200
    assert game.game.play.za_ne_cards == {1: 6}


def test_a_buy_takes_one_discard(owner, new_game):
    game = new_game(CONTINENTAL)
    asked = owner.get(f"{game.play_link}/za-ne?asks=2")
    assert "top discard alone" in asked.press("Record the buy", take="2").texts(".error")[0]


def test_nobody_joins_whom_a_typed_pack_cannot_deal_to(new_game):
    game = new_game(replace(SUNDAY, pack=Pack.of(1)), players=3).do(Joined("Di", 0))
    with pytest.raises(Illegal, match="12 to 5 players takes 62 cards, and the pack has 54"):
        game.do(Joined("Ed", 0))


@pytest.mark.parametrize("rules", [SHANGHAI, MARATHON])
def test_the_menu_leads_to_the_card_values(owner, new_game, rules):
    menu = owner.get(f"{new_game(rules).play_link}/menu")
    assert "Card values and rounds to come" in menu.follow("Change the rules").text


def test_a_wild_two_is_laid_and_freed(owner, new_game):
    game = new_game(SUNDAY)
    down = owner.get(game.play_link).follow("Go down")
    table = down.press("Lay down", cards="7h 7s 2d 9h 9s 9d")
    table.follow("Ann's set").press("7 of clubs frees the 2 of diamonds")
    assert sorted(game.game.play.melds[0].meld.cards) == sorted(cards("7su 7wi 7sp"))


def test_a_meld_entered_again_too_short_is_never_said_to_fit(owner, new_game):
    game = new_game(SUNDAY, rounds=[(0, 5, 5, 5)] * 2)
    owner.get(game.play_link).follow("Go down").press("Lay down", cards="3h 4h 5h 6h 7h 8h 9h")
    again = f"{game.play_link}/meld/0/again"
    assert "It fits" in owner.get(again).text
    short = owner.get(f"{again}?cards=3h 4h 5h 6h").text
    assert ("It fits" in short, "too short" in short) == (False, True)


def test_cards_worth_nothing_score_0_without_going_out(owner, new_game):
    game = new_game(MARATHON)
    with pytest.raises(Doubtful, match="If a hand is worth 0, count its cards"):
        game.do(*round_events(game.game, (0, 0, 7, 41))[:-1]).do(RoundScored(1))
    game.play((0, Score(0, cards=cards("S")), 7, 41))
    assert game.totals == [0, 0, 7, 41]
    sheet = owner.get(f"{game.play_link}/sheet")
    assert len(sheet.select('.sheet [aria-label="went out"]')) == 1


def test_check_a_hand_judges_by_a_familys_own_rules(owner, guest, new_game, store):
    game = new_game(SUNDAY)
    number = keep_rules(store.database, game.household, SUNDAY, None)
    for phone, address in (
        (guest, f"{game.watch_link}/check?"),
        (owner, f"/check?game=own-{number}&round=1&"),
    ):
        assert phone.get(address).status == 200
        answer = phone.get(f"{address}cards=7h 7s 2d 9h 9s 9d 3c", headers=JSON).response.json
        assert (answer["missing"], answer["points"], answer["points_after"]) == (0, 64, 3)


def test_the_summary_the_csv_and_the_record_book_name_the_rules(owner, new_game):
    game = new_game(SUNDAY, rounds=[(0, 23, 7, 41)] * 3)
    summary = owner.get(game.play_link)
    assert summary.texts("#house-rules") == [
        "House rules. Begun from Contract Rummy (Liverpool) · Points: 2 = 20, joker = 50 · "
        "Twos are wild · Buys: 2."
    ]
    csv = summary.follow("Download CSV").response
    assert '"Total",0,69,21,123' in csv.text
    assert "Sunday" not in csv.headers["Content-Disposition"]
    assert '"Sunday rummy"' in owner.get("/household/games.csv").response.text
    new_game(SHANGHAI)
    found = owner.get("/games", query_string={"game": SUNDAY.game})
    assert len(found.select(f'a[href^="{game.play_link}"]')) == 1
    assert len(found.select('a[href^="/g/"]')) == 1
    assert "Sunday rummy" in owner.get("/games/from-paper").texts(".choice")


@pytest.mark.parametrize("rules", [MARATHON, LUMINESE_MARATHON], ids=["ordinary", "Luminese"])
def test_the_name_of_the_rules_stays_text(owner, new_game, store, rules):
    game = new_game(rules, rounds=[(0, 23, 7, 41)])
    key = f"own-{keep_rules(store.database, game.household, rules, None)}"
    in_game = (game.play_link + path for path in ("/menu", "/rules", "/rules-card", "/summary"))
    for path in (
        *in_game,
        "/",
        "/own-rules",
        "/games",
        "/printouts",
        f"/printouts/sheet/{key}",
        "/check",
    ):
        assert rules.title in owner.get(path).text, path


def test_a_right_to_left_name_of_rules_cannot_reorder_its_line(owner, new_game):
    rules = renamed(SUNDAY, "רמי של סבתא")
    game = new_game(rules, rounds=[(0, 23, 7, 41)] * 3)
    league = f"/league?game={rules.game}"
    pages = [owner.get(path) for path in (game.play_link, "/games", "/players", league)]
    pages += [pages[2].follow("Ann"), pages[1].follow("Delete a game").press("Delete")]
    pages.append(owner.get("/games/deleted"))
    for page in pages:
        named = page.first("main").element.xpath(".//*[text()[contains(., $it)]]", it=rules.title)
        assert {each.tag for each in named} - {"option"} == {"bdi"}, page.path


@pytest.mark.parametrize("rules", [SHANGHAI, SUNDAY], ids=["natural twos", "wild twos"])
def test_the_referee_also_refuses_the_run_that_the_rules_page_refuses(owner, new_game, rules):
    link = new_game(rules).play_link
    pictured = owner.get(f"{link}/rules").select(".illegal .card")
    typed = ", ".join(card["aria-label"] for card in pictured)
    checked = owner.get(f"{link}/check", query_string={"round": "", "cards": typed})
    assert (len(pictured), checked.texts(".sum span")[0][:7]) == (4, "4 cards")
    assert checked.select(".verdict .note.bad")


def test_the_card_that_fits_is_offered_before_the_wild_twos(owner, new_game):
    melds = Bundle(cards("7su 7au 7wi")), Bundle(cards("9su 9au 9wi"))
    game = new_game(SUNDAY).do(WentDown(1, 0, melds))
    offered = owner.get(f"{game.play_link}/meld/0").select(".ends .card")
    assert [(card.first("b").text, "wild" in card["class"].split()) for card in offered] == [
        *[("7", False)] * 4,
        *[("2", True)] * 4,
        ("★", True),
    ]
