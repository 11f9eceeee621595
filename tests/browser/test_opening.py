"""A link opens its own run: on a slow server, in a crowd, and however it arrives."""

import re
import signal
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from threading import Event

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect

from benchmarks.classroom import first_frame
from benchmarks.driving import run_at
from matnet import Run
from matnet.data import from_bytes
from matnet.runs.position import Position
from matnet.session import offers
from matnet.stage.view import View

DIGITS = "?data=digits&at=4"
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="It pauses a process.")

WATCH = """window.blanks = 0;
setInterval(() => {
  const main = document.querySelector("[data-testid=stMain]");
  const drawn = main?.querySelector(".stage[data-epoch]");
  window.spoke ||= /Opening the run/.test(main?.innerText);
  window.blanks += Boolean(window.spoke && !drawn && !main.innerText.trim());
}, 100)"""


@contextmanager
def slowed(server):
    """The server gets a third of the time."""
    done = Event()

    def throttle():
        while not done.wait(0.05):
            server.process.send_signal(signal.SIGSTOP)
            time.sleep(0.1)
            server.process.send_signal(signal.SIGCONT)

    with ThreadPoolExecutor(1) as pool:
        pool.submit(throttle)
        try:
            yield
        finally:
            done.set()


def link_to(run, updates=0, **options):
    return str(offers.link(run.timeline.at(Position(updates)), View(), **options))


def test_a_notice_comes_back_after_the_progress_of_a_replay(visitor):
    visitor.open("?data=xor&epochs=100000&max_error=0&at=10000&colour=red")
    expect(visitor.page.get_by_test_id("status")).to_contain_text('Passed over "colour"')


@posix_only
def test_a_slow_link_shows_progress_and_then_its_run(visitor, server):
    pixels = np.random.RandomState(0).randint(2, size=(40, 784))
    table = pd.DataFrame(pixels).add_prefix("p").assign(label=list("ab") * 20)
    wide = Run(from_bytes("wide.csv", table.to_csv(index=False).encode()))
    visitor.page.add_init_script(WATCH)
    with slowed(server):
        visitor.page.goto(f"{server.url}/{link_to(wide, rows=True)}")
        expect(visitor.page.get_by_role("progressbar")).to_be_visible(timeout=60_000)
        expect(visitor.stage).to_have_attribute("data-rows", "32", timeout=60_000)
    assert float(visitor.read("loss")) == pytest.approx(wide.loss)
    assert run_at(visitor.page.url).setup == wide.setup
    # Streamlit itself takes a moment to mount a component.
    assert visitor.page.evaluate("spoke && blanks < 5")


@posix_only
def test_thirty_visitors_who_open_one_link_together_all_get_it(visit, server):
    visitors, loss = [visit() for _ in range(2)], run_at(DIGITS).loss
    with slowed(server), ThreadPoolExecutor(28) as pool:
        frames = pool.map(partial(first_frame, server.port), [DIGITS] * 28)
        for visitor in visitors:
            visitor.page.goto(f"{server.url}/{DIGITS}", wait_until="commit")
        losses = [frame["loss"] for frame in frames]
        losses += [float(visitor.settle().read("loss")) for visitor in visitors]
    assert losses == pytest.approx([loss] * 30)


def test_the_stage_says_why_it_has_no_picture(visit):
    visitor = visit(tolerate=lambda message: "404" in message.text)
    visitor.page.route("**/stage/frames", lambda route: route.fulfill(status=404))
    visitor.page.goto(visitor.url)
    status = visitor.page.get_by_test_id("status")
    expect(status).to_contain_text("status 404")
    expect(status).to_be_visible()


def test_a_changed_fragment_is_opened_in_the_same_tab(visitor):
    link = link_to(Run("xor"), 400, exact=True)
    visitor.open(link[:-20])
    expect(visitor.page.get_by_test_id("status")).to_contain_text("cut off")
    visitor.page.goto(f"{visitor.url}/{link}")
    expect(visitor.stage).to_have_attribute("data-epoch", "100")


def test_the_simulator_has_a_path_and_an_unknown_name_is_only_mentioned(visitor):
    visitor.open("simulator?data=iris&at=3&ref=news&lr=1).")
    assert (visitor.read("rows"), visitor.read("epoch")) == ("120", "3")
    expect(visitor.page.get_by_test_id("status")).to_contain_text('Passed over "lr" in')


def test_in_an_iframe_on_another_site_an_upload_leads_to_its_own_tab(visit, server):
    visitor = visit()
    page = visitor.page
    # Any address of the server will do for a page of another site.
    page.goto(f"http://localhost:{server.port}/_stcore/health")
    page.set_content(f'<iframe src="{server.url}/?data=iris" width="1300" height="850"></iframe>')
    frame = page.frame_locator("iframe")
    frame.get_by_role("button", name="Next epoch").click()
    expect(frame.get_by_test_id("stage")).to_have_attribute("data-epoch", "1")
    expect(frame.locator("input[type=file]")).to_have_count(0)
    with page.context.expect_page() as opened:
        frame.get_by_role("link", name=re.compile("own tab")).click()
    expect(opened.value.get_by_test_id("stage")).to_have_attribute("data-epoch", "1")
    expect(opened.value.locator("input[type=file]")).to_have_count(1)
