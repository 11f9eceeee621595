"""A visitor's exercises and answers. They outlive the widgets, a change of page, and a reload."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from hashlib import sha256
from typing import Any, Literal, Self

import numpy as np
from pydantic import TypeAdapter, ValidationError

from matnet.equations.exercise import Exercise
from matnet.equations.questions import Paper, Question
from matnet.marking.answers import Answers
from matnet.marking.verdicts import Marks, mark
from matnet.runs.run import Run

Kind = Literal["numbered", "typed", "simulator"]


@dataclass(frozen=True)
class Choice:
    """Which exercise is on the sheet."""

    kind: Kind | None = None
    """None until the viewer chooses."""
    numbered: Exercise | None = None
    typed: Exercise | None = None

    @cached_property
    def numbered_or_first(self) -> Exercise:
        return self.numbered or Exercise.drawn(1)

    def kind_beside(self, run: Run) -> Kind:
        """Whoever has typed weights in the Simulator wants those checked."""
        return self.kind or ("simulator" if run.setup.weights else "numbered")


_EXERCISE = TypeAdapter(Exercise)
_KEPT = TypeAdapter(tuple[Choice, dict[str, Answers]])


@dataclass
class AnswerSheet:
    choice: Choice = field(default_factory=Choice)
    revealed: bool = False
    edition: str = ""
    """Names the exercise and the notation, in the same way after a restart of the server."""
    cleared: int = 0
    """How often the boxes were emptied."""
    _of_the_run: tuple[object, Exercise] | None = None
    _paper: Paper | None = None
    _marks: dict[Question, Marks] | None = None
    _sheets: dict[str, Answers] = field(default_factory=dict)
    """By shape, number and update. So mending a typed weight keeps the answers."""

    @classmethod
    def restored(cls, text: str) -> Self:
        """The sheet that gave this `text`, or an empty one."""
        try:
            choice, sheets = _KEPT.validate_json(text)
        except ValidationError:
            return cls()
        return cls(choice, _sheets=sheets)

    @property
    def text(self) -> str:
        return _KEPT.dump_json((self.choice, self._sheets)).decode()

    def exercise(self, run: Run) -> Exercise:
        """`run` is the Simulator's. If its update is not one for hand work, this says why."""
        choice, kind = self.choice, self.choice.kind_beside(run)
        if kind != "simulator":
            return choice.typed if kind == "typed" and choice.typed else choice.numbered_or_first
        # Finding it replays the run, and one page asks several times.
        moment = run.timeline, run.edits, run.position, choice.typed
        if not self._of_the_run or self._of_the_run[0] != moment:
            self._of_the_run = moment, Exercise.of(run.snapshot, choice.typed)
        return self._of_the_run[1]

    def paper(self, run: Run, notation: str) -> Paper:
        exercise, paper = self.exercise(run), self._paper
        if not paper or (paper.exercise, paper.notation) != (exercise, notation):
            paper = self._paper = Paper(exercise, notation)
            self._marks = None
            described = _EXERCISE.dump_json(exercise) + notation.encode()
            self.edition = sha256(described).hexdigest()[:16]
        return paper

    def choose(self, **changes: Any) -> None:
        self.choice = replace(self.choice, **changes)

    def take(self, exercise: Exercise) -> None:
        """Put it on the sheet. One that cannot be worked is refused, and the present one stays."""
        exercise.run()
        kind = "typed" if exercise.number is None else "numbered"
        self.choose(kind=kind, **{kind: exercise})

    def answers(self, paper: Paper) -> Answers:
        return self._sheets.setdefault(_sheet(paper), Answers())

    def marks(self, paper: Paper) -> dict[Question, Marks]:
        self._marks = self._marks or mark(paper, self.answers(paper))
        return self._marks

    def write(self, edition: str, texts: list[list[list[str]]]) -> None:
        """Take every box's text, by question, row and column, as this `edition` had the boxes."""
        if not (paper := self._paper) or edition != self.edition:
            return
        answers, self._marks = self.answers(paper), None
        for question, rows in zip(paper.questions, texts, strict=True):
            before = answers.texts(paper, question)
            for row, column in np.argwhere(paper.boxes(question)).tolist():
                # An answer that is left alone stays as it was typed, maybe in another notation.
                if rows[row][column] != before[row][column]:
                    answers.write(paper, question, row, column, rows[row][column])

    def clear(self) -> None:
        if paper := self._paper:
            self._sheets[_sheet(paper)], self._marks = Answers(), None
            self.cleared += 1


def _sheet(paper: Paper) -> str:
    return f"{paper.shape} {paper.exercise.number} {paper.exercise.update}"
