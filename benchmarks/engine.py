"""Training against scikit-learn's MLP and PyTorch: one thread, float64, plain descent."""

import os
import subprocess
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from importlib.util import find_spec
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier
from threadpoolctl import threadpool_limits

from benchmarks.driving import MATNET
from benchmarks.measuring import seconds, show
from matnet import Run

_RATE = 0.01
_ROUNDS = 5
_LONGER = 10
"""The command trains this many times as long, so that the noise of its start-up is small."""


@dataclass(frozen=True)
class Job:
    sizes: tuple[int, ...]
    activation: str
    batch: int
    rows: int
    epochs: int
    floor: float
    aim: float

    @property
    def table(self) -> pd.DataFrame:
        random = np.random.RandomState(0)
        inputs = random.randn(self.rows, self.sizes[0]).round(3)
        labels = (inputs @ random.randn(self.sizes[0], max(self.sizes[-1], 2))).argmax(axis=1)
        return pd.DataFrame(inputs).add_prefix("x").assign(label=labels)

    @property
    def settings(self) -> dict[str, str]:
        return {
            "task": "classification",
            "test_share": "0",
            "hidden": ",".join(map(str, self.sizes[1:-1])),
            "activation": self.activation,
            "optimizer": "sgd",
            "learning_rate": str(_RATE),
            "batch": str(self.batch),
        }


JOBS = (
    Job((2, 3, 1), "sigmoid", batch=1, rows=400, epochs=30, floor=5, aim=10),
    Job((2, 8, 8, 8, 8, 8, 8, 1), "tanh", batch=10, rows=400, epochs=100, floor=5, aim=8),
    Job((64, 32, 10), "relu", batch=32, rows=1440, epochs=100, floor=4, aim=6),
    Job((784, 128, 10), "relu", batch=128, rows=5120, epochs=15, floor=1.2, aim=2),
)


def _matnet(job: Job) -> float:
    run = Run(job.table, curve=False, epochs=job.epochs, **job.settings)
    assert run.network.sizes == job.sizes
    return seconds(run.train)


def _command(job: Job) -> float:
    """The time that training adds to `matnet train`."""
    with TemporaryDirectory() as folder:
        path = Path(folder) / "table.csv"
        job.table.to_csv(path, index=False)
        options = [f"--{name.replace('_', '-')}={value}" for name, value in job.settings.items()]
        one_thread = os.environ | {"OPENBLAS_NUM_THREADS": "1"}

        def train(epochs: int) -> None:
            command = [str(MATNET), "train", str(path), *options, f"--epochs={epochs}"]
            subprocess.run(command, check=True, stdout=subprocess.DEVNULL, env=one_thread)

        return (
            seconds(partial(train, _LONGER * job.epochs)) - seconds(partial(train, 0))
        ) / _LONGER


def _products(job: Job) -> float:
    """The time of the matrix products alone, which every backpropagation must do."""
    random, products = np.random.RandomState(0), []
    for layer, (sending, receiving) in enumerate(pairwise(job.sizes)):
        weights = random.rand(receiving, sending)
        below, signal = random.rand(job.batch, sending).T, random.rand(receiving, job.batch)
        factors = [(weights, below), (signal, below.T), *[(weights.T, signal)] * (layer > 0)]
        products += [(left, right, left @ right) for left, right in factors]

    def multiply() -> None:
        for _ in range(job.epochs * job.rows // job.batch):
            for left, right, out in products:
                left.dot(right, out)

    return seconds(multiply)


def _scikit_learn(job: Job) -> float:
    model = MLPClassifier(
        hidden_layer_sizes=job.sizes[1:-1],
        activation=job.activation.replace("sigmoid", "logistic"),
        solver="sgd",
        learning_rate_init=_RATE,
        momentum=0,
        nesterovs_momentum=False,
        alpha=0,
        batch_size=job.batch,
        max_iter=job.epochs,
        n_iter_no_change=job.epochs,
    )
    table = job.table
    inputs, labels = np.ascontiguousarray(table.iloc[:, :-1]), table["label"].to_numpy()
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        return seconds(lambda: model.fit(inputs, labels))


def _pytorch(job: Job) -> float:
    import torch
    from torch import nn

    torch.set_num_threads(1)
    activation = {"sigmoid": nn.Sigmoid, "tanh": nn.Tanh, "relu": nn.ReLU}[job.activation]
    layers = [part for pair in pairwise(job.sizes) for part in (nn.Linear(*pair), activation())]
    model = nn.Sequential(*layers[:-1]).double()
    optimizer = torch.optim.SGD(model.parameters(), lr=_RATE)
    table = torch.tensor(job.table.to_numpy())
    inputs, labels, loss = table[:, :-1].contiguous(), table[:, -1].long(), nn.CrossEntropyLoss()
    if job.sizes[-1] == 1:
        labels, loss = table[:, -1:].contiguous(), nn.BCEWithLogitsLoss()

    def train() -> None:
        for _ in range(job.epochs):
            for rows in torch.randperm(job.rows).split(job.batch):
                optimizer.zero_grad()
                loss(model(inputs[rows]), labels[rows]).backward()
                optimizer.step()

    return seconds(train)


def main() -> None:
    peers: dict[str, Callable[[Job], float]] = {"scikit-learn": _scikit_learn}
    if find_spec("torch"):
        peers["PyTorch"] = _pytorch
    else:
        print('PyTorch is not installed. `pip install -e ".[bench]"` adds it.')
    ours: dict[str, Callable[[Job], float]] = {"Python": _matnet, "matnet train": _command}

    timers = peers | ours | {"the products alone": _products}

    for job in JOBS:
        with threadpool_limits(1):
            rounds = [{n: time(job) for n, time in timers.items()} for _ in range(_ROUNDS)]
        times = {name: float(np.median([each[name] for each in rounds])) for name in rounds[0]}
        rates = ", ".join(f"{n} {job.rows * job.epochs / time:,.0f}" for n, time in times.items())
        print(f"{'-'.join(map(str, job.sizes))}, batch {job.batch}. Examples a second: {rates}")
        best = min(peers, key=times.__getitem__)
        for name in ours:
            show(f"  {name} against {best}", times[best] / times[name], "×", least=job.floor)
        show("  the aim, in Python", times[best] / times["Python"], "×", least=job.aim)
        show("  the ceiling: the products alone", times[best] / times["the products alone"], "×")
