from dataclasses import replace
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.game.events import BoughtBack, Joined
from rules.variants.games import KNOCKOUT, LUMINESE, RUMINO
from rules.variants.ruleset import MAX_ROUNDS, Ending
from tests.support.games import begin, correct, do, play
from tests.support.random_games import random_games
from views.summary.chart import chart, spread

ROUNDING = 0.02
LINE = 100 / 13


def assert_apart(heights, line=LINE):
    assert all(low - high >= line - ROUNDING for high, low in pairwise(sorted(heights)))


def trace(log, seat):
    return next(trace for trace in chart(log.game).traces if trace.seat == seat)


def across(log, seat):
    return [[point.x for point in stroke] for stroke in trace(log, seat).strokes]


def drawn_games():
    return [(game, chart(game)) for game in random_games() if game.standings.rounds_counted]


@given(st.lists(st.floats(0, 100), min_size=1, max_size=12).map(sorted))
def test_labels_keep_their_order_stay_inside_and_never_touch(wanted):
    heights = spread(wanted, LINE)
    assert len(heights) == len(wanted)
    assert heights == sorted(heights)
    assert all(abs(height - 50) <= 50 - LINE / 2 + ROUNDING for height in heights)
    assert_apart(heights)


def test_labels_with_room_stand_level_with_their_lines():
    assert spread([10, 50, 90], LINE) == [10, 50, 90]


def test_no_labels_of_any_game_are_on_top_of_each_other():
    for _, drawn in drawn_games():
        assert_apart([trace.label_y for trace in drawn.traces], 100 / drawn.lines)
        assert_apart([tick.at for tick in (*drawn.totals, drawn.limit) if tick], 100 / drawn.lines)


def test_every_line_stays_in_the_plot_and_ends_at_its_players_total():
    for game, drawn in drawn_games():
        top, bottom = drawn.totals[-1], drawn.totals[0]
        a_point = (top.at - bottom.at) / (top.value - bottom.value)
        for each in drawn.traces:
            assert all(0 <= n <= 100 for stroke in each.strokes for point in stroke for n in point)
            height = bottom.at + a_point * (game.total(each.seat) - bottom.value)
            assert each.end.y == pytest.approx(height, abs=0.1)


def test_there_is_no_chart_before_the_first_round():
    assert chart(begin().game) is None


def test_one_round_fills_the_width():
    assert across(begin(rounds=[(0, 5, 10, 15)]), 0) == [[0, 100]]


def test_the_limit_shows_however_far_off_and_only_where_there_is_one():
    rounds = [(0, 5, 10)]
    assert 0 < chart(begin(replace(KNOCKOUT, limit=1000), 3, rounds).game).limit.at < 10
    assert chart(begin(LUMINESE, 3, rounds).game).limit is None


def test_a_negative_total_lies_below_zero():
    log = begin(RUMINO, 2, [(-10, 20), (-10, 20)])
    zero = next(tick for tick in chart(log.game).totals if tick.value == 0)
    assert zero.at < trace(log, 0).end.y == 100


def test_a_joiners_line_begins_where_they_came_in():
    log = play(do(begin(players=3, rounds=[(0, 5, 10)]), Joined("Di", 2)), (0, 5, 5, 5))
    assert across(log, 3) == [[50, 100]]


def test_a_line_drops_at_a_buy_back_and_breaks_over_rounds_sat_out():
    out = begin(replace(KNOCKOUT, buy_back=True), 3, [(0, 5, 120)])
    assert across(play(do(out, BoughtBack(2)), (0, 5, 5)), 2) == [[0, 50, 50, 100]]
    assert across(do(play(out, (0, 5, None)), BoughtBack(2)), 2) == [[0, 50], [100]]


def test_struck_out_scores_are_not_drawn():
    log = correct(begin(rounds=[(0, 5, 5, 5), (0, 5, 5, 5)]), 1, {3: 100})
    assert across(log, 3) == [[0, 50]]


def test_the_longest_game_has_few_ticks_and_markers():
    rules = replace(RUMINO, ending=Ending.ROUNDS, rounds=MAX_ROUNDS)
    drawn = chart(begin(rules, 2, [(0, 20)] * MAX_ROUNDS).game)
    assert [tick.value for tick in drawn.rounds] == [200, 400]
    assert [len(each.markers) for each in drawn.traces] == [3, 3]
