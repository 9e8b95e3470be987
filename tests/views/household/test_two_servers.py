"""Two Baasheks on one computer are sent the same cookies."""

from contextlib import closing

from app import create_app
from models.households.households import home_household
from tests.support.phone import Phone


def test_a_second_baashek_leaves_the_firsts_household_and_open_forms_working(owner, tmp_path):
    form = owner.get("/household/erase")
    second = create_app(tmp_path / "second")
    with closing(second.extensions["database"]) as database:
        same_browser = Phone(second)
        same_browser.client._cookies = owner.client._cookies
        same_browser.get(f"/h/{home_household(database).key}")
        assert "games and players are erased" in form.press("Erase", confirmation="erase").text
        assert same_browser.get("/household").status == 200


def test_the_home_screen_icon_opens_the_households_games_in_the_browser(owner, table):
    manifest = owner.get("/manifest.webmanifest").response.json
    assert manifest["display"] == "browser"
    assert table.row.play_key in owner.get(manifest["start_url"]).response.text
