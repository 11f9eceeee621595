"""A table as a time series: what orders its rows, and whether the target follows that order."""

import re
from math import sqrt

import numpy as np

from matnet.data.caching import once_per_schema
from matnet.data.cells import Places
from matnet.data.schema import Schema
from matnet.expression import Array

_TIME_NAME = re.compile(r"(?i)year|quarter|month|week|day|date|time[ _]?stamp")
_FEWEST_MOMENTS = 10
_LEAST_CORRELATION = 0.5
_STANDARD_ERRORS = 3
_LEAST_SHARE = 0.05
"""The share of the target's variance that one moment must pass on to the next."""


@once_per_schema
def time_column(schema: Schema) -> str | None:
    """The date column, an input or not. Of several, the first that the file is sorted by.

    Without dates, it is a column such as "year" that never falls down the file.
    """
    cells = {name: each for name, each in schema.table.cells.items() if name not in schema.targets}
    dates = [n for n, each in cells.items() if each.kind == "date" and each.count_distinct() > 1]
    if dates:
        return min(dates, key=lambda name: (_is_birth(name), not _is_sorted(cells[name].present)))
    counters = (n for n, each in cells.items() if each.kind == "number" and _TIME_NAME.fullmatch(n))
    return next((name for name in counters if _never_falls(cells[name].values)), None)


def time_order(schema: Schema) -> Places:
    """The rows' places, earliest first: by the time column, and then as in the file."""
    return np.argsort(_moments(schema), kind="stable")


@once_per_schema
def is_time_series(schema: Schema) -> bool:
    """Whether the target at one moment says much about the target at the next."""
    moments = _moments(schema)
    dated, count = moments >= 0, moments.max() + 1
    if count < _FEWEST_MOMENTS or _is_birth(time_column(schema) or ""):
        return False
    targets = [schema.cells[name].values[dated] for name in schema.targets]
    if schema.classes:
        targets = [(targets[0] == each).astype(float) for each in np.unique(targets[0])]
    standardised = ((each - each.mean()) / (each.std(ddof=1) or 1) for each in targets)
    moments = moments[dated]
    means = np.array([np.bincount(moments, each) / np.bincount(moments) for each in standardised]).T
    means = means - means.mean(axis=0)
    covariance, variance = (means[1:] * means[:-1]).mean(), np.square(means).mean()
    least_correlation = max(_LEAST_CORRELATION, _STANDARD_ERRORS / sqrt(count))
    return bool(covariance > max(least_correlation * variance, _LEAST_SHARE))


def _moments(schema: Schema) -> Places:
    """Each row's rank among the distinct times, or -1 if it has no time."""
    if (name := time_column(schema)) is None:
        return np.full(schema.rows, -1)
    times = schema.table.cells[name].take(schema.places)
    return np.where(times.blank, -1, times.codes())


def _is_birth(name: str) -> bool:
    """Such a date tells an age, and not when the row was taken."""
    return bool(re.search(r"(?i)birth|born|^dob$", name))


def _is_sorted(values: Array) -> bool:
    return _never_falls(values) or _never_falls(-values)


def _never_falls(values: Array) -> bool:
    return bool((values[1:] >= values[:-1]).all())
