"""What comes out of the printer, read back from Chromium's PDFs."""

from io import BytesIO

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from rules.variants.games import GAMES, LUMINESE, MORE_GAMES
from tests.browser.phones import NO_DIALOG, tap
from tests.support.evenings import SCRIPTS, full_evening, long_names, long_rumino, untidy_rumino
from tests.support.stored import WHOLE_GAME

PAGE_SIZES = ("A4", "Letter")
FAMILY = (
    *("Grandma", "Grandpa", "Christopher", "Uncle Joe", "Uncle Jim", "Auntie Sue", "Auntie Pam"),
    *("Mia", "Maximilianus", "Wilhelmina", "Mohammed", "WOLFGANGMAUS"),
)
A4_LESS_MARGINS = {"width": 695, "height": 900}
SPILLING = "parts => parts.filter(part => part.scrollWidth > part.clientWidth + 1).length"


def printed(page, size="A4"):
    return PdfReader(BytesIO(page.pdf(format=size, display_header_footer=True))).pages


def page_counts(page):
    return [len(printed(page, size)) for size in PAGE_SIZES]


def as_on_paper(page):
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    page.emulate_media(media="print")


def letters(pages):
    return "".join("".join(sheet.extract_text().split()) for sheet in pages)


def points(page, selector):
    """The smallest type in print, among the parts that have text of their own."""
    as_on_paper(page)
    pixels = page.locator(selector).evaluate_all(
        """parts => parts
        .filter(part => part.checkVisibility())
        .filter(part => [...part.childNodes].some(node => node.data?.trim()))
        .map(part => parseFloat(getComputedStyle(part).fontSize))"""
    )
    return round(min(pixels) * 0.75, 1)


def colours(sheet):
    operations = sheet.get_contents().operations
    return {tuple(values) for values, operator in operations if operator in (b"rg", b"RG")}


@pytest.mark.parametrize("script", SCRIPTS)
@pytest.mark.parametrize("players", [3, 8])
def test_a_full_evening_prints_on_one_page(phone, new_game, players, script):
    table = full_evening(new_game, long_names(players, script), script)
    # Chromium makes no PDF while its print dialog is open.
    phone.add_init_script(NO_DIALOG)
    phone.goto(f"{table.play_link}/summary")
    assert page_counts(phone) == [1, 1]
    phone.goto(f"{table.watch_link}/summary/print")
    assert len(printed(phone, "Letter")) == 1


@pytest.mark.parametrize(
    ("players", "rounds", "size"),
    [(2, 3, 16), (4, 7, 16), (4, 22, 10), (4, 40, 9), (7, 20, 10), (10, 20, 8)],
)
def test_a_game_fills_one_page_with_the_largest_figures(phone, new_game, players, rounds, size):
    phone.goto(long_rumino(new_game, FAMILY[:players], rounds).play_link)
    assert page_counts(phone) == [1, 1]
    assert points(phone, ".points") >= size


@pytest.mark.parametrize(
    ("players", "rounds", "script", "moves"),
    [(4, 40, "latin", 10), (4, 40, "arabic", 10), (10, 20, "latin", 11), (10, 20, "arabic", 11)],
)
def test_the_longest_untidy_games_print_legibly_on_one_page(
    new_phone, new_game, players, rounds, script, moves
):
    phone = new_phone(viewport=A4_LESS_MARGINS)
    phone.goto(untidy_rumino(new_game, long_names(players, script), rounds, script).play_link)
    assert phone.locator("tr.move").count() == moves
    assert page_counts(phone) == [1, 1]
    assert points(phone, "main :not(.mark, .dealt)") >= 7
    assert points(phone, ".mark, .dealt") >= 6
    assert phone.locator("html, .cell, th").evaluate_all(SPILLING) == 0


def test_without_scripts_an_evening_prints_on_one_page_at_a_fixed_size(new_phone, new_game):
    phone = new_phone(java_script_enabled=False)
    phone.goto(new_game(LUMINESE, FAMILY[:8], [[5] * 8] * 7).play_link)
    assert page_counts(phone) == [1, 1]
    assert points(phone, ".points") == 10


def test_a_summary_is_fitted_only_for_printing_and_again_after_news(phone, new_game):
    table = new_game(rounds=WHOLE_GAME[:2])
    phone.goto(f"{table.play_link}/summary")
    for number in (3, 4):
        expect(phone.locator("#progress")).to_contain_text(f"round {number}")
        expect(phone.locator("main")).not_to_contain_class("fitted")
        printed(phone)
        expect(phone.locator("main")).to_contain_class("fitted")
        table.play(WHOLE_GAME[number - 1])


def test_a_summary_is_fitted_again_when_the_font_has_come(phone, new_game):
    phone.goto(new_game(rounds=WHOLE_GAME).play_link)
    phone.locator("main").evaluate(
        """async main => {
          await document.fonts.ready;
          main.className = "summary fitted figures-7";
          const late = new FontFace("Late", `url(${document.querySelector("[as=font]").href})`);
          document.fonts.add(late);
          await late.load();
        }"""
    )
    expect(phone.locator("main")).not_to_contain_class("figures-7")
    expect(phone.locator("main")).to_contain_class("fitted")


def test_a_line_and_a_gap_part_each_score_from_its_running_total(new_phone, new_game):
    phone = new_phone(viewport=A4_LESS_MARGINS)
    phone.goto(long_rumino(new_game, 10, 20).play_link)
    as_on_paper(phone)
    expect(phone.locator(".cell small").first).to_have_css("border-left-style", "dotted")
    gaps = phone.locator(".cell small").evaluate_all(
        """totals => totals.map(total => {
          const box = part => {
            const range = new Range();
            range.selectNode(part.lastChild);
            return range.getBoundingClientRect();
          };
          return box(total).left - box(total.previousElementSibling).right;
        })"""
    )
    assert min(gaps) >= 5  # Pixels, about the width of a digit at 7 points.


@pytest.mark.parametrize(
    ("players", "path"), [(4, "/summary"), (8, "/summary"), (12, "/summary"), (12, "/sheet")]
)
def test_names_of_twelve_letters_head_the_sheet_unbroken(new_phone, new_game, players, path):
    phone = new_phone(viewport=A4_LESS_MARGINS)
    phone.goto(new_game(LUMINESE, FAMILY[:players], [[5] * players] * 7).play_link + path)
    as_on_paper(phone)
    lines = phone.locator("thead bdi").evaluate_all(
        """names => Object.fromEntries(names.map(name => {
          const range = new Range();
          range.selectNodeContents(name);
          return [name.textContent, range.getClientRects().length];
        }))"""
    )
    assert [name for name in FAMILY[:players] if lines[name] > len(name.split())] == []
    assert phone.locator("html, th").evaluate_all(SPILLING) == 0


def test_eight_joint_winners_with_long_names_print_on_one_page(phone, new_game):
    phone.goto(new_game(LUMINESE, long_names(8), [[5] * 8] * 7).play_link)
    assert page_counts(phone) == [1, 1]


def test_the_page_holds_the_result_the_sheet_and_the_story(phone, new_game):
    phone.goto(new_game(rounds=WHOLE_GAME).play_link)
    text = letters(printed(phone))
    wanted = ["Annwinswith90", "Total9095120115", "Heaviesthand", "D★090"]
    assert [words for words in wanted if words not in text] == []
    assert "Playagain" not in text


def test_a_game_in_progress_prints_on_one_page(phone, new_game):
    phone.goto(new_game(rounds=WHOLE_GAME[:2]).play_link + "/summary")
    assert page_counts(phone) == [1, 1]
    assert "Stillbeingplayed" in letters(printed(phone))


def test_the_printed_sheet_asks_for_no_tap(phone, new_game):
    phone.goto(new_game(rounds=WHOLE_GAME[:2]).play_link + "/sheet")
    assert phone.get_by_text("Tap a score").is_visible()
    text = letters(printed(phone))
    assert ("Annleads" in text, "Tapascore" in text) == (True, False)


def test_a_dark_phone_prints_in_black_and_white(new_phone, new_game):
    phone = new_phone(color_scheme="dark")
    phone.goto(full_evening(new_game, long_names(8)).play_link)
    [sheet] = printed(phone)
    assert (0, 0, 0) in colours(sheet)
    assert all(red == green == blue for red, green, blue in colours(sheet))


def test_nothing_of_twelve_players_is_cut_off(new_phone, new_game):
    table = full_evening(new_game, long_names(12))
    phone = new_phone(viewport=A4_LESS_MARGINS)
    phone.goto(table.play_link)
    totals = "".join(str(table.game.total(seat)) for seat in table.game.order)
    assert f"Total{totals}" in letters(printed(phone))
    as_on_paper(phone)
    assert phone.locator("html, .sheet-frame, .cell, th").evaluate_all(SPILLING) == 0


def test_a_long_rumino_game_runs_on_under_its_header(phone, new_game):
    phone.goto(long_rumino(new_game, rounds=80).play_link)
    pages = printed(phone)
    assert ["RoundAnnBoCyDi" in letters([sheet]) for sheet in pages] == [True, True]


@pytest.mark.parametrize("scripts", [True, False])
@pytest.mark.parametrize("path", ["/summary", "/sheet", "/rules"])
def test_no_address_that_can_write_is_printed(new_phone, new_game, path, scripts):
    table = new_game(rounds=WHOLE_GAME)
    phone = new_phone(java_script_enabled=scripts)
    phone.goto(table.play_link + path)
    pages = printed(phone)
    assert "/g/" not in letters(pages)
    assert not any(sheet.get("/Annots") for sheet in pages)


def test_print_opens_the_dialog_under_the_watch_link_and_back_returns_to_play(phone, new_game):
    table = new_game(rounds=WHOLE_GAME)
    phone.add_init_script(NO_DIALOG)
    phone.goto(table.play_link)
    tap(phone, "Print")
    expect(phone.locator("body")).to_have_attribute(
        "data-printed", f"{table.watch_link}/summary/print"
    )
    tap(phone, "Back")
    expect(phone).to_have_url(f"{table.play_link}/summary")


@pytest.mark.parametrize(
    "path",
    [
        *(f"sheet/{game}?players={players}" for game in GAMES for players in (6, 12)),
        *("rules", "rules?faces=luminese"),
        *(f"rules?game={game}" for game in MORE_GAMES),
    ],
)
def test_a_printout_for_the_table_fits_on_one_page(phone, path):
    phone.goto(f"/printouts/{path}")
    assert page_counts(phone) == [1, 1]
