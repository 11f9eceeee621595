"""A table of named, typed columns: all that is kept of reading a file."""

from dataclasses import dataclass, field
from typing import Literal

from pydantic import TypeAdapter

from matnet import limits
from matnet.data.cells import Cells, Integers, Text
from matnet.data.settings import DataSettings
from matnet.errors import UserError

Mark = Literal[".", ","]


@dataclass(frozen=True)
class Style:
    """How a column was written, so that later cells of it can be read alike."""

    decimal_mark: Mark = "."
    unit: str = ""
    day_first: bool | None = None
    last_year: int = 2068
    """The latest that two digits can mean. Run files of format 1 have none, and meant this."""
    hours: bool | None = False
    """Whether its numbers are durations or times of day, in hours. None if it is not known."""


@dataclass(frozen=True, eq=False)
class Table:
    cells: dict[str, Cells]
    text: dict[str, Text]
    """The same cells as they were written, without padding."""
    numbers: Integers
    """Each row's number in the file."""
    settings: DataSettings
    """Those that it was read with, and the guesses among them spelled out."""
    notes: tuple[str, ...] = ()
    header: int | None = None
    """The row that named the columns, if one did."""
    separator: str | None = None
    """As the `separator` setting spells it. None unless the table came from a text file."""
    styles: dict[str, Style] = field(default_factory=dict)
    """How each column of numbers or dates was written."""
    zero_padded: tuple[str, ...] = ()
    """The columns of whole numbers in which some have leading zeros."""
    first_non_number: dict[str, int | None] = field(default_factory=dict)
    """The place of the first label or date that is no number, by column. 0 if not listed."""

    @property
    def names(self) -> list[str]:
        return list(self.cells)

    @property
    def rows(self) -> int:
        return len(self.numbers)

    def to_json(self) -> bytes:
        return TypeAdapter(Table).dump_json(self)

    @staticmethod
    def from_json(stored: bytes) -> Table:
        """The table that `to_json` stored, with no need for the reader."""
        return TypeAdapter(Table).validate_json(stored)


def unnamed(place: int) -> str:
    return f"column {place + 1}"


def check_size(rows: int, columns: int) -> None:
    """Refuse a table past the limits. `rows` includes the header."""
    if rows > limits.in_force.rows + 1:
        raise UserError(
            f"The file has more rows than the limit of {limits.in_force.rows:,}. Use a sample of "
            "its rows."
        )
    if columns > limits.in_force.columns:
        raise UserError(
            f"The file has {columns:,} columns, and the limit is {limits.in_force.columns:,}. "
            "Remove the columns you do not need."
        )
    if rows * columns > limits.in_force.table_cells:
        raise UserError(
            f"The file has {rows:,} rows of {columns:,} columns, and the limit is "
            f"{limits.in_force.table_cells:,} cells. Use fewer rows or columns."
        )
