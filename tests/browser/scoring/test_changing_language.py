"""Scores that wait on a phone outlast a change of its language, and their old words do not."""

import pytest
from playwright.sync_api import expect

from rules.variants.games import SHANGHAI
from tests.browser.phones import control, tap
from tests.support.waiting import eventually
from views.shared.catalogues import catalogue
from views.site.language import COOKIE

_ = catalogue("it").gettext


@pytest.mark.unused_phones
def test_a_refused_score_is_asked_about_again_in_the_new_language(phone, new_game):
    game = new_game(SHANGHAI, 3)
    phone.goto(game.play_link)
    tap(phone, "Score round", "Say it")
    phone.keyboard.insert_text("Ann 0, Bo 12")
    expect(phone.locator("#said-scores")).to_contain_text("not a usual score")
    tap(phone, "Save round")
    expect(control(phone, "Keep it")).to_be_visible()
    phone.route("**/score/1*", lambda route: route.abort())
    tap(phone, "Sits out")

    phone.context.add_cookies([{"name": COOKIE, "value": "it", "url": phone.url.split("/g/")[0]}])
    phone.reload()
    expect(phone.locator("#notes")).to_contain_text(_("Check the scores."))
    expect(phone.locator("#seats b")).to_have_text(["0", "12", _("sits out")])
    assert "usual score" not in phone.evaluate("JSON.stringify(localStorage)")

    phone.unroute("**/score/1*")
    tap(phone, _("Keep it"))
    expect(phone.locator("#whose")).to_have_text(_("Ready to save"))
    assert eventually(lambda: len(game.game.entries) == 3)
    assert [(each.points, each.sat_out) for __, each in sorted(game.game.entries.items())] == [
        (0, False),
        (12, False),
        (0, True),
    ]
