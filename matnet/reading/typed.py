"""CSV with a list of types, as a DataFrame is stored. It is read with no guessing."""

import io

import numpy as np
import pandas as pd

from matnet.data.settings import ColumnType
from matnet.data.table import check_size
from matnet.errors import UserError
from matnet.reading import numbers
from matnet.reading.header import column_names


def read_typed(
    content: bytes, types: tuple[ColumnType, ...]
) -> tuple[dict[str, pd.Series], dict[str, pd.Series]]:
    """The typed cells, and their text."""
    # A quoted cell can span lines, so only a file without quotes has a row per line.
    check_size(0 if b'"' in content else content.count(b"\n"), len(types))
    try:
        grid = pd.read_csv(
            io.BytesIO(content), header=None, dtype="str", na_filter=False, lineterminator="\n"
        )
        names, _ = column_names([name for name, _ in zip(grid.iloc[0], types, strict=True)])
    except ValueError:
        raise UserError(
            f"types lists {len(types)} columns, but the file is not UTF-8 with a header and "
            "commas between so many. Leave the setting out."
        ) from None
    check_size(*grid.shape)
    if len(grid) < 2:
        raise UserError("The table has no rows of data. Add some.")
    grid.index += 1
    text = {name: grid[at][1:].str.strip() for at, name in enumerate(names)}
    cells = {name: _values(text[name], kind) for name, kind in zip(names, types, strict=True)}
    return cells, text


def _values(text: pd.Series, kind: ColumnType) -> pd.Series:
    present = text.where(text != "")
    if kind in ("float", "int"):
        return numbers.plain_numbers(present).replace([np.inf, -np.inf], np.nan)
    if kind == "date":
        moments = pd.to_datetime(present, format="ISO8601", errors="coerce", utc=True)
        return moments.dt.tz_localize(None).dt.as_unit("us")
    if kind == "duration":
        return pd.to_timedelta(present, errors="coerce").dt.total_seconds() / 3600
    return present
