import pytest

from models.records.past_games import GAMES_A_PAGE
from rules.game.events import Stopped
from rules.variants.games import RUMINO
from tests.support.games import started
from tests.support.record_book import new_household, player, put, short_game
from tests.support.stored import WHOLE_GAME


def test_a_past_game_shows_its_winner_date_and_players_and_opens(owner, store, table):
    game = put(
        store, table.household, short_game({"<b>Ann": 5, "Bo": 5, "Cy": 20}), zone="Asia/Tokyo"
    )
    page = owner.get("/menu").follow("Past games")
    assert page.texts(".about")[1] == (
        "<b>Ann and Bo shared the win Luminese Rummy · 25 December 2025, 04:30 <b>Ann 5 Bo 5 Cy 20"
    )
    assert page.follow("<b>Ann and Bo").path.startswith(game.play_link)


def test_a_game_without_a_result_says_why(owner, new_game):
    new_game().do(Stopped(counted=False))
    new_game(rounds=WHOLE_GAME[:2])
    headlines = owner.get("/games").texts(".about strong")
    assert headlines == ["Still playing, round 3", "Stopped early, with no winner"]


def test_a_filter_lasts_from_page_to_page(owner, store, table):
    for _ in range(GAMES_A_PAGE + 1):
        put(store, table.household, [started(RUMINO, ["Ann", "Zoë"])])
    put(store, table.household, [started(RUMINO, ["Ann", "Bo"])], at=0)
    zoe = player(store.database, table.household, "Zoë").id
    older = owner.get("/games").press("Show", player=zoe, game="rumino").follow("Older games")
    assert older.texts(".placings") == ["Ann 0 Zoë 0"]
    assert older.texts("option[selected]") == ["Zoë", "Rumino"]
    assert len(older.follow("Newest games").texts(".game")) == GAMES_A_PAGE


@pytest.mark.parametrize("value", ["x", "-1", "9" * 30, "%00", "²"])
def test_a_filter_that_makes_no_sense_is_dropped(owner, table, value):
    page = owner.get(f"/games?player={value}&game={value}&before={value}&undo={value}")
    assert len(page.texts(".game")) == 1


def test_deleting_a_game_closes_its_links_until_it_is_undone(owner, guest, table):
    page = owner.get("/games").follow("Delete a game").press("Delete")
    assert (page.texts(".game"), guest.get(table.play_link).status) == ([], 404)
    assert len(page.press("Undo").texts(".game")) == 1
    assert guest.get(table.play_link).status == 200


def test_delete_shows_only_between_asking_for_it_and_done(owner, new_game, table):
    new_game(RUMINO, household=table.household)
    page = owner.get("/games")
    assert not page.has_button("Delete")
    page = page.follow("Delete a game").press("Show", game="rumino").press("Delete").press("Undo")
    assert (len(page.texts(".game")), page.has_button("Delete")) == (1, True)
    page = page.follow("Done")
    assert (len(page.texts(".game")), page.has_button("Delete")) == (1, False)


def test_a_player_has_one_badge_on_every_page_of_the_record_book(owner, new_game):
    game = new_game(rounds=WHOLE_GAME)
    past = owner.get("/games")
    league = past.follow("League")
    players = league.follow("Players")
    pages = (past, league, players, players.follow("Ann"), players.follow("Past games"))
    badges = [
        {(badge["data-initials"], badge["class"].split()[1]) for badge in page.select(".badge")}
        for page in pages
    ]
    seated = {(name[0], f"colour-{seat}") for seat, name in enumerate(game.game.names)}
    assert badges == [seated] * len(pages)


def test_a_deleted_game_can_be_restored_later(owner, table):
    owner.get("/games").follow("Delete a game").press("Delete")
    page = owner.get("/games").follow("Deleted games").press("Restore")
    assert "No deleted games" in page.text
    assert len(owner.get("/games").texts(".game")) == 1


def test_another_household_sees_and_changes_nothing(owner, stranger, store, table):
    stranger.get(f"/h/{new_household(store.database).key}")
    assert stranger.post(f"/games/{table.row.id}/delete").status == 404
    owner.get("/games").follow("Delete a game").press("Delete")
    assert stranger.post(f"/games/{table.row.id}/restore").status == 404
    assert "Knockout of" not in stranger.get(f"/games?undo={table.row.id}").text
    assert stranger.get("/games/deleted").texts(".game") == []
