"""All that one visitor has: a run on the stage, the run before it, and a message."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from secrets import token_urlsafe
from threading import Lock
from typing import Any, Literal
from weakref import WeakValueDictionary

from matnet.data import Source, wording
from matnet.data.settings import COLUMN_SETTINGS
from matnet.errors import UserError
from matnet.runs.link import Link
from matnet.runs.position import Position
from matnet.runs.run import Run
from matnet.runs.setup import RATE_SETTINGS, STOP_SETTINGS, Setup
from matnet.stage.director import Director
from matnet.stage.requests import Probe
from matnet.stage.view import VIEW_NAMES, View

_OUTPUTS = ("output_activation", "loss", "weights")

_RESETS = {
    "header": (*COLUMN_SETTINGS, *_OUTPUTS),
    "separator": (*COLUMN_SETTINGS, *_OUTPUTS),
    "raw": ("task", "inputs", "categories", "test_share", *_OUTPUTS),
    "target": ("task", "inputs", *_OUTPUTS),
    "task": _OUTPUTS,
    "derived": ("inputs", "weights"),
    "optimizer": ("learning_rate", "momentum"),
    "init": ("weights",),
    "init_range": ("weights",),
    "weights": ("hidden",),
}
"""Changing a setting sends these back to their defaults."""

_YIELDING = ("weights", "loss", "output_activation")
"""These go back to their defaults too, in this order, if a change does not work with them."""

WORKSPACES: WeakValueDictionary[str, "Workspace"] = WeakValueDictionary()
"""By secret token. A workspace lives exactly as long as its visitor's session."""


@dataclass(frozen=True)
class Notice:
    tone: Literal["hint", "problem"]
    text: str
    on_stage: str = ""
    """Words to add where the stage's buttons are in sight."""


class Workspace:
    def __init__(self) -> None:
        self.director = Director(Run("xor", curve=True), View())
        self.previous: Director | None = None
        self._in_passing: Director | None = None
        """A run made by one click among several. Untouched, it is not worth bringing back."""
        self.upload: Source | None = None
        """The visitor's own data, kept while they look at a built-in set."""
        self.refused: tuple[Source, dict[str, Any]] | None = None
        """Data that gave no run with these settings, for the Data page to mend."""
        self.awaited: Link | None = None
        """A link that needs its file."""
        self.notice: Notice | None = None
        self.pending: list[Callable[[Workspace], object]] = []
        """What widgets have asked for, until the page has done it."""
        self.page_lock = Lock()
        """Streamlit starts a rerun while the run that it replaces is still ending."""
        self.token = token_urlsafe(24)
        WORKSPACES[self.token] = self

    @property
    def run(self) -> Run:
        return self.director.run

    @property
    def setup(self) -> Setup:
        """The settings in force at the position on screen."""
        return self.run.setup_at(self.director.position.updates_done)

    @property
    def chosen(self) -> dict[str, Any]:
        """The settings that the visitor gave, with the rates as they were edited since."""
        now, start = self.setup, self.run.setup
        edited = {n: getattr(now, n) for n in RATE_SETTINGS if getattr(now, n) != getattr(start, n)}
        return self.run.chosen.given() | edited

    @contextmanager
    def attempt(self) -> Iterator[None]:
        """A mistake becomes the notice, and leaves the run as it was."""
        self.notice = None
        try:
            yield
        except UserError as error:
            self.notice = Notice("problem", str(error))

    def carry_out(self) -> None:
        """Do what is pending. An action that a rerun cuts short stays, and is begun again."""
        problem = None
        for action in list(self.pending):
            before = self.director
            try:
                with self.attempt():
                    action(self)
            except Exception:
                self.pending.clear()
                raise
            del self.pending[:1]
            if self.pending and self.director is not before:
                self._in_passing = self.director
            if self.notice and self.notice.tone == "problem":
                problem = self.notice
        self.notice = problem or self.notice

    def give_up(self) -> None:
        if self.pending:
            self.pending.clear()
            self.notice = Notice("hint", "Stopped reading. The run is as it was.")

    def show(self, run: Run, position: Position | None = None, notice: str = "") -> None:
        """Put another run on the stage. Make it with `curve=True`."""
        old = self.director
        if old is not self._in_passing or old.position != Position() or old.run.edits:
            self.previous = old
        self.director = Director(run, old.view, position)
        self.director.rows_in_link = old.rows_in_link and run.source is old.run.source
        self.upload = self.upload if run.source.builtin else run.source
        self.awaited = self.refused = None
        self.notice = Notice("hint", notice) if notice else None

    def try_row(self, index: int, tested: bool) -> None:
        """Have the stage open by sending a training or test row forward."""
        self.director.opening = Probe(do="probe", row=index + tested * len(self.run.dataset.train))
        self.director.go_to(self.director.position)

    def bring_back(self) -> None:
        if self.previous:
            self.previous.view = self.director.view
            self.director, self.previous = self.previous, self.director
            self.notice = self._in_passing = None
            self.upload = self.upload if self.run.source.builtin else self.run.source
            self.director.go_to(self.director.position)

    def use(self, source: Source, **settings: Any) -> None:
        """Start on other data, with the settings that suit it, or with the link that awaits it."""
        if self.awaited and not source.builtin and not settings:
            self.open(self.awaited, source)
            return
        try:
            run = Run(source, curve=True, **settings)
        except UserError:
            self.refused = source, settings
            raise
        about = source.builtin.about if source.builtin else _summary(run)
        self.show(run)
        self.notice = Notice("hint", about, on_stage=" Press Play to train.")

    def open(self, link: Link, source: Source | None = None) -> None:
        view = View.of(link)
        source = source or link.source()
        if source is None:
            self.awaited, self.director.view = link, view
            return
        self.show(*link.open(source, ignored=VIEW_NAMES))
        self.director.view = view
        self.director.rows_in_link = link.get("rows") is not None
        self.director.expected = link.get("check")
        self.previous = None

    def change(self, **settings: Any) -> None:
        """Change rates and the stop rule in place. Any other setting starts a new run."""
        if all(name in RATE_SETTINGS + STOP_SETTINGS for name in settings):
            with self.director.on_screen() as run:
                run.change(**settings)
                self.director.go_to(self.director.position)
            return

        kept = self.chosen
        for name in (reset for changed in settings for reset in _RESETS.get(changed, ())):
            kept.pop(name, None)
        layers = Setup.parse(settings).hidden
        if layers is not None and len(names := kept.get("activation", ())) > 1:
            kept["activation"] = (names + names[-1:] * len(layers))[: max(len(layers), 1)]

        before, run = self.setup, self._start(kept, settings)
        followed = [
            name.replace("_", " ")
            for name, value in run.setup
            if name not in settings and value != getattr(before, name)
        ]
        also = f" These changed with it: {', '.join(followed)}." if followed else ""
        self.show(run, notice=f"That change started a new run.{also}")
        self._in_passing = None if "weights" in settings else self.director

    def _start(self, kept: dict[str, Any], settings: dict[str, Any]) -> Run:
        try:
            return Run(self.run.source, curve=True, **kept | settings)
        except UserError:
            name = next((n for n in _YIELDING if n in kept and n not in settings), None)
            if name is None:
                raise
            return self._start({n: value for n, value in kept.items() if n != name}, settings)


def _summary(run: Run) -> str:
    schema = run.dataset.schema
    rows = wording.some_of(schema.rows, len(schema.table.cells), "row")
    inputs = wording.counted(len(schema.inputs), "column")
    return f"{rows}: predicting {', '.join(schema.targets)} from {inputs}."
