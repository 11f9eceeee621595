"""Long tasks tell how far they have got, to whichever interface is watching."""

from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

Watcher = Callable[[str, float], object]
"""Takes the name of a task and the share of it that is done. It stops the task by raising."""
type Task[T] = Generator[float, None, T]
"""Work that can pause. It yields the share done after each slice, and returns its result."""

SLICE_SECONDS = 0.05

_watcher: ContextVar[Watcher] = ContextVar("watcher", default=lambda name, done: None)


@contextmanager
def watched_by(watcher: Watcher) -> Iterator[None]:
    token = _watcher.set(watcher)
    try:
        yield
    finally:
        _watcher.reset(token)


def tell(name: str, done: float) -> None:
    _watcher.get()(name, done)


def tracked[T](name: str, items: Iterable[T], count: int) -> Iterator[T]:
    """Yield the items, and report progress. `count` need only be about right."""
    for index, item in enumerate(items):
        tell(name, index / max(count, index + 1))
        yield item


def finish[T](name: str, task: Task[T]) -> T:
    """Run a task to its end. If the watcher stops it, it can still be finished later."""
    try:
        while True:
            tell(name, next(task))
    except StopIteration as end:
        result: T = end.value
        return result


def part[T](task: Task[T], before: float, share: float) -> Task[T]:
    """Run `task` as part of a larger one, whose progress goes from `before` up by `share`."""
    try:
        while True:
            yield before + share * next(task)
    except StopIteration as end:
        result: T = end.value
        return result
