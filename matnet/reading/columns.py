"""Decide whether a column of text holds numbers, dates or labels, and read it so."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

import numpy as np
import pandas as pd

from matnet.data import wording
from matnet.data.cells import FEW_VALUES, Cells
from matnet.data.labels import marked_numbers
from matnet.data.settings import READER
from matnet.data.table import Mark, Style
from matnet.errors import UserError
from matnet.reading import dates, labels, numbers, respelling
from matnet.reading.parsed import Parsed

_STRAY_SHARE = 0.2
_SAMPLE_CELLS = 300
_REGIONS = {"EMEA", "APAC", "LATAM", "APJ"}


@dataclass
class ColumnReader:
    """Reads the columns of one table, and keeps track of what it decided."""

    missing: tuple[str, ...] = ()
    """The user's own marks of a missing value."""
    decimal_mark: Mark | None = None
    continental: bool = False
    """With no other sign, 1,234 has a decimal comma and 01/02/2024 is in February."""
    durations: bool = True
    last_year: int | None = None
    case_sensitive: tuple[str, ...] | None = None
    edition: int = READER
    styles: dict[str, Style] = field(default_factory=dict)
    kept_apart: list[str] = field(default_factory=list)
    """The columns whose labels were not merged, by the setting or by a guess."""
    _decisions: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    _remarks: list[str] = field(default_factory=list)

    @property
    def notes(self) -> tuple[str, ...]:
        """One note per decision, however many columns it was taken for."""
        shared = (f"{what} in {wording.names(where)}." for what, where in self._decisions.items())
        return (*shared, *self._remarks)

    def read(self, name: str, text: pd.Series) -> pd.Series:
        """The column as float64, datetime or text, whichever its cells are."""
        likely_mark: Mark = "," if self.continental else "."
        plain = None if self.missing else numbers.read_plain(text, self.decimal_mark, likely_mark)
        if plain and _has_no_marks(plain, text):
            self._note_reading(name, plain)
            return plain.values

        present = self._without(text, labels.MISSING_NUMBERS)
        if _are_words(_sample(present)):
            return self._read_labels(name, text)
        has_limits = False
        if self.edition > 1:
            present = respelling.respelled(present)
            # Among a few codes, as in <=50K and >50K, the sign is what tells them apart.
            is_limit = respelling.are_limits(present)
            has_limits = bool(is_limit.any()) and present[~is_limit].nunique() > FEW_VALUES
            present = respelling.without_signs(present) if has_limits else present
        sample, reading = _sample(present), None
        is_number = numbers.looks_numeric(sample)
        if self.edition > 2 and is_number.any():
            is_number &= ~dates.looks_dated(sample)  # 05/01/2024 is not 5 in the unit /01/2024.
        if is_number.mean() >= 0.5:
            reading = numbers.read_numbers(present, self.decimal_mark, likely_mark)
        if not (reading and _fits(reading, present)) and self._are_dates_or_times(sample):
            reading = self._as_dates_or_times(present)
        if reading and _fits(reading, present):
            values, strays = self._take(name, reading, text, present)
            if has_limits:
                self._decisions["Read cells such as <3 as their limit, 3,"].append(name)
            if len(strays):
                self._remarks.append(
                    f"Column {wording.quoted(name)} holds {reading.noun}s, but row {strays[0]} has "
                    f"{wording.quoted(text[strays[0]])}. Took {wording.rows(strays)} as missing."
                )
            return values
        if reading and reading.values.nunique() > FEW_VALUES:
            row = present.index[present.notna() & reading.values.isna()][0]
            self._remarks.append(
                f"Read {wording.quoted(name)} as text, because too many cells are not a "
                f"{reading.noun}: row {row} has {wording.quoted(text[row])}."
            )
        return self._read_labels(name, text)

    def read_values(
        self, name: str, text: pd.Series, dated: bool, style: Style
    ) -> tuple[pd.Series, pd.Index]:
        """A column that is known to hold dates or numbers, and the rows that hold neither."""
        present = self._without(text, labels.MISSING_NUMBERS)
        if dated:
            present = respelling.respelled(present)
            reading = dates.read_dates(present, bool(style.day_first), style.last_year)
        elif plain := numbers.read_plain(present, self.decimal_mark, style.decimal_mark):
            reading = plain
        else:
            present = respelling.without_signs(respelling.respelled(present))
            reading = numbers.read_numbers(
                present, self.decimal_mark, style.decimal_mark, style.unit
            )
            # "0 days" passes for a number, since 0 needs no unit.
            if style.hours is not False and not reading.values.any():
                reading = max(reading, self._as_hours(present), key=_count)
                if style.hours is None and reading.noun == "duration":
                    _refuse_if_they_may_be_units(name, present[reading.values.notna()])
        if present.count() and not reading.values.count():
            row, example = present.dropna().index[0], "2024-01-31" if dated else f"12 {style.unit}"
            raise UserError(
                f"Column {wording.quoted(name)} must hold {reading.noun}s, but row {row} has "
                f"{wording.quoted(text[row])}. Write them like {example.strip()}, or leave blanks."
            )
        return self._take(name, reading, text, present)

    def without_own_marks(self, values: pd.Series) -> pd.Series:
        """Numbers without those that mean missing: -200 also stands for -200,0."""
        return values.mask(values.isin(marked_numbers(self.missing))) if self.missing else values

    def _without(self, text: pd.Series, marks: frozenset[str]) -> pd.Series:
        absent = labels.is_among(text, marks.union(mark.strip() for mark in self.missing))
        return text.mask(absent) if absent.any() else text

    def _as_hours(self, present: pd.Series) -> Parsed:
        hours = dates.read_hours(present)
        if self.durations and hours.count() < present.count():
            spans = hours.fillna(dates.read_durations(present))
            if spans.count() > hours.count():
                return Parsed("duration", spans, ("Read durations as hours",), Style(hours=True))
        return Parsed("time", hours, ("Read times of day as hours",), Style(hours=True))

    def _are_dates_or_times(self, sample: pd.Series) -> bool:
        found = dates.looks_dated(sample) | (dates.looks_like_durations(sample) & self.durations)
        return bool(found.mean() >= 0.5)

    def _as_dates_or_times(self, present: pd.Series) -> Parsed:
        """18.00.00 is a time and 18.10.04 a date: the reading that more cells allow is taken."""
        as_dates = dates.read_dates(present, self.continental, self.last_year)
        if as_dates.values.count() == present.count():
            return as_dates
        return max(as_dates, self._as_hours(present), key=_count)

    def _take(
        self, name: str, reading: Parsed, text: pd.Series, present: pd.Series
    ) -> tuple[pd.Series, pd.Index]:
        """The values, and the rows whose cells gave none."""
        values = reading.values
        is_stray = present.notna().to_numpy() & values.isna().to_numpy()
        if values.dtype == np.float64:
            infinite = np.isinf(values.to_numpy())
            is_stray |= infinite
            values = self.without_own_marks(values.mask(infinite) if infinite.any() else values)
        strays = text.index[is_stray]
        self._note_reading(name, reading if present.count() else replace(reading, decisions=()))
        self._note_marks(name, text[values.isna().to_numpy() & ~is_stray].dropna().unique())
        if (row := reading.doubtful_row) is not None and pd.notna(values[row]):
            self._remarks.append(_doubt(name, row, text[row], values[row]))
        return values, strays

    def _read_labels(self, name: str, text: pd.Series) -> pd.Series:
        counts, own = labels.count_labels(text), {mark.strip() for mark in self.missing}
        marks = labels.MISSING_LABELS | own
        # Among codes such as EU and AS, or regions such as EMEA, NA is one more.
        distinct = counts.keys() - marks
        are_codes = distinct and all(re.fullmatch("[A-Z]{2}", each) for each in distinct)
        if are_codes or (self.edition > 1 and _REGIONS & distinct):
            marks -= {"NA"} - own
        absent = [label for label in counts if label in marks]
        self._note_marks(name, absent)
        for mark in absent:
            del counts[mark]
        present = text.mask(text.isin(absent)) if absent else text
        spellings = labels.other_spellings(counts)
        if self.case_sensitive is None:
            apart = labels.case_has_meaning(counts, spellings)
        else:
            apart = name in self.case_sensitive
        if apart:
            self.kept_apart.append(name)
            self._decisions["Kept labels apart that differ only in case"].append(name)
            return present
        if not spellings:
            return present
        pairs = (f"{wording.quoted(a)} as {wording.quoted(b)}" for a, b in spellings.items())
        self._remarks.append(f"Read {wording.listed(pairs)} in {wording.quoted(name)}.")
        return present.map(spellings).fillna(present).astype("str")

    def _note_reading(self, name: str, reading: Parsed) -> None:
        self.styles[name] = reading.style
        for decision in reading.decisions:
            self._decisions[decision].append(name)

    def _note_marks(self, name: str, marks: Iterable[str]) -> None:
        for mark in filter(None, marks):
            self._decisions[f"Took {wording.quoted(mark)} as missing"].append(name)


def as_cells(column: pd.Series) -> Cells:
    """A column of float64, datetime or text."""
    if column.dtype == np.float64:
        return Cells("number", column.to_numpy())
    if column.dtype.kind == "M":
        return Cells("date", dates.as_days(column).to_numpy())
    codes, distinct = column.array.factorize()
    return Cells("label", np.where(codes < 0, np.nan, codes), distinct)


def _doubt(name: str, row: int, cell: str, value: float | pd.Timestamp) -> str:
    if isinstance(value, float):
        shown, way = f"{value:.15g}", "with a decimal point and no separators of thousands"
    else:
        shown, way = f"{value:%d %B %Y}", "year first, as in 2024-01-31"
    return (
        f"Row {row} of {wording.quoted(name)} has {wording.quoted(cell)}, which can be read in "
        f"two ways, and was read as {shown}. If that is wrong, write the column {way}."
    )


def _count(reading: Parsed) -> int:
    return reading.values.count()


def _sample(present: pd.Series) -> pd.Series:
    cells = present.dropna() if present.hasnans else present
    return cells.iloc[:: len(cells) // _SAMPLE_CELLS + 1]


def _are_words(sample: pd.Series) -> bool:
    """Whether most cells cannot be numbers or dates. That spares the slow patterns."""
    counts = labels.count_labels(sample)
    return 2 * sum(n for cell, n in counts.items() if numbers.is_a_word(cell)) > len(sample)


def _has_no_marks(reading: Parsed, text: pd.Series) -> bool:
    """Whether there are numbers, and no NaN or infinity that is written out and needs a note."""
    finite = np.isfinite(reading.values.to_numpy())
    return bool(finite.all() or (finite.any() and (finite == (text.array != "")).all()))


def _refuse_if_they_may_be_units(name: str, durations: pd.Series) -> None:
    """Unless it stands beside 2h 30min, 5 m may be metres, and 90 min may be meant as 90."""
    if dates.has_one_unit(durations).all():
        raise UserError(
            f"Column {wording.quoted(name)} has {wording.quoted(durations.iloc[0])}, and this run "
            "file is too old to say whether training had durations there. Write plain numbers, "
            "in hours if they are durations, or resume the run with its data and save it again."
        )


def _fits(reading: Parsed, present: pd.Series) -> bool:
    """Whether the cells that could not be parsed are typos, rather than labels such as 5+."""
    read, strays = reading.values.count(), present.count() - reading.values.count()
    if strays == 0:
        return True
    distinct = reading.values.nunique()
    if distinct <= FEW_VALUES and distinct * 2 <= read:
        return bool(strays == 1)
    return bool(strays <= _STRAY_SHARE * present.count() or (strays == 1 and read > 1))
