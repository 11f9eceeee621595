import pytest

from matnet import Run, UserError, limits
from matnet.data import from_bytes, load
from matnet.runs.position import UPDATE, Position
from matnet.runs.typed import TYPED, read_patterns
from matnet.session.session import Session
from matnet.session.stage import Stage
from matnet.stage.view import View
from matnet.storage.link import Link
from matnet.storage.run_file import run_text


@pytest.fixture
def session():
    made = Session()
    made.stage.go_to(Position(40, UPDATE))
    return made


def test_a_rate_changes_at_the_position_on_screen(session):
    run = session.run
    session.change(momentum=0.5)
    assert session.run is run
    assert [(edit.update, edit.value) for edit in run.edits] == [(41, 0.5)]


def test_a_new_run_keeps_the_rates_and_the_trained_run_can_be_brought_back(session):
    run = session.run
    session.change(learning_rate=0.7)
    session.change(hidden="5")
    session.change(hidden="6")
    assert (session.setup.learning_rate, session.run.position) == (0.7, Position())
    session.bring_back()
    assert (session.run, session.run.position) == (run, Position(40, UPDATE))
    session.bring_back()
    assert session.setup.hidden == (6,)


@pytest.mark.parametrize(
    "mistake",
    [
        lambda w: w.change(hidden="x"),
        lambda w: w.change(l2=-1),
        lambda w: w.use(from_bytes("e", b"")),
    ],
)
def test_a_mistake_becomes_a_notice_and_leaves_the_run(session, mistake):
    stage = session.stage
    with session.attempt():
        mistake(session)
    assert session.notice.tone == "problem"
    assert (session.stage, stage.run.position) == (stage, Position(40, UPDATE))


def test_settings_that_depend_on_a_changed_one_follow_it(session):
    session.use(load("iris"), hidden="3,3", activation="relu,tanh", loss="cross-entropy")
    session.change(hidden="3,3,3")
    assert session.setup.activation == ("relu", "tanh", "tanh")
    session.change(output_activation="identity")
    assert session.setup.loss == "mean-squared"
    session.change(target="1")
    assert session.setup.task == "regression"


def test_a_class_has_only_tighter_limits():
    assert all(value < getattr(limits.Limits(), name) for name, value in vars(limits.CLASS).items())


def test_an_untouched_exercise_can_be_brought_back(session):
    session.use(load("and"), weights=[[[1, 2, 3]]])
    session.change(hidden="3")
    session.bring_back()
    assert session.setup.weights == (((1, 2, 3),),)


def test_of_several_pending_actions_no_mistake_and_no_trained_run_is_lost(session):
    trained = session.run
    pending = [
        lambda w: w.change(hidden="x"),
        lambda w: w.use(load("iris")),
        lambda w: w.use(load("spiral")),
    ]
    session.carry_out(pending)
    assert (session.run.source.name, pending) == ("spiral", [])
    assert session.notice.text.startswith("The hidden layers cannot be")
    assert session.previous.run is trained


TABLE = b"a,b,c,kind\n" + b"".join(
    b"%d.5,%d.1,%d.2,k%d\n" % (n, n % 7, n % 5, n % 2) for n in range(30)
)


def test_typed_weights_are_there_after_looking_at_other_data(session):
    patterns, settings = read_patterns("1 2 -> 1")
    session.use(patterns, **settings, weights=[[[1, 2, 3]]])
    session.take_file("mine.csv", TABLE)
    session.use(load("and"), weights=[[[4, 5, 6]]])
    for source in (load("iris"), load("xor"), session.own_data[TYPED]):
        session.return_to(source)
    assert session.setup.weights == (((1, 2, 3),),)
    session.return_to(load("and"))
    assert session.setup.weights == (((4, 5, 6),),)


def test_removed_inputs_stay_out_when_the_target_changes(session):
    session.take_file("mine.csv", TABLE)
    session.change(inputs=["a", "c"])
    session.change(target="c")
    assert session.setup.inputs == ("a", "kind")


@pytest.mark.parametrize("start", [{"weights": Run("xor", hidden=3).weights}, {"init": "zero"}])
def test_new_seed_always_gives_other_weights_in_the_same_network(session, start):
    session.use(load("xor"), **start)
    before = session.run
    session.reseed()
    assert session.run.network == before.network
    assert session.run.loss != before.loss
    assert session.previous.run is before


def test_a_run_file_gives_an_awaited_link_its_rows(session):
    run = Run(from_bytes("mine.csv", TABLE), curve=True)
    run.seek(9)
    session.open_address(Stage(run, View()).address_bar())
    with pytest.raises(UserError, match="does not hold its rows"):
        session.take_file("run.json", run_text(run.timeline.at(Position(3))).encode())
    assert session.link_without_file
    session.take_file("run.json", run_text(run.timeline.at(Position(3)), rows=True).encode())
    assert (session.run.setup, session.run.position) == (run.setup, Position(9))
    assert Link(session.stage.address_bar()).source() is None


def test_a_rate_changed_past_a_divergence_applies_at_the_runs_end(session):
    session.open_address("?activation=identity&output_activation=identity&learning_rate=50&at=500")
    end = session.run.snapshot.updates
    session.change(learning_rate=0.1)
    assert [edit.update for edit in session.run.edits] == [end] < [2000]


def test_a_typed_address_may_have_any_name_that_a_page_reads_but_no_slip(session):
    session.open_address("?data=circle&speed=max&seeds=3&hide=curve&values=1")
    assert (session.run.source.name, session.stage.speed, session.notice) == ("circle", "max", None)
    with pytest.raises(UserError, match="Did you mean hidden"):
        session.open_address("?hiden=3")
