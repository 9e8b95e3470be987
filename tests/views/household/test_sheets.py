"""Games from a spreadsheet, from the file to the record book."""

import csv
import json
import zipfile
from datetime import date
from io import BytesIO

import openpyxl
import pytest

from models.households.players import all_players, rename_player
from models.sheets.cells import MOST_BYTES, MOST_ROWS, MOST_UNPACKED
from rules.variants.games import RUMINO
from tests.support.serving import DATA
from tests.support.stored import WHOLE_GAME

SHEETS = DATA / "sheets"
TWELVE = [json.loads(line) for line in (SHEETS / "games.jsonl").read_text("utf-8").splitlines()]
A_ROW_A_GAME = (SHEETS / "a-row-a-game.csv").read_bytes()


def preview(phone, content):
    if isinstance(content, str):
        return phone.get("/import").press("Import", cells=content)
    return phone.get("/import").press("Import", file=(BytesIO(content), "games"))


def book(phone):
    """What the CSV of all games says: each game's date, name, totals and winners."""
    games = {}
    text = phone.get("/household/games.csv").response.data.decode("utf-8-sig")
    for row in csv.DictReader(text.splitlines()):
        new = {"date": row["Date"], "game": row["Game"], "totals": {}, "won": []}
        game = games.setdefault(row["Number"], new)
        game["totals"][row["Player"]] = int(row["Total"])
        game["won"] += [row["Player"]] * (row["Won"] == "1")
    return list(games.values())


def results(phone):
    return [{"date": game["date"], "totals": game["totals"]} for game in book(phone)]


def workbook(**sheets):
    made, file = openpyxl.Workbook(), BytesIO()
    for name, rows in sheets.items():
        sheet = made.create_sheet(name)
        for row in rows:
            sheet.append(row)
    made.save(file)
    return file.getvalue()


@pytest.mark.parametrize("file", sorted(SHEETS.glob("*sv")), ids=lambda file: file.name)
def test_each_layout_gives_the_twelve_games_once(owner, file):
    page = preview(owner, file.read_bytes())
    assert (page.texts("#found h2"), book(owner)) == (["12 new games"], [])
    assert "Winner: Zoë" in page.texts("#found li")[0]
    assert "Added 12 games" in page.press("Add games").text
    page.press("Add games")
    assert preview(owner, A_ROW_A_GAME).texts("#found h2") == ["0 new games"]
    assert results(owner) == TWELVE


def test_a_workbook_and_pasted_cells_are_read_alike(owner, stranger):
    names = sorted({name for game in TWELVE for name in game["totals"]})
    rows = [[date.fromisoformat(game["date"]), *map(game["totals"].get, names)] for game in TWELVE]
    preview(owner, workbook(Notes=[["Bring crisps"]], Scores=[["When", *names], *rows])).press(
        "Add"
    )
    preview(stranger, A_ROW_A_GAME.decode().replace(",", "\t")).press("Add")
    assert results(owner) == results(stranger) == TWELVE


def test_every_choice_can_be_changed(owner, table):
    page = preview(owner, "Id,Date,ann,B.,Tip\n1,3/4/20,500,-20,1\n2,3/4/20,5,10,1")
    assert [page.value(f"name-{column}") for column in (0, 2, 3, 4)] == ["", "Ann", "B.", "Tip"]
    choices = {"name-3": "Bo", "name-4": "", "title": "Rummy 500", "winner": "high"}
    assert "The dates do not show this" in page.press("Add games", **choices).text
    page = page.press("Update", layout="rounds", order="month")
    page.press("Add games", **choices)
    assert book(owner)[0] == {
        "date": "2020-03-04", "game": "Rummy 500", "totals": {"Ann": 505, "Bo": -10}, "won": ["Ann"]
    }  # fmt: skip


def test_scores_under_a_word_for_round_are_not_taken_for_rounds(owner):
    rows = ["2020-01-01,80,5,40", "2020-01-02,15,60,0", "2020-01-03,45,0,25"]
    page = preview(owner, "\n".join(["Date,Mano,Ann,Bo", *rows]))
    assert "The numbers under Mano are not read" in page.text
    page.press("Add games", **{"name-1": "Mano"})
    assert results(owner)[0]["totals"] == {"Mano": 80, "Ann": 5, "Bo": 40}


def test_rounds_with_no_date_are_one_game_on_the_day_that_the_family_gives(owner):
    page = preview(owner, "Round,Ann,Bo\n1,0,15\n2,25,0\n,25,15")
    assert "Give a date" in page.press("Add games").text
    page.press("Add games", day="2019-12-24")
    assert results(owner) == [{"date": "2019-12-24", "totals": {"Ann": 25, "Bo": 15}}]


def test_rounds_that_lack_a_session_or_a_date_join_their_neighbours(owner):
    rows = [
        "1,23/4/20,1,S,80,40",
        "2,,1,C,5,5",
        ",26/7/20,,,1,2",
        ",26/7/20,,,3,4",
        "3,27/7/20,2,,7,8",
    ]
    preview(owner, "\n".join(["Id,Date,Session,Shuffle,Ann,Bo", *rows])).press("Add games")
    assert [[*game["totals"].values()] for game in book(owner)] == [[45, 85], [4, 6], [7, 8]]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("2020-01-02,1O,5", "“1O” under “Ann” is not a whole number"),
        ("2020-01-02,7.5,5", "“7.5” under “Ann”"),
        ("2020-01-02,=A1+1,5", "“=A1+1” under “Ann”"),
        ("2020-01-02,5,", "fewer than two players"),
        ("2020-01-02,5,5,5", "more scores than the header has names"),
        ("2020-01-02,50000,5", "A total is from"),
        ("2020-01-02,,", "no scores"),
        ("2999-01-02,5,5", "still to come"),
        ("March,5,5", "“March” is not a date"),
        ("2020-02-30,5,5", "is not a date"),
        ("Date,Bo,Ann\n2020-01-02,5,6", "another header"),
        ("Date,Cy,Di\n2020-01-02,5,6", "another header"),
        ("Date,Ann,Bo,Cy\n2020-01-02,5,6,7", "another header"),
    ],
)
def test_a_row_that_cannot_be_read_is_listed_by_number_and_cause(owner, row, cause):
    page = preview(owner, f"Date,Ann,Bo\n\n2020-01-01,1,2\n{row}")
    [note] = page.texts("details p")
    assert (note.startswith("Row 4."), cause in note) == (True, True), note
    assert page.texts("#found h2") == ["1 new game"]


def test_a_game_with_an_unreadable_round_is_left_out_whole(owner):
    page = preview(owner, "Game,Round,Ann,Bo\n1,1,0,5\n1,2,?,0\n2,1,0,7")
    page.press("Add games", day="2020-01-01")
    assert [game["totals"] for game in book(owner)] == [{"Ann": 0, "Bo": 7}]


@pytest.mark.parametrize(
    ("cell", "total"),
    [("−5", -5), ("(5)", -5), ("1,005", 1005), ("1.005", 1005), ("215,00", 215), ("2.15E+02", 215)],
)
def test_a_score_is_read_however_a_spreadsheet_writes_it(owner, cell, total):
    preview(owner, f"Date;Ann;Bo\n43952;{cell};0").press("Add games")
    assert results(owner) == [{"date": "2020-05-01", "totals": {"Ann": total, "Bo": 0}}]


@pytest.mark.parametrize(
    ("lines", "totals"),
    [
        ("Date,Scores,,Winner|,Ann,Bo,|DAY,1,2,Ann", [(1, 2)]),
        ("Date,Ann,,Bo,|,Score,Total,Score,Total|DAY,1,1,2,2", [(1, 2)]),
        ("[Rummy],kept by,Gran|Date,Ann,Bo|DAY,1,2", [(1, 2)]),
        ("Date,At,Ann,Ann total,Bo,Diff|DAY,19:30,1,1,2,1", [(1, 2)]),
        ("Date;Ann;Bo|Sat, Jan 4, 2020;1,0;2,0|Sat, Jan 4, 2020;3,0;4,0", [(1, 2), (3, 4)]),
        ("Notes,Date,Ann,Bo|Total disaster,DAY,1,2", [(1, 2)]),
        ("Date,Ann,Bo|DAY,1,2|,3,4", [(1, 2), (3, 4)]),
        ("Date,Ann,Bo|DAY,1,0|,0,2|,3,0|,0,4", [(4, 6)]),
        ("Date,Game,Ann,Bo|DAY,1,1,0|,,0,2|,2,5,0|,,0,6", [(1, 2), (5, 6)]),
        ("Round,Ann,Bo|DAY|1,1,0|2,0,2", [(1, 2)]),
        ("Date,Round,Ann,Bo|DAY,1,1,0|DAY,2,0,2|DAY,Total,1,2", [(1, 2)]),
        ("Date,Round,Ann,Bo|DAY,1,1,0|DAY,2,0,2|DAY,,1,2", [(1, 2)]),
        ("Date,Ann,Bo|DAY,1,0|,0,2|Total,1,2|DAY,5,0|,0,6|,1,0|,0,1", [(1, 2), (6, 7)]),
        ("Date,Round,Ann,Bo|DAY 19:00,1,1,0|DAY 19:10,2,0,2", [(1, 2)]),
        ("Date,Round,Ann,Bo|DAY,1,10,0|,2,10,25|,3,40,25|,4,40,60|,5,55,60", [(55, 60)]),
        ("Data;Partita;Mano;Ann;Bo|DAY;1;1;1;0|;;2;0;2|;;Totale;1;2", [(1, 2)]),
        ("Día;Ronda;Ann;Bo;Hora|DAY;1;1;0;21.30|;2;0;2;22.00|;Totales;1;2", [(1, 2)]),
        ("Data;Giocatore;Punti|DAY;Ann;1|DAY;Bo;2|DAY;Cy;assente", [(1, 2)]),
        ("Fecha;Partida;Jugador;Puntuación|DAY;1;Ann;1|DAY;1;Bo;2", [(1, 2)]),
        ("Date,Player,Total|DAY,Ann,1|DAY,Ann,3|DAY,Bo,2|DAY,Bo,4", [(1, 2), (3, 4)]),
    ],
)
def test_a_sheet_is_read_as_people_keep_it(owner, lines, totals):
    preview(owner, lines.replace("|", "\n").replace("DAY", "2020-01-04").encode()).press("Add")
    games = [{"date": "2020-01-04", "totals": {"Ann": ann, "Bo": bo}} for ann, bo in totals]
    assert sorted(results(owner), key=str) == games


def test_dates_are_read_in_three_languages_with_a_weekday_or_a_time(owner):
    days = {
        "4 gennaio 2020": "2020-01-04",
        "Thurs 9 Jan 2020": "2020-01-09",
        "mar 14/01/2020": "2020-01-14",
        "17/01/2020 19.30": "2020-01-17",
        "sábado, 7 de marzo de 2020": "2020-03-07",
        "March 8th, 2020": "2020-03-08",
        "Mar 9 2020": "2020-03-09",
        "1º maggio 2020": "2020-05-01",
        "5-mag-20": "2020-05-05",
        "mar 1 dic 2020": "2020-12-01",
    }
    preview(owner, "\n".join(["Data;Ann;Bo", *(f"{day};1;2" for day in days)])).press("Add")
    assert [game["date"] for game in book(owner)] == [*days.values()]


def test_the_preview_names_a_column_of_numbers_that_it_takes_for_no_player(owner):
    page = preview(owner, "Date,May,Max,Day\n2020-01-04,1,2,3")
    assert page.texts("#found > p") == ["The numbers under Day are not read as a player's."]


def test_a_game_that_only_keeps_score_keeps_who_wins_in_baasheks_own_file(owner, stranger):
    page = preview(owner, "Date,Ann,Bo\n2020-01-04,1,2")
    page.press("Add games", title="Scopa", winner="high")
    every = owner.get("/household/games.csv").response.data
    assert preview(owner, every).texts("#found h2") == ["0 new games"]
    page = preview(stranger, every).press("Add games")
    assert [(game["game"], game["won"]) for game in book(stranger)] == [("Scopa", ["Bo"])]
    page.press("Take back")
    assert ("Took back" in page.press("Take back").text, book(stranger)) == (False, [])


def test_a_winner_column_shows_that_the_highest_wins(owner):
    preview(owner, "Date,Ann,Bo,Winner\n1 May 2020,510,300,Ann").press("Add games")
    assert book(owner)[0]["won"] == ["Ann"]


def test_baasheks_own_files_double_nothing_here_and_keep_their_places_elsewhere(
    owner, stranger, new_game
):
    games = [new_game(rounds=WHOLE_GAME), new_game(RUMINO, ["=1+1", "007"], [(1, 69), (1, 40)])]
    new_game(rounds=WHOLE_GAME[:1])
    every = owner.get("/household/games.csv").response.data
    for content in (every, *(owner.get(f"{g.play_link}/scores.csv").response.data for g in games)):
        page = preview(owner, content)
        assert (page.texts("#found h2"), "Already in" in page.text) == (["0 new games"], True)
    preview(stranger, every).press("Add games")
    assert book(stranger) == book(owner)[:2]


def test_the_same_file_adds_nothing_after_a_rename_but_does_once_taken_back(owner, store, table):
    page = preview(owner, A_ROW_A_GAME).press("Add games")
    mia = next(p for p in all_players(store.database, table.household.id) if p.name == "Mia")
    rename_player(store, table.household, mia.id, "Amelia")
    assert preview(owner, A_ROW_A_GAME).texts("#found h2") == ["0 new games"]
    assert "Took back 12 games" in page.press("Take back").text
    assert len(book(owner)) == 1
    assert "Added 12 games" in preview(owner, A_ROW_A_GAME).press("Add games").text


def test_a_long_sheet_shows_its_progress_and_can_be_exported(owner, stranger):
    rows = (f"2020-01-01;{number};5" for number in range(500))
    page = preview(owner, "\n".join(["Date;<b>Ann;Bo", *rows])).press("Update", layout="games")
    page = page.press("Add games")
    assert ("Saved 500 of 500" in page.text, page.texts("#outcome")) == (True, ["Added 500 games."])
    assert "Added 500" in preview(stranger, owner.get("/household/export.json").response.data).text


def bomb():
    with zipfile.ZipFile(file := BytesIO(), "w", zipfile.ZIP_DEFLATED) as packed:
        packed.writestr("xl/workbook.xml", bytes(MOST_UNPACKED + 1))
    return file.getvalue()


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (lambda: b"a" * (MOST_BYTES + 1), "at most 5 MB"),
        (lambda: b"1,2\n" * (MOST_ROWS + 1), "at most 30,000 rows"),
        (lambda: b"a," * 100, "more than 60 columns"),
        (bomb, "30 MB at most"),
        (lambda: workbook(Scores=[["Ann", "Bo"]])[:-50], "cannot read that file"),
        (lambda: b"\xd0\xcf\x11\xe0" + bytes(100), "Save it as CSV"),
        (lambda: b"1,2\n3,4", "No header"),
        (lambda: b'Ann,Bo,Notes\n1,2,"fun\n3,4,', "never closed"),
    ],
)
def test_what_is_past_a_limit_or_no_score_sheet_is_refused_by_name(owner, content, words):
    assert words in preview(owner, content()).texts(".error")[0]
