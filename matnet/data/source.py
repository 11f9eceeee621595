"""What the user gave: a file, a DataFrame, arrays or the name of a built-in set."""

import hashlib
import sys
from functools import cached_property
from os import PathLike
from pathlib import Path, PureWindowsPath
from threading import Lock
from typing import TYPE_CHECKING, Any, SupportsIndex, Union

from numpy.typing import ArrayLike

from matnet import limits
from matnet.data import plain, wording
from matnet.data.builtins import BUILTINS, Builtin
from matnet.data.settings import FILE_SETTINGS, ColumnType, DataSettings
from matnet.data.table import Table
from matnet.errors import UserError

if TYPE_CHECKING:
    import pandas as pd


class Source:
    """Made by `load` or `from_bytes`."""

    def __init__(
        self,
        name: str,
        origin: bytes | Builtin,
        public: bool = False,
        types: tuple[ColumnType, ...] | None = None,
    ) -> None:
        self.name = name
        self.public = public
        """Whether the address may carry the rows: they were typed, or came in a link."""
        self.builtin = origin if isinstance(origin, Builtin) else None
        self.targets: tuple[str, ...] = (self.builtin.target,) if self.builtin else ()
        """The columns to predict unless others are chosen. Without any, they are guessed."""
        self._origin = origin
        self._types = types
        self._last: tuple[DataSettings, Table] | None = None
        self._lock = Lock()

    def __repr__(self) -> str:
        return f"Source({self.name!r})"

    def __getstate__(self) -> dict[str, Any]:
        """A lock cannot be pickled."""
        return {name: value for name, value in vars(self).items() if name != "_lock"}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _lock=Lock())

    def __reduce_ex__(self, protocol: SupportsIndex) -> Any:
        return (load, (self.name,)) if self.builtin else super().__reduce_ex__(protocol)

    @cached_property
    def content(self) -> bytes | None:
        """The file's bytes, or a DataFrame as CSV. None for a built-in set."""
        return None if isinstance(self._origin, Builtin) else self._origin

    @cached_property
    def digest(self) -> str:
        """A short fingerprint that tells whether a file is the one a run was made from."""
        content = self.name.encode() if self.content is None else self.content
        return hashlib.sha256(content).hexdigest()[:16]

    def reading_settings(self, settings: DataSettings) -> DataSettings:
        """Those of the settings that shape the table, with this source's defaults."""
        if self.builtin is None:
            given = {name: getattr(settings, name) for name in (*FILE_SETTINGS, "missing")}
            given["reader"] = settings.edition
            if self._types is not None:
                types = self._types if settings.types is None else settings.types
                given |= {"header": 1, "separator": ",", "types": types}
            return DataSettings(**given)
        if self.builtin.noise is None:
            return DataSettings(missing=settings.missing)
        noise = self.builtin.noise if settings.noise is None else settings.noise
        return DataSettings(noise=noise, derived=settings.derived or ())

    def table(self, settings: DataSettings) -> Table:
        """The table, read again only when a setting that shapes it has changed."""
        reading = self.reading_settings(settings)
        with self._lock:
            if self._last is None or reading not in (self._last[0], self._last[1].settings):
                self._last = reading, self._read(reading)
            return self._last[1]

    def _read(self, settings: DataSettings) -> Table:
        if self.builtin:
            return self.builtin.table(settings)
        content = self.content or b""
        if plain.are_patterns(self.name, content) and (
            table := plain.read_patterns(content, settings)
        ):
            return table
        from matnet.reading.table import read_table

        return read_table(content, settings)


_BUILT_IN = {name: Source(name, builtin) for name, builtin in BUILTINS.items()}
"""Shared, so that a class that opens one link reads its table once."""

Data = Union[str, Path, "pd.DataFrame", Source, ArrayLike]
"""A built-in's name, a path, a DataFrame, or the inputs as an array or a list."""


def load(data: Data, y: ArrayLike | None = None) -> Source:
    """A built-in set by its name, a file by its path, a DataFrame, or inputs and answers `y`."""
    if y is not None:
        if isinstance(data, str | PathLike | Source):
            raise UserError(
                "y goes with arrays or a DataFrame. For a file or a built-in set, name the column "
                "to predict with target=."
            )
        from matnet.reading.arrays import array_source

        return array_source(data, y)
    if isinstance(data, Source):
        return data
    if isinstance(data, str) and data in BUILTINS:
        return _BUILT_IN[data]
    if not isinstance(data, str | PathLike):
        # Whoever has a DataFrame has imported pandas.
        if (pandas := sys.modules.get("pandas")) and isinstance(data, pandas.DataFrame):
            from matnet.reading.frames import FrameSource

            return FrameSource("DataFrame", data)
        raise UserError(
            f"Data cannot be a {type(data).__name__} alone. Give the answers too, as in "
            "Run(X, y), or a built-in set's name, a path or a DataFrame."
        )
    path = Path(data)
    try:
        with path.expanduser().open("rb") as file:
            _check_bytes(path.name, path.expanduser().stat().st_size)
            # A pipe has no size to check beforehand.
            return from_bytes(path.name, file.read(limits.in_force.file_bytes + 1))
    except FileNotFoundError, ValueError, RuntimeError:
        raise UserError(
            f'There is no file or built-in data set named "{data}". Check the path, '
            f"or choose one of: {', '.join(BUILTINS)}."
        ) from None
    except OSError as error:
        raise UserError(
            f'Cannot read "{data}": {error.strerror}. Give the path of a file that you may read.'
        ) from error


def from_bytes(name: str, content: bytes, public: bool = False) -> Source:
    """An uploaded file."""
    name = PureWindowsPath(name).name  # It knows both kinds of slash.
    _check_bytes(name, len(content))
    return Source(name, content, public)


def _check_bytes(name: str, size: int) -> None:
    if size > limits.in_force.file_bytes:
        limit = wording.megabytes(limits.in_force.file_bytes)
        raise UserError(f'"{name}" is larger than the limit of {limit}. Use a sample of its rows.')
