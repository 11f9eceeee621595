"""How good a network's answers are, in the target's own units and labels."""

from collections.abc import Sequence
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from matnet.data import Dataset, Rows
from matnet.engine.activations import SIGMOID
from matnet.engine.network import Network, flatten, with_bias
from matnet.expression import Array
from matnet.runs.setup import Setup
from matnet.runs.timeline import overflow_is_divergence


class Trained(Protocol):
    """A `Run`, or one network of a sweep."""

    @property
    def setup(self) -> Setup: ...
    @property
    def dataset(self) -> Dataset: ...
    @property
    def network(self) -> Network: ...
    @property
    def epochs(self) -> int: ...
    @property
    def loss(self) -> float: ...
    @property
    def weights(self) -> list[Array]: ...


@overflow_is_divergence
def answers(run: Trained, rows: Rows, weights: Array | None = None) -> NDArray[Any]:
    """What the network says of each row, in the form of `rows.actual`."""
    weights = flatten(run.weights) if weights is None else weights
    outputs = run.network.outputs(weights, with_bias(rows.inputs))
    return run.dataset.preparation.decode(outputs.T)


@overflow_is_divergence
def score(actual: NDArray[Any], predicted: NDArray[Any]) -> float | None:
    """Accuracy for classes, or R² averaged over the targets. None where it is undefined."""
    if not len(actual):
        return None
    if actual.ndim == 1:
        return float(np.mean(actual == predicted))
    if (np.ptp(actual, axis=0) == 0).any():
        return None
    missed = np.square(actual - predicted).mean(axis=0) / actual.var(axis=0)
    return float(1 - missed.mean()) if np.isfinite(missed.mean()) else None


def measure(classes: Sequence[str] | None) -> str:
    """The name of the score, for a target with these classes."""
    return "accuracy" if classes else "R²"


def written(value: float | None, classes: Sequence[str] | None) -> str:
    """A score as people read it."""
    if value is None:
        return "undefined"
    if classes:
        # Rounding must not hide the last few mistakes.
        return f"{value if value == 1 else min(value, 0.999):.1%}"
    return f"{value:z.3f}" if value > -1000 else f"{value:.2g}"


def confusion(actual: NDArray[Any], predicted: NDArray[Any], classes: int) -> NDArray[np.intp]:
    """Counts, with a row per actual class and a column per predicted one."""
    return np.bincount(actual * classes + predicted, minlength=classes**2).reshape(classes, classes)


def loss_of_guessing(network: Network, dataset: Dataset) -> float:
    """The loss of answering every row with the mean target."""
    targets = dataset.train.targets
    if network.loss.fused:
        shares = targets.mean(axis=0)
        shares = np.append(shares, 1 - shares) if network.activations[-1] is SIGMOID else shares
        return float(-np.sum(shares[shares > 0] * np.log(shares[shares > 0])))
    return float(network.loss.factor(*targets.shape) * 0.5 * len(targets) * targets.var(0).sum())
