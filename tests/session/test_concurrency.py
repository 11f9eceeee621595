"""A host may call one session from several threads at once."""

import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np
import pytest

from matnet import Run
from matnet.runs.position import Position


@pytest.fixture(autouse=True)
def _restless_threads():
    usual = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    yield
    sys.setswitchinterval(usual)


def together(*actions):
    with ThreadPoolExecutor(len(actions)) as pool:
        return [each.result() for each in [pool.submit(action) for action in actions]]


def test_frames_and_readings_at_once_each_get_their_own_moment(viewer):
    seen, truth = viewer(Run("moons", curve=True)), Run("moons")
    updates = np.random.RandomState(0).randint(900, size=(4, 15)).tolist()

    def frames(wanted):
        replies = (seen.ask("show", position={"update": update}) for update in wanted)
        return [reply["frames"][0]["loss"] for reply in replies]

    def readings(wanted):
        return [seen.stage.run.timeline.at(Position(update)).loss for update in wanted]

    found = together(*map(partial, (frames, frames, readings, readings), updates, strict=True))
    assert found == [[truth.timeline.at(Position(u)).loss for u in each] for each in updates]


def test_rates_changed_during_play_leave_a_run_that_replays_alike(viewer):
    seen = viewer(Run("moons", curve=True, epochs=10_000), speed="10")
    session = seen.session

    def play():
        for _ in range(20):
            seen.ask("play", after=seen.frame["position"])

    def change():
        for step in range(1, 20):
            session.change(l2=step / 1000)
            session.stage.backup()

    together(play, change)
    truth, end = Run("moons"), Position(session.run.updates + 100)
    truth.restore_edits(session.run.edits)
    assert session.run.edits
    assert session.run.timeline.at(end).loss == truth.timeline.at(end).loss


def test_a_request_for_a_run_that_was_replaced_moves_nothing(viewer):
    seen = viewer(Run("xor", curve=True))
    seen.session.change(hidden="3")
    reply = seen.ask("seek", epoch=9)
    assert (reply["frames"], reply["revision"]) == ([], seen.session.stage.revision)
    assert seen.session.run.position == Position()


def test_an_edit_stays_at_its_moment_if_another_request_is_heard_meanwhile(viewer, monkeypatch):
    seen = viewer(Run("xor", curve=True))
    run, approach = seen.stage.run, seen.stage.run.timeline.approach
    seen.ask("seek", epoch=5)

    def overtaken(*arguments):
        run.position = Position()
        return approach(*arguments)

    monkeypatch.setattr(run.timeline, "approach", overtaken)
    seen.ask("rate", value="0.1")
    assert [edit.update for edit in run.edits] == [20]
