"""The result and the record book where the highest wins, at their own pace, and after changes."""

from dataclasses import replace

import pytest

from rules.game.events import PlayChanged, RulesChanged, Stopped, Undone
from rules.game.scores import Score
from rules.variants.contracts import Contract
from rules.variants.games import CONTRACT_RUMMY
from rules.variants.own_rules import OwnRules
from rules.variants.ruleset import Ending
from rules.variants.score_only import score_only
from tests.support.record_book import player

RUMMY_500 = replace(
    score_only("Rummy 500", highest_wins=True), ending=Ending.FIRST_TO_LIMIT, limit=500
)
OWN_PACE = replace(OwnRules.of(CONTRACT_RUMMY), own_pace=True).onto(CONTRACT_RUMMY)


@pytest.fixture
def highest(new_game):
    return new_game(RUMMY_500, 2, [(-20, 60), (0, 0), (530, 40)])


def test_the_result_follows_the_highest_total(guest, highest):
    page = guest.get(highest.play_link)
    assert page.texts("#places li") == ["1st Ann 510", "2nd Bo 100"]
    assert page.texts("#story p") == [
        "The lead: Ann took it from Bo in round 3.",
        "Comeback: Ann was 80 behind after round 1, and still won.",
        "Best round: Ann in round 3, 530 points.",
    ]
    assert "target at 500. Ann is on 510. Bo" in page.first(".chart")["aria-label"]


def test_the_highest_total_is_the_best_and_nobody_went_out(owner, store, new_game, highest):
    new_game(RUMMY_500, 2, [(10, 500)])
    ann = player(store.database, highest.household, "Ann")
    page = owner.get(f"/players/{ann.id}")
    assert [*zip(page.texts("dt"), page.texts("dd"), strict=True)][3:] == [
        ("Average place", "1.50"),
        ("Average total", "260"),
        ("Best total", "510"),
        ("Worst total", "10"),
        ("Rounds played", "4"),
        ("Most wins in a row", "1"),
    ]
    assert owner.get("/games").texts(".game strong") == ["Bo won", "Ann won"]
    assert '"Ann",1,1,510,3,"","",""' in owner.get("/household/games.csv").response.text


def test_a_files_name_holds_no_typed_name(guest, highest):
    sent = guest.get(f"{highest.play_link}/scores.csv").response
    assert "filename=baashek-scores-2" in sent.headers["Content-Disposition"]


def test_a_named_game_from_paper_is_placed_by_who_wins(owner, highest):
    typed = {
        "rows-0-player": "Ann",
        "rows-0-total": "-5",
        "rows-1-player": "Bo",
        "rows-1-total": "505",
    }
    form = owner.get("/games/from-paper")
    page = form.press("Add game", day="2025-12-24", game=RUMMY_500.game, **typed)
    assert page.texts("#places li") == ["1st Bo 505", "2nd Ann −5"]
    page = page.follow("Correct").press("Save", **{"rows-0-total": "600"})
    assert page.texts("h1") == ["Ann wins with 600"]


def test_at_their_own_pace_the_contracts_explain_the_places(guest, new_game):
    game = new_game(OWN_PACE, 3, [(Score(50, down=True), 0, Score(12, kept=True, down=False))])
    game.play((0, Score(5, down=False), Score(5, down=False))).do(Stopped(counted=True))
    page = guest.get(game.play_link)
    assert page.texts("#places li:not(.crowned)") == [
        "1st Ann made 2 of 7 contracts 50",
        "2nd Bo made 1 of 7 contracts 5",
        "3rd Cy made 0 of 7 contracts 17",
    ]
    assert "behind" not in page.text
    notes = "Bo went out. Ann went down. Cy's score was kept anyway"
    assert notes in guest.get(f"{game.play_link}/scores.csv").response.text


def test_the_rules_say_what_was_changed_and_not_undone(guest, new_game):
    game = new_game(CONTRACT_RUMMY, 3).do(RulesChanged(ante=50)).play((0, 5, 5))
    points = (25, *CONTRACT_RUMMY.card_points[1:])
    game.do(PlayChanged(2, points, (Contract(10, words="five pairs"),)), RulesChanged(ante=100))
    game.do(Undone(game.log.event_count))
    assert guest.get(f"{game.play_link}/summary").texts(".changed-rules") == [
        "Changed in round 1. Ante: 0.50.",
        "Changed in round 2. Points: ace = 25 · Rounds to come: five pairs.",
    ]
