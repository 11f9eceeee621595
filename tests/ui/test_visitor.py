import gc
import json
from unittest.mock import Mock

import pytest

from matnet.data import from_bytes, load
from matnet.equations.exercise import Exercise
from matnet.runs.position import Position
from matnet.runs.typed import TYPED
from matnet.session import keeping
from matnet.session.session import TABLE
from matnet.storage.link import Link
from matnet.storage.run_file import run_text
from matnet.ui.visitor import VISITORS, Tab, Visitor, arrive


def test_a_visitor_goes_with_their_streamlit_session():
    token = Visitor().token
    gc.collect()
    assert token not in VISITORS


def test_a_link_whose_opening_is_cut_short_is_opened_again(monkeypatch):
    visitor = arrive(Tab(address="?data=iris&at=3"), Visitor())
    session = visitor.session
    monkeypatch.setattr(Link, "open", Mock(side_effect=KeyboardInterrupt))
    with pytest.raises(KeyboardInterrupt):
        session.carry_out(visitor.pending)
    monkeypatch.undo()
    assert session.stage.address_bar() == ""
    session.carry_out(visitor.pending)
    assert (session.run.source.name, session.previous) == ("iris", None)


def test_a_link_opened_in_the_same_tab_leaves_the_run_to_bring_back():
    visitor = Visitor()
    session, run = visitor.session, visitor.session.run
    session.stage.go_to(Position(40))
    session.carry_out(arrive(Tab(address="?data=iris", token=visitor.token), Visitor()).pending)
    assert (session.run.source.name, session.previous.run) == ("iris", run)


def table(name, rows):
    return name, ("x,y\n" + "".join(f"{n}.5,{n * n % 7}.25\n" for n in range(rows))).encode()


def restarted(visitor, reloaded=False):
    """What tab.js does for a new session. A reload empties the page's memory, and its files."""
    session, fresh = visitor.session, Visitor()
    kept = json.loads(json.dumps(visitor.to_keep()))
    fresh.handed_over = {
        "backup": session.stage.backup().encode(),
        "previous": keeping.kept_previous(session).encode(),
    }
    if not reloaded:
        fresh.handed_over |= {route: file.content for route, file in visitor.files.items()}
    arrive(Tab(address=session.stage.address_bar(), own=True, **kept), fresh)
    fresh.session.carry_out(fresh.pending)
    return fresh


def on_stage(session):
    return session.run.source.name, session.run.snapshot.state.tobytes()


def trained(session, epochs):
    session.run.seek(epochs * session.run.per_epoch)
    return on_stage(session)


@pytest.mark.parametrize("restarts", [1, 2])
def test_the_run_on_a_table_that_another_has_replaced_comes_back_after_a_restart(restarts):
    visitor = Visitor()
    visitor.session.take_file(*table("first.csv", 30))
    first = trained(visitor.session, 7)
    visitor.session.take_file(*table("second.csv", 40))
    second = trained(visitor.session, 3)
    for _ in range(restarts):
        visitor = restarted(visitor)
    assert on_stage(visitor.session) == second
    for expected in (first, second):
        visitor.session.bring_back()
        assert on_stage(visitor.session) == expected


def test_after_a_restart_and_a_reload_one_upload_brings_both_runs_back():
    visitor, file = Visitor(), table("mine.csv", 30)
    visitor.session.take_file(*file)
    first = trained(visitor.session, 7)
    visitor.session.change(hidden=5)
    second = trained(visitor.session, 3)
    session = restarted(visitor, reloaded=True).session
    session.take_file(*file)
    assert on_stage(session) == second
    session.bring_back()
    assert on_stage(session) == first


def test_a_previous_run_whose_file_is_gone_asks_for_it():
    visitor, file = Visitor(), table("mine.csv", 30)
    visitor.session.take_file(*file)
    mine = trained(visitor.session, 7)
    visitor.session.use(load("iris"))
    session = restarted(visitor, reloaded=True).session
    session.bring_back()
    assert session.link_without_file.get("file") == "mine.csv"
    session.take_file(*file)
    assert (on_stage(session), session.previous_source.name) == (mine, "iris")


def test_choosing_the_previous_runs_table_after_a_restart_brings_that_run_back():
    visitor = Visitor()
    visitor.session.take_file(*table("mine.csv", 30))
    mine = trained(visitor.session, 7)
    visitor.session.use(load("iris"))
    session = restarted(visitor).session
    session.return_to(session.own_data[TABLE])
    assert on_stage(session) == mine


def test_a_table_that_needs_help_still_waits_after_a_restart():
    visitor = Visitor()
    with visitor.session.attempt():
        visitor.session.use(from_bytes(*table("mine.csv", 30)), target="absent")
    source, settings = restarted(visitor).session.refused
    assert (source.content, settings) == (table("mine.csv", 30)[1], {"target": "absent"})


def test_patterns_from_a_run_file_leave_the_table_and_stay_out_of_the_browsers_storage():
    visitor, typed = Visitor(), Exercise.drawn(1).start()
    visitor.session.take_file(*table("mine.csv", 30))
    visitor.session.take_file("run.json", run_text(typed.snapshot, rows=True).encode())
    assert json.loads(keeping.kept(visitor.session))["patterns"] is None
    own = restarted(visitor).session.own_data
    assert (own[TABLE].name, own[TYPED].content) == ("mine.csv", typed.source.content)


@pytest.mark.parametrize("is_touched", [False, True])
@pytest.mark.parametrize(
    "click",
    [lambda session, n: session.change(hidden=n), lambda session, n: session.present("20-xor", n)],
)
def test_a_restart_does_not_change_which_run_is_worth_bringing_back(click, is_touched):
    visitor = Visitor()
    visitor.session.use(load("iris"))
    expected = trained(visitor.session, 3)
    click(visitor.session, 2)
    kept = visitor.to_keep()
    visitor.to_keep = lambda: kept  # Playing causes no rerun, so the tab is not told again.
    if is_touched:
        expected = trained(visitor.session, 9)
    session = restarted(visitor).session
    click(session, 3)
    session.bring_back()
    assert on_stage(session) == expected
