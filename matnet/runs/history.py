"""Snapshots of any position of a run, by replaying from the nearest checkpoint."""

from bisect import bisect_left, bisect_right
from copy import deepcopy
from math import ceil, inf, prod
from threading import RLock
from time import monotonic
from typing import Any

import numpy as np

from matnet import limits
from matnet.engine.learner import Learner
from matnet.engine.network import flatten
from matnet.errors import UserError
from matnet.expression import Array
from matnet.progress import SLICE_SECONDS, Task
from matnet.runs.anchor import Anchor, are_alike
from matnet.runs.checkpoints import Checkpoints
from matnet.runs.curve import Curve, as_array
from matnet.runs.edits import Edit, WeightEdit, first_difference, rates_at
from matnet.runs.position import EPOCH, START, Position
from matnet.runs.recipe import Recipe, overflow_is_divergence
from matnet.runs.snapshot import Snapshot
from matnet.runs.training import Stop, StopRule, train_a_stretch


class History:
    """A run's past and future. One hidden learner is moved to whichever update is asked for."""

    def __init__(self, recipe: Recipe, curve: bool = False) -> None:
        self.recipe = recipe
        self.edits: tuple[Edit, ...] = ()
        self.lock = RLock()
        """Each method holds it. A caller holds it too, to keep edits out between two calls."""
        self._curve = Curve() if curve else None
        self._learner = Learner(recipe.network, recipe.method, recipe.rates, recipe.weights)
        self._checkpoints = Checkpoints(self._learner.state.nbytes)
        self._last_finite: int | None = None
        self._anchors: dict[int, Anchor] = {}
        self._shared: Anchor | None = None
        self._edit_updates: list[int] = []
        self._losses: list[tuple[float, float]] = []
        self._restore(0)

    def __getstate__(self) -> dict[str, Any]:
        """A lock cannot be pickled, and a learner's arrays would no longer share their memory."""
        return {name: x for name, x in vars(self).items() if name not in ("lock", "_learner")}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(vars(History(state["recipe"])) | state)
        self._restore(0)

    @property
    def update_limit(self) -> int:
        return limits.EPOCHS * self.recipe.schedule.per_epoch

    @property
    def curve(self) -> Array:
        """A row per epoch noted so far: the epoch, the training loss and the test loss."""
        with self.lock:
            return as_array(self._curve.points.values() if self._curve else ())

    @property
    def shared(self) -> Anchor | None:
        """The state that a link's sender had, unless an edit has led the run away from it."""
        anchor = self._shared
        return anchor if anchor and anchor.update in self._checkpoints.anchors else None

    def at(self, position: Position, bookmark: bool = True) -> Snapshot:
        """The run at this position, or at its end if it diverges before.

        With a `bookmark`, it is quick to come back here.
        """
        with self.lock:
            self._seek(position.update)
            update, state = self._learner.updates, self._learner.state
            state = self._checkpoints.bookmark(update, state) if bookmark else state.copy()
            if bookmark and position.step == EPOCH:
                self._advance(update + 1)  # For this epoch's point on the curve.
            points = tuple(self._curve.points.values()) if self._curve else ()
            if update != self._last_finite:
                found = Snapshot(self.recipe, position, state, False, self.edits, points)
                is_begun = position.step != START
                if not is_begun or self.recipe.is_finite(flatten(found.record.new_weights)):
                    return found
                self._last_finite = update
            return Snapshot(self.recipe, Position(update), state, True, self.edits, points)

    def approach(self, update: int, seconds: float) -> float | None:
        """Replay towards `update` for a while. Returns the share done, or None once it is there."""
        with self.lock:
            if self._seek(update, monotonic() + seconds):
                return None
            # Another reader may move the learner before the next slice.
            self._checkpoints.bookmark(self._learner.updates, self._learner.state)
            return self._learner.updates / update

    def replay(self, position: Position) -> Task[Snapshot]:
        """Like `at`, in slices."""
        while (done := self.approach(position.update, SLICE_SECONDS)) is not None:
            yield done
        return self.at(position)

    def train(
        self, start: int, rule: StopRule, seconds: float = inf, until: float = inf
    ) -> tuple[int, Stop | None]:
        """Go on from update number `start`, until the rule holds, `seconds` pass or `until`.

        Returns the number of updates done by then, and what stopped them, if the rule did.
        """
        learner, per_epoch = self._learner, self.recipe.schedule.per_epoch
        with self.lock:
            self._seek(start)
            deadline = monotonic() + seconds
            while (at := learner.updates) != self._last_finite:
                epochs, done = divmod(at, per_epoch)
                loss = self.recipe.cost(learner.weights) if rule.max_error and not done else inf
                if rule.verdict(epochs, loss):
                    break
                if at >= until or monotonic() > deadline:
                    return at, None
                next_look = epochs + 1 if rule.max_error else rule.epochs
                self._advance(int(min(until, next_look * per_epoch)), deadline)
            return at, self.at(Position(at), bookmark=False).stop(rule)

    def losses(self, epochs: int) -> Array:
        """The training and test loss after 0 to `epochs` epochs. A replay measures each once."""
        with self.lock:
            if missing := range(len(self._losses), epochs + 1):
                twin = self.copy(curve=False)
                for epoch in missing:
                    twin._seek(epoch * self.recipe.schedule.per_epoch)
                    self._losses.append(twin._measure())
            return np.array(self._losses[: epochs + 1])

    def keep_curve(self, update: int) -> None:
        """Note the curve from now on. If it was not noted so far, replay up to `update` for it."""
        with self.lock:
            if self._curve is None:
                self._curve = Curve()
                self._restore(0)
                self._advance(update)

    def checkpoint_before(self, update: int) -> tuple[int, Array] | None:
        """The latest state that is known without training, and its number of updates."""
        with self.lock:
            return self._checkpoints.nearest(update)

    def copy(self, curve: bool = True) -> History:
        """A copy for long replays, which leave this history's learner and curve alone."""
        twin = History(self.recipe)
        with self.lock:
            twin._replace_edits(self.edits, 0)
            twin._curve = deepcopy(self._curve) if curve else None
            twin._checkpoints = self._checkpoints.copy()
            twin._anchors, twin._shared = dict(self._anchors), self._shared
        twin._restore(0)
        return twin

    def append(self, edit: Edit) -> None:
        """Add an edit, in place of all later ones."""
        with self.lock:
            self._seek(edit.update)
            earlier = (kept for kept in self.edits if kept.update <= edit.update)
            self._replace_edits((*earlier, edit), edit.update)
            self._arrive()
            self._checkpoints.bookmark(self._learner.updates, self._learner.state)

    def rewrite(self, edits: tuple[Edit, ...]) -> None:
        """Replace the edits. What came before the first difference stays."""
        with self.lock:
            if (since := first_difference(self.edits, edits)) is not None:
                self._replace_edits(edits, since)
                if self._learner.updates >= since:
                    self._restore(since)

    def restore_curve(self, points: Array) -> None:
        with self.lock:
            if self._curve:
                self._curve.restore(points)

    def resume(self, update: int, state: Array, shared: bool = False) -> None:
        """Pass through a state that was stored at `update`. A `shared` one may be another CPU's."""
        shape = self._learner.state.shape
        fits = 0 <= update <= self.update_limit and state.size == prod(shape)
        if not fits or np.isnan(state).any() or not self.recipe.is_finite(state.reshape(shape)[0]):
            raise UserError("The stored weights do not fit this network: it has been altered.")
        with self.lock:
            anchor = self._anchors[update] = Anchor(update, state.reshape(shape).copy(), self.edits)
            self._checkpoints.forget_from(update)
            self._losses.clear()
            self._checkpoints.anchors[update] = anchor.state
            if shared:
                self._shared = anchor
            self._restore(update)

    def replay_into(self, update: int, seconds: float = inf) -> float | None:
        """Like `approach`, but by training into a stored state, which tells if the two agree."""
        with self.lock:
            done = self.approach(update - 1, seconds)
            return self.approach(update, inf) if done is None else done

    def _seek(self, update: int, deadline: float = inf) -> bool:
        """Go to `update`, or to the last finite one before it. False if time ran out first."""
        if self._last_finite is not None:
            update = min(update, self._last_finite)
        at = self._learner.updates
        if update < at or update - at > self._checkpoints.stride:
            nearest = self._checkpoints.nearest(update)
            if update < at or (nearest and nearest[0] > at):
                self._restore(update)
        return self._advance(update, deadline)

    @overflow_is_divergence
    def _advance(self, update: int, deadline: float = inf) -> bool:
        """Like `_seek`, but only forward, and through every update."""
        learner, recipe = self._learner, self.recipe
        while (at := learner.updates) < update and at != self._last_finite:
            next_edit = self._edit_updates[bisect_right(self._edit_updates, at) :][:1]
            due = min(update, self._checkpoints.next_after(at), *next_edit)
            try:
                train_a_stretch(learner, recipe.schedule, recipe.batches, due)
                if learner.updates in self._checkpoints.anchors:
                    self._compare_with(self._anchors[learner.updates])
                if not self._arrive():
                    self._end_between(at, learner.updates)
                elif learner.updates < update and monotonic() > deadline:
                    return False
            except KeyboardInterrupt:
                self._restore(at)  # An update may be half made.
                raise
        return True

    def _compare_with(self, anchor: Anchor) -> None:
        self._apply_edits()
        replayed = self._learner.weights.copy()
        self._learner.state[...] = anchor.state
        self._apply_edits()
        anchor.reached = are_alike(replayed, self._learner.weights)

    def _replace_edits(self, edits: tuple[Edit, ...], since: int) -> None:
        holding = (anchor for anchor in self._anchors.values() if anchor.holds_under(edits))
        self._checkpoints.anchors = {anchor.update: anchor.state for anchor in holding}
        self._checkpoints.forget_from(since)
        self.edits, self._edit_updates = edits, [edit.update for edit in edits]
        self._last_finite = None
        epoch = ceil(since / self.recipe.schedule.per_epoch)
        del self._losses[epoch:]
        if self._curve:
            self._curve.forget_from(epoch)

    def _apply_edits(self) -> None:
        learner, at = self._learner, self._learner.updates
        first, last = bisect_left(self._edit_updates, at), bisect_right(self._edit_updates, at)
        if first < last:
            learner.rates = rates_at(at, self.recipe.rates, self.edits)
            matrices = learner.network.matrices(learner.weights)
            for edit in self.edits[first:last]:
                if isinstance(edit, WeightEdit):
                    matrices[edit.matrix][edit.row, edit.column] = edit.value

    def _arrive(self) -> bool:
        """Do what is due at the learner's update. False if its loss is not finite."""
        learner, recipe, at = self._learner, self.recipe, self._learner.updates
        if at in self._checkpoints.anchors:
            learner.state[...] = self._checkpoints.anchors[at]
        self._apply_edits()
        if not recipe.is_finite(learner.weights):
            return False

        self._checkpoints.visit(at, learner.state)
        epoch, done = divmod(at, recipe.schedule.per_epoch)
        if self._curve and not done and self._curve.lacks(epoch):
            self._curve.add(epoch, *self._measure())
        return True

    def _measure(self) -> tuple[float, float]:
        weights = self._learner.weights
        return self.recipe.cost(weights), self.recipe.cost(weights, test=True)

    def _restore(self, update: int) -> None:
        """Go back to the latest known state that is not after `update`."""
        learner = self._learner
        if nearest := self._checkpoints.nearest(update):
            learner.updates, learner.state[...] = nearest
        else:
            learner.updates, learner.state[...] = 0, 0
            learner.weights[...] = self.recipe.weights
        learner.rates = rates_at(learner.updates, self.recipe.rates, self.edits)
        if not self._arrive():
            raise UserError(
                "The loss is too large to compute before training starts. "
                "Use smaller starting weights, or scaled data."
            )

    def _end_between(self, finite: int, infinite: int) -> None:
        """Find the last update whose loss is finite, by going over the stretch one at a time."""
        self._restore(finite)
        self._advance(finite)
        if infinite == finite + 1:
            self._last_finite = finite
            return
        for update in range(finite + 1, infinite + 1):
            self._advance(update)
