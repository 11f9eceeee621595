"""A progress bar on standard error, for a terminal only. Ctrl-C stops the work."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import TypeVar

from tqdm import tqdm

from matnet.progress import Watcher, watched_by
from matnet.runs.work import Work, finish

T = TypeVar("T")


def with_progress(task: str, work: Work[T]) -> T:
    with _bar() as watcher:
        return finish(work, partial(watcher, task))


@contextmanager
def reading() -> Iterator[None]:
    """Show the progress of any table that is read in this block."""
    with _bar() as watcher, watched_by(watcher):
        yield


@contextmanager
def _bar() -> Iterator[Watcher]:
    form = "{l_bar}{bar}| {elapsed}"
    with tqdm(total=1, bar_format=form, disable=None, leave=False, delay=0.5, miniters=0) as bar:

        def watcher(task: str, done: float) -> None:
            if not bar.disable:
                bar.set_description_str(task, refresh=False)
                bar.update(min(done, 1) - bar.n)

        yield watcher
