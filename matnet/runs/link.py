"""A run as an address: settings, edits and position in the query, and bulk in the fragment.

The fragment is more of the same parameters, compressed. It never reaches a server's logs, and
may be far longer than a request's first line.
"""

import json
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Iterable
from dataclasses import dataclass
from math import isclose
from typing import Any
from urllib.parse import parse_qsl, urlencode

import numpy as np

from matnet import limits
from matnet.data import BUILTINS, Source, from_bytes, load
from matnet.errors import UserError
from matnet.expression import Array
from matnet.runs.edits import Edit, RateEdit, WeightEdit
from matnet.runs.position import Position
from matnet.runs.run import Run
from matnet.runs.setup import REPEATED_SETTINGS, Setup

VERSION = "1"

Parameters = list[tuple[str, str]]

_OWN = ("v", "data", "file", "digest", "rows", "edit", "state", "at", "more", "check")
_QUICK_SECONDS = 0.5
_FOREIGN = ("embed", "utm_", "fbclid", "gclid")
_BULKY = ("weights", "edit", "inputs", "categories", "target", "missing")
_CUT_OFF = "This link is cut off or damaged. Ask for it again, and copy all of it."


@dataclass(frozen=True)
class Address:
    query: str
    fragment: str = ""
    replayed: int = 0
    """The updates that opening it must train."""

    def __str__(self) -> str:
        return f"?{self.query}" + (f"#{self.fragment}" if self.fragment else "")


def write_link(
    run: Run,
    position: Position,
    check: str,
    view: Parameters,
    state: tuple[int, Array] | None = None,
    rows: bool = False,
) -> Address:
    """`check` is the `fingerprint` at the position, and `state` a checkpoint not after it."""
    source = run.source
    query = [("v", VERSION)]
    query += [("data", source.name)] if source.builtin else [("file", source.name)]
    query += [("digest", source.digest)] * (not source.builtin)
    query += _settings(run)
    query += [("edit", _write_edit(e)) for e in run.edits if e.update or isinstance(e, WeightEdit)]
    query += view

    bulk: Parameters = []
    if len(_encode(query)) > limits.QUERY_CHARACTERS:
        bulk = [pair for pair in query if pair[0] in _BULKY]
        query = [pair for pair in query if pair[0] not in _BULKY]
    if rows and source.content:
        bulk.append(("rows", _to_text(zlib.compress(source.content[: limits.LINK_ROWS_BYTES + 1]))))
    fragment, replayed = _pack(bulk), position.update
    if state and state[1].nbytes * 4 / 3 < limits.FRAGMENT_CHARACTERS:
        fuller = _pack(
            [*bulk, ("state", f"{state[0]}~{_to_text(state[1].astype('<f8').tobytes())}")]
        )
        if len(fuller) <= limits.FRAGMENT_CHARACTERS:
            fragment, replayed = fuller, position.update - state[0]
    too_many_rows = rows and len(source.content or b"") > limits.LINK_ROWS_BYTES
    if too_many_rows or len(fragment) > limits.FRAGMENT_CHARACTERS:
        what = "The table is" if rows else "The typed weights and column names are"
        raise UserError(f"{what} too large for a link. Save a run file on the Results page.")
    query += [("more", str(len(fragment)))] * bool(fragment)
    # `check` comes last, so that a link without it is known to be cut off.
    query += [("at", position.text(run.per_epoch)), ("check", check)]
    return Address(_encode(query), fragment, replayed)


def fingerprint(weights: Array) -> str:
    """A number that tells whether a replay reached these weights, rounding errors aside."""
    sample = weights[:: -(-len(weights) // 1000)]
    return f"{np.abs(sample) @ np.linspace(1, 2, len(sample)):.7g}"


def matches(check: str, weights: Array) -> bool:
    try:
        return isclose(float(check), float(fingerprint(weights)), rel_tol=1e-6)
    except ValueError:
        return False


class Link:
    """An address as it arrives. Typed by hand, it may give any few of the settings."""

    def __init__(self, address: str) -> None:
        self.address = address
        query, _, fragment = address.partition("?")[2].partition("#")
        # Sites that pass a link on add their own marks to it, and Streamlit has its embed options.
        pairs = [pair for pair in parse_qsl(query) if not pair[0].startswith(_FOREIGN)]
        self._values = _group(pairs)
        if (version := self.get("v")) not in (None, VERSION):
            raise UserError(
                f'This link has format "{str(version)[:20]}", and this matnet reads format '
                f"{VERSION}. Update matnet to open it."
            )
        if version and not self.get("check"):
            raise UserError(_CUT_OFF)
        if self.get("more"):
            self._values = _group([*pairs, *_unpack(fragment)])

    def get(self, name: str) -> str | None:
        return self._values.get(name, [None])[-1]

    def source(self) -> Source | None:
        """The data, or None if the link needs a file that it does not carry."""
        if rows := self.get("rows"):
            content = _inflate(rows, limits.LINK_ROWS_BYTES)
            return from_bytes(self.get("file") or "table", content)
        if self.get("file"):
            return None
        # Only a built-in's name: a link must never name a file on the server.
        name = (self.get("data") or "xor").strip().lower()
        if name not in BUILTINS:
            raise UserError(f'data cannot be "{name[:60]}": choose from {", ".join(BUILTINS)}.')
        return load(name)

    def open(self, source: Source, ignored: Iterable[str] = ()) -> tuple[Run, Position]:
        """The run at its start or its checkpoint, and the position that the link asks for."""
        if self.get("digest") not in (None, source.digest):
            raise UserError(
                f'"{source.name}" is not the file that this link was made with. '
                f'Upload "{self.get("file")}" exactly as the sender has it.'
            )
        settings = {
            name: values if name in REPEATED_SETTINGS else values[-1]
            for name, values in self._values.items()
            if name not in (*_OWN, *ignored)
        }
        run = Run(source, curve=True, **Setup.parse(settings).given())
        run.restore_edits(map(_read_edit, self._values.get("edit", [])))
        position = Position.parse(self.get("at") or "0", run.per_epoch, run.network.depth)
        if state := self.get("state"):
            update, _, text = state.partition("~")
            # Where it is quick, a replay gives the loss curve that led here.
            if run.seconds_for(position.update) < _QUICK_SECONDS:
                run.seek(position.update)
            try:
                run.resume(int(update), np.frombuffer(urlsafe_b64decode(text + "=="), "<f8"))
            except ValueError:
                raise UserError(_CUT_OFF) from None

        known = run.updates if run.updates <= position.update else 0
        if (seconds := run.seconds_for(position.update - known)) > limits.REPLAY_SECONDS:
            raise UserError(
                f"This link asks for about {seconds:,.0f} seconds of training, past the limit of "
                f"{limits.REPLAY_SECONDS}. Ask for a run file, or lower `at` in the address."
            )
        return run, position


def _settings(run: Run) -> Parameters:
    settings = run.setup_at(0).given()
    builtin, schema = run.source.builtin, run.dataset.schema
    # A built-in set's columns are part of the set, and digits has 64 of them.
    if builtin and schema.targets == (builtin.target,):
        del settings["target"]
        if schema.inputs == tuple(name for name in schema.table.cells if name != builtin.target):
            del settings["inputs"]
    return [
        (name, _write_value(name, item))
        for name, value in settings.items()
        for item in (value if name in REPEATED_SETTINGS else [value])
    ]


def _write_value(name: str, value: Any) -> str:
    if name == "weights":
        return json.dumps(value, separators=(",", ":"))
    if isinstance(value, tuple):
        return ",".join(map(str, value)) or "none"
    if isinstance(value, float):
        return repr(value).removesuffix(".0")
    return str(value).lower() if isinstance(value, bool) else str(value)


def _write_edit(edit: Edit) -> str:
    what = edit.setting if isinstance(edit, RateEdit) else f"{edit.matrix}.{edit.row}.{edit.column}"
    return f"{edit.update}~{what}~{_write_value('', edit.value)}"


def _read_edit(text: str) -> Edit:
    try:
        update, what, value = text.split("~")
        if "." not in what:
            return RateEdit(update=int(update), setting=what, value=float(value))
        matrix, row, column = map(int, what.split("."))
        return WeightEdit(
            update=int(update), matrix=matrix, row=row, column=column, value=float(value)
        )
    except ValueError:
        raise UserError(f'edit cannot be "{text[:60]}". {_CUT_OFF}') from None


def _group(pairs: Parameters) -> dict[str, list[str]]:
    values: dict[str, list[str]] = {}
    for name, value in pairs:
        values.setdefault(name, []).append(value)
    return values


def _encode(pairs: Parameters) -> str:
    return urlencode(pairs, safe=",")


def _to_text(content: bytes) -> str:
    return urlsafe_b64encode(content).decode().rstrip("=")


def _pack(pairs: Parameters) -> str:
    return _to_text(zlib.compress(_encode(pairs).encode())) if pairs else ""


def _unpack(fragment: str) -> Parameters:
    if len(fragment) > limits.FRAGMENT_CHARACTERS:
        raise UserError(
            f"This link is past the limit of {limits.FRAGMENT_CHARACTERS:,} characters."
        )
    return parse_qsl(_inflate(fragment, limits.LINK_ROWS_BYTES).decode(errors="replace"))


def _inflate(text: str, most: int) -> bytes:
    inflater = zlib.decompressobj()
    try:
        content = inflater.decompress(urlsafe_b64decode(text + "=="), most + 1)
    except (ValueError, zlib.error):
        raise UserError(_CUT_OFF) from None
    if not inflater.eof:
        raise UserError(_CUT_OFF)
    return content
