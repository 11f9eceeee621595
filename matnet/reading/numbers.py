"""Numbers as people write them: 1.234,5 and $1,234.50 and (12) and 45 %."""

import re
from collections.abc import Collection
from contextlib import suppress

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from matnet.data.labels import PLAIN_NUMBER
from matnet.data.table import Mark, Style
from matnet.reading.grid import joined
from matnet.reading.parsed import Parsed

CURRENCY = r"(?:[A-Z]{0,2}\$|[€£¥₹₩₽₺₪฿]|USD|EUR|GBP|CHF|JPY|CNY|INR|Rs\.?|kr\.?|zł|Kč)"
_EXPONENT = r"(?:[eE][-+]?[0-9]+)?"
_DIGITS = rf"[.,]?\d(?:[\d.,' ]*\d)?\.?{_EXPONENT}"
_UNIT = r"[^\d\s()+,.:;<=>-][^\s()+,:;<=>-]{0,7}"
_WRITTEN = (
    rf"^(?P<before>\(?[-+]?) ?(?P<currency>{CURRENCY})? ?(?P<sign>[-+]?)(?P<digits>{_DIGITS})"
    rf" ?(?P<unit>{_UNIT})?(?P<after>[-)]?)$"
)
_POINT_STYLE = rf"(?:\d*|[1-9]\d{{0,2}}(?:[,' ]\d{{2,3}})*[,' ]\d{{3}})(?:\.\d*)?{_EXPONENT}"
_COMMA_STYLE = rf"(?:\d*|[1-9]\d{{0,2}}(?:[.' ]\d{{3}})+)(?:,\d*)?{_EXPONENT}"
_INFINITY = r"(?i:[-+]?inf(?:inity)?)"
_WORD = re.compile(r"[A-Za-z][ -/:-~]*[A-Za-z.!?)]|[A-Za-z]")
_EMPTY = pa.scalar("", pa.large_string())
_FIRST_CELLS = 20
_SAMPLE_ROWS = 200
_SAMPLE_CELLS = 40_000


def is_a_word(cell: str) -> bool:
    """A quick test that no number passes: not even one in other digits, or $- for 0."""
    return bool(_WORD.fullmatch(cell)) and not re.fullmatch(_INFINITY, cell)


def looks_numeric(text: pd.Series) -> pd.Series:
    # Compiling the pattern takes a millisecond, which adds up over a wide table.
    with suppress(pa.ArrowInvalid):
        return _cast(text).notna()
    found = text.str.fullmatch(rf"-?[0-9]+(\.[0-9]+)?|{_INFINITY}")
    # pandas hands this pattern to Python, so it gets only the cells that need it.
    found[~found] = _plain_signs(text[~found]).str.match(_WRITTEN).to_numpy()
    return found


def decimal_mark(columns: Collection[pd.Series]) -> Mark | None:
    """The mark that the table's first rows show beyond doubt, if they show one."""
    rows = min(_SAMPLE_ROWS, _SAMPLE_CELLS // max(len(columns), 1))
    head = joined([pa.array(column.array)[:rows] for column in columns])
    return _proven_mark(_parts(head)["digits"])


def read_numbers(
    text: pd.Series, table_mark: Mark | None, likely_mark: Mark = ".", known_unit: str | None = None
) -> Parsed:
    """Read a column. Its own cells settle the decimal mark, or else the rest of the table."""
    if quick := read_plain(text, table_mark, likely_mark):
        return quick
    parts = _parts(text)
    digits = parts["digits"]
    point, comma = _styles(digits)
    proven = _proven_mark(digits) or table_mark
    mark = proven or likely_mark
    as_comma = comma & (~point | (mark == ","))
    bare = digits.str.replace("[' ]", "", regex=True)
    with_comma = bare.str.replace(".", "").str.replace(",", ".")
    values = _cast(bare.str.replace(",", "").mask(as_comma, with_comma).where(point | comma))

    bracketed = parts["before"].str.startswith("(")
    negative = bracketed | (parts["before"] + parts["sign"] + parts["after"]).str.contains("-")
    values = values.mask(negative, -values).where(bracketed == (parts["after"] == ")"))
    units = (parts["currency"] + parts["unit"]).where(values.notna())
    unit, in_unit = _usual_unit(units, known_unit)
    values = values.where(in_unit | (values == 0))
    values = values.fillna(_cast(text.where(text.str.fullmatch(_INFINITY))))

    has_point, has_comma = (digits.str.contains(each, regex=False) for each in ".,")
    grouped = digits.str.contains("[' ]") | has_comma.mask(as_comma, has_point)
    remarks = {
        "with a decimal comma": (as_comma & has_comma).any(),
        "with thousands separators": (grouped & values.notna()).any(),
        "with brackets as minus signs": (bracketed & values.notna()).any(),
        f'without the "{unit}"': bool(unit),
    }
    doubtful = text.index[point & comma & (has_point | has_comma)]
    decisions = tuple(f"Read numbers {remark}" for remark, applies in remarks.items() if applies)
    row = int(doubtful[0]) if proven is None and len(doubtful) else None
    return Parsed("number", values, decisions, Style(mark, unit), row)


def read_plain(text: pd.Series, table_mark: Mark | None, likely_mark: Mark) -> Parsed | None:
    """The usual column, of nothing but digits, one decimal mark and blanks, needs no patterns."""
    cells, mark = pa.array(text.array), table_mark or likely_mark
    decisions: tuple[str, ...] = ()
    if mark == ",":
        if pc.any(pc.match_substring(cells, ".")).as_py():
            return None
        if pc.any(pc.match_substring(cells, ",")).as_py():
            if not table_mark:
                return None
            cells = pc.replace_substring(cells, ",", ".")
            decisions = ("Read numbers with a decimal comma",)
    if not pc.all(is_filled := pc.not_equal(cells, _EMPTY)).as_py():
        cells = pc.if_else(is_filled, cells, None)
    try:
        pc.cast(cells[:_FIRST_CELLS], pa.float64())  # Failing on a whole column of text is slow.
        values = pc.cast(cells, pa.float64()).to_numpy(zero_copy_only=False)
    except pa.ArrowInvalid:
        return None
    return Parsed("number", pd.Series(values, text.index), decisions, Style(mark))


def plain_numbers(text: pd.Series) -> pd.Series:
    """The cells that are written as a program writes a number, and NaN for the rest."""
    return _cast(text.where(text.str.fullmatch(PLAIN_NUMBER)))


def _cast(text: pd.Series) -> pd.Series:
    numbers = pc.cast(pa.array(text), pa.float64()).to_numpy(zero_copy_only=False)
    return pd.Series(numbers, index=text.index, dtype=np.float64)


def _plain_signs(text: pd.Series) -> pd.Series:
    """Full-width digits, no-break spaces and typographic signs become their plain forms."""
    if pc.all(pc.string_is_ascii(pa.array(text))).as_py() is not False:
        return text
    plain = text.str.normalize("NFKC").str.replace("[−–]", "-", regex=True)
    return plain.str.replace("’", "'")


def _parts(text: pd.Series) -> pd.DataFrame:
    found = pc.extract_regex(pa.array(_plain_signs(text)), _WRITTEN)
    names = re.compile(_WRITTEN).groupindex
    columns = {name: pd.array(pc.struct_field(found, name), dtype="str") for name in names}
    return pd.DataFrame(columns, index=text.index)


def _styles(digits: pd.Series) -> tuple[pd.Series, pd.Series]:
    """Which cells make sense with a decimal point, and which with a decimal comma."""
    return digits.str.fullmatch(_POINT_STYLE), digits.str.fullmatch(_COMMA_STYLE)


def _proven_mark(digits: pd.Series) -> Mark | None:
    """The mark of nearly all cells that can be read in one way only."""
    point, comma = _styles(digits)
    points, commas = (point & ~comma).sum(), (comma & ~point).sum()
    return "." if points > 10 * commas else "," if commas > 10 * points else None


def _usual_unit(units: pd.Series, known: str | None) -> tuple[str, pd.Series]:
    """The column's unit and the cells that are in it: 300 g must not pass for 300 kg."""
    if known is not None:
        return known, units.isin([known, ""])
    commonest = [str(unit) for unit in units.value_counts().index]
    written = next(filter(None, commonest), "")
    if re.fullmatch(CURRENCY, written):
        return written, units.isin([written, ""])
    usual = commonest[0] if commonest else ""
    return usual, units == usual
