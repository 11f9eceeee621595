"""A file as a table of named, typed columns."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import pandas as pd

from matnet.data import numbers
from matnet.data.columns import ColumnReader, Style
from matnet.data.delimited import read_delimited
from matnet.data.layout import cut_table
from matnet.data.settings import DataSettings
from matnet.data.workbook import is_workbook, read_workbook
from matnet.progress import tracked


@dataclass(frozen=True, eq=False)
class Table:
    cells: pd.DataFrame
    """Columns of float64, datetime or text. The index is each row's number in the file."""
    text: pd.DataFrame
    """The same cells as they were written, without padding."""
    notes: tuple[str, ...] = ()
    header: int | None = None
    """The row that named the columns, if one did."""
    separator: str | None = None
    """As the `separator` setting spells it. None unless the table came from a text file."""
    styles: Mapping[str, Style] = field(default_factory=dict)
    """How each column of numbers or dates was written."""


def read_table(content: bytes, settings: DataSettings) -> Table:
    if is_workbook(content):
        grid = read_workbook(content)
    else:
        grid = read_delimited(content, settings.separator)
    layout = cut_table(grid, settings.header)
    text = layout.text
    # A workbook's number cells arrive with a point, whatever its text cells have.
    mark = "." if is_workbook(content) else numbers.decimal_mark(text)
    reader = ColumnReader(
        settings.missing or (), mark, continental=mark == "," or grid.separator == ";"
    )
    names = tracked("Reading the columns", text.columns, text.shape[1])
    cells = pd.DataFrame({name: reader.read(name, text[name]) for name in names})
    notes = (*grid.notes, *layout.notes, *reader.notes)
    return Table(cells, text, notes, layout.header, grid.separator, reader.styles)
