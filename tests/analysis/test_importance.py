import numpy as np
import pandas as pd
import pytest

from matnet import Run
from matnet.analysis.evaluation import evaluate
from matnet.analysis.importance import importance
from matnet.analysis.scores import errors
from matnet.progress import finish


def test_an_inputs_fall_is_twice_its_share_of_the_variance():
    random = np.random.RandomState(0)
    idle, strong = random.normal(size=(2, 2000))
    colour = random.choice(["red", "green", "blue"], 2000)
    weak = 1.0 * (colour == "red")
    table = pd.DataFrame({"idle": idle, "colour": colour, "strong": strong, "y": strong + weak})
    run = Run(table, hidden="none", epochs=20)
    run.train()
    found, before = evaluate(run), run.dataset.train.inputs.copy()
    falls = finish("", importance(found.model, found.train))
    shares = np.array([strong.var(), weak.var(), 0]) / table["y"].var()
    assert list(falls) == ["strong", "colour", "idle"]
    assert list(falls.values()) == pytest.approx(2 * shares, abs=0.15)
    assert np.array_equal(run.dataset.train.inputs, before)


def test_the_falls_are_those_of_sending_the_shuffled_rows_through_the_whole_network(any_network):
    found = evaluate(any_network)
    part, model, random = found.train, found.model, np.random.RandomState(0)
    chosen = np.tile(random.permutation(len(part.rows)), 1000 // len(part.rows))
    donors, inputs = random.permutation(chosen), part.rows.inputs[chosen]

    def error(inputs):
        answers = model.preparation.decode(model.outputs(inputs))
        return errors(part.rows.actual[chosen], answers, part.measure).mean()

    shuffled = np.column_stack([part.rows.inputs[donors, 0], inputs[:, 1:]])
    falls = finish("", importance(model, part))
    assert falls["i0"] == pytest.approx(error(shuffled) - error(inputs), abs=1e-8)
