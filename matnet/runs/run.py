"""A run, as Python, the command line and the pages all use it: a position in a history."""

# Without this, `inspect.signature` fails on the types that are imported only for mypy.
from __future__ import annotations

from collections.abc import Iterable
from dataclasses import asdict, dataclass, replace
from math import inf
from time import monotonic
from typing import TYPE_CHECKING, Any

from numpy.typing import ArrayLike
from pydantic import ValidationError

from matnet import limits
from matnet.data import Data, load
from matnet.engine.network import flatten
from matnet.engine.optimizers import Rates
from matnet.engine.record import Record
from matnet.errors import UserError
from matnet.expression import Array
from matnet.progress import SLICE_SECONDS, Task
from matnet.runs.edits import Edit, RateEdit, WeightEdit, rates_at
from matnet.runs.history import History
from matnet.runs.position import COST, Position
from matnet.runs.recipe import make_recipe, rates_of
from matnet.runs.setup import RATE_SETTINGS, STOP_SETTINGS, CompleteSetup, Setup
from matnet.runs.snapshot import Snapshot
from matnet.runs.training import DIVERGED, Stop, StopRule

if TYPE_CHECKING:
    import pandas as pd

    from matnet.notebook.widget import StageWidget


@dataclass(frozen=True)
class _Undo:
    """What a run had before an edit at `update`."""

    edits: tuple[Edit, ...]
    update: int
    curve: Array
    """From that update on."""


class Run:
    """A network, its data and its place in training.

    `data` is a built-in's name, a path or a DataFrame, or the inputs that go with the answers `y`.
    `settings` are the fields of `Setup`. With `curve`, the loss is noted during training for the
    stage to draw, at the cost of a pass over the data in each epoch.
    """

    def __init__(
        self, data: Data, y: ArrayLike | None = None, *, curve: bool = False, **settings: Any
    ) -> None:
        chosen = Setup.parse(settings)
        self.source = load(data, y)
        recipe = make_recipe(self.source, chosen)
        self.dataset = recipe.dataset
        self.network = recipe.network
        self.method = recipe.method
        self.per_epoch = recipe.schedule.per_epoch
        self.timeline = History(recipe, curve)
        self.position = Position()
        self._undo: list[_Undo] = []

    def __repr__(self) -> str:
        return f"<Run of a {self.network.title} network on {self.source.name}, epoch {self.epochs}>"

    def _repr_html_(self) -> str:
        from matnet.notebook.summaries import run_html

        return run_html(self)

    @property
    def setup(self) -> CompleteSetup:
        """The settings at the start, with every default filled in."""
        return self.timeline.recipe.setup

    @property
    def snapshot(self) -> Snapshot:
        return self.timeline.at(self.position)

    @property
    def updates(self) -> int:
        return self.position.updates_done

    @property
    def epochs(self) -> int:
        """Epochs completed."""
        return self.updates // self.per_epoch

    @property
    def weights(self) -> list[Array]:
        """A copy of each matrix, lowest first: with one hidden layer, V and W."""
        return self.snapshot.weights

    @property
    def loss(self) -> float:
        """The cost of the present weights over all training rows, without penalties."""
        return self.snapshot.loss

    @property
    def history(self) -> pd.DataFrame:
        """`train_loss`, and `test_loss` if rows are held out, for each epoch from 0 to this one."""
        import pandas as pd

        losses = pd.DataFrame(
            self.timeline.losses(self.epochs), columns=["train_loss", "test_loss"]
        )
        return losses.rename_axis("epoch").iloc[:, : 2 if len(self.dataset.test) else 1]

    @property
    def rates(self) -> Rates:
        """Those of the next update."""
        return rates_at(self.updates, self.timeline.recipe.rates, self.edits)

    @property
    def edits(self) -> tuple[Edit, ...]:
        return self.timeline.edits

    @property
    def can_undo(self) -> bool:
        return bool(self._undo)

    def show(self, notation: str = "christensen") -> StageWidget:
        """The live stage, as the last line of a notebook's cell. It needs anywidget."""
        from matnet.notebook.widget import StageWidget

        return StageWidget(self, notation)

    def train(self, *, seconds: float = inf) -> Stop | None:
        """Train to the stop rule and say what stopped it. None if `seconds` pass before that.

        It goes in slices, so that an interrupt keeps what was trained.
        """
        rule, deadline = StopRule.of(self.setup), monotonic() + seconds
        with self.timeline.lock:  # A notebook's stage may ask for frames from another thread.
            while True:
                updates, stop = self.timeline.train(self.updates, rule, min(seconds, SLICE_SECONDS))
                self.position = Position(updates)
                if stop or (seconds := deadline - monotonic()) <= 0:
                    return stop

    def training(self) -> Task[Stop]:
        """Like `train`, in slices."""
        while not (stop := self.train(seconds=SLICE_SECONDS)):
            yield self.updates / (self.setup.epochs * self.per_epoch)
        return stop

    def peek(self) -> Record:
        """All that the next update will compute, without making it."""
        return self.timeline.at(Position(self.updates)).record

    def step(self) -> Record:
        """Make one update, and return all that it computed."""
        with self.timeline.lock:
            snapshot = self.timeline.at(Position(self.updates, COST))
            if snapshot.overflows:
                raise UserError(DIVERGED)
            self.position = Position(self.updates + 1)
        return snapshot.record

    def seek(self, update: int) -> None:
        """Go back or forward to where `update` updates are done, or to where the run diverges."""
        if update < 0:
            raise UserError(f"There is no update {update}: a run starts at 0.")
        with self.timeline.lock:
            self.position = self.timeline.at(Position(update)).position

    def change(self, **settings: Any) -> None:
        """Change rates from here on, or the stop rule. The later part of the run is replaced."""
        current = self.setup.model_copy(update=asdict(self.rates))
        settings = {name: value for name, value in settings.items() if value is not None}
        changed = current.replace(**settings)
        if fixed := [name for name in settings if name not in RATE_SETTINGS + STOP_SETTINGS]:
            raise UserError(f"{fixed[0]} cannot change in the middle of a run. Start a new run.")
        rates_of(changed)
        for name in RATE_SETTINGS:
            if (value := getattr(changed, name)) != getattr(current, name):
                self._edit(RateEdit(update=self.updates, setting=name, value=value))
        if stops := {name: getattr(changed, name) for name in STOP_SETTINGS if name in settings}:
            recipe = self.timeline.recipe
            chosen, setup = recipe.chosen.replace(**stops), recipe.setup.replace(**stops)
            self.timeline.recipe = replace(recipe, chosen=chosen, setup=setup)

    def set_weight(self, matrix: int, row: int, column: int, value: float) -> None:
        """Set `weights[matrix][row, column]` here. The later part of the run is replaced."""
        try:
            edit = WeightEdit(
                update=self.updates, matrix=matrix, row=row, column=column, value=value
            )
        except ValidationError:
            raise UserError("A weight needs indexes from 0 and a finite number.") from None
        self._check(edit)
        weights = self.timeline.at(Position(self.updates), bookmark=False).weights
        weights[matrix][row, column] = edit.value
        if not self.timeline.recipe.is_finite(flatten(weights)):
            raise UserError(f"A weight of {edit.value:g} makes the loss too large to compute.")
        self._edit(edit)
        if self.updates > self.position.update:
            # An update's last step shows the weights that it left, and the edit follows that.
            self.position = Position(self.updates)

    def undo(self) -> int | None:
        """Take back the latest edit, go to the update at which it was made, and return it."""
        if not self._undo:
            return None
        before = self._undo.pop()
        self.timeline.rewrite(before.edits)
        self.timeline.restore_curve(before.curve)
        self.position = Position(before.update)
        return before.update

    def restart(self) -> None:
        """Go to the start. If it had other rates, the present ones replace all rate edits."""
        first = asdict(rates_at(0, self.timeline.recipe.rates, self.edits))
        if changed := {name: x for name, x in asdict(self.rates).items() if x != first[name]}:
            added = (RateEdit(update=0, setting=name, value=x) for name, x in changed.items())
            kept = (e for e in self.edits if isinstance(e, WeightEdit) or not e.update)
            self._note_for_undo(0)
            self.timeline.rewrite(tuple(sorted([*kept, *added], key=lambda edit: edit.update)))
        self.position = Position()

    def restore_edits(self, edits: Iterable[Edit]) -> None:
        """Take over the edits of a stored run."""
        ordered = tuple(sorted(edits, key=lambda edit: edit.update))
        if len(ordered) > limits.EDITS:
            raise UserError(f"A run holds at most {limits.EDITS:,} edits.")
        for edit in ordered:
            self._check(edit)
        self.timeline.rewrite(ordered)
        no_curve = self.timeline.curve[:0]
        self._undo = [_Undo(ordered[:n], edit.update, no_curve) for n, edit in enumerate(ordered)]

    def _edit(self, edit: Edit) -> None:
        if sum(kept.update <= edit.update for kept in self.edits) >= limits.EDITS:
            raise UserError(f"A run holds at most {limits.EDITS:,} edits. Start a new run.")
        self._note_for_undo(edit.update)
        self.timeline.append(edit)

    def _note_for_undo(self, update: int) -> None:
        points = self.timeline.curve
        later = points[points[:, 0] * self.per_epoch >= update]
        self._undo = [*self._undo[-limits.EDITS :], _Undo(self.edits, update, later)]

    def _check(self, edit: Edit) -> None:
        if edit.update > self.timeline.update_limit:
            raise UserError(f"An edit lies past the limit of {limits.EPOCHS:,} epochs.")
        if isinstance(edit, RateEdit):
            if edit.setting not in RATE_SETTINGS:
                raise UserError(f'"{edit.setting[:60]}" cannot change in the middle of a run.')
            rates_of(self.setup.replace(**{edit.setting: edit.value}))
            return
        shapes = self.network.shapes
        rows, columns = shapes[edit.matrix] if edit.matrix < len(shapes) else (0, 0)
        if edit.row >= rows or edit.column >= columns:
            raise UserError(
                f"Matrix {edit.matrix} has no weight at row {edit.row}, column {edit.column}. "
                f"The matrices are {shapes}, and indexes start at 0."
            )
        if not self.network.matrices(self.network.present)[edit.matrix][edit.row, edit.column]:
            raise UserError(
                f"Matrix {edit.matrix} has no connection at row {edit.row}, column {edit.column}, "
                "so there is no weight to set. Start a new run that has it."
            )
