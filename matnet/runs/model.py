"""A trained network with its preparation: all that predicting needs."""

# Without this, `inspect.signature` fails on the types that are imported only for mypy.
from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from matnet.data import Data, Preparation, wording
from matnet.engine.network import Network, flatten, with_bias
from matnet.errors import UserError
from matnet.expression import Array
from matnet.runs.recipe import overflow_is_divergence
from matnet.runs.run import Run
from matnet.runs.snapshot import Snapshot

if TYPE_CHECKING:
    from matnet.runs.prediction import Prediction

_CHUNK_CELLS = 2**20


@dataclass(frozen=True, eq=False, repr=False)
class Model:
    preparation: Preparation
    network: Network
    weights: Array
    columns: tuple[str, ...]
    """All those of the training file, in its order."""

    def __repr__(self) -> str:
        targets = wording.names(self.preparation.targets)
        return f"<{type(self).__name__}: a {self.network.title} network that predicts {targets}>"

    @staticmethod
    def of(run: Run | Snapshot | Model) -> Model:
        """The run's network as it is now. Further training does not change it."""
        if isinstance(run, Model):
            return run
        if not isinstance(run, Run | Snapshot):
            raise UserError(
                f"This needs a run, not a {type(run).__name__}. Give a Run, what open_run gave, "
                "or a fitted estimator's run_."
            )
        columns = tuple(run.dataset.schema.table.names)
        return Model(run.dataset.preparation, run.network, flatten(run.weights), columns)

    @overflow_is_divergence
    def outputs(self, inputs: Array) -> Array:
        """(rows, output nodes) for (rows, input nodes)."""
        return self.network.outputs(self.weights, with_bias(inputs)).T

    @overflow_is_divergence
    def outputs_of(self, values: Mapping[str, NDArray[Any]]) -> Array:
        """The same for columns that have been read, a few rows at a time to save memory."""
        step = max(1, _CHUNK_CELLS // sum(self.network.sizes))
        starts = range(0, len(next(iter(values.values()))) or 1, step)
        chunks = ({name: x[at : at + step] for name, x in values.items()} for at in starts)
        inputs = (self.preparation.biased_nodes(chunk).T for chunk in chunks)
        return np.concatenate([self.network.outputs(self.weights, each).T for each in inputs])

    def predict(self, data: Data | Mapping[str, Any]) -> Prediction:
        """Answer for each row of a table or an array, or for one row given as a dict."""
        from matnet.runs.prediction import predict_rows

        return predict_rows(self, data)


def predict(run: Run | Snapshot | Model, data: Data | Mapping[str, Any]) -> Prediction:
    """Predict with a run as it is now, or with one that `open_run` gave."""
    return Model.of(run).predict(data)
