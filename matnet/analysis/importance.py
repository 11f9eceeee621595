"""Which inputs matter: how far the score falls when one is shuffled among the rows."""

from dataclasses import replace

import numpy as np

from matnet.analysis.scores import Part, errors
from matnet.data import CategoryInput
from matnet.engine.network import with_bias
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
    first = model.network.matrices(model.weights)[0]
    sums = part.rows.biased[chosen] @ first.T

    def error(sums: Array) -> float:
        answers = model.preparation.decode(_outputs_from(sums, model))
        return float(errors(actual, answers, part.measure).mean())

    intact, start, falls = error(sums), 0, {}
    for each in model.preparation.inputs:
        nodes = slice(start, start + (len(each.nodes) if isinstance(each, CategoryInput) else 1))
        change = inputs[donors, nodes] - inputs[chosen, nodes]
        falls[each.name] = error(sums + change @ first[:, nodes].T) - intact
        start = nodes.stop
        yield len(falls) / len(model.preparation.inputs)
    return dict(sorted(falls.items(), key=lambda item: -item[1]))


@overflow_is_divergence
def _outputs_from(sums: Array, model: Model) -> Array:
    """(rows, output nodes), given the sums of the first layer as (rows, nodes)."""
    network = model.network
    values = network.activations[0](sums.T.round(10) if network.exact_zero else sums.T).T
    if network.depth == 1:
        return values
    above = replace(network, sizes=network.sizes[1:], activations=network.activations[1:])
    return above.outputs(model.weights[network.parts[0].stop :], with_bias(values)).T
