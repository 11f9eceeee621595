"""The static site. test_simulator.py and test_check.py run on it as well."""

import json
import re
import subprocess

import pytest
from playwright.sync_api import expect

from benchmarks.driving import MATNET, Server, Site, run_at
from matnet import Run
from matnet.data import BUILTINS
from matnet.session.offers import link
from matnet.stage.view import View

pytestmark = pytest.mark.slow


@pytest.fixture
def server(site):
    return site


def moment(visitor):
    return visitor.read("at"), pytest.approx(float(visitor.read("loss")), rel=1e-9)


def shared_link(visitor):
    return visitor.page.get_by_role("dialog").locator("code").first.text_content()


def choose(visitor, label, option):
    before = visitor.read("loss")
    visitor.page.get_by_label(label, exact=True).select_option(label=option)
    expect(visitor.stage).not_to_have_attribute("data-loss", before)
    visitor.settle()


def test_every_set_gives_the_command_lines_numbers(visitor, teachers):
    visitor.open()
    sets = {each.title: name for name, each in BUILTINS.items()}
    for title, data in (sets | {"mine.csv": teachers / "mine.csv"}).items():
        choose(visitor, "Data", title)
        visitor.press("Next epoch", 3)
        printed = subprocess.check_output([MATNET, "train", data, "--epochs", "3", "--json"])
        assert float(visitor.read("loss")) == pytest.approx(json.loads(printed)["loss"], abs=1e-9)


def test_every_control_of_the_sidebar_reaches_its_setting(visitor):
    page = visitor.open("?data=circle").page
    for section in page.locator("#settings summary").all():
        section.click()
    changes = {
        "test_share=0.5": lambda: page.get_by_label("Test share").fill("0.5"),
        "split=random": lambda: page.get_by_label("Split").select_option("random"),
        "derived=squares": lambda: page.get_by_label("squares").check(),
        "shuffle=false": lambda: page.get_by_label("Shuffle each epoch").uncheck(),
        "activation=relu": lambda: page.get_by_label("Hidden layer 1", exact=True).select_option(
            "relu"
        ),
        "l2=0.01": lambda: page.get_by_label("L2 penalty λ₂").fill("0.01"),
        "biases=false": lambda: page.get_by_label("Biases", exact=True).uncheck(),
        "seed=7": lambda: page.get_by_label("Seed", exact=True).fill("7"),
        "epochs=12": lambda: page.get_by_label("Epochs κ").fill("12"),
    }
    for parameter, change in changes.items():
        change()
        page.keyboard.press("Enter" if page.locator("[type=number]:focus").count() else "Shift")
        expect(page).to_have_url(re.compile(f"&{parameter}&"))
    visitor.play_until_it_stops()
    assert all(f"&{parameter}&" in page.url for parameter in changes)
    assert moment(visitor)[1] == run_at(page.url).loss
    expect(page.get_by_text("run the app on your computer")).to_be_visible()


def test_a_picture_comes_before_python_and_a_click_on_it_is_kept(visitor):
    held = []
    visitor.page.context.route("**/packages.bin", lambda route: held.append(route))
    visitor.open("?data=circle")
    assert float(visitor.read("loss")) == pytest.approx(Run("circle").loss)
    expect(visitor.page.get_by_role("progressbar")).to_be_visible()
    visitor.button("Next epoch").click(click_count=2)
    assert visitor.read("epoch") == "0"
    held[0].continue_()
    expect(visitor.stage).to_have_attribute("data-epoch", "2")


def test_links_go_between_the_app_and_the_site(visit, site, teachers):
    with Server("--public-url", site.url) as app:
        sender = visit(app.url).open()
        sender.page.locator("input[type=file]").set_input_files(teachers / "mine.csv")
        expect(sender.stage).to_have_attribute("data-rows", "24")
        sender.press("Next epoch", 2)
        sender.press("Next equation", 4)
        sender.press("Share")
        assert shared_link(sender).startswith(f"{site.url}/?v=2&file=mine.csv")
        receiver = visit().open(shared_link(sender))
        assert moment(receiver) == (sender.read("at"), float(sender.read("loss")))

        receiver.button("Type an exercise").click()
        receiver.button("Start a new run").click()
        expect(receiver.stage).to_have_attribute("data-rows", "1")
        receiver.press("Next pattern", 3)
        receiver.press("Share")
        expect(receiver.page.get_by_role("dialog")).to_contain_text("only on this computer")
        back = visit(app.url).open(shared_link(receiver).removeprefix(f"{site.url}/"))
        assert moment(back) == (receiver.read("at"), float(receiver.read("loss")))
        for visitor in (sender, back):
            visitor.page.close()


def test_an_address_given_once_in_the_apps_share_dialog_is_remembered(visit, app):
    page = (visitor := visit(app.url).open()).page
    visitor.press("Share")
    page.get_by_role("textbox", name="Where others open matnet").fill("example.org/demo?x=1")
    page.keyboard.press("Enter")
    expect(page.get_by_role("dialog").locator("code")).to_contain_text(
        "https://example.org/demo/?v=2"
    )
    expect(page.get_by_role("dialog")).not_to_contain_text("only on this computer")
    visitor.page = page.context.new_page()
    visitor.page.goto(app.url)
    visitor.button("Share").click()
    expect(visitor.page.get_by_role("dialog").locator("code")).to_contain_text("example.org/demo/")


@pytest.mark.parametrize(("rows", "words"), [(False, "not published here"), (True, "in the app")])
def test_a_link_to_another_table_says_what_it_needs_and_stays(visitor, tmp_path, rows, words):
    (tmp_path / "other.csv").write_text("x,y\n1,2\n3,5\n")
    address = str(link(Run(tmp_path / "other.csv").snapshot, View(), rows=rows))
    expect(visitor.open(address).page.get_by_test_id("status")).to_contain_text(words)
    assert visitor.page.url.endswith(address)


def test_a_link_that_carries_a_published_table_opens(visitor, teachers):
    run = Run(teachers / "mine.csv")
    visitor.open(str(link(run.snapshot, View(), rows=True)))
    assert float(visitor.read("loss")) == pytest.approx(run.loss)


def test_a_page_of_a_site_that_has_been_built_again_says_so(visit):
    visitor = visit(tolerate=lambda message: True).open()
    visitor.page.route("**/lessons.json", lambda route: route.fulfill(status=404, body="<p>"))
    visitor.go("Lessons")
    expect(visitor.page.get_by_role("alert")).to_contain_text("has been updated")


def test_the_run_outlasts_other_pages_back_a_reload_and_another_link(visitor):
    page = visitor.open("?data=moons&at=4").page
    visitor.press("Next equation", 2)
    before = visitor.read("at"), visitor.read("loss")
    for name in ("Check my work", "Lessons"):
        page.get_by_role("link", name=name).click()
        expect(page.get_by_role("link", name=name)).to_have_attribute("aria-current", "page")
    page.reload()
    expect(page.get_by_role("heading", name="Why?")).to_be_visible()
    page.go_back()
    expect(page.get_by_role("heading", name="Check my work")).to_be_visible()
    page.go_back()
    assert (visitor.settle().read("at"), visitor.read("loss")) == before
    visitor.open("?data=iris").press("Bring back the previous run")
    expect(visitor.stage).to_have_attribute("data-loss", before[1])


def test_the_previous_run_and_typed_patterns_outlast_a_reload(visitor):
    page = visitor.open().page
    visitor.button("Type an exercise").click()
    visitor.button("Start a new run").click()
    expect(visitor.stage).to_have_attribute("data-rows", "1")
    typed = visitor.read("loss")
    choose(visitor, "Data", "Two moons")
    visitor.press("Next epoch", 7)
    trained = visitor.read("loss")
    choose(visitor, "Data", "Iris")
    for _ in range(2):
        page.reload()
        expect(visitor.button("Bring back the previous run")).to_be_visible()
    visitor.press("Bring back the previous run")
    expect(visitor.stage).to_have_attribute("data-loss", trained)
    choose(visitor, "Data", "typed patterns")
    assert visitor.read("loss") == typed


def test_the_menus_stay_on_a_phones_screen_and_close_with_escape(visit):
    visitor = visit(size=(390, 844), has_touch=True)
    visitor.page.goto(f"{visitor.url}/check/")
    for title, entry in (("Print", "Worked solution"), ("Clear", "Empty every box")):
        visitor.button(title).click()
        expect(visitor.button(entry)).to_be_in_viewport(ratio=1)
        visitor.page.keyboard.press("Escape")
        expect(visitor.button(entry)).to_be_hidden()


def test_share_records_a_replay_and_latex_is_copied(visitor, tmp_path):
    visitor.open("?at=0.1.forward-1&epochs=5").press("LaTeX")
    assert shared_link(visitor).startswith(r"\begin{aligned}")
    visitor.page.keyboard.press("Escape")
    shown = visitor.read("loss")
    visitor.press("Share")
    visitor.page.get_by_label("Loss curve").check()
    expect(visitor.page.get_by_role("dialog").locator("code")).to_contain_text("hide=curve")
    with visitor.page.expect_download() as download:
        visitor.button("Save a replay").click()
    download.value.save_as(tmp_path / "replay.html")
    assert visitor.open((tmp_path / "replay.html").as_uri()).read("loss") == shown


def test_a_teachers_lesson_stays_text_and_matnets_are_drawn(visitor):
    page = visitor.page
    page.goto(f"{visitor.url}/lessons?lesson=mine")
    expect(page.get_by_text("<script>throw 1</script>")).to_be_visible()
    assert (page.title(), page.locator("main em").inner_text()) == ("<b>$5 & up", "Because")
    visitor.button("XOR needs a hidden layer").click()
    expect(page.locator(".js-plotly-plot")).to_have_count(4)
    expect(page).to_have_url(re.compile("lesson=20-xor"))
    visitor.button("Open in the Simulator").last.click()
    expect(page.get_by_test_id("lesson")).to_contain_text("Try this: Press Play")


def test_it_plays_in_an_iframe_on_another_site(visitor, tmp_path):
    (folder := tmp_path / "course").mkdir()
    frame = f'<iframe width=1200 height=700 src="{visitor.url}/?data=and&hide=sidebar,pages">'
    (folder / "index.html").write_text(f'<link rel="icon" href="data:,">{frame}</iframe>')
    with Site(folder) as course:
        visitor.page.goto(course.url.replace("127.0.0.1", "localhost"))
        inner = visitor.page.frame_locator("iframe")
        inner.get_by_role("button", name="Play", exact=True).click()
        expect(inner.get_by_test_id("status")).to_contain_text("Solved")
        expect(inner.get_by_role("link", name="Lessons")).to_be_hidden()


@pytest.mark.parametrize("path", ["", "check/", "lessons/"])
def test_it_fits_a_phone(visit, path):
    visitor = visit(size=(390, 844), has_touch=True)
    visitor.page.goto(f"{visitor.url}/{path}")
    if path:
        visitor.page.wait_for_selector("article")
    else:
        visitor.settle().play_until_it_stops(top_speed=False)
        assert float(visitor.read("loss")) <= 0.01
    assert visitor.page.evaluate("document.documentElement.scrollWidth") == 390


def test_an_old_browser_gets_a_sentence(visitor):
    visitor.page.add_init_script("delete WebAssembly.Tag")
    visitor.page.goto(f"{visitor.url}/")
    expect(visitor.page.get_by_role("alert")).to_contain_text("This browser is too old")


def test_a_failed_download_is_told(visit):
    visitor = visit(tolerate=lambda message: True)
    visitor.page.context.route("**/packages.bin", lambda route: route.fulfill(status=404))
    visitor.page.goto(f"{visitor.url}/")
    expect(visitor.page.get_by_role("alert")).to_contain_text("packages.bin gave status 404")
