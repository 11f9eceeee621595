"""Read a file into a table."""

from dataclasses import replace
from typing import get_args

import numpy as np
import pandas as pd

from matnet.data import roles, wording
from matnet.data.settings import DataSettings, Skipped
from matnet.data.table import Mark, Style, Table
from matnet.progress import tracked
from matnet.reading import numbers
from matnet.reading.columns import ColumnReader, as_cells
from matnet.reading.delimited import read_delimited
from matnet.reading.layout import cut_table
from matnet.reading.subtotals import find_subtotals
from matnet.reading.typed import read_typed
from matnet.reading.workbook import is_workbook, read_workbook

Columns = dict[str, pd.Series]
"""On a wide table, a DataFrame spends more time finding a column than it takes to read it."""


def read_table(content: bytes, settings: DataSettings) -> Table:
    if settings.types:
        cells, text = read_typed(content, settings.types)
        reader, marks = ColumnReader(settings.missing or ()), list(settings.missing or ())
        for name in cells if marks else ():
            column = cells[name].mask(text[name].isin(marks))
            cells[name] = reader.without_own_marks(column) if column.dtype == float else column
        kinds = zip(cells, settings.types, strict=True)
        styles = {name: Style(hours=True) for name, kind in kinds if kind == "duration"}
        return replace(_table(cells, text, settings, header=1), styles=styles)

    workbook = is_workbook(content)
    grid = (read_workbook if workbook else read_delimited)(content, settings)
    skip = get_args(Skipped) if settings.skip is None else settings.skip
    rows = cut_table(grid, settings.header, skipped=skip, edition=settings.edition)
    text, notes = {str(name): column for name, column in rows.cells.items()}, list(rows.notes)
    mark = rows.decimal_mark or numbers.decimal_mark(text.values())
    continental = mark == "," or grid.separator == ";"
    cells, reader = _read_columns(text, settings, mark, continental)
    if "subtotals" in skip and len(subtotals := find_subtotals(cells, text)):
        notes.append(f"Skipped {wording.rows(subtotals)}: sums of other rows.")
        text = {name: column.drop(index=subtotals) for name, column in text.items()}
        cells, reader = _read_columns(text, settings, mark, continental)

    spelled_out = {
        "encoding": grid.encoding,
        "skip": skip,
        "case_sensitive": tuple(reader.kept_apart),
        "durations": reader.durations,
        "percent": settings.percent or ("shown" if workbook else None),
    }
    settings = settings.model_copy(update=spelled_out)
    notes += reader.notes
    table = _table(cells, text, settings, rows.header)
    return replace(table, notes=tuple(notes), separator=grid.separator, styles=reader.styles)


def _table(typed: Columns, text: Columns, settings: DataSettings, header: int | None) -> Table:
    cells = {name: as_cells(column) for name, column in typed.items()}
    numeric = [name for name in cells if cells[name].kind == "number"]
    whole = (name for name in numeric if roles.is_whole(cells[name].present))
    return Table(
        cells,
        {name: column.array for name, column in text.items()},
        next(iter(text.values())).index.to_numpy(),
        settings,
        header=header,
        zero_padded=tuple(name for name in whole if text[name].str.fullmatch(r"0\d+").any()),
        first_non_number={
            n: _first_non_number(text[n]) for n in cells if cells[n].kind != "number"
        },
    )


def _first_non_number(text: pd.Series) -> int | None:
    if numbers.is_a_word(text.iloc[0]) or not numbers.looks_numeric(text.head(1)).any():
        return 0
    values = numbers.read_numbers(text.where(text != ""), None).values
    return next(map(int, np.flatnonzero(values.isna())), None)


def _read_columns(
    text: Columns, settings: DataSettings, mark: Mark | None, continental: bool
) -> tuple[Columns, ColumnReader]:
    apart = settings.case_sensitive
    reader = ColumnReader(
        settings.missing or (),
        mark,
        continental,
        durations=settings.durations is not False,
        last_year=settings.last_year,
        case_sensitive=apart and roles.find_columns(apart, list(text), "case_sensitive"),
        edition=settings.edition,
    )
    columns = tracked("Reading the columns", text.items(), len(text))
    return {name: reader.read(name, column) for name, column in columns}, reader
