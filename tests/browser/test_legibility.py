"""No text on the stage is cut, tiny or over other text, whatever is shown on whatever screen."""

from pathlib import Path

import pytest

from matnet import Run
from matnet.data import BUILTINS, from_bytes
from matnet.equations.notations import NOTATIONS
from matnet.storage.address import write_address

SIZES = (1440, 900), (1280, 720), (960, 540), (390, 844)
PANELS = "network", "weights", "output", "equations", "algorithms", "curve"
NETWORKS = {name: f"?data={name}&at=29.0.cost" for name in BUILTINS} | {
    "deep": "?data=spiral&hidden=8,8,8,8,8,8&at=9.15.cost",
    "absent": "?data=xor&optimizer=adam&weights=[[[1,null,1],[-1,2,0.5]],[[1,-1,null]]]&at=9",
}


@pytest.fixture
def reader(visit):
    """A visitor whose page has the functions of legibility.js."""
    visitor = visit(reduced_motion="reduce")
    visitor.page.add_init_script(path=Path(__file__).with_name("legibility.js"))
    return visitor


def resize(visitor, size):
    visitor.page.set_viewport_size({"width": size[0], "height": size[1]})
    # The first wait lets the stage hear of its new size.
    visitor.page.evaluate("atRest().then(atRest)")


def click(visitor, name):
    """Without Playwright's own waiting, which would take most of the time."""
    visitor.page.evaluate("(name) => press(name)", name)


def faults_in(visitor, name, stride):
    """Each screen takes every `stride`th step, so that with 4 they take all between them."""
    page, found = visitor.open(NETWORKS[name]).page, []
    for turn, size in enumerate(SIZES, list(NETWORKS).index(name)):
        resize(visitor, size)
        for notation in NOTATIONS.values():
            click(visitor, notation.title)
            walked = page.evaluate("([first, stride]) => walk(first, stride)", [turn, stride])
            found += [f"{name} {size} {notation.title} {fault}" for fault in walked]
        click(visitor, "Play")
        click(visitor, "Pause")
        found += [f"{name} {size} playing: {fault}" for fault in page.evaluate("illegible()")]
    resize(visitor, SIZES[0])
    return found


@pytest.mark.slow
def test_every_set_in_every_notation_on_every_screen(reader, request):
    stride = 1 if request.config.getoption("every_step") else len(SIZES)
    found = [fault for name in NETWORKS for fault in faults_in(reader, name, stride)]
    assert not found, "\n".join(found)


@pytest.mark.slow
def test_the_static_site_with_its_own_fonts_and_margins(reader, site):
    reader.url = site.url
    found = [f for name in ("xor", "digits", "deep") for f in faults_in(reader, name, len(SIZES))]
    assert not found, "\n".join(found)


def test_the_faults_are_found_where_there_are_some(reader):
    page = reader.open().page
    page.add_style_tag(content=".stage .goal { margin-top: -50px !important }")
    faults = page.evaluate(
        """() => {
            const pen = document.querySelector(".network .drawing canvas").getContext("2d");
            pen.textAlign = "center";
            for (const [t, x] of [["one", 99], ["two", 102], ["edge", 1]]) pen.fillText(t, x, 9);
            document.querySelector(".cell").textContent = "1234567890.1234567890";
            return illegible();  // At once, since a redraw would wipe them.
        }"""
    )
    found = " ".join(faults)
    assert '"one" in network lies over "two"' in found
    assert '"edge" in network is cut by canvas' in found
    assert '.1234567890" in equations is cut by cell' in found
    assert "in the top lies over" in found


@pytest.mark.slow
def test_an_enlarged_panel_fills_the_stage_and_is_legible(reader):
    page, found = reader.open("?data=penguins&notation=lopez&at=9.0.change-1").page, []
    for size in SIZES[1:]:
        resize(reader, size)
        for panel in PANELS:
            click(reader, f"Enlarge the {panel} panel")
            shown = reader.stage.locator(".panel:visible").bounding_box()
            assert shown == pytest.approx(reader.stage.locator(".panels").bounding_box(), abs=1)
            found += [f"{size} {fault}" for fault in page.evaluate("illegible()")]
            page.keyboard.press("Escape")
            assert reader.stage.locator(".panel:visible").count() > 1
    assert not found, "\n".join(found)


@pytest.mark.slow
def test_a_3_2_2_exercise_is_whole_at_every_step_with_its_weights_on_the_edges(reader):
    rows = from_bytes("rows.csv", b"i0,i1,i2,t0,t1\n0.05,-0.1,0.35,0.01,0.99\n", public=True)
    run = Run(rows, raw=True, target=["t0", "t1"], hidden=2)
    page = reader.open(str(write_address(run.snapshot, [], {}, True))).page
    click(reader, "values")
    found = []
    for size in SIZES:
        resize(reader, size)
        for notation in NOTATIONS.values():
            click(reader, notation.title)
            walked = page.evaluate("walk(0, 1, true)")
            found += [f"{size} {notation.title} {fault}" for fault in walked]
    assert not found, "\n".join(found)

    click(reader, "Restart")
    printed = page.evaluate("canvasTexts('network')")
    weights = [f"{weight:.2f}".replace("-", "−") for m in run.weights for weight in m.ravel()]
    assert set(weights) <= set(printed)
