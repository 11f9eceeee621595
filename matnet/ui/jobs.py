"""Long work on a page: it shows progress, can be stopped, and is not repeated by a rerun."""

from collections.abc import Callable
from dataclasses import dataclass
from time import monotonic

import streamlit as st

from matnet.errors import UserError
from matnet.progress import Task, finish, watched_by
from matnet.ui import progress
from matnet.ui.state import remembered
from matnet.ui.widgets import plain


@dataclass
class _Job[T]:
    name: str
    work: Task[T]
    running: bool
    begun: bool = False
    done: float = 0.0
    result: T | None = None
    problem: str = ""

    def set_running(self, running: bool) -> None:
        self.running = running

    def advance(self) -> None:
        """Work to the end, unless a rerun ends the script first."""
        self.begun = True
        try:
            self.result = finish("Working", self.work)
        except UserError as error:
            self.problem = error.on_page
        self.running = False


def result[T](
    name: str, request: object, start: Callable[[], Task[T]], label: str, eager: bool = True
) -> T | None:
    """What `start` makes, kept under `name` until `request` changes. None if it is not done.

    Work that is not `eager` waits for a button, which `label` names.
    """
    job = remembered(f"job-{name}", request, lambda: _Job(name, start(), running=eager))
    with st.empty():
        if job.running:
            with st.container(), progress.bar(name, lambda: job.set_running(False)):
                job.advance()
            st.empty()
        return _outcome(job, label)


def result_in_dialog[T](
    name: str, request: object, start: Callable[[], Task[T]], label: str
) -> T | None:
    """A click cannot interrupt a dialog's script, so here the script ends itself now and then."""
    job = remembered(f"job-{name}", request, lambda: _Job(name, start(), running=False))
    if job.running:
        progress.draw(name, lambda: job.set_running(False))("Working", job.done)
        due = monotonic() + progress.QUIET_SECONDS

        def watcher(_: str, done: float) -> None:
            job.done = done
            if monotonic() > due:
                st.rerun(scope="fragment")

        with watched_by(watcher):
            job.advance()
        st.rerun(scope="fragment")
    return _outcome(job, label)


def _outcome[T](job: _Job[T], label: str) -> T | None:
    if job.problem:
        st.error(plain(job.problem))
    elif job.result is None:
        label = "Go on" if job.begun else label
        st.button(label, f"go-{job.name}", type="primary", on_click=job.set_running, args=(True,))
    return job.result
