import io

import openpyxl
import pytest

from matnet.data import from_bytes
from matnet.errors import UserError
from matnet.reading.inputs import read_inputs
from matnet.reading.new_rows import read_new_rows

NAMED = "size,town,kind\n" + "1.5,New York,a\n2.5,Oslo,b\n3.5,Oslo,a\n" * 4
NUMBERED = "a,1.5,10.5\nb,2.5,30.5\na,3.5,20.5\n" * 4


@pytest.fixture
def rows_of(dataset_of):
    def read(training, new, **settings):
        target = "1" if training is NUMBERED else "kind"
        dataset = dataset_of(training, target=target, **settings)
        source = from_bytes("new", new.encode() if isinstance(new, str) else new)
        return read_new_rows(source, dataset.preparation, dataset.schema.table.names)

    return read


@pytest.mark.parametrize(
    "new",
    [
        "size,town\n2,New York\n",
        "town;size\r\nNew York;2",
        "Forecast\n\ntown\textra\tsize\nNew York\t\t2\n",
        "size,town,kind\n2,New York,\n".encode("utf-16"),
    ],
)
def test_a_single_row_is_found_however_it_was_saved(rows_of, new):
    assert rows_of(NAMED, new).cells[["size", "town"]].to_numpy().tolist() == [["2", "New York"]]


def test_a_lone_column_is_not_split_at_its_spaces(rows_of):
    training = NAMED.replace("town", "home town")
    found = rows_of(training, "home town\nNew York\nNew York\n", inputs="home town")
    assert found.cells.to_dict("list") == {"home town": ["New York", "New York"]}


@pytest.mark.parametrize("new", ["b,1,2\n", "1,2\n", "1;2", ",1,2\n", "x,y\n1,2\n"])
def test_numbered_columns_keep_their_place_with_or_without_the_target(rows_of, new):
    assert rows_of(NUMBERED, new).cells[["column 2", "column 3"]].to_numpy().tolist() == [
        ["1", "2"]
    ]


def test_a_blank_does_not_shift_numbered_columns(rows_of):
    assert rows_of(NUMBERED, "b,,2\n").cells["column 3"].tolist() == ["2"]


def test_numbered_columns_of_another_count_are_refused(rows_of):
    with pytest.raises(UserError, match=r"4 columns\. Give all 3, or 2 without the target"):
        rows_of(NUMBERED, "1,2,3,4\n")


def test_a_workbooks_numbers_have_a_point_whatever_the_training_file_had(dataset_of):
    dataset = dataset_of("x;kind\n" + "1,5;a\n2,5;b\n" * 5, test_share=0)
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["x"])
    book.active.append([2.125])
    book.save(file)
    new = read_new_rows(from_bytes("new", file.getvalue()), dataset.preparation, ["x", "kind"])
    clean = read_inputs(dataset.preparation, new.cells, new.decimal_mark)
    inputs = dataset.preparation.nodes(clean.values)
    assert inputs.tolist() == [[(2.125 - 2) / 0.5]]


@pytest.mark.parametrize("cell", ["New York", "2024-01-01 10:00", "Paris, Texas"])
def test_a_lone_column_is_not_split(rows_of, cell):
    rows = rows_of(NAMED, "town\n" + f"{cell}\n" * 3, inputs=["town"])
    assert rows.cells.to_dict("list") == {"town": [cell] * 3}


@pytest.mark.parametrize(
    "new", ['"size"\n"a" 250\n"b" 480', "size\n1 250\n2 480", "size\n250,\n480,"]
)
def test_a_lone_column_may_follow_row_names_or_end_in_a_separator(rows_of, new):
    assert rows_of(NAMED, new, inputs=["size"]).cells["size"].tolist() == ["250", "480"]
