"""The sidebar of Check my work, and its buttons."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from matnet.equations.exercise import Exercise
from matnet.equations.notations import NOTATIONS
from matnet.errors import UserError
from matnet.exports import worksheet
from matnet.session.controls import Control, Dialog, Item, Sidebar, titles
from matnet.session.exercise_forms import FIELDS, check_form, show_exercise, with_value
from matnet.session.session import Session

_SHAPES = ("2-1", "2-2-1", "2-2-2", "3-2-1", "2-3-2", "3-3-3", "2-2-2-1")
_KINDS = {"numbered": "Numbered", "typed": "My own", "simulator": "The Simulator's"}
_DRAWN = ("patterns", "weights", "learning_rate", "number")

_PRINTOUTS = {
    "Worksheet": (False, True),
    "Worksheet, no formulas": (False, False),
    "Worked solution": (True, True),
}
"""Whether each is solved, and whether it has the formulas."""
_FORMATS = {"": ("html", worksheet.as_html), " (LaTeX)": ("tex", worksheet.as_latex)}


def _main(session: Session) -> list[Item]:
    choice, notation = session.sheet.choice, session.stage.view.notation
    kind = choice.kind_beside(session.run)
    items: list[Item] = [
        Control(
            "notation",
            "Notation",
            "switcher",
            notation,
            Session.set_notation,
            " ".join(f"{each.title}: {each.sample}." for each in NOTATIONS.values()),
            titles(NOTATIONS),
        ),
        Control(
            "kind",
            "Exercise",
            "switcher",
            kind,
            lambda session, kind: session.sheet.choose(kind=kind),
            "The Simulator's is the update that is on its stage.",
            {name: title for name, title in _KINDS.items() if name != "typed" or choice.typed},
        ),
    ]
    if kind == "numbered":
        items += _numbered(choice.numbered_or_first)
    return [*items, Dialog("Edit my own" if choice.typed else "Type my own", check_form)]


def _numbered(exercise: Exercise) -> list[Item]:
    shape = "-".join(map(str, exercise.sizes))

    def set_shape(session: Session, shape: str) -> None:
        _draw(session, sizes=tuple(map(int, shape.split("-"))))

    shapes = {name: name for name in (*_SHAPES, shape)}
    about = "Everyone who picks this number gets the same exercise."
    return [
        Control("layers", "Layers", "list", shape, set_shape, options=shapes),
        Control("number", "Exercise number", "number", exercise.number, _setter("seed"), about),
    ]


def _network(session: Session) -> list[Item]:
    """The settings of a numbered exercise. The others have theirs where they were typed."""
    choice = session.sheet.choice
    if choice.kind_beside(session.run) != "numbered":
        return []
    exercise = choice.numbered_or_first
    lists = ("activation", "output_activation", "loss", "biases")
    controls = [
        *(with_value(name, getattr(exercise, name)) for name in lists),
        replace(FIELDS["momentum"], kind="number", value=float(exercise.momentum), step=0.1),
        replace(FIELDS["update"], kind="number", value=exercise.update),
    ]
    return [replace(each, name=f"check-{each.name}", apply=_setter(each.name)) for each in controls]


CHECK: Sidebar = {"": _main, "Activations, loss and more": _network}


def _setter(name: str) -> Callable[[Session, Any], None]:
    return lambda session, value: _draw(session, **{name: value})


def _draw(session: Session, **changes: Any) -> None:
    before = session.sheet.choice.numbered_or_first
    settings = {name: value for name, value in vars(before).items() if name not in _DRAWN}
    settings |= {"seed": before.number, "sizes": before.sizes}
    session.sheet.take(Exercise.drawn(**settings | changes))


def open_in_simulator(session: Session) -> None:
    choice = session.sheet.choice
    if (kind := choice.kind_beside(session.run)) != "simulator":
        exercise = session.sheet.exercise(session.run)
        session.sheet.choose(kind=kind)
        show_exercise(session, exercise, exercise.run())


def printouts(session: Session) -> dict[str, tuple[str, Callable[[], str]]]:
    """By label, each file's name and what writes its text."""
    try:
        paper = session.paper()
    except UserError:
        return {}
    return {
        label + suffix: (
            f"{worksheet.file_name(paper, solved)}.{extension}",
            partial(write, paper, solved, formulas),
        )
        for suffix, (extension, write) in _FORMATS.items()
        for label, (solved, formulas) in _PRINTOUTS.items()
    }
