"""A network's shape, and its outputs and loss for given weights."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate, pairwise
from math import sqrt

import numpy as np

from matnet.engine.activations import STEP, Activation
from matnet.engine.losses import Loss
from matnet.engine.passes import Forward, Layer
from matnet.expression import Array, clear_rounding

FORWARD_ONLY = (
    "This network only runs forward: a step has no slope, so no error passes back through it. "
    "To train it, use sigmoid nodes, or a step output with no hidden layer."
)

_CHUNK_CELLS = 2**18
"""Node values held at once while a whole data set goes forward."""


@dataclass(frozen=True)
class Network:
    """Everything about a network but its weights, which are one flat array."""

    sizes: tuple[int, ...]
    """Nodes per layer, inputs first, bias nodes not counted."""
    activations: tuple[Activation, ...]
    """One per matrix."""
    loss: Loss
    biases: bool = True
    """Without them, each matrix keeps its last column, at 0."""
    absent: frozenset[int] = frozenset()
    """The places in the flat array of connections that are left out. Their weights stay 0."""
    exact_zero: bool = False
    """Whether a sum that is 0 on paper is made exactly 0. It costs time, and matters at corners."""

    @property
    def is_perceptron(self) -> bool:
        return self.activations == (STEP,)

    @property
    def learns(self) -> bool:
        """No error passes back through a step, so only a perceptron can learn with one."""
        return self.is_perceptron or STEP not in self.activations

    @property
    def depth(self) -> int:
        """The number of matrices."""
        return len(self.activations)

    @property
    def title(self) -> str:
        """Such as 2-4-1."""
        return "-".join(map(str, self.sizes))

    @cached_property
    def shapes(self) -> list[tuple[int, int]]:
        return [(receiving, sending + 1) for sending, receiving in pairwise(self.sizes)]

    @cached_property
    def parts(self) -> list[slice]:
        """Where each matrix lies in the flat array."""
        ends = accumulate((rows * columns for rows, columns in self.shapes), initial=0)
        return [slice(start, end) for start, end in pairwise(ends)]

    @property
    def weight_count(self) -> int:
        return int(self.parts[-1].stop)

    @cached_property
    def not_bias(self) -> Array:
        """A flat array with 0 for each bias, and 1 for every other weight."""
        mask = np.ones(self.weight_count)
        for matrix in self.matrices(mask):
            matrix[:, -1] = 0
        return mask

    @cached_property
    def present(self) -> Array:
        """A flat array with 0 for each connection or bias that is left out, and 1 for the rest."""
        mask = np.ones(self.weight_count) if self.biases else self.not_bias.copy()
        mask[list(self.absent)] = 0
        return mask

    def layer_name(self, layer: int) -> str:
        """The first hidden layer is 1."""
        if layer == self.depth:
            return "the output layer"
        return "the hidden layer" if self.depth == 2 else f"hidden layer {layer}"

    def matrices(self, flat: Array) -> list[Array]:
        """Each layer's matrix, as a view of the flat array."""
        return [
            flat[..., part].reshape(flat.shape[:-1] + shape)
            for part, shape in zip(self.parts, self.shapes, strict=True)
        ]

    def random_weights(self, seed: int, spread: float | None = None) -> Array:
        """Uniform within ± `spread`, or else within a range scaled to each layer."""
        flat = np.random.RandomState(seed).uniform(-1, 1, self.weight_count)
        for matrix, activation in zip(self.matrices(flat), self.activations, strict=True):
            glorot = sqrt(6 / (sum(matrix.shape) - 1))
            matrix *= activation.gain * glorot if spread is None else spread
        return np.where(self.present, flat, 0.0)

    def as_typed(self, weights: Array) -> list[list[list[float | None]]]:
        """Each matrix as lists: None for an absent connection, and a bias only if there is one."""
        cells = self.matrices(np.where(self.present, weights, np.array(None)))
        return [(matrix if self.biases else matrix[:, :-1]).tolist() for matrix in cells]

    def layers(self, weights: Array, patterns: int) -> list[Layer]:
        pairs = zip(self.matrices(weights), self.activations, strict=True)
        return [Layer(matrix, activation, patterns) for matrix, activation in pairs]

    def forward(self, weights: Array, inputs: Array) -> Forward:
        """Send patterns through the network. `inputs` come from `with_bias`."""
        forward = Forward(self.layers(weights, inputs.shape[-1]), self.exact_zero)
        forward.run(inputs)
        return forward

    def outputs(self, weights: Array, inputs: Array) -> Array:
        """The outputs for any number of patterns, one per column."""
        chunks = self._chunks(inputs)
        return np.concatenate([self.forward(weights, inputs[..., c]).outputs for c in chunks], -1)

    def outputs_from(self, weights: Array, sums: Array, sizes: Array) -> Array:
        """The outputs, given the first layer's sums. `sizes` are as for `clear_rounding`."""
        values = self.activations[0](clear_rounding(sums, sizes) if self.exact_zero else sums)
        if self.depth == 1:
            return values
        above = replace(self, sizes=self.sizes[1:], activations=self.activations[1:])
        return above.outputs(weights[self.parts[0].stop :], with_bias(values.T))

    def terms(self, forward: Forward, targets: Array) -> Array:
        """The loss's term for each output and pattern (24)."""
        return self.loss.terms(self.activations[-1], forward.sums[-1], forward.outputs, targets)

    def assess(self, weights: Array, inputs: Array, targets: Array) -> tuple[Array, Array]:
        """The outputs, and the loss of each pattern on its own (25)."""
        outputs, terms = [], []
        for chunk in self._chunks(inputs):
            forward = self.forward(weights, inputs[..., chunk])
            outputs.append(forward.outputs)
            terms.append(self.terms(forward, targets[..., chunk]).sum(axis=-2))
        alone = self.loss.factor(1, self.sizes[-1])
        return np.concatenate(outputs, -1), alone * np.concatenate(terms, -1)

    def total(self, costs: Array) -> Array:
        """The loss of many patterns from each one's own: their sum (26), or their mean."""
        share = self.loss.factor(costs.shape[-1], 1) / self.loss.factor(1, 1)
        return np.asarray(share * costs.sum(axis=-1))

    def cost(self, weights: Array, inputs: Array, targets: Array) -> Array:
        """The loss over any number of patterns, without penalties."""
        return self.total(self.assess(weights, inputs, targets)[1])

    def _chunks(self, inputs: Array) -> Iterator[slice]:
        width = max(1, _CHUNK_CELLS // sum(self.sizes[1:]))
        return (slice(start, start + width) for start in range(0, inputs.shape[-1] or 1, width))


def with_bias(rows: Array) -> Array:
    """Turn patterns in rows into columns, each ending in the bias node's 1 (6)."""
    return np.concatenate([rows, np.ones((*rows.shape[:-1], 1))], axis=-1).mT


def flatten(matrices: Sequence[Array]) -> Array:
    return np.concatenate([matrix.ravel() for matrix in matrices])
