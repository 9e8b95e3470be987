"""Every page of games that leave the main way, here and in the household that imports them."""

from dataclasses import replace
from io import BytesIO

import pytest

from models.households.kept_rules import keep_rules
from rules.game.events import BoughtBack, PlayChanged, RoundAdjusted, RulesChanged, Stopped
from rules.game.scores import Score
from rules.game.sheet import Adjustment
from rules.variants.contracts import Contract
from rules.variants.games import KNOCKOUT, RUMINO
from rules.variants.own_rules import OwnRules
from rules.variants.ruleset import Ending, Often
from rules.variants.score_only import score_only
from tests.support.backups import DAY, back_up_day, backup_of
from tests.support.own_rules import IN_WORDS, OWN_PACE
from tests.support.record_book import player

TO_500 = replace(score_only("500", highest_wins=True), ending=Ending.FIRST_TO_LIMIT, limit=500)
FOR_STAKES = replace(KNOCKOUT, ante=100, buy_back=Often.ANY, buy_back_price=250)
LUMINESE_PACE = replace(OwnRules.of(OWN_PACE), name="Our Luminese").onto(KNOCKOUT)
STUCK = Score(40, down=False)
PACED = [(0, Score(5, down=True), STUCK), (0, Score(12, kept=True, down=False), STUCK)]
SEVENS = (7,) * 15
GAMES = {
    "highest wins": (TO_500, [(-20, 9999, 0)], []),
    "only score": (score_only("Crowns", highest_wins=False), [(-20, 7, 0)], [RulesChanged(ante=5)]),
    "own pace": (OWN_PACE, PACED, []),
    "own pace with a limit": (LUMINESE_PACE, PACED, []),
    "own words": (IN_WORDS, [(0, 0, Score(-10, kept=True))], []),
    "stakes": (FOR_STAKES, [(0, 100, 5)], [BoughtBack(1)]),
    "new rounds": (KNOCKOUT, [(0, 5, 5)], [PlayChanged(2, SEVENS, (Contract(9, words="pairs"),))]),
    "new values": (RUMINO, [(3, 9, 20)], [PlayChanged(2, SEVENS, ())]),
}


@pytest.fixture(params=GAMES)
def game(request, new_game, store):
    rules, rounds, changes = GAMES[request.param]
    game = new_game(rules, 3, rounds).do(*changes, RoundAdjusted(1, Adjustment(2, 5), 0))
    if rules.is_own:
        keep_rules(store.database, game.household, rules, None)
    return game


def crashes(app, phone, link, player_id):
    """The addresses that fail, of all that can be asked for about this game."""
    access, key = link.strip("/").split("/")
    values = {"access": access, "key": key, "player_id": player_id, "index": 0, "game": "own-1"}
    paths = {
        rule.build({name: (values | {"number": number})[name] for name in rule.arguments})[1]
        for rule in app.url_map.iter_rules()
        if "GET" in rule.methods and rule.arguments <= {*values, "number"}
        for number in (1, 2, 3)
    }
    assert link + "/sheet" in paths
    return [path for path in sorted(paths) if phone.get(path + "?seat=1").status >= 500]


def test_no_page_fails_and_the_result_survives_an_export(app, store, owner, stranger, game):
    ann = player(store.database, game.household, "Ann").id
    assert crashes(app, owner, game.play_link, ann) == []
    if not game.game.is_over:
        game.do(Stopped(counted=True))
    assert crashes(app, owner, game.play_link, ann) == []

    export = BytesIO(owner.get("/household").follow("Export").response.data)
    games = stranger.get("/menu").follow("Import").press("Import", file=(export, "a.json"))
    imported = stranger.get(games.first(".game a, a.game")["href"])
    parts = "h1, #places, #stakes, #rounds, #story, #house-rules, .changed-rules"
    assert imported.texts(parts) == owner.get(game.play_link).texts(parts)

    if store.database.path:
        back_up_day(store.database)
        assert backup_of(store.database.path.parent, DAY).exists()
