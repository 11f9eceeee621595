"""The run file's format: what each field holds, and how a damaged or newer file is told."""

import hashlib
import json
from functools import cached_property
from typing import Any, Literal, Self

import numpy as np
from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator

from matnet import limits
from matnet.data import BUILTINS, Preparation, Source, from_bytes
from matnet.errors import UserError
from matnet.runs.edits import Edit
from matnet.runs.position import Position
from matnet.runs.setup import CompleteSetup

VERSION = 4


class _Part(BaseModel):
    model_config = ConfigDict(
        frozen=True,
        extra="forbid",
        allow_inf_nan=False,
        ser_json_bytes="base64",
        val_json_bytes="base64",
    )


class _Label(BaseModel):
    """What every version has, as it was written."""

    format: Literal["matnet run"]
    version: int = Field(ge=1)
    setup: Any = None
    preparation: Any = None


class Origin(_Part):
    """The data that the run trains on."""

    name: str
    builtin: bool
    digest: str
    columns: tuple[str, ...]

    @model_validator(mode="after")
    def _names_no_path(self) -> Self:
        if self.builtin and self.name not in BUILTINS:
            raise ValueError("there is no such built-in set")
        return self


class RunFile(_Part):
    format: Literal["matnet run"] = "matnet run"
    version: int = VERSION
    data: Origin
    setup: CompleteSetup
    """At the start."""
    chosen: tuple[str, ...]
    """The settings that were not left to a default."""
    preparation: Preparation
    edits: tuple[Edit, ...] = Field(max_length=limits.EDITS)
    position: Position
    curve: tuple[tuple[int, float | None, float | None], ...] = Field(
        max_length=limits.CURVE_POINTS
    )
    """Epoch, training loss and test loss."""
    weights: list[list[list[float]]]
    """At the position, which may follow its update."""
    state: bytes
    """The weights and the optimiser's memory before that update, as little-endian float64."""
    checksum: str = ""
    rows: bytes | None = None
    """The data file itself."""

    @model_validator(mode="after")
    def _has_possible_epochs(self) -> Self:
        if any(not 0 <= epoch <= 2 * limits.EPOCHS for epoch, _, _ in self.curve):
            raise ValueError("the curve has an impossible epoch")
        return self

    @cached_property
    def source(self) -> Source | None:
        """Its rows, if it holds them. The one source spares a second reading of the table."""
        return None if self.rows is None else from_bytes(self.data.name, self.rows)

    def text(self) -> str:
        """JSON with a line per field, and with its checksum."""
        written = self.model_dump_json(include=set(_Label.model_fields), exclude_none=True)
        checksum = self._checksum(_Label.model_validate_json(written))
        sealed = self.model_copy(update={"checksum": checksum})
        fields = (
            sealed.model_dump_json(include={name}, exclude_none=True)[1:-1]
            for name in RunFile.model_fields
        )
        return "{\n" + ",\n".join(filter(None, fields)) + "\n}\n"

    @classmethod
    def parse(cls, name: str, content: bytes) -> Self:
        try:
            label = _Label.model_validate_json(content)
        except ValidationError:
            if is_run_file(content):
                raise damaged(name, "it is cut off, or no longer JSON") from None
            raise UserError(
                f'"{name}" is not a run file. Save one on the Results page, '
                "or with matnet train DATA --out RUN.json."
            ) from None
        if label.version > VERSION:
            raise UserError(
                f'"{name}" has format {label.version}, and this matnet reads up to format '
                f"{VERSION}. Update matnet to open it."
            )
        try:
            file = cls.model_validate_json(content)
        except ValidationError as error:
            first = error.errors(include_input=False)[0]
            place = ".".join(map(str, first["loc"][:3]))[:60] or "its content"
            reason = first["msg"].removeprefix("Value error, ")[:120]
            raise damaged(name, f"{place} is wrong ({reason})") from None
        if file.checksum != file._checksum(label):
            raise damaged(name, "its weights, settings or preparation are not those saved")
        return file

    def _checksum(self, label: _Label) -> str:
        # Not every JSON tool keeps the sign of -0.0, the order of keys, or the point of 1.0.
        weights = np.array([x for matrix in self.weights for row in matrix for x in row]) + 0.0
        content = weights.astype("<f8").tobytes() + self.state
        if label.version > 1:
            text = json.dumps([label.setup, label.preparation])
            plain = json.loads(text, parse_int=_number, parse_float=_number)
            content += json.dumps(plain, sort_keys=True).encode()
        return hashlib.sha256(content).hexdigest()[:16]


def _number(text: str) -> float:
    return float(text) + 0.0


def is_run_file(content: bytes) -> bool:
    return b'"matnet run"' in content[:100]


def damaged(name: str, how: str) -> UserError:
    return UserError(f'The run file "{name}" is damaged: {how}. Use another copy, or save it anew.')
