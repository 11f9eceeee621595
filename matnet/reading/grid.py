"""A file as rows of text, before anything is known of headers or numbers."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from matnet.data.cells import Mask
from matnet.data.table import Mark


@dataclass(frozen=True, eq=False)
class Grid:
    cells: pd.DataFrame
    """Text without padding, "" where empty. Rows are numbered from 1, columns from 0."""
    counts: NDArray[np.int64]
    """How many cells each row was written with."""
    width: int
    """How many cells most rows have."""
    separator: str | None = None
    notes: tuple[str, ...] = ()
    encoding: str | None = None
    decimal_mark: Mark | None = None
    """Set where the file's format settles it."""

    @cached_property
    def filled(self) -> Mask:
        """Which cells are not empty. Row 1 is at index 0."""
        return np.array([pc.binary_length(column).to_numpy() > 0 for column in self._columns]).T

    def row(self, number: int) -> list[str]:
        return [column[number - 1].as_py() for column in self._columns]

    def rows(self, first: int, count: int) -> pd.Series:
        """The cells of up to so many rows from the one with this number, column after column."""
        return joined([column[first - 1 : first - 1 + count] for column in self._columns])

    @cached_property
    def _columns(self) -> list[pa.ChunkedArray]:
        """On a wide table, pandas spends more time finding a column than Arrow needs for it."""
        return [pa.array(column.array) for _, column in self.cells.items()]


def joined(parts: list[pa.ChunkedArray]) -> pd.Series:
    """Several stretches of text as one. pandas takes many times as long for that."""
    return pd.Series(pa.chunked_array(parts, pa.large_string()).combine_chunks(), dtype="str")
