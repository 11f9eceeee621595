import re
import time

import numpy as np
import pytest
from playwright.sync_api import expect

from benchmarks.driving import run_at
from matnet import Run

STEPS = (
    "bias-0 forward-1 bias-1 forward-2 cost "
    "signal-2 change-2 back-2 drop-2 signal-1 change-1 update"
)
THREE_FRAMES = "async () => { for (const _ of [1, 2, 3]) await new Promise(requestAnimationFrame) }"


@pytest.fixture
def server(either_host):
    return either_host


app_only = pytest.mark.parametrize("either_host", ["app"], indirect=True)


def result(visitor):
    """The numbers printed in the equation's result."""
    texts = visitor.stage.locator(".result .cell").all_inner_texts()
    return [float(text.replace("−", "-")) for text in texts]


def accent_pixels(visitor, panel):
    return visitor.stage.locator(f".{panel} .canvas canvas").first.evaluate(
        """(canvas) => {
            const { width, height } = canvas;
            const { data } = canvas.getContext("2d").getImageData(0, 30, width, height);
            return new Uint32Array(data.buffer).filter((pixel) => pixel === 0xffdc3674).length;
        }"""
    )


def edit_first_weight(visitor, value):
    visitor.stage.locator(".weights canvas").press("Enter")
    visitor.page.get_by_label("New weight").fill(value)
    visitor.page.keyboard.press("Enter")
    visitor.settle()


def assert_picture_is_the_engines(visitor):
    run = run_at(visitor.page.url)
    if visitor.read("equation") in ("update", "epoch"):
        # These steps show the weights that the update left, before any edit that follows it.
        done = run.updates
        run.restore_edits(edit for edit in run.edits if edit.update < done)
        run.seek(done)
    assert float(visitor.read("loss")) == pytest.approx(run.loss, rel=1e-9)


@pytest.mark.parametrize("address", ["", "?data=digits&notation=lopez&at=1.0.change-1"])
def test_everything_is_on_one_screen(visitor, address):
    main = visitor.open(address).page.locator("html, [data-testid=stMain]").last
    for width, height in ((1440, 900), (1280, 720)):
        visitor.page.set_viewport_size({"width": width, "height": height})
        visitor.page.evaluate(THREE_FRAMES)
        assert main.evaluate("(e) => [e.scrollHeight, e.scrollWidth]") == main.evaluate(
            "(e) => [e.clientHeight, e.clientWidth]"
        )
        assert visitor.stage.locator(".toolbar").bounding_box()["height"] < 60


def test_one_press_of_play_solves_xor_and_restart_repeats_it(visitor):
    visitor.open()
    expect(visitor.page.get_by_test_id("status")).to_contain_text("Press Play")
    start = visitor.read("loss")
    visitor.play_until_it_stops(top_speed=False)
    assert float(visitor.read("loss")) < 0.02
    expect(visitor.page.get_by_test_id("status")).to_contain_text("Solved")

    visitor.press("Restart")
    assert (visitor.read("epoch"), visitor.read("loss")) == ("0", start)
    visitor.press("New seed")
    expect(visitor.stage).not_to_have_attribute("data-loss", start)


def test_the_buttons_and_keys_walk_the_twelve_steps_and_the_epochs_error(visitor):
    visitor.open()
    for step in STEPS.split():
        visitor.press("Next equation")
        assert visitor.read("equation") == step
    for key, at in [("p", "0.1.update"), ("ArrowLeft", "0.0.update"), ("e", "0.3.epoch")]:
        visitor.page.keyboard.press(key)
        assert visitor.settle().read("at") == at
    expect(visitor.page.get_by_test_id("formula")).to_contain_text("(26)")
    assert result(visitor) == [pytest.approx(float(visitor.read("loss")), abs=5e-5)]


def test_a_typed_exercise_shows_the_published_2_2_2_numbers_in_both_notations(visitor):
    visitor.open().button("Type an exercise").click()
    visitor.button("Start a new run").click()
    expect(visitor.stage).to_have_attribute("data-rows", "1")
    seen = {}
    for step in STEPS.split():
        visitor.press("Next equation")
        seen[step] = result(visitor)
    assert seen["forward-1"] == [0.5933, 0.5969]
    assert seen["forward-2"] == [0.7514, 0.7729]
    assert seen["cost"] == [0.2984]
    assert seen["signal-2"] == [-0.1385, 0.0381]
    assert seen["update"][:2] + seen["update"][3:5] == [0.1498, 0.1996, 0.2498, 0.2995]

    visitor.press("δo")
    visitor.press("López")
    assert (visitor.read("equation"), result(visitor)) == ("signal-2", [0.1385, -0.0381])
    expect(visitor.stage.locator(".algorithms [aria-current]").first).to_contain_text("δ ←")


def test_pointing_at_a_cell_shows_its_sum_and_lights_its_edge_and_heatmap_cell(visit):
    visitor = visit(reduced_motion="reduce").open("?shuffle=false&at=0.2.change-2")
    before = [accent_pixels(visitor, panel) for panel in ("network", "weights")]
    visitor.stage.locator(".result .cell").nth(1).hover()
    expect(visitor.page.get_by_test_id("sums")).to_contain_text("ΔW0,1 = η δo0 hb1")

    run = Run("xor", shuffle=False)
    run.seek(2)
    record = run.step()
    shown = re.findall(r"\d\.\d+", visitor.page.get_by_test_id("sums").inner_text())
    terms = record.signals[1][0, 0], record.values[0][1, 0], record.changes[1][0, 1]
    assert [float(text) for text in shown] == pytest.approx(terms, abs=5e-5)
    after = [accent_pixels(visitor, panel) for panel in ("network", "weights")]
    assert (np.subtract(after, before) > 100).all()


def test_a_weight_and_the_rate_are_edited_while_playing_and_undone(visitor):
    visitor.open("?data=circle&epochs=100000").press("Play")
    expect(visitor.stage).not_to_have_attribute("data-epoch", "0")
    visitor.page.get_by_label("Learning rate", exact=True).fill("0.05")
    visitor.page.keyboard.press("Enter")
    expect(visitor.stage).not_to_have_attribute("data-epoch", visitor.settle().read("epoch"))
    expect(visitor.button("Pause")).to_be_visible()

    edit_first_weight(visitor, "-7,5")
    run = run_at(visitor.page.url)
    assert [edit.value for edit in run.edits] == [0.05, -7.5]
    assert run.weights[0][0, 0] == -7.5
    assert_picture_is_the_engines(visitor)

    edited = visitor.read("loss")
    visitor.press("Undo edit")
    assert visitor.read("loss") != edited
    assert len(run_at(visitor.page.url).edits) == 1
    assert_picture_is_the_engines(visitor)


def test_mashing_the_controls_never_parts_the_picture_from_the_engine(visitor):
    visitor.open("?data=moons&batch=50&momentum=0.5&epochs=100000")
    page, random = visitor.page, np.random.RandomState(0)
    curve = visitor.stage.locator(".curve canvas").bounding_box()

    def key(name):
        visitor.stage.evaluate("() => document.activeElement.blur()")
        page.keyboard.press(name)

    def rate():
        page.get_by_label("Learning rate", exact=True).fill(f"{random.uniform(0.01, 0.3):.2f}")
        page.keyboard.press("Enter")

    actions = [
        *(
            lambda name=name: key(name)
            for name in ("Space", "Space", "ArrowRight", "ArrowLeft", "p", "e")
        ),
        lambda: page.mouse.click(curve["x"] + random.uniform(50, 350), curve["y"] + 20),
        lambda: visitor.button(random.choice(["López", "Christensen"])).click(),
        lambda: page.get_by_label("Speed").fill(str(random.randint(10))),
        lambda: edit_first_weight(visitor, f"{random.randn():.3f}"),
        rate,
    ]
    for _ in range(8):
        for choice in random.randint(len(actions), size=8):
            actions[choice]()
            time.sleep(random.choice([0, 0, 0.1]))
        if visitor.button("Pause").count():
            visitor.button("Pause").click()
        visitor.settle()
        page.evaluate("new Promise((done) => setTimeout(done, 300))")  # The address bar's pace.
        assert_picture_is_the_engines(visitor.settle())


def test_dragging_the_curve_goes_back_and_a_click_on_the_plane_trains_nothing(visitor):
    visitor.open("?at=399.3.epoch")
    box = visitor.stage.locator(".curve canvas").bounding_box()
    visitor.page.mouse.move(box["x"] + box["width"] - 20, box["y"] + 20)
    visitor.page.mouse.down()
    visitor.page.mouse.move(box["x"] + box["width"] / 2, box["y"] + 20, steps=10)
    visitor.page.mouse.up()
    assert 180 < int(visitor.settle().read("epoch")) < 220
    assert_picture_is_the_engines(visitor)

    at = visitor.read("at")
    visitor.stage.locator(".output canvas").click()
    expect(visitor.stage).to_have_attribute("data-equation", "forward-2")
    assert visitor.read("at") == at


@app_only
def test_an_empty_upload_changes_nothing_and_a_csv_trains_with_nothing_else_touched(visitor):
    random = np.random.RandomState(0)
    lines = ["length,colour,<b>depth</b>,kind"]
    for row in range(200):
        kind = row % 3
        depth = "" if row % 23 == 0 else f"{random.normal(100 * kind, 10):.1f}"
        colour = random.choice(["red", "grey"])
        lines.append(
            f"{random.normal(kind, 0.1):.2f},{colour},{depth},{['ant', 'bee', 'fly'][kind]}"
        )
    file = {"name": "insects.csv", "mimeType": "text/csv", "buffer": "\n".join(lines).encode()}
    upload = visitor.open().page.locator("input[type=file]")
    visitor.press("Next epoch")
    loss = visitor.read("loss")
    upload.set_input_files(file | {"name": "nothing.csv", "buffer": b""})
    expect(visitor.page.get_by_test_id("status")).to_contain_text("empty")
    assert (visitor.read("epoch"), visitor.read("loss")) == ("1", loss)

    upload.set_input_files(file)
    expect(visitor.stage).to_have_attribute("data-rows", "160")
    visitor.play_until_it_stops()
    score = re.search(r"test ([\d.]+)%", visitor.page.get_by_test_id("scores").inner_text())
    assert float(score[1]) >= 95


def test_mistakes_are_named_and_leave_the_run_as_it_was(visitor):
    status = visitor.open("?hidden=lots").page.get_by_test_id("status")
    expect(status).to_contain_text('hidden layers cannot be "lots"')
    visitor.press("Next epoch")
    loss = visitor.read("loss")

    hidden = visitor.page.get_by_role("textbox", name="Nodes per hidden layer")
    hidden.fill("99999,99999")
    hidden.press("Enter")
    expect(status).to_contain_text("past the limit")
    expect(hidden).to_have_value("4")
    assert (visitor.read("epoch"), visitor.read("loss")) == ("1", loss)


def test_plus_starts_a_new_run_and_one_click_brings_the_old_one_back(visitor):
    visitor.open("?at=50.1.cost").press("Add a node to hidden layer 1")
    expect(visitor.page.get_by_test_id("status")).to_contain_text("started a new run")
    expect(visitor.page).to_have_url(re.compile("hidden=5"))
    visitor.press("Bring back the previous run")
    expect(visitor.stage).to_have_attribute("data-at", "50.1.cost")
    expect(visitor.page.get_by_role("textbox", name="Nodes per hidden layer")).to_have_value("4")


@app_only
def test_turning_to_another_page_pauses_and_keeps_the_run(visitor):
    visitor.open("?data=circle&epochs=100000").press("Play")
    expect(visitor.stage).not_to_have_attribute("data-epoch", "0")
    visitor.go("Lessons")
    expect(visitor.page).to_have_url(re.compile(r"/lessons\?v=2.*&at=[1-9]"))
    at = re.search("at=([^&]*)", visitor.page.url)[1]
    visitor.go("Simulator")
    assert visitor.settle().read("at") == at
    assert_picture_is_the_engines(visitor)


@app_only
def test_another_page_has_the_moment_on_screen_before_the_server_hears_of_it(visitor):
    page = visitor.page
    with page.expect_response(lambda reply: '"ahead"' in (reply.request.post_data or "")) as ahead:
        visitor.open("?data=circle")
    ahead.value.finished()
    page.route("**/stage/frames", lambda route: None)
    page.wait_for_timeout(300)
    visitor.press("Next equation")
    at = visitor.read("at")
    assert at != "0.0.start"
    page.get_by_role("link", name="Lessons").click()
    expect(page).to_have_url(re.compile(rf"/lessons\?v=2.*&at={at}&"))
    page.wait_for_timeout(1000)
    page.unroute_all(behavior="ignoreErrors")
    page.get_by_role("link", name="Simulator").click()
    assert visitor.settle().read("at") == at


def test_a_stuck_run_says_why(visitor):
    visitor.open("?init=zero&at=30")
    expect(visitor.page.get_by_test_id("status")).to_contain_text("identical")


def test_quick_clicks_on_plus_add_up_and_a_refused_one_does_not_count(visitor):
    page = visitor.open().page
    for _ in range(6):
        visitor.button("Add a node to hidden layer 1").dispatch_event("click")
    expect(page).to_have_url(re.compile("hidden=10&"))

    visitor.open("?hidden=" + ",".join("1" * 16)).press("Add a hidden layer")
    expect(page.get_by_test_id("status")).to_contain_text("That is 17")
    visitor.press("Remove a hidden layer")
    expect(page).to_have_url(re.compile("hidden=(1,){14}1&"))
