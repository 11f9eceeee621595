"""One update of a network that is small enough to work by hand."""

from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from itertools import pairwise
from typing import Any, Literal, Self

import numpy as np

from matnet import limits
from matnet.data import wording
from matnet.engine.network import flatten
from matnet.engine.optimizers import SGD
from matnet.engine.record import Record
from matnet.errors import UserError
from matnet.expression import ROUNDING, Array
from matnet.runs import typed
from matnet.runs.position import COST, Position
from matnet.runs.recipe import Recipe
from matnet.runs.run import Run
from matnet.runs.snapshot import Snapshot

Matrices = list[list[list[float | None]]]
"""A matrix per layer, with a row per receiving node. None is an absent connection."""

BIASES = {
    "trained": "Trained",
    "frozen": "Frozen",
    "thresholds": "Thresholds, trained",
    "frozen-thresholds": "Thresholds, frozen",
    "none": "None",
}
"""The title of each thing that a matrix's last column can be. A threshold θ is a bias of −θ."""

LAST_UPDATE = 10_000
"""An exercise is replayed up to its update whenever it is opened."""

_WEIGHTS = np.delete(np.arange(-9, 10), 9) / 10
_INPUTS = (-1, -0.5, 0.5, 1, 2)
# No weight or input is 0 and no rate is 1, so that leaving one out shows.
_RATES = (0.4, 0.5, 0.8, 2)
_DRAWS = 1_000


@dataclass(frozen=True)
class Exercise:
    """A network, its patterns, and which update to work out. `run` checks that it can be done."""

    patterns: str
    """A line of `inputs -> targets` for each. With inputs alone, only the outputs are asked for."""
    weights: Matrices
    """Before the first update. The last column is the bias or the threshold, if there is one."""
    learning_rate: float
    activation: str = "sigmoid"
    """Of the hidden nodes: one name, or one per layer with commas between them."""
    output_activation: str = "sigmoid"
    loss: str = "squared"
    biases: str = "trained"
    """A key of `BIASES`."""
    momentum: float = 0.0
    l1: float = 0.0
    l2: float = 0.0
    batch: int | Literal["all"] = "all"
    """Patterns per update. They are taken in order, and then from the first again."""
    update: int = 1
    """The one that is asked for, from 1."""
    last_changes: Matrices | None = None
    """For momentum: the changes that came before the first update, laid out as `weights`."""
    number: int | None = None
    """The seed, if `drawn` made this exercise."""

    @classmethod
    def drawn(cls, seed: int, sizes: tuple[int, ...] = (2, 2, 2), **settings: Any) -> Self:
        """Round numbers, the same for a seed everywhere. `settings` are the other fields.

        If a whole layer would output 0 or have nothing to learn, the numbers are drawn again.
        That depends on the settings, so give them here and not by `replace` afterwards.
        """
        if not 0 <= seed < 2**32:
            raise UserError(f"There is no exercise {seed}. Choose one from 0 to {2**32 - 1:,}.")
        if len(sizes) < 2 or min(sizes) < 1:
            raise UserError("An exercise needs inputs and outputs, and a node in every layer.")
        _check_size(sizes, patterns=1)
        random = np.random.RandomState(seed)
        for _ in range(_DRAWS):
            numbers = _draw(random, sizes, settings.get("biases") != "none")
            exercise = cls(**numbers | settings, number=seed)
            if not _is_degenerate(exercise.run().peek()):
                return exercise
        raise UserError(
            "With these settings, some layer of every exercise has nothing to learn. "
            "Ask for an earlier update, or use other activations."
        )

    @classmethod
    def of(cls, snapshot: Snapshot, as_typed: Self | None = None) -> Self:
        """The very update that the Simulator is at, or a UserError if it is not one for hand work.

        The exercise has the run's starting weights and all its patterns, if those lead here.
        After an edit or a shuffle they do not, so it has this update's weights and patterns.
        `as_typed` is tried first, because only it knows whether biases were typed as thresholds.
        """
        _check_workable(snapshot)
        recipe, record, network = snapshot.recipe, snapshot.record, snapshot.network
        from_here = cls(
            _written(record.inputs, record.targets),
            network.as_typed(flatten(record.weights)),
            **_functions(recipe),
            **asdict(record.rates),
        )
        schedule, from_start = recipe.schedule, [as_typed] if as_typed else []
        if schedule.rows <= limits.EXERCISE_NODES:
            whole = replace(
                from_here,
                patterns=_written(*recipe.train),
                weights=network.as_typed(recipe.weights),
                batch="all" if schedule.per_epoch == 1 else schedule.batch,
            )
            from_start.append(whole)
        for exercise in (replace(each, update=record.count) for each in from_start):
            with suppress(UserError):
                run = exercise.run()
                is_same = _functions(run.timeline.recipe) == _functions(recipe)
                if is_same and run.rates == record.rates and _are_alike(run.peek(), record):
                    return exercise
        last_changes = network.as_typed(snapshot.state[1]) if record.rates.momentum else None
        return replace(from_here, last_changes=last_changes)

    @classmethod
    def starting(cls, recipe: Recipe) -> Self:
        """What was typed for a run on typed patterns. It has no weights if they were drawn."""
        network, setup = recipe.network, recipe.setup
        return cls(
            typed.write_patterns(recipe.dataset.schema.source),
            network.as_typed(recipe.weights) if setup.weights else [],
            batch=setup.batch,
            **_functions(recipe),
            **asdict(recipe.rates),
        )

    @property
    def sizes(self) -> tuple[int, ...]:
        """Nodes per layer, inputs first."""
        return len(self.weights[0][0]) - self.has_biases, *map(len, self.weights)

    @property
    def has_biases(self) -> bool:
        return self.biases != "none"

    @property
    def has_thresholds(self) -> bool:
        return self.biases.endswith("thresholds")

    @property
    def has_targets(self) -> bool:
        return has_targets(self.patterns)

    def start(self) -> Run:
        """A new run, of any size. Without weights, it draws its own.

        A run needs targets. If the exercise has none they are 0, and so is the learning rate.
        """
        self._check_fields()
        outputs = len(self.weights[-1]) if self.weights else 1
        source, settings = typed.read_patterns(with_targets(self.patterns, outputs))
        run = Run(source, curve=True, **settings | self._settings())
        if self.last_changes:
            start = run.timeline.recipe.weights, self._flat(self.last_changes) * run.network.present
            run.timeline.resume(0, np.array(start), shared=True)
        return run

    def run(self) -> Run:
        """A new run that stands just before the update, if that is one to work by hand."""
        if not self.weights:
            raise UserError("An exercise needs its weights. Type a matrix for each layer.")
        run = self.start()
        _check_size(run.network.sizes, len(run.dataset.train))
        if run.timeline.at(Position(self.update - 1, COST)).overflows:
            raise UserError("This update is too large to compute. Use smaller numbers.")
        run.seek(self.update - 1)
        return run

    def _check_fields(self) -> None:
        if self.biases not in BIASES:
            raise UserError(
                f'biases cannot be "{self.biases[:60]}": choose from {", ".join(BIASES)}.'
            )
        if not 1 <= self.update <= LAST_UPDATE:
            raise UserError(f"The update to work out must be from 1 to {LAST_UPDATE:,}.")
        if self.last_changes and _shapes(self.last_changes) != _shapes(self.weights):
            raise UserError("The last changes need a number for each weight, laid out alike.")
        if self.last_changes and not self.momentum:
            raise UserError("The last changes only count with momentum. Set it, or leave them out.")

    def _settings(self) -> dict[str, Any]:
        names = "learning_rate activation output_activation loss momentum l1 l2 batch"
        settings = {name: getattr(self, name) for name in names.split()} | {
            "weights": self._with_biases(self.weights) or None,
            "biases": self.has_biases,
            "freeze_biases": self.biases.startswith("frozen"),
            "optimizer": SGD.name,
            "shuffle": False,
        }
        return settings if self.has_targets else settings | {"learning_rate": 0, "loss": "squared"}

    def _with_biases(self, matrices: Matrices) -> Matrices:
        """With any thresholds turned into biases."""
        if not self.has_thresholds:
            return matrices
        return [[[*row[:-1], *(x and -x for x in row[-1:])] for row in rows] for rows in matrices]

    def _flat(self, matrices: Matrices) -> Array:
        """As the engine keeps them: with a place for every bias, and 0 for what is absent."""
        padding = (0, 0), (0, int(not self.has_biases))
        arrays = (np.array(rows, dtype=float) for rows in self._with_biases(matrices))
        return np.nan_to_num(flatten([np.pad(array, padding) for array in arrays]))


def has_targets(patterns: str) -> bool:
    return any(
        side.strip() for line in patterns.splitlines() for side in typed.ARROW.split(line)[1:]
    )


def with_targets(patterns: str, outputs: int) -> str:
    """The patterns as they are, or with targets of 0 if they have none."""
    if has_targets(patterns):
        return patterns
    lines = filter(str.strip, patterns.splitlines())
    return "\n".join(f"{typed.ARROW.split(line)[0]} ->{' 0' * outputs}" for line in lines)


def _draw(random: np.random.RandomState, sizes: tuple[int, ...], biases: bool) -> dict[str, Any]:
    inputs = random.choice(_INPUTS, sizes[0])
    targets = random.permutation(max(sizes[-1], 2))[: sizes[-1]] == 0
    weights = [random.choice(_WEIGHTS, (to, by + 1)) for by, to in pairwise(sizes)]
    return {
        "patterns": f"{_spaced(inputs)} -> {_spaced(targets.astype(float))}",
        "weights": [(matrix if biases else matrix[:, :-1]).tolist() for matrix in weights],
        "learning_rate": float(random.choice(_RATES)),
    }


def _functions(recipe: Recipe) -> dict[str, Any]:
    """The activations, the loss and the kind of biases, as fields of an exercise."""
    network = recipe.network
    *hidden, output = (activation.name for activation in network.activations)
    biases = "frozen" if recipe.method.freeze_biases else "trained"
    is_mixed = len(set(hidden)) > 1
    return {
        "activation": ",".join(hidden) if is_mixed else [*hidden, Exercise.activation][0],
        "output_activation": output,
        "loss": network.loss.name,
        "biases": biases if network.biases else "none",
    }


def _is_degenerate(record: Record) -> bool:
    """Whether a hidden layer passes nothing on, or some layer gets no error to learn from."""
    layers = record.values[:-1] + (record.signals if record.network.learns else [])
    return any(abs(layer).max() < ROUNDING for layer in layers)


def _check_size(sizes: tuple[int, ...], patterns: int) -> None:
    counts = {"nodes in a layer": max(sizes), "layers": len(sizes), "patterns": patterns}
    for what, count in counts.items():
        if count > limits.EXERCISE_NODES:
            raise UserError(
                f"This has {count:,} {what}, and an exercise to work by hand has at most "
                f"{limits.EXERCISE_NODES}. Make it smaller, or step through it in the Simulator."
            )


def _check_workable(snapshot: Snapshot) -> None:
    method = snapshot.recipe.method
    _check_size(
        snapshot.network.sizes, len(snapshot.recipe.schedule.take(snapshot.position.update))
    )
    if method.optimizer is not SGD:
        raise UserError(
            f"An update by {method.optimizer.title} is not one to work by hand. "
            f"Set the optimiser to {SGD.title.lower()}, with or without momentum."
        )
    if method.early_update:
        raise UserError(
            "This run sends the error back through weights that have already changed, which is "
            "marked as a slip. Turn “Update early” off."
        )
    if snapshot.overflows or not snapshot.recipe.is_finite(flatten(snapshot.record.new_weights)):
        raise UserError("This update is too large to compute. Go back to an earlier one.")


def _are_alike(first: Record, second: Record) -> bool:
    ours, theirs = (
        flatten([record.inputs, record.targets, *record.weights, *record.changes])
        for record in (first, second)
    )
    return ours.shape == theirs.shape and np.allclose(ours, theirs, rtol=1e-12, atol=1e-14)


def _written(inputs: Array, targets: Array) -> str:
    """Patterns as text, from columns whose inputs end in the bias node's 1."""
    pairs = zip(inputs[:-1].T, targets.T, strict=True)
    return "\n".join(f"{_spaced(x)} -> {_spaced(t)}" for x, t in pairs)


def _spaced(numbers: Array) -> str:
    return " ".join(map(wording.exact, numbers))


def _shapes(matrices: Matrices) -> list[list[int]]:
    return [[*map(len, rows)] for rows in matrices]
