import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import load_breast_cancer, load_wine

from matnet import load
from matnet.data import DataSettings
from matnet.data.leaks import leaks
from tests.data.frames import frame

RANDOM = np.random.RandomState(0)
TABLE = pd.DataFrame(RANDOM.uniform(1, 90, (200, 4)).round(2), columns=list("abcd"))
A, B, C = TABLE.a, TABLE.b, TABLE.c
NOISE, ILL = RANDOM.normal(size=200), RANDOM.rand(200) < 0.3
LABEL = np.where(ILL, "ill", "well")


@pytest.mark.parametrize(
    ("columns", "named"),
    [
        ({"y": 1.8 * A + 32 + NOISE / 10}, "a"),
        ({"y": np.exp(A / 10)}, "a"),
        ({"y": A + B}, "ab"),
        ({"y": (A * B).round(2)}, "ab"),
        ({"y": A - B, "a": A.mask(NOISE > 1.5)}, "ab"),
        ({"y": A + B + C}, "abc"),
        ({"y": (0.2 * A + 0.3 * B + 0.5 * C).round(1), "d": TABLE.d.where(ILL)}, "abc"),
        ({"y": (A * B * C).round(), "e": NOISE}, "abc"),
        ({"y": np.where(A > 45, "pass", "fail")}, "a"),
        ({"y": np.where(A > 45, 1, 0), "a": A.mask(NOISE > 1.5)}, "a"),
        ({"y": pd.cut(A, [0, 30, 50, 70, 99], labels=list("DCBA"))}, "a"),
        ({"y": A, "e": 2 * A}, "ae"),
        ({"y": LABEL, "e": np.where(ILL, "ward", "home")}, "e"),
        ({"y": LABEL, "e": A * ILL}, "e"),
        ({"y": LABEL, "e": A.where(ILL)}, "e"),
        ({"y": LABEL, "e": np.append(ILL[:-1], ~ILL[-1]) * 1}, "e"),
    ],
)
def test_inputs_that_tell_the_target_exactly_are_named(schema_of, columns, named):
    (leak,) = leaks(schema_of(TABLE.assign(**columns), target="y"))
    assert sorted(leak.inputs) == list(named)
    assert leak.together == named.startswith("ab")


@pytest.mark.parametrize(
    "table",
    [
        TABLE.assign(y=A + 3 * NOISE),
        TABLE.assign(y=A + B + NOISE),
        TABLE.assign(y=A + B + C + 2 * NOISE),
        TABLE.assign(y=np.where(A + 5 * NOISE > 45, "high", "low")),
        TABLE.assign(y=LABEL, e=NOISE + 9 * ILL),
        TABLE.assign(y=TABLE.sum(axis=1)),
        TABLE[["a", "b"]].assign(y=A + B),
        TABLE[["a"]].assign(y=2 * A),
        TABLE.assign(y=A + 9 * NOISE).mul([1] * 199 + [1000], axis=0),
        pd.concat([TABLE.assign(y=LABEL).head(40)] * 6),
    ],
)
def test_strong_inputs_plain_formulas_outliers_and_copies_are_no_leak(schema_of, table):
    assert not leaks(schema_of(table, target="y"))


@pytest.mark.parametrize("name", ["iris", "penguins", "digits"])
def test_real_tables_have_no_leak_when_uploaded(schema_of, name):
    source = load(name)
    table = frame(source.table(DataSettings()))
    assert not leaks(schema_of(table, target=source.builtin.target))


def test_an_input_that_is_left_out_or_typed_is_no_leak(schema_of):
    table = TABLE.assign(y=A + B)
    assert not leaks(schema_of(table, target="y", inputs=["a", "c", "d"]))
    assert not leaks(schema_of(table, target="y", raw=True))


def test_classes_that_lie_apart_by_nature_or_by_chance_are_no_leak(schema_of):
    wine, cancer = (load(as_frame=True).frame for load in (load_wine, load_breast_cancer))
    samples = [cancer.sample(rows, random_state=seed) for rows in (30, 40) for seed in range(10)]
    for table in (wine[wine.target != 1], *samples):
        assert not leaks(schema_of(table, target="target"))
