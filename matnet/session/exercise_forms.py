"""Dialogs for typing a whole exercise, or only the starting weights."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any

from matnet.engine.activations import ACTIVATIONS, HIDDEN_ACTIVATIONS
from matnet.engine.losses import LOSSES
from matnet.equations import exercise_form
from matnet.equations.exercise import BIASES, Exercise
from matnet.equations.notations import NOTATIONS
from matnet.errors import UserError
from matnet.runs import typed
from matnet.runs.run import Run
from matnet.session.controls import Control, Form, Values, titles
from matnet.session.session import Notice, Session

_EXAMPLE = Exercise(
    "0.05 0.1 -> 0.01 0.99",
    [[[0.15, 0.2, 0.35], [0.25, 0.3, 0.35]], [[0.4, 0.45, 0.6], [0.5, 0.55, 0.6]]],
    learning_rate=0.5,
    batch=1,
)
"""M. Mazur's, from A Step by Step Backpropagation Example, 2015."""
_LARGEST_TO_TYPE = 400

_FIELDS = (
    Control(
        "patterns",
        "Patterns",
        "lines",
        help="One per line: inputs -> targets. Without targets, only the outputs are asked for. "
        "They are used as they are, and go in the link.",
    ),
    Control("weights", "Starting weights", "lines"),
    Control("learning_rate", "Learning rate η", "text"),
    Control("activation", "Hidden nodes", "list", options=titles(HIDDEN_ACTIVATIONS)),
    Control(
        "output_activation",
        "Output nodes",
        "list",
        help="Step, with no hidden layer, learns by the perceptron rule.",
        options=titles(ACTIVATIONS),
    ),
    Control(
        "loss",
        "Loss",
        "list",
        help=" ".join(notation.loss_hint for notation in NOTATIONS.values()),
        options=titles(LOSSES),
    ),
    Control(
        "biases",
        "Biases",
        "list",
        help="A threshold θ is subtracted from a node's sum. Frozen ones keep their value.",
        options=BIASES,
    ),
    Control("momentum", "Momentum μ", "text"),
    Control("batch", "Patterns per update", "text", help="A number, or all. They go in order."),
    Control("update", "Update to work out", "text", help="The first is 1."),
    Control("l1", "L1 penalty λ₁", "text"),
    Control("l2", "L2 penalty λ₂", "text"),
    Control(
        "last_changes",
        "Last changes",
        "lines",
        help="For momentum: the changes that came before, laid out like the weights.",
    ),
)
FIELDS = {control.name: control for control in _FIELDS}
"""A control for each field of an exercise, without its value."""
_RARE = {"batch": "1", "update": "1", "l1": "0", "l2": "0", "last_changes": ""}
"""These are folded away while they have these values."""


def simulator_form(session: Session) -> Form:
    def start(session: Session, exercise: Exercise) -> None:
        run = exercise.start()
        run.seek(exercise.update - 1)
        show_exercise(session, exercise, run)
        session.sheet.choose(kind="simulator", typed=exercise)

    return _exercise_form("exercise", "Type an exercise", session, _last_typed(session), start)


def check_form(session: Session) -> Form:
    def take(session: Session, exercise: Exercise) -> None:
        session.sheet.take(exercise)

    shown = session.sheet.choice.typed or _last_typed(session)
    form = _exercise_form("own", "Type my own exercise", session, shown, take)
    return replace(form, action="Use this exercise")


def weights_form(session: Session) -> Form:
    notation, recipe = session.stage.view.notation, session.run.timeline.recipe
    network, transposed = recipe.network, NOTATIONS[notation].transposed
    is_small = network.weight_count <= _LARGEST_TO_TYPE
    text = typed.write_matrices(network.as_typed(recipe.weights) if is_small else [], transposed)

    def submit(session: Session, values: Values) -> None:
        session.change(weights=typed.read_matrices(values["weights"], transposed) or None)

    note = f"{exercise_form.layout(notation)} Their sizes set the hidden layers."
    controls = [replace(FIELDS["weights"], value=text)]
    return Form("weights", "Starting weights", controls, submit, note=note)


def show_exercise(session: Session, exercise: Exercise, run: Run) -> None:
    """Put its `run` on the stage, and say where that differs from what was typed."""
    words = "This is your exercise."
    if exercise.has_thresholds:
        words += " Each threshold θ is shown as a bias of −θ."
    if not exercise.has_targets:
        words += " It has no targets, so they are shown as 0 and nothing is learnt."
    session.show(run)
    session.notice = Notice("hint", words, on_stage=" Press Next equation to follow it.")


def with_value(name: str, value: Any) -> Control:
    """A field's control. A list also offers a value that it lacks, as of mixed activations."""
    control = FIELDS[name]
    lacking = {value: value} if control.options and value not in control.options else {}
    return replace(control, value=value, options={**control.options, **lacking})


def _exercise_form(
    name: str,
    title: str,
    session: Session,
    shown: Exercise,
    use: Callable[[Session, Exercise], None],
) -> Form:
    notation = session.stage.view.notation
    texts = vars(exercise_form.write_exercise(shown, notation))
    controls = [with_value(field, texts[field]) for field in FIELDS]
    rare = [control for control in controls if _RARE.get(control.name) == control.value]

    def submit(session: Session, values: Values) -> None:
        use(session, exercise_form.read_exercise(exercise_form.Form(**values), notation))

    usual = [control for control in controls if control not in rare]
    return Form(name, title, usual, submit, note=exercise_form.layout(notation), more=rare)


def _last_typed(session: Session) -> Exercise:
    """The viewer's typed patterns with their present settings, or else an example."""
    as_typed, source = session.sheet.choice.typed, session.own_data.get(typed.TYPED)
    if not source:
        return as_typed or _EXAMPLE
    entered = Exercise.starting(Run(source, **session.last_settings_for(source)).timeline.recipe)
    with suppress(UserError):
        if as_typed and Exercise.starting(as_typed.start().timeline.recipe) == entered:
            return as_typed
    return entered
