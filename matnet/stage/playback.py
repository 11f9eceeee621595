"""Playing: the frames that come next at a given speed."""

from collections.abc import Callable
from math import ceil
from time import monotonic

from matnet import limits
from matnet.analysis.evaluation import Evaluation
from matnet.runs.history import History
from matnet.runs.position import EPOCH, UPDATE, Position
from matnet.runs.snapshot import Snapshot
from matnet.runs.training import StopRule
from matnet.stage.frame_builder import FrameBuilder, Frames
from matnet.stage.speeds import Budget, Speed

_REPLY_MILLISECONDS = 500
"""How much playing time one reply covers."""
_LONGEST_FRAME_SECONDS = 0.06


class Playback:
    def __init__(self, history: History, builder: FrameBuilder) -> None:
        self._history, self._builder = history, builder
        self._per_epoch = history.recipe.schedule.per_epoch
        self._past_max_error = False
        self._top_speed_epochs = 1.0
        """How many epochs fit in a frame at the top speed."""

    def play(
        self,
        reply: Frames,
        last: Snapshot,
        speed: Speed,
        budget: Budget,
        wanted: Callable[[], bool],
    ) -> tuple[Snapshot, Evaluation]:
        """Add the frames that follow `last`. Returns what the last of them shows."""
        navigation, rule = self._builder.navigation(reply.notation), self._rule_from(last)
        deadline = monotonic() + budget.seconds
        hold = speed.hold(budget.frames_per_second)
        for _ in range(ceil(_REPLY_MILLISECONDS / hold)):
            began, at_top_speed = monotonic(), speed.per_second is None
            if speed.unit == "epoch":
                epochs = (
                    self._top_speed_epochs
                    if at_top_speed
                    else speed.per_frame(budget.frames_per_second)
                )
                position = self._train(last, int(epochs), rule, budget)
            else:
                position = navigation.forward(last.position, speed.unit)
            last = self._history.at(position, bookmark=False)
            if speed.unit == "pattern" and self._ends_the_run(last, rule):
                last = self._history.at(Position(position.update, EPOCH), bookmark=False)
            evaluation = self._builder.add(reply, last, moving=speed.unit != "equation")

            halt = last.overflows or (
                last.position.step == EPOCH and self._ends_the_run(last, rule)
            )
            reply.frames[-1] |= {"hold": hold, "halt": halt}
            if at_top_speed:
                room = budget.top_speed_seconds / max(monotonic() - began, 1e-4)
                self._top_speed_epochs = max(1, self._top_speed_epochs * min(room, 4) ** 0.5)
            if halt or monotonic() > deadline or not wanted():
                break
        return last, evaluation

    def _rule_from(self, snapshot: Snapshot) -> StopRule:
        """The stop rule, less any part that is met already: Play goes on past a stop."""
        setup, step = snapshot.recipe.setup, snapshot.position.step
        epochs, partial = divmod(snapshot.updates, self._per_epoch)
        if step == UPDATE and not partial:
            epochs -= 1  # The epoch's own last step is still to come.
        # Within an epoch the loss may dip below ε, and that does not meet the rule.
        if setup.max_error and (step == EPOCH or self._past_max_error):
            self._past_max_error = self._loss(snapshot) <= setup.max_error
        max_error = 0 if self._past_max_error else setup.max_error
        return StopRule(setup.epochs if epochs < setup.epochs else limits.EPOCHS, max_error)

    def _loss(self, snapshot: Snapshot) -> float:
        return self._builder.evaluate(snapshot, moving=True).snapshot.loss

    def _ends_the_run(self, snapshot: Snapshot, rule: StopRule) -> bool:
        epochs, partial = divmod(snapshot.updates, self._per_epoch)
        return not partial and bool(rule.verdict(epochs, self._loss(snapshot)))

    def _train(self, last: Snapshot, more: int, rule: StopRule, budget: Budget) -> Position:
        """Train up to the last update of the next frame, or for as long as a frame may take."""
        until = max(min(last.epochs + more, rule.epochs) * self._per_epoch, last.updates + 1) - 1
        seconds = min(_LONGEST_FRAME_SECONDS, budget.seconds)
        update, stop = self._history.train(last.updates, rule, seconds, until)
        update -= stop == "max_error"
        return Position(update, UPDATE if (update + 1) % self._per_epoch else EPOCH)
