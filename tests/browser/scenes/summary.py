"""The end of a game."""

from dataclasses import replace

from playwright.sync_api import expect

from rules.game.events import Stopped
from rules.variants.games import KNOCKOUT
from tests.browser.phones import NO_DIALOG, control, tap
from tests.browser.scenes.evening import scene
from tests.support.evenings import full_evening
from tests.support.stored import WHOLE_GAME


@scene
def summary(evening):
    evening.page.goto(evening.game(KNOCKOUT, WHOLE_GAME).play_link)
    expect(control(evening.page, "Print").first).to_be_visible()


@scene
def summary_of_a_full_evening(evening):
    evening.page.goto(full_evening(evening.new_game, evening.names[:8]).play_link + "/summary")


@scene
def full_evening_to_print(evening):
    evening.page.add_init_script(NO_DIALOG)
    game = full_evening(evening.new_game, evening.names[:8])
    evening.page.goto(game.play_link + "/summary/print")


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
