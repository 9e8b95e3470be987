"""The table and the board."""

from rules.game.events import HeadSet
from rules.variants.games import KNOCKOUT
from rules.variants.score_only import score_only
from tests.browser.scenes.evening import scene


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
    evening.page.goto(evening.luminese_game().watch_link)


@scene
def board_before_anyone_is_down(evening):
    rounds = [(0, 15, 10, 5), (10, 0, 20, 20), (15, 25, 15, 0), (15, 45, 10, 0)]
    evening.page.goto(evening.game(KNOCKOUT, rounds).watch_link)


@scene
def score_only_table(evening):
    game = evening.new_game(score_only("Rummy 500", highest_wins=True), evening.names)
    evening.page.goto(game.play([45 * seat - 20 for seat in game.game.order]).play_link)
