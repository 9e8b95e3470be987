import pytest
from playwright.sync_api import expect

from rules.game.events import Entry, ScoreEntered
from rules.game.scores import Score
from tests.browser.phones import tap
from tests.browser.scenes import Evening
from tests.browser.scenes.scoring import rumino_hand

FAMILY = ("Grandma", "Grandpa", "Uncle Joe", "Uncle Jim", "Auntie Sue", "Auntie Pam", "Mia")
PLACES = """() => [...document.querySelectorAll("#pad > .tools, .panes, #pad > .primary")]
    .filter((each) => each.checkVisibility())
    .map((each) => [each.offsetTop, each.offsetHeight])"""
CLIPPED = """(selector) => [...document.querySelectorAll(selector)]
    .filter((each) => each.scrollHeight > each.clientHeight + 1
        || each.scrollWidth > each.clientWidth)
    .map((each) => each.textContent)"""


@pytest.mark.unused_phones
@pytest.mark.parametrize(
    ("width", "height", "text"),
    [(390, 720, 100), (360, 600, 100), (320, 640, 100), (360, 600, 200)],
)
def test_the_keys_never_move_and_no_message_hides_a_score(new_phone, new_game, width, height, text):
    page = new_phone(viewport={"width": width, "height": height})
    game = new_game(players=(*FAMILY, "Christopher"))
    page.goto(game.play_link)
    page.evaluate(f"document.documentElement.style.fontSize = '{text}%'")
    tap(page, "Score round")
    places = page.evaluate(PLACES)

    def after(*names, says):
        tap(page, *names)
        expect(page.locator("#notes")).to_contain_text(says)
        assert page.evaluate(PLACES) == places
        assert page.evaluate(CLIPPED, "#scoring button") == []
        if text == 100:
            assert page.evaluate(CLIPPED, "#seats, #notes, #scores") == []
            assert page.evaluate("document.documentElement.scrollHeight") == height

    after("Save round", says="Still to score")
    after("Went out", 120, says="eliminated")
    after("Other", 7, "Enter", says="not a usual score")
    after("Count cards", "king", "Done", "Tap a total", says="eliminated")
    game.do(ScoreEntered(1, Entry(3, Score(35))))
    after(says="Another phone has just entered “35”.")
    after(40, says="Which is right?")
    page.context.set_offline(True)
    after("Use 40", says="Not saved yet")


def test_on_a_tablet_the_keys_fill_the_screen_under_the_prompt(new_phone, new_game):
    page = new_phone(viewport={"width": 1024, "height": 720})
    page.goto(new_game(players=FAMILY).play_link + "#score-1")
    expect(page.locator("#pad")).to_be_visible()
    prompt, pad = (page.locator(part).bounding_box() for part in ("#prompt", "#pad"))
    assert prompt["x"] == pad["x"]
    assert prompt["y"] + prompt["height"] <= pad["y"]
    assert pad["width"] > 600
    assert 700 < pad["y"] + pad["height"] <= 720


@pytest.mark.unused_phones
def test_the_screen_opens_with_the_picked_name_in_sight(new_phone, new_game):
    page = new_phone(viewport={"width": 320, "height": 480})
    game = new_game(players=12).do(*(ScoreEntered(1, Entry(seat, Score(5))) for seat in range(11)))
    page.clock.install()
    page.goto(game.play_link)
    # By then the table has drawn the screen ahead of the tap.
    page.clock.run_for(500)
    tap(page, "Score round")
    expect(page.locator("#seats [aria-pressed=true]")).to_be_in_viewport(ratio=0.9)
    assert page.locator("#seats").evaluate("(seats) => seats.scrollTop") > 0


@pytest.mark.parametrize("height", [600, 720, 850])
def test_a_whole_hand_covers_no_key_and_the_names_come_back(new_phone, new_game, height):
    phone = new_phone(viewport={"width": 390, "height": height})
    rumino_hand(Evening(phone, new_game, FAMILY[:5]))
    hand = phone.locator("#prompt").bounding_box()
    assert hand["y"] + hand["height"] <= phone.locator("#pad").bounding_box()["y"]
    tap(phone, "Done", "Tap a total")
    expect(phone.locator("#seats")).to_be_visible()


def test_a_whole_hand_that_is_opened_again_says_whose_it_is_on_a_low_screen(new_phone, new_game):
    phone = new_phone(viewport={"width": 320, "height": 600})
    rumino_hand(Evening(phone, new_game, FAMILY[:5]))
    tap(phone, "Done", "Tap a total", "Grandma", "All 7 cards")
    expect(phone.locator("#done")).to_be_hidden()
    expect(phone.get_by_role("heading", name="Grandma holds")).to_be_in_viewport(ratio=1)
