import pytest
from playwright.sync_api import expect

from rules.game.events import Entry, ScoreEntered
from rules.game.scores import Score
from rules.variants.games import RUMINO
from tests.browser.phones import tap
from tests.support.notation import cards


def say(phone, game, sentence, *read):
    phone.goto(game.play_link)
    tap(phone, "Score round", "Say it")
    phone.keyboard.insert_text(sentence)
    expect(phone.locator("#said-scores li > b")).to_have_text(list(map(str, read)))


def test_a_round_takes_three_taps_and_shows_what_it_replaces(phone, new_game):
    game = new_game()
    game.do(ScoreEntered(1, Entry(2, Score(45))))
    say(phone, game, "Ann went out, Bo two kings and a five, Cy 15, Di ten", 0, 25, 15, 10)
    expect(phone.locator("#said-scores .error")).to_contain_text("replaces 45")
    expect(phone.locator("#said-notes")).to_have_text("Ann leads with 0.")
    tap(phone, "Save round")
    expect(phone.locator("h1")).to_have_text("Round 2 of 7")
    assert game.totals == [0, 25, 15, 10]
    assert game.game.lines[0].scores[1].cards == cards("M M 5")


def test_the_keys_take_a_player_whose_score_could_not_be_read(phone, new_game):
    game = new_game(RUMINO, 3)
    say(phone, game, "Ann gin, Bo banana, Cy 12", "−10", "–", 12)
    expect(phone.locator("#said-scores .error")).to_contain_text("banana")
    tap(phone, "Save round", 7, "Save round")
    expect(phone.locator("h1")).to_have_text("Round 2")
    assert game.totals == [-10, 7, 12]


def test_a_misheard_name_saves_no_round_on_that_players_older_score(phone, new_game):
    game = new_game(RUMINO, 3).do(ScoreEntered(1, Entry(1, Score(20))))
    say(phone, game, "Ann gin, Cy 12, Beau 45", "−10", 20, 12)
    tap(phone, "Save round")
    expect(phone.locator("#whose")).to_contain_text("Bo")
    assert game.game.play.number == 1


@pytest.mark.unused_phones
def test_a_sentence_is_kept_and_not_saved_while_the_computer_is_away(phone, new_game):
    game = new_game(players=3)
    say(phone, game, "Ann out, Cy 10, Bo 5", 0, 5, 10)
    phone.context.set_offline(True)
    phone.keyboard.type("0")
    tap(phone, "Save round")
    expect(phone.locator("#said-notes")).to_contain_text("cannot be reached")
    phone.context.set_offline(False)
    phone.reload()
    expect(phone.locator("#said-scores li > b")).to_have_text(["0", "50", "10"])
    assert game.game.entries == {}
