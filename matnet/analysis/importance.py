"""Which inputs matter: how far the score falls when one is shuffled among the rows."""

import numpy as np

from matnet.analysis.scores import Part, errors
from matnet.data import CategoryInput
from matnet.expression import Array
from matnet.progress import Task
from matnet.runs.model import Model
from matnet.runs.recipe import overflow_is_divergence

_ROWS = 1_000


def importance(model: Model, part: Part) -> Task[dict[str, float]]:
    """Each input's fall in score, largest first."""
    random = np.random.RandomState(0)
    count = len(part.rows)
    # A small table is repeated, which averages over many shuffles.
    chosen = np.tile(random.permutation(count)[:_ROWS], max(_ROWS // count, 1))
    donors, inputs, actual = random.permutation(chosen), part.rows.inputs, part.rows.actual[chosen]
    # One input adds only its own terms to the first layer's sums, so the rest are reused.
    network, biased = model.network, part.rows.biased[chosen].T
    first = network.matrices(model.weights)[0]
    sums, sizes = first @ biased, np.abs(first) @ np.abs(biased).max(axis=1, keepdims=True)

    @overflow_is_divergence
    def error(sums: Array) -> float:
        answers = model.preparation.decode(network.outputs_from(model.weights, sums, sizes).T)
        return float(errors(actual, answers, part.measure).mean())

    intact, start, falls = error(sums), 0, {}
    for each in model.preparation.inputs:
        nodes = slice(start, start + (len(each.nodes) if isinstance(each, CategoryInput) else 1))
        change = inputs[donors, nodes] - inputs[chosen, nodes]
        falls[each.name] = error(sums + first[:, nodes] @ change.T) - intact
        start = nodes.stop
        yield len(falls) / len(model.preparation.inputs)
    return dict(sorted(falls.items(), key=lambda item: -item[1]))
