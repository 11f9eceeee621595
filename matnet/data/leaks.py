"""Inputs that give the target away: one, or several together, that predict it almost exactly.

A strong input leaves some error, as a petal's width does of an iris's species. One that leaves
none was most likely made from the target, or the target from it.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from matnet.data.caching import once_per_schema
from matnet.data.cells import Cells, Places
from matnet.data.copies import repeats
from matnet.data.schema import Schema
from matnet.expression import Array

_SAMPLE_ROWS = 1_000
"""Suspects are found on a sample, and then checked on all rows."""
_MOST_SUSPECTS = 5
_MOST_TARGETS = 5
_FEWEST_ROWS = 20
_FEWEST_UNUSUAL = 10
"""Rows without the commonest target. Fewer can match some input by chance."""
_ROWS_PER_VALUE = 5
_MOST_BLANKS = 0.2
_MISTAKES_LEFT = 0.03
"""As a share of the mistakes made by always answering the commonest class."""
_VARIANCE_LEFT, _VARIANCE_LEFT_BY_SEVERAL = 1e-3, 1e-4
"""As a share of the target's variance."""
_NEIGHBOURS, _NEAR = 6, 0.5
"""At a threshold, so many rows on each side lie within so many standard deviations. Classes that
thin out before they meet are just easy to tell apart."""
_ORDER_LEFT = 0.005
"""As a share of the variance of its ranks. One far-off row must not make a fit look exact."""


@dataclass(frozen=True)
class Leak:
    target: str
    inputs: tuple[str, ...]
    together: bool
    """False if each input tells the target on its own."""


@once_per_schema
def leaks(schema: Schema) -> tuple[Leak, ...]:
    """Finds none in built-in sets, raw numbers or a lone input: there, an exact rule is the aim."""
    if len(schema.inputs) < 2 or schema.settings.raw or schema.source.builtin:
        return ()
    originals = np.flatnonzero(repeats(schema).original == np.arange(schema.rows))
    found = (_leak(schema, originals, name) for name in schema.targets[:_MOST_TARGETS])
    return tuple(filter(None, found))


def _leak(schema: Schema, rows: Places, name: str) -> Leak | None:
    target = schema.cells[name].take(rows)
    if not _is_varied(target.values):
        return None
    sample = np.random.RandomState(0).permutation(len(rows))[:_SAMPLE_ROWS]
    if schema.classes:
        # The sample must hold the rare classes too.
        counts = target.label_counts()
        commonest = target.labels.tolist().index(max(sorted(counts), key=counts.__getitem__))
        unusual = np.flatnonzero(target.values != commonest)
        sample = np.union1d(sample, unusual[:: len(unusual) // 100 + 1])
    inputs = {each: schema.cells[each] for each in schema.inputs}

    alone = [
        each
        for each, column in inputs.items()
        if any(
            gives(column.take(rows[sample]), target.take(sample))
            and gives(column.take(rows), target)
            for gives in (_tells, _is_cut_into)
        )
    ]
    formulas = []
    # Classes that were written as numbers can follow a formula too.
    if (number := schema.table.cells[name]).kind == "number":
        numeric = {each: column.values for each, column in inputs.items() if column.kind != "label"}
        formulas = list(_formulas(numeric, number.values[schema.places], rows, rows[sample]))
    alone += [names[0] for names in formulas if len(names) == 1]
    if alone:
        return Leak(name, tuple(dict.fromkeys(alone)), together=False)
    together = next((names for names in formulas if len(names) < len(inputs)), None)
    return Leak(name, together, together=True) if together else None


def _is_varied(target: Array) -> bool:
    _, counts = np.unique(target, return_counts=True)
    return len(target) >= _FEWEST_ROWS and bool(len(target) - counts.max() >= _FEWEST_UNUSUAL)


def _tells(column: Cells, target: Cells) -> bool:
    """Whether one input's values tell the target."""
    codes = column.codes()
    # Rare values count as one, or an id would tell everything. So "0 or any amount" is two values.
    groups = np.where(np.bincount(codes)[codes] < _ROWS_PER_VALUE, -1, codes)
    _, codes = np.unique(groups, return_inverse=True)
    if target.kind == "number":
        values = target.values
        means = np.bincount(codes, values) / np.bincount(codes)
        close = (values - means[codes]).var() < _VARIANCE_LEFT * values.var()
        return bool(close) and _keeps_order(means[codes], values)
    actual = target.codes()
    classes = actual.max() + 1
    counts = np.bincount(codes * classes + actual, minlength=(codes.max() + 1) * classes)
    mistakes = len(actual) - counts.reshape(-1, classes).max(axis=1).sum()
    allowed = _MISTAKES_LEFT * (len(actual) - np.bincount(actual).max())
    return bool(mistakes <= allowed)


def _is_cut_into(column: Cells, target: Cells) -> bool:
    """Whether the classes are stretches of one input, as pass and fail are of a score."""
    if column.kind == "label" or target.kind != "label":
        return False
    order = np.argsort(column.values)[: len(column.present)]
    values, classes = column.values[order], target.values[order]
    cuts = np.flatnonzero(np.diff(classes))
    if len(cuts) >= len(np.unique(classes)) or not _is_varied(classes):
        return False
    inner = cuts[(cuts + 1 >= _NEIGHBOURS) & (cuts + _NEIGHBOURS < len(values))]
    spans = values[inner + _NEIGHBOURS] - values[inner + 1 - _NEIGHBOURS]
    return bool((values[cuts] < values[cuts + 1]).all() and (spans < _NEAR * values.std()).any())


def _ranks(values: Array) -> Array:
    """From 1. Equal values share their average rank, and a blank stays blank."""
    _, levels, counts = np.unique(values, return_inverse=True, return_counts=True)
    return np.where(np.isnan(values), np.nan, (counts.cumsum() - (counts - 1) / 2)[levels])


_Suspects = Iterator[tuple[int, ...]]
_Search = Callable[[Array], _Suspects]
"""From a table whose last column is the target, to the columns that it may be a formula of."""


def _best_columns(table: Array) -> _Suspects:
    values = _standardised(table)
    correlations = values[:, :-1].T @ values[:, -1]
    return ((at,) for at in np.argsort(-np.abs(correlations))[:_MOST_SUSPECTS])


def _best_pairs(table: Array) -> _Suspects:
    """By R², which for a pair is r₁² + (r₂ − r₁ r₁₂)² / (1 − r₁₂²)."""
    values = _standardised(table)
    inputs = values[:, :-1]
    if inputs.shape[1] < 2:
        return
    alone, between = inputs.T @ values[:, -1], inputs.T @ inputs
    first = alone[:, np.newaxis]
    explained = first**2 + (alone - first * between) ** 2 / np.maximum(1 - between**2, 1e-9)
    np.fill_diagonal(explained, -1)
    partners = explained.argmax(axis=1)
    for at in np.argsort(-explained.max(axis=1))[:_MOST_SUSPECTS]:
        yield tuple(sorted((at, partners[at])))


def _all_terms(table: Array) -> _Suspects:
    """The columns that count when all are fitted at once. Those with many blanks are left out."""
    columns = np.flatnonzero(np.isnan(table[:, :-1]).mean(axis=0) < _MOST_BLANKS)
    values = _standardised(_full_rows(table[:, [*columns, -1]]))
    if 0 < _ROWS_PER_VALUE * len(columns) <= len(values):
        weights = np.linalg.lstsq(values[:, :-1], values[:, -1], rcond=None)[0]
        if len(terms := columns[weights**2 > _VARIANCE_LEFT_BY_SEVERAL / 10]) > 2:
            yield tuple(terms)


_SCALES: tuple[tuple[Callable[[Array], Array], tuple[_Search, ...]], ...] = (
    # Other units, sums and differences.
    (lambda table: table, (_best_columns, _best_pairs, _all_terms)),
    # Products and ratios.
    (lambda table: np.log(np.where(table > 0, table, np.nan)), (_best_pairs, _all_terms)),
    # Any rising or falling curve.
    (lambda table: np.apply_along_axis(_ranks, 0, table), (_best_columns,)),
)
"""Each scale on which a formula is a straight line, and the ways to look for its inputs there."""


def _formulas(
    inputs: dict[str, Array], target: Array, rows: Places, sample: Places
) -> Iterator[tuple[str, ...]]:
    """The inputs, alone or together, of which the target is a simple formula in these rows."""
    names, columns = list(inputs), [*inputs.values(), target]
    sampled = np.array([column[sample] for column in columns]).T
    for scale, searches in _SCALES:
        scaled = scale(sampled)
        for suspects in (each for search in searches for each in search(scaled)):
            if _fits(_full_rows(scaled[:, [*suspects, -1]])):
                whole = np.array([columns[at][rows] for at in (*suspects, -1)]).T
                known = _full_rows(scale(_full_rows(whole)))
                if 2 * len(known) >= len(whole) and _fits(known):
                    yield tuple(names[at] for at in suspects)


def _full_rows(table: Array) -> Array:
    return np.asarray(table[~np.isnan(table).any(axis=1)])


def _standardised(values: Array) -> Array:
    """Columns of mean 0 and length 1, whose products are correlations. A blank is the mean."""
    known = ~np.isnan(values)
    means = np.nansum(values, axis=0) / np.maximum(known.sum(axis=0), 1)
    centred = np.where(known, values - means, 0)
    lengths = np.linalg.norm(centred, axis=0)
    return np.asarray(centred / np.where(lengths > 0, lengths, 1))


def _fits(table: Array) -> bool:
    """Whether the last column is a weighted sum of the others, and a constant."""
    if not _is_varied(table[:, -1]):
        return False
    values = _standardised(table)
    inputs, target = values[:, :-1], values[:, -1]
    fitted = inputs @ np.linalg.lstsq(inputs, target, rcond=None)[0]
    allowed = _VARIANCE_LEFT if inputs.shape[1] == 1 else _VARIANCE_LEFT_BY_SEVERAL
    close = (target - fitted).var() < allowed * target.var()
    return bool(close) and _keeps_order(fitted, target)


def _keeps_order(fitted: Array, target: Array) -> bool:
    """Whether the fitted values stand where the target's own would, among the target's values."""
    levels, ranks = np.unique(target, return_inverse=True)
    fitted_ranks = np.searchsorted((levels[1:] + levels[:-1]) / 2, fitted)
    return bool(np.square(fitted_ranks - ranks).mean() < _ORDER_LEFT * ranks.var())
