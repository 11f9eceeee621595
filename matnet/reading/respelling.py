"""Rarer spellings of numbers and times, turned into those that the parsers know."""

import re

import pandas as pd

from matnet.reading.numbers import CURRENCY

_ACCOUNTING = {
    rf"^({CURRENCY}) *\( *([\d.,' ]*\d)\)$": r"(\1\2)",
    rf"^(?:{CURRENCY} *[-–]|[-–] *{CURRENCY})$": "0",
}
"""Excel's format, with $(5) for −5 and a dash for 0."""
_ZONE = re.compile(
    r"(?<=\d[ T])(?P<clock>\d\d?:\d\d(?P<seconds>:[\d.]+)?(?: ?[AaPp][Mm])?) ?"
    r"(?:(?(seconds)(?:GMT|UTC)?|(?:GMT|UTC))(?P<sign>[-+])(?P<hours>\d\d?)(?P<minutes>:\d\d)?"
    r"|[A-Z]{2,3}T)$"
)
"""A bare offset must follow seconds, as 9:00-11 is a stretch of time."""
_ZONED = r":\d\d.*(?:[-+]\d\d?|T|(?:GMT|UTC)[-+].*)$"
_LIMIT = r"^[<>≤≥]=? ?([-.\d])"


def respelled(text: pd.Series) -> pd.Series:
    for marks, respell in ((r"\)$|^[-–] *[^\d.,]|[-–]$", _amounts), (_ZONED, _times)):
        if (found := text.str.contains(marks)).any():
            text = text.mask(found, respell(text[found]))
    return text


def are_limits(text: pd.Series) -> pd.Series:
    """Cells such as <3, which is how a laboratory writes what it cannot measure."""
    return text.str.match(_LIMIT)


def without_signs(text: pd.Series) -> pd.Series:
    """With each such cell as its limit."""
    return text.str.replace(_LIMIT, r"\1", regex=True)


def _amounts(text: pd.Series) -> pd.Series:
    for written, plain in _ACCOUNTING.items():
        text = text.str.replace(written, plain, regex=True)
    return text


def _times(text: pd.Series) -> pd.Series:
    """GMT+1 and +01 become +01:00. Under a zone's name, the clock time is taken as it is."""

    def with_offset(found: re.Match[str]) -> str:
        clock, _, sign, hours, minutes = found.groups()
        return f"{clock}{sign}{hours:0>2}{minutes or ':00'}" if sign else clock

    return text.str.replace(_ZONE, with_offset, regex=True)
