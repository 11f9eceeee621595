"""From the opening page, as a new user would. Every click is counted."""

import re
from functools import partial

import pytest
from playwright.sync_api import expect

from matnet import Run
from matnet.lessons.lesson import find_lesson


class Student:
    def __init__(self, visitor):
        self.visitor, self.page, self.clicks = visitor, visitor.page, 0
        self.charts = self.page.locator(".js-plotly-plot")

    def click(self, locator):
        self.clicks += 1
        locator.click()

    def go(self, name):
        self.click(self.page.get_by_role("link", name=name))

    def tab(self, name):
        self.click(self.page.get_by_role("tab", name=name))

    def lesson(self, title):
        self.go("Lessons")
        self.click(self.page.get_by_test_id("stRadio").get_by_text(title))

    def sees(self, words):
        found = self.page.get_by_text(words)
        expect(found).to_be_in_viewport()
        return found

    def lines(self, index):
        """The y values of each line in a chart, as Plotly holds them."""
        return self.charts.nth(index).evaluate("chart => chart._fullData.map(line => [...line.y])")


@pytest.fixture
def student(visitor):
    return Student(visitor.open())


def test_xor_fails_without_a_hidden_layer_beside_success_with_one_in_two_clicks(student):
    student.lesson("XOR needs a hidden layer")
    failed = student.sees(re.compile("^Not solved after 1,000 epochs")).bounding_box()
    solved = student.sees(re.compile("^Solved after")).bounding_box()
    expect(student.charts).to_have_count(4)
    assert failed["y"] == solved["y"]
    assert student.clicks == 2


def test_gradients_vanish_in_two_clicks(student):
    student.lesson("Vanishing gradients")
    expect(student.page.locator(".legendtext", has_text="hidden 1")).to_have_count(2)
    expect(student.charts.first).to_be_in_viewport(ratio=1)
    last, *_, first = student.lines(0)
    assert max(first) < min(last) / 1000
    assert student.clicks == 2


def test_one_click_compares_three_learning_rates_and_another_opens_a_run(student):
    student.go("Experiments")
    expect(student.charts.first.locator(".legendtext")).to_have_text(["0.3", "3", "30"])
    medians = student.lines(0)[1::2]
    assert len({line[0] for line in medians}) == 1
    assert len({line[-1] for line in medians}) == 3
    assert student.clicks == 1

    marks = student.charts.nth(1).locator(".point")
    expect(marks).to_have_count(60)
    # Plotly listens on a layer above its marks.
    marks.first.click(force=True, delay=100)
    student.sees("Learning rate 0.3, seed 0")
    run = Run("xor", learning_rate=0.3)
    run.train()
    expect(student.visitor.stage).to_have_attribute("data-epoch", str(run.epochs))
    assert float(student.visitor.read("loss")) == pytest.approx(run.loss)


def test_a_lesson_opens_on_the_stage_with_its_task_in_view(student, visit):
    student.go("Lessons")
    student.click(student.page.get_by_text(find_lesson("10-by-hand").title))
    student.sees(find_lesson("10-by-hand").question)
    student.click(student.visitor.button("Open in the Simulator"))
    student.sees("Work out")
    assert float(student.visitor.settle().read("loss")) == pytest.approx(0.298371109)
    expect(student.page).to_have_url(re.compile("digest="))
    assert float(visit().open(student.page.url).read("loss")) == pytest.approx(0.298371109)


def test_looking_inside_the_run_leaves_the_stage_as_it_was(student):
    student.visitor.press("Next epoch", times=3)
    before = student.visitor.read("loss")
    student.go("Experiments")
    for tab, words in {
        "Loss landscape": "of the spread",
        "Gradients": "weights into",
        "Hidden space": "After training",
        "Gradient check": "The slopes agree for all 17 weights",
    }.items():
        student.tab(tab)
        panel = student.page.get_by_role("tabpanel", name=tab)
        expect(panel).to_contain_text(words)
        expect(panel).to_contain_text("epoch 3.")
    student.go("Simulator")
    assert student.visitor.settle().read("loss") == before


def test_a_long_experiment_waits_and_can_be_stopped_and_a_mistyped_value_is_named(visitor):
    student = Student(visitor.open("?data=spiral&epochs=100000"))
    student.go("Experiments")
    student.click(visitor.button("Train 60 networks"))
    student.click(student.page.get_by_role("tabpanel").get_by_role("button", name="Stop"))
    expect(visitor.button("Go on")).to_be_visible()

    values = student.page.get_by_role("textbox", name="Values")
    values.fill("1, **fast**")
    values.press("Enter")
    student.sees('The learning rate cannot be "**fast**"')


def test_a_run_among_close_ones_is_picked_by_pointing_or_from_the_list(student):
    student.page.set_viewport_size({"width": 1280, "height": 720})
    student.go("Experiments")
    student.visitor.choose("Vary", "Hidden nodes")
    chart = student.charts.nth(1)
    expect(chart.locator(".point")).to_have_count(80)
    for mark in chart.locator(".point").all()[-4:]:
        mark.hover(force=True)
        expect(chart.locator(".hovertext")).to_have_text(mark.evaluate("e => e.__data__.htx"))

    with student.page.expect_download() as saved:
        chart.get_by_label("Download plot").click()
    width = int.from_bytes(saved.value.path().read_bytes()[16:20])
    assert width == pytest.approx(4 * chart.bounding_box()["width"], abs=4)

    student.page.get_by_test_id("stTable").scroll_into_view_if_needed()
    student.visitor.choose("from this list", "Hidden nodes 4, seed 17:")
    student.sees("Hidden nodes 4, seed 17, where it stopped")


def test_a_finger_scrolls_past_a_chart_and_opens_a_run_with_one_tap(visit):
    visitor = visit(size=(390, 844), has_touch=True, is_mobile=True)
    page = visitor.page
    page.goto(f"{visitor.url}/experiments?seeds=3")
    chart = page.locator(".js-plotly-plot").nth(1)
    expect(chart.locator(".point")).to_have_count(9)
    chart.scroll_into_view_if_needed()
    top = chart.bounding_box()["y"]
    touch = partial(page.context.new_cdp_session(page).send, "Input.dispatchTouchEvent")
    for kind, below in (("touchStart", 100), ("touchMove", 150), ("touchMove", 220)):
        touch({"type": kind, "touchPoints": [{"x": 200, "y": top + below}]})
    page.wait_for_function(
        f"e => e.getBoundingClientRect().y > {top + 50}", arg=chart.element_handle()
    )
    page.wait_for_timeout(200)  # A finger that rests before it lifts does not fling the page.
    touch({"type": "touchEnd", "touchPoints": []})
    chart.locator(".point").nth(1).tap(force=True)
    expect(page.get_by_test_id("status")).to_contain_text("Learning rate 0.3, seed 1")
