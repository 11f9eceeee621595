import csv
import json
import re

import numpy as np
import pandas as pd
import pytest
from onnxruntime import InferenceSession
from playwright.sync_api import expect

from benchmarks.driving import Server

ODD = ["![x](http://127.0.0.1:1/a)", "<b>", "$a$", "=1+1", '"); import os']


@pytest.fixture
def messy(tmp_path):
    """The last column is what a guess would take as the target, and `Art` is the one wanted."""
    random = np.random.RandomState(0)
    lines = ["Vogelzählung 2024", "", "Nr;Größe;Gewicht;Art;Küste;;"]
    for row in range(90):
        size = random.uniform(20, 30) + 20 * (row % 2)
        weight = "n/a" if row == 7 else f"{random.uniform(1, 2):.2f} kg"
        kind = "Möwe" if row % 2 else "KRÄHE" if row == 4 else "Krähe"
        coast = random.choice(["Nord", "Süd"])
        lines.append(f"{row + 1};{size:.1f};{weight};{kind};{coast};;".replace(".", ","))
    path = tmp_path / "birds.csv"
    path.write_bytes("\r\n".join(lines).encode("cp1252"))
    return path


def go(visitor, name):
    visitor.go(name)
    marker = {"Data": "Upload a table", "Results": "Results for"}[name]
    expect(visitor.page.get_by_text(marker)).to_be_visible()
    rest(visitor.page)


def rest(page):
    page.wait_for_selector("[data-testid=stApp][data-test-script-state=notRunning]")


def upload(page, label, path):
    uploader = page.get_by_test_id("stFileUploader").filter(has_text=label)
    uploader.locator("input").set_input_files(path)


def tab(page, name):
    page.get_by_role("tab", name=name, exact=True).click()


def download(visitor, name, path):
    with visitor.page.expect_download() as started:
        visitor.button(name).click()
    started.value.save_as(path)
    return path


def train(visitor):
    go(visitor, "Results")
    visitor.button("Train to the end").click()
    expect(visitor.page.get_by_text("not trained yet")).to_be_hidden()
    expect(visitor.button("Train to the end")).to_be_disabled()
    rest(visitor.page)


def test_a_messy_file_becomes_a_model_that_reopens_on_a_restarted_server(visit, messy, tmp_path):
    with Server() as first:
        visitor = visit(first.url).open()
        page = visitor.page
        go(visitor, "Data")
        upload(page, "Upload a table", messy)
        expect(page.get_by_text('Took "Küste" as the target')).to_be_visible()
        expect(page.get_by_text("with a decimal comma")).to_be_visible()
        visitor.choose("Predict", "Art")
        expect(page.get_by_text('predicts "Art" from 3 inputs')).to_be_visible()

        train(visitor)
        expect(page.get_by_text("beats the baseline on the 18 rows")).to_be_visible()
        expect(page.get_by_test_id("stMetricValue")).to_have_text(["100.0%", "100.0%"])
        heading = page.get_by_role("heading", name="Results for").inner_text()
        tab(page, "Inputs that matter")
        expect(page.get_by_role("tabpanel").locator("g.ytick").first).to_have_text("Größe")

        tab(page, "Predict")
        page.get_by_role("textbox", name="Größe").fill("45,5")
        visitor.button("Predict this row").click()
        expect(page.get_by_test_id("stMetricValue").last).to_have_text("Möwe")
        expect(page.locator("th", has_text="Probability")).to_be_attached()
        expect(page.get_by_text('"Gewicht" has no value')).to_be_visible()
        new = tmp_path / "new.csv"
        new.write_text("küste,gewicht,größe\nOst,1.5,22.5\nSüd,1.5,47\n", encoding="utf-8")
        upload(page, "every row", new)
        expect(page.get_by_text('has "Ost" in row 2')).to_be_visible()
        tab(page, "Loss")
        expect(page.get_by_role("tabpanel").locator(".js-plotly-plot")).to_be_visible()
        tab(page, "Predict")
        expect(page.get_by_role("textbox", name="Größe")).to_have_value("45,5")
        expect(page.get_by_test_id("stMetricValue").last).to_have_text("Möwe")
        answers = download(visitor, "Download the predictions", tmp_path / "answers.csv")
        assert pd.read_csv(answers)["prediction"].tolist() == ["Krähe", "Möwe"]
        assert pd.read_csv(answers)["probability: Möwe"].round().tolist() == [0, 1]

        tab(page, "Save")
        saved = download(visitor, "Save the run", tmp_path / "run.json")
        assert "rows" not in json.loads(saved.read_bytes())
        model = download(visitor, "Download an ONNX model", tmp_path / "model.onnx")
        assert "Größe" in [each.name for each in InferenceSession(model).get_inputs()]
        page.close()

    with Server(port=first.port) as second:
        visitor = visit(second.url).open()
        page = visitor.page
        go(visitor, "Results")
        tab(page, "Open a run")
        upload(page, "A run file", saved)
        page.get_by_role("textbox", name="Größe").fill("21")
        visitor.button("Predict this row").click()
        expect(page.get_by_test_id("stMetricValue").last).to_have_text("Krähe")
        upload(page, "Its data", messy)
        expect(page.get_by_role("heading", name="Results for")).to_have_text(heading)
        tab(page, "Save")
        again = download(visitor, "Save the run", tmp_path / "again.json")
        assert json.loads(again.read_bytes()) == json.loads(saved.read_bytes())
        page.close()


def test_a_file_that_gave_no_run_is_mended_on_the_data_page(visitor, tmp_path):
    path = tmp_path / "tildes.txt"
    path.write_text("x~kind\n" + "1.5~a\n2.5~b\n" * 6)
    go(visitor.open(), "Data")
    upload(visitor.page, "Upload a table", path)
    expect(visitor.page.get_by_role("heading", name="needs your help")).to_be_visible()
    visitor.choose("Separator", "~")
    expect(visitor.page.get_by_text('predicts "kind" from 1 input')).to_be_visible()


def test_reading_a_large_file_can_be_stopped_and_outlasts_a_change_of_page(visitor, tmp_path):
    # With their unit, the cells take long enough to read.
    cells = np.random.RandomState(0).rand(30, 500).round(2).astype(str) + " kg"
    pd.DataFrame(cells).add_prefix("x").to_csv(path := tmp_path / "wide.csv", index=False)
    page, bar = visitor.open().page, visitor.page.get_by_text("Reading the columns")
    page.locator("input[type=file]").set_input_files(path)
    expect(bar).to_be_visible()
    page.get_by_test_id("stMain").get_by_role("button", name="Stop").click()
    expect(page.get_by_test_id("status")).to_contain_text("Stopped reading")
    assert visitor.read("rows") == "4"

    page.locator("input[type=file]").set_input_files(path.rename(tmp_path / "again.csv"))
    expect(bar).to_be_visible()
    page.get_by_role("link", name="Data").click()
    expect(page.get_by_text("24 for training")).to_be_visible(timeout=60_000)


def test_training_can_be_stopped_and_taken_back_to_its_best_epoch(visitor):
    page = visitor.open("?data=iris&epochs=1000000&learning_rate=0.05").page
    go(visitor, "Results")
    visitor.button("Train to the end").click()
    expect(page.get_by_text(re.compile(r"Epoch [\d,]{3,} of 1,000,000"))).to_be_visible()
    page.get_by_test_id("stMain").get_by_role("button", name="Stop").click()
    best = page.get_by_role("button", name=re.compile(r"best epoch, \d"))
    expect(best).to_be_enabled()
    epoch = best.inner_text().split()[-1]
    best.click()
    expect(page.get_by_role("heading", name="Results for")).to_contain_text(f"at epoch {epoch}")
    expect(best).to_be_disabled()


def test_one_click_sends_a_worst_row_through_the_stage(visitor):
    page = visitor.open("?data=iris&at=5").page
    go(visitor, "Results")
    tab(page, "Worst rows")
    expect(page.get_by_role("gridcell", name="Send through", include_hidden=True)).to_have_count(10)
    table = page.get_by_role("tabpanel").get_by_test_id("stDataFrame")
    table.click(position={"x": 70, "y": 50}, delay=100)
    expect(page.get_by_text("Trying a pattern")).to_be_visible()
    assert visitor.read("epoch") == "5"


def test_odd_names_and_labels_stay_text(visitor, tmp_path):
    random = np.random.RandomState(0)
    path, page = tmp_path / "$a$.csv", visitor.open().page
    table = pd.DataFrame({name: random.choice(ODD, 60) for name in ODD[::-1]})
    table.add_suffix("!").to_csv(path, index=False)

    def assert_only_text():
        rest(page)
        main = page.get_by_test_id("stMain")
        assert not main.locator("img, .katex, b, a[href*=':1/'], .math-group").count()

    go(visitor, "Data")
    upload(page, "Upload a table", path)
    expect(page.get_by_text(f'Took "{ODD[0]}!" as the target')).to_be_visible()
    assert_only_text()
    train(visitor)
    expect(page.get_by_role("tabpanel").locator("g.ytick").first).to_be_visible()
    assert {"<b>", "$a$"} <= set(page.locator("g.ytick").all_text_contents())
    assert_only_text()
    tab(page, "Predict")
    page.get_by_test_id("stForm").get_by_role("combobox").first.click()
    page.get_by_role("option", name="<b>").click()
    visitor.button("Predict this row").click()
    expect(page.get_by_test_id("stMetricValue")).to_have_count(3)
    assert_only_text()
    tab(page, "Save")
    weights = download(visitor, "Download the weights", tmp_path / "weights.csv")
    cells = [cell for row in csv.reader(weights.read_text().splitlines()) for cell in row]
    assert "'=1+1" in cells
    assert not any(cell.startswith("=") for cell in cells)
