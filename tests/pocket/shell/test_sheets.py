"""The libraries that read spreadsheets are on the phone too."""

from datetime import date

import openpyxl
from playwright.sync_api import expect

from tests.browser.phones import tap
from tests.pocket.hosting import START_MS, first_visit
from tests.support.serving import DATA


def test_a_workbook_and_a_csv_from_windows_are_added(host, browser, tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Date", "Zoë", "Mia"])
    book.active.append([date(2020, 5, 1), 5, 40])
    book.save(tmp_path / "games.xlsx")
    app = first_visit(browser.open(host.url))
    tap(app, "Menu", "Import games")
    files = {
        tmp_path / "games.xlsx": "1 game",
        DATA / "sheets/semicolons-from-excel.csv": "12 games",
    }
    for file, games in files.items():
        app.get_by_label("A spreadsheet, or an exported file").set_input_files(file)
        app.get_by_role("button", name="Import", exact=True).tap()
        expect(app.locator("#found li").first).to_contain_text("Winner: Zoë", timeout=START_MS)
        tap(app, "Add games")
        expect(app.get_by_text(f"Added {games}.")).to_be_visible()
