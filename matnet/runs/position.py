"""A position in a run: an update, and a step within it. Both notations walk the same steps."""

import re
from dataclasses import dataclass
from functools import cache

from matnet import limits
from matnet.errors import UserError

START, COST, UPDATE, EPOCH = "start", "cost", "update", "epoch"


@cache
def step_names(depth: int) -> tuple[str, ...]:
    """The steps of a network with `depth` matrices. Layer 0 holds the inputs.

    START is the rest before anything is computed, and EPOCH follows an epoch's last update only.
    """
    names = [START]
    for layer in range(1, depth + 1):
        names += [f"bias-{layer - 1}", f"forward-{layer}"]
    names.append(COST)
    for layer in range(depth, 0, -1):
        names += [f"signal-{layer}", f"change-{layer}"]
        if layer > 1:
            names += [f"back-{layer}", f"drop-{layer}"]
    return (*names, UPDATE, EPOCH)


@dataclass(frozen=True)
class Position:
    update: int = 0
    """How many updates came before the one that is being worked through."""
    step: str = START

    @property
    def updates_done(self) -> int:
        """How many updates the weights at this position have had."""
        return self.update + (self.step in (UPDATE, EPOCH))

    @classmethod
    def after(cls, updates: int, per_epoch: int) -> "Position":
        """Where this many updates are done: at the epoch's error, if they end an epoch."""
        return cls(updates - 1, EPOCH) if updates and not updates % per_epoch else cls(updates)

    @classmethod
    def of_stop(cls, stopped: str | None, updates: int, per_epoch: int) -> "Position":
        """Where training left off. Only the stop rule ends on an epoch's error."""
        return cls(updates) if stopped in (None, "diverged") else cls.after(updates, per_epoch)

    def up_to(self, last_update: int) -> "Position":
        """This position, or else the end of a run that cannot go so far."""
        return self if self.update < last_update else Position(last_update)

    def text(self, per_epoch: int) -> str:
        """Such as `287.2.change-2`: epochs done, updates done in this epoch, and the step."""
        epoch, done = divmod(self.update, per_epoch)
        return f"{epoch}.{done}.{self.step}"

    @classmethod
    def parse(cls, text: str, per_epoch: int, depth: int) -> "Position":
        """Read `text`'s form. The later parts may be left off."""
        match = re.fullmatch(r"([0-9]{1,12})(?:\.([0-9]{1,12}))?(?:\.([a-z][a-z0-9-]*))?", text)
        if match:
            epoch, done, step = int(match[1]), int(match[2] or 0), match[3] or START
            last = done == per_epoch - 1
            known = step in step_names(depth) and (last or step != EPOCH)
            if known and done < per_epoch and epoch <= limits.EPOCHS:
                return cls(epoch * per_epoch + done, step)
        raise UserError(
            f'at cannot be "{text[:60]}": this run has no such position. '
            "Give an epoch, such as 120, or epoch.update.step, such as 120.0.cost."
        )
