import io
import zipfile
from datetime import datetime

import openpyxl
import pytest

from matnet import limits
from matnet.errors import UserError
from matnet.reading.frames import text_frame
from tests.data.frames import frame


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def test_a_table_is_found_behind_a_cover_and_below_a_title(read):
    days = [datetime(2024, 1, 2), datetime(2024, 3, 4)]
    rows = [["Study"], [], [None, "x", "day", "kind"]]
    rows += [[None, 1.234, days[0], "a"], [None, 2, days[1], "b"]]
    table = read(workbook(About=[["Read me"]], Data=rows))
    assert frame(table).to_dict("list") == {"x": [1.234, 2], "day": days, "kind": ["a", "b"]}
    assert frame(table).index.tolist() == [4, 5]
    assert 'Read the sheet "Data", one of 2.' in table.notes


def test_a_number_cell_keeps_its_value_beside_text_with_decimal_commas(read):
    cells = frame(read(workbook(Data=[["x", "y"], [1.234, "1,5"], [2.345, "2,5"]])))
    assert cells.to_dict("list") == {"x": [1.234, 2.345], "y": [1.5, 2.5]}


def test_empty_damaged_and_huge_workbooks_are_refused(read, monkeypatch):
    content = workbook(Data=[["x", "y"], [1, 2]])
    with pytest.raises(UserError, match="empty"):
        read(workbook(Data=[]))
    with pytest.raises(UserError, match="damaged"):
        read(content[:200])
    monkeypatch.setattr(limits, "in_force", limits.Limits(workbook_bytes=100))
    with pytest.raises(UserError, match="limit"):
        read(content)


def test_too_many_rows_are_refused_before_the_workbook_is_parsed(read, monkeypatch):
    content = workbook(Data=[["x", "y"]] + [[row, "a"] for row in range(20)])
    monkeypatch.setattr(limits, "in_force", limits.Limits(rows=20))
    assert len(frame(read(content))) == 20
    monkeypatch.setattr(limits, "in_force", limits.Limits(rows=19))
    monkeypatch.delattr(openpyxl, "load_workbook")
    with pytest.raises(UserError, match="more rows than the limit"):
        read(content)


def saved(rows, number_format="General"):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    for cell in book.active["A"]:
        cell.number_format = number_format
    book.save(file)
    return file.getvalue()


@pytest.mark.parametrize("number_format", ["0%", "0.0%"])
def test_a_percentage_is_what_the_same_cell_is_in_a_csv(read, number_format):
    content = saved([["rate", "y"], [0.058, 1], [0.5, 2]], number_format)
    assert text_frame(read(content)).equals(text_frame(read("rate,y\n5.8%,1\n50%,2\n")))
    assert frame(read(content, percent="fraction"))["rate"].tolist() == [0.058, 0.5]


def test_formulas_without_values_are_named(read):
    with pytest.raises(UserError, match="formulas without their values"):
        read(saved([["x", "y"], [1, "=A2*2"], [2, "=A3*2"]]))


def test_xml_entities_are_not_expanded(read):
    plain, hostile = zipfile.ZipFile(io.BytesIO(saved([["x", "y"], [1, 2]]))), io.BytesIO()
    with zipfile.ZipFile(hostile, "w") as archive:
        for name in plain.namelist():
            entity = b'<!DOCTYPE a [<!ENTITY e "1">]>' if "sheet1" in name else b""
            archive.writestr(name, entity + plain.read(name))
    with pytest.raises(UserError, match="can be opened"):
        read(hostile.getvalue())


def test_a_merged_cell_counts_for_each_of_its_rows(read):
    rows = [["x", "region", "y"], [1, "North", 5], [2, None, 6], [3, "South", 7], [4], [5, None, 9]]
    book = openpyxl.load_workbook(io.BytesIO(workbook(Data=rows)))
    for cells in ("B2:B3", "B4:B5", "B20:B30"):
        book.active.merge_cells(cells)
    book.save(file := io.BytesIO())
    regions = frame(read(file.getvalue()))["region"]
    assert regions.fillna("").tolist() == ["North", "North", "South", "South", ""]


def test_a_sheet_that_describes_the_columns_is_passed_over(read):
    words, numbers = (
        [["Field", "Meaning"], ["x", "size"], ["y", "age"]],
        [["x", "y"], *[[1, 2]] * 9],
    )
    assert read(workbook(Notes=words, Data=numbers)).names == ["x", "y"]
    assert read(workbook(Data=words, Log=[["a", "b"], *numbers[1:]])).names == ["Field", "Meaning"]
