"""An exercise as parameters of an address, which opens it for anyone."""

import json
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import fields
from typing import Any

from pydantic import TypeAdapter, ValidationError

from matnet.equations.exercise import Exercise
from matnet.errors import UserError

TYPED = "typed"
"""What the parameter `exercise` says for an exercise that has no number."""

_SETTINGS = {
    "exercise_activation": "activation",
    "exercise_output": "output_activation",
    "exercise_loss": "loss",
    "exercise_biases": "biases",
    "exercise_momentum": "momentum",
    "exercise_l1": "l1",
    "exercise_l2": "l2",
    "exercise_batch": "batch",
    "exercise_update": "update",
}
_RATE = {"exercise_rate": "learning_rate"}
"""A numbered exercise draws its own, unless this is given."""
_NUMBERS = {
    "exercise_patterns": "patterns",
    "exercise_weights": "weights",
    "exercise_last_changes": "last_changes",
}
"""Only a typed exercise has these."""
_MATRICES = ("weights", "last_changes")
_ALWAYS_WRITTEN = ("activation", "output_activation", "loss")
_DEFAULTS = {field.name: field.default for field in fields(Exercise)}
_EXERCISE = TypeAdapter(Exercise)

NAMES = ("exercise", "exercise_layers", *_SETTINGS, *_RATE, *_NUMBERS)


def to_parameters(exercise: Exercise) -> list[tuple[str, str]]:
    """A numbered exercise is named by its number and layers, and any other is spelt out."""
    if exercise.number is not None:
        layers = "-".join(map(str, exercise.sizes))
        for names in (_SETTINGS, _SETTINGS | _RATE):
            numbered = [("exercise", str(exercise.number)), ("exercise_layers", layers)]
            numbered += _written(exercise, names)
            with suppress(UserError):
                if from_parameters(numbered) == exercise:
                    return numbered
    return [("exercise", TYPED), *_written(exercise, _SETTINGS | _RATE | _NUMBERS)]


def from_parameters(parameters: Iterable[tuple[str, str]]) -> Exercise | None:
    """The exercise that an address names, if any. One that does not run is a UserError."""
    texts = {name: text for name, text in parameters if text}
    if "exercise" not in texts:
        return None
    is_typed = texts["exercise"] == TYPED
    names = _SETTINGS | _RATE | (_NUMBERS if is_typed else {})
    try:
        given = {
            field: _value(field, texts[name]) for name, field in names.items() if name in texts
        }
        if is_typed:
            exercise = _EXERCISE.validate_python(given)
            exercise.run()
            return exercise
        blank = {"patterns": "", "weights": [], "learning_rate": 0}
        checked = _EXERCISE.validate_python(blank | given)
        sizes = tuple(map(int, texts.get("exercise_layers", "2-2-2").split("-")))
        settings = {field: getattr(checked, field) for field in given}
        return Exercise.drawn(int(texts["exercise"]), sizes, **settings)
    except UserError as error:
        raise UserError(f"The address names no exercise that exists. {error}") from None
    except ValidationError, ValueError, RecursionError:
        raise UserError("The address names no exercise that exists. Choose one here.") from None


def _written(exercise: Exercise, names: dict[str, str]) -> list[tuple[str, str]]:
    return [
        (name, _text(field, getattr(exercise, field)))
        for name, field in names.items()
        if field in _ALWAYS_WRITTEN or getattr(exercise, field) != _DEFAULTS[field]
    ]


def _text(field: str, value: Any) -> str:
    return json.dumps(value, separators=(",", ":")) if field in _MATRICES else str(value)


def _value(field: str, text: str) -> Any:
    return json.loads(text) if field in _MATRICES else text
