"""Whole visits. An analyst's is in test_data_and_results.py."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect

from benchmarks.driving import Server, run_at
from tests.browser.test_check import answer, box


def numbers(text):
    return [float(n.replace("−", "-")) for n in re.findall(r"−?\d+\.\d+(?:e−?\d+)?", text)]


def test_a_student_traces_a_change_of_v_back_to_the_output_by_keyboard_and_pointer(visitor):
    page, sums = visitor.open("?shuffle=false").page, visitor.page.get_by_test_id("sums")
    page.keyboard.press("p")
    for _ in range(11):
        page.keyboard.press("ArrowRight")
    assert visitor.settle().read("equation") == "change-1"
    record = run_at(page.url).peek()

    visitor.stage.locator(".result .cell").nth(1).hover()
    expect(sums).to_contain_text("ΔV0,1 = η δh0 ib1")
    signal, change = numbers(sums.inner_text())
    assert change == pytest.approx(record.changes[0][0, 1], rel=5e-3)

    visitor.stage.locator("[data-symbol=δh] .cell").first.hover()
    expect(sums).to_contain_text("(10)")
    *_, weight, output_signal, hidden_signal = numbers(sums.inner_text())
    assert hidden_signal == signal
    expected = record.weights[1][0, 0], record.signals[1][0, 0]
    assert (weight, output_signal) == pytest.approx(expected, rel=5e-3)

    visitor.press("As text")
    row = page.get_by_role("table", name="ΔV").get_by_role("row").nth(1)
    assert numbers(row.inner_text()) == pytest.approx(record.changes[0][0, 1:], rel=1e-7)


def test_a_teacher_projects_vanishing_gradients_and_hands_out_a_link_and_a_replay(visit, tmp_path):
    teacher = visit(size=(1280, 720)).open()
    teacher.go("Lessons")
    teacher.page.get_by_test_id("stRadio").get_by_text("Vanishing gradients").click()
    expect(teacher.button("Open in the Simulator")).to_have_count(2)
    teacher.button("Open in the Simulator").first.click()
    teacher.settle().play_until_it_stops()
    expect(teacher.page.get_by_test_id("status")).to_contain_text("gradients vanish")
    expect(teacher.stage.locator(".curve")).to_be_in_viewport(ratio=1)

    teacher.press("Share")
    dialog = teacher.page.get_by_role("dialog")
    dialog.get_by_text("Sidebar").click()
    expect(dialog.locator("code")).to_contain_text("hide=sidebar")
    link = dialog.locator("code").text_content()
    teacher.button("Record a replay").click()
    with teacher.page.expect_download() as download:
        dialog.get_by_role("button", name="Save the replay").click()
    download.value.save_as(tmp_path / "replay.html")

    for address in (link, (tmp_path / "replay.html").as_uri()):
        assert visit().open(address).read("loss") == teacher.read("loss")


def test_the_sum_that_is_shown_unasked_is_about_an_input_that_is_not_zero(visitor):
    visitor.open("?shuffle=false")
    for column in (2, 1, 0, 0):
        visitor.press("ΔV")
        expect(visitor.page.get_by_test_id("sums")).to_contain_text(f"ΔV0,{column} = ")
        visitor.press("Next equation", 2)


@pytest.mark.slow
def test_a_teacher_presents_from_her_site_and_a_student_opens_her_link_on_a_phone(visit, site):
    teacher = visit(site.url, size=(1280, 720))
    page, caption = teacher.page, teacher.page.get_by_test_id("lesson")
    page.goto(f"{site.url}/lessons/?lesson=mine")
    teacher.press("Follow it on the stage")
    page.keyboard.press("PageDown")
    expect(caption).to_contain_text("Second look")
    expect(teacher.stage).to_have_attribute("data-at", "5.2.cost")
    page.reload()
    assert teacher.settle().read("at") == "5.2.cost"
    page.keyboard.press("PageUp")
    expect(caption).to_contain_text("First <b>look</b>")

    page.get_by_label("Data", exact=True).select_option(label="mine.csv")
    expect(teacher.stage).to_have_attribute("data-rows", "24")
    teacher.settle().press("Next epoch", 3)
    for _ in range(2):
        teacher.press("Share")
        link = page.get_by_role("dialog").locator("code").text_content()
        page.keyboard.press("Escape")

    student = visit(site.url, size=(390, 844), has_touch=True, is_mobile=True).open(link)
    assert (student.read("epoch"), student.read("loss")) == ("3", teacher.read("loss"))
    student.button("Next epoch").tap()
    expect(student.stage).to_have_attribute("data-epoch", "4")
    student.page.reload()
    assert student.settle().read("epoch") == "4"


def test_a_newcomer_gets_an_exercise_right_in_the_standard_notation_across_a_restart(visit):
    with Server() as first:
        student = visit(first.url, tolerate=lambda message: True).open()
        page = student.page
        student.press("Standard")
        student.press("Next equation", 3)
        page.get_by_role("link", name="Check my work").click()
        expect(page.locator(".sheet")).to_contain_text("Exercise 1")

        # Exercise 1, worked out here from what the sheet gives.
        x, y, rate = np.array([1, 2]), np.array([0, 1]), 0.8
        lower, upper = np.array([[0.1, 0.3], [0.7, -0.9]]), np.array([[-0.8, 0.4], [0.5, -0.3]])
        hidden = 1 / (1 + np.exp(-(lower @ x + [-0.4, 0.8])))
        output = 1 / (1 + np.exp(-(upper @ hidden + [-0.2, -0.4])))
        gradient = np.outer((output - y) * output * (1 - output), hidden)
        texts = [f"{value:.5f}" for value in gradient.flat]
        asked = "Gradient of the weights into the output layer"
        expect(answer(student, asked, *texts).locator("input.right")).to_have_count(4)
        page.go_back()
        assert student.settle().read("epoch") == "0"
        # Not by Forward, whose entry Streamlit drops if Back overtakes a rerun.
        student.go("Check my work")
        expect(box(student, asked).last).to_have_value(texts[-1])

    # She goes on while the server is away.
    sums = answer(student, "Sums of the hidden layer", "0.3", "-0.3")
    with Server(port=first.port):
        expect(sums).to_contain_text("✓ Right", timeout=60_000)
        page.reload()
        expect(box(student, asked).last).to_have_value(texts[-1])
        texts = [f"{value:.5f}" for value in (upper + rate * gradient).flat]
        expect(answer(student, "New weights into the output", *texts)).to_contain_text("✗ Wrong")
        page.close()
