"""Read the first sheet of an .xlsx workbook into a grid of cells."""

import io
import re
import warnings
import zipfile
from collections import defaultdict
from dataclasses import dataclass, field
from datetime import datetime, time
from decimal import Decimal
from itertools import chain
from typing import Any

import numpy as np
import pandas as pd

from matnet import limits
from matnet.data import wording
from matnet.data.settings import DataSettings
from matnet.data.table import check_size
from matnet.errors import UserError
from matnet.progress import tracked
from matnet.reading.grid import Grid

_MERGED_DOWN = re.compile(rb'mergeCell ref="([A-Z]{1,3})([1-9]\d*):\1(\d+)"')
_HEAD_ROWS = 20
_FILLED_ROW_END = b"</c></row>"
_EMPTY = "The workbook is empty. Choose a file that holds a table."
_UNCOMPUTED = (
    "The workbook has formulas without their values, as when a program wrote it. "
    "Open it in a spreadsheet and save it again."
)


def is_workbook(content: bytes) -> bool:
    """Whether the file starts as a zip archive or as an old binary Office file does."""
    return content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


def read_workbook(content: bytes, settings: DataSettings) -> Grid:
    try:
        # openpyxl warns of styles and extensions that it skips, which hold no data.
        with warnings.catch_warnings(action="ignore"):
            rows, notes = _read_sheet(content, settings)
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
    # Number cells arrive with a point, whatever the text cells have.
    return Grid(cells, np.full(len(rows), width), width, notes=notes, decimal_mark=".")


def _read_sheet(content: bytes, settings: DataSettings) -> tuple[list[list[str]], tuple[str, ...]]:
    import openpyxl

    survey = _survey(content)
    count, uncomputed = survey.rows, survey.uncomputed
    percents = survey.has_percents and settings.percent != "fraction"
    book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
    sheets = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
    filled = ((each, found) for each in sheets if (found := _rows(each, count, percents)))
    first = next(filled, None)
    if first is None:
        raise UserError(_UNCOMPUTED if uncomputed else _EMPTY)
    # A cover sheet has one column of remarks, so the table is on the first sheet with more.
    tables = (each for each in chain([first], filled) if _is_table(each[1]))
    sheet, rows = next(tables, first)
    # A sheet without numbers may only describe a later one's columns.
    if settings.edition > 1 and not _has_numbers(rows):
        described = (each for each in tables if _describes(rows, each[1]))
        sheet, rows = next(described, (sheet, rows))
    if sheet._worksheet_path in uncomputed and not settings.lenient:
        raise UserError(f"{_UNCOMPUTED} To take them as blank, turn on the setting lenient.")
    note = f"Read the sheet {wording.quoted(sheet.title)}, one of {len(sheets)}."
    notes = [note] if len(sheets) > 1 else []
    if settings.edition > 1 and _fill_down(rows, survey.merged[sheet._worksheet_path]):
        notes.append("Gave each row of a merged cell that cell's value.")
    return rows, tuple(notes)


@dataclass
class _Survey:
    """What the sheets' XML shows without being parsed, which can take a minute."""

    rows: int = 0
    """Of the longest sheet."""
    uncomputed: set[str] = field(default_factory=set)
    """The sheets that have formulas without values."""
    merged: dict[str, set[tuple[bytes, ...]]] = field(default_factory=lambda: defaultdict(set))
    """By sheet, the cells that are merged down a column: its letters, the first and last row."""
    has_percents: bool = False


def _survey(content: bytes) -> _Survey:
    """It also checks the limits."""
    survey = _Survey()
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        unpacked = sum(part.file_size for part in archive.infolist())
        if unpacked > limits.in_force.workbook_bytes:
            raise UserError(
                f"The workbook unpacks to {wording.megabytes(unpacked)}, and the limit is "
                f"{wording.megabytes(limits.in_force.workbook_bytes)}. Save the sheet as CSV."
            )
        for name in archive.namelist():
            if name.startswith("xl/worksheets/"):
                xml = archive.read(name)
                survey.rows = max(survey.rows, xml.count(_FILLED_ROW_END))
                survey.merged[name] = set(_MERGED_DOWN.findall(xml))
                if _has_uncomputed_formula(xml):
                    survey.uncomputed.add(name)
            elif name == "xl/styles.xml":
                survey.has_percents = bool(re.search(rb'%|numFmtId="(9|10)"', archive.read(name)))
    check_size(survey.rows, 1)
    return survey


def _has_uncomputed_formula(xml: bytes) -> bool:
    # A formula whose result is an empty text has the type "str".
    found = re.finditer(rb"</f>(<v ?/>|<v></v>)?</c>", xml)
    return any(b't="str"' not in xml[xml.rfind(b"<c ", 0, at.start()) : at.start()] for at in found)


def _is_table(rows: list[list[str]]) -> bool:
    return sum(len(row) - row.count("") > 1 for row in rows) > 1


def _has_numbers(rows: list[list[str]]) -> bool:
    return any(re.fullmatch(r"-?[\d.]+%?", cell) for row in rows for cell in row)


def _describes(notes: list[list[str]], table: list[list[str]]) -> bool:
    """Whether most rows of the notes begin with the name of one of the table's columns."""
    firsts = {next(filter(None, row)) for row in notes if any(row)}
    return any(2 * len(firsts & {*row}) > len(firsts) for row in table[:_HEAD_ROWS])


def _fill_down(rows: list[list[str]], merged: set[tuple[bytes, ...]]) -> bool:
    """Only a merged cell's first row holds its value. Returns whether any other got it."""
    from openpyxl.utils import column_index_from_string

    has_filled = False
    for letters, first, last in merged:
        column = column_index_from_string(letters.decode()) - 1
        top, *below = rows[int(first) - 1 : int(last)] or [[]]
        for row in filter(None, below) if any(top[column : column + 1]) else ():
            row += [""] * (column + 1 - len(row))
            row[column], has_filled = top[column], True
    return has_filled


def _rows(sheet: Any, count: int, percents: bool) -> list[list[str]]:
    # The size that a sheet declares is often wrong.
    sheet.reset_dimensions()
    rows: list[list[str]] = []
    widest = 0
    for cells in tracked("Reading the sheet", sheet.iter_rows(values_only=not percents), count):
        row = [*map(_as_shown if percents else _as_text, cells)]
        while row and not row[-1]:
            row.pop()
        rows.append(row)
        widest = max(widest, len(row))
        if row or len(rows) > 2 * limits.in_force.rows:
            check_size(len(rows), widest)
    while rows and not rows[-1]:
        rows.pop()
    return rows


def _as_shown(cell: Any) -> str:
    """A percentage keeps its sign and all its digits. A % in quotes is only a label."""
    if type(cell.value) in (int, float) and "%" in re.sub(r'".*?"|\\.', "", cell.number_format):
        return f"{Decimal(repr(cell.value)).scaleb(2):f}%"
    return _as_text(cell.value)


def _as_text(value: object) -> str:
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    return "" if value is None else str(value).strip()
