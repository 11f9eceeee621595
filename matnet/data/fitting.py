"""Fit a preparation to the training rows."""

import math

import numpy as np

from matnet.data import labels, roles
from matnet.data.cells import Cells, Mask
from matnet.data.preparation import (
    CategoryInput,
    DerivedInput,
    Input,
    NumberInput,
    Preparation,
    Scaled,
)
from matnet.data.schema import Schema
from matnet.data.table import Style
from matnet.expression import Array

OutputRange = tuple[float, float] | None

_MARGIN = 0.1
"""The share of an output's range kept free at each end, which it reaches only in the limit."""


def fit(
    schema: Schema, train: Mask, output_range: OutputRange, one_output_per_class: bool
) -> Preparation:
    inputs = {name: schema.cells[name].take(train) for name in schema.inputs}
    shared = None
    if schema.settings.raw:
        shared = 1.0
    elif roles.are_pixels(inputs.values()):
        shared = float(np.nanmax([np.fmax.reduce(each.values) for each in inputs.values()]))
    if schema.classes:
        outputs = _class_outputs(schema, schema.classes, output_range, one_output_per_class)
    elif schema.settings.raw:
        outputs = [Scaled(name=name) for name in schema.targets]
    else:
        outputs = [
            _number_output(name, schema.cells[name].values[train], output_range)
            for name in schema.targets
        ]
    types = dict(zip(schema.table.names, schema.settings.types or (), strict=False))
    return Preparation(
        task=schema.task,
        inputs=tuple(_input(schema, name, column, shared) for name, column in inputs.items()),
        outputs=tuple(outputs),
        targets=schema.targets,
        classes=schema.classes,
        missing=schema.settings.missing or (),
        target_type=types.get(schema.targets[0]),
        percent=schema.settings.percent or "shown",
    )


def _input(schema: Schema, name: str, column: Cells, shared_scale: float | None) -> Input:
    if name in schema.tick_boxes:
        return CategoryInput(
            name=name, categories=tuple(schema.cells[name].label_counts()) or ("",), fill=(0,)
        )
    if column.kind == "label":
        counts = column.label_counts() or {"": 0}  # It can be blank in every training row.
        categories, total = labels.sorted_labels(counts), sum(counts.values()) or 1
        shares = [counts[category] / total for category in categories]
        fill = shares[1:] if len(categories) == 2 else shares
        return CategoryInput(name=name, categories=categories, fill=tuple(fill))

    values = column.present
    mean, spread = _mean_and_spread(values)
    centre, scale = mean, spread
    if shared_scale or _is_binary(values):
        centre, scale = 0.0, shared_scale or 1.0
    if name in schema.recipes:
        operation, of = schema.recipes[name]
        return DerivedInput(name=name, centre=centre, scale=scale, operation=operation, of=of)
    return NumberInput(
        name=name,
        kind=column.kind,
        centre=centre,
        scale=scale,
        fill=mean,
        style=schema.table.styles.get(name, Style()),
        missing=schema.outliers.get(name, ()),
    )


def _class_outputs(
    schema: Schema, classes: tuple[str, ...], output_range: OutputRange, one_per_class: bool
) -> list[Scaled]:
    low, high = output_range if output_range and math.isfinite(sum(output_range)) else (0, 1)
    names = classes
    if len(classes) == 2 and not one_per_class:
        names = schema.targets if classes == ("0", "1") else classes[1:]
    return [_onto(name, (0, 1), (low, high)) for name in names]


def _number_output(name: str, values: Array, output_range: OutputRange) -> Scaled:
    low, high = output_range or (-math.inf, math.inf)
    if _is_binary(values) and low <= 0 and high >= 1:
        return Scaled(name=name)
    if output_range is None:
        centre, scale = _mean_and_spread(values)
        return Scaled(name=name, centre=centre, scale=scale)
    high = min(high, low + 2)
    margin = _MARGIN * (high - low)
    return _onto(name, (float(values.min()), float(values.max())), (low + margin, high - margin))


def _onto(name: str, given: tuple[float, float], wanted: tuple[float, float]) -> Scaled:
    """The scaling that takes one interval onto another."""
    scale = (given[1] - given[0]) / (wanted[1] - wanted[0]) or 1.0
    return Scaled(name=name, centre=given[0] - wanted[0] * scale, scale=scale)


def _is_binary(values: Array) -> bool:
    return bool(((values == 0) | (values == 1)).all())


def _mean_and_spread(values: Array) -> tuple[float, float]:
    """A spread that is only rounding error counts as 1, so that scaling does not magnify it."""
    if not len(values):
        return 0.0, 1.0
    mean, spread = float(values.mean()), float(values.std())
    return mean, spread if spread > 1e-14 * abs(mean) else 1.0
