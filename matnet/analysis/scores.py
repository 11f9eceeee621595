"""How good a network's answers are, in the target's own units and labels."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from matnet.data import Dataset, Rows, Schema, wording
from matnet.engine.activations import SIGMOID
from matnet.engine.network import Network
from matnet.expression import Array
from matnet.runs.recipe import overflow_is_divergence

Measure = Literal["accuracy", "R²"]

_RARE = 0.25
"""A class is rare with less than this share of the commonest one's rows."""


@dataclass(frozen=True, eq=False)
class Part:
    """The training rows or the test rows, and the answers to them."""

    name: str
    dataset: Dataset = field(repr=False)
    rows: Rows = field(repr=False)
    outputs: Array = field(repr=False)
    """(rows, output nodes)"""

    @property
    def measure(self) -> Measure:
        return measure(self.dataset.schema)

    @cached_property
    def predicted(self) -> NDArray[Any]:
        """In the form of `rows.actual`."""
        return self.dataset.preparation.decode(self.outputs)

    @cached_property
    def score(self) -> float | None:
        """Accuracy or R²."""
        return score(self.rows.actual, self.predicted, self.measure)

    @cached_property
    def guessed(self) -> NDArray[Any]:
        """The baseline's answers: the training rows' commonest class, or their mean."""
        known = self.dataset.train.actual
        if self.measure == "R²":
            guess = known.mean(axis=0)
        elif known.ndim == 1:
            guess = np.bincount(known).argmax()
        else:
            targets, counts = np.unique(known, axis=0, return_counts=True)
            guess = targets[counts.argmax()]
        return np.full(self.rows.actual.shape, guess)

    @cached_property
    def baseline(self) -> float | None:
        return score(self.rows.actual, self.guessed, self.measure)

    def errors(self, answers: NDArray[Any]) -> Array:
        return errors(self.rows.actual, answers, self.measure)

    @property
    def guess(self) -> str:
        """What the baseline answers, in words."""
        return "the commonest class" if self.measure == "accuracy" else "the average"

    @property
    def confusion(self) -> NDArray[np.intp]:
        """Counts, with a row per actual class and a column per predicted one."""
        classes = len(self.dataset.preparation.classes or ())
        counts = np.bincount(self.rows.actual * classes + self.predicted, minlength=classes**2)
        return counts.reshape(classes, classes)


@overflow_is_divergence
def score(actual: NDArray[Any], predicted: NDArray[Any], measure: Measure) -> float | None:
    """Accuracy, or R² averaged over the targets. None where it is undefined."""
    if measure == "accuracy":
        return int(np.count_nonzero(_are_right(actual, predicted))) / len(actual)
    if (np.ptp(actual, axis=0) == 0).any():
        return None
    missed = np.square(actual - predicted).mean(axis=0) / actual.var(axis=0)
    return float(1 - missed.mean()) if np.isfinite(missed.mean()) else None


@overflow_is_divergence
def errors(actual: NDArray[Any], answers: NDArray[Any], measure: Measure) -> Array:
    """What each row takes off the score, which is 1 minus their mean."""
    if measure == "accuracy":
        return np.asarray(~_are_right(actual, answers), dtype=float)
    spread = actual.var(axis=0)
    return np.asarray((np.square(answers - actual) / np.where(spread, spread, 1)).mean(axis=1))


def _are_right(actual: NDArray[Any], answers: NDArray[Any]) -> NDArray[np.bool_]:
    """A class must be the same. With targets of 0 and 1, each output must be on its side of ½."""
    if actual.ndim == 1:
        return np.asarray(answers == actual)
    return np.asarray(((answers > 0.5) == actual).all(axis=1))


def rare_class_found(part: Part) -> str | None:
    """Such as `Found 1 of 6 test rows of the rare class "ill".`, which accuracy would hide."""
    dataset, name, rows = part.dataset, part.name, part.rows
    if not (classes := dataset.preparation.classes):
        return None
    judged = np.bincount(rows.actual, minlength=len(classes))
    sizes = np.bincount(np.append(dataset.train.actual, dataset.test.actual))
    candidates = np.flatnonzero(sizes < _RARE * sizes.max()).tolist()
    # Of several rare classes, one that has rows to find says more.
    rare = min(candidates, key=lambda at: (not judged[at], sizes[at]), default=None)
    if rare is None:
        return None
    label = f"the rare class {wording.quoted(classes[rare])}"
    if not judged[rare]:
        return f"No {name} row is of {label}."
    found = np.count_nonzero(part.predicted[rows.actual == rare] == rare)
    return f"Found {found:,} of {wording.counted(int(judged[rare]), f'{name} row')} of {label}."


def measure(schema: Schema) -> Measure:
    """The name of the score."""
    return "accuracy" if schema.is_right_or_wrong else "R²"


def written(value: float | None, measure: Measure) -> str:
    """A score as people read it."""
    if value is None:
        return "undefined"
    if measure == "accuracy":
        # Rounding must not hide the last few mistakes.
        return f"{value if value == 1 else min(value, 0.999):.1%}"
    return f"{value:z.3f}" if value > -1000 else wording.number(value, 2)


def loss_of_guessing(network: Network, dataset: Dataset) -> float:
    """The loss of answering every row with the mean target."""
    targets = dataset.train.targets
    if network.loss.fused:
        shares: Array = targets.mean(axis=0)
        shares = np.append(shares, 1 - shares) if network.activations[-1] is SIGMOID else shares
        shares = shares[shares > 0]
        return float(-np.sum(shares * np.log(shares)))
    return float(network.loss.factor(*targets.shape) * 0.5 * len(targets) * targets.var(0).sum())
