import re

import pytest
from playwright.sync_api import expect

from rules.game.events import Entry, HeadPassed, ScoreEntered
from rules.game.scores import Score
from rules.variants.games import RUMINO
from rules.variants.ruleset import Call
from tests.browser.phones import control, tap
from tests.support.stored import WHOLE_GAME, stored_events
from tests.support.waiting import eventually

SET_HIDDEN = """hidden => {
    Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
    document.dispatchEvent(new Event("visibilitychange"));
}"""


@pytest.fixture
def game(new_game):
    return new_game(players=3)


@pytest.fixture
def join(new_phone, game):
    def join(name=None):
        phone = new_phone()
        phone.goto(game.play_link)
        if name:
            tap(phone, "I am…", f"I am {name}", "Back")
        return phone

    return join


def times_scored(game, seat):
    events = stored_events(game.store, game.row.id)
    return sum(isinstance(event, ScoreEntered) and event.entry.seat == seat for event in events)


def test_three_phones_score_one_round_together(join, new_phone, game):
    ann, bo, cy, television = join("Ann"), join("Bo"), join("Cy"), new_phone()
    television.goto(game.watch_link)
    tap(ann, "Next Head")
    expect(bo.get_by_text("You are the Head")).to_be_visible()
    expect(cy.get_by_text("You are the Head")).to_be_hidden()

    tap(bo, "Score round", "Count cards", "king")
    tap(cy, "Score round", "Count cards", "joker")
    tap(ann, "Score round", "Went out")
    expect(bo.locator("#seats b")).to_have_text(["0", "…", "–"])
    tap(bo, "ace", "Done with Bo")
    expect(television.locator("li:has-text('score missing') bdi")).to_have_text(["Cy"])
    expect(cy.locator("#seats b")).to_have_text(["0", "25", "…"])
    tap(cy, "2,", "Done with Cy", "Save round")

    for screen in (ann, bo, cy, television):
        expect(screen.locator(".total")).to_have_text(["total 0", "total 25", "total 25"])


@pytest.mark.parametrize(("choice", "kept"), [("Keep 35", 35), ("Use 40", 40)])
def test_two_entries_for_one_score_are_shown_side_by_side(join, game, choice, kept):
    phone = join()
    tap(phone, "Score round")
    expect(phone.locator("#whose")).to_have_text("Ann scored…")
    game.do(ScoreEntered(1, Entry(0, Score(35))))
    expect(phone.locator("#seats b").first).to_have_text("35")
    expect(phone.locator("#notes")).to_have_text("Another phone has just entered “35”.")
    tap(phone, 40)
    expect(phone.locator("#choices button")).to_have_text(["Keep 35", "Use 40"])
    tap(phone, choice, "Went out", 5, "Save round")
    expect(phone.locator("h1")).to_have_text("Round 2 of 7")
    assert game.totals == [kept, 0, 5]


@pytest.mark.unused_phones
def test_a_round_is_saved_through_an_outage_once(join, game, server):
    phone = join()
    tap(phone, "Score round", "Went out")
    assert eventually(lambda: game.game.entries)
    server.kill()
    try:
        tap(phone, 25, "Count cards", "king", "joker")
        expect(phone.locator(".sum:visible")).to_have_text("Cards: 2 · 30")
        tap(phone, "Done with Cy", "Save round")
        expect(phone.locator("#notes")).to_contain_text("Not saved yet. Check the Wi-Fi")
    finally:
        server.start()
    expect(phone.locator("h1")).to_have_text("Round 2 of 7")
    assert (game.totals, game.log.event_count) == ([0, 25, 30], 5)


@pytest.mark.unused_phones
def test_an_entry_whose_answer_is_lost_is_stored_once_and_can_still_be_changed(join, game):
    phone = join()
    tap(phone, "Score round")
    phone.route(
        "**/score/1", lambda route: (route.fetch(url=direct(route)), route.abort()), times=1
    )
    tap(phone, 35, "Ann", 40)
    assert eventually(lambda: phone.wait_for_timeout(50) or game.game.entries == {0: Score(40)})
    expect(phone.locator("#notes")).not_to_contain_text("Not saved")
    assert times_scored(game, 0) == 2


def direct(route):
    """Playwright's own requests do not know `table.test`."""
    return route.request.url.replace("table.test", "127.0.0.1")


@pytest.mark.unused_phones
def test_scores_kept_overnight_go_out_from_whichever_page_is_opened(join, game):
    phone = join()
    tap(phone, "Score round")
    expect(phone.locator("#whose")).to_have_text("Ann scored…")
    phone.context.set_offline(True)
    tap(phone, "Went out", 5, 10, "Save round")
    expect(phone.locator("#notes")).to_contain_text("Not saved yet")
    context = phone.context
    phone.close()
    context.clear_cookies()
    context.set_offline(False)
    morning = context.new_page()
    morning.goto(game.play_link)
    expect(morning.locator("h1")).to_have_text("Round 2 of 7")
    assert game.totals == [0, 5, 10]


@pytest.mark.unused_phones
def test_scores_for_a_round_closed_meanwhile_are_offered_as_a_correction(join, game):
    phone = join()
    tap(phone, "Score round")
    expect(phone.locator("#whose")).to_have_text("Ann scored…")
    phone.context.set_offline(True)
    tap(phone, "Went out", 40, 10, "Save round")
    game.play((0, 35, 10))
    phone.context.set_offline(False)
    expect(phone.locator("#trouble")).to_contain_text(
        "round 1. Round 1 was saved with Bo 35, but this phone has Bo 40."
    )
    tap(phone, "Review as a correction")
    expect(phone.locator("#notes")).to_contain_text("Bo from 35 to 40")
    phone.go_back()
    tap(phone, "Review as a correction")
    tap(phone, "Save correction")
    expect(phone.locator("#notices")).to_contain_text("corrected")
    expect(phone.locator("#trouble")).to_be_hidden()
    assert game.totals == [0, 40, 10]


def test_answering_who_ended_the_round_never_wipes_another_phones_answer(phone, new_game):
    game = new_game(RUMINO, 3)
    phone.goto(game.play_link + "/score/1")
    game.do(ScoreEntered(1, Entry(0, Score(-10, Call.GIN))))
    expect(phone.locator("#seats b").first).to_have_text("−10")
    tap(phone, "Knock by Bo")
    expect(phone.locator("#choices button")).to_have_text(["Keep −10 (gin)", "Use blank"])
    assert game.game.entries == {0: Score(-10, Call.GIN)}


@pytest.mark.unused_phones
def test_a_second_tab_does_not_erase_what_the_first_could_not_send(join, game):
    first = join()
    second = first.context.new_page()
    for tab in (first, second):
        tab.goto(game.play_link + "/score/1")
    first.context.set_offline(True)
    tap(first, "Went out", 25, 30, "Save round")
    first.close()
    tap(second, "Count cards")
    second.context.set_offline(False)
    expect(second.locator("h1")).to_have_text("Round 2 of 7")
    assert game.totals == [0, 25, 30]


@pytest.mark.unused_phones
def test_a_save_that_waited_does_not_close_the_round_on_a_score_that_it_never_showed(join, game):
    phone = join()
    tap(phone, "Score round", "Went out", 40, 10)
    expect(phone.locator("#notes")).to_contain_text("Ann leads")
    assert eventually(lambda: len(game.game.entries) == 3)
    phone.context.set_offline(True)
    tap(phone, "Save round")
    game.do(ScoreEntered(1, Entry(1, Score(100), Score(40))))
    phone.context.set_offline(False)
    expect(phone.locator("#notes")).to_contain_text("Another phone has since entered Bo 100.")
    assert game.game.play.number == 1
    tap(phone, "Save round")
    expect(phone.locator("#out-1")).to_be_visible()


@pytest.mark.unused_phones
def test_a_tap_on_the_table_that_fails_says_so_and_is_not_queued(join, game):
    phone = join()
    phone.context.set_offline(True)
    tap(phone, "Next Head")
    expect(phone.locator("#trouble")).to_contain_text("That was not saved.")
    phone.context.set_offline(False)
    expect(phone.locator("#trouble")).to_have_text("Your last tap was not saved. Tap again.")
    assert game.log.event_count == 1
    tap(phone, "Next Head")
    expect(phone.locator("#trouble")).to_be_hidden()


@pytest.mark.unused_phones
def test_a_phone_polls_each_second_never_while_hidden_and_seldom_at_a_still_table(phone, game):
    phone.clock.install(time=0)
    phone.goto(game.play_link)
    phone.clock.pause_at(600)
    phone.evaluate("""() => {
        window.polls = 0;
        document.addEventListener("refresh", () => polls++, true);
    }""")
    phone.clock.run_for(3000)
    phone.evaluate(SET_HIDDEN, True)
    phone.clock.run_for(60_000)
    assert phone.evaluate("polls") == 3
    phone.evaluate(SET_HIDDEN, False)
    assert phone.evaluate("polls") == 4
    phone.clock.fast_forward("31:00")
    phone.evaluate("polls = 0")
    phone.clock.run_for(20_000)
    assert phone.evaluate("polls") == 2


def test_the_board_asks_to_stay_awake_again_after_a_switch_of_apps(phone, game):
    phone.add_init_script("window.locks = 0; navigator.wakeLock = {request: async () => locks++}")
    phone.goto(game.watch_link)
    for hidden in (True, False):
        phone.evaluate(SET_HIDDEN, hidden)
    assert phone.evaluate("locks") == 2


def test_the_other_screens_are_offered_the_next_game_at_their_own_level(new_phone, new_game):
    game = new_game(rounds=WHOLE_GAME)
    scorer, guest, television = new_phone(), new_phone(), new_phone()
    for screen, link in (
        (scorer, game.play_link),
        (guest, game.play_link),
        (television, game.watch_link),
    ):
        screen.goto(link)
    tap(scorer, "Play again")
    tap(guest, "Join the new game")
    for screen in (scorer, guest):
        expect(control(screen, "Next Head")).to_be_visible()
    expect(television.locator("h1")).to_have_text("Round 1 of 7")
    assert (guest.url, "/w/" in television.url) == (scorer.url, True)


def test_a_television_moves_to_the_board_once_a_phone_has_typed_its_code(join, new_phone, game):
    phone, television = join(), new_phone(viewport={"width": 1280, "height": 720})
    television.goto("/tv")
    tap(phone, "Invite")
    phone.get_by_label("Code on the television").fill(television.inner_text("#shown-code"))
    tap(phone, "Show the board")
    television.wait_for_url(f"**{game.watch_link}")
    expect(television.locator(".totals bdi")).to_have_text(["Ann", "Bo", "Cy"])


def test_scores_only_puts_the_refereeing_away_on_one_phone_and_is_remembered(join):
    phone, other = join(), join()

    def expect_refereeing(screen, count):
        expect(control(screen, "Score round")).to_be_visible()
        for name in ("Next Head", "Za ne?", "Go down"):
            expect(control(screen, name)).to_have_count(count)

    tap(phone, "Menu", "Scores only", "Back")
    expect_refereeing(phone, 0)
    tap(phone, "Score round", "Went out", 5, 10, "Save round")
    for screen in (phone, other):
        expect(screen.locator("h1")).to_have_text("Round 2 of 7")
    expect_refereeing(other, 1)
    phone.reload()
    expect_refereeing(phone, 0)
    tap(phone, "Menu", "Scores only", "Back")
    expect_refereeing(phone, 1)


def test_a_link_is_copied_on_plain_http(phone, game):
    phone.goto(game.play_link + "/invite")
    tap(phone, "Copy Watch link")
    expect(control(phone, "Copied")).to_be_visible()
    phone.goto("/")
    phone.get_by_label("Name", exact=True).press("ControlOrMeta+v")
    expect(phone.get_by_label("Name", exact=True)).to_have_value(re.compile(f"{game.watch_link}$"))


def test_one_switch_speaks_the_head_the_contract_and_eliminations(phone, game):
    phone.add_init_script("window.said = []; speechSynthesis.speak = (u) => said.push(u.text)")
    phone.goto(game.play_link)
    assert phone.evaluate("said") == []
    tap(phone, "Menu", "Speak", "Back")
    expect(phone.locator(".head-name")).to_have_text("Ann starts")
    assert eventually(lambda: len(phone.evaluate("said")) == 2)
    game.do(HeadPassed(1, 0))
    expect(phone.locator(".head-name")).to_have_text("Bo")
    game.play((0, 5, 100))
    expect(phone.locator("#out-2")).to_be_visible()
    assert eventually(lambda: len(phone.evaluate("said")) == 6)
    assert phone.evaluate("said") == [
        "Round 1: 2 sets.",
        "Ann starts.",
        "Bo is the Head",
        "Round 2: 1 set, 1 run.",
        "Bo starts.",
        "Cy is eliminated.",
    ]
