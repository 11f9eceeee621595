import runpy
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

from matnet import Run
from matnet.engine.activations import ACTIVATIONS, HIDDEN_ACTIVATIONS, Activation
from matnet.equations.exercise import Exercise
from matnet.equations.questions import Paper
from matnet.exports.replay import replay
from matnet.exports.script import numpy_script
from matnet.exports.worksheet import as_html
from matnet.expression import ONE, Apply, squared
from matnet.runs.model import Model
from matnet.runs.position import Position
from matnet.runs.work import finish

ODD = ["![x](http://127.0.0.1:1/a)", "<b>", "$a$", "=1+1", '"); import os', "'''\\", "${layers}"]


@pytest.fixture
def export(tmp_path):
    def make(data, **settings):
        run = Run(data, epochs=3, **settings)
        run.train()
        path = tmp_path / "model.py"
        path.write_text(numpy_script(Model.of(run)), encoding="utf-8")
        return run, path

    return make


def assert_agrees(run, script):
    rows = run.dataset.schema.table.text.iloc[:80]
    predict = runpy.run_path(str(script))["predict"]
    ours = Model.of(run).predict(rows).answers
    theirs = pd.DataFrame([predict(row) for row in rows.to_dict("records")], rows.index)
    pd.testing.assert_frame_equal(theirs.set_axis(ours.columns, axis=1), ours, rtol=1e-9)


@pytest.mark.parametrize("name", HIDDEN_ACTIVATIONS)
def test_every_activation_predicts_as_matnet_does(export, name):
    assert_agrees(*export("penguins", target="body_mass_g", hidden="4,3", activation=name))


@pytest.mark.parametrize(
    ("data", "settings"),
    [
        ("penguins", {}),
        ("penguins", {"target": "sex", "output_activation": "tanh"}),
        ("iris", {"target": [1, 2]}),
        ("hills", {"derived": "squares,product,sines"}),
        ("digits", {}),
    ],
)
def test_every_kind_of_input_and_output_predicts_as_matnet_does(export, data, settings):
    assert_agrees(*export(data, **settings))


def test_a_new_activation_needs_only_its_entry_in_the_table(export, monkeypatch):
    softsign = Activation(
        name="softsign",
        title="Softsign",
        value=lambda z, out: np.divide(z, 1 + abs(z), out),
        signal=lambda a, s, out: np.multiply((1 - abs(a)) ** 2, s, out),
        value_formula="x / (1 + |x|)",
        signal_formula=lambda a, s: squared(ONE - Apply("|", a, "|", np.abs)) % s,
        code="z / (1 + abs(z))",
        output_range=(-1, 1),
    )
    for table in (HIDDEN_ACTIVATIONS, ACTIVATIONS):
        monkeypatch.setitem(table, "softsign", softsign)
    run, script = export("iris", activation="softsign")
    assert_agrees(run, script)
    assert finish(replay(run, Position())).startswith("<!doctype")
    assert "|x|" in as_html(Paper(Exercise.drawn(0, activation="softsign"), "lopez"), solved=True)


def test_odd_names_and_labels_stay_text(export):
    random = np.random.RandomState(0)
    table = pd.DataFrame({name: random.choice(ODD, 60) for name in ODD})
    assert_agrees(*export(table, target=ODD[4]))


def test_the_script_runs_on_a_file_as_it_was_written(export, tmp_path):
    lines = ["day;time;price;share;depth;town;y"] + [
        f"{row % 28 + 1}.03.2024;{row % 24}:30;{row + 1}.200,5 €;{row},5%;"
        f"{[f'-{row},25', '-200,0', 'n/a'][row % 3]};{['Oslo', 'OSLO', 'Rom', ''][row % 4]};{row},1"
        for row in range(40)
    ]
    file = tmp_path / "rows.csv"
    file.write_text("\n".join(lines), encoding="utf-8")
    run, script = export(file, missing="-200")
    assert len(run.dataset.schema.inputs) == 6
    command = [sys.executable, script, file]
    printed = subprocess.run(command, capture_output=True, check=True).stdout
    expected = Model.of(run).predict(file).answers["y"].tolist()
    assert list(map(float, printed.split())) == pytest.approx(expected, rel=1e-9)

    file.write_text("\n".join(lines).replace("3,5%", "many"), encoding="utf-8")
    assert b"Line 5: " in subprocess.run(command, capture_output=True, check=False).stderr
