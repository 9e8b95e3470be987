"""Downloads, and importing on the page."""

from io import BytesIO

import pytest

from rules.variants.games import RUMINO
from tests.support.games import started
from tests.support.record_book import FIRST_EXPORT, GIN, new_household, put, short_game
from tests.support.rows import everything
from views.household import importing, uploads

FILE = FIRST_EXPORT.read_bytes()


def upload(phone, content):
    return phone.get("/menu").follow("Import").press("Import", file=(BytesIO(content), "a.json"))


def test_a_watcher_can_download_the_sheet_under_a_plain_name(guest, store, table):
    game = put(store, table.household, short_game({'Zoë"\\': GIN, "Bo": 5}, RUMINO))
    response = guest.get(f"{game.watch_link}/scores.csv").response
    disposition = "attachment; filename=baashek-rumino-2025-12-24-1930.csv"
    assert response.headers["Content-Disposition"] == disposition
    assert '"Total",-10,5' in response.text


def test_the_csv_of_all_games_has_a_row_for_each_player_of_this_household(owner, store, new_game):
    new_game(household=new_household(store.database))
    upload(owner, FILE.replace(b'"Bo"', b'"=1+1"'))
    lines = owner.get("/household").follow("Download CSV").response.text.splitlines()
    assert len(lines) == 1 + 5 + 2 + 2
    assert lines[6] == '2,"2025-12-24","16:30","Rumino","finished","\'=1+1",1,1,27,3,2,0,1'
    assert lines[8] == '3,"2025-12-25","20:30","Rumino","playing","Ann","","",0,0,0,0,0'


def test_a_stranger_who_imports_an_export_gets_a_household_with_its_games(
    owner, stranger, store, table
):
    put(store, table.household, [started(RUMINO, ["Zoë", "李明"])])
    page = upload(stranger, owner.get("/household").follow("Export").response.data)
    assert page.texts("#notices") == ["Added 2 games."]
    assert page.texts(".about") == owner.get("/games").texts(".about")
    assert table.row.play_key not in page.response.text


def test_importing_again_says_that_the_games_are_here(owner):
    upload(owner, FILE)
    assert upload(owner, FILE).texts("#notices") == ["You already had 4 games."]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        pytest.param(b"{<b>", "not JSON", id="not JSON"),
        pytest.param(FILE.replace(b":45", b":45000"), "Game 3, event 4: “points”", id="huge"),
        pytest.param(FILE.replace(b"Gran", b"\\ud800"), "Player 3: “name”", id="surrogate"),
    ],
)
def test_a_bad_file_is_refused_beside_the_field_and_creates_nothing(
    stranger, store, content, cause
):
    before = everything(store.database)
    page = upload(stranger, content)
    assert page.status == 422
    assert cause in page.texts("#file-error")[0]
    assert everything(store.database) == before


def test_importing_needs_a_file(owner):
    assert owner.get("/import").press("Import").texts("#file-error") == [
        "Choose a file, or paste some cells."
    ]


def test_a_file_may_be_larger_than_a_form_up_to_its_own_limit(owner, monkeypatch):
    monkeypatch.setattr(uploads, "MAX_FILE_BYTES", 2**20)
    assert upload(owner, FILE.ljust(2**17)).status == 200
    too_large = owner.send("POST", "/import", data=b" " * 2**21, content_type="multipart/form-data")
    assert too_large.status == 413
    assert "at most 1 MB" in too_large.text


@pytest.fixture
def large(monkeypatch):
    monkeypatch.setattr(importing, "WATCHED_FROM_BYTES", 0)


def test_a_large_file_shows_its_progress_and_gives_a_stranger_its_games(stranger, large):
    page = upload(stranger, FILE)
    steps = [f"Checked {done} of 4 games" for done in (1, 2, 3, 4)]
    steps += ["Saved 0 of 4 games", "Saved 4 of 4 games"]
    assert page.texts("label > :first-child") == steps
    assert page.texts("#outcome") == ["Added 4 games."]
    assert len(page.follow("Past games").texts(".about")) == 3


def test_a_fault_late_in_a_large_file_is_told_and_nothing_is_imported(owner, store, large):
    before = everything(store.database)
    page = upload(owner, FILE.replace(b":45", b":45000"))
    assert page.texts("#outcome")[0].startswith("Nothing was imported. Game 3, event 4")
    assert page.follow("Import again").has_button("Import")
    assert everything(store.database) == before


@pytest.mark.parametrize(("last_seen", "games"), [(b"Checked", 0), (b"Saved", 4)])
def test_closing_the_page_imports_all_or_nothing(owner, store, large, last_seen, games):
    form = {"csrf_token": owner.token, "file": (BytesIO(FILE), "a.json")}
    with owner.client.post("/import", data=form, headers={"Accept-Encoding": "gzip"}) as response:
        assert any(last_seen in piece for piece in response.iter_encoded())
    assert len(everything(store.database)["game"]) == games
