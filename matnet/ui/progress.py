"""The one progress bar of the pages, with its Stop button."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from time import monotonic
from typing import TypeVar

import streamlit as st

from matnet.progress import Watcher, watched_by
from matnet.runs.work import Work, finish

T = TypeVar("T")
Stop = Callable[[], None]

QUIET_SECONDS = 0.25
"""Before a bar appears, and between its updates."""


def wait_for(task: str, work: Work[T], stop: Stop | None = None) -> T:
    with bar(task, stop) as watcher:
        return finish(work, partial(watcher, task))


@contextmanager
def reading(name: str, stop: Stop) -> Iterator[None]:
    """Show the progress of any table that is read in this block."""
    with bar(name, stop) as watcher, watched_by(watcher):
        yield


@contextmanager
def bar(name: str, stop: Stop | None = None) -> Iterator[Watcher]:
    """Any click ends the script at the bar's next update. Stop calls `stop` as well."""
    place, track, due = st.empty(), None, monotonic() + QUIET_SECONDS

    def watcher(task: str, done: float) -> None:
        nonlocal track, due
        if monotonic() >= due:
            if track is None:
                with place:
                    track = draw(name, stop)
            track(task, done)
            due = monotonic() + QUIET_SECONDS

    try:
        yield watcher
    except Exception:
        place.empty()
        raise
    place.empty()


def draw(name: str, stop: Stop | None) -> Watcher:
    with st.container(horizontal=True, vertical_alignment="center"):
        track = st.empty()
        st.button("Stop", f"stop-{name}", on_click=stop)
    return lambda task, done: track.progress(min(done, 1.0), f"{task}: {done:.0%}")
