"""Scoring on the plain page, and by the JSON that the keypad sends."""

import pytest

from rules.game.events import Entry, ScoreEntered
from rules.game.scores import Score
from rules.variants.games import RUMINO
from rules.variants.ruleset import Call
from tests.support.notation import cards
from tests.support.phone import JSON
from tests.support.stored import WHOLE_GAME


def points(*figures):
    return {f"s{seat}-points": str(figure) for seat, figure in enumerate(figures)}


def open_scores(phone, game):
    return phone.get(game.play_link).follow("Score round")


def send(phone, game, seat, figure, number=1, seen="", **more):
    fields = {f"s{seat}-points": figure, f"s{seat}-seen": seen, f"s{seat}-redeals": 0, **more}
    return phone.post(f"{game.play_link}/score/{number}", fields, headers=JSON).response.json


def test_totals_and_typed_cards_mix_within_a_round_and_the_cards_are_kept(guest, table):
    page = open_scores(guest, table).press(
        "Save round", **points(0, 30, 35), **{"s3-cards": "7, king, joker"}
    )
    assert (page.texts(".reading .card"), page.texts(".reading > b")) == (["7", "K", "★"], ["35"])
    assert 3 not in table.game.entries
    page = page.press("Save round", **{"s3-cards": "7, queen, joker"})
    assert 3 not in table.game.entries
    page = page.press("Save round")
    assert (page.texts("h1"), table.totals) == (["Round 2 of 7"], [0, 30, 35, 35])
    assert table.game.lines[0].scores[3].cards == cards("7 C S")


@pytest.mark.parametrize(
    ("figures", "message"),
    [
        ((0, 33, 5, 5), "counts in fives"),
        ((0, "x", 5, 5), "not a whole number"),
        ((0, 2005, 5, 5), "at most 2,000"),
        ((0, 0, 5, 5), "but Ann and Bo did"),
        ((0, "", 5, 5), "Still to score: Bo"),
    ],
)
def test_a_wrong_round_gets_a_plain_message_and_keeps_what_was_entered(
    guest, table, figures, message
):
    page = open_scores(guest, table).press("Save round", **points(*figures))
    assert (page.status, message in page.text, table.game.play.number) == (422, True, 1)
    assert [page.value(name) for name in points(*figures)] == list(map(str, figures))
    assert page.press("Save round", **points(0, 10, 5, 5)).texts("h1") == ["Round 2 of 7"]


def test_a_round_with_no_zero_asks_whether_nobody_went_out(guest, table):
    page = open_scores(guest, table).press("Save round", **points(5, 5, 5, 5))
    assert ("nobody went out?" in page.text, table.game.play.number) == (True, 1)
    page.press("Yes")
    assert table.totals == [5, 5, 5, 5]


def test_before_saving_the_screen_says_who_is_eliminated_and_who_wins(guest, new_game):
    page = open_scores(guest, new_game(players=3)).press("See what", **points(0, 100, 110))
    assert "Bo reaches 100 and is eliminated." in page.text
    assert "That ends the game. Ann wins with 0." in page.text


def test_rumino_takes_a_call_a_figure_and_a_whole_hand(guest, new_game):
    game = new_game(RUMINO, 3)
    typed = {"s0-call": "gin", "s1-points": "２９", "s2-cards": "3s 4s 5s 6s 7s 6h 6d"}
    open_scores(guest, game).press("Save round", **typed).press("Save round")
    assert game.totals == [-10, 29, 7]


def test_an_entry_that_arrives_twice_or_from_two_phones_is_recorded_once(guest, owner, table):
    for phone, submission in ((guest, "one"), (guest, "one"), (owner, "two")):
        assert send(phone, table, 1, 35, submission=submission)["accepted"] == {"1": "35:"}
    assert table.log.event_count == 2


def test_a_retry_never_undoes_a_later_change(guest, owner, table):
    send(guest, table, 1, 35, submission="one")
    send(owner, table, 1, "", seen="35:")
    send(guest, table, 1, 35, submission="one")
    assert table.game.entries == {}


def test_two_different_entries_are_both_shown_and_neither_wins(guest, owner, table):
    send(owner, table, 1, 35)
    dispute = send(guest, table, 1, 40, save="yes")["errors"]["1"]["dispute"]
    assert (dispute["theirs"], dispute["mine"], table.game.entries) == ("35", "40", {1: Score(35)})
    send(guest, table, 1, 40, seen=dispute["token"])
    assert table.game.entries == {1: Score(40)}


def test_a_plain_page_does_not_blank_what_another_phone_entered_meanwhile(guest, table):
    page = open_scores(guest, table)
    table.do(ScoreEntered(1, Entry(3, Score(45))))
    page.press("Save round", **points(0, 5, 10))
    assert table.totals == [0, 5, 10, 45]


def test_an_entry_for_a_round_closed_with_the_same_score_is_simply_done(guest, table):
    answer = send(guest, table.play((0, 35, 5, 5)), 1, 35, save="yes")
    assert (answer["closed"], answer["late"]) == (True, "")


def test_an_entry_for_a_round_closed_with_other_scores_is_offered_as_a_correction(guest, table):
    page = open_scores(guest, table)
    answer = send(guest, table.play((0, 35, 5, 5)), 1, 40)
    assert answer["late"] == "Round 1 was saved with Bo 35, but this phone has Bo 40."
    page = page.press("Save round", **points(0, 40, 5, 5))
    assert (page.texts("h1"), table.totals[1]) == (["Correct round 1"], 35)
    page.press("See what").press("Save correction")
    assert table.totals[1] == 40


def test_a_cell_opens_its_counted_cards_and_a_preview_comes_before_saving(guest, new_game):
    game = new_game(players=3).play((0, Score(35, cards=cards("7 M S")), 5), (0, 60, 5), (5, 0, 5))
    page = guest.get(game.play_link).follow("Sheet").follow("Correct Bo, round 1")
    assert (page.value("s1-cards"), page.has_button("Save correction")) == ("7, K, *", False)
    page = page.press("See what", **{"s1-cards": "7 7 K *"})
    assert "Bo is eliminated in round 2, on 100." in page.text
    assert game.totals == [5, 95, 15]
    assert "corrected. Bo from 35 to 40" in page.press("Save correction").text
    assert game.totals == [5, 100, 15]


def test_a_finished_game_can_be_corrected(guest, new_game):
    page = guest.get(new_game(rounds=WHOLE_GAME).play_link + "/round/7")
    page = page.press("See what", **points(15, 0)).press("Save correction")
    assert "Bo wins with 80" in page.text


def test_correcting_a_knock_to_nothing_makes_it_gin(guest, new_game):
    game = new_game(RUMINO, 2, [(3, 20)])
    guest.get(game.play_link + "/round/1").press("See what", **points(0)).press("Save correction")
    assert game.game.lines[0].scores[0] == Score(-10, Call.GIN)


def reading(phone, game, text, **more):
    query = {"cards": text, **more}
    return phone.get(game.play_link + "/count", query_string=query).response.json


def test_a_hand_being_counted_is_read_back_in_words_but_not_stored(guest, table):
    read = reading(guest, table, "2 kings and a 5")
    assert (read["cards"], read["points"]) == (["K", "K", "5"], "25")
    assert (read["words"], table.log.event_count) == ("25 points: a king (×2) and a 5.", 1)


def test_cards_with_two_readings_are_stored_under_neither(guest, table):
    asked = reading(guest, table, "a 7")["refusal"]["counts"]
    sent = send(guest, table, 0, "", **{"s0-cards": "a 7"})["errors"]["0"]["counts"]
    assert sorted(count["points"] for count in asked) == ["20", "5"]
    assert (sent, table.game.entries) == (asked, {})


def test_a_whole_hand_is_arranged_and_needs_its_suits(guest, new_game):
    game = new_game(RUMINO)
    assert reading(guest, game, "3s, 4s, 5s, 6s, 7s, 6h, 6d", whole="yes")["points"] == "7"
    assert "needs a suit" in reading(guest, game, "3, 4", whole="yes")["refusal"]["message"]


@pytest.mark.parametrize("mode", [{}, {"whole": "yes"}])
def test_an_italian_is_asked_about_a_typed_c_and_never_about_a_tapped_one(guest, new_game, mode):
    game, hand = new_game(RUMINO), "3h, 4h, 5h, Kh, Ks, *, 6c"
    guest.client.environ_base["HTTP_ACCEPT_LANGUAGE"] = "it"
    typed = reading(guest, game, hand, written=hand.removesuffix(", 6c"), **mode)
    assert sorted(count["points"] for count in typed["refusal"]["counts"]) == ["0", "6"]
    assert reading(guest, game, hand, written=hand, **mode)["points"] == "6"


def test_the_plain_page_asks_about_a_typed_c_unless_it_pictured_it(guest, new_game):
    game, hand = new_game(RUMINO), "3h, 4h, 5h, Kh, Ks, *, 6c"
    page = open_scores(guest, game)
    guest.client.environ_base["HTTP_ACCEPT_LANGUAGE"] = "it"
    page = page.press("Save round", **{"s0-cards": hand})
    assert "*, 6h" in page.text
    page.press("Salva", **{"s0-pictured": hand})
    assert game.game.entries[0].points == 6


@pytest.mark.parametrize("typed", ["45+25", " 45 + 20+5 ", "70+", "４５＋２５"])
def test_points_can_be_a_sum(guest, table, typed):
    open_scores(guest, table).press("Save round", **points(0, typed, 5, 5))
    assert table.totals == [0, 70, 5, 5]


def test_scores_sent_together_are_undone_from_the_last_one_entered(guest, table):
    send(guest, table, 3, 15, **{"s0-points": 20, "s0-seen": "", "s0-redeals": 0})
    guest.get(table.play_link).press("Undo")
    assert table.game.entries == {3: Score(15)}


def test_the_cards_of_a_reading_are_stored_with_the_points_that_it_showed(guest, new_game):
    game = new_game(RUMINO)
    example = open_scores(guest, game).first("#cards")["data-whole"]
    for seat, (text, more, shown) in enumerate(
        [("spades: A J, clubs: 2 5 7, diamonds: 3 9", {}, 37), (example, {"whole": "yes"}, 0)]
    ):
        read = reading(guest, game, text, **more)
        send(guest, game, seat, "", **{f"s{seat}-cards": ", ".join(read["cards"])})
        assert (read["points"], game.game.entries[seat].points) == (str(shown), shown)
        assert sorted(read["pictured"]) == sorted(read["cards"])


def test_cards_are_read_in_the_faces_that_they_were_tapped_in(guest, table):
    send(guest, table, 1, "", **{"s1-cards": "B, K, S", "s1-faces": "luminese"})
    assert table.game.entries[1].cards == cards("B K S")


def test_a_sentence_fills_the_plain_page_and_shows_what_it_would_replace(guest, table):
    table.do(ScoreEntered(1, Entry(2, Score(45))))
    said = "Ann went out, Bo two kings and a five, Cy 15, Di sits out, Walter 5"
    page = guest.get(f"{table.play_link}/score/1", query_string={"said": said})
    assert ("in place of 45" in page.text, "“Walter 5” names no" in page.text) == (True, True)
    assert table.game.entries == {2: Score(45)}
    page.press("Save round")
    assert table.totals == [0, 25, 15, 25]
