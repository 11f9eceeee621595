import gc

import pytest

from matnet import limits
from matnet.data import from_bytes, load
from matnet.runs.position import Position
from matnet.ui.workspace import WORKSPACES, Workspace


@pytest.fixture
def workspace():
    made = Workspace()
    made.director.go_to(Position(40, "update"))
    return made


def test_a_rate_changes_at_the_position_on_screen(workspace):
    run = workspace.run
    workspace.change(momentum=0.5)
    assert workspace.run is run
    assert [(edit.update, edit.value) for edit in run.edits] == [(41, 0.5)]


def test_a_new_run_keeps_the_rates_and_the_trained_run_can_be_brought_back(workspace):
    run = workspace.run
    workspace.change(learning_rate=0.7)
    workspace.change(hidden="5")
    workspace.change(hidden="6")
    assert (workspace.setup.learning_rate, workspace.director.position) == (0.7, Position())
    workspace.bring_back()
    assert (workspace.run, workspace.director.position) == (run, Position(40, "update"))
    workspace.bring_back()
    assert workspace.setup.hidden == (6,)


@pytest.mark.parametrize(
    "mistake",
    [
        lambda w: w.change(hidden="x"),
        lambda w: w.change(l2=-1),
        lambda w: w.use(from_bytes("e", b"")),
    ],
)
def test_a_mistake_becomes_a_notice_and_leaves_the_run(workspace, mistake):
    director = workspace.director
    with workspace.attempt():
        mistake(workspace)
    assert workspace.notice.tone == "problem"
    assert (workspace.director, director.position) == (director, Position(40, "update"))


def test_settings_that_depend_on_a_changed_one_follow_it(workspace):
    workspace.use(load("iris"), hidden="3,3", activation="relu,tanh", loss="cross-entropy")
    workspace.change(hidden="3,3,3")
    assert workspace.setup.activation == ("relu", "tanh", "tanh")
    workspace.change(output_activation="identity")
    assert workspace.setup.loss == "mean-squared"
    workspace.change(target="1")
    assert workspace.setup.task == "regression"


def test_a_workspace_goes_with_its_session():
    token = Workspace().token
    gc.collect()
    assert token not in WORKSPACES


def test_a_class_has_only_tighter_limits():
    assert all(value < getattr(limits, name) for name, value in limits.CLASS.items())


def test_an_untouched_exercise_can_be_brought_back(workspace):
    workspace.use(load("and"), weights=[[[1, 2, 3]]])
    workspace.change(hidden="3")
    workspace.bring_back()
    assert workspace.setup.weights == (((1, 2, 3),),)


def test_of_several_pending_actions_no_mistake_and_no_trained_run_is_lost(workspace):
    trained = workspace.run
    workspace.pending += [
        lambda w: w.change(hidden="x"),
        lambda w: w.use(load("iris")),
        lambda w: w.use(load("spiral")),
    ]
    workspace.carry_out()
    assert (workspace.run.source.name, workspace.pending) == ("spiral", [])
    assert workspace.notice.text.startswith("hidden cannot be")
    assert workspace.previous.run is trained
