"""Every setting. The URL, the command line, Python and the run file all read this one model."""

import json
from collections.abc import Collection, Mapping
from dataclasses import fields
from difflib import get_close_matches
from typing import Annotated, Any, Literal, Self

import numpy as np
from pydantic import BeforeValidator, Field, ValidationError, model_validator

from matnet import limits
from matnet.data.settings import DataSettings, Names, split_commas
from matnet.engine.activations import ACTIVATIONS, HIDDEN_ACTIVATIONS
from matnet.engine.losses import LOSSES
from matnet.engine.optimizers import OPTIMIZERS, Rates
from matnet.errors import UserError

STARTS = {"scaled": "Random, scaled to the layer", "uniform": "Random in a range", "zero": "Zero"}

RATE_SETTINGS = tuple(field.name for field in fields(Rates))
"""These can change in the middle of a run, as edits."""
STOP_SETTINGS = ("epochs", "max_error")
"""These say where training halts, and shape no weight."""

_WORDS = {
    "hidden": "hidden layers",
    "optimizer": "optimiser",
    "l1": "L1 penalty",
    "l2": "L2 penalty",
    "batch": "patterns per update",
    "shuffle": "shuffling",
    "init": "start",
    "init_range": "starting range",
    "weights": "starting weights",
    "freeze_biases": "freezing of biases",
    "exact_zero": "rounding at a ReLU's corner",
    "max_error": "loss to reach",
}


def _one_of(names: Collection[str]) -> BeforeValidator:
    def check(value: Any) -> str:
        name = str(value).strip().lower().replace("_", "-")
        if name not in names:
            raise ValueError(f"choose from {', '.join(names)}")
        return name

    return BeforeValidator(check)


def _read_matrix(matrix: Any) -> Any:
    """None stays None, where NumPy would make it a NaN."""
    cells = np.array(matrix, dtype=float).astype(object)
    cells[np.equal(np.array(matrix, dtype=object), np.array(None))] = None
    return cells.tolist()


def _read_matrices(value: Any) -> Any:
    try:
        matrices = json.loads(value) if isinstance(value, str | bytes) else value
        return [_read_matrix(matrix) for matrix in matrices]
    except ValueError, TypeError, OverflowError, RecursionError:
        raise ValueError("give a JSON list of matrices, each a list of equally long rows") from None


Count = Annotated[int, Field(ge=1)]
HiddenSizes = Annotated[tuple[Count, ...], BeforeValidator(split_commas)]
HiddenActivations = Annotated[
    tuple[Annotated[str, _one_of(HIDDEN_ACTIVATIONS)], ...], BeforeValidator(split_commas)
]
Matrices = Annotated[
    tuple[tuple[tuple[float | None, ...], ...], ...], BeforeValidator(_read_matrices)
]


class Setup(DataSettings):
    """A setting left as None takes a default suited to the data."""

    hidden: HiddenSizes | None = Field(
        None, description="Nodes in each hidden layer, such as 4,2, or none."
    )
    activation: HiddenActivations | None = Field(
        None, description="The function in the hidden nodes: one name, or one per layer."
    )
    output_activation: Annotated[str, _one_of(ACTIVATIONS)] | None = Field(
        None, description="The function in the output nodes."
    )
    loss: Annotated[str, _one_of(LOSSES)] | None = Field(
        None, description="How the distance between outputs and targets is measured."
    )
    optimizer: Annotated[str, _one_of(OPTIMIZERS)] | None = Field(
        None, description="How gradients become changes of the weights."
    )
    learning_rate: float | None = Field(None, ge=0, description="η: the size of each change.")
    momentum: float | None = Field(
        None, ge=0, lt=1, description="μ: the share of the last change that is added to the next."
    )
    l1: float | None = Field(None, ge=0, description="Pulls every weight to zero by a fixed step.")
    l2: float | None = Field(None, ge=0, description="Pulls every weight to zero by its own size.")
    batch: Count | Literal["all"] | None = Field(
        None, description="Patterns per update: a number, or all."
    )
    shuffle: bool | None = Field(None, description="Take the patterns in a new order each epoch.")
    init: Annotated[str, _one_of(STARTS)] | None = Field(
        None, description="How the starting weights are drawn."
    )
    init_range: float | None = Field(
        None, gt=0, description="Uniform starting weights lie within ± this."
    )
    seed: int | None = Field(
        None, ge=0, lt=2**32, description="Fixes the starting weights, the order and the split."
    )
    weights: Matrices | None = Field(
        None,
        description="Starting weights: a matrix per layer, a row per node, the bias last. "
        "null leaves a connection out.",
    )
    biases: bool | None = Field(None, description="Give every node a bias.")
    freeze_biases: bool | None = Field(None, description="Keep every bias at its starting value.")
    early_update: bool | None = Field(
        None, description="Change each matrix before the error goes back, as Algorithm 2 prints it."
    )
    exact_zero: bool | None = Field(
        None, description="At a ReLU's corner, take a sum that is 0 on paper as exactly 0."
    )
    epochs: int | None = Field(
        None, ge=0, le=limits.EPOCHS, description="κ: stop after this many epochs."
    )
    max_error: float | None = Field(
        None, ge=0, description="ε: stop once the loss is at or below this. 0 turns the rule off."
    )

    @classmethod
    def parse(cls, settings: Mapping[str, Any]) -> Self:
        """Read settings as people type them, and name the first one that is wrong."""
        try:
            return cls.model_validate(settings)
        except ValidationError as error:
            raise _explained(error, settings) from None

    def given(self) -> dict[str, Any]:
        """The settings that are not left to a default."""
        return {name: value for name, value in self if value is not None}

    def replace(self, **settings: Any) -> Self:
        return self.parse(self.given() | settings)


class CompleteSetup(Setup):
    """With every default filled in, so that it alone decides a run.

    A value given here is for run files that are older than their setting.
    """

    test_share: float
    hidden: tuple[int, ...]
    activation: tuple[str, ...]
    output_activation: str
    loss: str
    optimizer: str
    learning_rate: float
    momentum: float
    l1: float
    l2: float
    batch: int | Literal["all"]
    shuffle: bool
    seed: int
    biases: bool = True
    freeze_biases: bool
    early_update: bool
    exact_zero: bool = False
    epochs: int
    max_error: float

    @model_validator(mode="before")
    @classmethod
    def _read_as_typed(cls, settings: Any) -> dict[str, Any]:
        return Setup.model_validate(settings).given()


REPEATED_SETTINGS = tuple(
    name for name, field in Setup.model_fields.items() if field.annotation == Names | None
)
"""These take several values by being given several times."""


def in_words(setting: str) -> str:
    """What a page calls a setting."""
    return _WORDS.get(setting, setting.replace("_", " "))


def _explained(error: ValidationError, settings: Mapping[str, Any]) -> UserError:
    first = error.errors()[0]
    name = str(first["loc"][0])
    if first["type"] == "extra_forbidden":
        near = get_close_matches(name, Setup.model_fields, n=1)
        known = ", ".join(Setup.model_fields)
        way_out = f"Did you mean {near[0]}?" if near else f"The settings are {known}."
        return UserError(f'There is no setting "{name[:60]}". {way_out}')
    reasons = [
        problem["msg"]
        .removeprefix("Value error, ")
        .replace("Input should", "it should")
        .partition(", unable")[0]
        .replace("valid integer", "whole number")
        for problem in error.errors()
        if problem["loc"][0] == name
    ]
    refusal = f'cannot be "{str(settings[name])[:60]}": {", or ".join(dict.fromkeys(reasons))}.'
    return UserError(f"{name} {refusal}", on_page=f"The {in_words(name)} {refusal}")
