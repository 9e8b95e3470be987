from dataclasses import replace
from datetime import UTC, datetime

import pytest

from rules.game.arrivals import Timing
from rules.game.events import Joined, Left, NoteWritten, Reopened, Stopped
from rules.variants.games import KNOCKOUT, RUMINO
from tests.support.games import RUMINO_CALL
from tests.support.phone import HTMX
from tests.support.stored import WHOLE_GAME


@pytest.fixture
def finished(new_game):
    return new_game(rounds=WHOLE_GAME)


def summary(phone, table):
    return phone.get(f"{table.play_link}/summary")


def poll(page):
    address = page.first("main")["hx-get"]
    return page.phone.get(address, headers=HTMX)


def test_a_finished_game_opens_on_its_result_and_places(guest, finished):
    page = guest.get(finished.play_link)
    assert page.texts("h1") == ["Ann wins with 90"]
    assert page.texts("#places li") == [
        "1st Ann 90",
        "2nd Bo 95",
        "3rd Cy eliminated in round 6 120",
        "4th Di eliminated in round 3 115",
    ]
    assert "Streak: Bo went out 3 rounds running." in page.texts("#story p")


def test_only_a_win_is_marked_and_only_one_winner_leaves_the_list(guest, finished, new_game):
    page = summary(guest, finished)
    assert (page.texts(".won h1 b"), page.texts(".crowned")) == (["Ann"], ["1st Ann 90"])
    assert not summary(guest, new_game(rounds=WHOLE_GAME[:2])).select(".won")
    page = summary(
        guest, new_game(rounds=[(0, 5, 20, 20), (5, 0, 20, 20)]).do(Stopped(counted=True))
    )
    assert (page.texts(".won h1 b"), page.texts(".crowned")) == (["Ann and Bo"], [])


def test_only_house_rules_that_differ_from_the_default_are_listed(guest, new_game, finished):
    assert summary(guest, finished).texts("#house-rules") == []
    table = new_game(replace(RUMINO, limit=250, ace_high=True))
    assert summary(guest, table).texts("#house-rules") == [
        "House rules. Limit: 250 · Ace: low, or above the king."
    ]


@pytest.mark.parametrize(
    ("minutes", "duration"),
    [(0, ""), (7, " · 7 min"), (100, " · 1 h 40 min"), (120, " · 2 h"), (5000, " · 3 days")],
)
def test_the_date_is_the_players_own_and_the_game_lasts_until_its_last_round(
    guest, new_game, monkeypatch, minutes, duration
):
    start = int(datetime(2026, 12, 26, 2, tzinfo=UTC).timestamp())
    monkeypatch.setattr("models.households.starting.now", lambda: start)
    monkeypatch.setattr("models.games.store.now", lambda: start + 60 * minutes)
    table = new_game(rounds=WHOLE_GAME, zone="America/Chicago")
    monkeypatch.setattr("models.games.store.now", lambda: start + 10**6)
    page = summary(guest, table.do(NoteWritten("Written long after")))
    assert page.texts("#occasion") == [f"Luminese Knockout · 25 December 2026{duration}"]


def test_equals_share_a_place_and_whoever_left_comes_after_them(guest, new_game):
    table = new_game(rounds=[(0, 10, 10, 5)]).do(Left(3), Stopped(counted=True))
    page = summary(guest, table)
    assert page.texts("#progress") == ["Stopped early, after round 1."]
    assert page.texts("#places li")[1:] == [
        "joint 2nd Bo 10",
        "joint 2nd Cy 10",
        "4th Di left after round 1 5",
    ]


def test_a_rumino_comes_first_whatever_the_totals(guest, new_game):
    page = summary(guest, new_game(RUMINO, 2, [(3, 60), (None, RUMINO_CALL)]))
    assert page.texts("#places li") == ["1st Bo Rumino in round 2 60", "2nd Ann 3"]


def test_an_abandoned_game_has_totals_but_no_places(guest, new_game):
    page = summary(guest, new_game(players=3, rounds=[(0, 5, 10)]).do(Stopped(counted=False)))
    assert page.texts("h1") == ["Stopped early, with no winner"]
    assert page.texts("#places li") == ["Ann 0", "Bo 5", "Cy 10"]


def test_a_game_with_no_rounds_has_a_summary_without_chart_or_story(guest, table):
    page = summary(guest, table)
    assert page.texts("#progress") == ["Still being played, in round 1 of 7."]
    assert not page.select("#chart, #story")
    assert not page.has_button("Play again")
    assert page.follow("Back to the table").path == table.play_link


def test_the_sheet_marks_who_dealt_knocked_went_gin_and_was_eliminated(guest, new_game):
    page = summary(guest, new_game(replace(RUMINO, limit=50), 3, [(3, 20, 9), (8, 40, -10)]))
    marks = [
        [[mark["aria-label"] for mark in cell.select("[role=img]")] for cell in row.select("td")]
        for row in page.select(".sheet tbody tr")[:2]
    ]
    assert marks == [[["knocked"], [], ["dealt"]], [["dealt"], ["eliminated"], ["gin"]]]


def test_a_score_leads_to_its_correction(guest, finished):
    assert summary(guest, finished).follow("Correct Bo, round 2").path.endswith("/round/2")


def test_the_chart_has_a_line_for_everyone_and_says_what_it_shows(guest, new_game):
    table = new_game(players=3, rounds=[(0, 5, 10)]).do(Joined("Di", 2, total=20))
    chart = summary(guest, table).first(".chart")
    assert len(chart.select("polyline")) == 4
    assert chart["aria-label"].startswith(
        "Chart of running totals over 1 round, with the limit at 100. Ann is on 0. Bo is on 5."
    )


def test_the_result_and_the_last_eliminations_are_there_to_be_spoken(guest, new_game):
    page = summary(guest, new_game(KNOCKOUT, 3, [(0, 100, 5), (0, None, 95)]))
    said = [part["data-say"] for part in page.select("[data-say]")]
    assert said == ["Ann wins with 0", "Cy is eliminated."]


def test_names_and_notes_stay_text(guest, new_game):
    markup = '"><script>alert(1)</script>'
    table = new_game(players=[markup, "Bo", "Cy"], rounds=[(0, 90, 5)] * 2).do(NoteWritten(markup))
    page = summary(guest, table)
    assert not page.first("main").select("script")
    assert page.texts("#written-note") == page.texts("#place-0 bdi") == [markup]


def test_a_note_is_written_tidied_and_removed(guest, finished):
    page = summary(guest, finished).press("Save note", note=" Snowed in.\r\nGran dealt. ")
    assert page.texts("#written-note") == page.texts("#note") == ["Snowed in. Gran dealt."]
    assert page.press("Save note", note="").texts("#written-note") == []


def test_a_note_that_is_too_long_is_kept_beside_the_reason(guest, finished):
    page = summary(guest, finished).press("Save note", note="x" * 281)
    assert page.status == 422
    assert page.texts("details[open] textarea") == ["x" * 281]
    assert page.texts("#note-error") == ["Use at most 280 characters. This has 281."]
    assert finished.game.note == ""


def test_undo_takes_back_what_ended_the_game(guest, finished):
    page = summary(guest, finished).press("Undo: Round 7 was saved.")
    assert page.path == finished.play_link
    assert summary(guest, finished).press("Redo").texts("h1") == ["Ann wins with 90"]


def test_a_player_goes_back_to_the_table_when_another_phone_reopens_the_game(guest, finished):
    playing, watching = summary(guest, finished), guest.get(f"{finished.watch_link}/summary")
    assert poll(playing).is_nothing_new
    finished.do(Reopened())
    assert poll(playing).response.headers["HX-Redirect"] == finished.play_link
    assert poll(watching).texts("h1") == ["Bo leads with 80"]


def test_the_summary_of_a_game_in_progress_follows_it(guest, table):
    page = summary(guest, table)
    table.play(WHOLE_GAME[0])
    assert poll(page).texts("h1") == ["Ann leads with 0"]


def test_play_again_is_one_tap_and_every_phone_gets_the_same_game(guest, owner, finished):
    other = summary(owner, finished)
    again = summary(guest, finished).press("Play again")
    assert again.path != finished.play_link
    assert again.texts("h1") == ["Round 1 of 7"]
    assert "Ann deals 7" in again.text
    assert other.press("Play again").path == again.path


def test_the_next_game_is_offered_at_each_viewers_own_level(guest, finished):
    again = summary(guest, finished).press("Play again")
    assert summary(guest, finished).follow("Join the new game").path == again.path
    watching = guest.get(f"{finished.watch_link}/summary")
    assert watching.follow("Join the new game").path.startswith("/w/")
    assert again.path not in watching.response.text


def test_a_game_in_progress_cannot_be_played_again(guest, table):
    assert "still being played" in guest.post(f"{table.play_link}/again").text


def test_playing_again_counts_towards_the_limit_on_new_games(guest, finished, monkeypatch):
    monkeypatch.setattr("views.shared.guards.NEW_GAMES_A_MINUTE", 1)
    statuses = [guest.post(f"{finished.play_link}/again").status for _ in range(2)]
    assert statuses == [200, 429]


@pytest.mark.parametrize("path", ["/summary", "/summary/print"])
def test_the_watch_link_shows_no_other_link_and_no_form_even_to_the_owner(owner, finished, path):
    page = owner.get(finished.watch_link + path)
    assert page.texts("h1") == ["Ann wins with 90"]
    assert finished.row.play_key not in page.response.text
    assert finished.household.key not in page.response.text
    assert not page.select("form")


@pytest.mark.parametrize("path", ["/summary", "/again"])
def test_the_watch_link_cannot_write(guest, finished, path):
    assert guest.post(finished.watch_link + path, {"note": "Hello"}).status == 403


def test_printing_happens_only_under_the_watch_link(guest, finished):
    address = f"{finished.watch_link}/summary/print"
    assert summary(guest, finished).follow("Print").path == address
    assert guest.get(f"{finished.play_link}/summary/print").path == address


def test_the_sheet_can_be_downloaded(guest, finished):
    assert summary(guest, finished).follow("Download CSV").response.mimetype == "text/csv"


def test_whoever_went_home_after_play_again_has_no_place(guest, table):
    table.do(Left(1)).play((0, None, 10, 20)).do(Stopped(True))
    assert summary(guest, table).texts("#places li") == [
        *("1st Ann 0", "2nd Cy 10", "3rd Di 20"),
        "Bo played no round",
    ]
    assert guest.get(table.watch_link).texts(".totals bdi") == ["Ann", "Cy", "Di", "Bo"]


def test_a_joiner_who_played_no_round_neither_wins_nor_leaves_a_gap(guest, new_game):
    game = new_game(rounds=[(0, 20, 30, 40), (10, 0, 5, 5)])
    game.do(Joined("Ed", 3, 0, Timing.BETWEEN_ROUNDS), Stopped(counted=True))
    assert game.game.standings.places == (2, 3, 4, 5, 1)
    page = guest.get(game.play_link)
    assert page.texts("h1") == ["Ann wins with 10"]
    assert page.texts("#places .place") == ["1st", "2nd", "3rd", "4th", ""]


def test_a_game_that_ends_before_any_round_has_no_winner(guest, new_game):
    game = new_game().do(Left(1), Left(2), Left(3))
    assert guest.get(game.play_link).texts("h1") == ["Stopped early, with no winner"]
