"""A training row gets the same answer from `predict` as it had in training."""

import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

from matnet import Run, evaluate, export, predict
from matnet.data import from_bytes
from matnet.errors import UserError

ROWS = np.arange(60)
HOURS = pd.date_range("2024-03-09", periods=60, freq="h")
COLUMNS = {
    "naive": HOURS,
    "Tokyo": HOURS.tz_localize("Asia/Tokyo"),
    "summer time": HOURS.tz_localize("UTC").tz_convert("America/New_York"),
    "days": pd.to_timedelta(ROWS % 9, "D"),
    "minutes": pd.to_timedelta(ROWS * 7, "min"),
    "limits": np.where(ROWS % 7, ROWS.astype(str), "<3"),
    "accounts": np.where(ROWS % 3, "$" + ROWS.astype(str), "$(" + ROWS.astype(str) + ")"),
    "ticks": np.where(ROWS % 3, None, "x"),
    "ones": np.where(ROWS % 3, np.nan, 1),
}


def as_file(table):
    return from_bytes("table.csv", table.to_csv(index=False).encode())


@pytest.mark.parametrize("given", [pd.DataFrame, as_file])
@pytest.mark.parametrize("trained_on", [pd.DataFrame, as_file])
@pytest.mark.parametrize("name", COLUMNS)
def test_in_a_file_and_in_a_dataframe(name, trained_on, given):
    table = pd.DataFrame({"v": COLUMNS[name], "w": np.sin(ROWS), "y": np.cos(ROWS)})
    run = Run(trained_on(table), inputs=["v", "w"], test_share=0, epochs=1)
    run.train()
    answers = predict(run, given(table)).answers
    np.testing.assert_allclose(answers, evaluate(run).train.predicted, atol=1e-9)


@pytest.mark.parametrize("cell", ["5 m", "1h 30min", "1:30", pd.Timedelta("5min")])
@pytest.mark.parametrize("unit", ["", " kg"])
def test_a_duration_is_refused_where_training_had_other_numbers(unit, cell):
    run = Run(as_file(pd.DataFrame({"v": [f"{n}.5{unit}" for n in ROWS], "y": np.cos(ROWS)})))
    with pytest.raises(UserError, match='"v"'):
        predict(run, {"v": cell})


@pytest.mark.parametrize(
    ("trained_on", "cell"), [(HOURS, 2024), (HOURS, 45322.5), (ROWS + 0.5, HOURS[0])]
)
def test_numbers_and_dates_do_not_pass_for_each_other(trained_on, cell):
    run = Run(pd.DataFrame({"v": trained_on, "y": np.cos(ROWS)}))
    with pytest.raises(UserError, match='"v" must hold'):
        predict(run, {"v": cell})


def test_a_column_of_durations_takes_any_spelling_of_them_or_plain_hours():
    run = Run(as_file(pd.DataFrame({"v": [f"{n}h 15min" for n in ROWS], "y": np.cos(ROWS)})))
    answers = predict(run, pd.DataFrame({"v": ["1h 30min", "90 m", "1:30"]})).answers["y"]
    assert answers.tolist() == pytest.approx([*predict(run, {"v": 1.5}).answers["y"]] * 3)


@pytest.mark.parametrize("name", ["ticks", "ones"])
def test_a_tick_box_is_an_input_whose_blank_means_no(name):
    table = pd.DataFrame({"box": COLUMNS[name], "same": "a", "y": np.where(ROWS % 3, "no", "yes")})
    run = Run(as_file(table))
    run.train()
    assert (run.dataset.schema.inputs, evaluate(run).test.score) == (("box",), 1)
    prediction = predict(run, {"box": None})
    assert (prediction.answers["y"].item(), prediction.notes) == ("no", ())


def test_a_row_with_no_tick_is_trained_on_and_answered(tmp_path):
    ticks = pd.DataFrame(np.where(np.random.RandomState(0).rand(60, 3) < 0.4, "x", ""))
    table = ticks.add_prefix("sign ")
    table.insert(0, "diagnosis", np.where((ticks == "x").any(axis=1), "ill", "well"))
    run = Run(as_file(table))
    run.train()
    table.drop(columns="diagnosis").to_csv(new := tmp_path / "new.csv", index=False)
    export(run, script := tmp_path / "model.py")
    printed = subprocess.check_output([sys.executable, script, new], text=True).split()
    assert predict(run, new).answers["diagnosis"].tolist() == printed == [*table["diagnosis"]]
