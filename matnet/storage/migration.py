"""Older links and run files get what they do not say of how they were made."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from matnet.data import DataSettings, NumberInput, Preparation, Source
from matnet.data.plain import are_patterns
from matnet.data.preparation import Input
from matnet.errors import UserError
from matnet.runs.setup import Setup
from matnet.storage.run_format import RunFile

_READING = {
    "skip": (),
    "lenient": True,
    "types": (),
    "case_sensitive": (),
    "durations": False,
    "last_year": 2068,
    "outliers": "keep",
}


def added_settings(version: int, stored: Setup, source: Source) -> dict[str, Any]:
    """Those to add to the `stored` ones of a link or run file of this format."""
    added = {} if source.builtin or stored.reader else {"reader": 1}
    return added | _from_format_1(stored.replace(**added), source) if version == 1 else added


def completed_preparation(file: RunFile) -> Preparation:
    """Before format 4, a run file did not say which numbers were durations or times of day."""
    if file.version >= 4 or file.data.builtin:
        return file.preparation
    in_hours = _columns_in_hours(file)

    def completed(each: Input) -> Input:
        if not isinstance(each, NumberInput) or each.style.unit:
            return each
        hours = None if in_hours is None else each.name in in_hours
        return each.model_copy(update={"style": replace(each.style, hours=hours)})

    inputs = tuple(map(completed, file.preparation.inputs))
    return file.preparation.model_copy(update={"inputs": inputs})


def _columns_in_hours(file: RunFile) -> set[str] | None:
    """None if the file has neither its columns' types nor its rows."""
    if types := file.setup.types:
        kinds = zip(file.data.columns, types, strict=False)
        return {name for name, kind in kinds if kind == "duration"}
    with suppress(UserError):
        if source := file.source:
            added = added_settings(file.version, file.setup, source)
            styles = source.table(Setup.parse(file.setup.given() | added)).styles
            return {name for name, style in styles.items() if style.hours}
    return None


def _from_format_1(stored: Setup, source: Source) -> dict[str, Any]:
    added: dict[str, Any] = {"split": "random"}
    if source.content is None:
        return added
    added |= _READING
    if are_patterns(source.name, source.content):
        return added | {"encoding": "cp1252", "separator": stored.separator}
    from matnet.reading.encoding import detect
    from matnet.reading.workbook import is_workbook

    if is_workbook(source.content):
        added["percent"] = "fraction"
    else:
        added["encoding"] = detect(source.content)
        added["separator"] = _separator(stored.replace(**added), source)
    table = source.table(stored.replace(**added))
    # Only a column with these three kept its labels apart.
    added["case_sensitive"] = [
        name
        for name, cells in table.cells.items()
        if cells.kind == "label" and {"AA", "Aa", "aa"} <= {*table.text[name].tolist()}
    ]
    return added


def _separator(settings: DataSettings, source: Source) -> str | None:
    """Format 1 guessed the separator differently, so find the one that gives the stored columns."""
    named = {*(settings.target or ()), *(settings.inputs or ())}
    for separator in (settings.separator, "tab", ";", "|", ","):
        with suppress(UserError):
            table = source.table(settings.model_copy(update={"separator": separator}))
            if named <= {*table.cells}:
                return separator
    return settings.separator
