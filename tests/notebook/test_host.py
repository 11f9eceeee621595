from itertools import count

import pytest

from matnet import Run, UserError
from matnet.notebook.host import Host
from tests.session.conftest import unpack

NUMBERS = count(1)


def ask(host, do="show", revision=None, at=None, **details):
    request = {"number": next(NUMBERS), "at": at, "notation": "lopez", "speed": None}
    request |= {"revision": revision or host.props()["revision"], "action": {"do": do, **details}}
    return unpack(host.frames(request))


def test_a_run_that_was_trained_before_it_is_shown_has_its_whole_curve():
    run = Run("iris", epochs=20)
    run.train()
    assert ask(Host(run, "lopez"))["frames"][0]["epoch"] == 20
    assert run.timeline.curve[:, 1:].tolist() == run.history.to_numpy().tolist()


def test_a_request_that_a_cell_has_overtaken_does_not_move_the_run_back():
    run = Run("xor")
    host = Host(run, "lopez")
    revision = host.props()["revision"]
    run.seek(40)
    assert ask(host, revision=revision, at={"update": 0, "step": "start"})["frames"] == []
    assert run.updates == 40


def test_a_new_network_from_the_stage_is_the_cells_run_and_can_be_taken_back():
    run = Run([1, 2, 3, 4], [2, 4, 6, 9], hidden=2)
    host, other = Host(run, "lopez"), Host(run, "standard")
    ask(host, "seek", epoch=3)
    loss = run.loss
    host.event("hidden", "5")
    assert (run.network.sizes, run.epochs) == ((1, 5, 1), 0)
    run.step()
    assert ask(host)["frames"][0]["loss"] == ask(other)["frames"][0]["loss"] == run.loss
    host.event("bringback", True)
    assert (run.network.sizes, run.epochs, run.loss) == ((1, 2, 1), 3, loss)
    assert ask(host)["frames"][0]["loss"] == ask(other)["frames"][0]["loss"] == loss


def test_a_mistake_is_told_and_leaves_the_run():
    run = Run("xor")
    host = Host(run, "lopez")
    host.event("hidden", "0")
    assert "hidden layers cannot be" in host.props()["notice"]["text"]
    with pytest.raises(UserError, match="notation cannot be"):
        run.show("mine")
