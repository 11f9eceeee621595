"""Split a text file into a grid of cells."""

import re

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from matnet.data import wording
from matnet.data.settings import DataSettings
from matnet.data.table import check_size
from matnet.errors import UserError
from matnet.progress import tracked
from matnet.reading import separators
from matnet.reading.encoding import decode, guess_encoding, named_encoding
from matnet.reading.grid import Grid

_SAMPLE_LINES = 200
_SAMPLE_CHARACTERS = 120_000
_PREAMBLE_CHARACTERS = 1_000_000


def read_delimited(content: bytes, settings: DataSettings) -> Grid:
    encoding = named_encoding(settings.encoding) if settings.encoding else guess_encoding(content)
    text = decode(content, encoding)
    if text.isspace():
        raise UserError("The file is empty. Choose a file that holds a table.")
    if text.lstrip()[:200].startswith(("{", "[{", "[[", "[\n", "<?xml", "<!DOCTYPE", "<html")):
        raise UserError("The file holds JSON or markup, not a table. Save it as CSV or .xlsx.")
    if not settings.lenient and re.match(r"(?i)(%.*\n|\s)*@relation\s", text[:_SAMPLE_CHARACTERS]):
        raise UserError("The file is in Weka's ARFF format. Save it from Weka as CSV.")
    _check_size(text, 1)
    notes: tuple[str, ...] = ()
    if not encoding.startswith("utf") and (letter := re.search(r"[^\0-\x7f]", text)):
        word = _word_around(text, letter.start())
        notes = (
            f"The file does not say how its letters are encoded. Read as {encoding}, it has "
            f"{wording.quoted(word)}. If that looks wrong, choose another encoding.",
        )

    sample = _sample(text)
    if settings.separator is not None:
        separator = separators.named_separator(settings.separator)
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
    _check_size(text, widest)
    cells, counts = _split(text, delimiter, width, widest)
    if text.count("\n") > len(cells):
        found = [column[column.str.contains("\n", regex=False)] for _, column in cells.items()]
        spanning = pd.concat(found).sort_index()
        _check_quotes(text, spanning, delimiter, 0 if settings.lenient else width)
        if len(spanning):
            rows = wording.rows(spanning.index.unique())
            notes += (f"A quoted cell runs over several lines in {rows}.",)
    return Grid(cells, counts, width, separators.separator_name(separator), notes, encoding)


def _word_around(text: str, place: int) -> str:
    before, after = text[max(place - 20, 0) : place], text[place + 1 : place + 20]
    return re.split(r"\W", before)[-1] + text[place] + re.split(r"\W", after)[0]


def _check_size(text: str, columns: int) -> None:
    """Check the limits before splitting. A row can span lines, so too many lines get a recount."""
    try:
        check_size(text.count("\n"), columns)
    except UserError:
        unquoted = re.sub('"[^"]*"', '""', text)
        check_size(unquoted.count("\n") - unquoted.count("\n\n"), columns)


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


def _check_quotes(text: str, spanning: pd.Series, separator: str, width: int) -> None:
    """A stray quote swallows the rows up to the next one, which then lie in a single cell."""
    if len(spanning) and text.count('"') % 2:
        raise UserError(
            f'Row {spanning.index[-1]} opens a quote (") that is never closed. Close or remove it.'
        )

    def holds_rows(cell: str) -> bool:
        first, *whole, last = cell.split("\n")
        counts = [line.count(separator) + 1 for line in (*whole, first + last) if line]
        return counts.count(width) > len(counts) / 2

    swallowing = spanning.index[[*map(holds_rows, spanning)]]
    if width > 1 and len(swallowing) > len(spanning) / 2:
        raise UserError(
            f'Row {swallowing[0]} opens a quote (") that takes in the rows below it. Close or '
            "remove it. If that cell does run over several lines, turn on the setting lenient."
        )
