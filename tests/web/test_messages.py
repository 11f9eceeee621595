"""types.js against what Python accepts and sends. Each test writes TypeScript for tsc to check."""

import base64
import dataclasses
import json
import re
import shutil
import subprocess
import zlib
from pathlib import Path
from types import NoneType, UnionType
from typing import Annotated, Literal, Union, get_args, get_origin

import numpy as np
import pandas as pd
import pytest
from pydantic import BaseModel

from matnet import Run
from matnet.exports.replay import replay
from matnet.progress import finish
from matnet.runs.position import Step
from matnet.session.requests import Request
from matnet.stage.speeds import Budget
from tests.session.conftest import Viewer, unpack

ROOT = Path(__file__).parents[2]
PLAIN = {int: "number", float: "number", str: "string", Step: "string", NoneType: "null"}


@pytest.fixture
def check(tmp_path):
    def check(*statements):
        shutil.copy(ROOT / "matnet/stage/web/types.js", tmp_path)
        shutil.copy(ROOT / "tests/web/comparisons.d.ts", tmp_path)
        settings = json.loads((ROOT / "tsconfig.json").read_text()) | {"include": ["check.ts"]}
        (tmp_path / "tsconfig.json").write_text(json.dumps(settings))
        imports = [
            'import type * as web from "./types.js"',
            'import type { None, Same, Unsent } from "./comparisons"',
        ]
        (tmp_path / "check.ts").write_text(";\n".join([*imports, *statements]))
        tsc = shutil.which("tsc", path=ROOT / "node_modules/.bin")
        assert tsc, "tsc is missing. Run npm install."
        done = subprocess.run([tsc, "-p", tmp_path], capture_output=True, encoding="utf-8")
        assert done.returncode == 0, done.stdout[:4000] + done.stderr

    return check


def type_of(annotation):
    """A Python type in TypeScript."""
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        return type_of(arguments[0])
    if origin is Literal:
        return " | ".join(map(json.dumps, arguments))
    if origin in (Union, UnionType):
        return " | ".join(map(type_of, arguments))
    if origin in (list, dict):
        return f"{'Array' if origin is list else 'Record'}<{', '.join(map(type_of, arguments))}>"
    if dataclasses.is_dataclass(annotation):
        return braced(f"{f.name}: {type_of(f.type)}" for f in dataclasses.fields(annotation))
    if issubclass(annotation, BaseModel):
        return braced(
            f"{name}{'' if field.is_required() else '?'}: {type_of(field.annotation)}"
            for name, field in annotation.model_fields.items()
        )
    return PLAIN[annotation]


def literal(value):
    """A message in TypeScript, as unpack.js would hand it over."""
    if isinstance(value, np.ndarray):
        array = "new Int8Array()" if value.dtype == np.int8 else "new Float64Array()"
        return braced([f"values: {array}", "columns: 1"]) if value.ndim == 2 else array
    if isinstance(value, dict):
        return braced(f"{json.dumps(key)}: {literal(item)}" for key, item in value.items())
    if isinstance(value, list):
        return f"[{', '.join(map(literal, value))}]"
    return json.dumps(value)


def braced(fields):
    return "{" + ",\n".join(fields) + "}"


def replies():
    """One of every kind, with every kind of panel and of equation."""
    viewer = Viewer(Run("xor", curve=True), speed="3")
    yield viewer.ask("next", unit="epoch")
    yield viewer.ask("probe", row=1)
    yield viewer.ask("probe", point=[0.5, 0.5])
    yield Viewer(Run("digits")).ask("probe", strokes=[[0, 0, 0, 9]])
    yield viewer.ask("play", after=viewer.frame["position"])
    yield viewer.ask("weight", layer=1, node=0, sender=0, value="2")
    yield viewer.ask("undo")
    yield viewer.ask("rate", value="not a number")
    yield viewer.ask("ahead", likely={"do": "next", "unit": "equation"})
    viewer.budget = Budget(seconds=0)
    yield viewer.ask("seek", epoch=50_000)

    table = pd.DataFrame(np.random.RandomState(0).rand(30, 4), columns=list("abcd"))
    for run in (
        Run("xor", momentum=0.5, l1=0.1, freeze_biases=True),
        Run("sine"),
        Run("digits"),
        Run(table),
        Run(table[list("abc")]),
        Run(table[list("ab")].assign(kind=list("xyz") * 10)),
    ):
        for notation in ("christensen", "lopez"):
            viewer = Viewer(run, notation)
            viewer.scenes.clear()
            yield viewer.ask("next", unit="pattern")


def recording():
    page = finish("", replay(Run("xor", curve=True, epochs=1)))
    return unpack(zlib.decompress(base64.b64decode(re.search(r'play\("(.*)"\)', page)[1])))


def test_the_browser_asks_exactly_what_python_accepts(check):
    check(f"const same: Same<web.Request, {type_of(Request)}> = true")


def test_python_sends_every_declared_field_and_no_other(check):
    sent = [{key: value for key, value in reply.items() if key != "bytes"} for reply in replies()]
    full, empty = ([r for r in sent if bool(r["frames"]) is has] for has in (True, False))
    check(
        f"const full = {literal(full)} as const satisfies (web.Outcome & web.Overview)[]",
        f"const empty = {literal(empty)} as const satisfies web.Outcome[]",
        f"const recording = {literal(recording())} as const satisfies web.Recording",
        "type Recorded = typeof recording",
        'type Taped = { frames: Recorded["tapes"]["lopez"] }',
        "type Sent = (typeof full)[number] | (typeof empty)[number] | Taped",
        "type InReplies = None<Unsent<web.Reply, Sent>>",
        'type InRecordings = None<Unsent<Omit<web.Recording, "run" | "tapes">, Recorded>>',
    )
