"""The answer to each request of the stage."""

from dataclasses import asdict, replace
from time import monotonic

from matnet import limits
from matnet.errors import UserError
from matnet.runs.history import History
from matnet.runs.position import COST, START, Position
from matnet.runs.snapshot import Snapshot
from matnet.runs.typed import read_number
from matnet.session import requests
from matnet.session.stage import Stage
from matnet.stage import status
from matnet.stage.frame_builder import Frames, overview
from matnet.stage.packing import Json
from matnet.stage.speeds import SPEEDS, Budget
from matnet.storage.link_format import matches

_LOOK_AHEAD_SECONDS = 0.025
"""A click that was not foreseen may have to wait for this long."""


class _StillSeeking(Exception):
    """Time ran out on the way to an update. Sending `action` again goes on from there."""

    def __init__(self, action: requests.Action, progress: float) -> None:
        self.action, self.progress = action, progress


class Reply:
    def __init__(self, stage: Stage, request: requests.Request, budget: Budget) -> None:
        self._stage, self._request, self._budget = stage, request, budget
        self._run, self._history = stage.run, stage.run.timeline
        self._frames = Frames(stage.view.notation, request.focus)
        self._header: Json = {"said": ""}
        """`said` is what the action did, where that cannot be seen."""

    def make(self) -> bytes:
        """Do a bounded slice of work. A request for an old revision is only told the new one."""
        with self._history.lock:
            try:
                if self._request.revision == self._stage.revision:
                    self._act(self._request.action)
            except _StillSeeking as seeking:
                self._header |= {"again": seeking.action.model_dump(), "progress": seeking.progress}
            except UserError as error:
                self._header["error"] = error.on_page
            header = self._header | {
                "revision": self._stage.revision,
                "frames": self._frames.frames,
            }
        return self._frames.packer.pack(header)

    def _is_latest(self) -> bool:
        stage, request = self._stage, self._request
        return (stage.latest_request, stage.revision) == (request.number, request.revision)

    def _act(self, action: requests.Action) -> None:
        if isinstance(action, requests.Play):
            # If a pause has overtaken it, going to where it would start is wasted work.
            if self._is_latest():
                self._play(action)
            return
        if isinstance(action, requests.LookAhead):
            if self._is_latest():
                self._look_ahead(action.likely)
            return
        if isinstance(action, requests.Probe):
            snapshot = self._reach(self._run.position, action)
            tried = action.row, action.point, action.strokes
            self._stage.builder.add_probe(self._frames, snapshot, *tried)
            self._describe(snapshot, status.PROBING)
        else:
            snapshot = self._show(self._carry_out(action))
        self._header["address"] = self._stage.address_bar(snapshot)

    def _play(self, play: requests.Play) -> None:
        stage, after = self._stage, self._reach(play.after, play)
        if after.updates >= self._history.update_limit:
            raise UserError(f"A run ends at the limit of {limits.EPOCHS:,} epochs.")
        address = stage.address_bar(after) if stage.address_is_old else ""
        speed = SPEEDS[stage.speed]
        last, scored = stage.playback.play(
            self._frames, after, speed, self._budget, self._is_latest
        )
        self._frames.frames[0]["address"] = address
        self._describe(last, status.status_at(last, scored.snapshot, self._history.shared))

    def _look_ahead(self, likely: requests.Move) -> None:
        """Follow the browser to its position, and add as many frames near it as come cheaply."""
        stage, frames = self._stage, self._frames
        here = self._history.at(self._run.position)
        self._header["address"] = stage.address_bar(here)
        # On a copy, so that the loss curve does not show what the viewer has not reached.
        history, navigation = (
            self._history.copy(curve=False),
            stage.builder.navigation(frames.notation),
        )
        deadline = monotonic() + min(_LOOK_AHEAD_SECONDS, self._budget.seconds)
        for start, move, position in navigation.nearby(here.position, likely.do, likely.unit):
            if monotonic() > deadline or not self._is_latest():
                break
            is_before_shared = history.shared and position.update < history.shared.update
            if is_before_shared or position.update >= history.update_limit:
                continue
            if history.approach(position.update, deadline - monotonic()) is None:
                snapshot = _at(history, position)
                scored = stage.builder.add(frames, snapshot).snapshot
                said = status.status_at(snapshot, scored, history.shared)
                origin = f"{start.text(self._run.per_epoch)} {move}"
                frames.frames[-1] |= {"status": said, "origin": origin}
        self._add_overview(here)

    def _carry_out(self, action: requests.Action) -> Position:
        """Make any edit, and say where the stage is to stand."""
        run, position, edits = self._run, self._run.position, self._run.edits
        navigation = self._stage.builder.navigation(self._frames.notation)
        match action:
            case requests.Show():
                return action.position or position
            case requests.Move(do=do, unit=unit):
                return navigation.move(position, do, unit)
            case requests.Seek(epoch=epoch):
                return navigation.end_of_epoch(epoch)
            case requests.SetRate(value=value):
                run.position = self._reach(position, action).position
                run.change(learning_rate=read_number(value))
            case requests.SetWeight(layer=layer, node=node, sender=sender, value=value):
                run.position = self._reach(position, action).position
                run.set_weight(layer - 1, node, sender, read_number(value))
            case requests.Undo():
                run.undo()
                self._header["said"] = status.undone(run, edits)
                return min(position, run.position, key=lambda each: each.update)
            case requests.Restart():
                run.restart()
                self._header["said"] = status.restarted(run, edits)
        return run.position

    def _show(self, position: Position) -> Snapshot:
        position = position.up_to(self._history.update_limit)
        again = requests.Show(do="show", position=position)
        self._check_rounding(position, again)
        snapshot = self._reach(position, again)
        scored = self._stage.builder.add(self._frames, snapshot).snapshot
        if self._is_latest():
            self._run.position = snapshot.position
        self._describe(snapshot, status.status_at(snapshot, scored, self._history.shared))
        return snapshot

    def _check_rounding(self, position: Position, action: requests.Action) -> None:
        """Just before a shared moment, find out whether this computer's replay leads to it."""
        history, anchor = self._history, self._history.shared
        if not anchor or anchor.reached is not None or not 0 < position.update < anchor.update:
            return
        if (
            history.recipe.seconds_for(anchor.update - position.update)
            < limits.QUICK_REPLAY_SECONDS
        ):
            done = history.replay_into(anchor.update, self._budget.seconds)
            if done is not None:
                raise _StillSeeking(action, done)

    def _reach(self, position: Position, action: requests.Action) -> Snapshot:
        position.checked(self._run.per_epoch, self._run.network.depth)
        if (done := self._history.approach(position.update, self._budget.seconds)) is not None:
            raise _StillSeeking(action, done)
        return _at(self._history, position)

    def _describe(self, last: Snapshot, said: status.Status) -> None:
        """Add what goes with the frames. `last` is the last one's snapshot."""
        stage, frames = self._stage, self._frames
        expected, stage.expected_check = stage.expected_check, None
        if expected and not matches(expected, last.flat_weights):
            said = status.MISMATCH
        elif stage.link_error and stage.is_placeholder:
            said = "problem", stage.link_error
        frames.frames[-1]["status"] = said
        self._add_overview(last)

    def _add_overview(self, last: Snapshot) -> None:
        stage, frames = self._stage, self._frames
        new = [
            scene.json for key, scene in frames.scenes.items() if key not in self._request.scenes
        ]
        self._header |= overview(last, frames.packer) | {
            "scenes": new,
            "speed": stage.speed,
            "canUndo": self._run.can_undo,
            "sidebar": asdict(replace(self._run.rates, learning_rate=0)),
        }


def _at(history: History, position: Position) -> Snapshot:
    if position.step == START:
        # The stage says at once if the update that is about to begin overflows.
        history.at(Position(position.update, COST))
    return history.at(position)
