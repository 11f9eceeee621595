"""Long work on a page: it shows progress, can be stopped, and is not repeated by a rerun."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

import streamlit as st

from matnet.errors import UserError
from matnet.runs.work import Work, finish
from matnet.ui import progress
from matnet.ui.memory import remembered
from matnet.ui.widgets import plain

T = TypeVar("T")


@dataclass
class _Job:
    work: Work[Any]
    running: bool
    begun: bool = False
    result: Any = None
    problem: str = ""


def result(
    name: str, request: object, start: Callable[[], Work[T]], label: str, eager: bool = True
) -> T | None:
    """What `start` makes, kept under `name` until `request` changes. None if it is not done.

    Work that is not `eager` waits for a button, which `label` names.
    """
    job = remembered(f"job-{name}", request, lambda: _Job(start(), running=eager))
    place = st.empty()
    if job.result is None and not job.problem:
        if job.running:
            with place.container():
                _work(job, name)
            place.empty()
        else:
            label = "Go on" if job.begun else label
            place.button(label, f"go-{name}", type="primary", on_click=_set, args=(job, True))
    if job.problem:
        place.error(plain(job.problem))
    found: T | None = job.result
    return found


def _set(job: _Job, running: bool) -> None:
    job.running = running


def _work(job: _Job, name: str) -> None:
    job.begun = True
    try:
        with progress.bar(name, stop=lambda: _set(job, False)) as watcher:
            job.result = finish(job.work, lambda done: watcher("Working", done))
    except UserError as error:
        job.problem = str(error)
