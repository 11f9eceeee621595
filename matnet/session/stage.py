"""A run as one viewer sees it: its frames, and the address of the moment on screen."""

from itertools import count
from time import monotonic

from matnet import limits
from matnet.progress import Task
from matnet.runs.position import Position
from matnet.runs.run import Run
from matnet.runs.snapshot import Snapshot
from matnet.session import requests
from matnet.session.presenting import Presentation
from matnet.stage.frame_builder import FrameBuilder
from matnet.stage.playback import Playback
from matnet.stage.speeds import default_speed
from matnet.stage.view import View
from matnet.storage.address import write_address, write_backup
from matnet.storage.link_format import Checkpoint, Parameters

_ADDRESS_SECONDS = 2.0
_revisions = count(1)


class Stage:
    def __init__(self, run: Run, view: View) -> None:
        self.run = run
        """Its position is the one on screen."""
        self.view = view
        self.revision = next(_revisions)
        """Changes whenever something other than the stage changes the run or the position."""
        self.expected_check: str | None = None
        """The fingerprint that a link gave for the first frame."""
        self.first_action: requests.Action | None = None
        """What the stage does first when it next appears."""
        self.presentation: Presentation | None = None
        self.link_error: str | None = None
        """Why a link did not open, or "" if none has been tried. None for a run that was chosen."""
        self.is_transient = False
        """Whether a mere click made the run, such as one on a setting or a lesson."""
        self.has_address = True
        """False in a notebook, which has no address bar."""
        self.builder = FrameBuilder(run.timeline.recipe)
        self.playback = Playback(run.timeline, self.builder)
        self.latest_request = 0.0
        """The number of the stage's latest request."""
        self._addressed_at = 0.0
        self._as_opened = run.position, run.edits

    @property
    def speed(self) -> str:
        return self.view.speed or default_speed(self.run.setup.epochs)

    @property
    def address_is_old(self) -> bool:
        """Whether a moving run is due a new address, so that a reload loses little."""
        return monotonic() > self._addressed_at + _ADDRESS_SECONDS

    @property
    def is_untouched(self) -> bool:
        return (self.run.position, self.run.edits) == self._as_opened

    @property
    def is_skippable(self) -> bool:
        """Whether it is not worth bringing back, so that the run before it stays the previous."""
        return self.is_transient and self.is_untouched

    @property
    def progress(self) -> tuple[Position, int]:
        """The position and the number of edits."""
        return self.run.position, len(self.run.edits)

    @property
    def is_placeholder(self) -> bool:
        """Whether the run only fills the place of a link's. That link stays in the address bar."""
        return self.link_error is not None and self.is_untouched

    @property
    def awaits_long_replay(self) -> bool:
        """Whether its moment is a link's that has not been reached yet, and is far off."""
        history, update = self.run.timeline, self.run.position.update
        known, _ = history.checkpoint_before(update) or (0, None)
        return history.recipe.seconds_for(update - known) > limits.QUICK_REPLAY_SECONDS

    def address_bar(self, at: Snapshot | None = None, choices: Parameters | None = None) -> str:
        """The tab's own address, with a page's `choices`. Empty if it is to be left as it is."""
        if self.is_placeholder or not self.has_address:
            return ""
        self._addressed_at = monotonic()
        snapshot, carried = at or self.run.snapshot, self._shared()
        update = snapshot.position.update
        known = max((at for at, _ in carried.values() if at <= update), default=0)
        if snapshot.recipe.seconds_for(update - known) > limits.QUICK_REPLAY_SECONDS:
            carried["state"] = update, snapshot.state
        if choices is None:
            choices = self.presentation.parameters if self.presentation else []
        view = [*self.view.parameters(), *choices]
        return str(write_address(snapshot, view, carried, self.run.source.public))

    def backup(self) -> str:
        """What lets another server go on from here. It trains nothing."""
        history = self.run.timeline
        with history.lock:
            carried, nearest = self._shared(), history.checkpoint_before(self.run.position.update)
            if nearest and all(at != nearest[0] for at, _ in carried.values()):
                carried["state"] = nearest
            return write_backup(history, carried)

    def train_to_the_end(self) -> Task[None]:
        """The stage follows, so that a task that is given up keeps what it has trained."""
        run = self.run
        for done in run.training():
            self.go_to(run.position)
            yield done
        self.go_to(Position.of_stop(run.snapshot.stop(), run.updates, run.per_epoch))

    def latex(self) -> str:
        return self.builder.latex(self.view.notation, self.run.snapshot)

    def go_to(self, position: Position | None = None) -> None:
        """Move the stage from outside, or have it draw again after a change to the run."""
        self.run.position, self.revision = position or self.run.position, next(_revisions)

    def _shared(self) -> dict[str, Checkpoint]:
        anchor = self.run.timeline.shared
        # At the start, a state adds only an exercise's last changes to the settings.
        is_needed = anchor and (anchor.update or anchor.state[1:].any())
        return {"shared": (anchor.update, anchor.state)} if anchor and is_needed else {}
