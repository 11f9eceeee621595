"""A lesson's moments on the stage, in the app and on the site."""

import pytest
from playwright.sync_api import expect

from benchmarks.driving import Server, Visitor


@pytest.fixture
def server(either_host):
    return either_host


def test_a_clicker_moves_through_a_lesson_whose_words_stay_until_dismissed(visitor):
    page, words = visitor.open().page, visitor.page.get_by_test_id("lesson")
    page.get_by_role("link", name="Lessons").click()
    page.get_by_text("The perceptron", exact=True).click()
    expect(page.get_by_role("heading", name="What can a perceptron learn")).to_be_visible()
    visitor.button("Follow it on the stage").click()
    expect(words).to_contain_text("1 of 5")
    expect(visitor.settle().button("Standard")).to_have_attribute("aria-pressed", "true")

    for key in ("PageDown", "PageDown", "PageDown", "PageUp"):
        page.keyboard.press(key)
    expect(words).to_contain_text("3 of 5")
    expect(visitor.stage).to_have_attribute("data-at", "0.2.update")

    visitor.press("Next pattern")
    page.reload()
    expect(words).to_contain_text("3 of 5")
    assert visitor.settle().read("at") == "0.3.update"
    page.keyboard.press("PageDown")
    page.keyboard.press("PageDown")
    expect(words).to_contain_text("Try this")
    visitor.settle().press("Add a hidden layer")
    expect(page.get_by_test_id("status")).to_contain_text("new run")
    expect(words).to_contain_text("Try this")
    visitor.press("Dismiss the lesson")
    expect(words).to_be_hidden()


def test_the_viewers_notation_is_remembered_and_a_links_is_not(visitor):
    visitor.open().press("López")
    visitor.open("?data=and&notation=standard")
    later = Visitor(visitor.page.context.new_page(), visitor.url).open("?data=or")
    expect(later.button("López")).to_have_attribute("aria-pressed", "true")


@pytest.mark.parametrize("either_host", ["app"], indirect=True)
def test_a_moment_that_needs_a_file_can_be_skipped(visit, tmp_path):
    links = "?data=and", "?file=marks.csv&digest=0", "?data=iris"
    texts = [f'{key} = "Mine"' for key in ("title", "question", "text", "task")]
    texts += [f'[[moments]]\ncaption = "Look"\nlink = "{link}"' for link in links]
    (tmp_path / "mine.toml").write_text("\n".join(texts))
    with Server("--lessons", str(tmp_path)) as app:
        student = visit(app.url).open("?lesson=mine&moment=1")
        student.page.keyboard.press("PageDown")
        student.button("Skip to the lesson's next moment").click()
        expect(student.page.get_by_test_id("lesson")).to_contain_text("3 of 3")
        assert student.settle().read("rows") == "120"
        student.page.close()
