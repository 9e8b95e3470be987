"""Where Firefox and WebKit differ from Chromium."""

from functools import partial
from io import BytesIO

import pytest
from pypdf import PdfReader

from tests.support.evenings import long_names, untidy_rumino
from tests.support.stored import stored_game

NOTE_BANNERS = """new MutationObserver(() => {
      sessionStorage.banners = document.getElementById("trouble").textContent;
    }).observe(document.getElementById("trouble"), { childList: true });
    sessionStorage.banners = "";"""


@pytest.mark.parametrize("browser", ["firefox"], indirect=True)
def test_a_touch_that_scrolls_enters_nothing(phone, store):
    phone.open(stored_game(store).play_link)
    phone.tap("Score round")
    phone.run("document.body.style.paddingBottom = '40px'")
    phone.slide(20, down=-25)
    phone.tap("Count cards")
    phone.slide("king", down=25)
    phone.tap("ace")
    phone.expect(".sum", "Cards: 1 · 15")
    phone.expect("#seats b", "…", "–", "–", "–")


@pytest.mark.parametrize("browser", ["firefox"], indirect=True)
def test_a_touch_that_scrolls_picks_no_card_to_go_down_with(phone, store):
    phone.open(stored_game(store).play_link + "/go-down")
    phone.slide("king of hearts", down=-25)
    phone.tap("7 of clubs")
    phone.expect("#held .card", "7")


@pytest.mark.parametrize("browser", ["firefox"], indirect=True)
def test_a_long_game_prints_on_one_page(phone, store):
    game = untidy_rumino(partial(stored_game, store), long_names(4), 40, "latin")
    phone.open(game.play_link)
    (sheet,) = PdfReader(BytesIO(phone.pdf())).pages
    assert "agreed rounds" in sheet.extract_text()


def test_a_poll_that_is_cut_off_raises_no_banner_while_baashek_answers(phone, store):
    phone.open(stored_game(store).play_link)
    phone.run(NOTE_BANNERS)
    # WebKit fails a poll in just this way when a link is followed.
    phone.run("""const real = fetch;
        window.fetch = (address, options) => {
          if (!String(address).includes("?v=")) return real(address, options);
          window.cutOff = (window.cutOff ?? 0) + 1;
          return Promise.reject(new TypeError("Load failed"));
        }""")
    phone.wait_until(lambda: phone.run("return window.cutOff > 1"), "two polls")
    phone.tap("Menu")
    phone.expect("h1", "Menu")
    assert phone.run("return sessionStorage.banners") == ""


@pytest.mark.parametrize("browser", ["webkit"], indirect=True)
def test_the_screen_stays_awake_from_the_first_tap_and_between_rounds(phone, server, store):
    # On loopback, since only a secure context has wake locks.
    phone.visit(server.url + stored_game(store).play_link)
    phone.expect_wake_lock("refused")
    phone.tap("Score round")
    phone.expect_wake_lock("held")
    phone.tap(15, "Went out", 70, 20, "Save round")
    phone.expect(".total", "total 15", "total 0", "total 70", "total 20")
    phone.expect_wake_lock("held")
