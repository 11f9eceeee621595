"""An update as a student may have worked it, with or without a slip.

A typed number stands for an interval, and a blank for whatever follows from the steps before it.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace

import numpy as np

from matnet.equations.questions import IN_FULL, Paper, Question
from matnet.expression import Expression, Quantity
from matnet.marking.answers import USUAL_DECIMALS
from matnet.marking.bounds import NOISE, Bounds, bounds
from matnet.marking.slips import SLIPS, Slip


@dataclass(frozen=True)
class Suspect:
    """A slip, and the steps that it may have been made in."""

    slip: Slip
    steps: tuple[Question, ...]
    trees: tuple[Expression, ...] = field(compare=False)


@dataclass
class Working:
    paper: Paper
    known: Mapping[Question, Bounds]
    """The student's values, with NaN for a blank."""
    decimals: int | None = None
    """How many decimals they may have kept in the steps left blank. None keeps them all."""
    cuts_off: bool = False
    """Whether they may have dropped the other digits without rounding."""
    rewritten: Mapping[Question, Expression] = field(default_factory=dict)
    worked: dict[Question, Bounds] = field(default_factory=dict, init=False)
    """Each step that had to be worked out so far, after those that it reads."""
    _read: dict[Quantity, Bounds] = field(default_factory=dict, init=False)

    def result(self, question: Question) -> Bounds:
        if question not in self.worked:
            found = bounds(self.rewritten.get(question, question.tree), self._leaf)
            if question.kind == "sums":
                # A sum that is 0 on paper must take the same branch of a step or a ReLU.
                found = Bounds(*np.where(np.abs(found) < NOISE, 0, found))
            self.worked[question] = found
        return self.worked[question]

    def suspects(self, question: Question) -> Iterator[Suspect]:
        """Each slip, made in one of the steps that are worked out for this one, or in all."""
        self.result(question)
        steps = [*self.worked]
        for slip in SLIPS:
            trees = {step: tree for step in steps if (tree := slip.tree(self.paper, step))}
            for step in reversed(trees):
                yield Suspect(slip, (step,), (trees[step],))
            if len(trees) > 1:
                yield Suspect(slip, tuple(trees), tuple(trees.values()))

    def making(self, suspect: Suspect) -> Working:
        """This working with a slip in it. The steps before the slip are not worked again."""
        slipped = replace(self, rewritten=dict(zip(suspect.steps, suspect.trees, strict=True)))
        for step, result in self.worked.items():
            if step in suspect.steps:
                break
            slipped.worked[step] = result
        for quantity, value in self._read.items():
            source = self.paper.source(quantity)
            if source in slipped.worked or source not in self.worked:
                slipped._read[quantity] = value
        return slipped

    def _leaf(self, quantity: Quantity) -> Bounds:
        if quantity not in self._read:
            self._read[quantity] = self._value_of(quantity)
        return self._read[quantity]

    def _value_of(self, quantity: Quantity) -> Bounds:
        paper = self.paper
        ends = np.array([quantity.stored.read(paper.moment).ravel()] * 2, dtype=float)
        if source := paper.source(quantity):
            known = self.known[source]
            if np.isnan(np.array(known)).any():
                known = known.otherwise(self._shortened(self.result(source)))
            ends[:, paper.cells(source.line.result)] = known
        elif self.decimals and (digits := self._printed_digits(quantity)) < IN_FULL:
            exact = quantity.read(paper.moment)
            printed = np.vectorize(lambda x: float(f"{x:.{digits}g}"))(exact)
            return self._shortened(Bounds.at(exact).including(Bounds.at(printed)))
        return Bounds(*ends[:, paper.cells(quantity)])

    def _printed_digits(self, quantity: Quantity) -> int:
        given = self.paper.given.items()
        return min((n for each, n in given if each.stored == quantity.stored), default=IN_FULL)

    def _shortened(self, exact: Bounds) -> Bounds:
        if self.decimals is None:
            return exact
        # They may have counted significant digits, as in 0.5933 and 1.106.
        significant = self.decimals - np.ceil(np.log10(np.maximum(abs(exact.high), 1)))
        if self.cuts_off:
            decimals = np.maximum(significant, min(self.decimals, 2))
            return exact.rounded(decimals).including(exact.cut_off(decimals))
        return exact.rounded(np.maximum(significant, min(self.decimals, USUAL_DECIMALS)))
