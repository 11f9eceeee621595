"""Split a text file into a grid of cells."""

import re

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from matnet.data import separators, wording
from matnet.data.grid import Grid, check_size
from matnet.errors import UserError
from matnet.progress import tracked

_SAMPLE_LINES = 200
_SAMPLE_CHARACTERS = 120_000
_PREAMBLE_CHARACTERS = 1_000_000
_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *(f"cp{page}" for page in (932, 949, *range(1250, 1258))),
    *("gb18030", "big5hkscs", "mac-roman"),
)
"""Those that spreadsheets save in. Among all code pages, a lone ° passes for Thai."""


def read_delimited(content: bytes, separator: str | None) -> Grid:
    check_size(max(content.count(b"\n"), content.count(b"\r")), 1)
    text, notes = _decode(content)
    if not text or text.isspace():
        raise UserError("The file is empty. Choose a file that holds a table.")
    if text.lstrip()[:200].startswith(("{", "[{", "[[", "[\n", "<?xml", "<!DOCTYPE", "<html")):
        raise UserError("The file holds JSON or markup, not a table. Save it as CSV or .xlsx.")

    sample = _sample(text)
    if separator is not None:
        separator = separators.named_separator(separator)
    elif declared := re.match(r"sep=([!#-~\t])\n", sample):
        separator = declared[1]
    else:
        separator = separators.guess_separator(sample)

    delimiter = separator
    if separator == separators.SPACE:
        text, delimiter = separators.unaligned(text, sample)
        sample = _sample(text)
    elif re.search(f'{re.escape(separator)} +"[^"]', sample):
        # Arrow sees a quote only at the very start of a cell.
        text = re.sub(f'(?<={re.escape(separator)}) +(?="[^"])', "", text)

    head = separators.split_rows(sample, delimiter)
    width, _ = separators.usual_width(head)
    widest = max([width, *map(_filled_length, head)])
    check_size(text.count("\n"), widest)
    cells, counts = _split(text, delimiter, width, widest)
    if text.count("\n") > len(cells):
        notes += _multiline_notes(cells, text)
    return Grid(cells, counts, width, separators.separator_name(separator), notes)


def _decode(content: bytes) -> tuple[str, tuple[str, ...]]:
    import chardet

    encoding = chardet.detect(
        content, max_bytes=max(len(content), 1), prefer_superset=True, include_encodings=_ENCODINGS
    )["encoding"]
    if encoding is None:
        raise UserError("The file is not text. Save the table as CSV or .xlsx.")
    text = content.decode(encoding, errors="replace")
    plain = text.isascii() or encoding.lower().startswith("utf")
    notes = (
        () if plain else (f"Read the text as {encoding}. If letters look wrong, save as UTF-8.",)
    )
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\0", "")
    return text.removeprefix("\ufeff").rstrip("\x1a\n") + "\n", notes


def _sample(text: str) -> str:
    """The first whole lines, from the last of any comments and blank lines on top."""
    lines = text[:_PREAMBLE_CHARACTERS].split("\n")
    start = next((at for at, line in enumerate(lines) if line and line[0] != "#"), 0)
    sample = "\n".join(lines[max(start - 1, 0) : start + _SAMPLE_LINES]).rstrip("\n")
    if len(sample) > _SAMPLE_CHARACTERS:
        return sample[:_SAMPLE_CHARACTERS].rsplit("\n", 1)[0]
    return sample


def _filled_length(row: list[str]) -> int:
    return next((len(row) - back for back, cell in enumerate(row[::-1]) if cell.strip()), 0)


def _split(
    text: str, separator: str, width: int, widest: int
) -> tuple[pd.DataFrame, np.typing.NDArray[np.int64]]:
    """Arrow splits the rows of the usual width, and Python the few others."""
    uneven: dict[int, str] = {}

    def set_aside(row: pyarrow.csv.InvalidRow) -> str:
        uneven[row.number] = row.text
        return "skip"

    data = text.encode()
    names = [str(column) for column in range(width)]
    even = pyarrow.csv.read_csv(
        pa.BufferReader(data),
        # Rows are numbered only on one thread, and a row may not outgrow a block.
        pyarrow.csv.ReadOptions(column_names=names, use_threads=False, block_size=len(data) + 1),
        pyarrow.csv.ParseOptions(
            delimiter=separator,
            newlines_in_values=True,
            ignore_empty_lines=False,
            invalid_row_handler=set_aside,
        ),
        pyarrow.csv.ConvertOptions(column_types=dict.fromkeys(names, pa.large_string())),
    )
    numbers = np.arange(1, len(even) + len(uneven) + 1)
    counts = np.full(len(numbers), width)
    places = np.array(list(uneven), dtype=int) - 1
    others = [(separators.split_rows(row, separator) or [[]])[0] for row in uneven.values()]
    counts[places] = [max(min(len(row), widest), _filled_length(row)) for row in others]
    order = np.argsort(np.concatenate([np.delete(numbers - 1, places), places]))

    blank = pa.chunked_array([pa.repeat(pa.scalar("", pa.large_string()), len(even))])
    columns = {}
    for place in tracked("Splitting the file", range(widest), widest):
        column = even[place] if place < width else blank
        if others:
            rest = pa.array([row[place] if place < len(row) else "" for row in others], column.type)
            column = pa.chunked_array([*column.chunks, rest]).take(order)
        columns[place] = pd.array(pc.utf8_trim_whitespace(column), dtype="str")
    return pd.DataFrame(columns, index=numbers), counts


def _multiline_notes(cells: pd.DataFrame, text: str) -> tuple[str, ...]:
    """A quote that is never closed swallows the rows after it, so that must not pass unseen."""
    spanning = cells.index[cells.apply(lambda column: column.str.contains("\n")).any(axis=1)]
    if spanning.empty:
        return ()
    if text.count('"') % 2:
        raise UserError(
            f'Row {spanning[-1]} opens a quote (") that is never closed. Close or remove it.'
        )
    return (f"A quoted cell runs over several lines in {wording.rows(spanning)}.",)
