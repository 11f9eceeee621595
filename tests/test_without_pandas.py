"""Everything after reading runs on NumPy and pydantic, as it must in a browser."""

import subprocess
import sys

import pytest

BLOCK = """
import sys
sys.modules.update(dict.fromkeys(["pandas", "pyarrow", "chardet", "openpyxl"]))
import matnet
"""

BUILT_IN_SETS = """
from matnet.data import BUILTINS

for name in BUILTINS:
    run = matnet.Run(name, epochs=1, derived="squares")
    assert matnet.report(run, run.train()) and matnet.evaluate(run).train
run = matnet.Run("penguins", target="sex", missing="Dream", categories="flipper_length_mm")
assert matnet.report(run, None)["warnings"]
try:
    matnet.Run("iris", raw=True)
except matnet.UserError as error:
    assert 'row 2 has "setosa"' in str(error)
"""

STORED_WORK = """
from matnet.runs.typed import read_patterns, write_patterns
from matnet.storage.link import Link
from matnet.storage.link_format import deflate

source, settings = read_patterns("0.5 1 -> 0.25")
run = matnet.Run(source, epochs=3, **settings)
run.train()
matnet.save(run, "run.json", rows=True)
assert matnet.open_run("run.json").resume().loss == run.loss
for version in (1, 2):
    link = Link(f"?v={version}&file=typed+patterns&raw=true&check=0&rows={deflate(source.content)}")
    assert write_patterns(link.open(link.source()).source) == "0.5 1 -> 0.25"
"""

SESSION = """
sys.modules.update(dict.fromkeys(["streamlit", "starlette", "plotly"]))
from matnet.session.requests import Request
from matnet.session.session import Session
from matnet.stage.speeds import Budget

session = Session()
session.open_address("?data=penguins&at=3&exercise=7")
session.change(hidden="3,2")
for number, action in enumerate([{"do": "seek", "epoch": 2}, {"do": "rate", "value": "0.1"}], 1):
    view = {"notation": "lopez", "speed": None, "revision": session.stage.revision}
    request = Request(number=number, at=None, action=action, **view)
    assert b'"loss"' in session.answer(request, Budget(seconds=9))
other = Session()
other.open_address(session.stage.address_bar())
assert (other.run.epochs, other.run.loss) == (2, session.run.loss)
assert session.sheet.marks(session.paper())
"""

COMMANDS = """
from matnet.cli import main

for command in ("train xor --out run.json", "train run.json", "sweep iris --seeds 2 --epochs 2"):
    assert not main(command.split(), standalone_mode=False)
"""


@pytest.mark.parametrize(
    "code",
    [BUILT_IN_SETS, STORED_WORK, SESSION, COMMANDS],
    ids=["built-in sets", "stored work", "session", "commands"],
)
def test_it_works_with_the_readers_libraries_blocked(tmp_path, code):
    command = [sys.executable, "-c", BLOCK + code]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
