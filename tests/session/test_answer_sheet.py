import numpy as np
import pytest

from matnet.equations.exercise import Exercise
from matnet.errors import UserError
from matnet.session import keeping, offers
from matnet.session.answer_sheet import AnswerSheet, Choice
from matnet.session.check_controls import CHECK, open_in_simulator, printouts
from matnet.session.exercise_forms import check_form, simulator_form, weights_form
from matnet.session.session import Session
from matnet.session.sheet_view import sheet_view
from matnet.storage.link_format import encode

THRESHOLDS = {
    "patterns": "1 1 -> 0",
    "weights": "0.5 0.4 0.8\n0.9 1 -0.1\n\n-1.2 1.1 0.3",
    "learning_rate": "0.1",
    "biases": "thresholds",
}
"""Negnevitsky's XOR, from Artificial Intelligence."""


def shown(form):
    return {control.name: control.value for control in (*form.controls, *form.more)}


def submit(session, make, **values):
    form = make(session)
    form.submit(session, shown(form) | values)


def change(session, name, value):
    items = (item for items in CHECK.values() for item in items(session))
    next(item for item in items if getattr(item, "name", "") == name).apply(session, value)


def answer(session, title, *rows):
    """Fill one question's boxes as the page does, and return their verdicts."""
    view = sheet_view(session)
    texts = [
        rows
        if q["title"] == title
        else [[(box and box["text"]) or "" for box in r] for r in q["boxes"]]
        for q in view["questions"]
    ]
    session.sheet.write(view["edition"], texts)
    question = next(q for q in sheet_view(session)["questions"] if q["title"] == title)
    return [box and box["verdict"] for row in question["boxes"] for box in row]


def received(session):
    other = Session()
    other.open_choices(f"?{encode(session.parameters('check'))}")
    return other


def test_a_sheet_comes_back_from_its_text():
    session, again = Session(), Session()
    submit(session, check_form, **THRESHOLDS)
    assert answer(session, "Values of the output layer", ["0,5097"]) == ["right"]
    keeping.restore(again, keeping.kept(session))
    assert sheet_view(again)["questions"] == sheet_view(session)["questions"]


@pytest.mark.parametrize("text", ["", "[1]", '[{"kind": "other"}, {}]', '[{"typed": 1}, {}]'])
def test_a_text_that_is_no_sheet_gives_an_empty_one(text):
    assert AnswerSheet.restored(text).choice == Choice()


def test_check_follows_the_simulators_activation_biases_and_update():
    session = Session()
    submit(session, simulator_form, biases="frozen")
    session.change(activation="tanh")
    hidden = [[f"{x:.4f}"] for x in np.tanh([0.3775, 0.3925])]
    assert answer(session, "Values of the hidden layer", *hidden) == ["right", "right"]
    assert sheet_view(session)["questions"][-1]["boxes"][0][2] is None
    session.run.seek(2)
    assert "update 3" in sheet_view(session)["task"]


def test_a_link_with_typed_weights_is_the_one_that_is_checked():
    session = Session()
    session.open_address("?data=xor&weights=[[[1,2,3]],[[4,5]]]&activation=relu")
    assert session.paper().exercise.activation == "relu"


def test_thresholds_typed_in_the_simulator_are_marked_and_reopened_as_thresholds():
    session = Session()
    submit(session, simulator_form, **THRESHOLDS)
    new = ["−1.2067", "1.0888", "0.3127"]
    assert answer(session, "New weights into the output layer", new) == ["right"] * 3
    assert shown(simulator_form(session)).items() >= THRESHOLDS.items()
    session.change(output_activation="tanh")
    assert shown(simulator_form(session))["output_activation"] == "tanh"


@pytest.mark.parametrize(
    ("address", "cause"), [("digits", "64 nodes"), ("xor&optimizer=adam", "Adam")]
)
def test_an_update_that_is_not_for_hand_work_is_refused_by_its_cause(address, cause):
    session = Session()
    session.open_address(f"?data={address}&exercise=simulator")
    view = sheet_view(session)
    assert cause in view["task"]
    assert not view["questions"]
    assert not printouts(session)


def test_the_simulator_takes_what_is_too_large_or_too_open_for_a_sheet():
    session = Session()
    submit(session, simulator_form, patterns="1 2 3 4 5 6 7 -> -1", weights="")
    assert (session.run.network.sizes, session.setup.output_activation) == ((7, 2, 1), "sigmoid")
    with pytest.raises(UserError, match="needs its weights"):
        submit(session, check_form)


def test_an_address_opens_a_numbered_or_typed_exercise_for_anyone():
    session = Session()
    for name, value in (("number", 7), ("layers", "3-2-1"), ("check-activation", "relu")):
        change(session, name, value)
    assert received(session).paper().exercise == Exercise.drawn(7, (3, 2, 1), activation="relu")
    assert all(name.startswith("exercise-7-") for name, _ in printouts(session).values())
    submit(session, check_form, **THRESHOLDS)
    assert received(session).paper().exercise == session.paper().exercise


def test_the_address_of_check_holds_no_row_of_an_uploaded_table():
    session = Session()
    session.take_file("mine.csv", b"a,t\n0.123,0\n0.456,1\n0.789,1\n")
    session.change(raw=True, weights=[[[1, 2]]])
    assert session.paper().exercise.patterns.startswith("0.123")
    assert session.parameters("check") == [("exercise", "simulator")]


def test_opening_a_numbered_exercise_in_the_simulator_leaves_it_on_the_sheet():
    session = Session()
    open_in_simulator(session)
    session.run.seek(5)
    assert session.paper().exercise == Exercise.drawn(1)


def test_an_exercises_last_changes_travel_in_its_links():
    session = Session()
    exercise = {"patterns": "1 -> 1", "weights": "0 0", "learning_rate": "0"}
    submit(session, simulator_form, **exercise, momentum="0.5", last_changes="0.2 0.4")
    snapshot = session.run.snapshot
    [offer] = offers.offers(snapshot, "", session.stage.view, True, offers.is_repeatable(snapshot))
    for address in (offer.link, session.stage.address_bar()):
        other = Session()
        other.open_address(address)
        assert other.run.peek().new_weights[0].tolist() == [[0.1, 0.2]]


def test_the_weights_dialog_shows_the_network_as_it_was_typed():
    session = Session()
    submit(session, simulator_form, patterns="1 2 -> 1", weights="1 x\n2 3\n\n4 5", biases="none")
    session.set_notation("lopez")
    assert shown(weights_form(session)) == {"weights": "1 2\nx 3\n\n4\n5"}


def test_the_dialog_reopens_with_the_typed_patterns_while_the_run_scales_them():
    session, patterns = Session(), "10 -> 1\n20 -> 0\n40 -> 1"
    submit(session, simulator_form, patterns=patterns, weights="")
    session.change(raw=False)
    assert shown(simulator_form(session))["patterns"] == patterns
