"""Cut the table out of a grid: its names and its rows of data, without what surrounds them."""

import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Literal

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from matnet.data import wording
from matnet.data.cells import Mask
from matnet.data.settings import READER, Skipped
from matnet.data.table import Mark
from matnet.errors import UserError
from matnet.reading import labels, numbers
from matnet.reading.grid import Grid
from matnet.reading.header import column_names, find_start

_TOTAL = r"(?i)(grand |sub)?(totals?|totale|sum|summe|gesamt|合计|合計|итого):?"
_TOTAL_OR_MEAN = rf"{_TOTAL}|(mean|average):?"
_ORANGE_TYPES = {"c", "d", "s", "t", "continuous", "discrete", "string", "time"}
_ORANGE_ROLES = {"", "class", "meta", "ignore", "weight", "c", "m", "i", "w"}
_SURVEY_WORDS = ("Response", "Open-Ended Response")
_FOOT_ROWS = 3
_SLIP_SHARE = 0.1
_SPARSE = 0.75
"""A table with a smaller share of its cells filled leaves blanks on purpose."""


@dataclass(frozen=True, eq=False)
class RawRows:
    """Rows under their columns' names, before any cell is parsed."""

    cells: pd.DataFrame
    header: int | None = None
    notes: tuple[str, ...] = ()
    misshapen: Mapping[int, str] = field(default_factory=dict)
    """The rows that were kept although their cells do not fit the columns, with the reason."""
    decimal_mark: Mark | None = None
    """Set where the file's format settles it, as a workbook's does."""


def cut_table(
    grid: Grid,
    setting: int | Literal["none"] | None,
    known: list[str] | None = None,
    *,
    skipped: Collection[Skipped] = (),
    every_row: bool = False,
    blank_rows: bool = False,
    edition: int = READER,
) -> RawRows:
    """`setting` is the header's. `known` are the columns' names, if they are not the file's.

    With `every_row`, nothing below the header is skipped but empty rows and the header itself.
    With `blank_rows`, a row of empty cells is data too.
    """
    header, first_data = find_start(grid, setting, "units" in skipped)
    if header and every_row:
        first_data = header + 1
    elif header and "types" in skipped and _has_rows_of_types(grid, header):
        first_data = header + 3
    elif header and edition > 1 and _has_row_of_choices(grid, header):
        first_data = header + 2
    body, counts = grid.cells.loc[first_data:], grid.counts[first_data - 1 :]
    filled = grid.filled[first_data - 1 :]
    written = known or _written_names(grid, header, filled)
    width = len(written)
    notes = [*grid.notes, *_notes_on_top(grid, header, first_data, guessed=setting is None)]

    keep = np.ones(len(body), dtype=bool)
    misshapen: dict[int, str] = {}

    def skip(rows: Mask, what: str) -> None:
        if (rows := rows & keep).any():
            notes.append(f"Skipped {wording.rows(body.index[rows])}: {what}.")
            keep[rows] = False

    def set_aside(rows: Mask, what: str) -> None:
        if every_row:
            misshapen.update(dict.fromkeys(body.index[rows], f"The row has {what}."))
        else:
            skip(rows, what)

    skip((filled.sum(axis=1) == 0) & ~(blank_rows & (counts >= width)), "empty")
    if header is not None:
        skip(_repeats(body, grid.row(header)), "the header again")
    if not every_row:
        skip(_comments(body[0], keep), "a comment")
        titles = _titles(body[0], filled, counts, width)
        if edition > 1 and titles.any() and filled[:, 1:width].mean() < _SPARSE:
            # Among tick boxes, a row may well have nothing but its class, which then repeats.
            titles = titles & ~body[0].duplicated(keep=False).to_numpy()
        skip(titles, "a title or remark")
        # A sheet's table often starts in column B. Format 1 looked for totals from A.
        first = int(filled.any(axis=0).argmax()) if "subtotals" in skipped and len(body) else 0
        skip(_totals(body.iloc[:, first:], keep), "totals")
    if not keep.any():
        raise UserError(
            "The file has a header but no rows of data. Add rows, or set the header to none."
        )

    long = keep & (counts > width) & (filled[:, width:].any(axis=1) | (counts > body.shape[1]))
    if _are_common(long, keep):
        raise UserError(
            f"Row {body.index[long][0]} has {counts[long][0]} cells, but the table has {width} "
            "columns. Put quotes around cells that hold the separator, or choose another separator."
        )
    set_aside(long, f"more cells than the table's {width} columns")

    in_use = filled[keep].sum(axis=0)
    places = [place for place in range(width) if written[place] or in_use[place]]
    if len(places) < width:
        notes.append(f"Skipped {wording.counted(width - len(places), 'empty column')}.")
    short = keep & (counts <= places[-1])
    if _are_common(short, keep):
        notes.append(f"Took the last cells of {wording.rows(body.index[short])} as missing.")
    else:
        set_aside(short, f"fewer cells than the table's {places[-1] + 1} columns")

    names, renamed = column_names([written[place] for place in places])
    text = body if keep.all() else body[keep]
    text = (text[places] if len(places) < text.shape[1] else text).set_axis(names, axis="columns")
    return RawRows(text, header, (*notes, *renamed), misshapen, grid.decimal_mark)


def _has_rows_of_types(grid: Grid, header: int) -> bool:
    """Orange writes each column's type, and then its role, below the names."""
    if len(grid.cells) <= header + 2:
        return False
    types, roles = grid.row(header + 1), grid.row(header + 2)
    known = sum(cell in _ORANGE_TYPES for cell in types)
    return 2 * known >= len(types) and {*roles} <= _ORANGE_ROLES


def _has_row_of_choices(grid: Grid, header: int) -> bool:
    """Below its questions, SurveyMonkey writes each one's choices, or else "Response"."""
    first, *others = grid.row(header + 1) if len(grid.cells) > header + 1 else [""]
    places = [at for at, cell in enumerate(others, 1) if cell in _SURVEY_WORDS]
    below = grid.cells.loc[header + 2 :, places]
    return bool(places) and not first and not below.isin(_SURVEY_WORDS).any(axis=None)


def _are_common(uneven: Mask, keep: Mask) -> bool:
    """Whether too many rows have the wrong number of cells for them to be slips."""
    return bool(uneven.sum() > max(1, _SLIP_SHARE * keep.sum()) or uneven.sum() == keep.sum())


def _written_names(grid: Grid, header: int | None, filled: Mask) -> list[str]:
    """One name per column of the table, "" where the file gives none."""
    if header is None:
        return [""] * grid.width
    names = grid.row(header)
    count = grid.counts[header - 1]
    if names[0] == "#" and count > grid.width and grid.separator == "space":
        del names[0]
    elif re.match("# (?!of )", names[0]) and grid.separator:
        names[0] = names[0][2:]
    # R names every column but its first, which holds the rows' own names.
    if count == grid.width - 1 and filled[:, count].any():
        below = grid.cells.loc[header + 1 :, 0]
        if below[below != ""].is_unique and not below.str.contains(".", regex=False).any():
            names.insert(0, "")
    while len(names) > grid.width and not names[-1]:
        names.pop()
    return names


def _notes_on_top(grid: Grid, header: int | None, first_data: int, guessed: bool) -> Iterator[str]:
    used = np.flatnonzero(grid.filled[: first_data - 1].any(axis=1)) + 1
    if skipped := [row for row in used.tolist() if row != header]:
        yield f"Skipped {wording.rows(skipped)}: text above the data."
    if guessed and header is None:
        yield "Found no header, so the columns are numbered."
    elif guessed and header and (header > 1 or grid.row(1)[-1][:1].isdigit()):
        yield f"Took row {header} as the header."


def _repeats(body: pd.DataFrame, header: list[str]) -> Mask:
    same = np.ones(len(body), dtype=bool)
    for place, name in enumerate(header):
        if same.any():
            same &= (body[place].str.lower() == name.lower()).to_numpy()
    # Under numbered names, the same numbers again are data.
    return same & (not all(name.isdigit() for name in header if name))


def _comments(first: pd.Series, keep: Mask) -> Mask:
    """Rows that start with #, unless that is how the first column's values start."""
    marked = first.str.startswith(("#", "//", "```")) & ~first.isin(labels.MISSING_LABELS)
    rows: Mask = marked.to_numpy()
    return rows & bool(rows.sum() * 2 < keep.sum())


def _titles(first: pd.Series, filled: Mask, counts: NDArray[np.int64], width: int) -> Mask:
    """Rows of one cell of text that cannot be a row of data with the rest missing."""
    alone: Mask = filled[:, 0] & (filled.sum(axis=1) == 1) & (width > 1)
    if not alone.any():
        return alone
    numeric = numbers.looks_numeric(first).to_numpy()
    titles: Mask = alone & ~numeric & ((counts == 1) | (width > 2) | (numeric.mean() > 0.5))
    return titles


def _totals(body: pd.DataFrame, keep: Mask) -> Mask:
    """Last rows that are labelled as totals, where no row above has that label."""
    totals = np.zeros(len(body), dtype=bool)
    kept = np.flatnonzero(keep)
    foot = kept[1:][-_FOOT_ROWS:]
    for place, name in enumerate(body.columns[:3]):
        # Further right, "average" is more likely a grade.
        column, label = body[name], _TOTAL if place else _TOTAL_OR_MEAN
        found = foot[column.iloc[foot].str.fullmatch(label).to_numpy()]
        if len(found) and not column.iloc[: found[0]].str.fullmatch(label).any():
            totals[found] |= found[-1] == kept[-1]
    return totals
