"""A position in a run: an update, and a step within it. Every notation has the same steps."""

import re
from dataclasses import dataclass
from functools import cache
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import PlainSerializer, PlainValidator

from matnet import limits
from matnet.errors import UserError


class Step(NamedTuple):
    kind: Literal[
        "start", "bias", "forward", "cost", "signal", "change", "back", "drop", "update", "epoch"
    ]
    layer: int | None = None
    """The inputs are layer 0, and a matrix has the number of the layer that it feeds."""

    def __str__(self) -> str:
        return self.kind if self.layer is None else f"{self.kind}-{self.layer}"


START, COST, UPDATE, EPOCH = Step("start"), Step("cost"), Step("update"), Step("epoch")


@cache
def steps(depth: int) -> tuple[Step, ...]:
    """The steps of a network with `depth` matrices, in order.

    START is the rest before anything is computed, and EPOCH follows an epoch's last update only.
    """
    found = [START]
    for layer in range(1, depth + 1):
        found += [Step("bias", layer - 1), Step("forward", layer)]
    found.append(COST)
    for layer in range(depth, 0, -1):
        found += [Step("signal", layer), Step("change", layer)]
        if layer > 1:
            found += [Step("back", layer), Step("drop", layer)]
    return (*found, UPDATE, EPOCH)


_STEPS_BY_NAME = {str(step): step for step in steps(limits.HIDDEN_LAYERS + 1)}


def _step_named(name: object) -> Step:
    if str(name) not in _STEPS_BY_NAME:
        raise ValueError("there is no such step")
    return _STEPS_BY_NAME[str(name)]


@dataclass(frozen=True)
class Position:
    update: int = 0
    """How many updates came before the one that is being worked through."""
    step: Annotated[Step, PlainValidator(_step_named), PlainSerializer(str)] = START

    @property
    def updates_done(self) -> int:
        """How many updates the weights at this position have had."""
        return self.update + (self.step in (UPDATE, EPOCH))

    @property
    def json(self) -> dict[str, Any]:
        return {"update": self.update, "step": str(self.step)}

    @classmethod
    def after(cls, updates: int, per_epoch: int) -> Position:
        """Where this many updates are done: at the epoch's error, if they end an epoch."""
        return cls(updates - 1, EPOCH) if updates and not updates % per_epoch else cls(updates)

    @classmethod
    def of_stop(cls, stopped: str | None, updates: int, per_epoch: int) -> Position:
        """Where training left off. Only the stop rule ends on an epoch's error."""
        return cls(updates) if stopped in (None, "diverged") else cls.after(updates, per_epoch)

    def up_to(self, last_update: int) -> Position:
        """This position, or else the end of a run that cannot go so far."""
        return self if self.update < last_update else Position(last_update)

    def checked(self, per_epoch: int, depth: int) -> Position:
        """This position, if a run of that shape has it."""
        epoch, done = divmod(self.update, per_epoch)
        has_step = self.step in steps(depth) and (self.step != EPOCH or done == per_epoch - 1)
        if not has_step or not 0 <= epoch <= limits.EPOCHS:
            raise _no_such_position(self.text(per_epoch))
        return self

    def text(self, per_epoch: int) -> str:
        """Such as `287.2.change-2`: epochs done, updates done in this epoch, and the step."""
        epoch, done = divmod(self.update, per_epoch)
        return f"{epoch}.{done}.{self.step}"

    @classmethod
    def parse(cls, text: str, per_epoch: int, depth: int) -> Position:
        """Read `text`'s form. The later parts may be left off."""
        match = re.fullmatch(r"([0-9]{1,12})(?:\.([0-9]{1,12}))?(?:\.([a-z][a-z0-9-]*))?", text)
        step = match and _STEPS_BY_NAME.get(match[3] or "start")
        if not match or not step or (done := int(match[2] or 0)) >= per_epoch:
            raise _no_such_position(text)
        return cls(int(match[1]) * per_epoch + done, step).checked(per_epoch, depth)


def _no_such_position(text: str) -> UserError:
    return UserError(
        f'at cannot be "{text[:60]}": this run has no such position. '
        "Give an epoch, such as 120, or epoch.update.step, such as 120.0.cost."
    )
