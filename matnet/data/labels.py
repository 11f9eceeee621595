"""Sort labels, and match them however they are spelled."""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np

from matnet.data.cells import Cells, Places

PLAIN_NUMBER = r"(?:[-+]?(?:(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?|(?i:inf(?:inity)?)))"
"""As a program writes one."""


def label_key(label: str) -> str:
    """What two spellings of one label or column name share."""
    return " ".join(unicodedata.normalize("NFKC", label).casefold().split())


def as_label(value: object) -> str:
    """A value as text, with 1.0 written as 1."""
    return str(value + 0).removesuffix(".0") if isinstance(value, float) else str(value)


def sorted_labels(labels: Iterable[str]) -> tuple[str, ...]:
    """Numbers by size, then words by the alphabet."""
    return tuple(sorted(labels, key=lambda each: (_number(each, math.inf), label_key(each), each)))


def label_indexes(cells: Cells, known: Sequence[str]) -> Places:
    """Each cell's place among the known labels, or -1. "Yes" finds "yes", and "1.0" finds "1"."""
    exact = {label: place for place, label in enumerate(known)}
    keys = [*map(loose_key, known)]
    counts = Counter(keys)
    loose = {key: place for place, key in enumerate(keys) if counts[key] == 1}
    places = [exact.get(each, loose.get(loose_key(each), -1)) for each in cells.labels.tolist()]
    return np.array([-1, *places], dtype=np.intp)[cells.codes()]


def marked_numbers(marks: Iterable[str]) -> list[float]:
    """The numbers among the user's marks of a missing value."""
    found = (_number(mark.strip().replace(",", "."), math.nan) for mark in marks)
    return [*filter(math.isfinite, found)]


def loose_key(label: str) -> float | str:
    """Like `label_key`, but a final period does not count, and a number stands for its value."""
    key = label_key(label).removesuffix(".")
    number = _number(key.replace(",", "."), math.nan)
    return key if math.isnan(number) else number


def _number(text: str, otherwise: float) -> float:
    return float(text) if re.fullmatch(PLAIN_NUMBER, text, re.ASCII) else otherwise
