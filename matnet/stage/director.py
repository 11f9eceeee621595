"""One viewer's stage: a run, the position on screen, and the address of both."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from threading import RLock
from time import monotonic

from matnet.errors import UserError
from matnet.runs.edits import WeightEdit
from matnet.runs.link import Address, fingerprint, write_link
from matnet.runs.position import START, Position
from matnet.runs.run import Run
from matnet.runs.work import SLICE_SECONDS, Work
from matnet.stage import requests
from matnet.stage.camera import Camera
from matnet.stage.playing import Player
from matnet.stage.speeds import default_speed
from matnet.stage.view import View

_ADDRESS_SECONDS = 2.0
_revisions = count(1)


class Director:
    def __init__(self, run: Run, view: View, position: Position | None = None) -> None:
        self.run = run
        self.view = view
        self.position = position or Position()
        self.revision = next(_revisions)
        """Changes whenever something other than the stage changes the run or the position."""
        self.rows_in_link = False
        """Whether the address bar carries the table: only if it was typed, or came in a link."""
        self.expected: str | None = None
        """The fingerprint that a link gave for the first frame."""
        self.opening: requests.Action | None = None
        """What the stage does first when it next appears."""
        self.task = ""
        """A lesson's words, shown in place of the usual hints."""
        self.stands_in = False
        """Whether the run is only here because a link was refused. That link stays in the bar."""
        self.lock = RLock()
        self.camera = Camera(run)
        self.player = Player(self.camera)
        self.latest = 0.0
        """The number of the stage's latest request."""
        self._addressed_at = 0.0

    @property
    def speed(self) -> str:
        return self.view.speed or default_speed(self.run.setup.epochs or 0)

    @property
    def address_is_old(self) -> bool:
        """Whether a moving run is due a new address, so that a reload loses little."""
        return monotonic() > self._addressed_at + _ADDRESS_SECONDS

    def address(
        self, view: View, exact: bool = False, rows: bool = False, at: Position | None = None
    ) -> Address:
        """The link to a position, by default the one on screen, with a checkpoint if worthwhile."""
        run, position = self.run, at or self.position
        with self.lock:
            run.seek(position.update)
            position, _, weights = self.camera.look(position)
            exact |= bool(run.timeline.checkpoints.anchor) or run.seconds_for(run.updates) > 2
            state = (run.updates, run.state) if exact and run.updates else None
        return write_link(run, position, fingerprint(weights), view.parameters(), state, rows)

    def address_bar(self, at: Position | None = None) -> str:
        """Empty for an address that is to be left as it is."""
        if self.stands_in and self.position == Position() and not self.run.edits:
            return ""
        self._addressed_at = monotonic()
        try:
            return str(self.address(self.view, rows=self.rows_in_link, at=at))
        except UserError:
            return "?"

    @contextmanager
    def on_screen(self) -> Iterator[Run]:
        """The run, held still with the weights that the stage shows."""
        with self.lock:
            done = self.position.updates_done
            edits = (edit for edit in self.run.edits if isinstance(edit, WeightEdit))
            if done > self.position.update and any(edit.update == done for edit in edits):
                # The run cannot stand between an update and the edit that follows it.
                self.go_to(Position(done, START))
            self.run.seek(self.position.update)
            self.run.bookmark()
            self.run.seek(done)
            self.position = self.position.up_to(self.run.last_update)
            yield self.run

    def replay_to(self, position: Position) -> Work[None]:
        """Bring the run to a position. The stage stays where it is."""
        while True:
            with self.lock:
                if self.run.seek(position.update, seconds=SLICE_SECONDS):
                    return
                done = self.run.updates / position.update
            yield done

    def train_to_the_end(self) -> Work[None]:
        """The stage follows, so that work that is given up keeps what it has trained."""
        while True:
            with self.on_screen() as run:
                stopped = run.train(seconds=SLICE_SECONDS)
                self.go_to(Position.of_stop(stopped, run.updates, run.per_epoch))
                if stopped:
                    return
                done = run.updates / (run.stop_rule.epochs * run.per_epoch)
            yield done

    def latex(self) -> str:
        with self.lock:
            self.run.seek(self.position.update)
            return self.camera.latex(self.view.notation, self.position)

    def go_to(self, position: Position) -> None:
        """Move the stage from outside, or have it draw again after a change to the run."""
        self.position, self.revision = position, next(_revisions)
