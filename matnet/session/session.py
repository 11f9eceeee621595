"""All that one viewer has: a run on the stage, the run before it, an exercise and a message."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass, replace
from difflib import get_close_matches
from typing import Any, Literal

from matnet.data import Source, from_bytes, wording
from matnet.equations.questions import Paper
from matnet.errors import UserError
from matnet.lessons.lesson import find_lesson
from matnet.runs.position import Position
from matnet.runs.run import Run
from matnet.runs.setup import RATE_SETTINGS, STOP_SETTINGS, CompleteSetup, Setup, in_words
from matnet.runs.typed import TYPED
from matnet.session.answer_sheet import AnswerSheet
from matnet.session.changing import changed_run
from matnet.session.choices import CHOICE_NAMES, parameters, take_over
from matnet.session.presenting import Presentation
from matnet.session.replies import Reply
from matnet.session.requests import Probe, Request
from matnet.session.stage import Stage
from matnet.stage.speeds import Budget
from matnet.stage.view import VIEW_NAMES, View
from matnet.storage.link import Link
from matnet.storage.link_format import Parameters
from matnet.storage.run_file import SavedRun, read_run
from matnet.storage.run_format import is_run_file

TABLE = "uploaded table"


@dataclass(frozen=True)
class Notice:
    tone: Literal["hint", "problem"]
    text: str
    on_stage: str = ""
    """Words to add where the stage's buttons are in sight."""


@dataclass(frozen=True)
class StoredRun:
    """The previous run of an earlier session. It is opened only if the viewer goes back to it."""

    text: str
    """As the tab keeps it."""
    link: Link
    source: Source | None
    """None if its file has yet to be uploaded again."""


class Session:
    def __init__(self, published: Iterable[Source] = ()) -> None:
        """The `published` tables are listed beside the built-in sets."""
        self.stage = Stage(Run("xor", curve=True), View())
        self.stage.link_error = ""
        self.previous: Stage | StoredRun | None = None
        self.transient_at: tuple[Position, int] | None = None
        """The `progress` at which the tab's own run, yet to be opened, was still skippable."""
        self.own_data = {f"table {source.name}": source for source in published}
        """The viewer's latest TABLE and TYPED patterns, kept while they look at other data."""
        self.last_settings: dict[str, dict[str, Any]] = {}
        """The settings to come back to, by their data's digest."""
        self.refused: tuple[Source, dict[str, Any]] | None = None
        """Data that gave no run with these settings, for the Data page to mend."""
        self.link_without_file: Link | None = None
        self.notice: Notice | None = None
        self.sheet = AnswerSheet()
        self.choices: dict[str, str] = {}
        """What is chosen on the other pages, by its name in the address."""

    @property
    def run(self) -> Run:
        return self.stage.run

    @property
    def setup(self) -> CompleteSetup:
        """The settings in force at the position on screen."""
        return self.run.setup.model_copy(update=asdict(self.run.rates))

    @property
    def chosen(self) -> dict[str, Any]:
        """The settings that the viewer gave, with the rates as they were edited since."""
        recipe, rates = self.run.timeline.recipe, asdict(self.run.rates)
        edited = {name: x for name, x in rates.items() if x != getattr(recipe.setup, name)}
        return recipe.chosen.given() | edited

    def paper(self) -> Paper:
        """The exercise of Check my work, or a UserError if it is not one to work by hand."""
        return self.sheet.paper(self.run, self.stage.view.notation)

    def parameters(self, page: str) -> Parameters:
        """What a page's address says of the choices made there."""
        return parameters(page, self.choices, self.sheet, self.run)

    @property
    def previous_source(self) -> Source | None:
        previous = self.previous
        if isinstance(previous, StoredRun):
            return previous.source or self.own_source(previous.link.get("digest"))
        return previous.run.source if previous else None

    def set_notation(self, notation: str) -> None:
        """Use this notation, if there is such a one."""
        with suppress(UserError):
            self.stage.view = replace(self.stage.view, notation=notation)

    def note_request(self, request: Request) -> None:
        """Note a request's view and position at once, even while an earlier one is at work."""
        stage, run = self.stage, self.run
        if request.revision == stage.revision and request.number > stage.latest_request:
            stage.latest_request = request.number
            stage.view = replace(stage.view, notation=request.notation, speed=request.speed)
            run.position = (request.at or run.position).checked(run.per_epoch, run.network.depth)

    def answer(self, request: Request, budget: Budget) -> bytes:
        self.note_request(request)
        return Reply(self.stage, request, budget).make()

    @contextmanager
    def attempt(self) -> Iterator[None]:
        """A mistake becomes the notice, and leaves the run as it was."""
        self.notice = None
        try:
            yield
        except UserError as error:
            self.notice = Notice("problem", error.on_page)

    def carry_out(self, actions: list[Callable[[Session], object]]) -> None:
        """Do each in turn, and take it off the list. One that is interrupted stays on it."""
        problem = None
        for action in list(actions):
            before = self.stage
            try:
                with self.attempt():
                    action(self)
            except Exception:
                actions.clear()
                raise
            del actions[:1]
            if actions and self.stage is not before:
                self.stage.is_transient = True
            if self.notice and self.notice.tone == "problem":
                problem = self.notice
        self.notice = problem or self.notice

    def show(self, run: Run, notice: str = "") -> None:
        """Put another run on the stage. Make it with `curve=True`."""
        old = self.stage
        if not old.is_placeholder and not old.is_skippable:
            self.previous = old
        self._switch_to(Stage(run, old.view))
        self.link_without_file = self.refused = self.transient_at = None
        self.notice = Notice("hint", notice) if notice else None

    def _switch_to(self, stage: Stage) -> None:
        if not self.stage.is_placeholder:
            self.last_settings[self.run.source.digest] = self.chosen
        # Like the view, a lesson stays through any change of the run.
        stage.presentation = self.stage.presentation
        self.stage = stage
        self.keep(stage.run.source)

    def keep(self, source: Source) -> None:
        """List it among the viewer's own data."""
        if not source.builtin and source not in self.own_data.values():
            self.own_data[TYPED if source.name == TYPED else TABLE] = source

    def last_settings_for(self, source: Source) -> dict[str, Any]:
        """The settings that the viewer last had for this data."""
        return (
            self.chosen if source is self.run.source else self.last_settings.get(source.digest, {})
        )

    def try_row(self, index: int, tested: bool) -> None:
        """Have the stage open by sending a training or test row forward."""
        self.stage.first_action = Probe(
            do="probe", row=index + tested * len(self.run.dataset.train)
        )
        self.stage.go_to()

    def bring_back(self) -> None:
        previous, leaving = self.previous, self.stage
        if isinstance(previous, StoredRun):
            if (source := self.previous_source) is None:
                self.link_without_file = previous.link
                return
            previous = Stage(previous.link.open(source), leaving.view)
        if previous:
            previous.view, previous.is_transient = leaving.view, False
            self._switch_to(previous)
            self.previous = None if leaving.is_placeholder else leaving
            self.notice = self.link_without_file = None
            self.stage.go_to()

    def use(self, source: Source, **settings: Any) -> None:
        """Start on other data, with the settings that suit it."""
        try:
            run = Run(source, curve=True, **settings)
        except UserError:
            self.refused = source, settings
            raise
        about = source.builtin.about if source.builtin else _summary(run)
        self.show(run)
        self.notice = Notice("hint", about, on_stage=" Press Play to train.")

    def return_to(self, source: Source) -> None:
        """Use data from the list. A built-in set starts afresh, unless its weights were typed."""
        entered = self.last_settings_for(source)
        if source.builtin and "weights" not in entered:
            self.use(source)
        elif self.previous_source is source:
            self.bring_back()
        else:
            self.use(source, **entered)

    def take_file(self, name: str, content: bytes) -> None:
        """An uploaded table or run file. Either can give a link the rows that it lacks."""
        if is_run_file(content):
            self._take_run_file(read_run(name, content))
        elif self.link_without_file:
            self.open(self.link_without_file, from_bytes(name, content))
        else:
            self.use(from_bytes(name, content))

    def _take_run_file(self, saved: SavedRun) -> None:
        origin, rows = saved.file.data, saved.file.rows
        if (
            self.link_without_file
            and rows
            and origin.digest == self.link_without_file.get("digest")
        ):
            # A link that takes too long to replay still leaves the file's own moment.
            with suppress(UserError):
                self.open(self.link_without_file, from_bytes(origin.name, rows))
                return
        source = self.own_source(origin.digest)
        if saved.needs_data and not source:
            raise UserError(
                f'The run file "{saved.name}" does not hold its rows. Upload "{origin.name}" first.'
            )
        self.show_saved(saved, source)

    def show_saved(self, saved: SavedRun, source: Source | None) -> None:
        self.show(saved.resume(source, curve=True), f'Opened "{saved.name}".')

    def own_source(self, digest: str | None) -> Source | None:
        return next((source for source in self.own_data.values() if source.digest == digest), None)

    def source_for(self, link: Link) -> Source | None:
        return self.own_source(link.get("digest")) or link.source()

    def show_placeholder(self) -> None:
        """Put the present run aside, before a link is opened."""
        if not self.stage.is_placeholder:
            self.show(Run("xor", curve=True))
        self.stage.link_error, self.link_without_file = "", None

    def open_address(self, address: str, own: bool = False, backup: str = "") -> None:
        """It is `own` if this tab wrote it, and may then have kept a `backup`."""
        try:
            link = Link(address, own, backup)
            unknown = _unknown_names(link)
            self.open(link)
            self._open_lesson(link)
        except UserError as error:
            self.stage.link_error = str(error)
            raise
        take_over(link, self.choices, self.sheet)
        if unknown:
            words = (
                f"Passed over {wording.names(unknown)} in the address: there is no such setting."
            )
            self.notice = Notice("hint", words)

    def open_choices(self, address: str) -> None:
        """Take over what an address says of other pages, and leave the run."""
        link = Link(address)
        self.set_notation(View.of(link, self.stage.view).notation)
        take_over(link, self.choices, self.sheet)

    def _open_lesson(self, link: Link) -> None:
        name, moment = link.get("lesson"), link.get("moment") or ""
        self.stage.presentation = None
        if name and moment.isdecimal():
            lesson = find_lesson(name)
            number = min(int(moment[:9]), len(lesson.moments))
            # An address that matnet wrote holds the run as the viewer has changed it since.
            if link.get("v"):
                self.stage.presentation = Presentation(name, lesson, number)
            else:
                self.stage.is_transient = True
                self.present(name, number)

    def present(self, name: str, moment: int = 0, label: str | None = None) -> None:
        """Put a lesson's moment on the stage, or with moment 0 the run that has this `label`."""
        lesson = find_lesson(name)
        moment = min(max(moment, 0 if lesson.runs else 1), len(lesson.moments))
        shown = lesson.moments[moment - 1] if moment else None
        if shown and shown.link:
            hidden = self.stage.view.hide
            self.open(Link(shown.link))
            self.stage.view = replace(self.stage.view, hide=hidden)
        else:
            self.show(lesson.start(shown.run, shown.at) if shown else lesson.start(label))
        stage = self.stage
        stage.is_transient = True
        self.set_notation(lesson.notation or stage.view.notation)
        stage.presentation = Presentation(name, lesson, moment)

    def turn(self, moment: int) -> None:
        """Go to another moment of the lesson on the stage. 0 dismisses the lesson."""
        if moment and self.stage.presentation:
            self.present(self.stage.presentation.name, moment)
        else:
            self.stage.presentation = None
            self.stage.go_to()

    def open(self, link: Link, source: Source | None = None) -> None:
        view = View.of(link, self.stage.view)
        source = source or self.source_for(link)
        if source is None:
            self.link_without_file, self.stage.view = link, view
            return
        transient_at = self.transient_at
        self.show(link.open(source))
        self.stage.is_transient = link.own and self.stage.progress == transient_at
        self.stage.view, self.stage.expected_check = view, link.get("check")

    def change(self, **settings: Any) -> None:
        """Change rates and the stop rule in place. Any other setting starts a new run."""
        if all(name in RATE_SETTINGS + STOP_SETTINGS for name in settings):
            with self.run.timeline.lock:
                self.run.position = self.run.snapshot.position  # It may end before its link said.
                self.run.change(**settings)
                self.stage.link_error = None
                self.stage.go_to()
            return

        before, run = self.setup, changed_run(self.run, self.chosen, settings)
        followed = [
            in_words(name)
            for name, value in run.setup
            if name not in settings and value != getattr(before, name)
        ]
        also = f" These changed with it: {', '.join(followed)}." if followed else ""
        self.show(run, notice=f"That change started a new run.{also}")
        self.stage.is_transient = "weights" not in settings

    def reseed(self) -> None:
        """A new run from other starting weights, which typed weights or zeros would not give."""
        setup = self.setup
        seed = (setup.seed + 1) % 2**32
        if setup.weights is None and setup.init != "zero":
            self.change(seed=seed)
            return
        self.change(seed=seed, init="scaled")
        start = "typed" if setup.weights else "zero"
        self.notice = Notice(
            "hint", f"A new run, with random weights in place of the {start} ones."
        )


def _unknown_names(link: Link) -> list[str]:
    """Those of an address that was typed by hand. A near miss of a setting is refused."""
    known = (*VIEW_NAMES, *CHOICE_NAMES, "moment")
    names = [name for name in link.others if name not in known and not link.get("v")]
    slips = (name for name in names if get_close_matches(name, Setup.model_fields, 1, 0.85))
    Setup.parse({name: link.get(name) for name in slips})
    return names


def _summary(run: Run) -> str:
    schema = run.dataset.schema
    rows = wording.some_of(schema.rows, schema.table.rows, "row")
    inputs = wording.counted(len(schema.inputs), "column")
    return f"{rows}: predicting {', '.join(schema.targets)} from {inputs}."
