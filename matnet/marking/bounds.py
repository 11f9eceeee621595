"""Interval arithmetic: the range of a tree's value when its quantities are rounded."""

from collections.abc import Callable
from dataclasses import replace
from functools import reduce
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from matnet.expression import (
    DOT,
    MATMUL,
    OUTER,
    Apply,
    Array,
    Binary,
    Expression,
    Quantity,
    Stored,
    Total,
    Transposed,
    WithBias,
    WithoutBias,
    evaluate,
    shape,
)

NOISE = 1e-12
"""Numbers that differ by less than this are the same on paper."""


class Bounds(NamedTuple):
    low: Array
    high: Array

    @classmethod
    def at(cls, values: Array) -> Bounds:
        return cls(values, values)

    def meets(self, other: Bounds) -> NDArray[np.bool_]:
        """Where the two overlap, the computer's own rounding aside."""
        noise = NOISE * (1 + abs(other.low))
        return (self.low - noise <= other.high) & (other.low <= self.high + noise)

    def including(self, other: Bounds) -> Bounds:
        return Bounds(np.minimum(self.low, other.low), np.maximum(self.high, other.high))

    def only(self, cells: NDArray[np.bool_]) -> Bounds:
        """These bounds in some cells, and unknown in the rest."""
        return Bounds(*np.where(cells, self, np.nan))

    def rounded(self, decimals: Array) -> Bounds:
        """Wide enough for rounding to so many decimals, or to more. A round number stays exact."""
        scales = 10.0 ** (decimals + np.arange(4).reshape(-1, 1, 1))
        # A tie may be rounded either way.
        lows = np.ceil(np.round(self.low * scales, 6) - 0.5) / scales
        highs = np.floor(np.round(self.high * scales, 6) + 0.5) / scales
        return self.including(Bounds(lows.min(axis=0), highs.max(axis=0)))

    def cut_off(self, decimals: Array) -> Bounds:
        """Wide enough for dropping the digits after so many decimals."""
        scaled = np.round(np.array(self) * 10**decimals, 6)
        return self.including(Bounds(*np.trunc(scaled) / 10**decimals))

    def otherwise(self, other: Bounds) -> Bounds:
        """These bounds, and the other's where these are unknown."""
        return Bounds(*np.where(np.isnan(np.array(self)), other, self))


def bounds(node: Expression, leaf: Callable[[Quantity], Bounds]) -> Bounds:
    """`evaluate` for intervals. The arithmetic is still each node's own."""
    match node:
        case Quantity():
            return leaf(node)
        case Binary(operator, left, right):
            first, second = bounds(left, leaf), bounds(right, leaf)
            if operator in (MATMUL, DOT, OUTER):
                return _product(operator.compute, first, second)
            return _hull([operator.compute(x, y) for x in first for y in second])
        case Apply() | Total() | Transposed() | WithBias() | WithoutBias():
            low, high = bounds(node.operand, leaf)
            # Each of these is monotonic on either side of zero.
            points = (_fixed(node.operand, x) for x in (low, high, np.clip(0, low, high)))
            return _hull([evaluate(replace(node, operand=point), None) for point in points])
    return _hull([evaluate(node, None)])


def _product(multiply: Callable[[Array, Array], Array], first: Bounds, second: Bounds) -> Bounds:
    (x, dx), (y, dy) = (((low + high) / 2, (high - low) / 2) for low, high in (first, second))
    middle, radius = multiply(x, y), multiply(abs(x) + dx, dy) + multiply(dx, abs(y))
    return Bounds(middle - radius, middle + radius)


def _hull(values: list[Array]) -> Bounds:
    return Bounds(reduce(np.minimum, values), reduce(np.maximum, values))


def _fixed(like: Expression, values: Array) -> Quantity:
    rows, columns = shape(like)
    axes = rows.axis if rows else None, columns.axis if columns else None
    return Quantity("", Stored("", axes, lambda _: values), rows, columns)
