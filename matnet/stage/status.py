"""The line under the stage's buttons."""

from matnet.runs.diagnosis import diagnose
from matnet.runs.position import EPOCH, UPDATE, Position
from matnet.runs.run import DIVERGED
from matnet.stage.assessment import Assessment

Status = tuple[str, str]
"""A tone (hint, done or problem) and the words."""

PROBING = (
    "hint",
    "Trying a pattern, scaled as in training. No weight changes, and any step returns.",
)
MISMATCH = (
    "problem",
    "These weights are not the sender's: the link was edited, or this computer rounds differently. "
    "A link from the Share button, or a run file, opens exactly.",
)


def status_at(position: Position, assessment: Assessment) -> Status:
    run = assessment.run
    epoch, rule = position.updates_done // run.per_epoch, run.stop_rule
    if position.update == run.timeline.last_finite:
        return "problem", DIVERGED
    if position == Position():
        return "hint", "Press Play to train, or Next equation to follow one pattern step by step."
    if stuck := diagnose(run, assessment.weights, epoch, assessment.loss):
        return "problem", stuck
    stop = position.step == EPOCH and rule.verdict(epoch, assessment.loss)
    if stop == "max_error":
        return "done", f"Solved: the loss is down to ε = {rule.max_error:g}. Play trains on."
    if stop and epoch == rule.epochs:
        return "done", f"All {epoch:,} epochs are done. Play trains on."
    if position.step == "change-1" and not run.timeline.batch(position.update)[0][:-1].any():
        return "hint", "Inputs of 0 teach their weights nothing. The next pattern shows more."
    if position == Position(0, UPDATE) and run.per_epoch > 1:
        return "hint", "An update serves only its own patterns, so the error over all can rise."
    return "hint", ""
