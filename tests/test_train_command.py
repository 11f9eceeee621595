import json
import subprocess
import sys

import pandas as pd
from click.testing import CliRunner

from matnet import Run, Setup, report
from matnet.cli import main


def train(*arguments):
    return CliRunner().invoke(main, ["train", *arguments], catch_exceptions=False)


def test_the_command_gives_what_python_gives():
    printed = train("iris", "--hidden", "3,2", "--no-shuffle", "--epochs", "5", "--json")
    run = Run("iris", hidden=[3, 2], shuffle=False, epochs=5)
    assert json.loads(printed.stdout) == report(run, run.train())
    assert (printed.exit_code, printed.stderr) == (0, "")


def test_every_setting_is_an_option():
    text = train("--help").stdout
    assert all(f"--{name.replace('_', '-')}" in text for name in Setup.model_fields)


def test_divergence_exits_with_1_and_says_what_to_try():
    done = train("sine", "--optimizer", "sgd", "--learning-rate", "50")
    assert done.exit_code == 1
    assert "ten times smaller" in done.stdout


def test_a_mistake_exits_with_2():
    done = train("xor", "--batch", "some")
    assert done.exit_code == 2
    assert 'batch cannot be "some"' in done.stderr


def test_training_loads_neither_streamlit_nor_plotly():
    code = (
        "import sys, matnet.cli; matnet.cli.main(['train', 'xor'], standalone_mode=False); "
        "sys.exit(bool({'streamlit', 'plotly'} & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-c", code], capture_output=True).returncode == 0


def test_targets_too_small_to_have_a_variance_have_no_score():
    run = Run(pd.DataFrame({"a": [1, 2], "y": [1e-200, 2e-200]}), raw=True, epochs=1)
    assert report(run, run.train())["train_score"] is None
