"""What the stage does for a newcomer, on a slide and on a phone."""

import re
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from benchmarks.driving import run_at
from matnet import Run


@pytest.fixture
def server(either_host):
    return either_host


app_only = pytest.mark.parametrize("either_host", ["app"], indirect=True)


def number(text):
    return float(text.replace("−", "-"))


def read_canvases(visitor):
    visitor.page.add_init_script(path=Path(__file__).with_name("legibility.js"))
    return visitor


def test_a_newcomer_reads_the_goal_asks_about_terms_and_takes_the_tour(visitor):
    page, tip = visitor.open().page, visitor.stage.get_by_role("tooltip")
    expect(page.get_by_test_id("goal")).to_contain_text("answer 1 when the two inputs differ")
    tour = page.get_by_test_id("tour")
    expect(tour).to_be_hidden()
    for target, words in [
        (visitor.stage.get_by_text("Epoch", exact=True), "One pass"),
        (visitor.button("Christensen"), "paper"),
        (visitor.stage.locator("[data-symbol=t] figcaption span"), "should be"),
    ]:
        target.hover()
        expect(tip).to_contain_text(words)

    visitor.press("Take the tour")
    seen = []
    while tour.is_visible():
        seen.append(
            (visitor.stage.locator(".toured").get_attribute("aria-label"), visitor.read("equation"))
        )
        visitor.press("Next stop")
    assert {panel for panel, _ in seen} == {"network", "weights", "output", "equations", "curve"}
    assert [step for _, step in seen[3:8]] == [
        "forward-1",
        "cost",
        "signal-2",
        "change-1",
        "update",
    ]

    visitor.press("δo")
    page.get_by_test_id("formula").get_by_text("(14, 19)").hover()
    expect(tip).to_contain_text("prints it twice")
    visitor.press("Help")
    expect(page.get_by_role("dialog", name="Help")).to_contain_text("error signal")


def test_a_drawn_digit_goes_forward_and_is_read(visitor):
    page = visitor.open("?data=digits&at=20").page
    example = page.get_by_test_id("example")
    expect(example).to_contain_text(re.compile(r"True class (\d)Answer \1"))
    expect(visitor.stage.locator(".readouts")).to_contain_text(re.compile(r"Test error0\.1\d+"))
    visitor.press("Draw one")
    box = page.get_by_role("img", name="Draw here").bounding_box()
    page.mouse.move(box["x"] + 40, box["y"] + 20)
    page.mouse.down()
    page.mouse.move(box["x"] + 40, box["y"] + 120, steps=5)
    page.mouse.up()
    expect(example).to_contain_text("True class ?Answer 1")
    assert visitor.read("equation") == "forward-2"


def test_the_plane_gets_the_room_while_epochs_play_and_the_equations_get_it_back(visit):
    visitor = visit(size=(1280, 720)).open("?data=circle&epochs=100000")
    before = visitor.stage.locator(".equations").bounding_box()
    visitor.press("Play")
    expect(visitor.stage).not_to_have_attribute("data-epoch", "0")
    plane = visitor.stage.locator(".output canvas")
    expect(plane).to_have_css("width", re.compile(r"3[4-9]\dpx"))  # The axes take 40.
    assert plane.bounding_box()["height"] >= 340
    visitor.press("Next equation")
    assert visitor.stage.locator(".equations").bounding_box() == before


@pytest.mark.parametrize("hide", ["", "sidebar,pages", "sidebar,weights,equations"])
def test_the_stage_fits_a_slide(visit, hide):
    visitor = read_canvases(visit(size=(960, 540))).open(f"?data=moons&at=9.3.change-1&hide={hide}")
    visitor.page.evaluate("atRest()")
    assert visitor.page.evaluate("illegible()") == []
    main = visitor.page.locator("[data-testid=stMain]")
    assert not main.count() or main.evaluate("(e) => e.scrollHeight <= e.clientHeight")


@app_only
def test_dots_open_the_whole_matrix_and_the_whole_sum(visitor):
    page = visitor.open("?data=digits&at=0.0.forward-1").page
    visitor.stage.locator("[data-symbol=V] .more").first.click()
    whole = page.get_by_role("dialog", name="In full")
    expect(whole.locator("td")).to_have_count(32 * 65)
    shown = [number(text) for text in whole.locator("td").all_text_contents()]
    assert shown == pytest.approx(Run("digits").weights[0].ravel(), abs=5e-5)
    whole.get_by_role("button", name="Close").click()
    page.get_by_test_id("sums").get_by_role("button").click()
    expect(whole.locator(".sum").first).to_have_text(re.compile(r"^([^×]*×){65}[^×]*$"))


@app_only
def test_a_deep_networks_nodes_and_weights_give_their_values(visitor):
    page = visitor.open("?data=spiral&hidden=8,8,8,8,8,8&at=3.0.cost").page
    record = run_at(page.url).peek()
    box = visitor.stage.locator(".network .canvas").first.bounding_box()
    values = visitor.stage.get_by_role("tooltip", include_hidden=True).locator(".value")
    kinds = set()
    for share in np.linspace(0.3, 0.42, 12):
        page.mouse.move(box["x"] + share * box["width"], box["y"] + 0.3 * box["height"])
        page.evaluate("new Promise(requestAnimationFrame)")
        read = re.fullmatch(r"([hV])⁽(.)⁾([\d,]+) = (.*)", values.first.text_content())
        layer, indexes = "¹²³⁴⁵⁶".index(read[2]), [*map(int, read[3].split(",")), 0][:2]
        array = (record.values if read[1] == "h" else record.weights)[layer]
        assert number(read[4]) == pytest.approx(array[tuple(indexes)], abs=5e-5)
        kinds.add(read[1])
    assert kinds == {"h", "V"}


@app_only
@pytest.mark.parametrize("size", [(1440, 900), (1280, 720)])
def test_small_changes_and_the_confusion_matrix_have_their_numbers(visit, size):
    visitor = read_canvases(visit(size=size))
    page = visitor.open("?data=digits&notation=lopez&at=20").page
    page.evaluate("atRest()")
    counts = [int(text) for text in page.evaluate("canvasTexts('output')") if text.isdecimal()]
    assert sum(counts) - 2 * sum(range(10)) == 359

    visitor.open("?shuffle=false&notation=christensen&at=380.1.change-2").page.evaluate("atRest()")
    texts = page.evaluate("canvasTexts('weights')")
    changes = run_at(page.url).peek().changes[1].ravel()
    start = texts.index("ΔW") + 1
    factor = number(texts[start][2:]) if texts[start].startswith("×") else 1
    printed = [number(text) * factor for text in texts[start:] if re.match(r"−?[\d.]", text)]
    assert printed[:5] == pytest.approx(changes, abs=0.05 * abs(changes).max())


def test_on_a_phone_a_tap_reads_a_weight_and_then_it_can_be_made_negative(visit):
    visitor = visit(size=(390, 844), has_touch=True, is_mobile=True).open()
    page, tip = visitor.page, visitor.stage.get_by_role("tooltip")
    for part in (visitor.button("Next equation"), visitor.stage.locator(".network")):
        expect(part).to_be_in_viewport(ratio=1)
    visitor.stage.get_by_text("Epoch", exact=True).tap()
    expect(tip).to_contain_text("One pass")

    visitor.stage.locator(".weights canvas").tap(position={"x": 50, "y": 55})
    expect(tip).to_contain_text("V0,0 = 0.0976")
    expect(visitor.button("Next equation")).to_be_in_viewport(ratio=1)
    weight = page.get_by_label("New weight")
    expect(weight).to_be_hidden()
    visitor.button("Edit").tap()
    assert weight.get_attribute("inputmode") is None
    weight.fill("-2")
    visitor.button("Set").tap()
    expect(page).to_have_url(re.compile("edit="))
    assert run_at(page.url).weights[0][0, 0] == -2


@app_only
def test_a_panel_is_saved_as_a_sharp_picture_of_itself(visitor, tmp_path):
    page = visitor.open("?at=200.1.change-2").page
    page.wait_for_timeout(700)  # The dots on the edges have run.
    for panel in ("network", "equations"):
        visitor.stage.locator(f".{panel}").screenshot(path=tmp_path / "screen.png")
        with page.expect_download() as download:
            visitor.button(f"Save the {panel} panel as a picture").click()
        saved, screen = Image.open(download.value.path()), Image.open(tmp_path / "screen.png")
        assert saved.width >= 2400
        first, second = (
            np.array(each.convert("L").resize((200, 80)))[12:-8].ravel() for each in (saved, screen)
        )
        assert np.corrcoef(first, second)[0, 1] > 0.95


@app_only
def test_a_stage_that_was_hidden_while_it_moved_fits_once_it_is_shown(visit):
    visitor = read_canvases(visit(size=(960, 540))).open("?notation=lopez&at=9.3.cost")
    page = visitor.page
    visitor.stage.evaluate("(stage) => (stage.style.display = 'none')")
    page.evaluate("atRest()")
    visitor.stage.locator("[aria-keyshortcuts=P]").dispatch_event("click")
    expect(visitor.stage).to_have_attribute("data-equation", "update")
    visitor.stage.evaluate("(stage) => (stage.style.display = '')")
    page.evaluate("atRest().then(atRest)")
    assert page.evaluate("illegible()") == []
