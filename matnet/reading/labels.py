"""Text cells as labels: which mean missing, and which spellings are one label."""

import re
from collections import Counter
from collections.abc import Mapping
from functools import lru_cache

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from matnet.data.cells import Mask
from matnet.data.labels import as_label, label_key

_ERRORS = ("#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NUM!", "#NAME?", "#NULL!", "#NV", "#WERT!")
_NEVER_LABELS = ("", "NA", "N/A", "n.a.", "NaN", "NaT", "<NA>", "null", "\\N", "?", ".", *_ERRORS)
_WORDS_FOR_NOTHING = ("None", "nil", "missing", "unknown", "n.d.", "ND")
_SIGNS_FOR_NOTHING = {"-", "--", "---", "–", "—", "..", "*"}
_TITLED = {"Na", "Nan", "N/a", "Null"}


def _in_any_case(marks: tuple[str, ...]) -> frozenset[str]:
    return frozenset(form for mark in marks for form in (mark, mark.lower(), mark.upper()))


MISSING_LABELS = _in_any_case(_NEVER_LABELS)
"""Marks of a missing value in any column. "Na" and "Nan" are names, and are not among them."""
MISSING_NUMBERS = MISSING_LABELS | _in_any_case(_WORDS_FOR_NOTHING) | _SIGNS_FOR_NOTHING | _TITLED
"""Marks of a missing value among numbers or dates."""


def is_among(text: pd.Series, marks: frozenset[str]) -> Mask:
    """As `isin`, which converts the marks anew for each column."""
    return np.asarray(pc.is_in(pa.array(text.array), _as_arrow(marks)))


@lru_cache(maxsize=8)
def _as_arrow(marks: frozenset[str]) -> pa.Array:
    return pa.array(marks, pa.large_string())


def count_labels(text: pd.Series) -> Counter[str]:
    """In the order in which they first occur."""
    found = pc.value_counts(pa.array(text.array))
    return Counter(dict(zip(*(part.to_pylist() for part in found.flatten()), strict=True)))


def other_spellings(counts: Counter[str]) -> dict[str, str]:
    """Spelling → label, where a label has a commoner spelling."""
    commonest: dict[str, str] = {}
    merged = {}
    for spelling, _ in counts.most_common():
        label = commonest.setdefault(label_key(spelling).removesuffix("."), spelling)
        if label != spelling:
            merged[spelling] = label
    return merged


def case_has_meaning(counts: Counter[str], spellings: Mapping[str, str]) -> bool:
    """Whether the `other_spellings` are more likely different labels than slips."""
    by_case = [x for pair in spellings.items() if pair[0].lower() == pair[1].lower() for x in pair]
    if not by_case:
        return False
    # Nobody slips into mW for MW, and doubled letters such as Tt and tt are genotypes.
    are_codes = any(re.fullmatch(r"[a-z][A-Z]\w?|(?i:(([a-z])\2)+)", each) for each in by_case)
    are_all = len(counts) == len(spellings) + 1 and max(counts.values()) / counts.total() < 0.9
    return are_codes or are_all


def as_labels(column: pd.Series) -> pd.Series:
    """A column of any type as text, with 1.0 written as 1."""
    if column.dtype == "str":
        return column
    codes, distinct = pd.factorize(column)
    written = [*map(as_label, distinct.tolist())]
    return pd.Series(pd.array(written, dtype="str").take(codes, allow_fill=True), column.index)
