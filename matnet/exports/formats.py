"""Write a run in the form that the file's ending names. Its libraries load on first use."""

from collections.abc import Callable
from pathlib import Path

from matnet.errors import UserError
from matnet.progress import finish
from matnet.runs.model import Model
from matnet.runs.run import Run
from matnet.storage import files
from matnet.storage.run_file import SavedRun

REPLAY = ".html"


def _script(run: Run | SavedRun) -> str:
    from matnet.exports.script import numpy_script

    return numpy_script(Model.of(run))


def _weights(run: Run | SavedRun) -> str:
    from matnet.exports.weights import weights_csv

    return weights_csv(Model.of(run))


def _onnx(run: Run | SavedRun) -> bytes:
    from matnet.exports.onnx_model import onnx_model

    return onnx_model(Model.of(run))


def _replay(run: Run | SavedRun) -> str:
    from matnet.exports.replay import replay

    return finish("Recording", replay(run if isinstance(run, Run) else run.resume(curve=True)))


_FORMATS: dict[str, Callable[[Run | SavedRun], str | bytes]] = {
    ".py": _script,
    ".csv": _weights,
    ".onnx": _onnx,
    REPLAY: _replay,
}


def format_of(path: str | Path) -> str:
    if (ending := Path(path).suffix.lower()) not in _FORMATS:
        raise UserError(f'Cannot export to "{path}": end its name in one of {", ".join(_FORMATS)}.')
    return ending


def export(run: Run | SavedRun, path: str | Path) -> None:
    """Write a NumPy script (.py), the weights (.csv), an ONNX model (.onnx) or a replay (.html)."""
    files.protect_data(path, lambda: (run.source if isinstance(run, Run) else run.file.data).digest)
    files.write(path, _FORMATS[format_of(path)](run))
