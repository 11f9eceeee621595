"""Saved states to replay from. They thin out as a run grows, so that memory is bounded."""

from copy import copy

from matnet import limits
from matnet.expression import Array

_FINEST_STRIDE = 64
_FEWEST_RECENT, _MOST_RECENT = 2, 6
_WORKING = 2
"""The live state and the learner's buffers each weigh about as much as a checkpoint."""


class Checkpoints:
    """States by the number of updates done: evenly spaced ones, and the latest bookmarks."""

    def __init__(self, state_bytes: int) -> None:
        affordable = max(limits.FEWEST_CHECKPOINTS, limits.in_force.checkpoint_bytes // state_bytes)
        self._bookmarks = min(max(affordable // 4, _FEWEST_RECENT), _MOST_RECENT)
        self.capacity = min(affordable - self._bookmarks - _WORKING, limits.MOST_CHECKPOINTS)
        self.stride = _FINEST_STRIDE
        self._spaced: dict[int, Array] = {}
        self._recent: dict[int, Array] = {}
        self.anchors: dict[int, Array] = {}
        """States that were stored elsewhere, which a replay here might not reach exactly."""

    def copy(self) -> Checkpoints:
        """The states themselves never change, so the two share them."""
        twin = copy(self)
        twin._spaced, twin._recent = dict(self._spaced), dict(self._recent)
        twin.anchors = dict(self.anchors)
        return twin

    def next_after(self, update: int) -> int:
        """Where `visit` must next be called."""
        spaced = update + self.stride - update % self.stride
        return min([spaced, *(at for at in self.anchors if at > update)])

    def visit(self, update: int, state: Array) -> None:
        """Keep the state if one is due here."""
        if update % self.stride or update in self._spaced:
            return
        while len(self._spaced) >= max(self.capacity - len(self.anchors), 2):
            self.stride *= 2
            self._spaced = {at: kept for at, kept in self._spaced.items() if at % self.stride == 0}
        if update % self.stride == 0:
            self._spaced[update] = state.copy()

    def bookmark(self, update: int, state: Array) -> Array:
        """Keep a copy of a state that is likely to be wanted again soon, and return that."""
        if update not in self._recent:
            if len(self._recent) == self._bookmarks:
                del self._recent[next(iter(self._recent))]
            self._recent[update] = state.copy()
        return self._recent[update]

    def nearest(self, update: int) -> tuple[int, Array] | None:
        """The latest state that is not after `update`."""
        states = self._spaced | self._recent | self.anchors
        at = max((at for at in states if at <= update), default=None)
        return None if at is None else (at, states[at])

    def forget_from(self, update: int) -> None:
        """The anchors stay: only the history knows whether an edit has outdated them."""
        for states in (self._spaced, self._recent):
            for at in [at for at in states if at >= update]:
                del states[at]
        while self.stride > _FINEST_STRIDE and 2 * update < self.stride * self.capacity:
            self.stride //= 2
