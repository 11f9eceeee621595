"""Dates and times of day as people write them."""

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from matnet.data.table import Style
from matnet.reading.parsed import Parsed

_MONTH = r"(?i:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[A-Za-z]{0,6}\.?"
_CLOCK = r"\d{1,2}:\d\d(?::\d\d(?:\.\d+)?)?(?: ?[AaPp][Mm])?"
_TIME = rf"(?:,?[ T]{_CLOCK}(?: ?(?:Z|UTC|[-+]\d\d:?\d\d))?)?"
_YEAR_FIRST = rf"\d{{4}}(?:[-/.]\d\d?[-/.]\d\d?{_TIME}|-\d\d)"
_YEAR_LAST = rf"\d\d?[-/.]\d\d?[-/.](?:\d\d|\d{{4}}){_TIME}"
_NAMED_DAY = rf"(?:\d\d?\.?[- ]{_MONTH}|{_MONTH} \d\d?),?[- ]"
_NAMED = rf"{_NAMED_DAY}(?:\d\d|\d{{4}}){_TIME}"
_SHORT_YEAR = rf"^(?P<day>\d\d?[-/.]\d\d?[-/.]|{_NAMED_DAY})(?P<year>\d\d)(?P<time>{_TIME})$"
_TWELVE_HOURS = (
    r"^(?P<day>[^:]*[0-9]),?[ T](?P<hour>0?[1-9]|1[0-2]):(?P<minute>[0-5][0-9])"
    r"(?::(?P<second>[0-5][0-9]))? ?(?P<half>[AaPp])[Mm]$"
)
_NAMED_LAYOUTS = ("%d %b %Y", "%d-%b-%Y", "%b %d, %Y", "mixed")
"""The last reads them all, twenty times as slowly."""
_LATEST_SHORT_YEAR = 2039
_TIME_OF_DAY = rf"{_CLOCK}|[012]\d\.[0-5]\d\.[0-5]\d"
_SPAN = r"\d+(?:\.\d+)? ?(?:d|days?|h|hrs?|hours?|m|mins?|minutes?|s|secs?|seconds?)"
_DURATION = (
    rf"(?:\d+ days?,? )?\d{{1,6}}:[0-5]\d(?::[0-5]\d(?:\.\d+)?)?|{_SPAN}(?: ?{_SPAN})*"
    r"|P(?:\d+D)?T(?:\d+[HMS])+"
)
_SPAN_SPELLINGS = {r"^(\d+:\d\d)$": r"\1:00", r"(hr|min|sec)s": r"\1", r"d\b": "D"}
_EPOCH = pd.Timestamp(0).as_unit("s")


def looks_dated(text: pd.Series) -> pd.Series:
    return text.str.fullmatch(f"(?:{_YEAR_FIRST}|{_YEAR_LAST}|{_NAMED}|{_TIME_OF_DAY})")


def looks_like_durations(text: pd.Series) -> pd.Series:
    return text.str.fullmatch(f"(?:{_DURATION})")


def read_dates(text: pd.Series, day_first: bool, last_year: int | None) -> Parsed:
    """Read a column. `day_first` holds unless the column's own cells say otherwise."""
    text, clock = _without_twelve_hours(text)
    text = _with_centuries(text, last_year)
    year_first = text.where(text.str.fullmatch(_YEAR_FIRST))
    values = _parse(year_first, "ISO8601")
    values = values.fillna(_parse(year_first.where(values.isna()), "mixed"))
    named = text.where(text.str.fullmatch(_NAMED))
    for layout in _NAMED_LAYOUTS:
        if (named := named.where(values.isna())).count():
            values = values.fillna(_parse(named, layout))
    year_last = text.where(text.str.fullmatch(_YEAR_LAST)).dropna()
    if year_last.empty:
        return _described(values + clock, None, last_year)

    codes, distinct = pd.factorize(year_last)
    days, months = (
        _year_last(pd.Series(distinct), order).take(codes).set_axis(year_last.index)
        for order in ("%d/%m", "%m/%d")
    )
    doubtful = year_last.index[(days != months) & days.notna()]
    if days.count() != months.count():
        day_first, doubtful = bool(days.count() > months.count()), doubtful[:0]
    elif year_last.str.match(r"\d+\.").all():
        day_first, doubtful = True, doubtful[:0]
    values = values.fillna(days if day_first else months)
    return _described(values + clock, day_first, last_year, next(map(int, doubtful), None))


def _described(
    values: pd.Series, day_first: bool | None, last_year: int | None, doubtful: int | None = None
) -> Parsed:
    """`day_first` is None when the year leads or the month is named."""
    if not values.count():
        return Parsed("date", values)
    first, last = values.min().year, values.max().year
    years = f"in {first}" if first == last else f"from {first} to {last}"
    order = {None: "", True: ", day first,", False: ", month first,"}[day_first]
    style = Style(day_first=day_first, last_year=last_year or (first + last) // 2 + 50)
    return Parsed("date", values, (f"Read dates {years}{order}",), style, doubtful)


def has_one_unit(durations: pd.Series) -> pd.Series:
    return durations.str.fullmatch(_SPAN)


def read_hours(text: pd.Series) -> pd.Series:
    """Times of day as hours after midnight, and NaN for any other cell."""
    clock = text.where(text.str.fullmatch(f"(?:{_TIME_OF_DAY})"))
    clock = clock.str.replace(r"^(\d\d)\.(\d\d)\.", r"\1:\2:", regex=True)
    rest, since_midnight = _without_twelve_hours("1970-01-01 " + clock)
    return as_days(_parse(rest, "mixed") + since_midnight) * 24


def read_durations(text: pd.Series) -> pd.Series:
    """In hours, and NaN for any other cell."""
    spans = text.where(looks_like_durations(text))
    for written, for_pandas in _SPAN_SPELLINGS.items():
        spans = spans.str.replace(written, for_pandas, regex=True)
    hours: pd.Series = pd.to_timedelta(spans, errors="coerce") / np.timedelta64(1, "h")
    return hours


def as_days(dates: pd.Series) -> pd.Series:
    """Days since 1 January 1970 in UTC, which is how a network sees a date."""
    universal = dates.dt.tz_convert(None) if dates.dt.tz else dates
    days: pd.Series = (universal - _EPOCH) / np.timedelta64(1, "D")
    return days


def _without_twelve_hours(text: pd.Series) -> tuple[pd.Series, NDArray[np.timedelta64]]:
    """Dates without their times in AM or PM, which pandas reads slowly, and those times."""
    seconds = np.zeros(len(text), dtype="timedelta64[s]")
    if not text.str.endswith(("M", "m")).any():
        return text, seconds
    found = pc.extract_regex(pa.array(text), _TWELVE_HOURS)
    days = pd.Series(pd.array(pc.struct_field(found, "day"), dtype="str"), text.index)
    has_time = (days.notna() & looks_dated(text)).to_numpy()
    hour, minute, second, half = (pc.struct_field(found.filter(has_time), n) for n in range(1, 5))
    hours, minutes, rest = (
        pc.cast(pc.utf8_lpad(part, 1, "0"), pa.int64()).to_numpy()
        for part in (hour, minute, second)
    )
    is_afternoon = np.asarray(pc.equal(pc.ascii_lower(half), "p"))
    seconds[has_time] = 3600 * (hours % 12 + 12 * is_afternoon) + 60 * minutes + rest
    return text.mask(has_time, days), seconds


def _with_centuries(text: pd.Series, last_year: int | None) -> pd.Series:
    """Years of two digits get four. By default, the column spans as few years as it can."""
    short = text[text.str.match(_SHORT_YEAR)]
    if short.empty:
        return text
    day, year, time = (short.str.replace(_SHORT_YEAR, rf"\{n}", regex=True) for n in (1, 2, 3))
    if last_year is None:
        used = np.sort(year.unique().astype(int))
        before_the_gap = used[np.diff(used, append=used[0] + 100).argmax()]
        last_year = _LATEST_SHORT_YEAR - (_LATEST_SHORT_YEAR - before_the_gap) % 100
    years = {f"{each % 100:02}": str(each) for each in range(last_year - 99, last_year + 1)}
    return (day + year.map(years) + time).reindex(text.index).fillna(text).astype("str")


def _year_last(text: pd.Series, order: str) -> pd.Series:
    pattern = r"^(\d+)[-/.](\d+)[-/.](\d+),?[ T]?(.*)$"
    day = text.str.replace(pattern, r"\1/\2/\3", regex=True)
    days = _parse(day, f"{order}/%Y")
    clock = _parse("1970-01-01 " + text.str.replace(pattern, r"\4", regex=True), "mixed")
    moments: pd.Series = days + (clock - _EPOCH)
    return moments


def _parse(text: pd.Series, layout: str) -> pd.Series:
    codes, distinct = pd.factorize(text)
    parsed = pd.to_datetime(distinct, format=layout, errors="coerce", utc=True)
    moments = parsed.tz_localize(None).as_unit("us").to_numpy()
    return pd.Series(np.append(moments, np.datetime64("NaT", "us"))[codes], index=text.index)
