"""Read the cells of rows to predict as the training file's columns were read."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from matnet import limits
from matnet.data import CategoryInput, NumberInput, Preparation, wording
from matnet.data.cells import Cells, Mask, Places
from matnet.data.labels import label_indexes
from matnet.data.roles import find_name
from matnet.data.table import Mark
from matnet.errors import UserError
from matnet.expression import Array
from matnet.progress import tracked
from matnet.reading import dates, labels, numbers
from matnet.reading.columns import ColumnReader, as_cells


@dataclass(frozen=True, eq=False)
class CleanColumns:
    values: dict[str, NDArray[Any]]
    """Numbers, or places among the categories."""
    rows: pd.Index
    """The numbers by which notes name the rows."""
    notes: tuple[str, ...]
    refusals: dict[int, str]
    """Why a row cannot be read, by its place from 0."""
    empty: Mask
    """The rows in which no input has a value."""


def read_inputs(
    preparation: Preparation, cells: pd.DataFrame, decimal_mark: Mark | None = None
) -> CleanColumns:
    index = cells.index
    if index.dtype.kind != "i" or not index.is_unique or 0 in index:
        index = pd.RangeIndex(1, len(cells) + 1)
    described = preparation.column_inputs
    found = _needed_columns(preparation.columns, cells, index)
    columns = {each.name: _typed(found[each.name], each) for each in described}
    numeric = [columns[each.name] for each in described if each.kind != "category"]
    written = [column for column in numeric if column.dtype.kind not in "fM"]
    mark = decimal_mark or (numbers.decimal_mark(written) if written else None)
    reader = ColumnReader(preparation.missing, mark)
    values: dict[str, NDArray[Any]] = {}
    notes: list[str] = []
    refusals: dict[int, str] = {}
    empty = np.ones(len(cells), dtype=bool)
    for each in tracked("Preparing the inputs", described, len(described)):
        name, column = each.name, columns[each.name]
        if isinstance(each, CategoryInput):
            values[name], blank = _places(each, column, preparation.missing, notes)
        else:
            read, strays = _numbers(each, column, reader)
            blank = np.isnan(read)
            values[name] = np.where(blank, each.fill, read) if blank.any() else read
            for place in strays.tolist():
                refusals.setdefault(place, _unreadable(each, column.iloc[place]))
            blank[strays] = False
        empty &= blank
        if blank.any():
            notes.append(
                f"{wording.quoted(name)} has no value in {wording.rows(index[blank])}, "
                "so the training rows' average stands in."
            )
    return CleanColumns(values, index, (*reader.notes, *notes), refusals, empty)


def _needed_columns(
    wanted: tuple[str, ...], cells: pd.DataFrame, index: pd.Index
) -> dict[str, pd.Series]:
    """A named index counts as a column, as it does in training."""
    if levels := [name for name in cells.index.names if name and name not in cells.columns]:
        cells = cells.reset_index(levels)
    names = [str(name) for name in cells.columns]
    found = {name: find_name(name, names) for name in wanted}
    if absent := [name for name, match in found.items() if match is None]:
        raise UserError(
            f"The network needs {wording.names(absent)}, but the columns are "
            f"{wording.names(names or ['none'], 8)}. Add what is absent, or correct the names."
        )
    columns = [column for _, column in cells.set_axis(index).items()]
    return {name: columns[names.index(str(match))] for name, match in found.items()}


def _places(
    each: CategoryInput, column: pd.Series, missing: tuple[str, ...], notes: list[str]
) -> tuple[Places, Mask]:
    """Each cell's place among the categories, and which cells are blank."""
    text = labels.as_labels(column)
    places = label_indexes(as_cells(text), each.categories)
    blank = (text.isna() | text.isin(labels.MISSING_LABELS.union(missing))).to_numpy()
    unseen = text[(places < 0) & ~blank]
    if len(unseen):
        stand_in = "a blank" if each.is_tick_box else "their average"
        notes.append(
            f"{wording.quoted(each.name)} has {wording.names(unseen.unique())} in "
            f"{wording.rows(unseen.index)}. No training row had that, so {stand_in} stands in."
        )
    return places, blank & (places < 0) & (not each.is_tick_box)


def _typed(column: pd.Series, each: NumberInput | CategoryInput) -> pd.Series:
    """Numbers and dates stay as they are where training had them. All else is read as text."""
    if column.dtype.kind == "M" and each.kind == "date":
        return column
    if column.dtype.kind in "iuf" and each.kind != "date":
        return column if column.dtype == np.float64 else column.astype(np.float64)
    if column.dtype.kind == "m" and each.kind == "number" and (each.style.hours or each.style.unit):
        # In training, a file's "3 days" was read as 3, and any other duration as hours.
        with suppress(ValueError):
            unit = pd.Timedelta(f"1{each.style.unit or 'h'}")
            return pd.Series(column.dt.total_seconds() / unit.total_seconds())
    return labels.as_labels(column).str.strip()


def _numbers(each: NumberInput, column: pd.Series, reader: ColumnReader) -> tuple[Array, Places]:
    """The numbers, NaN where there is none, and the places of the cells that are not blank."""
    strays = np.empty(0, dtype=np.intp)
    if column.dtype.kind not in "fM":
        column, rows = reader.read_values(each.name, column, each.kind == "date", each.style)
        strays = column.index.get_indexer(rows)
    if column.dtype.kind == "M":
        return dates.as_days(column).to_numpy(), strays
    values = reader.without_own_marks(column).to_numpy()
    absent = np.abs(values) > limits.NUMBER_SIZE
    for code in each.missing:
        absent |= values == code
    return Cells("number", values).blanked(absent).values, strays


def _unreadable(each: NumberInput, cell: str) -> str:
    wanted = f"a number in {each.style.unit}" if each.style.unit else f"a plain {each.kind}"
    return f"{wording.quoted(each.name)} has {wording.quoted(cell)}, and training had {wanted}."
