"""The record book and the household."""

from playwright.sync_api import expect

from rules.variants.games import KNOCKOUT
from tests.browser.phones import control, tap
from tests.browser.scenes.evening import scene
from tests.support.record_book import new_household, put_paper
from tests.support.stored import WHOLE_GAME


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
    evening.field("Name of player 1").fill(evening.names[0])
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
    game = evening.luminese_game()
    evening.page.goto(f"/h/{new_household(game.store.database).key}")
