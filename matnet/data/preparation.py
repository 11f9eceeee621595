"""How cells become a network's inputs, and its outputs become answers.

A preparation is plain data, saved with a run. Every number is scaled as
`(value - centre) / scale`.
"""

from collections.abc import Mapping
from typing import Annotated, Any, Literal, Self

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel, ConfigDict, Field, model_validator

from matnet import limits
from matnet.data.derived import Operation, derive
from matnet.data.labels import marked_numbers
from matnet.data.settings import ColumnType, Task
from matnet.data.table import Style
from matnet.expression import Array

_BLOCK_CELLS = 2**18
"""Columns turn into rows several times as fast in blocks that fit the processor's cache."""
_FEWEST_BLOCK_ROWS = 512
LEAST_SHARE = 1e-300
"""The lowest probability of any class, so that those of a row never add up to 0."""


class _Saved(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)


class Scaled(_Saved):
    name: str
    centre: float = 0.0
    scale: float = Field(1.0, gt=0)

    def scaled(self, values: Array) -> Array:
        return (values - self.centre) / self.scale


class NumberInput(Scaled):
    """One node. A date counts as its days since 1 January 1970."""

    kind: Literal["number", "date"] = "number"
    fill: float
    """What a blank counts as, before scaling."""
    style: Style = Style()
    missing: tuple[float, ...] = ()
    """The column's outliers, which count as blanks."""


class DerivedInput(Scaled):
    """One node: the product or the sine of columns as they are before scaling."""

    kind: Literal["derived"] = "derived"
    operation: Operation
    of: tuple[str, ...] = Field(min_length=1)


class CategoryInput(_Saved):
    """A 0/1 node per category. Of two categories only the second has a node."""

    kind: Literal["category"] = "category"
    name: str
    categories: tuple[str, ...] = Field(min_length=1, max_length=limits.CATEGORIES)
    fill: tuple[float, ...]
    """The nodes for a blank or an unseen category: their averages over the training rows."""

    @property
    def nodes(self) -> tuple[str, ...]:
        """The categories that have a node."""
        return self.categories[1:] if len(self.categories) == 2 else self.categories

    @property
    def is_tick_box(self) -> bool:
        """Its one node is 0 for a blank, which is then an answer and no missing value."""
        return self.fill == (0,) and len(self.categories) == 1 and self.categories != ("",)

    @model_validator(mode="after")
    def _one_fill_per_node(self) -> Self:
        if len(self.fill) != len(self.nodes):
            raise ValueError("fill must have one number per node")
        return self

    def encoded(self, places: NDArray[np.intp]) -> Array:
        """The nodes for each place among the categories. Place -1 takes the fill."""
        patterns = np.eye(len(self.categories))[:, -len(self.nodes) :]
        nodes: Array = np.vstack([patterns, self.fill])
        return nodes[places]


Input = Annotated[NumberInput | DerivedInput | CategoryInput, Field(discriminator="kind")]


class Preparation(_Saved):
    task: Task
    inputs: tuple[Input, ...] = Field(min_length=1)
    """In the order of the input nodes."""
    outputs: tuple[Scaled, ...] = Field(min_length=1)
    """One per output node. For classes, the value that is scaled is 1 for "this class", else 0."""
    targets: tuple[str, ...] = Field(min_length=1)
    classes: tuple[str, ...] | None = Field(None, min_length=2, max_length=limits.CATEGORIES)
    """With one output node, it stands for the second of two classes."""
    missing: tuple[str, ...] = ()
    """The user's own marks of a missing value."""
    target_type: ColumnType | None = None
    """The target's type, if the table had types, as a DataFrame does."""
    percent: Literal["shown", "fraction"] = "fraction"
    """How a workbook's percentages were read. Run files of format 1 do not say."""

    @model_validator(mode="after")
    def _is_consistent(self) -> Self:
        kinds = {each.name: each.kind for each in self.inputs}
        if len(kinds) < len(self.inputs):
            raise ValueError("no two inputs may have one name")
        sources = (name for each in self.inputs if each.kind == "derived" for name in each.of)
        if any(kinds.get(name, "number") != "number" for name in sources):
            raise ValueError("a derived input must be made of numbers")
        if (self.task == "classification") != (self.classes is not None):
            raise ValueError("classification has classes, and regression has none")
        if self.classes and len(self.targets) != 1:
            raise ValueError("classes belong to one target")
        count = len(self.classes or self.targets)
        if len(self.outputs) not in (count, 1 if self.classes and count == 2 else count):
            raise ValueError("there must be one output per class or target")
        return self

    @property
    def input_labels(self) -> tuple[str, ...]:
        found: list[str] = []
        for each in self.inputs:
            if isinstance(each, CategoryInput):
                found += [f"{each.name}: {category}" for category in each.nodes]
            else:
                found.append(each.name)
        return tuple(found)

    @property
    def has_tick_boxes(self) -> bool:
        """If so, even a row of nothing but blanks has an answer."""
        return any(each.kind == "category" and each.is_tick_box for each in self.inputs)

    @property
    def output_labels(self) -> tuple[str, ...]:
        return tuple(each.name for each in self.outputs)

    @property
    def columns(self) -> tuple[str, ...]:
        """The columns that `nodes` needs. Derived inputs are computed from them."""
        needed = (each.of if each.kind == "derived" else (each.name,) for each in self.inputs)
        return tuple(dict.fromkeys(name for names in needed for name in names))

    @property
    def column_inputs(self) -> tuple[NumberInput | CategoryInput, ...]:
        """How each of the `columns` is read. One that only feeds derived inputs has no average."""
        own = {each.name: each for each in self.inputs if not isinstance(each, DerivedInput)}
        return tuple(own.get(name) or NumberInput(name=name, fill=0) for name in self.columns)

    def missing_codes(self, column: NumberInput) -> list[float]:
        """The numbers that count as blanks in a column: its outliers, and the user's marks."""
        return [*column.missing, *marked_numbers(self.missing)]

    def nodes(self, values: Mapping[str, NDArray[Any]]) -> Array:
        """(rows, input nodes) for columns of numbers, or of places among the categories."""
        return self.biased_nodes(values)[:, :-1]

    @np.errstate(over="ignore")
    def biased_nodes(self, values: Mapping[str, NDArray[Any]]) -> Array:
        """The same, with the bias node's 1 at the end of each row."""
        rows, width = len(next(iter(values.values()))), len(self.input_labels)
        nodes = np.empty((rows, width + 1))
        nodes[:, -1] = 1
        step = max(_BLOCK_CELLS // width, _FEWEST_BLOCK_ROWS)
        for start in range(0, rows, step):
            block = slice(start, start + step)
            nodes[block, :-1] = np.vstack([_nodes(each, values, block) for each in self.inputs]).T
        return nodes

    def encode_targets(self, actual: NDArray[Any]) -> Array:
        """What the output nodes should be, for class indexes or numbers in their own units."""
        if self.classes:
            actual = np.eye(len(self.classes))[actual, -len(self.outputs) :]
        centres, scales = self.output_scaling()
        return np.ascontiguousarray((actual - centres) / scales, dtype=np.float64)

    def decode(self, outputs: Array) -> NDArray[Any]:
        """Class indexes (rows,), or numbers (rows, targets) in the targets' own units."""
        if self.classes and len(self.outputs) > 1:
            return np.asarray(outputs.argmax(axis=-1))
        values = self._unscaled(outputs)
        return (values[..., 0] > 0.5).astype(np.intp) if self.classes else values

    @np.errstate(over="ignore", invalid="ignore")
    def probabilities(self, outputs: Array) -> Array:
        """(rows, classes). Outputs that are no probabilities are cut off at 0 and add up to 1."""
        shares = self._unscaled(outputs)
        if len(self.outputs) == 1:
            shares = np.concatenate([1 - shares, shares], axis=-1)
        shares = np.maximum(shares, LEAST_SHARE)
        return np.asarray(shares / shares.sum(axis=-1, keepdims=True))

    @np.errstate(over="ignore")
    def _unscaled(self, outputs: Array) -> Array:
        centres, scales = self.output_scaling()
        return outputs * scales + centres

    def output_scaling(self) -> tuple[Array, Array]:
        centres, scales = np.array([(each.centre, each.scale) for each in self.outputs]).T
        return centres, scales


def _nodes(each: Input, values: Mapping[str, NDArray[Any]], rows: slice) -> Array:
    """One input's node, or its several nodes with a row each."""
    if isinstance(each, CategoryInput):
        return each.encoded(values[each.name][rows]).T
    if isinstance(each, DerivedInput):
        return each.scaled(derive(each.operation, [values[name][rows] for name in each.of]))
    return each.scaled(values[each.name][rows])
