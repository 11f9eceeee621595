"""What a notebook shows for a step's record, a run, an evaluation and a prediction."""

from collections.abc import Iterable
from html import escape
from typing import TYPE_CHECKING

from matnet.analysis.evaluation import Evaluation, evaluate
from matnet.data import wording
from matnet.engine.record import Record
from matnet.equations.case import Case, Moment
from matnet.equations.latex import update_latex
from matnet.equations.notations import NOTATIONS
from matnet.runs.recipe import overflow_is_divergence
from matnet.runs.run import Run

if TYPE_CHECKING:
    from matnet.runs.prediction import Prediction


@overflow_is_divergence
def record_latex(record: Record) -> str:
    """Every equation of the update, in the notation whose layout the record's arrays have."""
    case = Case.of(record, record.method, rows=record.inputs.shape[-1])
    script = NOTATIONS["christensen"].script(case)
    return rf"$\displaystyle {update_latex(script, Moment(record))}$"


def run_html(run: Run) -> str:
    setup, schema, evaluation = run.setup, run.dataset.schema, evaluate(run)
    judged, functions = evaluation.judged, (each.name for each in run.network.activations)
    facts = {
        "Data": f"{run.source.name}, {wording.counted(schema.rows, 'row')}",
        "Predicts": wording.names(schema.targets),
        "Network": f"{run.network.title} ({', '.join(functions)})",
        "Training": f"{setup.optimizer}, learning rate {run.rates.learning_rate:g}",
        "Epoch": f"{run.epochs:,} of {setup.epochs:,}",
        "Loss": f"{wording.number(run.loss, 4)} ({setup.loss})",
        f"{judged.name.capitalize()} {evaluation.measure}": evaluation.written(judged.score),
    }
    return _summary(_table(facts.items()), [*run.timeline.recipe.notes, *evaluation.warnings])


def evaluation_html(evaluation: Evaluation) -> str:
    written = evaluation.written
    rows = [
        (part.name.capitalize(), f"{len(part.rows):,}", written(part.score), written(part.baseline))
        for part in (evaluation.train, evaluation.test)
        if part
    ]
    heads = f"Epoch {evaluation.snapshot.epochs:,}", "rows", evaluation.measure, "baseline"
    return _summary(_table(rows, heads), [evaluation.rare_class_found, *evaluation.warnings])


def prediction_html(prediction: Prediction) -> str:
    return _summary(prediction.added.to_html(max_rows=10, max_cols=20, border=0), prediction.notes)


def _table(rows: Iterable[tuple[str, ...]], heads: tuple[str, ...] = ()) -> str:
    def cells(tag: str, *texts: str) -> str:
        return "".join(f'<{tag} style="text-align: left">{escape(text)}</{tag}>' for text in texts)

    head = f"<thead><tr>{cells('th', *heads)}</tr></thead>" if heads else ""
    body = "".join(f"<tr>{cells('th', name)}{cells('td', *rest)}</tr>" for name, *rest in rows)
    return f"<table>{head}<tbody>{body}</tbody></table>"


def _summary(table: str, remarks: Iterable[str | None]) -> str:
    items = "".join(f"<li>{escape(remark)}</li>" for remark in remarks if remark)
    listed = f"<ul>{items}</ul>" if items else ""
    # Without these classes, MathJax would typeset a name between two dollar signs.
    return f'<div class="tex2jax_ignore mathjax_ignore">{table}{listed}</div>'
