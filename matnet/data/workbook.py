"""Read the first sheet of an .xlsx workbook into a grid of cells."""

import io
import warnings
import zipfile
from datetime import datetime, time
from functools import partial
from itertools import chain
from typing import Any

import numpy as np
import pandas as pd

from matnet import limits
from matnet.data import wording
from matnet.data.grid import Grid, check_size
from matnet.errors import UserError
from matnet.progress import tracked

_BLOCK_BYTES = 2**24
_FILLED_ROW_END = b"</c></row>"


def is_workbook(content: bytes) -> bool:
    """Whether the file starts as a zip archive or as an old binary Office file does."""
    return content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


def read_workbook(content: bytes) -> Grid:
    try:
        # openpyxl warns of styles and extensions that it skips, which hold no data.
        with warnings.catch_warnings(action="ignore"):
            rows, notes = _read_sheet(content)
    except UserError:
        raise
    except Exception as error:  # openpyxl lets out whatever its zip and XML parsers raise.
        raise UserError(
            "The file is not an .xlsx workbook that can be opened: it may be an archive, "
            "an old .xls file, locked or damaged. Save the table as CSV or .xlsx."
        ) from error
    width = max(map(len, rows))
    padded = [row + [""] * (width - len(row)) for row in rows]
    cells = pd.DataFrame(padded, index=np.arange(1, len(rows) + 1), dtype="str")
    return Grid(cells, np.full(len(rows), width), width, notes=notes)


def _read_sheet(content: bytes) -> tuple[list[list[str]], tuple[str, ...]]:
    import openpyxl

    count = _count_rows(content)
    book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
    sheets = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
    filled = ((sheet.title, rows) for sheet in sheets if (rows := _rows(sheet, count)))
    first = next(filled, None)
    if first is None:
        raise UserError("The workbook is empty. Choose a file that holds a table.")
    # A cover sheet has one column of remarks, so the table is on the first sheet with more.
    title, rows = next((each for each in chain([first], filled) if _is_table(each[1])), first)
    note = f"Read the sheet {wording.quoted(title)}, one of {len(sheets)}."
    return rows, (note,) if len(sheets) > 1 else ()


def _count_rows(content: bytes) -> int:
    """Those of the longest sheet. Parsing can take a minute, so the limits are checked here."""
    most = 0
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        unpacked = sum(part.file_size for part in archive.infolist())
        if unpacked > limits.WORKBOOK_BYTES:
            raise UserError(
                f"The workbook unpacks to {unpacked / 2**20:,.0f} MB, and the limit is "
                f"{limits.WORKBOOK_BYTES / 2**20:,.0f} MB. Save the sheet as CSV."
            )
        for name in archive.namelist():
            if name.startswith("xl/worksheets/"):
                with archive.open(name) as sheet:
                    blocks = iter(partial(sheet.read, _BLOCK_BYTES), b"")
                    most = max(most, sum(block.count(_FILLED_ROW_END) for block in blocks))
    check_size(most, 1)
    return most


def _is_table(rows: list[list[str]]) -> bool:
    return sum(len(row) - row.count("") > 1 for row in rows) > 1


def _rows(sheet: Any, count: int) -> list[list[str]]:
    # The size that a sheet declares is often wrong.
    sheet.reset_dimensions()
    rows: list[list[str]] = []
    widest = 0
    for values in tracked("Reading the sheet", sheet.iter_rows(values_only=True), count):
        row = [_as_text(value) for value in values]
        while row and not row[-1]:
            row.pop()
        rows.append(row)
        widest = max(widest, len(row))
        if row or len(rows) > 2 * limits.ROWS:
            check_size(len(rows), widest)
    while rows and not rows[-1]:
        rows.pop()
    return rows


def _as_text(value: object) -> str:
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    return "" if value is None else str(value).strip()
