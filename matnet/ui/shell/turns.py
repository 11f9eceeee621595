"""Viewers take turns at the processor, and each gets a budget that suits their number."""

from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from threading import Lock
from time import monotonic

from matnet.stage.speeds import Budget

_ACTIVE_SECONDS = 2.0
_LONGEST_WAIT = 0.4
_FRAMES_FOR_ALL = 500
"""How many frames a second one process makes for all its viewers together."""


class Turns:
    """Threads that run NumPy side by side mostly wait for each other, so they go one at a time."""

    def __init__(self) -> None:
        self._lock = Lock()
        self._seen: dict[Hashable, float] = {}

    @contextmanager
    def take(self, viewer: Hashable) -> Iterator[Budget]:
        # One step of a huge network can outlast any budget. Nobody waits for the end of it.
        mine = self._lock.acquire(timeout=_LONGEST_WAIT)
        try:
            now = monotonic()
            recent = {who: at for who, at in self._seen.items() if now - at < _ACTIVE_SECONDS}
            self._seen = recent | {viewer: now}
            viewers = len(self._seen)
            rate = next((r for r in (60, 30, 20, 15, 12) if r * viewers <= _FRAMES_FOR_ALL), 10)
            yield Budget(max(Budget.seconds / viewers, 0.025), rate)
        finally:
            if mine:
                self._lock.release()
