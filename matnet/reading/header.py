"""Find the row that names the columns, and make the names usable."""

import re
from itertools import count, takewhile
from typing import Any, Literal

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from matnet.data import wording
from matnet.data.table import unnamed
from matnet.errors import UserError
from matnet.reading import dates, labels, numbers
from matnet.reading.grid import Grid

_HEAD_ROWS = 200
_HEAD_CELLS = 40_000
_MOST_PREAMBLE_ROWS = 5_000
_MOST_DETAIL_ROWS = 20
_MOST_UNIT_ROWS = 2
_UNIT_LIKE_A_VALUE = re.compile(r"-+|[–—]|\(1\)|\(?10* ?/ ?[^\d\s]\S*")
"""Units that pass for a number, as 1/s does, or for a missing one, as a dash does."""


def find_start(
    grid: Grid, setting: int | Literal["none"] | None, all_units: bool = False
) -> tuple[int | None, int]:
    """The numbers of the header's row, if there is one, and of the first row of data.

    A header is a full row of words above columns of numbers or dates. Rows of units below it
    are passed over: those in words always, and those such as 1/s with `all_units`.
    """
    if isinstance(setting, int):
        if setting > len(grid.cells) or not any(grid.row(setting)):
            raise UserError(
                f"The header cannot be row {setting}: the file has nothing there. "
                "Give the row that holds the column names, or none."
            )
        return setting, _Head(grid, setting).first_data_below(setting, all_units)

    head = _Head(grid, _last_of_preamble(grid))
    full = [row for row in head.text if head.is_full(row)] or list(head.text)
    if not full:
        raise UserError("The file is empty. Choose a file that holds a table.")
    header = None if setting == "none" else head.guess_header(full)
    return header, full[0] if header is None else head.first_data_below(header, all_units)


def _last_of_preamble(grid: Grid) -> int:
    """The last of the comments and empty rows on top, since it may hold the names."""
    top = slice(_MOST_PREAMBLE_ROWS)
    is_comment = grid.cells[0].iloc[top].str.startswith("#").to_numpy()
    is_content = grid.filled[top].any(axis=1) & ~is_comment
    return max(int(np.argmax(is_content)), 1)


class _Head:
    """A grid's first rows that are not empty, each cell known as a value, a word or neither."""

    def __init__(self, grid: Grid, first: int) -> None:
        width = grid.cells.shape[1]
        flat = grid.rows(first, min(_HEAD_ROWS, _HEAD_CELLS // width))

        def as_rows(cells: pd.Series) -> NDArray[Any]:
            return cells.to_numpy().reshape(width, -1).T

        text = as_rows(flat)
        used = np.flatnonzero((text != "").any(axis=1)).tolist()
        # The lower half is data, whatever stands on top.
        body = used[len(used) // 2 :]

        values = as_rows(numbers.looks_numeric(flat) | dates.looks_dated(flat))
        # Above bare numbers, 1st and 400nm are names.
        suffixed = as_rows(flat.str.contains("[0-9] ?[A-Za-z]+$"))
        values = values & ~(suffixed & ~suffixed[body].any(axis=0))
        words = ~values & ~as_rows(flat.isin(labels.MISSING_NUMBERS))

        self.text: dict[int, list[str]] = {first + at: text[at].tolist() for at in used}
        self.values = {first + at: values[at] for at in used}
        self.words = {first + at: words[at] for at in used}
        self.counts = {first + at: int(grid.counts[first - 1 + at]) for at in used}
        self.width = grid.width
        self.value_columns = values[body].sum(axis=0) > words[body].sum(axis=0)
        self.usually_filled = np.median((text[body] != "").sum(axis=1)) if body else 0
        self.hashes_are_data = sum(text[at, 0].startswith("#") for at in body) * 2 > len(body)

    def is_full(self, row: int) -> bool:
        """Whether a row is wide enough for the table, which a title or a comment is not."""
        first, cells = self.text[row][0], self.counts[row]
        is_hashed = first.startswith("#") and first not in labels.MISSING_LABELS
        # A lone # names a column of row numbers.
        if is_hashed and not self.hashes_are_data and (first != "#" or cells != self.width):
            return False
        if cells >= self.width and self.values[row].any() and not self.words[row].any():
            return True
        is_wide = cells >= max(self.width - 1, min(self.width, 2))
        return bool(is_wide and self._filled(row) + (not first) > self.usually_filled / 2)

    def guess_header(self, full: list[int]) -> int | None:
        top = self._below_details(full)
        # Names may have group names above them and units below, which repeat or leave gaps.
        stacked = list(takewhile(self._is_words, (row for row in full if row >= top)))
        if stacked:
            return max(stacked, key=self._likeness_to_names)
        if self._is_header_without_words(full):
            return full[0]
        return full[0] - 1 if self._is_commented_header(full[0] - 1) else None

    def first_data_below(self, header: int, all_units: bool) -> int:
        """The row after the header, or after its rows of units."""
        for row in range(header + 1, header + 1 + _MOST_UNIT_ROWS):
            if row not in self.text or row == max(self.text):
                return row
            if not (self._is_units(row) or (all_units and self._is_units_like_values(row))):
                return row
        return row + 1

    def _filled(self, row: int) -> int:
        return sum(map(bool, self.text[row]))

    def _is_words(self, row: int) -> bool:
        words = self.words[row][self.value_columns].sum()
        return bool(words and words >= self.values[row][self.value_columns].sum())

    def _below_details(self, full: list[int]) -> int:
        """The first row of the table. Details such as `Rows,150` look full, but end in a gap."""
        top = full[0]
        for place, row in enumerate(full[: min(_MOST_DETAIL_ROWS, len(full) // 2 + 1)]):
            above = full[:place]
            is_new = all(self.text[each] != self.text[row] for each in above)
            are_details = all(self.words[each][0] for each in above)
            if row - 1 not in self.text and self._is_words(row) and is_new and are_details:
                top = row
        return top

    def _likeness_to_names(self, row: int) -> tuple[bool, int]:
        names = set(self.text[row][: self.width])
        # pandas leaves the first name blank.
        blanks = "" in self.text[row][1 : self.width]
        return self.counts[row] >= self.width, len(names) - blanks

    def _recurring(self, row: int) -> int:
        """How many cells of a row stand again further down their column."""
        cells = self.text[row]
        below = [other for at, other in self.text.items() if at > row and other != cells]
        return sum(
            any(other[at] == cell for other in below) for at, cell in enumerate(cells) if cell
        )

    def _is_header_without_words(self, full: list[int]) -> bool:
        """Whether the first row is a header although no word stands above a number."""
        first, *below = full
        if not self.value_columns.any():
            return self._recurring(first) * 2 < self._filled(first)
        # Names such as 0, 1, 2 or years or wavelengths count up, above numbers of another form.
        forms = {at: _form(cell) for at, cell in enumerate(self.text[first]) if _form(cell)}
        steps = np.diff([float(self.text[first][at]) for at in forms])
        if not len(steps) or (steps <= 0).any() or len(forms) < self.value_columns.sum() - 1:
            return False
        is_even = len(set(steps)) == 1 and (steps[0] == 1 or len(forms) > 3)
        alike = sum(
            _form(self.text[row][at]) == form for at, form in forms.items() for row in below
        )
        return (is_even or len(forms) > 8) and alike * 2 < len(forms) * len(below)

    def _is_commented_header(self, row: int) -> bool:
        """NumPy and gnuplot write the names as a comment: `# x y`."""
        if row not in self.text or not self.text[row][0].startswith("#"):
            return False
        return self._filled(row) - (self.text[row][0] == "#") == self.width

    def _is_units(self, row: int) -> bool:
        if self.values[row].any():
            return False
        # One word among the numbers is more likely a slip in the first row of data.
        several = self.words[row][self.value_columns].sum() > 1
        return self._is_words(row) and bool(several or not self._recurring(row))

    def _is_units_like_values(self, row: int) -> bool:
        """Whether a row has a unit such as 1/s above numbers, and nothing that looks like data."""
        units = np.array([bool(_UNIT_LIKE_A_VALUE.fullmatch(cell)) for cell in self.text[row]])
        has_data = (self.values[row] & ~units).any() or self._recurring(row)
        # In a column of 2/day and 3/day, 1/day is a value.
        below = (cells for at, cells in self.text.items() if at > row)
        is_usual = any("/" in cells[at] for cells in below for at in np.flatnonzero(units))
        return bool((units & self.value_columns).any()) and not has_data and not is_usual


def _form(cell: str) -> tuple[int, bool] | None:
    """A plain number's count of whole digits, and whether it has a fraction."""
    found = re.fullmatch(r"([0-9]{1,8})(\.[0-9]+)?", cell)
    return (len(found[1]), bool(found[2])) if found else None


def column_names(written: list[str]) -> tuple[list[str], tuple[str, ...]]:
    """Names on one line, none empty and no two alike, and a note on any that changed."""
    wanted = [" ".join(name.split()) or unnamed(place) for place, name in enumerate(written)]
    taken, seen = set(wanted), set()
    names, renamed = [], []
    for name in wanted:
        if name in seen:
            numbered = (f"{name} ({copy})" for copy in count(2))
            name = next(each for each in numbered if each not in taken)
            taken.add(name)
            renamed.append(name)
        seen.add(name)
        names.append(name)
    notes = (f"Numbered the names that repeat: {wording.names(renamed)}.",) if renamed else ()
    return names, notes
