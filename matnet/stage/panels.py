"""The right-hand panel, which shows what suits the data, and the pictures inside the nodes."""

from math import ceil, isfinite, isqrt
from typing import Any

import numpy as np
from numpy.typing import NDArray

from matnet.analysis.evaluation import Evaluation
from matnet.analysis.scores import Part
from matnet.analysis.surface import class_shades, grid
from matnet.data import Dataset, Plane, Rows, wording
from matnet.engine.network import Network
from matnet.expression import Array
from matnet.stage.guide import goal
from matnet.stage.packing import Json, Packer

_POINTS = 500
_TABLE_ROWS = 4
_MAP_WORK = 20_000_000
"""Weights times grid points in one frame."""

Windows = dict[str, tuple[int, ...]]


class Panel:
    """`json` goes in the scene and `frame` in each frame. Each kind of panel is a subclass."""

    def __init__(self, dataset: Dataset, network: Network) -> None:
        self.dataset = dataset
        self.network = network
        plane = dataset.plane
        self.classes = dataset.preparation.classes
        self.points = (
            np.vstack([plane.points(dataset.train), plane.points(dataset.test)]) if plane else None
        )
        """The training rows, then the test rows, in the input plane."""
        self.json: Json = {
            "classes": self.classes,
            "targets": dataset.preparation.targets,
            "rows": len(dataset.train),
            "imageSide": dataset.image_side,
            "goal": goal(dataset),
        }

    def frame(
        self, packer: Packer, weights: Array, evaluation: Evaluation, windows: Windows, output: int
    ) -> Json:
        """`output` is the output node to show, where only one can be."""
        drawn: Json = {"scores": self._scores(evaluation), "output": output}
        if len(self.dataset.train) <= _TABLE_ROWS:
            drawn["table"] = self._table(evaluation.train, output)
        if side := self.dataset.image_side:
            nodes = [node for node in windows["1"] if node < self.network.sizes[1]]
            incoming = self.network.matrices(weights)[0][nodes, :-1]
            drawn["maps"] = {"side": side, "layers": [packer.picture(_by_largest(incoming))]}
        return drawn

    def _scores(self, evaluation: Evaluation) -> str:
        known = ", ".join(
            f"{part.name} {evaluation.written(part.score)}"
            for part in (evaluation.train, evaluation.test)
            if part and part.score is not None
        )
        line = known and f"{evaluation.measure.capitalize()}: {known.replace('-', '−')}"
        return f"{line}\n{found}" if (found := evaluation.rare_class_found) else line

    def _table(self, part: Part, output: int) -> list[list[str]]:
        train = part.rows
        if self.classes:
            targets, outputs = train.targets[:, output], part.outputs[:, output]
        else:
            targets, outputs = train.actual[:, output], part.predicted[:, output]
        inputs = train.inputs if self.points is None else self.points[: len(train)]
        return [
            [
                ", ".join(wording.number(x, 4) for x in row[:8]),
                f"target {wording.number(target, 4)}",
                # A small output keeps its zeros, so that the column holds still.
                f"output {value:#.3g}" if abs(value) < 99 else f"output {wording.number(value, 3)}",
            ]
            for row, target, value in zip(inputs, targets, outputs, strict=True)
        ]


class _Surface(Panel):
    """The output over the plane of two inputs."""

    def __init__(self, dataset: Dataset, network: Network, plane: Plane) -> None:
        super().__init__(dataset, network)
        self._side = 6 * min(max(isqrt(_MAP_WORK // network.weight_count) // 6, 1), 8) + 1
        self._thinning = 2 if sum(network.sizes[1:-1]) <= 16 else 3
        self._grid = grid(plane, self._side)[1]
        low, high = dataset.train.actual.min(axis=0), dataset.train.actual.max(axis=0)
        self._middle = (low + high) / 2
        self._reach = np.where(high > low, (high - low) / 2, 1)
        self.json |= {
            "kind": "surface",
            "title": "Output over the plane",
            "term": "plane",
            "names": plane.names,
            "bounds": plane.bounds,
            "ranges": None if self.classes else [*zip(self._ends(-1), self._ends(1), strict=True)],
            "train": self._points(plane, dataset.train),
            "test": self._points(plane, dataset.test),
        }

    def _ends(self, shade: int) -> list[float]:
        return [float(end) for end in self._middle + shade * self._reach]

    def _points(self, plane: Plane, rows: Rows) -> list[list[float]]:
        """Each is x, y, its row, then its class or a shade per target."""
        marks = rows.actual if self.classes else (rows.actual - self._middle) / self._reach
        points = np.column_stack([plane.points(rows), np.arange(len(rows)), marks])
        return list(_sample(points).tolist())

    def frame(
        self, packer: Packer, weights: Array, evaluation: Evaluation, windows: Windows, output: int
    ) -> Json:
        drawn = super().frame(packer, weights, evaluation, windows, output)
        forward, side = self.network.forward(weights, self._grid), self._side
        layers = []
        for index, values in enumerate(forward.values):
            nodes = [node for node in windows[str(index + 1)] if node < len(values)]
            maps = values.reshape(-1, side, side)[nodes, :: self._thinning, :: self._thinning]
            layers.append(packer.picture(self._shades(index, maps.reshape(len(nodes), -1))))
        drawn["maps"] = {"side": (side - 1) // self._thinning + 1, "layers": layers}

        outputs, surface = forward.outputs, {}
        if not self.classes:
            values = self.dataset.preparation.decode(outputs.T)
            shades = ((values - self._middle) / self._reach)[:, output]
        else:
            shades = class_shades(self.dataset, outputs)
        if self.classes and len(outputs) > 2:
            surface["classes"] = packer.levels(outputs.argmax(axis=0))
        return drawn | {"surface": surface | {"side": side, "shades": packer.picture(shades)}}

    def _shades(self, index: int, maps: Array) -> Array:
        low, high = self.network.activations[index].output_range or (-np.inf, np.inf)
        return (2 * maps - low - high) / (high - low) if isfinite(high) else _by_largest(maps)


class _Fit(Panel):
    """The fitted curve of one input."""

    def __init__(self, dataset: Dataset, network: Network, plane: Plane) -> None:
        super().__init__(dataset, network)
        self._grid = grid(plane, 120)[1]
        self.json |= {
            "kind": "fit",
            "title": "Fitted curve",
            "term": "fitted curve",
            "names": [plane.names[0], dataset.preparation.targets[0]],
            "bounds": [plane.bounds[0], _bounds(dataset.train.actual)],
            **{
                part: _sample(
                    np.column_stack([plane.points(rows), rows.actual, np.arange(len(rows))])
                ).tolist()
                for part, rows in (("train", dataset.train), ("test", dataset.test))
            },
        }

    def frame(
        self, packer: Packer, weights: Array, evaluation: Evaluation, windows: Windows, output: int
    ) -> Json:
        curve = self.dataset.preparation.decode(self.network.outputs(weights, self._grid).T)
        drawn = super().frame(packer, weights, evaluation, windows, output)
        return drawn | {"curve": packer.numbers(curve)}


class _Judged(Panel):
    """Answers against the truth, on the test rows if there are any."""

    def __init__(self, dataset: Dataset, network: Network) -> None:
        super().__init__(dataset, network)
        tested = len(dataset.test) > 0
        actual = (dataset.test if tested else dataset.train).actual
        self.json["title"] = f"Answers on {'test' if tested else 'training'} rows"
        if self.classes:
            self.json |= {"kind": "confusion", "term": "confusion matrix"}
            return
        self.json |= {
            "kind": "scatter",
            "term": "scatter plot",
            "ranges": [_bounds(column) for column in actual.T],
            "actual": _sample(actual).T.tolist(),
        }

    def frame(
        self, packer: Packer, weights: Array, evaluation: Evaluation, windows: Windows, output: int
    ) -> Json:
        part = evaluation.judged
        drawn = super().frame(packer, weights, evaluation, windows, output)
        if not self.classes:
            return drawn | {"answers": packer.numbers(_sample(part.predicted)[:, output])}
        counts = part.confusion
        wrong = f"{counts.sum() - counts.trace():,} of {counts.sum():,} are wrong"
        return drawn | {"answers": packer.numbers(counts.astype(float)), "wrong": wrong}


def panel_for(dataset: Dataset, network: Network) -> Panel:
    plane = dataset.plane
    if plane and len(plane.names) == 2:
        return _Surface(dataset, network, plane)
    if plane and not dataset.preparation.classes and network.sizes[-1] == 1:
        return _Fit(dataset, network, plane)
    return _Judged(dataset, network)


def _sample(rows: NDArray[Any]) -> NDArray[Any]:
    return rows[:: ceil(len(rows) / _POINTS) or 1]


def _bounds(values: NDArray[Any]) -> tuple[float, float]:
    margin = 0.1 * float(np.ptp(values)) or 1.0
    return float(values.min()) - margin, float(values.max()) + margin


def _by_largest(rows: Array) -> Array:
    largest = np.abs(rows).max(axis=1, keepdims=True)
    return np.asarray(rows / np.where(largest > 0, largest, 1))
