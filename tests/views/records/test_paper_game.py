import pytest

from models.records.past_games import every_game
from rules.errors import Unreadable
from rules.variants.games import RUMINO
from tests.support.games import started
from tests.support.record_book import (
    CHRISTMAS_EVE,
    exported,
    import_file,
    new_household,
    player,
    put,
    put_paper,
)

ROWS = (("Ann", "40", ""), ("Bo", "95", "1"), ("Cy", "−10", ""))


def typed(rows=ROWS, **changes):
    cells = {
        f"rows-{number}-{column}": text
        for number, row in enumerate(rows)
        for column, text in zip(("player", "total", "place"), row, strict=True)
    }
    return {"day": "2019-12-31", "game": "rumino", **cells, **changes}


@pytest.fixture
def form(owner, table):
    return owner.get("/menu").follow("Add a game from paper")


@pytest.fixture
def summary(form):
    return form.press("Add game", **typed())


def test_a_game_from_paper_has_a_summary_without_a_sheet(summary):
    assert summary.texts("#occasion, #result") == [
        "Rumino · 31 December 2019",
        "Bo wins with 95 Played on paper.",
    ]
    assert summary.texts("#places li") == ["1st Bo 95", "2nd Cy −10", "3rd Ann 40"]
    assert summary.texts("#rounds, #house-rules, #undo") == []
    assert summary.follow("Print").texts("#places li") == summary.texts("#places li")


def test_a_game_from_paper_counts_like_any_other(owner, summary):
    assert owner.get("/games").texts(".about")[1] == (
        "Bo won Rumino · 31 December 2019, on paper Bo 95 Cy −10 Ann 40"
    )
    assert owner.get("/league?season=2019").texts(".leader") == ["1 Bo 1 1 100.0%"]
    assert owner.get("/players").follow("Bo").texts("#overall h2") == ["Won 1 of 1"]
    assert owner.get("/household/games.csv").response.text.splitlines()[1] == (
        '1,"2019-12-31","","Rumino","finished","Bo",1,1,95,0,0,0,0'
    )
    assert summary.follow("Download CSV").response.text.splitlines()[1:] == [
        '"Total",40,95,-10,"",""',
        '"Place",3,1,2,"",""',
    ]


def test_a_double_tap_adds_one_game(owner, form):
    assert form.press("Add game", **typed()).path == form.press("Add game", **typed()).path
    assert len(owner.get("/games?game=rumino").texts(".game")) == 1


@pytest.mark.parametrize(
    ("field", "text", "message"),
    [
        ("day", "", "Choose a day"),
        ("day", "2019-02-30", "is not a date"),
        ("day", "2999-01-01", "up to today"),
        ("day", "0019-01-01", "from 1970"),
        ("rows-1-player", "ANN", "already in this game"),
        ("rows-1-player", "", "Type a name"),
        ("rows-2-total", "", "total"),
        ("rows-2-total", "4o", "not a whole number"),
        ("rows-2-total", "20000", "19,999"),
        ("rows-1-place", "4", "Nobody can be in place 4"),
    ],
)
def test_a_fault_stands_beside_its_field_and_nothing_typed_is_lost(form, field, text, message):
    page = form.press("Add game", **typed(**{field: text}))
    assert (page.status, page.value(field), page.value("rows-0-total")) == (422, text, "40")
    assert message in page.texts(f"#{field}-error")[0]


def test_the_game_must_be_chosen_and_suit_the_number_of_players(form):
    assert form.press("Add game", **typed(game=[])).texts(".error") == ["Choose which game it was."]
    assert "for 3 to 12" in form.press("Add game", **typed(ROWS[:2], game="knockout")).text


def test_everything_can_be_corrected(owner, summary):
    rows = (("Ann", "40", ""), ("Bob", "95", ""), ("Cy", "50", ""), ("Ed", "60", ""))
    form = summary.follow("Correct")
    for _ in range(2):
        page = form.press("Save", **typed(rows, day="2020-01-01", game="luminese"))
        assert page.texts("#occasion") == ["Luminese Rummy · 1 January 2020"]
    league = owner.get("/league?game=luminese")
    assert league.texts("option") == ["All time", "Winter 2019–20", "2020"]
    assert league.texts("tbody bdi") == ["Ann", "Cy", "Ed", "Bob"]


def test_a_correction_shows_the_places_that_were_typed_and_no_others(form):
    rows = (("Ann", "40", ""), ("Bo", "50", ""), ("Cy", "130", "3"), ("Dee", "100", "4"))
    page = form.press("Add game", **typed(rows, game="knockout")).follow("Correct")
    assert [page.value(f"rows-{seat}-place") for seat in range(4)] == ["", "", "3", "4"]
    assert page.press("Save", **{"rows-0-total": "60"}).texts("h1") == ["Bo wins with 50"]


def test_a_known_player_keeps_their_spelling_and_a_new_one_can_be_respelt(
    owner, store, table, form
):
    put_paper(store, table.household, {"Zoë": 1, "Bo": 2}, day="2000-01-01")
    page = form.press("Add game", **typed((("zoë", "1", ""), ("max", "2", ""))))
    page = page.follow("Correct").press("Save", **{"rows-0-player": "ZOË", "rows-1-player": "Max"})
    assert page.texts("#places bdi") == ["Zoë", "Max"]
    assert set(owner.get("/league").texts("tbody bdi")) == {"Zoë", "Max", "Bo"}


@pytest.mark.parametrize(("zone", "status"), [("Asia/Tokyo", 200), ("America/Chicago", 422)])
def test_today_is_the_day_on_the_phone(form, monkeypatch, zone, status):
    monkeypatch.setattr("views.records.paper_form.now", lambda: CHRISTMAS_EVE)
    assert form.press("Add game", **typed(day="2025-12-25", time_zone=zone)).status == status


def test_the_same_result_twice_is_questioned(owner, summary):
    asked = summary.follow("Add another").press("Add game", **typed(ROWS[::-1]))
    assert "Did you play it twice?" in asked.text
    assert len(owner.get("/games?game=rumino").texts(".game")) == 1
    assert asked.press("Yes, add it again").path == asked.press("Yes, add it again").path
    assert len(owner.get("/games?game=rumino").texts(".game")) == 2


def test_add_another_keeps_the_game_the_date_and_the_names(summary):
    form = summary.follow("Add another")
    assert (form.value("rows-1-total"), form.value("rows-1-place")) == ("", "")
    page = form.press("Add game", **{f"rows-{seat}-total": str(seat) for seat in range(3)})
    assert page.texts("#occasion") == summary.texts("#occasion")
    assert page.texts("#places li") == ["1st Ann 0", "2nd Bo 1", "3rd Cy 2"]


def test_a_stale_correction_is_shown_the_newer_result_first(summary):
    mine, theirs = summary.follow("Correct"), summary.follow("Correct")
    theirs.press("Save", **{"rows-0-total": "45"})
    slip = mine.press("Save", **{"rows-2-total": "x"})
    warned = slip.press("Save", **{"rows-2-total": "7"})
    assert "Ann 3rd (45)" in warned.text
    assert warned.press("Save").texts("#places .total") == ["95", "7", "40"]


def test_it_cannot_be_reopened_undone_or_played_again(owner, summary):
    link = summary.path.removesuffix("/summary")
    for path in ("/reopen", "/undo", "/again", "/stop"):
        page = owner.post(link + path, {"target": 2})
        assert (page.path, page.texts("h1")) == (summary.path, ["Bo wins with 95"])


def test_a_guest_who_corrects_sees_no_other_names(guest, summary):
    page = guest.get(summary.path).follow("Correct")
    assert (page.value("rows-1-place"), page.texts("datalist option")) == ("1", [])


def test_a_new_game_keeps_the_house_rules_of_the_last_one_played_here(owner, store, table):
    put_paper(store, table.household, {"Ann": 1, "Bo": 2}, day="2999-01-01")
    assert owner.get("/").first("[name=game][checked]")["value"] == "knockout"


def test_a_corrected_and_renamed_game_comes_through_export_and_import(owner, store, table, summary):
    summary.follow("Correct").press("Save", day="2018-05-05", game="luminese")
    bo = player(store.database, table.household, "Bo")
    owner.get(f"/players/{bo.id}/rename").press("Rename", name="B")
    other, plain = new_household(store.database), exported(store.database, table.household)
    for _ in range(2):
        import_file(store, other, plain)
    (here, _), (there, _) = (every_game(store.database, h.id) for h in (table.household, other))
    assert (there.players, there.winners[0].name) == (here.players, "B")
    assert (there.row.started_at, there.row.kind) == (here.row.started_at, "luminese")
    assert exported(store.database, other) == plain


@pytest.mark.parametrize(
    "change",
    [
        {"day": "2019-02-30"}, {"day": "0001-01-01"}, {"game": "snap"}, {"totals": [1]},
        {"places": [1, 1, 2]}, {"totals": [1, 2, 10**12]}, {"names": ["A", "a", "B"]},
    ],
)  # fmt: skip
def test_a_file_with_an_impossible_result_is_refused(store, table, summary, change):
    plain = exported(store.database, table.household)
    plain["games"][0]["events"][1].update(change)
    with pytest.raises(Unreadable, match="Game 1, event 2"):
        import_file(store, table.household, plain)


def test_a_file_cannot_reopen_a_game_from_paper(store, table, summary):
    plain = exported(store.database, table.household)
    plain["games"][0]["events"].append({"at": 0, "type": "Reopened"})
    with pytest.raises(Unreadable, match="event 3: This game was played on paper"):
        import_file(store, table.household, plain)


def test_a_game_that_was_played_here_has_no_result_to_type(owner, store, table):
    game = put(store, table.household, [started(RUMINO, ["Ann", "Bo"])])
    assert "score sheet" in owner.post(game.play_link + "/result", typed()).texts(".bad")[0]
    assert game.log.event_count == 1
