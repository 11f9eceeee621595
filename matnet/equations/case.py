"""What decides which equations are computed, and the arrays that they read."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from matnet.engine.activations import Activation
from matnet.engine.learner import Method
from matnet.engine.losses import SQUARED
from matnet.engine.network import Network, flatten
from matnet.engine.optimizers import SGD
from matnet.engine.passes import Forward
from matnet.engine.record import Record
from matnet.expression import PATTERNS, Array, Quantity, Span, Stored

ROWS = "r"
"""The axis of all training rows."""


@dataclass(frozen=True)
class Moment:
    """What the equations read: one update's record and, at an epoch's end, each row's loss."""

    record: Record
    row_costs: Array | None = None

    @cached_property
    def fresh(self) -> Forward:
        """The same patterns, sent through the new weights."""
        return self.record.network.forward(flatten(self.record.new_weights), self.record.inputs)


@dataclass(frozen=True)
class Case:
    """The kind of update. Layer 0 is the inputs, and a matrix is numbered as the layer it feeds."""

    network: Network
    method: Method
    patterns: int
    """In this update."""
    rows: int
    """In the training set."""
    momentum: bool = False
    l1: bool = False
    l2: bool = False

    @classmethod
    def of(cls, record: Record, method: Method, rows: int) -> Case:
        rates, patterns = record.rates, record.inputs.shape[-1]
        flags = bool(rates.momentum), bool(rates.l1), bool(rates.l2)
        return cls(record.network, method, patterns, rows, *flags)

    @property
    def top(self) -> int:
        return self.network.depth

    @property
    def batch(self) -> Span | None:
        return Span(PATTERNS, 0, self.patterns) if self.patterns > 1 else None

    @property
    def plain_change(self) -> bool:
        """Whether a change is just η times the gradient."""
        is_masked = self.method.freeze_biases or self.network.absent
        return self.plain_descent and not is_masked

    @property
    def plain_descent(self) -> bool:
        """The same, for those weights that change at all."""
        return self.method.optimizer is SGD and not (self.momentum or self.l1 or self.l2)

    @property
    def biases(self) -> bool:
        return self.network.biases

    @property
    def signal_is_the_miss(self) -> bool:
        """Whether the outputs' error signal has no slope in it."""
        return self.network.loss.fused or self.network.is_perceptron

    def activation(self, layer: int) -> Activation:
        return self.network.activations[layer - 1]

    @property
    def is_squared(self) -> bool:
        return self.network.loss is SQUARED

    def nodes(self, layer: int, bias: bool = False) -> Span:
        return Span(str(layer), 0, self.network.sizes[layer] + bias)

    def bias_node(self, layer: int) -> Span:
        nodes = self.nodes(layer)
        return Span(nodes.axis, nodes.stop, nodes.stop + 1)

    def per_node(self, name: str, layer: int, read: Callable[[Moment], Array]) -> Stored:
        return Stored(name, (str(layer), self.batch and PATTERNS), read, layer)

    def per_weight(self, name: str, layer: int, read: Callable[[Record], list[Array]]) -> Stored:
        axes = str(layer), str(layer - 1)
        return Stored(name, axes, lambda moment: read(moment.record)[layer - 1], layer)

    def values(self, layer: int) -> Stored:
        """A layer's values, followed by the bias node's 1."""

        def read(moment: Moment) -> Array:
            if not layer:
                return moment.record.inputs
            return np.vstack([moment.record.values[layer - 1], np.ones(self.patterns)])

        return self.per_node("values", layer, read)

    def fresh_values(self, layer: int) -> Stored:
        return self.per_node("fresh-values", layer, lambda m: m.fresh.layers[layer - 1].biased)

    def sums(self, layer: int) -> Stored:
        return self.per_node("sums", layer, lambda m: m.record.sums[layer - 1])

    def fresh_sums(self, layer: int) -> Stored:
        return self.per_node("fresh-sums", layer, lambda m: m.fresh.sums[layer - 1])

    def slopes(self, layer: int) -> Stored:
        slope = self.activation(layer).slope
        return self.per_node("slopes", layer, lambda m: slope(m.record.values[layer - 1]))

    def signals(self, layer: int, uphill: bool) -> Stored:
        sign = -1 if uphill else 1
        return self.per_node("signals", layer, lambda m: sign * m.record.signals[layer - 1])

    def sent(self, layer: int, uphill: bool) -> Stored:
        sign = -1 if uphill else 1
        return self.per_node("sent", layer, lambda m: sign * m.record.sent[layer - 1])

    def targets(self) -> Stored:
        return self.per_node("targets", self.top, lambda m: m.record.targets)

    def weights(self, layer: int) -> Stored:
        return self.per_weight("weights", layer, lambda record: record.weights)

    def new_weights(self, layer: int) -> Stored:
        return self.per_weight("new-weights", layer, lambda record: record.new_weights)

    def changes(self, layer: int) -> Stored:
        return self.per_weight("changes", layer, lambda record: record.changes)

    def loss_gradients(self, layer: int) -> Stored:
        return self.per_weight("loss-gradients", layer, lambda record: record.gradients)

    def present(self, layer: int) -> Stored:
        """1 for each connection that exists, and 0 for each that is absent."""
        return self.per_weight("present", layer, lambda r: r.network.matrices(r.network.present))


def scalar(symbol: str, key: str, read: Callable[[Moment], float]) -> Quantity:
    return Quantity(symbol, Stored(key, (None, None), lambda m: np.full((1, 1), float(read(m)))))


def constant(symbol: str, value: float) -> Quantity:
    return scalar(symbol, f"constant {symbol}", lambda moment: value)
