"""Both directions of trust, over drawn exercises, shapes, slips, digits and skipped steps.

MARKING_CASES sets how many students are drawn for each.
"""

import os
from copy import deepcopy
from dataclasses import dataclass, replace
from itertools import count, islice

import numpy as np

from matnet.equations.exercise import BIASES, Exercise
from matnet.equations.notations import NOTATIONS
from matnet.equations.questions import Paper
from matnet.marking.slips import SLIPS
from matnet.marking.verdicts import Verdict
from tests.marking.student import FUNCTIONS, cutting, hand_in, rounding, work

CASES = int(os.environ.get("MARKING_CASES", 40))
SHAPES = ((2, 1), (2, 2, 1), (2, 2, 2), (3, 2, 1), (2, 3, 2), (3, 3, 3), (2, 2, 2, 1))


@dataclass
class Student:
    """An exercise and some habits, all drawn from a seed."""

    seed: int

    def __post_init__(self):
        self.random = np.random.RandomState(self.seed)
        self.exercise = self.any_exercise()
        self.notation = self.pick([*NOTATIONS])
        self.paper = Paper(self.exercise, self.notation)
        self.steps = [*dict.fromkeys((q.kind, q.layer) for q in self.paper.questions)]
        share = self.pick([0.2, 0.6, 1])
        self.shown = {step for step in self.steps if self.random.rand() < share}
        self.keeps_all_digits = self.pick([True, False])

    def pick(self, choices):
        return choices[self.random.randint(len(choices))]

    def any_exercise(self):
        sizes = self.pick(SHAPES)
        outputs = ["step", "step"] * (len(sizes) == 2) + ["sigmoid", "sigmoid", "tanh", "identity"]
        exercise = Exercise.drawn(
            self.seed,
            sizes,
            activation=self.pick(["sigmoid", *FUNCTIONS]),
            output_activation=self.pick(outputs),
            loss=self.pick(["squared", "mean-squared"]),
            biases=self.pick(["trained", *BIASES]),
        )
        weights = deepcopy(exercise.weights)
        weights[0][0][0] = None
        patterns = f"{exercise.patterns}\n{Exercise.drawn(self.seed + 1, sizes).patterns}"
        extras = [
            {},
            {},
            {"weights": weights},
            {"l2": 0.1},
            {"patterns": patterns},
            {"patterns": patterns, "batch": 1, "update": 2, "momentum": 0.5, "learning_rate": 0.2},
        ]
        return replace(exercise, **self.pick(extras))

    def work(self, shorten, **slip):
        keep = (lambda x: x) if self.keeps_all_digits else shorten
        worked = work(self.exercise, self.notation, keep, **slip)
        return [(step, shorten(values)) for step, values in worked]

    def hand_in(self, worked, decimals):
        return hand_in(self.paper, worked, f".{decimals}f", self.shown.__contains__)


def slipped_answers():
    """For each student, the marks of the first answer that their slip reaches."""
    for student in map(Student, count()):
        decimals, at = student.pick([1, 2, 3, 4, 5]), student.pick(student.steps)
        slip = student.pick([slip.name for slip in SLIPS if at[0] in slip.kinds])
        student.shown.add(student.pick(student.steps[student.steps.index(at) :]))
        shorten = student.pick([rounding, cutting])
        worked = student.work(shorten(decimals), slip=slip, at=at)
        marks = student.hand_in(worked, decimals)
        true = work(student.exercise, student.notation)
        exact = work(student.exercise, student.notation, slip=slip, at=at)
        unslipped = student.work(shorten(decimals))
        for marked, (_, typed), (_, right), (_, wrong), (_, own) in zip(
            marks.values(), worked, true, exact, unslipped, strict=True
        ):
            reached = (abs(wrong - right) > 1e-9) & (abs(typed - right) > 1e-12)
            if shorten is cutting:
                # Cutting off can undo the slip, and leave just what the right method gives.
                reached &= (typed != own) & (typed != right.round(decimals))
            if found := [mark for cell, mark in marked.items() if reached[cell]]:
                yield (student.seed, slip, at, decimals), found
                break


def test_an_answer_with_a_slip_in_it_is_never_right():
    passed = [
        case
        for case, marks in islice(slipped_answers(), 2 * CASES)
        if any(mark.verdict is Verdict.RIGHT for mark in marks)
    ]
    assert passed == []


def test_a_right_method_is_never_wrong_however_its_digits_are_lost():
    blamed = []
    for student in map(Student, range(CASES)):
        decimals, shorten = student.pick([1, 2, 3, 4, 5]), student.pick([rounding, cutting])
        marks = student.hand_in(student.work(shorten(decimals)), decimals)
        if any(m.verdict is Verdict.WRONG for marked in marks.values() for m in marked.values()):
            blamed.append((student.seed, shorten.__name__, decimals))
    assert blamed == []


def test_a_right_method_with_enough_digits_is_right():
    doubted = []
    for student in map(Student, range(CASES // 2)):
        marks = student.hand_in(student.work(rounding(10)), 10)
        if any(m.verdict != Verdict.RIGHT for marked in marks.values() for m in marked.values()):
            doubted.append(student.seed)
    assert doubted == []
