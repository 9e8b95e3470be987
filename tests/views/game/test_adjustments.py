"""A penalty or bonus: the round that it counts with, and its sign."""

from models.games.store import now
from rules.game.events import HeadPassed, Stopped
from rules.variants.score_only import score_only


def opened(phone, game, query=""):
    return phone.get(f"{game.play_link}/penalty{query}")


def offered(phone, game, query=""):
    return opened(phone, game, query).texts("#round [selected]")


def test_the_round_just_saved_is_offered_until_the_next_is_under_way(guest, table):
    assert offered(guest, table.play((0, 5, 5, 5))) == ["Round 1, already saved"]
    assert offered(guest, table, "?round=2") == ["Round 2, not saved yet"]
    assert offered(guest, table.do(HeadPassed(2, 0))) == ["Round 2, not saved yet"]


def test_the_open_round_is_offered_once_the_save_is_some_minutes_old(guest, table, monkeypatch):
    monkeypatch.setattr("views.game.adjustments.now", lambda: now() + 300)
    assert offered(guest, table.play((0, 5, 5, 5))) == ["Round 2, not saved yet"]


def test_the_score_screen_names_the_round_and_player_and_gets_its_phone_back(guest, table):
    form = opened(guest, table.play((0, 5, 5, 5)), "?round=2&seat=2&back=score")
    after = form.press("Save", points="ten").press("Save", points=10)
    assert (after.path, table.game.adjusted(2)) == (table.play_link + "/score/2", 10)


def test_an_elimination_in_a_saved_round_is_previewed_and_given_once(guest, table):
    asked = opened(guest, table.play((0, 90, 5, 5))).press("Save", seat=1, points=15)
    assert ("Bo is eliminated in round 1, on 105." in asked.text, table.totals[1]) == (True, 90)
    for _ in range(2):
        asked.press("Save with these changes")
    assert (table.totals[1], table.game.playing) == (105, [0, 2, 3])


def test_a_new_winner_of_a_finished_game_is_previewed(guest, table):
    table.play((0, 5, 10, 10)).do(Stopped(counted=True))
    asked = opened(guest, table).press("Save", seat=0, points=10)
    assert ("The result changes: Bo wins" in asked.text, table.game.leaders) == (True, [0])
    asked.press("Save with these changes")
    assert (table.game.leaders, table.game.is_over) == ([1], True)


def test_whoever_did_not_play_the_round_is_refused(guest, table):
    page = opened(guest, table.play((0, 100, 5, 5), (0, None, 5, 5)))
    assert page.press("Save", seat=1, points=5).texts("#seat-error") == [
        "Bo did not play that round."
    ]


def test_a_stale_correction_leaves_alone_the_line_that_took_its_place(guest, table):
    opened(guest, table.play((0, 5, 5, 5))).press("Save", round=2, seat=1, points=10)
    stale = opened(guest, table, "/0")
    opened(guest, table).press("Save", round=1, seat=2, points=20)
    assert "The sheet has changed" in stale.press("Save", points=15).text
    assert table.totals == [0, 15, 25, 5]


def test_a_bonus_adds_points_where_the_highest_wins(guest, new_game):
    game = new_game(score_only("Rummy 500", highest_wins=True))
    form = opened(guest, game)
    assert "Bonus: adds points" in form.text
    form.press("Save", seat=1, kind="bonus", points=25)
    assert game.totals == [0, 25, 0, 0]
    opened(guest, game, "/0").press("Save", kind="penalty")
    assert game.totals == [0, -25, 0, 0]
