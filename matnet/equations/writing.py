"""A tree written out: as a line of matrices, or as the sum behind one cell."""

from dataclasses import dataclass

from matnet.expression import (
    ADD,
    DOT,
    ELEMENTWISE,
    MATMUL,
    OUTER,
    SCALE,
    Apply,
    Binary,
    Expression,
    Number,
    Quantity,
    Span,
    Total,
    Transposed,
    WithBias,
    WithoutBias,
    shape,
)

_GLYPHS = {"add": " + ", "subtract": " − ", "scale": " ", "divide": " / "}
_MATRIX_GLYPHS = _GLYPHS | {"dot": "·"}


@dataclass(frozen=True)
class Matrix:
    quantity: Quantity
    transposed: bool = False
    flat: bool = False
    """A column that is drawn as a row, so that it lines up with its outer product."""


@dataclass(frozen=True)
class Cell:
    """The quantity's element at the present index of each axis."""

    quantity: Quantity
    guarded: bool = True
    """Whether a negative number needs brackets here."""


@dataclass(frozen=True)
class Sum:
    """`body` once for each index of `span`."""

    span: Span
    body: list[Piece]
    factors: tuple[Expression, ...]
    """The product of their elements is a term's value."""


@dataclass(frozen=True)
class Within:
    """`body` if the present index lies in `span`, or else `otherwise`."""

    span: Span
    body: list[Piece]
    otherwise: str


Piece = str | Cell | Sum | Within


def matrix_form(node: Expression, glyphs: dict[str, str]) -> list[str | Matrix]:
    """Signs and quantities in reading order."""

    def write(child: Expression, bracket: bool = False) -> list[str | Matrix]:
        pieces = matrix_form(child, glyphs)
        return ["(", *pieces, ")"] if bracket else pieces

    match node:
        case Quantity():
            return [Matrix(node)]
        case Number(text=text):
            return [text]
        case Transposed(Quantity() as quantity):
            return [Matrix(quantity, transposed=True)]
        case Transposed(operand):
            return [*write(operand, bracket=True), "ᵀ"]
        case Binary(operator, left, Quantity() as right) if operator is OUTER:
            return [*write(left), " ⊗ ", Matrix(right, flat=True)]
        case Binary(operator, left, right):
            first, second = _brackets(node)
            glyph = (_MATRIX_GLYPHS | glyphs)[operator.name]
            return [*write(left, first), glyph, *write(right, second)]
        case Apply(before, operand, after):
            return [before, *write(operand, _needs_brackets(node)), after]
        case Total(operand):
            return ["Σ ", *write(operand, _is_sum(operand))]
        case WithBias(operand):
            return ["[", *write(operand), "; 1]"]
        case WithoutBias(operand):
            return [*write(operand), f"[0..{_rows(node).stop - 1}]"]
    raise TypeError(node)


def cell_form(node: Expression, numeric: bool, leading: bool = True) -> list[Piece]:
    """One element of the tree's value. With `numeric`, sums are meant to be spelt out."""

    def write(child: Expression, bracket: bool = False, leading: bool = False) -> list[Piece]:
        pieces = cell_form(child, numeric, leading or bracket)
        return ["(", *pieces, ")"] if bracket else pieces

    def summed(span: Span | None, body: list[Piece], *factors: Expression) -> list[Piece]:
        return [Sum(span, body, factors)] if span else body

    def spelt_out(child: Expression) -> bool:
        return numeric and _is_spelt_out(child)

    match node:
        case Quantity():
            return [Cell(node, guarded=not leading)]
        case Number(text=text):
            return [text]
        case Transposed(operand) | WithoutBias(operand):
            return write(operand, _is_sum(operand), leading)
        case Binary(operator, left, right):
            first, second = _brackets(node)
            first |= spelt_out(left) and operator.precedence > ADD.precedence
            second |= spelt_out(right) and operator is not ADD
            inner = _inner_span(node)
            is_product = operator.name not in _GLYPHS or operator is SCALE
            glyph = (" × " if numeric else " ") if is_product else _GLYPHS[operator.name]
            body = [*write(left, first, leading and not inner), glyph, *write(right, second)]
            return summed(inner, body, left, right)
        case Apply(before, operand, after):
            inside = before.endswith("(")
            return [before, *write(operand, _needs_brackets(node), inside), after]
        case Total(operand):
            body = write(operand, _is_sum(operand) and not numeric)
            for span, kept in zip(shape(operand), shape(node), strict=True):
                body = summed(None if kept else span, body, operand)
            return body
        case WithBias(operand):
            return [Within(_rows(operand), write(operand, leading=True), "1")]
    raise TypeError(node)


def _rows(node: Expression) -> Span:
    rows = shape(node)[0]
    assert rows
    return rows


def _inner_span(node: Binary) -> Span | None:
    """The axis that a matrix product adds up along."""
    return shape(node.left)[node.operator is MATMUL] if node.operator in (MATMUL, DOT) else None


def _is_sum(node: Expression) -> bool:
    return isinstance(node, Binary) and node.operator.precedence == ADD.precedence


def _is_spelt_out(node: Expression) -> bool:
    """Whether one element of the node, in numbers, is a row of terms."""
    if isinstance(node, WithoutBias):
        return _is_spelt_out(node.operand)
    return isinstance(node, Total) or (isinstance(node, Binary) and bool(_inner_span(node)))


def _brackets(node: Binary) -> tuple[bool, bool]:
    """Whether the left and the right operand need brackets."""
    own, name = node.operator.precedence, node.operator.name
    left, right = (
        side.operator.precedence if isinstance(side, Binary) else OUTER.precedence + 1
        for side in (node.left, node.right)
    )
    # Nobody should have to know whether Wᵀδ ⊙ g′ takes its matrix product first.
    is_mixed = node.operator is ELEMENTWISE and left > own and isinstance(node.left, Binary)
    return left < own or is_mixed, right < own or (right == own and name in ("subtract", "divide"))


def _needs_brackets(node: Apply) -> bool:
    return isinstance(node.operand, Binary) and not node.before.endswith("(")
