"""Dates and times of day as people write them."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

_MONTH = r"(?i:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[A-Za-z]{0,6}\.?"
_CLOCK = r"\d{1,2}:\d\d(?::\d\d(?:\.\d+)?)?(?: ?[AaPp][Mm])?"
_TIME = rf"(?:,?[ T]{_CLOCK}(?: ?(?:Z|UTC|[-+]\d\d:?\d\d))?)?"
_YEAR_FIRST = rf"\d{{4}}(?:[-/.]\d\d?[-/.]\d\d?{_TIME}|-\d\d)"
_YEAR_LAST = rf"\d\d?[-/.]\d\d?[-/.](?:\d\d|\d{{4}}){_TIME}"
_NAMED = rf"(?:\d\d?\.?[- ]{_MONTH}|{_MONTH} \d\d?),?[- ](?:\d\d|\d{{4}}){_TIME}"
_TIME_OF_DAY = rf"{_CLOCK}|[012]\d\.[0-5]\d\.[0-5]\d"
_EPOCH = pd.Timestamp(0)


@dataclass(frozen=True, eq=False)
class Dates:
    values: pd.Series
    """NaT where a cell is blank or no date."""
    day_first: bool | None = None
    """None when the year leads or the month is named, so that order is no question."""
    doubtful_row: int | None = None
    """A row such as 01/02/2024 that nothing in the column settles."""


def looks_dated(text: pd.Series) -> pd.Series:
    return text.str.fullmatch(f"(?:{_YEAR_FIRST}|{_YEAR_LAST}|{_NAMED}|{_TIME_OF_DAY})")


def read_dates(text: pd.Series, day_first: bool) -> Dates:
    """Read a column. `day_first` holds unless the column's own cells say otherwise."""
    year_first = text.where(text.str.fullmatch(_YEAR_FIRST))
    values = _parse(year_first, "ISO8601")
    values = values.fillna(_parse(year_first.where(values.isna()), "mixed"))
    values = values.fillna(_parse(text.where(text.str.fullmatch(_NAMED)), "mixed"))
    year_last = text.where(text.str.fullmatch(_YEAR_LAST)).dropna()
    if year_last.empty:
        return Dates(values)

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
    return Dates(
        values.fillna(days if day_first else months),
        day_first,
        int(doubtful[0]) if len(doubtful) else None,
    )


def read_hours(text: pd.Series) -> pd.Series:
    """Times of day as hours after midnight, and NaN for any other cell."""
    clock = text.where(text.str.fullmatch(f"(?:{_TIME_OF_DAY})"))
    clock = clock.str.replace(r"^(\d\d)\.(\d\d)\.", r"\1:\2:", regex=True)
    return as_days(_parse("1970-01-01 " + clock, "mixed")) * 24


def as_days(dates: pd.Series) -> pd.Series:
    """Days since 1 January 1970, which is how a network sees a date."""
    days: pd.Series = (dates.dt.tz_localize(None) - _EPOCH.as_unit("s")) / np.timedelta64(1, "D")
    return days


def _year_last(text: pd.Series, order: str) -> pd.Series:
    pattern = r"^(\d+)[-/.](\d+)[-/.](\d+),?[ T]?(.*)$"
    day = text.str.replace(pattern, r"\1/\2/\3", regex=True)
    short = day.str.contains(r"/\d\d$")
    days = _parse(day.where(~short), f"{order}/%Y").fillna(_parse(day.where(short), f"{order}/%y"))
    clock = _parse("1970-01-01 " + text.str.replace(pattern, r"\4", regex=True), "mixed")
    moments: pd.Series = days + (clock - _EPOCH.as_unit("s"))
    return moments


def _parse(text: pd.Series, layout: str) -> pd.Series:
    codes, distinct = pd.factorize(text)
    parsed = pd.to_datetime(distinct, format=layout, errors="coerce", utc=True)
    moments = parsed.tz_localize(None).as_unit("us").to_numpy()
    return pd.Series(np.append(moments, np.datetime64("NaT", "us"))[codes], index=text.index)
