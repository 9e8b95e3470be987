"""The rules, and the pages that need no more than their address."""

import re

from tests.browser.scenes.evening import SCENES, scene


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
        game = evening.luminese_game()
        evening.page.goto((game.play_link if in_game else "") + path)

    SCENES[("game" if in_game else "site") + re.sub(r"\W", "_", path)] = show


for _path in ("/meld/0", "/meld/0/again", "/head", "/menu", "/players", "/house-rules"):
    _plain_page(_path, in_game=True)
for _path in ("/cards-and-rounds", "/penalty", "/sheet", "/log", "/invite", "/rules", "/next-game"):
    _plain_page(_path, in_game=True)
for _path in ("/menu", "/check", "/nowhere", "/rules", "/import", "/games/deleted"):
    _plain_page(_path, in_game=False)
for _path in (
    "/printouts",
    "/printouts/rules",
    "/printouts/sheet/knockout",
    "/printouts/sheet/rumino",
):
    _plain_page(_path, in_game=False)
for _path in ("/tv", "/language"):
    _plain_page(_path, in_game=False)
for _path in ("/household", "/household/link", "/household/erase"):
    _plain_page(_path, in_game=False)
