"""A file or pasted text as sheets of cells. Every cell is text, and no formula is ever run."""

import csv
import io
import warnings
import zipfile
from collections import deque
from collections.abc import Iterable
from contextlib import closing
from itertools import islice

from rules.errors import Refused, Unreadable
from rules.language import Lazy, _, number
from rules.names import tidy

Rows = list[list[str]]

MOST_BYTES = 5 * 2**20
MOST_UNPACKED = 30 * 2**20
MOST_ROWS = 30_000
MOST_COLUMNS = 60
_UNCLOSED = Lazy("A quotation mark in that file is never closed.")
_OTHER_KIND = Lazy(
    "Baashek cannot read that file. Save it as CSV or as an Excel workbook (.xlsx), "
    "or paste its cells."
)


def sheets_in_file(content: bytes) -> dict[str, Rows]:
    """By name, which is empty unless the file is a workbook."""
    _require_small(len(content))
    if content.startswith(b"PK\3\4"):
        return _workbook(content)
    from charset_normalizer import from_bytes

    text = from_bytes(content, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1).best()
    if text is None or "\0" in str(text):
        raise Unreadable(_OTHER_KIND)
    return {"": rows_in_text(str(text))}


def rows_in_text(text: str) -> Rows:
    _require_small(len(text))

    def read(delimiter: str) -> Iterable[list[str]]:
        lines = io.StringIO(text.lstrip("\ufeff") + "\n\n", newline="")
        return csv.reader(lines, delimiter=delimiter, skipinitialspace=True)

    try:
        # `csv.Sniffer` is misled by a title above the header.
        delimiter = max("\t;,|", key=lambda each: sum(len(r) > 1 for r in islice(read(each), 50)))
        rows = limited(read(delimiter))
    except csv.Error as error:
        raise Unreadable(_UNCLOSED) from error
    # An open quotation swallows every line after it, and the empty one added above too.
    if deque(read(delimiter), maxlen=1)[0]:
        raise Unreadable(_UNCLOSED)
    return rows


def limited(rows: Iterable[Iterable[object]]) -> Rows:
    """As text, without the empty cells that end a row."""
    kept: Rows = []
    for at, row in enumerate(rows, 1):
        cells = ["" if cell is None else tidy(str(cell)) for cell in row]
        while cells and not cells[-1]:
            cells.pop()
        if len(cells) > MOST_COLUMNS:
            raise Unreadable(
                _("Row %(row)s has more than %(most)s columns.", row=at, most=MOST_COLUMNS)
            )
        if cells and at > MOST_ROWS:
            raise Unreadable(_("A sheet can have at most %(most)s rows.", most=number(MOST_ROWS)))
        if at <= MOST_ROWS:
            kept.append(cells)
    return kept


def _require_small(size: int) -> None:
    if size > MOST_BYTES:
        raise Unreadable(_("A spreadsheet can be at most %(most)s MB.", most=MOST_BYTES // 2**20))


def _workbook(content: bytes) -> dict[str, Rows]:
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as packed:
            if sum(part.file_size for part in packed.infolist()) > MOST_UNPACKED:
                most = MOST_UNPACKED // 2**20
                raise Unreadable(_("A workbook can unpack to %(most)s MB at most.", most=most))
        sheets = _read_workbook(content, results=False)
        if any(cell[:1] == "=" for rows in sheets.values() for row in rows for cell in row):
            _put_results(sheets, _read_workbook(content, results=True))
    except Refused:
        raise
    except Exception as error:
        # A damaged workbook can fail in any way.
        raise Unreadable(_OTHER_KIND) from error
    return sheets


def _read_workbook(content: bytes, *, results: bool) -> dict[str, Rows]:
    from openpyxl import load_workbook

    sheets = {}
    with (
        warnings.catch_warnings(action="ignore"),
        closing(load_workbook(io.BytesIO(content), read_only=True, data_only=results)) as book,
    ):
        for sheet in book.worksheets:
            if sheet.sheet_state == "visible":
                # Many programs write a wrong size.
                sheet.reset_dimensions()
                sheets[sheet.title] = limited(sheet.iter_rows(values_only=True))
    return sheets


def _put_results(sheets: dict[str, Rows], results: dict[str, Rows]) -> None:
    """A formula that was never worked out stays as it is, and so is listed as unreadable."""
    for name, rows in sheets.items():
        for row, worked_out in zip(rows, results[name], strict=False):
            row[: len(worked_out)] = [new or old for old, new in zip(row, worked_out, strict=False)]
