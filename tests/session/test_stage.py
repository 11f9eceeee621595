import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from matnet import Run, evaluate, limits, sweep
from matnet.data import BUILTINS
from matnet.runs.position import COST, Position
from matnet.stage.speeds import SPEEDS
from matnet.storage.link import Link
from matnet.storage.run_file import read_run, run_text
from matnet.ui.shell.turns import Budget, Turns


def test_a_quantity_appears_only_once_its_equation_is_reached(viewer):
    seen, first = viewer(Run("xor")), {}
    for _ in range(12):
        seen.ask("next", unit="equation")
        first = dict.fromkeys(seen.step["shown"], seen.frame["step"]) | first
    assert {key: step for key, step in first.items() if step != "bias-0"} == {
        "values-1": "forward-1",
        "values-2": "forward-2",
        "signals-2": "signal-2",
        "changes-2": "change-2",
        "signals-1": "signal-1",
        "changes-1": "change-1",
    }


@pytest.mark.parametrize("notation", ["christensen", "lopez"])
@pytest.mark.parametrize("unit", ["equation", "pattern", "epoch"])
def test_back_retraces_next(viewer, notation, unit):
    seen = viewer(Run("xor"), notation)
    trail = [seen.frame["at"], *(seen.ask("next", unit=unit)["frames"][0]["at"] for _ in range(60))]
    assert len(set(trail)) == 61
    back = [seen.ask("back", unit=unit)["frames"][0]["at"] for _ in range(61)]
    assert back == [*trail[-2::-1], trail[0]]


def test_after_any_actions_the_frame_is_the_engines_at_that_position(viewer, any_run, make_run):
    random = np.random.RandomState(any_run.setup.seed)
    seen = viewer(any_run, ["christensen", "lopez"][any_run.setup.seed % 2])
    for _ in range(25):
        seen.view["speed"] = random.choice(["1", "6", "7"])
        unit = str(random.choice(["equation", "pattern", "epoch"]))
        do, fields = [
            ("next", {"unit": unit}),
            ("next", {"unit": unit}),
            ("back", {"unit": unit}),
            ("seek", {"epoch": random.randint(9)}),
            ("play", {"after": seen.frame["position"]}),
            ("rate", {"value": str(random.uniform(0, 0.03))}),
            ("weight", {"layer": 1, "node": 0, "sender": 0, "value": str(random.randn())}),
            ("undo", {}),
        ][random.randint(8)]
        assert "error" not in seen.ask(do, **fields)

    position = Position.parse(seen.frame["at"], any_run.per_epoch, any_run.network.depth)
    truth = make_run(any_run.setup.seed)
    truth.restore_edits(edit for edit in any_run.edits if edit.update <= position.update)
    truth.seek(position.updates_done)
    assert seen.frame["loss"] == truth.loss
    for layer, matrix in enumerate(truth.weights, 1):
        assert_array_equal(seen.shown(f"weights-{layer}"), matrix)


@pytest.mark.parametrize("speed", SPEEDS)
@pytest.mark.parametrize("rule", [{"epochs": 7}, {"max_error": 0.52}])
def test_play_halts_exactly_where_train_does_and_can_go_on(viewer, speed, rule):
    truth = Run("xor", **rule)
    truth.train()
    seen = viewer(Run("xor", **rule), speed=speed)
    last = seen.play()[-1]
    assert (last["epoch"], last["loss"], last["status"][0]) == (truth.epochs, truth.loss, "done")
    assert not seen.ask("play", after=last["position"])["frames"][0]["halt"]


def test_the_default_run_is_solved_within_ten_seconds_of_frames(viewer):
    frames = viewer(Run("xor")).play()
    assert frames[-1]["loss"] < 0.02
    assert 3000 < sum(frame["hold"] for frame in frames) < 8000


def test_a_crowd_gets_fewer_frames_at_the_same_pace(viewer):
    turns = Turns()
    for visitor in range(30):
        with turns.take(visitor) as budget:
            pass
    alone, crowded = viewer(Run("xor")).play(), viewer(Run("xor"), budget=budget).play()
    assert len(crowded) < len(alone) / 3
    assert sum(f["hold"] for f in crowded) == pytest.approx(sum(f["hold"] for f in alone), rel=0.02)


@pytest.mark.parametrize("speed", ["3", "6", "9", "max"])
def test_a_diverging_run_halts_on_its_last_finite_weights(viewer, speed):
    settings = {"activation": "identity", "output_activation": "identity", "learning_rate": 50}
    truth = Run("xor", **settings)
    assert truth.train() == "diverged"
    seen = viewer(Run("xor", curve=True, **settings), speed=speed)
    for frame in (seen.play()[-1], seen.ask("next", unit="epoch")["frames"][0]):
        assert frame["loss"] == truth.loss
        assert "diverged" in frame["status"][1]


def test_trying_a_pattern_changes_nothing(viewer):
    seen = viewer(Run("xor"))
    before = seen.ask("seek", epoch=400)["frames"][0]
    steps = [frame["step"] for frame in seen.ask("probe", point=[0.25, 1])["frames"]]
    assert steps == ["bias-0", "forward-1", "bias-1", "forward-2"]
    v, w = seen.shown("weights-1"), seen.shown("weights-2")
    hidden = 1 / (1 + np.exp(-v @ [0.25, 1, 1]))
    assert_allclose(seen.shown("values-2")[0], 1 / (1 + np.exp(-w @ [*hidden, 1])))
    after = seen.ask("show")["frames"][0]
    assert (after["at"], after["loss"]) == (before["at"], before["loss"])


def test_the_surface_has_the_output_at_the_right_corners(viewer):
    seen = viewer(Run("xor", hidden="none", weights=[[[20, -10, -15]]]))
    surface = seen.frame["panel"]["surface"]
    shades = surface["shades"].reshape(surface["side"], -1)
    assert shades[-1, -1] == 127
    assert max(shades[0, 0], shades[0, -1], shades[-1, 0]) < -100


def test_a_slow_seek_reports_progress_until_it_arrives(viewer):
    seen = viewer(Run("circle"), budget=Budget(seconds=0))
    replies = [seen.ask("seek", epoch=20)]
    while "again" in replies[-1]:
        replies.append(seen.ask(**replies[-1]["again"]))
    progress = [reply["progress"] for reply in replies[:-1]]
    assert len(progress) > 5
    assert progress == sorted(progress)
    assert seen.frame["epoch"] == 20


def test_a_mistyped_number_gives_a_message_and_no_edit(viewer):
    seen = viewer(Run("xor"))
    assert '"abc" is not' in seen.ask("rate", value="abc")["error"]
    assert "two ways" in seen.ask("rate", value="1,000")["error"]
    assert "The learning rate cannot" in seen.ask("rate", value="-1")["error"]
    assert not seen.stage.run.edits


def test_a_wide_network_sends_pictures_and_the_exact_numbers_pointed_at(viewer):
    pixels = np.random.RandomState(0).rand(40, 784)
    run = Run(pd.DataFrame(pixels).add_prefix("p").assign(label=list("ab") * 20), hidden=128)
    seen = viewer(run)
    seen.view["focus"] = {"0": 400, "1": 77}
    assert seen.ask("next", unit="pattern")["bytes"] < 100_000
    row, column = (seen.frame["windows"][axis].index(at) for axis, at in (("1", 77), ("0", 400)))
    run.seek(1)
    assert seen.shown("weights-1")[row, column] == run.weights[0][77, 400]


@pytest.mark.parametrize("name", BUILTINS)
def test_every_built_in_set_plays(viewer, name):
    seen = viewer(Run(name, curve=True, epochs=2), "lopez")
    assert seen.play()[-1]["epoch"] == 2
    assert seen.ask("probe", row=0)["frames"][-1]["step"] == "cost"


def test_a_position_past_a_divergence_is_shown_and_saved_as_the_runs_end():
    run = Run("xor", activation="identity", output_activation="identity", learning_rate=50)
    snapshot = run.timeline.at(Position(400, COST))
    saved = read_run("run.json", run_text(snapshot).encode())
    assert run.train() == "diverged"
    assert saved.file.position == snapshot.position == Position(run.updates)


def test_a_run_ends_at_the_limit_on_epochs_and_stays_usable(viewer, monkeypatch):
    monkeypatch.setattr(limits, "EPOCHS", 50)
    seen = viewer(Run("xor", epochs=0), speed="max")
    assert seen.play()[-1]["epoch"] == 50
    assert "limit" in seen.ask("play", after=seen.frame["position"])["error"]
    assert seen.ask("next", unit="epoch")["frames"][0]["epoch"] == 50
    assert seen.ask("back", unit="epoch")["frames"][0]["epoch"] == 49


def test_a_long_play_keeps_a_recent_checkpoint_in_the_address(viewer, monkeypatch):
    monkeypatch.setattr("matnet.session.stage._ADDRESS_SECONDS", 0)
    seen = viewer(Run("xor", max_error=0))
    seen.stage.run.timeline.resume(8_000_000, seen.stage.run.snapshot.state)
    seen.ask("seek", epoch=2_000_001)
    seen.ask("play", after=seen.frame["position"])
    first = seen.ask("play", after=seen.frame["position"])["frames"][0]
    assert Link(first["address"]).get("state").startswith(f"{4 * first['epoch'] - 5}~")


def test_a_play_request_that_a_pause_has_overtaken_does_no_work(viewer):
    seen = viewer(Run("xor"))
    seen.numbers = iter([0])
    assert not seen.ask("play", after={"update": 399, "step": "epoch"})["frames"]
    assert seen.stage.run.timeline.checkpoint_before(400)[0] == 0


def test_the_stage_does_not_round_one_mistake_away(viewer):
    table = pd.DataFrame({"x": [-1, 1] * 2000, "t": [1, 1, *[0, 1] * 1999]})
    run = Run(table, curve=True, test_share=0, weights=[[[9, 0]]])
    assert viewer(run).frame["panel"]["scores"] == "Accuracy: training 99.9%"


def test_a_pattern_of_zeros_gets_a_word_on_why_v_hardly_changes(viewer):
    stage = viewer(Run("xor", curve=True, shuffle=False))
    for update, said in ((0, True), (1, False)):
        stage.ask("show", position={"update": update, "step": "change-1"})
        assert ("Inputs of 0" in stage.frame["status"][1]) == said


def test_restart_trains_with_the_rates_on_screen_and_undo_says_what_it_undid(viewer):
    seen = viewer(Run("xor", curve=True))
    first = seen.ask("seek", epoch=50)
    seen.stage.run.change(l2=0.01)
    reply = seen.ask("restart")
    assert reply["said"] == "This restart sets the L2 penalty to 0.01 from the start."
    truth = Run("xor", l2=0.01, epochs=50)
    truth.train()
    assert seen.ask("seek", epoch=50)["frames"][0]["loss"] == truth.loss

    reply = seen.ask("undo")
    assert reply["said"] == "Undid setting the L2 penalty to 0.01 at epoch 0."
    assert_array_equal(reply["curve"], first["curve"])
    assert not seen.ask("restart")["said"]


def test_the_advice_after_a_divergence_works(viewer):
    seen = viewer(Run("sine", curve=True, optimizer="sgd", learning_rate=2))
    assert "Restart with a learning rate ten times smaller" in seen.play()[-1]["status"][1]
    seen.ask("rate", value="0.2")
    seen.ask("restart")
    assert seen.play()[-1]["loss"] < 0.2


def test_a_huge_finite_loss_is_a_divergence_everywhere(viewer):
    settings = {"optimizer": "sgd", "learning_rate": 2, "batch": "all", "epochs": 40}
    last = viewer(run := Run("sine", curve=True, **settings)).play()[-1]
    assert 1e20 < last["loss"] < 1e300
    assert "diverged" in last["status"][1]
    assert Run("sine", **settings).train() == "diverged"
    assert sweep("sine", seeds=2, **settings)[0]["stopped"] == "diverged"
    run.seek(40)
    assert "diverged" in evaluate(run).warnings[0]


def test_a_first_update_that_overflows_is_told_at_the_start(viewer):
    run = Run("xor", output_activation="identity", learning_rate=1e200)
    assert "diverged" in viewer(run).frame["status"][1]


def test_the_curve_reaches_the_epoch_on_screen(viewer):
    assert viewer(Run("xor", curve=True)).ask("seek", epoch=5)["curve"][-3] == 5


@pytest.mark.parametrize("unit", ["equation", "pattern", "epoch"])
@pytest.mark.parametrize("direction", ["next", "back"])
def test_a_frame_sent_ahead_is_the_one_that_its_click_gives(viewer, monkeypatch, direction, unit):
    monkeypatch.setattr("matnet.session.replies._LOOK_AHEAD_SECONDS", 10)
    watcher = viewer(Run("circle", curve=True))
    for step in ("epoch",) * 4 + ("equation",) * 3:
        watcher.ask("next", unit=step)
    curve, here = watcher.ask("rate", value="0.2")["curve"], watcher.frame
    reply = watcher.ask("ahead", likely={"do": direction, "unit": unit})
    foreseen, watcher.frame = {frame.pop("origin"): frame for frame in reply["frames"]}, here
    np.testing.assert_equal(watcher.ask("show")["curve"], curve)
    for _ in range(3):
        expected = foreseen[f"{watcher.frame['at']} {direction} {unit}"]
        np.testing.assert_equal(watcher.ask(direction, unit=unit)["frames"], [expected])
