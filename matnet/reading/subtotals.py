"""Rows that sum up other rows. A label only makes a row suspect: its numbers decide."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

_LABEL = (
    r"(?i)\b(?:sub-?)?(?:totals?|totale|totaal|sum)\b|summe|gesamt|ergebnis|[合小总][计計]|итог"
)
_LABELLING_COLUMNS, _SUMMED_COLUMNS = 3, 30


def find_subtotals(cells: dict[str, pd.Series], text: dict[str, pd.Series]) -> pd.Index:
    """`cells` are the table's typed columns, and `text` the same as they were written."""
    index = next(iter(cells.values())).index
    labelled, unlabelled = np.zeros((2, len(index)), dtype=bool)
    for place, name in enumerate(list(cells)[:_LABELLING_COLUMNS]):
        # Among numbers and dates, a label is a cell that gave no value.
        if cells[name].dtype == "str" or cells[name].hasnans:
            labelled |= text[name].str.contains(_LABEL).to_numpy()
            unlabelled |= (text[name] == "").to_numpy() & (place == 0)
    suspects = (rows for rows in (labelled, unlabelled) if rows.any())
    return index[next((rows for rows in suspects if _add_up(pd.DataFrame(cells), rows)), [])]


def _add_up(cells: pd.DataFrame, suspects: NDArray[np.bool_]) -> bool:
    """Whether, in some column, most suspects are the sum of the rows up to the next or the end."""
    numbers = cells.select_dtypes("float64").iloc[:, -_SUMMED_COLUMNS:].to_numpy()
    places = np.flatnonzero(suspects)
    bounds = np.concatenate([[0], places - np.arange(len(places)), [len(cells) - len(places)]])
    with np.errstate(all="ignore"):
        sums = np.nancumsum(np.insert(numbers[~suspects], 0, 0, axis=0), axis=0)[bounds]
        rows, groups, values = np.diff(bounds)[:, None], np.diff(sums, axis=0), numbers[places]
        # One row's value is no evidence, as it may simply stand again in the next.
        groups = np.where(rows > 1, groups, np.nan)
        near = (np.isclose(values, each, rtol=1e-3) for each in (groups[:-1], groups[1:], sums[-1]))
        matches = np.any(list(near), axis=0) & (values != 0)
    return bool((2 * matches.sum(axis=0) >= len(places)).any())
