"""An exercise in one notation: what is given, and the equations to work out."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import takewhile

import numpy as np
from numpy.typing import NDArray

from matnet.engine.record import Record
from matnet.equations.case import Case, Moment
from matnet.equations.exercise import Exercise
from matnet.equations.notations import NOTATIONS
from matnet.equations.steps import Line, WrittenStep, subscript
from matnet.equations.thresholds import ThresholdCase, with_thresholds
from matnet.expression import (
    ELEMENTWISE,
    OUTER,
    Array,
    Binary,
    Expression,
    Quantity,
    quantities,
    walk,
    with_operands,
)

_TITLES = {
    "sums": "Sums of {}",
    "values": "Values of {}",
    "cost": "The error",
    "signals": "Error signal of {}",
    "loss-gradients": "Gradient of the {part} into {}",
    "changes": "Change of the {part} into {}",
    "sent": "Error sent back to {}",
    "new-weights": "New {part} into {}",
}
"""By the name of the array that a question asks for."""
_PER_WEIGHT = ("loss-gradients", "changes", "new-weights")
_GIVEN = ("learning_rate", "momentum", "last", "l1", "l2")
"""The arrays that are given if a question reads them."""

IN_FULL = 12
"""The digits to print of a given that is not rounded."""
_ROUNDED = 6
_SPECK = 1e-14
"""What floating point leaves of a number that is 0 on paper."""


@dataclass(frozen=True, eq=False)
class Question:
    line: Line
    kind: str
    """A key of `_TITLES`."""
    layer: int
    title: str
    aside: Line | None = None
    """How to work out a quantity that has no question of its own."""

    @cached_property
    def tree(self) -> Expression:
        """The line's tree with its aside filled in. It reads only givens and earlier answers."""
        tree, aside = self.line.tree, self.aside
        # With or without the bias node, a layer's values are the same answer.
        if not aside or aside.result.stored.name in _TITLES:
            return tree
        return swapped(tree, aside.result, aside.tree)


class Paper:
    """The questions of an exercise, in the order in which they are worked."""

    def __init__(self, exercise: Exercise, notation: str) -> None:
        run = exercise.run()
        record = _as_on_paper(run.peek())
        self.exercise = exercise
        self.notation = notation
        self.moment = Moment(record)
        self.network = network = record.network
        trained = network.present * (network.not_bias if run.method.freeze_biases else 1)
        self._trained = network.matrices(trained)
        self._cells: dict[Quantity, NDArray[np.intp]] = {}

        # A weight that cannot change has no box, so the equations need no mask for it.
        self.case = (ThresholdCase if exercise.has_thresholds else Case).of(
            replace(record, network=replace(network, absent=frozenset())),
            replace(run.method, freeze_biases=False),
            len(run.dataset.train),
        )
        script = NOTATIONS[notation].script(self.case)
        self.script = with_thresholds(script) if exercise.has_thresholds else script

        asked = takewhile(lambda q: exercise.has_targets or q.kind != "cost", self._asked())
        self.questions = [question for question in asked if self.boxes(question).any()]
        self._sources = {_identity(question.line.result): question for question in self.questions}
        self.given = {quantity: self._digits(quantity) for quantity in self._given()}
        """Each given quantity, and its digits to print. Numbers as typed are never rounded."""

    @property
    def shape(self) -> str:
        return self.network.title

    @property
    def task(self) -> str:
        """What is asked for, in a sentence or two."""
        update = self.exercise.update
        if not any(question.kind == "new-weights" for question in self.questions):
            return "Work out the network's outputs."
        rule = " by the perceptron rule" if self.network.is_perceptron else ""
        if update == 1:
            return f"Work out one update of the weights{rule}."
        return f"Work out update {update}{rule}. The weights are those after update {update - 1}."

    @property
    def legend(self) -> list[tuple[str, str]]:
        """Words, and the symbols that they explain."""
        exercise, trees = self.exercise, [question.tree for question in self.questions]
        read = {leaf.stored.name for tree in trees for leaf in quantities(tree)}
        operators = {
            node.operator for tree in trees for node in walk(tree) if isinstance(node, Binary)
        }
        elementwise = self.script.glyphs["elementwise"].strip()
        entries = (
            (ELEMENTWISE in operators, "Product element by element", elementwise),
            (OUTER in operators, "Outer product", "⊗"),
            (exercise.has_thresholds, "A threshold is a weight whose input is fixed at", "−1"),
            (self.network.absent, "An absent connection stays at", "0"),
            (
                "signals" in read and exercise.biases.startswith("frozen"),
                f"The {self._bias_word} are frozen, so their change is",
                "0",
            ),
            ("not-bias" in read, "The mask called not bias is 1 for a weight, and otherwise", "0"),
        )
        return [*self._functions(), *((words, signs) for used, words, signs in entries if used)]

    def source(self, quantity: Quantity) -> Question | None:
        """The question whose answer a quantity reads, unless it is given."""
        return self._sources.get(_identity(quantity))

    def boxes(self, question: Question) -> NDArray[np.bool_]:
        """Which cells of the result are asked for: all but absent weights and frozen biases."""
        result = question.line.result
        if question.kind in _PER_WEIGHT:
            return result.select(self._trained[question.layer - 1] > 0)
        return np.ones(self.cells(result).shape, bool)

    def cells(self, quantity: Quantity) -> NDArray[np.intp]:
        """Each element's place in its flattened array, which is the same in every notation."""
        if quantity not in self._cells:
            whole = quantity.stored.read(self.moment)
            self._cells[quantity] = quantity.select(np.arange(whole.size).reshape(whole.shape))
        return self._cells[quantity]

    def name(self, quantity: Quantity, row: int, column: int) -> str:
        """An element's symbol, such as ΔW₀₂."""
        indexes = [i for i, span in ((row, quantity.rows), (column, quantity.columns)) if span]
        return quantity.symbol + "".join(subscript(i + self.script.first_index) for i in indexes)

    @property
    def _bias_word(self) -> str:
        return "thresholds" if self.exercise.has_thresholds else "biases"

    def _asked(self) -> Iterator[Question]:
        aside = None
        for step in self.script.steps:
            for line in _in_stages(step):
                kind, layer = line.result.stored.name, line.result.stored.layer or 0
                # Copying the bias node in or out, or adding a penalty, joins the next question.
                if step.step.kind in ("bias", "drop") or kind == "gradient":
                    aside = line
                elif kind in _TITLES:
                    part = self._bias_word if line.result.pinned else "weights"
                    title = _TITLES[kind].format(self.network.layer_name(layer), part=part)
                    yield Question(line, kind, layer, title, aside or self._slope_line(line, layer))
                    aside = None

    def _slope_line(self, line: Line, layer: int) -> Line | None:
        for leaf in quantities(line.tree):
            if leaf.stored == self.case.slopes(layer):
                values = self.script.layers[layer].values
                return Line(leaf, self.case.activation(layer).slope_formula(values))
        return None

    def _given(self) -> Iterator[Quantity]:
        script = self.script
        leaves = [leaf for question in self.questions for leaf in quantities(question.tree)]
        yield script.layers[0].values
        if self.exercise.has_targets:
            yield script.targets
        yield from (part for layer in script.layers for part in layer.weights)
        yield from (leaf for name in _GIVEN for leaf in leaves if leaf.stored.name == name)
        yield from filter(is_factor, leaves)

    def _digits(self, quantity: Quantity) -> int:
        """A typed number is printed in full. One from training or a random start is rounded."""
        values = quantity.read(self.moment).ravel()
        is_short = np.allclose([float(f"{x:.10g}") for x in values], values, rtol=1e-13, atol=0)
        return IN_FULL if is_short else _ROUNDED

    def _functions(self) -> Iterator[tuple[str, str]]:
        name, activations = self.script.layers[-1].function, self.network.activations
        *hidden, output = activations
        if len(set(activations)) == 1:
            nodes = {"Every node": output}
        elif len(set(hidden)) == 1:
            nodes = {"Hidden nodes": hidden[0], "Output nodes": output}
        else:
            layers = {f"Hidden layer {k}": activation for k, activation in enumerate(hidden, 1)}
            nodes = layers | {"Output nodes": output}
        return ((words, f"{name}(x) = {f.value_formula}") for words, f in nodes.items())


def _as_on_paper(record: Record) -> Record:
    """With 0 where floating point has left a speck, which a solution would print as 1.1·10⁻¹⁶."""

    def cleared(arrays: list[Array]) -> list[Array]:
        return [np.where(abs(array) < _SPECK, 0.0, array) for array in arrays]

    sums = cleared(record.sums)
    return replace(
        record,
        weights=cleared(record.weights),
        sums=sums,
        values=[f(z) for f, z in zip(record.network.activations, sums, strict=True)],
        sent=cleared(record.sent),
        signals=cleared(record.signals),
        changes=cleared(record.changes),
        new_weights=cleared(record.new_weights),
    )


def is_factor(quantity: Quantity) -> bool:
    """Whether this is a loss's constant factor, such as 2/(n·K)."""
    return quantity.stored.key.startswith("constant")


def swapped(tree: Expression, old: Expression, new: Expression) -> Expression:
    """The tree with `new` wherever it had `old`."""
    return new if tree == old else with_operands(tree, lambda part: swapped(part, old, new))


def _in_stages(step: WrittenStep) -> tuple[Line, ...]:
    """By hand, the sums are written down before the activation is applied."""
    if len(step.lines) == 1 and len(step.lines[0].elements) > 1:
        return step.lines[0].elements
    return step.lines


def _identity(quantity: Quantity) -> tuple[str, bool]:
    return quantity.stored.key, bool(quantity.pinned)
