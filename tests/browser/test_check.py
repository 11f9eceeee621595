import re

import pytest
from playwright.sync_api import expect

COUNT_CLICKS = "window.clicks = 0; addEventListener('pointerdown', () => window.clicks++, true)"


@pytest.fixture
def server(either_host):
    return either_host


def open_check(visitor):
    visitor.go("Check my work")
    expect(box(visitor, "Sums of the hidden layer").first).to_be_visible()


def box(visitor, label):
    return visitor.page.get_by_role("textbox", name=label)


def answer(visitor, label, *texts):
    """Click in a question's first box, and go on with the Tab key."""
    box(visitor, label).first.click()
    for text in texts:
        visitor.page.keyboard.type(text)
        visitor.page.keyboard.press("Tab")
    return visitor.page.locator(".question", has=box(visitor, label))


def type_exercise(visitor, texts=()):
    """The dialog opens with M. Mazur's example, whose numbers are published."""
    visitor.button("Type my own").click()
    dialog = visitor.page.get_by_role("dialog")
    for label, text in dict(texts).items():
        dialog.get_by_role("textbox", name=label, exact=True).fill(text)
        visitor.page.keyboard.press("Tab")
    visitor.button("Use this exercise").click()


def test_a_hand_worked_step_is_checked_in_under_ten_clicks_from_the_opening_page(visitor):
    visitor.open().page.evaluate(COUNT_CLICKS)
    open_check(visitor)
    type_exercise(visitor)
    expect(visitor.button("Edit my own")).to_be_visible()

    expect(answer(visitor, "Values of the hidden layer", "0.593", "0,597")).to_contain_text("Right")
    expect(answer(visitor, "Sums of the output", "0.506", "0.625")).to_contain_text(
        "forgotten bias"
    )
    expect(answer(visitor, "Values of the output", "0.624", "0.651")).to_contain_text("Carried")
    # Filling the dialog's three fields would take a person three more.
    assert 0 < visitor.page.evaluate("window.clicks") + 3 < 10


def test_answers_survive_the_stage_another_exercise_and_another_notation(visitor):
    page, signal = visitor.open().page, "Error signal of the output layer"
    open_check(visitor)
    type_exercise(visitor)
    expect(visitor.button("Edit my own")).to_be_visible()
    expect(answer(visitor, signal, "−0.138499")).to_contain_text("Right")

    visitor.press("Open in the Simulator")
    assert round(float(visitor.read("loss")), 6) == 0.298371
    open_check(visitor)
    expect(box(visitor, signal).first).to_have_value("−0.138499")

    page.get_by_text("Numbered", exact=True).click()
    expect(box(visitor, signal).first).to_have_value("")
    page.get_by_text("My own", exact=True).click()
    expect(box(visitor, signal).first).to_have_value("−0.138499")
    page.get_by_text("López", exact=True).click()
    expect(box(visitor, signal).first).to_have_value("0.138499")
    expect(page.get_by_text("✓ Right")).to_be_visible()


def test_a_bad_exercise_is_refused_and_the_present_one_still_prints(visitor):
    page = visitor.open().page
    open_check(visitor)
    type_exercise(visitor, {"Starting weights": "1 2"})
    expect(page.get_by_role("dialog")).to_contain_text("has 2 columns, but needs 3")
    page.get_by_role("button", name="Close").click()

    page.get_by_text("Print", exact=True).click()
    with page.expect_download() as download:
        visitor.button("Worked solution").click()
    assert download.value.suggested_filename == "exercise-1-worked-solution-2-2-2.html"
    assert "Exercise 1: worked solution" in download.value.path().read_text("utf-8")


def test_an_exercise_typed_on_the_stage_is_on_the_sheet_and_a_reload_keeps_the_answers(visit):
    visitor = visit().open()
    visitor.button("Type an exercise").click()
    visitor.button("Start a new run").click()
    expect(visitor.stage).to_have_attribute("data-rows", "1")
    open_check(visitor)
    expect(answer(visitor, "Values of the hidden layer", "0.593")).to_contain_text("Right")
    visitor.page.reload()
    expect(box(visitor, "Values of the hidden layer").first).to_have_value("0.593")
    expect(visitor.page.get_by_text("✓ Right")).to_be_visible()


def test_han_and_kambers_example_goes_in_as_printed_and_its_address_opens_it(visit):
    teacher = visit().open("?notation=lopez")
    open_check(teacher)
    printed = {
        "Patterns": "1 0 1 -> 1",
        "Starting weights": "0.2 −0.3\n0.4 0.1\n−0.5 0.2\n−0.4 0.2\n\n−0.3\n−0.2\n0.1",
        "Learning rate η": "0.9",
    }
    type_exercise(teacher, printed)
    teacher.page.wait_for_url("**exercise=typed**")

    student = visit(size=(390, 844))
    student.page.goto(teacher.page.url)
    new = answer(student, "New weights into the output layer", "−0.261", "−0.138")
    expect(new).to_contain_text("✓ Right")


def test_going_back_just_after_typing_shows_the_stage(visitor):
    open_check(visitor.open())
    for text in "123":
        answer(visitor, "Sums of the hidden layer", text)
        visitor.page.go_back()
        open_check(visitor.settle())


def test_a_box_and_a_dialog_that_were_not_left_survive_a_reload_and_clear_empties_them(visitor):
    page, sums = visitor.page, box(visitor, "Sums of the hidden layer").first
    page.goto(f"{visitor.url}/check?exercise=1")
    sums.click()
    page.keyboard.type("0.3")
    page.reload()
    expect(sums).to_have_value("0.3")
    expect(page.get_by_text("✓ Right")).to_be_visible()

    visitor.button("Type my own").click()
    box(visitor, "Patterns").first.fill("1 2 -> 3")
    page.keyboard.press("Escape")
    page.get_by_text("Clear", exact=True).click()
    visitor.button("Empty every box").click()
    expect(sums).to_have_value("")
    page.reload()
    visitor.button("Type my own").click()
    expect(page.get_by_role("dialog").get_by_role("textbox").first).to_have_value("1 2 -> 3")
    expect(page.locator(".sheet input").first).to_have_value("")


def test_going_back_closes_a_dialog(visitor):
    open_check(visitor.open())
    visitor.button("Type my own").click()
    expect(visitor.button("Use this exercise")).to_be_visible()
    visitor.page.go_back()
    expect(visitor.settle().button("Use this exercise")).to_be_hidden()


def test_a_reload_keeps_the_notation_that_was_chosen_on_the_sheet(visitor):
    page = visitor.open().page
    open_check(visitor)
    page.get_by_text("Standard", exact=True).click()
    expect(page).to_have_url(re.compile("notation=standard"))
    box(visitor, "Sums of the hidden layer").first.fill("0.3")
    page.reload()
    expect(box(visitor, "Sums of the hidden layer").first).to_have_value("0.3")
    expect(page).to_have_url(re.compile("notation=standard"))


@pytest.mark.parametrize("label", ["Starting weights", "Learning rate"])
def test_back_keeps_the_box_that_was_being_typed_in_a_dialog(visitor, label):
    page, typed = (
        visitor.open().page,
        visitor.page.get_by_role("dialog").get_by_role("textbox", name=label),
    )
    open_check(visitor)
    visitor.button("Type my own").click()
    typed.fill("1 2 3")
    page.wait_for_timeout(1500)  # The app takes the text at a pause in typing.
    page.go_back()
    open_check(visitor.settle())
    visitor.button("Type my own").click()
    expect(typed).to_have_value("1 2 3")
