import json
from contextlib import suppress
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from matnet import Run, UserError, export, limits
from matnet.data import from_bytes
from matnet.runs.model import predict
from matnet.runs.position import EPOCH, Position
from matnet.storage.run_file import open_run, read_run, run_text, save
from matnet.storage.run_format import VERSION

STORED = Path(__file__).with_name("files")
TABLE = "größe;town;kind\n" + "".join(
    f"{row},375;{'Oslo' if row % 3 else 'Rome'};{'small' if row < 15 else 'large'}\n"
    for row in range(30)
)
SOURCE = from_bytes("homes.csv", TABLE.encode())


def reopened(run, position=None, rows=False):
    return read_run(
        "run.json", run_text(run.timeline.at(position or Position(run.updates)), rows).encode()
    )


@pytest.mark.parametrize("seed", range(6))
def test_a_reopened_run_goes_on_as_if_never_saved(tmp_path, seed):
    random = np.random.RandomState(seed)
    method = [{"optimizer": "adam"}, {"momentum": 0.8}][seed % 2]
    run = Run(SOURCE, seed=seed, batch=5, epochs=30, **method)
    run.seek(random.randint(1, 40))
    run.change(learning_rate=0.02)
    run.set_weight(0, 0, 0, 0.5)
    run.seek(run.updates + random.randint(0, 40))
    save(run, tmp_path / "run.json")
    again = open_run(tmp_path / "run.json").resume(SOURCE)
    assert again.train() == run.train()
    assert np.array_equal(again.snapshot.state, run.snapshot.state)
    assert (again.edits, again.setup) == (run.edits, run.setup)
    assert again.timeline.recipe.chosen.given().keys() == run.timeline.recipe.chosen.given().keys()


def test_a_position_after_an_update_keeps_that_update_and_the_curve():
    run = Run("iris", curve=True, epochs=5)
    run.train()
    position, points = Position(3 * run.per_epoch - 1, EPOCH), run.timeline.curve
    saved = reopened(run, position)
    again = saved.resume(curve=True)
    assert (saved.file.position, again.epochs) == (position, 3)
    assert np.array_equal(saved.weights, run.timeline.at(position).flat_weights)
    assert np.array_equal(again.snapshot.state, run.timeline.at(position).state)
    assert np.array_equal(again.timeline.curve, points)


def test_rows_are_saved_only_when_asked_and_are_not_needed_to_predict():
    run = Run(SOURCE, epochs=5)
    run.train()
    assert "rows" not in json.loads(run_text(run.timeline.at(Position())))
    run.train()
    saved = reopened(run)
    assert predict(saved, SOURCE).table.equals(predict(run, SOURCE).table)
    with pytest.raises(UserError, match=r'Give the file "homes\.csv"'):
        saved.resume()
    with pytest.raises(UserError, match="not the data"):
        saved.resume(from_bytes("homes.csv", TABLE.replace("375", "376").encode()))
    assert reopened(run, rows=True).resume().source.content == SOURCE.content


def test_a_diverged_run_can_be_saved():
    run = Run("sine", optimizer="sgd", learning_rate=50, activation="identity", curve=True)
    assert run.train() == "diverged"
    assert reopened(run).resume().train() == "diverged"


@pytest.mark.parametrize("version", range(1, VERSION + 1))
def test_a_stored_file_of_each_version_predicts_and_trains_on(version):
    saved = open_run(STORED / f"version-{version}.json")
    new = from_bytes("new.csv", "town,größe\nOslo,2\nRome,28\n".encode())
    assert saved.predict(new).answers["kind"].tolist() == ["small", "large"]
    run = saved.resume()
    before = run.loss
    assert (run.epochs, len(run.edits)) == (20, 2)
    assert run.train() == "epochs"
    assert run.loss < before


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"version":1', '"version":99', "Update matnet"),
        ('"matnet run"', '"other"', "not a run file"),
        ('"checksum"', '"checksum', "cut off"),
        ('"weights":[[[', '"weights":[[[1,', "not those saved"),
        ('"state":"', '"state":"AAAA', "not those saved"),
        ('"builtin":false', '"builtin":true', "no such built-in"),
        ('"hidden":[3]', '"hidden":[3000000]', "past the limit"),
        ('"hidden":[3]', '"hidden":[4]', "do not fit"),
        ('"hidden":[3],', "", "setup.hidden is wrong"),
        ('"step":"start"', '"step":"nowhere"', "no such step"),
        ('"test_share":0.2', '"test_share":0.5', "prepared differently"),
    ],
)
def test_a_damaged_or_newer_file_gets_a_clear_message(old, new, message):
    text = (STORED / "version-1.json").read_text(encoding="utf-8")
    assert old in text
    with pytest.raises(UserError, match=message):
        read_run("run.json", text.replace(old, new).encode()).resume()


def test_a_wrong_value_anywhere_is_harmless_or_a_user_error():
    text = (STORED / "version-1.json").read_text(encoding="utf-8")
    random, opened = np.random.RandomState(0), 0
    values = [None, -1, 0, 1e308, 10**30, "x", [], {}, True]
    for _ in range(200):
        whole = part = json.loads(text)
        while True:
            keys = list(part) if isinstance(part, dict) else range(len(part))
            key = keys[random.randint(len(keys))]
            if not (part[key] and isinstance(part[key], dict | list)) or random.rand() < 0.15:
                break
            part = part[key]
        part[key] = values[random.randint(len(values))]
        with suppress(UserError):
            saved = read_run("run.json", json.dumps(whole).encode())
            saved.predict({"größe": 1, "town": "Oslo"})
            saved.resume(curve=True).step()
            opened += 1
    assert 0 < opened < 100


def test_an_absent_or_huge_file_is_refused(tmp_path, monkeypatch):
    with pytest.raises(UserError, match="Cannot read"):
        open_run(tmp_path / "absent.json")
    monkeypatch.setattr(limits, "in_force", limits.Limits(run_file_bytes=100))
    with pytest.raises(UserError, match="limit"):
        open_run(STORED / "version-1.json")


@pytest.mark.parametrize(
    ("old", "new"),
    [('"centre":14.2', '"centre":41.2'), ('"Oslo","Rome"', '"Rome","Oslo"'), ('"tanh"', '"relu"')],
)
def test_the_checksum_covers_all_that_shapes_a_prediction(old, new):
    text = (STORED / "version-2.json").read_text(encoding="utf-8")
    assert old in text
    with pytest.raises(UserError, match="not those saved"):
        read_run("run.json", text.replace(old, new).encode())


def test_a_file_that_another_json_tool_rewrote_still_opens():
    text = (STORED / "version-2.json").read_text(encoding="utf-8")
    whole = json.loads(text, parse_float=lambda x: int(float(x)) if x.endswith(".0") else float(x))
    assert read_run("run.json", json.dumps(whole, sort_keys=True, indent=1).encode()).resume().edits


def test_rows_that_would_not_open_again_are_not_saved(monkeypatch):
    run = Run(SOURCE)
    monkeypatch.setattr(limits, "in_force", limits.Limits(file_bytes=100))
    with pytest.raises(UserError, match="without its rows"):
        run_text(run.timeline.at(Position()), rows=True)


def test_a_file_of_version_2_keeps_the_reading_that_it_was_trained_on():
    saved = open_run(STORED / "accounts-2.json")
    run = reopened(saved.resume(), rows=True).resume()
    assert (run.dataset.schema.rows, Run(run.source).dataset.schema.rows) == (21, 24)


@pytest.mark.parametrize("write", [save, export])
def test_python_does_not_write_over_the_training_file(tmp_path, write):
    (path := tmp_path / "homes.csv").write_bytes(SOURCE.content)
    with pytest.raises(UserError, match="is the training data"):
        write(Run(path), path)
    assert path.read_bytes() == SOURCE.content


def without_rows(name):
    fields = json.loads((STORED / name).read_text())
    del fields["rows"]
    return read_run(name, json.dumps(fields).encode())


def as_version_3(run, rows=False):
    file = reopened(run, rows=rows).file
    unsaid = file.preparation.model_dump_json().replace('"hours":true', '"hours":false')
    older = {"version": 3, "preparation": file.preparation.model_validate_json(unsaid)}
    return read_run("old.json", file.model_copy(update=older).text().encode())


@pytest.mark.parametrize("cell", ["2h 30min", "150 m", "2:30:00", "2.5"])
def test_a_file_of_version_3_still_reads_the_durations_that_it_was_trained_on(cell):
    answers = open_run(STORED / "durations-3.json").predict({"wait": cell}).answers
    assert answers["y"].item() == pytest.approx(7.568373655188173)


def test_an_old_file_without_its_rows_takes_only_what_must_be_durations():
    saved = without_rows("durations-3.json")
    answers = saved.predict(pd.DataFrame({"wait": ["150 m", "2h 30min"]})).answers
    assert answers["y"].tolist() == pytest.approx([7.568373655188173] * 2)
    with pytest.raises(UserError, match='"150 m", and this run file is too old to say'):
        saved.predict({"wait": "150 m"})


@pytest.mark.parametrize("cell", ["5 m", "1h 30min", "07:30"])
def test_an_old_file_that_knows_its_table_refuses_durations_for_plain_numbers(cell):
    frame = pd.DataFrame({"x": np.arange(30) / 7, "y": np.arange(30) % 4 / 3})
    olds = [
        (as_version_3(Run(SOURCE), rows=True), {"größe": cell, "town": "Oslo"}),
        (as_version_3(Run(frame)), {"x": cell}),
        (as_version_3(Run("circle")), dict.fromkeys(Run("circle").dataset.schema.inputs, cell)),
    ]
    for saved, row in olds:
        with pytest.raises(UserError, match="must hold numbers"):
            saved.predict(row)


def test_an_old_file_of_a_frame_knows_its_durations_by_their_type():
    waits = pd.to_timedelta(np.arange(30) * 7, "min")
    run = Run(pd.DataFrame({"wait": waits, "y": np.arange(30) % 4 / 3}))
    answers = as_version_3(run).predict({"wait": "30 m"}).answers
    assert answers["y"].item() == pytest.approx(predict(run, {"wait": 0.5}).answers["y"].item())
