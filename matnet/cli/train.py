"""`matnet train`: train without a browser."""

import json
from typing import Any

import click

from matnet.analysis.evaluation import Evaluation, evaluate
from matnet.cli.options import data_option, setting_options
from matnet.cli.progress import progress_bar
from matnet.cli.terminal import deferred_interrupt, print_result
from matnet.data import wording
from matnet.errors import UserError
from matnet.progress import tell
from matnet.runs.run import Run
from matnet.storage import files
from matnet.storage.run_file import open_run, save

_STOPS = {
    "epochs": "the last epoch is done",
    "max_error": "the loss reached max_error",
    "diverged": "training diverged",
    None: "stopped with Ctrl-C",
}
_EXIT_STATUS = {"diverged": 1, None: 130}


@click.command()
@click.argument("start", metavar="DATA")
@setting_options
@click.option("--out", metavar="RUN.json", help="Save the trained run.")
@click.option("--with-rows", is_flag=True, help="Put the data's rows into the saved run.")
@data_option
@click.option("--json", "as_json", is_flag=True, help="Print the outcome as one JSON object.")
def train(
    start: str, out: str | None, with_rows: bool, data: str | None, as_json: bool, **settings: Any
) -> None:
    """Train on DATA: a file, the name of a built-in set, or a RUN.json to go on with."""
    if with_rows and out is None:
        raise UserError("--with-rows says what goes into the run file. Add --out RUN.json.")
    if start.lower().endswith(".json"):
        saved = open_run(start)
        with progress_bar():
            run = saved.resume(data, curve=out is not None)
        run.change(**settings)
        with_rows |= saved.file.rows is not None
    elif data is None:
        with progress_bar():
            run = Run(start, curve=out is not None, **settings)
    else:
        raise UserError(f'--data goes with a run file, and "{start}" is none. Leave it out.')
    if out is not None:
        files.check_writable(out)
        files.protect_data(out, lambda: run.source.digest)

    with deferred_interrupt() as interrupted, progress_bar():
        for done in run.training():
            tell("Training", done)
            if interrupted.is_set():
                break
    evaluation = evaluate(run)
    stopped = evaluation.snapshot.stop()
    outcome = evaluation.report(stopped)
    # If either of these fails, the other still keeps what was trained.
    try:
        if out is not None:
            save(run, out, with_rows)
    finally:
        print_result((json.dumps(outcome) if as_json else _summary(evaluation, outcome)) + "\n")
    click.get_current_context().exit(_EXIT_STATUS.get(stopped, 0))


def _summary(evaluation: Evaluation, outcome: dict[str, Any]) -> str:
    judged = evaluation.judged
    scores = ", ".join(
        f"{evaluation.written(part.score)} on {len(part.rows):,} {part.name} rows"
        for part in (evaluation.train, evaluation.test)
        if part and part.score is not None
    )
    found, baseline = evaluation.rare_class_found, evaluation.written(judged.baseline)
    lines = [
        ("target", f"{', '.join(outcome['target'])} ({outcome['task']})"),
        ("inputs", ", ".join(outcome["inputs"])),
        *(("left out", f"{name}: {reason}") for name, reason in outcome["left_out"].items()),
        ("network", evaluation.snapshot.network.title),
        ("epochs", f"{outcome['epochs']:,}: {_STOPS[outcome['stopped']]}"),
        ("loss", wording.number(outcome["loss"])),
        (evaluation.measure, f"{scores}. {found}" if found else scores or "undefined"),
        ("baseline", f"{baseline} on the {judged.name} rows, by always answering {judged.guess}"),
        *(("note", note) for note in outcome["notes"] if note not in outcome["warnings"]),
        *(("warning", warning) for warning in outcome["warnings"]),
    ]
    return "\n".join(f"{label:<9} {text}" for label, text in lines)
