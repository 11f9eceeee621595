"""Taking a run away, and bringing one back."""

from collections.abc import Callable
from pathlib import Path

import streamlit as st

from matnet.analysis.evaluation import Evaluation
from matnet.data import Source, from_bytes
from matnet.errors import UserError
from matnet.exports.script import numpy_script
from matnet.exports.weights import weights_csv
from matnet.session.session import Session
from matnet.storage.run_file import SavedRun, read_run, run_text
from matnet.ui import state
from matnet.ui.results import predicting
from matnet.ui.visitor import RUN_FILE
from matnet.ui.widgets import plain, uploader


def save(evaluation: Evaluation) -> None:
    model, source = evaluation.model, evaluation.snapshot.dataset.schema.source

    def download(label: str, ending: str, write: Callable[[], str | bytes], about: str) -> None:
        st.download_button(label, write, Path(source.name).stem + ending, on_click="ignore")
        st.caption(about)

    first, second, third, fourth = st.columns(4, gap="large")
    with first:
        download(
            "Save the run",
            "-run.json",
            lambda: run_text(evaluation.snapshot, rows),
            "Opens here at this moment, predicts, and goes on training. It holds the names of "
            "columns and categories, and their averages.",
        )
        rows = source.builtin is None and st.checkbox(
            "Include my rows",
            key=f"with-rows-{source.digest}",
            help="Without them, training on asks for the same file.",
            persist_state="session",
        )
    with second:
        about = "A short Python file that predicts from raw columns, with NumPy alone."
        download("Download a NumPy script", "-model.py", lambda: numpy_script(model), about)
    with third:
        about = "CSV with a row per weight, the two nodes that it joins, and their scaling."
        download("Download the weights", "-weights.csv", lambda: weights_csv(model), about)
    with fourth:
        label = "Download an ONNX model"
        try:
            from matnet.exports.onnx_model import check_onnx, onnx_model

            check_onnx(model)
        except UserError as error:
            st.button(label, disabled=True)
            st.caption(plain(str(error)))
        else:
            about = "For ONNX Runtime and other tools. It takes the table's own columns."
            download(label, ".onnx", lambda: onnx_model(model), about)


def open_one() -> None:
    first, second = st.columns(2, gap="large")
    with first:
        uploader("A run file", RUN_FILE, _read)
    saved = _run_without_rows()
    if saved is None or state.session().own_source(saved.file.data.digest):
        return
    with second:
        uploader(f"Its data, {saved.file.data.name}", "run-data", _read_data)
    st.write(
        "This run file does not hold its rows. Add them to open it in the Simulator, or predict:"
    )
    predicting.show(saved, saved.file.checksum)


def _run_without_rows() -> SavedRun | None:
    if not (file := state.visitor().uploads.get(RUN_FILE)):
        return None
    return state.remembered(RUN_FILE, file, lambda: read_run(file.name, file.content or b""))


def _read(session: Session, name: str, content: bytes) -> None:
    uploads = state.visitor().uploads
    uploads.pop(RUN_FILE, None)
    saved = read_run(name, content)
    source = session.own_source(saved.file.data.digest)
    if source or not saved.needs_data:
        session.show_saved(saved, source)
    else:
        uploads[RUN_FILE] = Source(name, content)


def _read_data(session: Session, name: str, content: bytes) -> None:
    if saved := _run_without_rows():
        session.show_saved(saved, from_bytes(name, content))
