"""A family's own rules, and games played by them."""

from dataclasses import replace

from playwright.sync_api import expect

from models.households.kept_rules import keep_rules
from rules.game.events import DiscardsTaken
from rules.game.scores import Score
from tests.browser.phones import tap
from tests.browser.scenes.evening import scene
from tests.support.own_rules import MARATHON, OWN_PACE, SUNDAY
from tests.support.record_book import new_household


def _own_rules(evening, path=""):
    # A household of their own, since one scene edits them and other tests share the home one.
    household = new_household(evening.new_game().store.database)
    game = evening.new_game(MARATHON, evening.names, household=household)
    game.do(DiscardsTaken(1, 0, 1, 1))
    for rules in (MARATHON, SUNDAY):
        keep_rules(game.store.database, game.household, rules, None)
    evening.join(game)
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
    rounds = evening.page.get_by_label("Play round")
    expect(rounds).to_have_count(20)
    rounds.evaluate_all("boxes => boxes.slice(3, 20).forEach(box => box.click())")
    evening.field("Joker").fill("25")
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
