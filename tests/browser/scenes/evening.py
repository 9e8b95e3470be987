"""Who plays, and the games that scenes begin from."""

from dataclasses import replace

from playwright.sync_api import expect

from rules.cards.faces import Faces
from rules.game.events import DiscardsTaken, HeadSet, WentDown
from rules.referee.melds import Procession
from rules.variants.games import KNOCKOUT, RUMINO
from tests.browser.phones import label
from tests.support.notation import cards
from tests.support.stored import WHOLE_GAME

SHORT_NAMES = ("Ann", "Bo", "Cy", "Di")
LONG_NAMES = tuple(
    name[:40].strip()
    for name in (
        "Great-Grandmother Wilhelmina of the Lake",
        "W" * 40,
        "عبد الرحمن بن محمد بن خلدون الحضرمي",
        "司马相如与卓文君的小孙女和她的小绵羊",
        "Uncle Bartholomew-Maximilian the Younger",
        "Zoë <b>&</b> Siobhán Ní Mhaoldomhnaigh",
        "Александра Константиновна Рождественская",
        "Little Sheep Thief 🐑 of the Winter Court",
        *(f"Cousin number {n} from the far side of it" for n in range(9, 13)),
    )
)
RULES = replace(KNOCKOUT, faces=Faces.LUMINESE, buy_back=True)
SCENES = {}


def scene(set_up):
    SCENES[set_up.__name__] = set_up
    return set_up


class Evening:
    def __init__(self, page, new_game, names):
        self.page, self.new_game, self.names = page, new_game, names

    def game(self, rules, rounds):
        names = self.names[: rules.players[-1]]
        game = self.new_game(rules, names)
        for points in rounds:
            row = [*points, *[10] * len(names)][: len(names)]
            game.play([p if seat in game.game.playing else None for seat, p in enumerate(row)])
        return self.join(game)

    def join(self, game):
        """What opening the household's link does, without the load of Home."""
        cookie = {"name": "baashek_households", "value": game.household.key}
        self.page.context.add_cookies([{**cookie, "domain": "table.test", "path": "/"}])
        return game

    def field(self, name):
        return self.page.get_by_label(label(name))

    def luminese_game(self, rules=RULES):
        """Round 3, with Ann down and Cy the Head."""
        game = self.game(rules, WHOLE_GAME[:2])
        melds = Procession(cards("3wi 4wi S 6wi")), Procession(cards("9su 10su Ksu Csu"))
        return game.do(WentDown(3, 0, melds), DiscardsTaken(3, 1, 3, 1), HeadSet(3, 2))

    def luminese(self, path="", rules=RULES):
        game = self.luminese_game(rules)
        self.page.goto(game.play_link + path)
        return game

    def rumino(self, path=""):
        game = self.game(RUMINO, [(-10, 45, 30, 12), (-10, 17, 0, 70), (3, 0, 21, 25)])
        self.page.goto(game.play_link + path)
        return game

    def tap_cards(self, text):
        for card in text.split():
            self.page.locator(f'button[value="{card}"]:visible').tap()
        expect(self.page.locator(".verdict:visible")).to_have_attribute("data-judged", text)
