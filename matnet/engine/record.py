"""Everything that one update computed."""

# Without this, `inspect.signature` fails on the types that are imported only for mypy.
from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from matnet.engine.network import Network
from matnet.engine.optimizers import Rates
from matnet.expression import Array

if TYPE_CHECKING:
    from matnet.engine.learner import Method


@dataclass(frozen=True, repr=False)
class Record:
    """Lists have one entry per matrix, lowest first: with one hidden layer, V's and then W's.

    Node values have a column per pattern.
    """

    network: Network
    method: Method
    rates: Rates
    count: int
    """This update's number, from 1."""
    inputs: Array
    """ib: the inputs above a row of ones."""
    targets: Array
    weights: list[Array]
    """Before the update."""
    sums: list[Array]
    values: list[Array]
    """h, o."""
    cost: float
    """Ep: the loss of these patterns alone."""
    sent: list[Array]
    """s, with its bias component, for each hidden layer."""
    signals: list[Array]
    """δh, δo."""
    descents: list[Array]
    """The downhill gradient, with penalties."""
    changes: list[Array]
    """ΔV, ΔW."""
    new_weights: list[Array]
    memory: list[list[Array]]
    """Per slot of the optimiser: the last change, or Adam's two running means."""
    new_memory: list[list[Array]]

    def __repr__(self) -> str:
        about = f"update {self.count} of a {self.network.title} network"
        return f"<Record of {about}, with a cost of {self.cost:.4g}>"

    def _repr_latex_(self) -> str:
        from matnet.notebook.summaries import record_latex

        return record_latex(self)

    @cached_property
    def gradients(self) -> list[Array]:
        """The loss's slope by each weight: uphill, without η or penalties, and frozen or not."""
        ones = np.ones(self.inputs.shape[-1])
        below = [self.inputs, *(np.vstack([values, ones]) for values in self.values[:-1])]
        layers = zip(self.signals, below, self.network.matrices(self.network.present), strict=True)
        return [-signal @ values.T * present + 0.0 for signal, values, present in layers]
