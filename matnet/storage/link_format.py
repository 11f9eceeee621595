"""How each part of a run is spelled in an address.

The query holds the settings, the edits and the position. The fragment is more parameters,
compressed. It never reaches a server's logs, and may be far longer than a request's first line.
"""

import json
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from math import isclose
from typing import Any
from urllib.parse import parse_qsl, urlencode

import numpy as np

from matnet import limits
from matnet.data import wording
from matnet.errors import UserError
from matnet.expression import Array
from matnet.runs.edits import Edit, RateEdit, WeightEdit

VERSION = "2"
CUT_OFF = "This link is cut off or damaged. Ask for it again, and copy all of it."
LEFT_OUT = "0"
"""The value of `more` where the long settings fit in no fragment."""

Parameters = list[tuple[str, str]]
Checkpoint = tuple[int, Array]
"""The number of updates done, and the weights and the optimiser's memory after them."""


def fingerprint(weights: Array) -> str:
    """A number that tells whether a replay reached these weights, rounding errors aside."""
    sample = weights[:: -(-len(weights) // 1000)]
    return f"{np.abs(sample) @ np.linspace(1, 2, len(sample)):.7g}"


def matches(check: str, weights: Array) -> bool:
    try:
        return isclose(float(check), float(fingerprint(weights)), rel_tol=1e-6)
    except ValueError:
        return False


def write_value(name: str, value: Any) -> str:
    if name == "weights":
        return json.dumps(value, separators=(",", ":"))
    if isinstance(value, tuple):
        return ",".join(map(str, value)) or "none"
    if isinstance(value, float):
        return wording.exact(value)
    return str(value).lower() if isinstance(value, bool) else str(value)


def write_edit(edit: Edit) -> str:
    what = edit.setting if isinstance(edit, RateEdit) else f"{edit.matrix}.{edit.row}.{edit.column}"
    return f"{edit.update}~{what}~{write_value('', edit.value)}"


def read_edit(text: str) -> Edit:
    try:
        update, what, value = text.split("~")
        if "." not in what:
            return RateEdit(update=int(update), setting=what, value=float(value))
        matrix, row, column = map(int, what.split("."))
        return WeightEdit(
            update=int(update), matrix=matrix, row=row, column=column, value=float(value)
        )
    except ValueError:
        raise UserError(f'edit cannot be "{text[:60]}". {CUT_OFF}') from None


def write_checkpoint(checkpoint: Checkpoint) -> str:
    return f"{checkpoint[0]}~{write_numbers(checkpoint[1])}"


def read_checkpoint(text: str) -> Checkpoint:
    update, _, numbers = text.partition("~")
    try:
        return int(update), read_numbers(numbers)
    except ValueError:
        raise UserError(CUT_OFF) from None


def write_numbers(numbers: Array) -> str:
    return _to_text(numbers.astype("<f8").tobytes())


def read_numbers(text: str) -> Array:
    return np.frombuffer(urlsafe_b64decode(text + "=="), "<f8")


def read_curve(text: str) -> Array:
    try:
        points = read_numbers(text).reshape(-1, 3)
    except ValueError:
        raise UserError(CUT_OFF) from None
    return points[(points[:, 0] >= 0) & (points[:, 0] <= limits.EPOCHS)]


def encode(pairs: Parameters) -> str:
    return urlencode(pairs, safe=",")


def pack(pairs: Parameters) -> str | None:
    """The fragment, or None if `unpack` would refuse it as too long."""
    content = encode(pairs).encode()
    fragment = deflate(content) if 0 < len(content) <= limits.LINK_ROWS_BYTES else ""
    return fragment if not pairs or 0 < len(fragment) <= limits.FRAGMENT_CHARACTERS else None


def unpack(fragment: str) -> Parameters:
    if len(fragment) > limits.FRAGMENT_CHARACTERS:
        raise UserError(
            f"This link is past the limit of {limits.FRAGMENT_CHARACTERS:,} characters."
        )
    return parse_qsl(inflate(fragment).decode(errors="replace"))


def deflate(content: bytes) -> str:
    return _to_text(zlib.compress(content))


def inflate(text: str) -> bytes:
    inflater = zlib.decompressobj()
    try:
        content = inflater.decompress(urlsafe_b64decode(text + "=="), limits.LINK_ROWS_BYTES + 1)
    except ValueError, zlib.error:
        raise UserError(CUT_OFF) from None
    if not inflater.eof:
        raise UserError(CUT_OFF)
    return content


def _to_text(content: bytes) -> str:
    return urlsafe_b64encode(content).decode().rstrip("=")
