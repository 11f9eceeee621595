import pandas as pd
import pytest

from matnet.reading.frames import text_frame
from tests.data.frames import frame


@pytest.fixture
def column(read):
    """Cells read as a column beside another, and the table's notes as one text."""

    def make(cells, **settings):
        rows = "".join(f'{row},"{cell}"\n' for row, cell in enumerate(cells))
        table = read("n,v\n" + rows, **settings)
        return frame(table)["v"], " ".join(table.notes)

    return make


@pytest.mark.parametrize("mark", ["NA", "n/a", "?", "NULL", "nan", "-", "None", "#DIV/0!", "inf"])
def test_usual_marks_among_numbers_are_missing(column, mark):
    values, notes = column([1.5, mark, 3])
    assert values.fillna(0).tolist() == [1.5, 0, 3]
    assert f'"{mark}"' in notes


@pytest.mark.parametrize("cells", [["None", "Mild"], ["-", "+"], ["NA", "EU", "AS"], ["Na", "K"]])
def test_labels_that_look_like_marks_are_labels(column, cells):
    assert column(cells)[0].tolist() == cells


def test_na_among_words_is_missing(column):
    assert column(["male", "NA", "female"])[0].isna().tolist() == [False, True, False]


def test_the_users_own_mark_is_missing_however_it_is_written(column):
    assert column(["1,5", "-200", "-200,0"], missing="-200")[0].count() == 1
    assert column(["red", "ask", "blue"], missing="ask")[0].count() == 2


def test_a_slip_among_numbers_is_named_by_row_and_column(column):
    values, notes = column([1.5, 2.5, "twelve", 4.5])
    assert values.count() == 3
    assert 'Column "v" holds numbers, but row 4 has "twelve"' in notes


def test_codes_with_a_word_among_them_stay_labels(column):
    cells = ["1", "2", "3+"] * 2 + ["1", "2"] * 10
    assert column(cells)[0].tolist() == cells


def test_spellings_of_a_label_become_the_commonest(column):
    values, notes = column(["yes", " Yes", "yes", "YES.", "no"])
    assert values.tolist() == ["yes"] * 4 + ["no"]
    assert '"Yes" as "yes"' in notes


@pytest.mark.parametrize(
    "cells", [["AA", "Aa", "aa"], ["TT", "Tt", "tt", "unknown"], ["mW", "MW", "kW"], ["Ab", "AB"]]
)
def test_codes_that_differ_by_case_alone_stay_apart(column, cells):
    assert column(cells)[0].tolist() == cells


def test_the_user_decides_whether_case_counts(column):
    assert column(["m", "M", "f"])[0].nunique() == 2
    assert column(["EAST", *["East"] * 20])[0].nunique() == 1
    assert column(["m", "M", "f"], case_sensitive="v")[0].nunique() == 3
    assert column(["TT", "Tt", "x"], case_sensitive="none")[0].nunique() == 2


@pytest.mark.parametrize(
    "cells",
    [
        ["55:15:00", "1:30:00", "0:45:00"],
        ["55:15", "01:30", "00:45"],
        ["2d 7h 15m", "1h30m", "45 mins"],
        ["2 days 07:15:00", "0 days 01:30:00", "0 days 00:45:00"],
        ["PT55H15M", "PT1H30M", "PT45M"],
    ],
)
def test_durations_are_hours(column, cells):
    assert column(cells)[0].tolist() == [55.25, 1.5, 0.75]


@pytest.mark.parametrize("layout", ["%m/%d/%y", "%d-%b-%y"])
@pytest.mark.parametrize("years", [(1945, 1968, 1999), (1928, 1960, 1990), (1995, 2010, 2031)])
def test_two_digit_years_make_one_stretch(column, layout, years):
    cells = [pd.Timestamp(year, 5, 28).strftime(layout) for year in years]
    assert tuple(column(cells)[0].dt.year) == years
    assert column(cells, last_year=2126)[0].dt.year.min() > 2026


def test_a_number_in_doubt_is_named_by_row_and_column(column):
    values, notes = column(["999", "1,234"])
    assert values.tolist() == [999, 1234]
    assert 'Row 3 of "v" has "1,234"' in notes


@pytest.mark.parametrize(
    "layout",
    [
        "%Y-%m-%d",
        "%Y/%m/%d",
        "%d/%m/%Y",
        "%m/%d/%y",
        "%d.%m.%Y",
        "%d %b %Y",
        "%B %d, %Y",
        "%d-%b-%y",
    ],
)
@pytest.mark.parametrize("clock", ["", " %H:%M", " %I:%M:%S %p"])
def test_dates_are_read_in_usual_layouts(column, layout, clock):
    moments = pd.to_datetime(["2024-01-02 15:30", "2023-12-31 04:05"])
    values, _ = column(moments.strftime(layout + clock))
    assert values.tolist() == list(moments if clock else moments.normalize())


@pytest.mark.parametrize("form", ["%d/%m/%Y", "%d/%m/%y", "%m/%d/%Y", "%d.%m.%Y", "%Y/%m/%d"])
@pytest.mark.parametrize("days", [20, 31, 34])
def test_dates_that_mostly_share_a_month_are_dates(column, form, days):
    dates = pd.date_range("2024-01-01", periods=days)
    assert column(dates.strftime(form))[0].tolist() == dates.tolist()


def test_edition_2_still_reads_one_months_days_as_numbers(column):
    assert column([f"{day}/01/2024" for day in range(1, 21)], reader=2)[0].tolist() == [
        *range(1, 21)
    ]


def test_a_date_in_doubt_is_named_by_row_and_column(column):
    assert 'Row 2 of "v" has "01/02/2024"' in column(["01/02/2024", "03/04/2024"])[1]


@pytest.mark.parametrize("cells", [["18:30", "6:00 AM"], ["18.30.00", "06.00.00"]])
def test_times_of_day_are_hours(column, cells):
    assert column(cells)[0].tolist() == pytest.approx([18.5, 6])


def test_the_written_text_is_kept(read):
    table = read("code,price\n007,$1.50\n012,NA\n")
    assert text_frame(table).to_numpy().tolist() == [["007", "$1.50"], ["012", "NA"]]


@pytest.mark.parametrize(
    "form", ["%m/%d/%Y %I:%M:%S %p", "%Y-%m-%dT%I:%M:%S%p", "%b %d, %y, %I:%M:%S %p"]
)
def test_every_hour_of_the_twelve_hour_clock(column, form):
    moments = pd.date_range("2024-01-30 00:05:09", periods=48, freq="h")
    cells = [each.strftime(form).replace(" 0", " ").replace("PM", "pm") for each in moments]
    values = column([*cells, "1/32/2024 1:00 PM"])[0]
    assert values[:-1].dt.round("s").tolist() == moments.tolist()
    assert pd.isna(values.iloc[-1])


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["$1,200.50", "$(82.71)", " $-   ", "$ (1,000.00)"], [1200.5, -82.71, 0, -1000]),
        (["3,50 €", "-   €", "-2,25 €"], [3.5, 0, -2.25]),
        (["<3.0", "> 20", "≤ .5", *range(4, 15)], [3, 20, 0.5, *range(4, 15)]),
    ],
)
def test_accounts_and_limits_are_numbers(column, cells, expected):
    assert column(cells)[0].tolist() == expected


@pytest.mark.parametrize(
    "cells",
    [["<=50K", ">50K"], ["1", "2", "3", ">3"], ["NA", "EU", "APAC"], ["2024-01-01 9:00-11"]],
)
def test_codes_with_a_sign_regions_and_time_slots_stay_labels(column, cells):
    assert column(cells * 5)[0].tolist() == cells * 5


@pytest.mark.parametrize(
    ("cell", "universal"),
    [
        ("2024-01-05 15:04:05+00", "15:04:05"),
        ("2024-01-05 15:04:05.25-03", "18:04:05.25"),
        ("2024/01/05 3:04:05 PM GMT+1", "14:04:05"),
        ("2024/01/05 3:04:05 PM GMT+5:30", "09:34:05"),
        ("1/5/2024 15:04 UTC-08:00", "23:04:00"),
        ("2024/01/05 3:04:05 PM EST", "15:04:05"),
        ("5 Jan 2024 15:04 GMT", "15:04:00"),
    ],
)
def test_time_zones_as_databases_and_forms_write_them(column, cell, universal):
    assert column([cell] * 3)[0].iloc[0] == pd.Timestamp(f"2024-01-05 {universal}")


def test_a_surveys_second_header_is_no_data(read):
    table = read("id,How?,Again?\n,Bus,Response\n1,Bus,Yes\n2,,No\n3,Bus,No\n")
    assert frame(table)["Again?"].tolist() == ["Yes", "No", "No"]
    assert read("age,outcome\n,Response\n5,None\n7,Response\n").rows == 3
