"""Reading a table tells how far it has got, to whichever interface is watching."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

T = TypeVar("T")
Watcher = Callable[[str, float], object]
"""Takes the name of a task and the share of it that is done. It stops the task by raising."""

_watcher: ContextVar[Watcher] = ContextVar("watcher", default=lambda task, done: None)


@contextmanager
def watched_by(watcher: Watcher) -> Iterator[None]:
    token = _watcher.set(watcher)
    try:
        yield
    finally:
        _watcher.reset(token)


def tracked(task: str, items: Iterable[T], count: int) -> Iterator[T]:
    """The items. `count` need only be about right."""
    watcher = _watcher.get()
    for index, item in enumerate(items):
        watcher(task, index / max(count, index + 1))
        yield item
