from rules.game.events import HeadPassed, Left, Redone, RenamedEverywhere, Returned, Undone
from rules.variants.games import RUMINO
from tests.support.phone import HTMX
from tests.support.stored import WHOLE_GAME


def test_the_table_shows_the_round_the_contract_the_deal_and_the_totals(guest, new_game):
    page = guest.get(new_game(rounds=WHOLE_GAME[:2]).play_link)
    assert page.texts("h1") == ["Round 3 of 7"]
    assert page.texts("#contract, .deal") == ["2 runs", "2 Schetzye · Bo deals 9"]
    assert page.texts(".aim") == ["Lowest wins Eliminated at 100"]
    assert page.texts("#seat-0") == ["Ann leads you last round +20 total 20"]


def test_only_those_near_the_limit_are_told_how_near(guest, new_game):
    page = guest.get(new_game(rounds=[(0, 65, 70, 85)]).play_link)
    assert page.texts(".totals .near") == ["only 30 left", "only 15 left"]


def test_the_board_is_ranked_and_equals_share_the_lead(guest, new_game):
    page = guest.get(new_game(rounds=[(30, 5, 45, 5)]).watch_link)
    assert page.texts(".totals bdi") == ["Bo", "Di", "Ann", "Cy"]
    assert page.texts(".totals li:has(.icon) bdi") == ["Bo", "Di"]


def test_the_menu_leads_with_mending(guest, table):
    assert guest.get(table.play_link).follow("Menu").texts("h2")[0] == "Mend something"


def test_until_someone_taps_the_head_is_said_to_start(guest, table):
    page = guest.get(table.play_link)
    assert page.texts(".head-name") == ["Ann starts"]
    page = page.press("Next Head")
    assert (page.texts(".head-name"), "then Cy" in page.text) == (["Bo"], True)


def test_two_phones_passing_one_turn_move_the_head_once(guest, owner, table):
    pages = [phone.get(table.play_link) for phone in (guest, owner)]
    assert [page.press("Next Head").texts(".head-name") for page in pages] == [["Bo"], ["Bo"]]


def test_the_head_can_be_set_only_to_someone_still_in(guest, new_game):
    page = guest.get(new_game(rounds=WHOLE_GAME[:3]).play_link).follow("Change")
    assert page.texts("button") == ["Ann", "Bo", "Cy"]
    assert page.press("Cy").texts(".head-name") == ["Cy"]


def test_rumino_passes_the_turn_and_shows_a_negative_total(guest, new_game):
    page = guest.get(new_game(RUMINO, 2, [(-10, 5)]).play_link)
    assert page.has_button("Next player")
    assert page.texts("#seat-0 .total") == ["total −10"]


def test_a_finished_game_opens_on_its_summary_and_undo_takes_back_its_end(guest, new_game):
    page = guest.get(new_game(rounds=WHOLE_GAME).play_link)
    assert page.path.endswith("/summary")
    page = page.press("Undo")
    assert (page.texts("h1"), page.texts("#notices")) == (
        ["Round 7 of 7"],
        ["Undone: Round 7 was saved."],
    )
    assert page.has_button("Undo: Bo scored 15 in round 7.")
    assert "Ann wins with 90" in page.press("Redo: Round 7 was saved.").text


def test_an_undo_that_is_out_of_date_says_so_and_does_nothing(guest, table):
    page = guest.get(table.do(HeadPassed(1, 0)).play_link)
    table.do(HeadPassed(1, 1))
    assert "Something newer has happened" in page.press("Undo").text
    assert table.game.head == 2


def test_a_poll_is_empty_until_the_game_moves_and_then_holds_only_the_table(guest, table):
    poll = guest.get(table.play_link).first("main")["hx-get"]
    assert guest.get(poll, headers=HTMX).is_nothing_new
    table.do(HeadPassed(1, 0))
    page = guest.get(poll, headers=HTMX)
    assert (page.texts(".head-name"), page.select("head")) == (["Bo"], [])


def test_the_sheet_shows_the_contracts_to_come(guest, new_game):
    page = guest.get(new_game(rounds=WHOLE_GAME[:2]).play_link).follow("Sheet")
    assert len(page.texts(".to-come")) == 5


def test_someone_who_left_came_back_in_the_same_words_everywhere(guest, table):
    table.do(Left(1)).play((0, None, 5, 5)).do(Returned(1))
    for path in ("/sheet", "/log", "/scores.csv"):
        text = guest.get(table.play_link + path).response.text
        assert ("came back" in text, "returned" in text) == (True, False)


def test_the_log_keeps_what_was_undone_and_the_names_of_the_time(guest, table):
    table.do(HeadPassed(1, 0), Undone(2), Redone(2), Undone(2), HeadPassed(1, 0))
    table.do(RenamedEverywhere(1, "Bob"), Undone(6))
    lines = [line[6:] for line in guest.get(table.play_link + "/log").texts(".log li")]
    assert lines[0] == "Undone: The turn passed to Bob."
    assert lines[2:-1] == [
        "The turn passed to Bo.",
        "Undone: The turn passed to Bo.",
        "Redone: The turn passed to Bo.",
        "Undone: The turn passed to Bo.",
        "The turn passed to Bo.",
    ]


def test_the_log_tells_what_happened_newest_first_and_in_pages(guest, table):
    table.do(*(HeadPassed(1, turn) for turn in range(200)))
    page = guest.get(table.play_link).press("Undo").follow("Menu").follow("Log")
    assert page.texts(".log li")[0].endswith("Undone: The turn passed to Ann.")
    earlier = [line[6:] for line in page.follow("Earlier").texts(".log li")]
    assert earlier == [
        "The turn passed to Bo.",
        "Ann, Bo, Cy and Di began a game of Luminese Knockout.",
    ]
