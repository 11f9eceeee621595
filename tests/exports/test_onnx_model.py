import json
import unicodedata
from functools import partial

import numpy as np
import onnx
import pandas as pd
import pytest
from click.testing import CliRunner
from onnxruntime import InferenceSession

from matnet import Run, UserError, export, predict, save
from matnet.cli import main
from matnet.data import from_bytes
from matnet.engine.activations import ACTIVATIONS
from matnet.exports.onnx_model import onnx_model
from matnet.reading.frames import text_frame
from matnet.runs.model import Model

SIZE = np.linspace(1, 9, 40)
TABLE = pd.DataFrame(
    {
        "_0": SIZE,
        "Größe (m)": np.where(SIZE < 2, 9999, SIZE**2 % 7),
        "town": np.resize(["New York", "Köln", "Rome", None], 40),
        "code": pd.Categorical(np.resize([7, 8], 40)),
        "big": SIZE > 5,
        "grade": (SIZE // 3).astype(int) * 5,
        "kind": np.where(SIZE > 4, "b", "a"),
    }
)


def assert_agrees(run, rows):
    """ONNX Runtime gets the cells as they are, and must give what `predict` gives."""
    content = onnx_model(Model.of(run))
    onnx.checker.check_model(content, full_check=True)
    session, feed = InferenceSession(content), {}
    for each in session.get_inputs():
        column = rows[[each.name]]
        is_text = each.type == "tensor(string)"
        cells = column.astype("str").fillna("") if is_text else column.replace("", np.nan)
        feed[each.name] = cells.to_numpy(object if is_text else float)
    expected = predict(run, rows)
    if expected.probabilities is None:
        (answers,) = session.run(None, feed)
        np.testing.assert_allclose(answers, expected.answers, rtol=1e-9, atol=1e-12)
        return
    labels, shares = session.run(["prediction", "probabilities"], feed)
    assert repr(labels.tolist()) == repr(expected.answers.iloc[:, 0].tolist())
    np.testing.assert_allclose(shares, expected.probabilities, atol=1e-12)
    classes = json.loads(session.get_modelmeta().custom_metadata_map["classes"])
    assert classes == list(expected.probabilities)


def test_any_network_agrees(any_network):
    any_network.seek(3)
    assert_agrees(any_network, text_frame(any_network.dataset.schema.table))


@pytest.mark.parametrize("output", ACTIVATIONS)
@pytest.mark.parametrize("target", ["big", "grade", "kind"])
def test_classes_agree_for_every_output(target, output):
    run = Run(TABLE, target=target, output_activation=output, epochs=3)
    run.train()
    assert_agrees(run, TABLE)


def test_missing_cells_codes_and_other_spellings_agree():
    run = Run(TABLE, target="_0", missing="-1", epochs=3)
    assert run.dataset.schema.outliers == {"Größe (m)": (9999,)}
    towns = ["new york", " KÖLN", "Rome ", "Rome.", "Lima", "", "NA", "-1"]
    sizes = [np.nan, np.inf, -1, 9999, 1, 2, 3, 4]
    assert_agrees(run, TABLE[:8].assign(town=towns, code=["7.0", "8"] * 4, **{"Größe (m)": sizes}))


def test_codes_with_leading_zeros_are_found_without_them():
    rows = "".join(f"0{n % 3 + 1},{n}\n" for n in range(30))
    run = Run(from_bytes("codes.csv", f"zip,price\n{rows}".encode()))
    assert_agrees(run, pd.DataFrame({"zip": ["01", "2", "3.0", "4"]}))


@pytest.mark.parametrize("inputs", [None, ["x1²", "sin x2"]])
def test_derived_inputs_are_computed_inside(inputs):
    run = Run("circle", derived="squares,product,sines", inputs=inputs)
    assert_agrees(run, text_frame(run.dataset.schema.table))


def test_a_sum_that_is_zero_on_paper_is_zero():
    run = Run(
        [[1, 1], [0, 1]], [1, 0], raw=True, weights=[[[-0.1, -0.2, 0.3]]], output_activation="step"
    )
    rows = pd.DataFrame({"x0": [1.0], "x1": [1.0]})
    assert predict(run, rows).answers["y"].item() == 1
    assert_agrees(run, rows)


@pytest.mark.parametrize(
    ("column", "values"), [("day", pd.date_range("2024", periods=40)), ("prediction", SIZE)]
)
def test_what_it_cannot_carry_is_refused_by_name(tmp_path, column, values):
    run = Run(TABLE.assign(**{column: values}), target="kind")
    with pytest.raises(UserError, match=f'"{column}"'):
        export(run, tmp_path / "model.onnx")
    assert not list(tmp_path.iterdir())


def test_the_command_writes_one_input_per_column(tmp_path):
    save(Run(TABLE, target="kind", inputs=["town", "_0"]), tmp_path / "run.json")
    paths = [str(tmp_path / name) for name in ("run.json", "model.onnx")]
    assert CliRunner().invoke(main, ["export", *paths]).exit_code == 0
    assert [
        (each.name, each.type, each.shape) for each in InferenceSession(paths[1]).get_inputs()
    ] == [
        ("town", "tensor(string)", ["N", 1]),
        ("_0", "tensor(double)", ["N", 1]),
    ]


LABELS = [
    ["New York", "Köln", "Straße", "Kassel", "St. Gallen", "a-b (c)*", "[x]^\\", "Inc.", "İzmir"],
    ["ΟΔΟΣ", "Москва", "ガス", "서울", "m²", "😀 ok", "Việt"],
    ["07", "0", "-3", "0.5", "2.25", "10", "3+"],
    ["Tt", "tt", "TT", "other"],
]
RESPELLINGS = [
    *(str.upper, str.lower, str.swapcase, str.title),
    *(partial(unicodedata.normalize, form) for form in ("NFD", "NFKC")),
    lambda text: f"  {text}\t",
    lambda text: text.replace(" ", "\xa0 "),
    lambda text: text.replace("k", "ｋ").replace("ss", "ß").replace("ガ", "ｶﾞ"),
    *(lambda text, end=end: text + end for end in (".", ".0", "0", ",00", "x")),
    *(lambda text, start=start: start + text for start in ("0", "+", "-")),
    lambda text: text[1:],
]


@pytest.mark.parametrize("labels", LABELS)
def test_every_respelling_of_a_category_gets_matnets_answer(labels):
    random = np.random.RandomState(0)
    table = pd.DataFrame({"label": labels * 6, "size": random.rand(6 * len(labels))})
    run = Run(table.assign(y=random.rand(len(table))), inputs=["label", "size"])
    assert len(run.dataset.preparation.inputs[0].categories) == len(labels)
    cells = [second(first(x)) for x in labels for first in RESPELLINGS for second in RESPELLINGS]
    assert_agrees(run, pd.DataFrame({"label": cells, "size": 0.5}))
