"""Guesses about what each column is for."""

import difflib
import math
import re
from collections.abc import Collection, Sequence
from itertools import chain

import numpy as np

from matnet import limits
from matnet.data import wording
from matnet.data.cells import FEW_VALUES, Cells
from matnet.data.labels import label_key
from matnet.data.settings import Task
from matnet.errors import UserError
from matnet.expression import Array

_TARGET_NAMES = ("target", "label", "class", "y", "targets", "labels", "classes", "outcome")
_OUTCOMES = "target label outcome response diagnosis species survived churn attrition default"
_AMOUNTS = "price cost charges salary wage sales revenue profit yield quality mpg"
"""Words that end the name of what people usually predict."""
_CLASS_NAMES = ("label", "class", "labels", "classes", "category")
_ID_NAME = re.compile(
    r"(?i:^(#|no|nr|n°|num|number|idx|index|row|obs|key|rownames|unnamed: \d+)\.?$"
    r"|(^|[\W_])(id|uuid)($|[\W_])|^(row|serial|sr|sl|s|case|record|sample)\W*_?(no|num|number)\.?$"
    r"|code number$)|[a-z]I[dD]$"
)
_MEASURE_NAME = re.compile(r"(?i)^[a-z]\d*$|time|year|month|week|day|hour|minute|second|step|age")
_CALENDAR_NAME = re.compile(r"(?i)year|month|week|day|hour|minute|second|time")
_MANY_NUMBERS = 10
_SMALLEST_IMAGE = 8
_SMALL_TRUTH_TABLE = 32
_ROWS_FOR_A_TEST = 10
_TEST_SHARE = 0.2
_FEWEST_TICKS, _TICKED_SHARE = 3, 0.03


def find_name(wanted: str, names: Sequence[str]) -> str | None:
    """The exact name, or else the only one that differs in case or padding."""
    if wanted in names:
        return wanted
    alike = [name for name in names if label_key(name) == label_key(wanted)]
    return alike[0] if len(alike) == 1 else None


def find_columns(wanted: Sequence[str], names: Sequence[str], purpose: str) -> tuple[str, ...]:
    """The columns that a setting names, each by its name or its number from 1."""
    numbered = {str(number): name for number, name in enumerate(names, start=1)}
    found = []
    for each in wanted:
        name = find_name(each, names) or numbered.get(each.strip())
        if name is None and list(wanted) == ["none"]:
            return ()
        if name is None:
            near = difflib.get_close_matches(each, names, n=len(names), cutoff=0)
            raise UserError(
                f"There is no column {wording.quoted(each)} to use as {purpose}. Give a number "
                f"from 1 to {len(names)}, or a name: the nearest are {wording.names(near, 8)}."
            )
        found.append(name)
    return tuple(dict.fromkeys(found))


def guess_target(cells: dict[str, Cells], raw: bool) -> str:
    """A telling name, or else the last column. The first is the target only before many numbers."""
    undated = [name for name in cells if cells[name].kind != "date"]
    if not undated:
        raise UserError("Every column holds dates, so none is a likely target. Choose one.")
    names = [name for name in undated if raw or not why_useless(name, cells[name])]
    # A column that is mostly blank holds remarks, and would cost most rows as the target.
    names = [name for name in names if cells[name].blank.mean() <= 0.5] or names or undated
    first, last = names[0], names[-1]
    by_key = {label_key(name): name for name in undated}
    # In x, y, colour the y is a coordinate.
    if list(by_key)[:2] == ["x", "y"] and guess_task(last, cells[last]) == "classification":
        del by_key["y"]
    numbers = sum(cells[name].kind == "number" for name in names)
    labels_numbers = cells[first].kind == "label" and numbers == len(names) - 1 >= _MANY_NUMBERS
    guesses = chain(
        (by_key[key] for key in _TARGET_NAMES if key in by_key),
        _ending_in(_OUTCOMES, names),
        [last] if _is_yes_or_no(cells[last]) and not labels_numbers else [],
        _ending_in(_AMOUNTS, names),
        [first] if labels_numbers else [],
    )
    return next(guesses, last)


def _ending_in(words: str, names: list[str]) -> list[str]:
    """The names whose last word, a unit aside, is one of these. The last column comes first."""
    spaced = (re.sub(r"(?<=[a-z])(?=[A-Z])|\(.*\)", " ", name) for name in names)
    ends = (re.findall(r"[^\W\d_]+", name.lower())[-1:] for name in spaced)
    return [name for name, end in zip(names, ends, strict=True) if {*end} & {*words.split()}][::-1]


def _is_yes_or_no(column: Cells) -> bool:
    if column.kind == "number":
        return np.array_equal(np.unique(column.present), [0, 1])
    words = {*map(label_key, column.label_counts())}
    return words in ({"0.0", "1.0"}, {"yes", "no"}, {"y", "n"}, {"true", "false"})


def guess_categories(zero_padded: Sequence[str]) -> tuple[str, ...]:
    """Numbers such as 01135 are codes. A padded day or hour is not."""
    return tuple(name for name in zero_padded if not _CALENDAR_NAME.search(name))


def guess_task(name: str, column: Cells) -> Task:
    """Text is classes, and so are a few whole numbers that repeat."""
    if column.kind != "number":
        return "classification" if column.kind == "label" else "regression"
    values, distinct = column.present, column.count_distinct()
    most = limits.CATEGORIES if label_key(name) in _CLASS_NAMES else FEW_VALUES
    repeats = distinct <= most and distinct * 2 <= len(values)
    is_classes = is_whole(values) and (repeats or np.isin(values, (0, 1)).all())
    return "classification" if is_classes else "regression"


def why_useless(name: str, column: Cells) -> str | None:
    """Why a network can learn nothing that lasts from this column, if so."""
    present = column.present
    if not len(present):
        return "empty"
    if math.isclose(present.min(), present.max(), rel_tol=1e-14 if column.kind == "number" else 0):
        return "constant"
    if column.kind == "label":
        distinct = column.count_distinct()
        if distinct == len(present) > 3 or distinct > max(2 * FEW_VALUES, len(present) / 2):
            spaced = np.array([" " in label for label in column.labels.tolist()])
            return "free text" if spaced[present.astype(int)].mean() > 0.5 else "an id"
        if _has_many_remarks(column):
            return "free text"
        if distinct > limits.CATEGORIES:
            return f"{distinct:,} categories, past the limit of {limits.CATEGORIES}"
    elif column.kind == "number" and _ID_NAME.search(name) and _are_ids(present):
        return "a row number" if _counts_rows(present) else "an id"
    return None


def is_tick_box(column: Cells) -> bool:
    """Whether it has one value, such as x or 1, in some rows, and nothing in the others."""
    ticks = len(column.present)
    is_mixed = min(ticks, len(column) - ticks) >= max(_FEWEST_TICKS, _TICKED_SHARE * len(column))
    if not is_mixed or np.ptp(column.present):
        return False
    return column.kind == "label" or (column.kind == "number" and bool(column.present[0]))


def is_row_number(name: str, column: Cells, task: Task, unnamed: bool) -> bool:
    """Whether a first column with no telling name counts the rows, rather than measuring.

    In a file sorted by class such a column gives the answer away.
    """
    if column.kind != "number" or len(column) < 4 or not is_whole(column.values):
        return False
    if unnamed and column.count_distinct() == len(column):
        return True
    suspect = task == "classification" and not _MEASURE_NAME.search(name)
    return suspect and len(column) >= _ROWS_FOR_A_TEST and _counts_rows(column.values)


def image_side(inputs: Collection[Cells]) -> int | None:
    """The side of the square that the inputs fill, if they are numbers and many."""
    side = math.isqrt(len(inputs))
    is_square = side >= _SMALLEST_IMAGE and side**2 == len(inputs)
    return side if is_square and all(each.kind == "number" for each in inputs) else None


def are_pixels(inputs: Collection[Cells]) -> bool:
    """Whether the inputs are an image's shades, which share one scale."""
    if image_side(inputs) is None:
        return False
    lows = np.array([np.fmin.reduce(each.values) for each in inputs])
    highs = np.array([np.fmax.reduce(each.values) for each in inputs])
    if not (np.fmin.reduce(lows) >= 0 and 0 < (top := np.nanmax(highs)) <= 255):
        return False
    return bool((highs >= top / 2).mean() > 0.5 and np.nanmedian(lows) <= top / 10)


def guess_test_share(inputs: Collection[Cells]) -> float:
    """Every row of a truth table is needed, and a handful of rows has none to spare."""
    rows = max(map(len, inputs))
    is_truth_table = (
        (rows <= _SMALL_TRUTH_TABLE or rows == 2 ** len(inputs))
        and all(each.count_distinct() <= 2 for each in inputs)
        and len(np.unique([each.codes() for each in inputs], axis=1).T) == rows
    )
    return 0.0 if is_truth_table or rows < _ROWS_FOR_A_TEST else _TEST_SHARE


def is_whole(values: Array) -> bool:
    return bool((values == np.floor(values)).all())


def _has_many_remarks(column: Cells) -> bool:
    """As in a survey's comments, where a few short answers repeat among whole sentences."""
    counts = column.label_counts()
    remarks = sum(count == 1 and label.count(" ") > 2 for label, count in counts.items())
    return remarks > max(2 * FEW_VALUES, len(counts) / 2)


def _are_ids(values: Array) -> bool:
    return is_whole(values) and len(np.unique(values)) >= max(3, 0.8 * len(values))


def _counts_rows(values: Array) -> bool:
    steps = np.diff(values)
    # Serial numbers often start from 1000 or more, but so do years.
    is_a_start = values[0] in (0, 1) or (values[0] >= 1000 and not 1500 <= values[0] <= 2100)
    return bool(is_a_start and (steps > 0).all() and (steps == 1).mean() > 0.9)
