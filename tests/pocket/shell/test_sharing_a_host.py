"""Every folder of a host name shares its storage, and a service worker serves those below it."""

import shutil
from contextlib import closing

from playwright.sync_api import expect

from tests.browser.phones import control, tap
from tests.pocket.hosting import SITE, StaticHost, app_in, first_visit
from tests.pocket.playing import expect_totals, play, start_game, wait_until_remembered
from tests.support.stored import WHOLE_GAME

ANSWER_NOTHING = "void (frames[0].fetch = () => Promise.reject(new TypeError()))"


def test_a_copy_in_a_folder_below_another_has_its_own_games_and_waiting_scores(
    host, browser, tmp_path
):
    host.site = shutil.copytree(SITE, tmp_path / "site")
    shutil.copytree(SITE, host.site / "trial")
    outer = browser.open(host.url)
    start_game(app := first_visit(outer))
    outer.evaluate(ANSWER_NOTHING)
    tap(app, "Score round", 45)
    expect(app.locator("#scoring")).to_contain_text("Not saved yet")

    other = first_visit(browser.open(f"{host.url}trial/"))
    expect(control(other, "Continue")).to_have_count(0)
    start_game(other)
    play(other, WHOLE_GAME[0])
    expect_totals(other, 0, 30, 35, 45)
    assert host.asked_for_the_app() == []


def test_files_that_were_erased_are_fetched_again_and_the_games_stay(host, browser):
    page = browser.open(host.url)
    start_game(app := first_visit(page))
    play(app, WHOLE_GAME[0])
    wait_until_remembered(page, "/g/")
    # Many a site's service worker does this to all of its host's caches.
    erase = "caches.keys().then((names) => Promise.all(names.map((name) => caches.delete(name))))"
    page.evaluate(erase)
    page.reload()
    expect_totals(app_in(page), 0, 30, 35, 45)
    host.close()
    page.reload()
    expect_totals(app_in(page), 0, 30, 35, 45)

    page.evaluate(erase)
    page.set_viewport_size({"width": 320, "height": 600})
    page.reload()
    expect(page.get_by_text("Open it once with a signal")).to_be_in_viewport(ratio=1)
    expect(page.get_by_role("link", name="Try again")).to_be_in_viewport(ratio=1)


def test_a_game_is_played_to_its_end_in_a_folder_of_any_name(browser):
    with closing(StaticHost(folder="/Our Cards ü 牌 #1 100%/")) as host:
        start_game(app := first_visit(browser.open(host.url)))
        play(app, *WHOLE_GAME)
        expect(app.locator("h1")).to_contain_text("wins")
        assert host.asked_for_the_app() == []
