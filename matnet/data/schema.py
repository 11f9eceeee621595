"""A table with a role for each column: the user's choices, and guesses for the rest."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np

from matnet import limits
from matnet.data import checks, labels, roles, wording
from matnet.data.cells import Cells, Places, as_categories
from matnet.data.derived import Recipe
from matnet.data.outliers import find_outliers
from matnet.data.settings import DataSettings, Task
from matnet.data.source import Source
from matnet.data.table import Table, unnamed
from matnet.errors import UserError

Role = Literal["target", "input", "left out"]
Kind = Literal["number", "category", "date", "text"]


@dataclass(frozen=True)
class Column:
    name: str
    role: Role
    kind: Kind
    missing: int


@dataclass(frozen=True, eq=False)
class Schema:
    source: Source
    table: Table
    settings: DataSettings
    """Every choice spelled out, so that describing with them gives the same data set."""
    task: Task
    targets: tuple[str, ...]
    inputs: tuple[str, ...]
    left_out: dict[str, str]
    """Name → reason."""
    classes: tuple[str, ...] | None
    columns: tuple[Column, ...]
    notes: tuple[str, ...]
    tick_boxes: tuple[str, ...]
    """The columns in which a blank means no, and not that the value is unknown."""
    outliers: dict[str, tuple[float, ...]]
    """By column, the numbers that were taken as missing."""
    places: Places
    """Where in the table its rows are: those that have a target."""
    cells: dict[str, Cells]
    """Of those rows, with classes and categories as labels."""
    recipes: dict[str, Recipe]
    """How the derived columns are computed."""

    @property
    def rows(self) -> int:
        return len(self.places)

    @property
    def numbers(self) -> Places:
        """Each row's number in the file."""
        return self.table.numbers[self.places]

    @property
    def is_a_sample(self) -> bool:
        """False for raw numbers, a truth table or a handful of rows, which are learnt by heart."""
        inputs = [self.cells[name] for name in self.inputs]
        return not self.settings.raw and roles.guess_test_share(inputs) > 0

    @cached_property
    def is_right_or_wrong(self) -> bool:
        """Whether an answer is simply right or wrong, as with classes or raw targets of 0 and 1."""
        if not self.settings.raw:
            return bool(self.classes)
        return all(np.isin(self.cells[name].values, (0, 1)).all() for name in self.targets)

    @property
    def has_targets_from_0_to_1(self) -> bool:
        targets = np.array([self.table.cells[name].values for name in self.targets])
        return bool(targets.min() >= 0 and targets.max() <= 1)


def describe(source: Source, settings: DataSettings) -> Schema:
    """Give each column of the source its role."""
    table = source.table(settings)
    reading = table.settings
    names, raw = table.names, bool(settings.raw)
    recipes = source.builtin.recipes(table.cells, reading) if source.builtin else {}
    notes = [*table.notes, *_unused_settings(source, settings, reading)]
    if len(names) < 2:
        raise UserError(
            f"The table has only one column, {wording.quoted(names[0])}, and a network needs an "
            "input and a target. If the file has more columns, choose the separator."
        )

    chosen = roles.find_columns(settings.inputs or (), names, "an input")
    targets = _targets(source, table, settings, chosen)
    if not settings.target and not source.targets:
        notes.append(f"Took {wording.quoted(targets[0])} as the target.")
    categories = roles.find_columns(settings.categories or (), names, "a category")
    if raw:
        categories = ()
    elif settings.categories is None and not source.builtin:
        categories = roles.guess_categories([n for n in table.zero_padded if n not in targets])
        if categories:
            notes.append(f"Took {wording.names(categories)} as categories, for the leading zeros.")
    ticks = [] if raw or source.builtin or reading.edition == 1 else _tick_boxes(table, targets)

    cells = table.cells | {
        n: as_categories(table.cells[n], table.text[n]) for n in (*categories, *ticks)
    }
    # A built-in set has no slips, and raw numbers are taken as they are.
    treatment = settings.outliers or (None if source.builtin or raw else "missing")
    outliers = find_outliers(cells) if treatment == "missing" else {}
    notes[:0] = _take_as_missing(outliers, cells, table.numbers)
    has_target = ~np.any([cells[name].blank for name in targets], axis=0)
    places = np.flatnonzero(has_target)
    if not has_target.any():
        raise UserError(f"No row has a value for {wording.names(targets)}. Choose another target.")
    if not has_target.all():
        notes.append(f"Skipped {wording.rows(table.numbers[~has_target])}: no target.")
        cells = {name: column.take(places) for name, column in cells.items()}

    task = _task(source, settings, targets, cells)
    classes = None
    if task == "classification":
        name = targets[0]
        cells[name] = as_categories(table.cells[name], table.text[name]).take(places)
        classes = _classes(name, cells[name])
    for name in targets:
        checks.check_target(table, places, name, cells[name], task, raw)

    others = {name: column for name, column in cells.items() if name not in targets}
    reasons = {} if raw else _reasons_to_leave_out(others, task, table)
    reasons = {name: why for name, why in reasons.items() if name not in ticks}
    inputs = _inputs(others, chosen, reasons, recipes, targets)
    left_out = {name: reasons.get(name, "not chosen") for name in others if name not in inputs}
    checks.check_any_input(inputs, left_out)
    for name in inputs:
        checks.check_input(table, places, name, cells[name], raw)

    test_share = settings.test_share
    if test_share is None:
        test_share = 0.0 if raw else roles.guess_test_share([cells[name] for name in inputs])
    # With every derived input in use they go unnamed, so that `derived` alone decides them.
    plain = tuple(name for name in inputs if name not in recipes)
    spelled_out = {
        "target": targets,
        "task": task,
        "inputs": plain if plain and recipes.keys() <= set(inputs) else inputs,
        "categories": categories,
        "outliers": treatment,
        "raw": raw,
        "test_share": test_share,
        "split": settings.split or "grouped",
    }
    return Schema(
        source=source,
        table=table,
        settings=reading.model_copy(update=spelled_out),
        task=task,
        targets=targets,
        inputs=inputs,
        left_out=left_out,
        classes=classes,
        columns=tuple(_column(name, table, cells, targets, left_out) for name in names),
        notes=(*notes, *_notes_on_blanks(cells, inputs, ticks)),
        tick_boxes=tuple(ticks),
        outliers=outliers,
        places=places,
        cells=cells,
        recipes=recipes,
    )


def _tick_boxes(table: Table, targets: tuple[str, ...]) -> list[str]:
    return [
        n for n, column in table.cells.items() if n not in targets and roles.is_tick_box(column)
    ]


def _take_as_missing(
    outliers: dict[str, tuple[float, ...]], cells: dict[str, Cells], numbers: Places
) -> list[str]:
    """Blank them in `cells`, and return a note for each number."""
    columns: dict[float, list[str]] = {}
    for name, values in outliers.items():
        for value in values:
            columns.setdefault(value, []).append(name)
    notes = []
    for value, names in columns.items():
        found = [cells[name].values == value for name in names]
        cells |= {name: cells[name].blanked(rows) for name, rows in zip(names, found, strict=True)}
        notes.append(
            f"Took {value:.15g} as missing in {wording.names(names)} "
            f"({wording.rows(numbers[np.any(found, axis=0)])}): it lies far from all other "
            "values. If it is real, set outliers to keep."
        )
    return notes


def _unused_settings(source: Source, settings: DataSettings, reading: DataSettings) -> list[str]:
    unused = [
        name
        for name in ("header", "separator", "encoding", "noise", "derived")
        if getattr(settings, name) and getattr(reading, name) is None
    ]
    if settings.raw:
        asked = {"task": settings.task == "classification", "categories": settings.categories}
        unused += [name for name in asked if asked[name]]
    subject = "raw numbers" if settings.raw else wording.quoted(source.name)
    return [f"The setting {name} does not apply to {subject}." for name in unused]


def _targets(
    source: Source, table: Table, settings: DataSettings, inputs: tuple[str, ...]
) -> tuple[str, ...]:
    if settings.target:
        return roles.find_columns(settings.target, table.names, "the target")
    if source.targets:
        return source.targets
    free = {name: column for name, column in table.cells.items() if name not in inputs}
    if not free:
        raise UserError("Every column is an input, so none is left to predict. Choose a target.")
    return (roles.guess_target(free, bool(settings.raw)),)


def _task(
    source: Source, settings: DataSettings, targets: tuple[str, ...], cells: dict[str, Cells]
) -> Task:
    if settings.raw:
        return "regression"
    if len(targets) > 1:
        if settings.task == "classification":
            raise UserError(
                f"Classification takes one target, but {wording.names(targets)} are chosen. "
                "Keep one, or set the task to regression."
            )
        return "regression"
    if settings.task:
        return settings.task
    if source.builtin and targets == (source.builtin.target,):
        return source.builtin.task
    return roles.guess_task(targets[0], cells[targets[0]])


def _classes(name: str, column: Cells) -> tuple[str, ...]:
    if (count := column.count_distinct()) > limits.CATEGORIES:
        raise UserError(
            f"The target {wording.quoted(name)} has {count:,} different values, and the limit is "
            f"{limits.CATEGORIES} classes. Choose another target, or regression if it is a number."
        )
    return labels.sorted_labels(column.label_counts())


def _reasons_to_leave_out(cells: dict[str, Cells], task: Task, table: Table) -> dict[str, str]:
    reasons = {name: why for name in cells if (why := roles.why_useless(name, cells[name]))}
    first = table.names[0]
    if first in cells and first not in reasons and len(cells) - len(reasons) > 1:
        blank_name = table.header is not None and first == unnamed(0)
        if roles.is_row_number(first, table.cells[first], task, blank_name):
            reasons[first] = "a row number"
    # An image keeps its shape, even where its edge is always blank.
    useless = {name: why for name, why in reasons.items() if why != "constant"}
    kept = [column for name, column in cells.items() if name not in useless]
    return useless if roles.are_pixels(kept) else reasons


def _inputs(
    cells: dict[str, Cells],
    chosen: tuple[str, ...],
    reasons: dict[str, str],
    recipes: dict[str, Recipe],
    targets: tuple[str, ...],
) -> tuple[str, ...]:
    if both := [name for name in chosen if name in targets]:
        raise UserError(
            f"Column {wording.quoted(both[0])} cannot be both an input and the target. "
            "Take it out of the inputs."
        )
    derived = [name for name in recipes if name in cells]
    if not chosen:
        return tuple(name for name in cells if name not in reasons)
    return chosen if set(chosen) & set(derived) else (*chosen, *derived)


def _column(
    name: str,
    table: Table,
    cells: dict[str, Cells],
    targets: tuple[str, ...],
    left_out: dict[str, str],
) -> Column:
    role: Role = "target" if name in targets else "left out" if name in left_out else "input"
    kind: Kind = "number" if cells[name].kind == "number" else "date"
    if cells[name].kind == "label":
        kind = "text" if left_out.get(name) in ("free text", "an id") else "category"
    return Column(name, role, kind, int(table.cells[name].blank.sum()))


def _notes_on_blanks(
    cells: dict[str, Cells], inputs: tuple[str, ...], tick_boxes: list[str]
) -> Iterator[str]:
    if ticked := [name for name in inputs if name in tick_boxes]:
        yield f"Took {wording.names(ticked)} as tick boxes, in which a blank means no."
    counts = {name: int(cells[name].blank.sum()) for name in inputs if name not in ticked}
    if blank := {name: count for name, count in counts.items() if count}:
        total = wording.counted(sum(blank.values()), "missing cell")
        yield f"Filled {total} in {wording.names(blank)} with the training rows' average."
