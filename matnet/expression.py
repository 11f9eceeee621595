"""Expression trees over matrices, from which every form of an equation is made.

Every value is two-dimensional. Its rows and columns run along named axes (a layer's nodes, or the
patterns), so one index per axis picks the matching cell in every matrix of an equation.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]

PATTERNS = "p"
"""The axis of patterns. A layer's axis is named by the layer's number, from "0"."""

ROUNDING = 1e-10
"""A sum that is smaller than this share of its terms is what rounding has left of 0."""


def clear_rounding(sums: Array, sizes: Array) -> Array:
    """Set to 0, in place, the sums that are 0 on paper. `sizes` add up their terms without signs.

    In floating point 0.3 − 0.1 − 0.2 is −2.8e-17, which is on the wrong side of a step.
    """
    sums[np.abs(sums) < ROUNDING * sizes] = 0
    return sums


class Span(NamedTuple):
    """A range of indexes on an axis. A layer's bias node comes after its last node."""

    axis: str
    start: int
    stop: int


Shape = tuple[Span | None, Span | None]


@dataclass(frozen=True)
class Operator:
    compute: Callable[[Array, Array], Array]
    precedence: int
    name: str


ADD = Operator(lambda a, b: clear_rounding(a + b, abs(a) + abs(b)), 1, "add")
SUBTRACT = Operator(np.subtract, 1, "subtract")
SCALE = Operator(np.multiply, 2, "scale")
ELEMENTWISE = Operator(np.multiply, 2, "elementwise")
DIVIDE = Operator(np.divide, 2, "divide")
MATMUL = Operator(lambda a, b: clear_rounding(a @ b, abs(a) @ abs(b)), 3, "matmul")
DOT = Operator(lambda left, right: left.T @ right, 3, "dot")
OUTER = Operator(lambda left, right: left @ right.T, 3, "outer")


class Expression:
    """Python's operators build the tree. As in Christensen (13), `%` is element by element."""

    def __add__(self, other: Expression) -> Expression:
        return Binary(ADD, self, other)

    def __sub__(self, other: Expression) -> Expression:
        return Binary(SUBTRACT, self, other)

    def __mul__(self, other: Expression) -> Expression:
        return Binary(SCALE, self, other)

    def __mod__(self, other: Expression) -> Expression:
        return Binary(ELEMENTWISE, self, other)

    def __truediv__(self, other: Expression) -> Expression:
        return Binary(DIVIDE, self, other)

    def __neg__(self) -> Expression:
        return Apply("−", self, "", np.negative)

    def __matmul__(self, other: Expression) -> Expression:
        return Binary(MATMUL, self, other)

    def dot(self, other: Expression) -> Expression:
        return Binary(DOT, self, other)

    def outer(self, other: Expression) -> Expression:
        return Binary(OUTER, self, other)

    @property
    def T(self) -> Expression:
        return Transposed(self)


@dataclass(frozen=True)
class Stored:
    """An array that a step computed, in the engine's layout, and the function that reads it."""

    name: str
    axes: tuple[str | None, str | None]
    read: Callable[[Any], Array] = field(compare=False)
    layer: int | None = None

    @property
    def key(self) -> str:
        return self.name if self.layer is None else f"{self.name}-{self.layer}"


@dataclass(frozen=True)
class Quantity(Expression):
    """A symbol for a stored array or a part of one, transposed if its axes say so."""

    symbol: str
    stored: Stored
    rows: Span | None = None
    columns: Span | None = None
    pinned: Span | None = None
    """One index of an axis that the quantity does not run along, as with a vector of biases."""

    def read(self, source: Any) -> Array:
        return self.select(self.stored.read(source))

    def select(self, value: NDArray[Any]) -> NDArray[Any]:
        """This quantity's part of an array that is laid out as the stored one."""
        rows, columns = self.rows or self.pinned, self.columns or self.pinned
        if (rows and rows.axis, columns and columns.axis) != self.stored.axes:
            value = value.T
        return value[tuple(slice(s.start, s.stop) if s else slice(None) for s in (rows, columns))]


@dataclass(frozen=True)
class Number(Expression):
    value: float
    text: str


@dataclass(frozen=True)
class Binary(Expression):
    operator: Operator
    left: Expression
    right: Expression


@dataclass(frozen=True)
class Transposed(Expression):
    operand: Expression


@dataclass(frozen=True)
class Apply(Expression):
    """A function of each element, written as `before`, the operand and `after`."""

    before: str
    operand: Expression
    after: str
    compute: Callable[[Array], Array]


@dataclass(frozen=True)
class Total(Expression):
    """The sum of all elements, or of each pattern's elements."""

    operand: Expression
    per_pattern: bool = False


@dataclass(frozen=True)
class WithBias(Expression):
    """A last row of ones is added."""

    operand: Expression


@dataclass(frozen=True)
class WithoutBias(Expression):
    """The last row is dropped."""

    operand: Expression


ZERO = Number(0, "0")
ONE = Number(1, "1")
HALF = Number(0.5, "½")


def squared(operand: Expression) -> Expression:
    return Apply("", operand, "²", np.square)


def shape(node: Expression) -> Shape:
    """The axes along which the rows and the columns of a node's value run."""
    match node:
        case Quantity():
            return node.rows, node.columns
        case Binary(operator, left, right):
            first, second = shape(left), shape(right)
            if operator in (MATMUL, OUTER, DOT):
                return first[operator is DOT], second[operator is not OUTER]
            return first[0] or second[0], first[1] or second[1]
        case Transposed(operand):
            return shape(operand)[::-1]
        case Apply(operand=operand):
            return shape(operand)
        case Total(operand, per_pattern=True):
            rows, columns = (s if s and s.axis == PATTERNS else None for s in shape(operand))
            return rows, columns
        case WithBias(operand) | WithoutBias(operand):
            rows, columns = shape(operand)
            more = 1 if isinstance(node, WithBias) else -1
            return rows and rows._replace(stop=rows.stop + more), columns
    return None, None


def evaluate(node: Expression, source: Any) -> Array:
    """Compute a tree from the quantities that it reads from `source`."""
    match node:
        case Quantity():
            return node.read(source)
        case Number(value):
            return np.full((1, 1), value, dtype=np.float64)
        case Binary(operator, left, right):
            return operator.compute(evaluate(left, source), evaluate(right, source))
        case Transposed(operand):
            return evaluate(operand, source).T
        case Apply(operand=operand):
            return node.compute(evaluate(operand, source))
        case Total(operand):
            summed = tuple(index for index, kept in enumerate(shape(node)) if kept is None)
            return np.asarray(evaluate(operand, source).sum(axis=summed, keepdims=True))
        case WithBias(operand):
            return np.pad(evaluate(operand, source), ((0, 1), (0, 0)), constant_values=1)
        case WithoutBias(operand):
            return evaluate(operand, source)[:-1]
    raise TypeError(node)


def walk(node: Expression) -> Iterator[Expression]:
    """A node and all those below it, from left to right."""
    yield node
    for part in vars(node).values():
        if isinstance(part, Expression):
            yield from walk(part)


def quantities(node: Expression) -> Iterator[Quantity]:
    """The leaves of a tree, from left to right."""
    return (each for each in walk(node) if isinstance(each, Quantity))


def with_operands(node: Expression, rewrite: Callable[[Expression], Expression]) -> Expression:
    """A copy of the node, with each of its operands rewritten."""
    parts = vars(node).items()
    return type(node)(**{name: rewrite(x) if isinstance(x, Expression) else x for name, x in parts})
