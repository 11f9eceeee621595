"""What a notation is made of: the steps of one update, each with its equations."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

from matnet.engine.network import FORWARD_ONLY
from matnet.equations.case import Case
from matnet.expression import Expression, Quantity
from matnet.runs.position import COST, UPDATE, Step


@dataclass(frozen=True)
class Line:
    """One equation. `number` is the paper's, and is given only where this is that equation."""

    result: Quantity
    tree: Expression
    number: str = ""
    relation: str = "="
    elements: tuple[Line, ...] = ()
    """The equations to show for one cell, where they are not simply this one's."""


@dataclass(frozen=True)
class Why:
    """The chain rule for one matrix, whose first `gathered` factors are computed by now."""

    derivative: str
    factors: tuple[str, ...]
    gathered: int
    whole: str
    """The product with no factor left out."""


@dataclass(frozen=True)
class WrittenStep:
    step: Step
    label: str
    sentence: str
    lines: tuple[Line, ...] = ()
    why: Why | None = None
    code: tuple[str, ...] = ()
    """The lines of pseudocode that are running."""
    given: tuple[Quantity, ...] = ()
    """What to show where there is no equation."""


@dataclass(frozen=True)
class Layer:
    """How a notation writes a layer and the weights into it. The inputs have no weights."""

    values: Quantity
    signal: Quantity | None = None
    weights: tuple[Quantity, ...] = ()
    changes: tuple[Quantity, ...] = ()
    """What the change step finds for each of the weights: its change, or its gradient."""
    function: str = ""


@dataclass(frozen=True)
class Script:
    """One case, written in one notation."""

    steps: tuple[WrittenStep, ...]
    layers: tuple[Layer, ...]
    targets: Quantity
    loss: str
    """The words and symbol for the loss over the training set."""
    first_index: int
    glyphs: dict[str, str]
    """The signs of the operators that differ between notations."""
    key: dict[str, str]
    """A sentence for each sign that a reader may not know."""
    algorithms: dict[str, dict[str, str]] = field(default_factory=dict)
    """Pseudocode, by title and by line name. {braces} hold live values."""
    changes: str = "changes"
    """The word for its layers' `changes`."""


@dataclass(frozen=True)
class Notation:
    title: str
    sample: str
    """A line in it, by which a newcomer can tell whether it is their course's."""
    about: str
    """Where it comes from, and how to know it."""
    write: Callable[[Case], Script]
    uphill: bool
    """Whether its error signals and gradients have the opposite sign to the engine's."""
    transposed: bool
    """Whether its matrices have a row per sending node, and not per receiving node."""
    sign_hint: str
    loss_hint: str

    def script(self, case: Case) -> Script:
        """What `write` gives. A step activation has no slope, so whatever needs one is left out."""
        script = self.write(case)
        if case.network.is_perceptron:
            return replace(script, steps=tuple(replace(step, why=None) for step in script.steps))
        return script if case.network.learns else _forward_only(script)


def _forward_only(script: Script) -> Script:
    cost = [written.step for written in script.steps].index(COST)
    given = script.layers[0].values, script.layers[-1].values, script.targets
    no_update = WrittenStep(UPDATE, "no update", FORWARD_ONLY, given=given)
    kept = (*script.steps[: cost + 1], no_update, script.steps[-1])
    return replace(
        script,
        steps=tuple(replace(written, code=()) for written in kept),
        layers=tuple(replace(layer, signal=None, changes=()) for layer in script.layers),
        algorithms={},
    )


def superscript(number: int) -> str:
    return "⁽" + str(number).translate(str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")) + "⁾"


def subscript(number: int) -> str:
    return str(number).translate(str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉"))


def chain_rule(cost: str, links: list[str], missing: int, sign: str = "") -> Why:
    """`links` lead from the outputs down to a matrix. The last `missing` factors are to come."""
    factors = [f"∂{above}/∂{below}" for above, below in zip([cost, *links], links, strict=False)]
    factors[0] = sign + factors[0]
    whole = " · ".join(factors)
    if len(factors) > 5:
        factors = [factors[0], "⋯", *factors[-3:]]
    return Why(f"{sign}∂{cost}/∂{links[-1]}", tuple(factors), len(factors) - missing, whole)
