import contextlib
import re
from pathlib import Path
from urllib.parse import parse_qsl

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from matnet import Run, UserError, evaluate
from matnet.data import BUILTINS, from_bytes
from matnet.engine.network import flatten
from matnet.runs.position import COST, UPDATE, Position, Step
from matnet.session import offers
from matnet.session.stage import Stage
from matnet.stage.view import View
from matnet.storage.link import Link
from matnet.storage.link_format import matches

TABLE = b"size,kind\n" + b"".join(
    b"%d.5,%s\n" % (n, b"secret" if n < 9 else b"b") for n in range(20)
)


def link_to(run, position, **options):
    return str(offers.link(run.timeline.at(position), View(), **options))


def stage_at(run, position):
    run.position = position
    return Stage(run, View())


def follow(address, source=None):
    link = Link(address)
    View.of(link)
    run = link.open(source or link.source())
    position = run.position
    run.seek(run.updates)
    return run, position


@pytest.mark.parametrize("name", BUILTINS)
def test_a_link_to_built_in_data_is_short_and_spells_out_the_run(name):
    run = Run(name)
    address = link_to(run, Position(run.per_epoch * 3, Step("change", 2)))
    assert len("http://matnet.some-school.example/" + address) < 500
    assert "%" not in address
    assert set(run.setup.given()) - set(dict(parse_qsl(address))) <= {
        "target",
        "inputs",
        "categories",
    }
    assert follow(address)[0].setup == run.setup


@pytest.mark.parametrize("exact", [False, True])
def test_a_link_with_edits_and_rows_opens_the_same_moment(any_run, exact):
    any_run.change(learning_rate=0.01)
    any_run.seek(7)
    any_run.set_weight(0, 0, 0, -1 / 3)
    any_run.change(l2=0.001)
    position = Position(20, UPDATE)
    opened, there = follow(link_to(any_run, position, exact=exact, rows=True))
    assert there == position
    for update in (21, 60, 3):
        any_run.seek(update)
        opened.seek(update)
        assert_array_equal(flatten(opened.weights), flatten(any_run.weights))


def test_a_shared_link_opens_at_once_however_long_the_run():
    run = Run("xor", max_error=0)
    run.timeline.resume(30_000_000, run.snapshot.state + 1)
    run.seek(30_000_000)
    opened, _ = follow(link_to(run, Position(30_000_000), exact=True))
    assert_array_equal(opened.snapshot.state, run.snapshot.state)


def test_a_link_that_asks_for_too_much_training_is_refused():
    for asked in ("at=9000000", "hidden=2000&batch=all&at=9000", f"edit={'9' * 400}~l1~1"):
        with pytest.raises(UserError, match="past the limit"):
            follow(f"?data=spiral&{asked}")


def test_uploaded_rows_stay_out_of_a_link_which_then_checks_the_file():
    source = from_bytes("mine.csv", TABLE)
    address = link_to(Run(source), Position(5), exact=True)
    assert Link(address).source() is None
    assert "secret" not in repr(vars(Link(address)))
    assert follow(address, source)[1] == Position(5)
    with pytest.raises(UserError, match="not the file"):
        follow(address, from_bytes("mine.csv", TABLE + b"3,b\n"))


def test_a_table_too_large_for_a_link_is_refused():
    rows = np.random.RandomState(0).rand(20_000, 2)
    source = from_bytes("big.csv", "".join(f"{x},{y}\n" for x, y in rows).encode())
    with pytest.raises(UserError, match="too large for a link"):
        offers.offers(Run(source).snapshot, "", View(), rows=True, repeatable=True)


def test_long_settings_move_to_the_fragment():
    run = Run("digits", weights=Run("digits", hidden=8).weights)
    address = link_to(run, Position())
    assert address.index("#") < 500
    assert follow(address)[0].setup == run.setup


def test_a_link_never_names_a_file_on_the_server():
    with pytest.raises(UserError, match="choose from"):
        follow(f"?data={__file__}")


def test_a_link_that_is_cut_off_anywhere_never_opens_as_another_run():
    run = Run("xor")
    run.seek(9)
    run.set_weight(0, 0, 0, 2)
    address = link_to(run, Position(50, COST), exact=True)
    for end in range(len("?v=1"), len(address) - 1):
        with pytest.raises(UserError, match="cut off"):
            follow(address[:end])


def test_an_edited_link_is_told_from_the_senders():
    address = link_to(Run("xor"), Position(50))
    for edited, same in ((address, True), (address.replace("seed=0", "seed=1"), False)):
        assert matches(Link(edited).get("check"), flatten(follow(edited)[0].weights)) == same


@pytest.mark.parametrize("exact", [False, True])
@pytest.mark.parametrize(
    "added", ["&ref=news", "&utm_source=mail&embed=true", "?si=1", "&seeds=3", ".", ").", ">,"]
)
def test_what_mail_and_other_sites_add_does_no_harm(added, exact):
    address = link_to(Run("iris", hidden=3), Position(20), exact=exact)
    (run, position), (opened, there) = follow(address), follow(address + added)
    assert (there, opened.setup, opened.loss) == (position, run.setup, run.loss)
    assert matches(Link(address + added).get("check"), flatten(opened.weights))


def test_an_address_typed_by_hand_keeps_its_own_signs():
    assert follow("?data=iris&from=mail&at=3).")[1] == Position(24)
    assert Link("?missing=?").get("missing") == "?"
    assert Link("?target=len (2)).").get("target") == "len (2)"


def test_an_exact_link_to_a_long_run_brings_its_curve_and_a_trained_best_epoch(monkeypatch):
    monkeypatch.setattr("matnet.storage.link._INSTANT_SECONDS", 0)
    run = Run("digits", curve=True, hidden=4, epochs=150)
    run.train()
    opened, _ = follow(link_to(run, Position(run.updates), exact=True))
    assert_array_equal(opened.timeline.curve[:38], run.timeline.curve[::4])
    assert evaluate(opened).best_epoch > 20

    bare = Run("digits", curve=True, hidden=4)
    bare.timeline.resume(run.updates, run.snapshot.state)
    assert evaluate(bare).best_epoch == 150


def from_the_tab(stage, backup):
    link = Link(stage.address_bar(), own=True, backup=backup)
    run = link.open(stage.run.source)
    return run, run.position


def test_a_backup_brings_back_weights_and_a_curve_that_fit_in_no_address():
    run = Run("digits", curve=True, hidden=160)
    run.seek(500)
    run.timeline.resume(4_000_000, run.snapshot.state)
    stage = stage_at(run, Position(4_000_000))
    with pytest.raises(UserError, match="past the limit"):
        follow(stage.address_bar())
    opened, position = from_the_tab(stage, stage.backup())
    assert (opened.updates, position) == (4_000_000, stage.run.position)
    assert_array_equal(opened.snapshot.state, run.snapshot.state)
    assert_array_equal(opened.timeline.curve, run.timeline.curve)


def test_an_edit_made_after_the_backup_is_kept(any_run):
    edited_at = [10, 64, 150][any_run.setup.seed % 3]
    stage = stage_at(any_run, Position(100))
    any_run.seek(200)
    backup = stage.backup()
    any_run.seek(edited_at)
    any_run.set_weight(0, 0, 0, 0.3)
    opened, _ = from_the_tab(stage, backup)
    for run in (opened, any_run):
        run.seek(200)
    assert_array_equal(opened.snapshot.state, any_run.snapshot.state)
    assert_array_equal(opened.timeline.curve, any_run.timeline.curve)


def test_another_runs_backup_is_passed_over():
    other = stage_at(Run("xor", curve=True, seed=1), Position(200))
    other.run.seek(200)
    stage = stage_at(Run("xor", curve=True), Position(200))
    opened, _ = from_the_tab(stage, other.backup())
    opened.seek(200)
    assert opened.loss == stage.run.loss


def test_typed_weights_too_long_for_a_link_open_only_in_their_own_tab():
    run = Run("digits", curve=True, weights=Run("digits", hidden=400).weights)
    stage = Stage(run, View())
    assert from_the_tab(stage, stage.backup())[0].setup == run.setup
    with pytest.raises(UserError, match="too long for a link"):
        follow(stage.address_bar())


def test_a_newer_link_says_so():
    with pytest.raises(UserError, match="Update matnet"):
        follow("?v=3&check=1")


def test_mangled_links_give_a_message_or_a_run():
    run = Run(from_bytes("mine.csv", TABLE))
    run.seek(3)
    run.change(learning_rate=0.5)
    run.set_weight(0, 0, 0, 2)
    parts = re.split("([=&#~.])", link_to(run, Position(5), exact=True, rows=True))
    junk = ["", "-1", "0", "1e999", "nan", "none", "9" * 30, "%00", "%FF", "[[", "é", "1,2", "all"]
    random, opened = np.random.RandomState(0), 0
    for _ in range(300):
        mangled = list(parts)
        mangled[random.randint(len(parts))] = junk[random.randint(len(junk))]
        with contextlib.suppress(UserError):
            address = "".join(mangled)
            opened += np.isfinite(follow(address, Link(address).source() or run.source)[0].loss)
    assert 0 < opened < 300


@pytest.mark.parametrize(("version", "count"), [(1, 15), (2, 8)])
def test_stored_links_still_open_on_the_same_weights(version, count):
    lines = Path(__file__).with_name(f"links_{version}.txt").read_text().splitlines()
    assert len(lines) == count
    for line in lines:
        loss, address = line.split()
        run, _ = follow(address)
        assert_allclose(run.loss, float(loss), rtol=1e-9)
        assert matches(Link(address).get("check"), flatten(run.weights))
