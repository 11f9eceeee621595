"""The backward pass. Signals point downhill, as in Christensen: changes are added."""

from collections.abc import Callable

import numpy as np

from matnet.engine.activations import IDENTITY
from matnet.engine.network import Forward
from matnet.expression import Array


class Backward:
    """Backpropagation over the buffers of one forward pass, into the flat array `descent`."""

    def __init__(self, forward: Forward, descent: Array) -> None:
        network = forward.network
        self.forward = forward
        self.signals = [np.empty_like(sums) for sums in forward.sums]
        self.sent = [np.zeros_like(biased) for biased in forward.biased[:-1]]
        """The errors that reach each hidden layer from above, the bias node's last."""
        # The bias node has no incoming weights, so it takes no error signal (17).
        self.errors = [*(sent[..., :-1, :] for sent in self.sent), np.empty_like(forward.outputs)]
        factor = network.loss.factor(forward.outputs.shape[-1], network.sizes[-1])
        self._factor = None if factor == 1 else np.array(factor)

        top = IDENTITY if network.loss.fused else network.activations[-1]
        layers = zip(
            range(network.depth),
            [activation.signal for activation in (*network.activations[:-1], top)],
            forward.values,
            self.errors,
            self.signals,
            network.matrices(descent),
            [matrix.mT for matrix in forward.matrices],
            [biased.mT for biased in (forward.biased[-1], *forward.biased[:-1])],
            strict=True,
        )
        self._layers = list(layers)[::-1]

    def run(
        self, inputs: Array, targets: Array, before_sending: Callable[[int], None] | None = None
    ) -> None:
        """Call `before_sending` with each matrix's index, once its gradient is known."""
        product = self.forward.product
        error = np.subtract(targets, self.forward.outputs, self.errors[-1])
        if self._factor is not None:
            error *= self._factor

        for index, signal_of, values, errors, signal, descent, transposed, below in self._layers:
            signal_of(values, errors, signal)  # (19) and (22)
            product(signal, below if index else inputs.mT, descent)  # (20) and (23), but for η
            if before_sending:
                before_sending(index)
            if index:
                product(transposed, signal, self.sent[index - 1])  # (21)
