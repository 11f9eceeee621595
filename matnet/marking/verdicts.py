"""Marking a hand-worked update: right, carried forward from an earlier mistake, or a new one.

Each question is worked twice: from all of the student's values, and from only those that were
right. Agreeing with a working is not enough. The answer must also have the digits to tell that
working from the same one with a slip in it.
"""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from enum import Enum

import numpy as np
from numpy.typing import NDArray

from matnet.equations.questions import Paper, Question
from matnet.expression import Array
from matnet.marking.answers import USUAL_DECIMALS, Answers, Reading
from matnet.marking.bounds import Bounds
from matnet.marking.slips import Slip
from matnet.marking.working import Suspect, Working

Cells = NDArray[np.bool_]

_UNSEEN = 1e-9
"""Nobody is asked for the digits to rule out a slip that changes less than this."""


class Verdict(Enum):
    """From best to worst."""

    RIGHT = "right"
    CARRIED = "carried"
    CLOSE = "close"
    """More digits are needed, to reach the true value or to tell it from a slip."""
    UNREADABLE = "unreadable"
    WRONG = "wrong"


@dataclass(frozen=True)
class Mark:
    verdict: Verdict
    slip: Slip | None = None
    """A slip that gives the student's number, to the digits that they typed."""
    made_in: tuple[Question, ...] = ()
    """Where the slip was made: this question, or earlier ones that were left blank."""


Marks = dict[tuple[int, int], Mark]
"""By row and column. A blank box has none."""


def mark(paper: Paper, answers: Answers) -> dict[Question, Marks]:
    marker = _Marker(paper)
    # A wild answer may overflow in the steps after it, and then explains nothing.
    with np.errstate(all="ignore"):
        return {q: marker.mark(q, answers.texts(paper, q)) for q in paper.questions}


class _Answer:
    """The readings of one question's boxes, as arrays with NaN where there is none."""

    def __init__(self, question: Question, texts: list[list[str]]) -> None:
        self.question = question
        self._readings = [[Reading.of(text) for text in row] for row in texts]
        self.values = self._each(lambda r: r.value)
        self.units = self._each(lambda r: r.unit)
        self.typed = ~np.isnan(self.values)
        self.agreeing = self._bounds(lambda r: r.agreeing)
        self.rounded_from = self._bounds(lambda r: r.rounded_from)
        self.cut_from = self._bounds(lambda r: r.cut_from)
        self.possible = self.rounded_from.including(self.cut_from)
        """The values that it may have been rounded or cut off from."""
        self.decimals = int(np.nan_to_num(self._each(lambda r: r.working_decimals)).max())
        """The student worked with at least this many. 0 if every number is too short to tell."""
        self.typed_decimals = int(np.nanmax(self._each(lambda r: min(r.decimals, 15)), initial=0))

    def may_come_from(self, working: Working, cells: Cells) -> bool:
        """Whether these cells may be its result: all rounded, or all cut off at the very end."""
        result = working.result(self.question)
        if result.meets(self.possible if working.cuts_off else self.rounded_from)[cells].all():
            return True
        if not result.meets(self.cut_from)[cells].all():
            return False
        unrounded = replace(working, decimals=None).result(self.question)
        return bool(unrounded.meets(self.cut_from)[cells].all())

    def within(self, digits: float) -> Bounds:
        """The values, give or take so many of their last digit."""
        return Bounds(self.values - digits * self.units, self.values + digits * self.units)

    def carried(self, computed: Bounds, allowed: Bounds) -> Bounds:
        """Students go on from the number that they wrote, or from the one on their calculator."""
        return Bounds(*np.clip(computed, *allowed)).including(Bounds.at(self.values))

    def _each(self, read: Callable[[Reading], float]) -> Array:
        return np.array([[read(r) if r else np.nan for r in row] for row in self._readings])

    def _bounds(self, read: Callable[[Reading], tuple[float, float]]) -> Bounds:
        return Bounds(self._each(lambda r: read(r)[0]), self._each(lambda r: read(r)[1]))


@dataclass
class _Trail:
    """The earlier answers that a working starts from."""

    paper: Paper
    ranges: dict[Question, Bounds] = field(default_factory=dict)
    """What the student may have gone on with."""
    points: dict[Question, Bounds] = field(default_factory=dict)
    """One value from each range, to tell whether a slip makes any difference."""
    ruled_out: set[Suspect] = field(default_factory=set)

    def add(self, question: Question, ranges: Bounds, points: Array) -> None:
        boxes = self.paper.boxes(question)
        unasked = Bounds.at(question.line.result.read(self.paper.moment)).only(~boxes)
        self.ranges[question] = unasked.otherwise(ranges)
        self.points[question] = unasked.otherwise(Bounds.at(points).only(~np.isnan(ranges.low)))

    def judge(self, answer: _Answer) -> tuple[Bounds, Cells, Cells]:
        """The result, the cells that agree with it, and those of them that show its method."""
        question = answer.question
        working = Working(self.paper, self.ranges, answer.decimals or USUAL_DECIMALS)
        exact = Working(self.paper, self.points)
        result, point = working.result(question), exact.result(question)
        agrees = result.meets(answer.agreeing)
        if not agrees.any():
            return result, agrees, agrees

        # In the blank steps, a slip may lose digits just as the right method had to.
        careful = replace(working, decimals=answer.typed_decimals)
        if answer.decimals and careful.result(question).meets(answer.agreeing)[agrees].all():
            working = careful
        if not working.result(question).meets(answer.rounded_from)[agrees].all():
            working = replace(working, cuts_off=True)

        doubtful = np.zeros_like(agrees)
        for suspect in working.suspects(question):
            if suspect in self.ruled_out:
                continue
            if answer.may_come_from(working.making(suspect), agrees):
                slipped = exact.making(suspect).result(question)
                doubtful |= abs(slipped.low - point.low) > _UNSEEN
            else:
                self.ruled_out.add(suspect)
        # The exact value is right, even if a slip would round to it.
        return result, agrees, agrees & (~doubtful | point.meets(Bounds.at(answer.values)))


class _Marker:
    def __init__(self, paper: Paper) -> None:
        self.paper = paper
        self.own = _Trail(paper)
        self.true = _Trail(paper)
        self.is_all_right = True

    def mark(self, question: Question, texts: list[list[str]]) -> Marks:
        """Questions come in order, since each answer is carried into the later ones."""
        answer = _Answer(question, texts)
        marks = _marked((np.array(texts) != "") & ~answer.typed, Mark(Verdict.UNREADABLE))
        own = true = Bounds.at(answer.values)
        if answer.typed.any():
            verdicts, own, true = self._verdicts(answer)
            marks |= verdicts
        truth = Bounds.at(question.line.result.read(self.paper.moment))
        # If a number could be the true one shortened, the student may have gone on with that.
        own = own.including(truth).only(truth.meets(answer.possible)).otherwise(own)
        self.own.add(question, own, answer.values)
        self.true.add(question, true, truth.low)
        return dict(sorted(marks.items()))

    def _verdicts(self, answer: _Answer) -> tuple[Marks, Bounds, Bounds]:
        """The marks, and the ranges to go on from: for all cells, and for the right ones."""
        true, agrees, right = judged = self.true.judge(answer)
        own, follows, carried = judged if self.is_all_right else self.own.judge(answer)
        if self.is_all_right:
            self.own.ruled_out |= self.true.ruled_out
            self.is_all_right = bool(right[answer.typed].all())

        marks = _marked(agrees | follows, Mark(Verdict.CLOSE))
        if (missed := answer.typed & ~agrees & ~follows).any():
            marks |= self._misses(answer, missed)
        marks |= _marked(carried, Mark(Verdict.CARRIED)) | _marked(right, Mark(Verdict.RIGHT))

        true_ranges = answer.carried(true, answer.agreeing).only(right)
        own_ranges = answer.carried(own, answer.agreeing).only(carried).otherwise(true_ranges)
        is_close = np.zeros_like(right)
        for cell, found in marks.items():
            is_close[cell] = found.verdict is Verdict.CLOSE
        other_ranges = answer.possible.only(is_close).otherwise(answer.agreeing)
        return marks, own_ranges.otherwise(other_ranges), true_ranges

    def _misses(self, answer: _Answer, missed: Cells) -> Marks:
        """Close or wrong. A slip is named only if lost digits cannot explain the answer."""
        question, decimals = answer.question, answer.decimals or USUAL_DECIMALS
        working = Working(self.paper, self.own.ranges, decimals)
        coarse = replace(working, decimals=min(decimals, USUAL_DECIMALS)).result(question)
        cut_off = replace(working, decimals=answer.decimals or 1, cuts_off=True).result(question)
        lost_digits = cut_off.meets(answer.possible)
        near = lost_digits | coarse.meets(answer.within(1.5))

        marks = _marked(missed, Mark(Verdict.WRONG)) | _marked(missed & near, Mark(Verdict.CLOSE))
        return marks | _explained(working, answer, missed, missed & ~lost_digits)


def _explained(working: Working, answer: _Answer, missed: Cells, wrong: Cells) -> Marks:
    """Name the slips that reproduce a `wrong` cell. One that fits more cells goes first."""
    question, found = answer.question, []
    for suspect in working.suspects(question) if wrong.any() else ():
        fits = working.making(suspect).result(question).meets(answer.agreeing)
        # A slip in a step that we cannot see is a guess, unless it fits the whole answer.
        if (fits & wrong).any() and (question in suspect.steps or fits[answer.typed].all()):
            found.append((fits, Mark(Verdict.WRONG, suspect.slip, suspect.steps)))
    found.sort(key=lambda pair: (-pair[0].sum(), pair[1].made_in != (question,)))
    marks: Marks = {}
    for fits, explanation in found:
        marks = _marked(fits & missed, explanation) | marks
    return marks


def _marked(cells: Cells, mark: Mark) -> Marks:
    rows, columns = (indexes.tolist() for indexes in cells.nonzero())
    return dict.fromkeys(zip(rows, columns, strict=True), mark)
