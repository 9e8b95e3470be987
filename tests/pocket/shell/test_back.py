"""In a frame, a browser sends a form again on Back without even asking."""

from playwright.sync_api import expect

from tests.browser.phones import tap
from tests.pocket.hosting import first_visit
from tests.pocket.playing import start_game


def test_back_does_not_repeat_a_rename_that_was_refused(host, browser):
    page = browser.open(host.url)
    start_game(app := first_visit(page))
    tap(app, "Menu", "Players")
    app.get_by_label("Name of Bo").fill("Ann")
    tap(app, "Save names")
    expect(app.locator(".error")).to_be_visible()
    expect(app.get_by_label("Name of Bo")).to_have_value("Ann")

    app.get_by_label("Name of Bo").fill("Bo")
    app.get_by_label("Name of Ann").fill("Anna")
    tap(app, "Save names")
    expect(app.get_by_label("Name of Anna")).to_be_visible()
    page.evaluate("history.back()")
    expect(app.locator("h1")).to_have_text("Menu")
    tap(app, "Players")
    expect(app.get_by_label("Name of Anna")).to_have_value("Anna")
    expect(app.get_by_label("Name of Bo")).to_have_value("Bo")
