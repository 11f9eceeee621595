"""Nothing that was trained or entered is lost: not to a reload, a restart, Escape or a detour."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect

from benchmarks.driving import Server, run_at
from matnet import Run
from matnet.runs.position import Position
from matnet.storage.run_file import run_text

TABLE = "width,height,town,kind\n" + "".join(
    f"{n}.5,{n * n % 11}.25,{['Secretville', 'Oslo'][n % 2]},{'ab'[n < 15]}\n" for n in range(30)
)
FILE = {"name": "mine.csv", "mimeType": "text/csv", "buffer": TABLE.encode()}
STORED = """async () => JSON.stringify(
  [{ ...sessionStorage }, { ...localStorage }, await indexedDB.databases(), await caches.keys()]
)"""
HOLDS = """([route, text]) => {
  document.dispatchEvent(new Event("visibilitychange"));
  return sessionStorage.getItem(`matnet-${route}`).includes(text);
}"""


class Classroom:
    """A class server that can be restarted."""

    def __init__(self):
        self.server = Server("--proxied", "/")

    def start_again(self):
        self.server = Server("--proxied", "/", port=self.server.port)


@pytest.fixture(scope="module")
def classroom():
    room = Classroom()
    yield room
    room.server.stop()


@pytest.fixture
def pupil(visit, classroom):
    return visit(classroom.server.url, tolerate=lambda message: True)


def shown(visitor):
    """The moment, and the loss curve as the stage was sent it."""
    with visitor.page.expect_response("**/stage/frames") as reply:
        visitor.press("López")
    visitor.press("Christensen")
    content = reply.value.body()
    length = int.from_bytes(content[:4], "little")
    start, size = re.search(rb'"curve":{"\$numbers":\[(\d+),(\d+)', content).groups()
    curve = np.frombuffer(content, "<f8", int(size), 4 + length + int(start))
    return visitor.read("at"), visitor.read("loss"), curve.tobytes()


def as_file(run):
    text = run_text(run.timeline.at(Position(run.updates)), rows=True)
    return {"name": "run.json", "mimeType": "application/json", "buffer": text.encode()}


def wait_for_a_backup(visitor):
    with visitor.page.expect_response("**/stage/backup") as reply:
        visitor.press("Next equation")
    reply.value.finished()


def new_session(page):
    """The stage can show a step that it fetched ahead, so only an answer proves a session."""
    return page.expect_response(
        lambda reply: reply.url.endswith("/stage/frames") and reply.ok, timeout=60_000
    )


def test_a_run_too_large_and_long_for_a_link_survives_a_reload_and_a_restart(pupil, classroom):
    run = Run("digits", curve=True, hidden=160, epochs=100_000)
    run.seek(20 * run.per_epoch)
    run.timeline.resume(5000 * run.per_epoch, run.snapshot.state)
    run.seek(5000 * run.per_epoch)
    pupil.open().page.locator("input[type=file]").set_input_files(as_file(run))
    expect(pupil.stage).to_have_attribute("data-epoch", "5000")
    pupil.press("Next epoch", 3)
    wait_for_a_backup(pupil)
    before = shown(pupil)
    assert "#" not in pupil.page.url

    pupil.page.reload()
    assert shown(pupil.settle()) == before
    classroom.server.stop()
    classroom.start_again()
    pupil.page.reload()
    assert shown(pupil.settle()) == before


def test_an_uploaded_table_and_the_first_click_survive_and_no_row_is_stored(pupil, classroom):
    page = pupil.open().page
    page.locator("input[type=file]").set_input_files(FILE)
    expect(pupil.stage).to_have_attribute("data-rows", "24")
    pupil.press("Next epoch", 5)
    before = shown(pupil)
    page.reload()
    assert shown(pupil.settle()) == before
    stored = page.evaluate(STORED)
    assert "mine.csv" in stored
    assert not re.search("Secretville|rows=|29\\.5", stored)

    wait_for_a_backup(pupil)
    classroom.server.stop()
    pupil.button("Next epoch").click()
    expect(page.get_by_test_id("status")).to_contain_text("connection")
    with new_session(page):
        classroom.start_again()
    expect(pupil.stage).to_have_attribute("data-epoch", "6")
    assert pupil.read("rows") == "24"

    pupil.choose("Data", "Iris")
    expect(pupil.stage).to_have_attribute("data-rows", "120")
    classroom.server.stop()
    with new_session(page):
        classroom.start_again()
        pupil.button("Next epoch").click()
    expect(pupil.stage).to_have_attribute("data-epoch", "1")
    pupil.choose("Data", "mine.csv")
    expect(pupil.stage).to_have_attribute("data-rows", "24")


def test_a_table_and_typed_patterns_off_the_stage_survive_with_their_settings(pupil, classroom):
    page = pupil.open().page
    pupil.button("Type an exercise").click()
    page.get_by_role("textbox", name="Patterns", exact=True).fill("0.5 2 -> 1 0")
    page.get_by_role("textbox", name="Starting weights").fill("1 2 3\n4 5 6")
    pupil.button("Start a new run").click()
    expect(pupil.stage).to_have_attribute("data-rows", "1")
    typed_loss = pupil.read("loss")
    page.locator("input[type=file]").set_input_files(FILE)
    expect(pupil.stage).to_have_attribute("data-rows", "24")
    pupil.choose("Predict", "height")
    expect(page).to_have_url(re.compile("target=height"))
    table_loss = pupil.settle().read("loss")
    pupil.choose("Data", "Iris")
    expect(pupil.stage).to_have_attribute("data-rows", "120")
    wait_for_a_backup(pupil)

    classroom.server.stop()
    with new_session(page):
        classroom.start_again()
        pupil.button("Next epoch").click()
    expect(pupil.stage).to_have_attribute("data-epoch", "1")
    for name, loss in (("typed patterns", typed_loss), ("mine.csv", table_loss)):
        pupil.choose("Data", name)
        expect(pupil.stage).to_have_attribute("data-loss", loss)


def test_the_previous_run_a_draft_and_rows_to_predict_survive_a_restart(pupil, classroom):
    page = pupil.open("?data=iris&at=9").page
    before = shown(pupil)
    page.locator("input[type=file]").set_input_files(FILE)
    expect(pupil.stage).to_have_attribute("data-rows", "24")
    patterns = page.get_by_role("textbox", name="Patterns", exact=True)
    pupil.button("Type an exercise").click()
    patterns.fill("0.25 7 -> 1")
    page.keyboard.press("Escape")
    expect(patterns).to_be_hidden()
    pupil.go("Results")
    page.get_by_role("tab", name="Predict").click()
    page.get_by_role("textbox", name="width").fill("3.5")
    pupil.button("Predict this row").click()
    expect(page.get_by_text("Predicted kind")).to_be_visible()
    rows = b"width,height,town\n29.5,1,Secretville\n"
    with page.expect_response("**/stage/new-rows") as reply:
        page.locator("input[type=file]").set_input_files(FILE | {"name": "new.csv", "buffer": rows})
    reply.value.finished()
    page.wait_for_function(HOLDS, arg=["previous", "data=iris"])

    with page.expect_response(lambda reply: reply.request.method == "PUT", timeout=60_000):
        classroom.server.stop()
        classroom.start_again()
    page.wait_for_timeout(1500)
    page.get_by_role("tab", name="Loss").click()
    expect(page).to_have_url(re.compile("results=loss"))
    page.get_by_role("tab", name="Predict").click()
    expect(page.get_by_text("Predictions for new.csv")).to_be_visible()
    expect(page.get_by_role("textbox", name="width")).to_have_value("3.5")
    assert not re.search("Secretville|29\\.5", page.evaluate(STORED))

    # What was typed or trained also outlasts a restart and a reload together.
    classroom.server.stop()
    page.goto("about:blank")
    classroom.start_again()
    page.go_back()
    expect(page.get_by_role("heading", name="This run needs its file")).to_be_visible()
    page.locator("input[type=file]").set_input_files(FILE)
    expect(page.get_by_role("textbox", name="width")).to_have_value("3.5")
    pupil.go("Simulator")
    pupil.button("Type an exercise").click()
    expect(patterns).to_have_value("0.25 7 -> 1")
    page.keyboard.press("Escape")
    pupil.button("Bring back the previous run").click()
    expect(pupil.stage).to_have_attribute("data-rows", "120")
    assert shown(pupil) == before


def test_a_link_that_is_opened_after_a_restart_leaves_the_tabs_run_to_bring_back(pupil, classroom):
    pupil.open().page.locator("input[type=file]").set_input_files(FILE)
    expect(pupil.stage).to_have_attribute("data-rows", "24")
    pupil.press("Next epoch", 3)
    before = shown(pupil)
    classroom.server.stop()
    pupil.page.goto("about:blank")
    classroom.start_again()
    pupil.open("?data=circle").button("Bring back the previous run").click()
    pupil.button("Go back to circle").click()
    expect(pupil.stage).to_have_attribute("data-rows", "400")
    pupil.button("Bring back the previous run").click()
    expect(pupil.page.get_by_text("Your browser does not store the rows")).to_be_visible()
    pupil.page.get_by_test_id("stMain").locator("input[type=file]").set_input_files(FILE)
    expect(pupil.stage).to_have_attribute("data-rows", "24")
    assert shown(pupil) == before


def test_the_first_click_on_a_page_after_a_restart_counts(pupil, classroom):
    page = pupil.open("?data=iris").page
    wait_for_a_backup(pupil)
    pupil.go("Results")
    expect(pupil.button("Train to the end")).to_be_visible()
    with page.expect_response(lambda reply: reply.request.method == "PUT", timeout=60_000):
        classroom.server.stop()
        classroom.start_again()
    page.wait_for_timeout(1500)
    pupil.button("Train to the end").click()
    expect(page.get_by_role("heading", name="at epoch 150")).to_be_visible()


def test_an_answer_is_typed_on_across_a_restart(pupil, classroom):
    page = pupil.page
    page.goto(f"{pupil.url}/check?exercise=1")
    box = page.locator(".sheet input").first
    box.click()
    page.keyboard.type("0.42")
    classroom.server.stop()
    frames = []
    page.on("websocket", lambda socket: socket.on("framereceived", lambda x: frames.append(x)))
    classroom.start_again()
    for _ in range(60):
        is_drawn = any(b"unseen-ready" in frame for frame in frames)
        page.wait_for_timeout(1000)
        if is_drawn:
            break
    assert is_drawn
    expect(box).to_be_focused()
    page.keyboard.type("56")
    expect(box).to_have_value("0.4256")


def test_a_class_server_opens_its_own_largest_run_file(pupil):
    run = Run("digits", curve=True, hidden=1500)
    run.seek(3)
    file = as_file(run)
    assert len(file["buffer"]) > 5.5 * 2**20
    pupil.open().page.locator("input[type=file]").set_input_files(file)
    expect(pupil.page.get_by_test_id("status")).to_contain_text('Opened "run.json"')


def test_an_edit_made_while_playing_survives_a_reload_at_once(visitor):
    page = visitor.open("?data=circle&epochs=100000").page
    visitor.press("Play")
    expect(visitor.stage).to_have_attribute("data-epoch", re.compile(r"\d\d"))
    page.get_by_label("Learning rate", exact=True).fill("0.05")
    with page.expect_response(lambda reply: '"rate"' in (reply.request.post_data or "")):
        page.keyboard.press("Enter")
    page.reload()
    assert visitor.settle().page.get_by_label("Learning rate", exact=True).input_value() == "0.05"
    assert [edit.value for edit in run_at(page.url).edits] == [0.05]


def test_the_exercise_dialog_reopens_with_what_was_typed(visitor):
    page = visitor.open().page
    patterns = page.get_by_role("textbox", name="Patterns", exact=True)
    visitor.button("Type an exercise").click()
    patterns.fill("0,5 2 -> 1 0")
    page.keyboard.press("Escape")
    expect(patterns).to_be_hidden()
    visitor.button("Type an exercise").click()
    expect(patterns).to_have_value("0,5 2 -> 1 0")

    page.get_by_role("textbox", name="Starting weights").fill("1 2 3\n4 5 6")
    visitor.button("Start a new run").click()
    expect(visitor.stage).to_have_attribute("data-rows", "1")
    loss = visitor.read("loss")
    for name, rows in (("Iris", "120"), ("Circle", "400"), ("typed patterns", "1")):
        visitor.choose("Data", name)
        expect(visitor.stage).to_have_attribute("data-rows", rows)
    assert visitor.read("loss") == loss
    visitor.button("Type an exercise").click()
    expect(patterns).to_have_value("0,5 2 -> 1 0")
    expect(page.get_by_role("textbox", name="Starting weights")).to_have_value("1 2 3\n4 5 6")


def test_escape_in_a_list_changes_nothing(visitor):
    page = visitor.open().page
    page.locator("input[type=file]").set_input_files(FILE)
    expect(visitor.stage).to_have_attribute("data-rows", "24")
    visitor.choose("Predict", "height")
    expect(page).to_have_url(re.compile("target=height"))
    visitor.press("Next epoch", 2)
    visitor.go("Data")
    for label in ("Predict", "Separator", "Inputs"):
        page.get_by_role("combobox", name=re.compile(f"{label}$")).click()
        for _ in range(2):
            page.keyboard.press("Escape")
    visitor.go("Results")
    expect(page.get_by_role("heading", name="at epoch 2")).to_be_visible()
    expect(page.get_by_text('Predicting "height"')).to_be_visible()


def test_an_experiment_is_the_same_after_opening_one_of_its_runs_and_in_another_tab(visitor):
    page = visitor.open().page
    visitor.go("Experiments")
    page.get_by_role("spinbutton", name="Seeds").fill("3")
    page.keyboard.press("Enter")
    marks = page.locator(".js-plotly-plot").nth(1).locator(".point")
    expect(marks).to_have_count(9)
    expect(page.get_by_role("table")).to_contain_text("of 3")
    table = page.get_by_role("table").inner_text()
    marks.nth(1).click(force=True, delay=100)
    expect(page.get_by_test_id("status")).to_contain_text("Learning rate 0.3, seed 1")

    visitor.go("Experiments")
    expect(page).to_have_url(re.compile("/experiments.*seeds=3"))
    other = page.context.new_page()
    other.goto(page.url)
    for each in (page, other):
        expect(each.get_by_role("table")).to_have_text(table, use_inner_text=True)


@pytest.mark.parametrize(
    ("address", "words", "click", "parameter"),
    [
        ("lessons?lesson=20-xor", "Not solved after", "All-zero", "lesson=30-zero-weights"),
        ("results?results=save", "Save the run", "Worst rows", "results=worst-rows"),
        ("experiments?look=gradient-check", "slopes agree", "Hidden space", "look=hidden-space"),
        ("check?exercise=7&exercise_layers=2-1", "Check my work", "López", "exercise=7&"),
    ],
)
def test_a_pages_choices_are_in_its_address(visitor, address, words, click, parameter):
    visitor.page.goto(f"{visitor.url}/{address}")
    expect(visitor.page.get_by_test_id("stMain")).to_contain_text(words)
    visitor.page.get_by_text(click).first.click()
    expect(visitor.page).to_have_url(re.compile(parameter))


def test_the_rate_box_shows_the_rate_in_use_after_a_drag_there_and_back(visitor):
    page = visitor.open().page
    box = page.get_by_label("Rate, on a log scale").bounding_box()
    x, y = box["x"] + 8 + (box["width"] - 16) * 4.5 / 5.5, box["y"] + box["height"] / 2
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x - 40, y)
    page.mouse.move(x, y)
    page.mouse.up()
    expect(page.get_by_label("Learning rate", exact=True)).to_have_value("3")
    assert not run_at(page.url).edits


def test_a_penalty_typed_just_before_restart_is_the_restarted_runs(visitor):
    page = visitor.open("?at=100").page
    page.get_by_text("Loss and optimiser").click()
    page.get_by_role("spinbutton", name="L2 penalty").fill("0.01")
    visitor.button("Restart").click()
    expect(page).to_have_url(re.compile(r"l2=0\.01.*at=0\.0\.start"))
    visitor.press("Undo edit")
    expect(page.get_by_test_id("status")).to_contain_text("Undid setting the L2 penalty to 0.01")
