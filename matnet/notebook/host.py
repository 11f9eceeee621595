"""A session around a run that the notebook's cells also hold, and may change at any time."""

from typing import Any

from matnet.runs.run import Run
from matnet.session.events import EVENTS, stage_props
from matnet.session.requests import Request
from matnet.session.session import Session
from matnet.session.stage import Stage
from matnet.stage.packing import Json
from matnet.stage.speeds import Budget
from matnet.stage.view import View

_BUDGET = Budget(seconds=0.05)
"""A cell may have to wait for a request, so its slices are short."""


class Host:
    """Each method holds the run's lock, since a cell can be running in another thread."""

    def __init__(self, run: Run, notation: str) -> None:
        self._run, self._session = run, Session()
        self._session.stage = Stage(run, View(notation))
        run.timeline.keep_curve(run.updates)
        self._seen = self._state()

    def props(self) -> Json:
        with self._run.timeline.lock:
            self._follow()
            return stage_props(self._session)

    def frames(self, request: Json) -> bytes:
        with self._run.timeline.lock:
            self._follow()
            self._session.stage.has_address = False
            reply = self._session.answer(Request.model_validate(request), _BUDGET)
            self._seen = self._state()
            return reply

    def latex(self) -> str:
        with self._run.timeline.lock:
            self._follow()
            return self._session.stage.latex()

    def event(self, name: str, value: Any) -> None:
        session, run = self._session, self._run
        with run.timeline.lock:
            self._follow()
            left = session.stage
            with session.attempt():
                if name in EVENTS:
                    EVENTS[name](session, value)
            if (other := session.run) is not run:
                # The cells' variable must be the run on the stage, so the two trade contents.
                run.__dict__, other.__dict__ = other.__dict__, run.__dict__
                left.run, session.stage.run = other, run
            self._seen = self._state()

    def _state(self) -> tuple[object, ...]:
        timeline = self._run.timeline
        return timeline, timeline.recipe, timeline.edits, self._run.position

    def _follow(self) -> None:
        """If a cell or another stage has changed the run, start a new revision from there."""
        session, state = self._session, self._state()
        if self._run.timeline is not self._seen[0]:
            session.stage = Stage(self._run, session.stage.view)
        elif state != self._seen:
            session.stage.go_to()
        self._seen = state
