"""Save a run, and open it again to predict or to go on training."""

from dataclasses import dataclass, replace
from math import isfinite
from pathlib import Path

import numpy as np

from matnet import limits
from matnet.data import CategoryInput, Data, Preparation, Source, load, wording
from matnet.engine.network import flatten
from matnet.errors import UserError
from matnet.runs.model import Model
from matnet.runs.recipe import make_network
from matnet.runs.run import Run
from matnet.runs.setup import Setup
from matnet.runs.snapshot import Snapshot
from matnet.storage import files
from matnet.storage.migration import added_settings, completed_preparation
from matnet.storage.run_format import Origin, RunFile, damaged


@dataclass(frozen=True, eq=False, repr=False)
class SavedRun(Model):
    """A run file's content. It predicts as it is, and needs the data only to `resume`."""

    name: str
    file: RunFile

    @property
    def needs_data(self) -> bool:
        return not self.file.data.builtin and self.file.rows is None

    def resume(self, data: Data | None = None, *, curve: bool = False) -> Run:
        """The run at its position, going on exactly as if it had never been saved."""
        file, source = self.file, self._source(data)
        added = added_settings(file.version, file.setup, source)
        settings = file.setup.given() | added
        run = Run(source, curve=curve, **settings)
        if not _are_alike(run.dataset.preparation, self.preparation):
            raise UserError(
                f'"{file.data.name}" is now prepared differently than when "{self.name}" was '
                "saved, so training cannot go on. The run file can still predict."
            )
        chosen = {n: x for n, x in settings.items() if n in file.chosen or n in added}
        history = run.timeline
        history.recipe = replace(history.recipe, chosen=Setup.parse(chosen))
        run.restore_edits(file.edits)
        position = file.position.checked(run.per_epoch, run.network.depth)
        history.restore_curve(np.array(file.curve, dtype=float))
        history.resume(position.update, np.frombuffer(file.state, "<f8"), shared=True)
        run.position = history.at(position).position
        return run

    def _source(self, data: Data | None) -> Source:
        origin = self.file.data
        if data is not None:
            source = load(data)
        elif self.file.source:
            source = self.file.source
        elif origin.builtin:
            source = load(origin.name)
        else:
            raise UserError(
                f'"{self.name}" does not hold its rows. Give the file "{origin.name}" too: '
                "--data FILE on the command line, or resume(data) in Python."
            )
        if source.digest != origin.digest:
            raise UserError(
                f'"{source.name}" is not the data that "{self.name}" was trained on. '
                f'Give "{origin.name}" exactly as it was then.'
            )
        return source


def save(run: Run, path: str | Path, rows: bool = False) -> None:
    """Write the run as it is now. The data file goes into it only with `rows`."""
    files.protect_data(path, lambda: run.source.digest)
    files.write(path, run_text(run.snapshot, rows))


def run_text(snapshot: Snapshot, rows: bool = False) -> str:
    model, recipe, source = Model.of(snapshot), snapshot.recipe, snapshot.dataset.schema.source
    if rows and len(source.content or b"") > limits.in_force.file_bytes:
        raise UserError(
            f"The rows are past the limit of {wording.megabytes(limits.in_force.file_bytes)}, so "
            "the run file would not open. Save it without its rows."
        )
    return RunFile(
        data=Origin(
            name=source.name.encode(errors="replace").decode(),
            builtin=bool(source.builtin),
            digest=source.digest,
            columns=model.columns,
        ),
        setup=recipe.setup,
        chosen=tuple(recipe.chosen.given()),
        preparation=model.preparation,
        edits=snapshot.edits,
        position=snapshot.position,
        curve=[
            [value if isfinite(value) else None for value in point]
            for point in snapshot.curve.tolist()
        ],
        weights=[matrix.tolist() for matrix in snapshot.weights],
        state=snapshot.state.astype("<f8").tobytes(),
        rows=source.content if rows else None,
    ).text()


def open_run(path: str | Path) -> SavedRun:
    """Read a run file."""
    path = Path(path)
    try:
        with path.expanduser().open("rb") as file:
            _check_size(path.name, path.expanduser().stat().st_size)
            return read_run(path.name, file.read(limits.in_force.run_file_bytes + 1))
    except OSError as error:
        raise UserError(
            f'Cannot read the run file "{path}": {error.strerror}. Check the path.'
        ) from error


def read_run(name: str, content: bytes) -> SavedRun:
    """An uploaded run file."""
    _check_size(name, len(content))
    file = RunFile.parse(name, content)
    preparation = completed_preparation(file)
    network = make_network(file.setup, len(preparation.input_labels), len(preparation.outputs))
    lengths = [[len(row) for row in matrix] for matrix in file.weights]
    if lengths != [[columns] * rows for rows, columns in network.shapes]:
        raise damaged(name, "its weights do not fit its network")
    weights = flatten([np.array(matrix) for matrix in file.weights])
    if len(file.state) % weights.nbytes:
        raise damaged(name, "its state does not fit its network")
    return SavedRun(preparation, network, weights, file.data.columns, name, file)


def _check_size(name: str, size: int) -> None:
    if size > limits.in_force.run_file_bytes:
        limit = wording.megabytes(limits.in_force.run_file_bytes)
        raise UserError(
            f'"{name}" is larger than the limit of {limit} for a run file. '
            "Save it without its rows."
        )


def _are_alike(*preparations: Preparation) -> bool:
    """The same nodes with the same scaling, apart from another computer's rounding."""
    labels = {(each.input_labels, each.output_labels, each.classes) for each in preparations}
    first, second = (
        [
            (node.centre / node.scale, np.log(node.scale))
            for node in (*each.inputs, *each.outputs)
            if not isinstance(node, CategoryInput)
        ]
        for each in preparations
    )
    return len(labels) == 1 and len(first) == len(second) and np.allclose(first, second)
