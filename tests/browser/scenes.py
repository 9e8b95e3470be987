"""Every screen, set up as a player would meet it. Accessibility tests and pictures share these."""

import re
from dataclasses import replace

from playwright.sync_api import expect

from models.households.kept_rules import keep_rules
from rules.cards.faces import Faces
from rules.game.events import DiscardsTaken, HeadSet, Stopped, WentDown
from rules.game.scores import Score
from rules.referee.melds import Bundle, Procession
from rules.variants.games import KNOCKOUT, RUMINO
from rules.variants.score_only import score_only
from tests.browser.phones import NO_DIALOG, control, tap
from tests.support.games import round_events
from tests.support.notation import cards
from tests.support.own_rules import MARATHON, OWN_PACE, SUNDAY
from tests.support.record_book import new_household, put_paper
from tests.support.stored import WHOLE_GAME

SHORT_NAMES = ("Ann", "Bo", "Cy", "Di")
LONG_NAMES = tuple(
    name[:40].strip()
    for name in (
        "Great-Grandmother Wilhelmina of the Lake",
        "W" * 40,
        "عبد الرحمن بن محمد بن خلدون الحضرمي",
        "司马相如与卓文君的小孙女和她的小绵羊",
        "Uncle Bartholomew-Maximilian the Younger",
        "Zoë <b>&</b> Siobhán Ní Mhaoldomhnaigh",
        "Александра Константиновна Рождественская",
        "Little Sheep Thief 🐑 of the Winter Court",
        *(f"Cousin number {n} from the far side of it" for n in range(9, 13)),
    )
)
RULES = replace(KNOCKOUT, faces=Faces.LUMINESE, buy_back=True)
SCENES = {}


def scene(set_up):
    SCENES[set_up.__name__] = set_up
    return set_up


class Evening:
    def __init__(self, page, new_game, names):
        self.page, self.new_game, self.names = page, new_game, names

    def game(self, rules, rounds):
        names = self.names[: rules.players[-1]]
        game = self.new_game(rules, names)
        for points in rounds:
            row = [*points, *[10] * len(names)][: len(names)]
            game.play([p if seat in game.game.playing else None for seat, p in enumerate(row)])
        self.page.goto(game.household_link)
        return game

    def luminese(self, path="", rules=RULES):
        """Round 3, with Ann down and Cy the Head."""
        game = self.game(rules, WHOLE_GAME[:2])
        melds = Procession(cards("3wi 4wi S 6wi")), Procession(cards("9su 10su Ksu Csu"))
        game.do(WentDown(3, 0, melds), DiscardsTaken(3, 1, 3, 1), HeadSet(3, 2))
        self.page.goto(game.play_link + path)
        return game

    def rumino(self, path=""):
        game = self.game(RUMINO, [(-10, 45, 30, 12), (-10, 17, 0, 70), (3, 0, 21, 25)])
        self.page.goto(game.play_link + path)
        return game

    def tap_cards(self, text):
        for card in text.split():
            self.page.locator(f'button[value="{card}"]:visible').tap()
        expect(self.page.locator(".verdict:visible")).to_have_attribute("data-judged", text)


@scene
def home(evening):
    evening.luminese()
    evening.page.goto("/")
    for name in evening.names:
        evening.page.get_by_label("Name", exact=True).fill(name)
        tap(evening.page, "Add player")
    expect(evening.page.locator("#seated li")).to_have_count(len(evening.names))


@scene
def home_again(evening):
    game = evening.game(KNOCKOUT, WHOLE_GAME[:2]).do(Stopped(False))
    evening.page.goto(game.household_link)
    tap(evening.page, f"Remove {evening.names[-1]}")
    expect(evening.page.locator("#seated li")).to_have_count(len(evening.names) - 1)


@scene
def seating(evening):
    home_again(evening)
    evening.page.get_by_text("Order and dealer").tap()


@scene
def just_keep_score(evening):
    evening.page.goto("/")
    evening.page.get_by_text("More games").tap()
    evening.page.get_by_role("radio", name="Just keep score").check()
    evening.page.get_by_label("Name of the game").fill("Rummy 500")
    evening.page.get_by_role("radio", name="at a target").check()
    evening.page.get_by_label("Target", exact=True).fill("500")
    expect(evening.page.locator("#in-brief")).to_have_text("No stakes")


@scene
def new_game_rules(evening):
    evening.page.goto("/")
    evening.page.get_by_role("radio", name="Rumino").check()
    evening.page.get_by_text("House rules").tap()


@scene
def table(evening):
    evening.luminese()


@scene
def table_in_round_five(evening):
    rounds = [(0, 20, 15, 5, 10), (10, 0, 20, 5, 15), (20, 20, 0, 15, 10), (10, 45, 10, 0, 35)]
    evening.page.goto(evening.game(KNOCKOUT, rounds).do(HeadSet(5, 0)).play_link)


@scene
def rumino_table(evening):
    evening.rumino()


@scene
def board(evening):
    evening.page.goto(evening.luminese().watch_link)


@scene
def board_before_anyone_is_down(evening):
    rounds = [(0, 15, 10, 5), (10, 0, 20, 20), (15, 25, 15, 0), (15, 45, 10, 0)]
    evening.page.goto(evening.game(KNOCKOUT, rounds).watch_link)


@scene
def score_by_total(evening):
    evening.luminese()
    tap(evening.page, "Score round", "Went out", 25, 40)
    expect(evening.page.locator(".unsent")).to_have_count(0)


@scene
def score_by_counting(evening):
    score_by_total(evening)
    tap(evening.page, "Count cards")
    tap(evening.page, "7,", "Monarch", "Solasigh")


@scene
def score_said(evening):
    table_in_round_five(evening)
    tap(evening.page, "Score round", "Say it")
    evening.page.keyboard.insert_text(f"{evening.names[0]} went out, {evening.names[1]} two kings")
    expect(evening.page.locator("#said-scores .card")).to_have_count(2)


@scene
def score_near_the_limit(evening):
    table_in_round_five(evening)
    tap(evening.page, "Score round", "Went out")
    expect(evening.page.locator("#notes")).to_contain_text("15 more and")


@scene
def score_refused(evening):
    evening.luminese("/score/3")
    tap(evening.page, "Other")
    evening.page.get_by_label("Points", exact=True).fill("133")
    tap(evening.page, "Enter")
    expect(evening.page.locator("#notes")).to_contain_text("not a usual score")


@scene
def score_kept(evening):
    score_refused(evening)
    tap(evening.page, "Keep it")
    expect(control(evening.page, "Change the card values")).to_be_visible()


@scene
def score_who_went_down(evening):
    game = evening.new_game(OWN_PACE, evening.names)
    game.do(*round_events(game.game, [0, *[25] * (len(game.game.names) - 1)])[:-1])
    evening.page.goto(game.play_link + "/score/1")
    evening.page.locator("#downs button").first.tap()
    expect(evening.page.locator("#notes")).to_contain_text("move on")


@scene
def score_with_no_cards(evening):
    game = evening.new_game(score_only("Rummy 500", highest_wins=True), evening.names)
    evening.page.goto(game.play_link)
    tap(evening.page, "Score round", "minus", 2, 5)


@scene
def score_in_question(evening):
    evening.luminese("/score/3", KNOCKOUT)
    tap(evening.page, "Count cards", "Type")
    evening.page.keyboard.type("a 7")
    expect(evening.page.locator("#choices button")).to_have_count(2)


@scene
def score_ready(evening):
    game = evening.luminese("/score/3")
    game.do(*round_events(game.game, [0, *[25] * (len(game.game.names) - 1)])[:-1])
    evening.page.reload()
    expect(evening.page.locator("#whose")).to_have_text("Ready to save")


@scene
def rumino_who_ended(evening):
    evening.rumino("/score/4")


@scene
def rumino_totals(evening):
    rumino_who_ended(evening)
    tap(evening.page, "Knock", 9)
    expect(evening.page.locator("#notes")).to_contain_text("knocked on 9")


@scene
def rumino_hand(evening):
    rumino_who_ended(evening)
    tap(evening.page, "Knock", "All 7 cards")
    tap(
        evening.page,
        *(f"{rank} of spades" for rank in range(3, 8)),
        "6 of hearts",
        "6 of diamonds",
    )
    expect(evening.page.locator("#notes")).to_contain_text("7 deadwood")


@scene
def correction(evening):
    evening.luminese("/round/1?seat=3")
    tap(evening.page, 100)
    expect(evening.page.locator("#notes")).to_contain_text("eliminated")


@scene
def go_down(evening):
    evening.luminese("/go-down")
    evening.tap_cards("Bsp 2sp S 4sp 7au 8au 10au 9wi")


@scene
def go_down_another_way(evening):
    evening.luminese("/go-down", KNOCKOUT)
    evening.tap_cards("2c 3c 4c * 9d 10d Jd Qd")
    evening.page.get_by_text("Lay them another way").tap()


@scene
def go_down_one_card_short(evening):
    hand = "7h 7d 7c 9s 9d Kc Kd 3c 3h 5s 5d"
    evening.page.goto(evening.game(KNOCKOUT, ()).play_link + f"/go-down?cards={hand}")


@scene
def go_down_with_too_many(evening):
    hand = "7h 7d 7c 7s 7h 7d 7c 7s 9h 9d 9c 9s 9h 9d *"
    evening.page.goto(evening.game(KNOCKOUT, ()).play_link + f"/go-down?cards={hand}")
    tap(evening.page, "Lay down")
    expect(control(evening.page, "The cards are right")).to_be_visible()


@scene
def check_in_question(evening):
    evening.page.goto("/check?faces=standard")
    tap(evening.page, "Type")
    evening.page.keyboard.type("a 7 8 of hearts\n")
    expect(evening.page.locator("[name=reading]")).to_have_count(2)


@scene
def za_ne(evening):
    evening.luminese("/za-ne")


@scene
def za_ne_with_several_askers(evening):
    evening.luminese("/za-ne")
    evening.page.get_by_text("Several ask").click()
    for seat in (0, 3):
        evening.page.get_by_role("checkbox").nth(seat).check()
    expect(evening.page.locator("#answer")).to_contain_text("nearest")


@scene
def bundle(evening):
    game = evening.game(KNOCKOUT, ())
    game.do(WentDown(1, 0, (Bundle(cards("7su 7wi S")), Bundle(cards("Ksp Ksp Kau")))))
    evening.page.goto(game.play_link + "/meld/0")


@scene
def summary(evening):
    evening.page.goto(evening.game(KNOCKOUT, WHOLE_GAME).play_link)
    expect(control(evening.page, "Print").first).to_be_visible()


@scene
def tonight(evening):
    for rounds in (WHOLE_GAME, [(20, 0, 5, 5)], WHOLE_GAME):
        game = evening.game(replace(KNOCKOUT, ante=150), rounds)
        if not game.game.is_over:
            game.do(Stopped(counted=True))
    evening.page.goto(game.play_link)
    expect(evening.page.locator("#tonight")).to_be_visible()


@scene
def share(evening):
    summary(evening)
    tap(evening.page, "Share")
    expect(evening.page.locator("#share-picture")).to_have_js_property("naturalWidth", 1080)


@scene
def summary_to_print(evening):
    evening.page.add_init_script(NO_DIALOG)
    evening.page.goto(evening.game(KNOCKOUT, WHOLE_GAME).watch_link + "/summary/print")


@scene
def finished_board(evening):
    evening.page.goto(evening.game(KNOCKOUT, WHOLE_GAME).watch_link)


@scene
def sheet_preview(evening):
    evening.game(KNOCKOUT, WHOLE_GAME)
    evening.page.goto("/import")
    names = ",".join(evening.names[:3])
    cells = f"Date,{names},Notes\n3/4/20,5,40,25,rain\n,15,0,30\n5/4/20,1O,5,5"
    evening.page.get_by_label("Or paste cells").fill(cells)
    tap(evening.page, "Import")
    expect(control(evening.page, "Add games")).to_be_visible()


@scene
def past_games(evening):
    evening.game(KNOCKOUT, WHOLE_GAME)
    evening.rumino()
    evening.page.goto("/games")


@scene
def deleting_a_game(evening):
    past_games(evening)
    tap(evening.page, "Delete a game")
    evening.page.wait_for_url("**deleting*")


@scene
def players(evening):
    evening.game(KNOCKOUT, WHOLE_GAME)
    evening.page.goto("/players")


@scene
def league_table(evening):
    game = evening.game(KNOCKOUT, WHOLE_GAME)
    put_paper(game.store, game.household, dict.fromkeys(evening.names[:3], 40))
    evening.page.goto("/league?season=dates&first=2025-01-01")


@scene
def league_seasons(evening):
    league_table(evening)
    evening.page.locator("summary").tap()


@scene
def paper_game_refused(evening):
    evening.game(KNOCKOUT, ())
    evening.page.goto("/games/from-paper")
    evening.page.get_by_label("Name of player 1", exact=True).fill(evening.names[0])
    tap(evening.page, "Add game")
    expect(evening.page.get_by_text("Not saved yet.")).to_be_visible()


@scene
def paper_game_summary(evening):
    game = evening.game(KNOCKOUT, ())
    points = {name: 15 * seat for seat, name in enumerate(evening.names)}
    evening.page.goto(put_paper(game.store, game.household, points, game="knockout").play_link)


@scene
def one_player(evening):
    players(evening)
    evening.page.locator("main a[href^='/players/']").first.tap()
    evening.page.wait_for_url("**/players/*")


@scene
def rename_everywhere(evening):
    one_player(evening)
    tap(evening.page, "Rename")
    evening.page.wait_for_url("**/rename*")


@scene
def switch_household(evening):
    game = evening.luminese()
    evening.page.goto(f"/h/{new_household(game.store.database).key}")


@scene
def not_saved_yet(evening):
    evening.luminese("/score/3")
    evening.page.context.set_offline(True)
    tap(evening.page, "Went out")
    expect(evening.page.locator("#notes")).to_contain_text("Not saved yet")


def _own_rules(evening, path=""):
    # A household of their own, since one scene edits them and other tests share the home one.
    household = new_household(evening.new_game().store.database)
    game = evening.new_game(MARATHON, evening.names, household=household)
    game.do(DiscardsTaken(1, 0, 1, 1))
    for rules in (MARATHON, SUNDAY):
        keep_rules(game.store.database, game.household, rules, None)
    evening.page.goto(game.household_link)
    evening.page.goto(path.format(game=game.play_link))


@scene
def more_games(evening):
    _own_rules(evening, "/")
    evening.page.get_by_text("More games").tap()


@scene
def own_rules(evening):
    _own_rules(evening, "/own-rules")


@scene
def own_rules_refused(evening):
    _own_rules(evening, "/own-rules")
    tap(evening.page, "Edit Sunday rummy")
    evening.page.locator(".rounds summary").nth(2).tap()
    evening.page.get_by_label("Cards dealt").nth(2).fill("21")
    tap(evening.page, "Keep these rules")
    expect(evening.page.locator(".error")).to_be_visible()


@scene
def own_rules_in_play(evening):
    _own_rules(evening, "/own-rules")
    tap(evening.page, "Edit The")
    for number in range(4, 21):
        evening.page.get_by_label(f"Play round {number}", exact=True).uncheck()
    evening.page.get_by_label("Joker", exact=True).fill("25")
    evening.page.get_by_label("each at their own pace").check()
    tap(evening.page, "Keep these rules")
    expect(evening.page.get_by_text("Cannot be applied").first).to_be_visible()


@scene
def own_rules_table(evening):
    _own_rules(evening, "{game}")


@scene
def own_rules_buy(evening):
    _own_rules(evening, "{game}/za-ne")


@scene
def own_rules_explained(evening):
    _own_rules(evening, "{game}/rules")


def _own_pace(evening, path):
    game = evening.new_game(replace(OWN_PACE, ante=50), evening.names)
    stuck = [Score(42, kept=True, down=False)] * (len(evening.names) - 2)
    game.play((0, Score(5, down=True), *stuck), (0, stuck[0], *stuck))
    evening.page.goto(game.play_link + path)


@scene
def own_pace_table(evening):
    _own_pace(evening, "")


@scene
def own_pace_sheet(evening):
    _own_pace(evening, "/sheet")


@scene
def who_goes_down(evening):
    _own_pace(evening, "/go-down")


@scene
def score_only_table(evening):
    game = evening.new_game(score_only("Rummy 500", highest_wins=True), evening.names)
    evening.page.goto(game.play([45 * seat - 20 for seat in game.game.order]).play_link)


@scene
def rules_unfolded(evening):
    evening.luminese("/rules")
    evening.page.locator("details").evaluate_all("all => all.forEach(each => each.open = true)")
    evening.page.locator(".reading").nth(1).scroll_into_view_if_needed()


@scene
def rumino_rules(evening):
    evening.rumino("/rules")


@scene
def leaving(evening):
    evening.rumino("/players/leave?seat=2")


def _plain_page(path, in_game):
    def show(evening):
        game = evening.luminese()
        evening.page.goto((game.play_link if in_game else "") + path)

    SCENES[("game" if in_game else "site") + re.sub(r"\W", "_", path)] = show


for _path in ("/meld/0", "/meld/0/again", "/head", "/menu", "/players", "/house-rules"):
    _plain_page(_path, in_game=True)
for _path in ("/cards-and-rounds", "/penalty", "/sheet", "/log", "/invite", "/rules", "/next-game"):
    _plain_page(_path, in_game=True)
for _path in ("/menu", "/check", "/nowhere", "/rules", "/import", "/games/deleted"):
    _plain_page(_path, in_game=False)
for _path in ("/paper", "/paper/rules", "/paper/sheet/knockout", "/paper/sheet/rumino"):
    _plain_page(_path, in_game=False)
_plain_page("/tv", in_game=False)
for _path in ("/household", "/household/link", "/household/erase"):
    _plain_page(_path, in_game=False)
