import numpy as np
import pandas as pd
import pytest

from matnet import limits
from matnet.data import DataSettings, describe, load
from matnet.errors import UserError

COUNT = 40
X = np.random.RandomState(0).normal(size=COUNT).round(3)
KINDS = ["a"] * 20 + ["b"] * 20


def table(**columns):
    return pd.DataFrame(columns)


@pytest.mark.parametrize(
    ("frame", "target"),
    [
        (table(x=X, Label=KINDS, last=KINDS), "Label"),
        (table(first=KINDS, x=X, last=KINDS), "last"),
        (table(first=KINDS, x=X, last=X), "last"),
        (table(id=range(COUNT), first=KINDS, **{f"m{n}": X for n in range(12)}), "first"),
        (table(year=X, SalePrice=X, gearbox=KINDS), "SalePrice"),
        (table(sex=KINDS, price=X, bought=[0, 1] * 20), "bought"),
        (table(Survived=[0, 1] * 20, fare=X, port=KINDS), "Survived"),
        (table(a=X, b=X, day=pd.date_range("2024-01-01", periods=COUNT)), "b"),
        (table(x=X, y=X, kind=KINDS), "kind"),
        (table(a=X, b=X, remark=[f"seen on {x}" for x in X]), "b"),
    ],
)
def test_the_target_is_guessed(schema_of, frame, target):
    assert schema_of(frame).targets == (target,)


@pytest.mark.parametrize(
    ("values", "classes"),
    [
        (X, None),
        (range(COUNT), None),
        ([10, 2] * 20, ("2", "10")),
        (["007", "01"] * 20, ("01", "007")),
    ],
)
def test_a_few_whole_numbers_are_classes_with_their_own_labels(schema_of, values, classes):
    schema = schema_of(table(x=X, out=values))
    assert schema.classes == classes
    assert schema.task == ("classification" if classes else "regression")


@pytest.mark.parametrize(
    ("name", "values", "reason"),
    [
        ("Id", range(1, COUNT + 1), "a row number"),
        ("", range(COUNT), "a row number"),
        ("specimen", range(1, COUNT + 1), "a row number"),
        ("customerId", range(900, 900 - 7 * COUNT, -7), "an id"),
        ("code", [f"AB{row}" for row in range(COUNT)], "an id"),
        ("remark", [f"seen on day {row}" for row in range(COUNT)], "free text"),
        ("k", [0.3, 0.1 + 0.2] * 20, "constant"),
        ("k", [None] * COUNT, "empty"),
    ],
)
def test_useless_columns_are_left_out_with_the_reason(schema_of, name, values, reason):
    schema = schema_of(pd.DataFrame({name: values, "size": X, "kind": KINDS}))
    assert schema.inputs == ("size",)
    assert list(schema.left_out.values()) == [reason]


@pytest.mark.parametrize("name", ["x", "age", "acid", "width"])
def test_an_evenly_spaced_measurement_is_an_input(schema_of, name):
    assert name in schema_of(pd.DataFrame({name: range(COUNT), "z": X, "out": X})).inputs


def test_every_guess_can_be_overridden(schema_of):
    frame = table(id=range(COUNT), zone=[1, 2] * 20, x=X, Grade=[1, 2, 3, 4] * 10, kind=KINDS)
    schema = schema_of(
        frame, target=" grade", task="regression", inputs=["id", 2], categories="zone"
    )
    assert [(each.role, each.kind) for each in schema.columns] == [
        ("input", "number"),
        ("input", "category"),
        ("left out", "number"),
        ("target", "number"),
        ("left out", "category"),
    ]


def test_its_settings_describe_the_same_data_set(schema_of):
    class Setup(DataSettings):
        seed: int = 0

    schema = schema_of(table(id=range(COUNT), x=X, kind=KINDS))
    again = describe(schema.source, Setup(**schema.settings.model_dump()))
    assert again.settings == schema.settings
    assert (again.left_out, again.classes) == ({"id": "a row number"}, ("a", "b"))


def test_rows_without_a_target_are_skipped_with_a_note(schema_of):
    schema = schema_of("x,kind\n1,a\n2,\n3,b\n")
    assert schema.rows == 2
    assert "Skipped row 3: no target." in schema.notes


@pytest.mark.parametrize(
    ("text", "settings", "message"),
    [
        ("x,kind\n1,a\n2,b\n", {"target": "knid"}, r'"knid".*"kind"'),
        ("x,kind\n1,a\n2,a\n", {"target": "kind"}, '"kind" is always "a"'),
        ("x,kind\n1,a\n2,b\n", {"task": "regression"}, 'row 2 has "a"'),
        ("x,kind\n1,a\n2,b\n", {"target": "x", "inputs": "x"}, "both"),
        ("x,kind\n1,a\n1,b\n", {}, '"x" is constant'),
        ("x,y\n1,2\n,3\n", {"raw": True}, "row 3 has an empty cell"),
        ("x,y\n1,2\n2,3\n3,4\n4,five\n", {"raw": True}, 'row 5 has "five"'),
        ("a,b,c\n1,2,3\n2,3,4\n", {"target": [2, 3], "task": "classification"}, "one target"),
        ("x\n1\n2\n", {}, "one column"),
    ],
)
def test_a_mistake_is_named(schema_of, text, settings, message):
    with pytest.raises(UserError, match=message):
        schema_of(text, **settings)


def test_too_many_categories_or_classes_are_refused(schema_of, monkeypatch):
    monkeypatch.setattr(limits, "CATEGORIES", 3)
    frame = table(x=X, town=list("abcd") * 10, kind=KINDS)
    assert "limit" in schema_of(frame).left_out["town"]
    for settings in ({"inputs": "town"}, {"target": "town"}):
        with pytest.raises(UserError, match="limit"):
            schema_of(frame, **settings)


def test_a_mostly_blank_column_of_remarks_is_not_the_target():
    remarks = ["old", "new", *[None] * 5] * 6
    table = pd.DataFrame(
        {"area": range(42), "rent": [n * n / 7 for n in range(42)], "note": remarks}
    )
    schema = describe(load(table), DataSettings())
    assert (schema.targets, schema.rows) == (("rent",), 42)


def test_codes_with_leading_zeros_are_categories_unless_the_user_says_no(schema_of):
    frame = table(zip=["01135", "20095"] * 20, month=["01", "02"] * 20, out=X)
    assert schema_of(frame).settings.categories == ("zip",)
    assert schema_of(frame, categories="none").settings.categories == ()


def test_a_serial_number_and_a_column_of_remarks_are_left_out(schema_of):
    rows = np.arange(200)
    remarks = np.where(rows % 5, "Fine", [f"It came {row} days late" for row in rows])
    table = {"Matrikel": rows + 1000, "remarks": remarks, "x": np.sin(rows), "y": rows % 2}
    assert schema_of(pd.DataFrame(table)).left_out == {
        "Matrikel": "a row number",
        "remarks": "free text",
    }
