"""Read rows to predict. The columns of the training file are known, which settles most guesses."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from matnet.data import wording
from matnet.data.labels import label_key
from matnet.data.preparation import NumberInput, Preparation
from matnet.data.roles import find_name
from matnet.data.settings import READER, DataSettings
from matnet.data.source import Source
from matnet.data.table import unnamed
from matnet.errors import UserError
from matnet.reading import numbers
from matnet.reading.arrays import array_names, as_frame, has_names
from matnet.reading.delimited import read_delimited
from matnet.reading.encoding import encoding_with
from matnet.reading.frames import text_frame
from matnet.reading.grid import Grid
from matnet.reading.header import column_names, find_start
from matnet.reading.layout import RawRows, cut_table
from matnet.reading.workbook import is_workbook, read_workbook

_HEAD_ROWS = 200


def read_new_rows(source: Source, preparation: Preparation, columns: Sequence[str]) -> RawRows:
    """`columns` are all those of the training file, in its order."""
    if source.content is None:
        return RawRows(text_frame(source.table(DataSettings())), decimal_mark=".")
    tried = []
    for grid in _grids(source.content, preparation):
        header = _row_with(preparation.columns, grid)
        if header and not _has_split_cells(grid, header, source.content):
            return cut_table(grid, header, every_row=True, blank_rows=preparation.has_tick_boxes)
        tried.append(grid)
    numbered = all(name == unnamed(place) for place, name in enumerate(columns))
    return _by_place(tried[0], preparation, columns) if numbered else cut_table(tried[0], None)


def array_rows(values: Any, preparation: Preparation, columns: Sequence[str]) -> RawRows:
    """Rows from a DataFrame, an array, a list or a Series. Without names, their order counts.

    A flat list is one row, unless the network has only one input.
    """
    needed = preparation.columns
    if isinstance(values, pd.Series) and find_name(needed[0], [*map(str, values.index)]):
        values = pd.DataFrame([values]).infer_objects()
    frame = values if isinstance(values, pd.DataFrame) else as_frame(values, "X")
    is_flat = frame.shape[1] == 1 and not pd.api.types.is_list_like(next(iter(values)))
    if is_flat and frame is not values and len(needed) > 1 and not has_names(frame):
        frame = frame.T.infer_objects().set_axis(range(len(frame)), axis="columns")
    if has_names(frame) or {*needed} <= {*map(str, frame.columns)}:
        return RawRows(frame)
    _, *orders = _orders(preparation, columns)
    names = next((order for order in orders if len(order) == frame.shape[1]), None)
    if names is None:
        raise UserError(
            f"X has {wording.counted(frame.shape[1], 'column')}, but the network was trained on "
            f"{len(orders[0]):,}: {wording.names(orders[0])}. Give those, in that order."
        )
    notes = () if names == array_names(len(names)) else (_in_order(names),)
    return RawRows(frame.set_axis(names, axis="columns"), notes=notes)


def _grids(content: bytes, preparation: Preparation) -> Iterator[Grid]:
    """The ways to read the file, likeliest first."""
    if is_workbook(content):
        numeric = (each for each in preparation.inputs if isinstance(each, NumberInput))
        percent = "shown" if any(e.style.unit == "%" for e in numeric) else preparation.percent
        # The first edition may choose another sheet.
        for reader in (READER, 1):
            yield read_workbook(content, DataSettings(percent=percent, reader=reader))
    else:
        yield read_delimited(content, DataSettings())
        if encoding := encoding_with(preparation.columns, content):
            yield read_delimited(content, DataSettings(encoding=encoding))
        # A file of one column has no separator, so the guess may split it at spaces or commas.
        yield read_delimited(content, DataSettings(separator="tab"))


def _has_split_cells(grid: Grid, header: int, content: bytes) -> bool:
    """Below a lone name, a space or a comma belongs to the cell, as in New York.

    That is unless it follows a row's own name, which R writes in quotes or counts from 1.
    """
    if grid.counts[header - 1] > 1 or not grid.filled[header:, 1:].any():
        return False
    first = grid.cells.loc[header + 1 :, 0].head(_HEAD_ROWS).tolist()
    is_counted = first == [str(row + 1) for row in range(len(first))]
    return not is_counted and not re.search(rb'\n"[^"\n]*"[ ,;\t]', content)


def _row_with(names: Sequence[str], grid: Grid) -> int | None:
    wanted = set(map(label_key, names))
    for number, cells in enumerate(grid.cells.head(_HEAD_ROWS).to_numpy().tolist(), start=1):
        # A blank cell would pass for a numbered name.
        named = (name for name, cell in zip(column_names(cells)[0], cells, strict=True) if cell)
        if wanted <= set(map(label_key, named)):
            return number
    return None


def _orders(preparation: Preparation, columns: Sequence[str]) -> list[list[str]]:
    """What columns without names can be: all of them, all but the target, or the inputs."""
    needed = set(preparation.columns)
    return [
        list(columns),
        [name for name in columns if name not in preparation.targets],
        [name for name in columns if name in needed],
    ]


def _by_place(grid: Grid, preparation: Preparation, columns: Sequence[str]) -> RawRows:
    orders = _orders(preparation, columns)
    filled = int(np.flatnonzero(grid.filled.any(axis=0)).max(initial=0)) + 1
    fitting = (order for width in (grid.width, filled) for order in orders if len(order) == width)
    names = next(fitting, None)
    if names is None:
        raise UserError(
            f"The training file had no header, so columns match by their order, but this file has "
            f"{wording.counted(filled, 'column')}. Give all {len(orders[0])}, or "
            f"{len(orders[1])} without the target."
        )
    header, _ = find_start(grid, None)
    top = pd.Series(grid.row(header or 1), dtype="str")
    if header == len(grid.cells) or numbers.looks_numeric(top).any():
        header = None
    rows = cut_table(grid, header or "none", names, every_row=True)
    return replace(rows, notes=(*rows.notes, _in_order(names)))


def _in_order(names: list[str]) -> str:
    return f"Took the columns by their order, as {wording.names(names)}."
