import re

import pytest
from playwright.sync_api import expect

from benchmarks.driving import Server, free_port, run_at

TABLE = "width,height,kind\n" + "".join(
    f"{n}.5,{n * n % 11}.25,{'ab'[n < 15]}\n" for n in range(30)
)
FILE = {"name": "mine.csv", "mimeType": "text/csv", "buffer": TABLE.encode()}


@pytest.fixture(scope="module")
def other():
    """A second process, with the settings of a shared server under a path."""
    with Server("--proxied", "/school") as running:
        yield running.url + "/school"


def shared_link(visitor, holding=""):
    code = visitor.page.get_by_role("dialog").locator("code")
    expect(code).to_contain_text(holding)
    return code.text_content().removeprefix(visitor.url + "/")


def moment(visitor):
    cells = visitor.stage.locator(".matrices .cell").all_inner_texts()
    return visitor.read("at"), visitor.read("loss"), cells


def upload_and_step(visitor):
    visitor.open().page.locator("input[type=file]").set_input_files(FILE)
    expect(visitor.stage).to_have_attribute("data-rows", "24")
    visitor.press("Next epoch", 2)
    visitor.press("Next equation", 4)
    return moment(visitor)


def test_a_link_with_edits_opens_the_same_numbers_on_another_server(visit, other):
    sender = visit().open("?data=moons&notation=lopez&at=20&edit=100~0.1.2~3.5")
    sender.page.get_by_label("Learning rate", exact=True).fill("0.3")
    sender.page.keyboard.press("Enter")
    sender.press("Next epoch", 2)
    sender.press("Next equation", 5)
    address = sender.page.url.removeprefix(sender.url + "/")
    assert len(run_at(address).edits) == 2
    sender.press("Share")
    expect(sender.page.get_by_role("dialog")).to_contain_text("works only on this computer")

    for link in (address, shared_link(sender)):
        receiver = visit(other).open(link)
        assert moment(receiver) == moment(sender)
        expect(receiver.page.get_by_test_id("status")).to_be_empty()
    receiver.page.reload()
    assert moment(receiver.settle()) == moment(sender)
    expect(receiver.page.get_by_test_id("status")).to_be_empty()


def test_a_table_travels_only_when_the_sender_asks(visit, other):
    sender = visit()
    sent = upload_and_step(sender)
    sender.press("Share")
    without = shared_link(sender)
    sender.page.get_by_text("Put my table in the link").click()
    expect(sender.page.get_by_role("dialog").locator("code")).not_to_contain_text(without)
    assert moment(visit(other).open(shared_link(sender))) == sent

    receiver = visit(other)
    receiver.page.goto(f"{other}/{without}")
    expect(receiver.page.get_by_text("This run needs its file")).to_be_visible()
    box = receiver.page.get_by_test_id("stMain").locator("input[type=file]")
    box.set_input_files(FILE | {"buffer": FILE["buffer"] + b"1.5,2.5,a\n"})
    expect(receiver.page.get_by_text("is not the file")).to_be_visible()
    box.set_input_files(FILE)
    assert moment(receiver.settle()) == sent


def test_a_cut_off_or_edited_link_gets_a_message_and_a_working_app(visitor):
    address = visitor.open("?at=40").page.url
    status = visitor.page.get_by_test_id("status")
    visitor.open(address.replace("seed=0", "seed=5"))
    expect(status).to_contain_text("not the sender's")
    visitor.open(address[:-90])
    expect(status).to_contain_text("cut off")
    assert visitor.page.url == address[:-90]
    visitor.press("Next epoch")
    assert visitor.read("epoch") == "1"


def test_a_link_can_hide_the_sidebar_and_panels(visitor):
    visitor.open("?hide=sidebar,pages,equations,output")
    for hidden in ("[data-testid=stSidebar]", ".equations", ".output", "a:text('Lessons')"):
        expect(visitor.page.locator(hidden)).to_be_hidden()
    expect(visitor.stage.locator(".network")).to_be_visible()


def test_a_shared_server_has_tighter_limits(visit, other):
    visitor = visit(other).open("?hidden=400,400")
    expect(visitor.page.get_by_test_id("status")).to_contain_text("limit of 120,000")


def test_play_goes_on_from_the_same_moment_after_the_server_restarts(visit):
    port = free_port()
    with Server(port=port) as first:
        visitor = visit(first.url, tolerate=lambda message: True).open("?data=circle&epochs=100000")
        visitor.press("Play")
        expect(visitor.stage).to_have_attribute("data-epoch", re.compile(r"\d\d"))
    expect(visitor.page.get_by_test_id("status")).to_contain_text("connection")
    stopped = int(visitor.read("epoch"))
    visitor.record_epochs()
    with Server(port=port):
        visitor.page.wait_for_function(f"window.epochs?.at(-1) > {stopped + 5}", timeout=60_000)
        visitor.press("Pause")
        assert visitor.page.evaluate("Math.min(...epochs)") == stopped
        assert float(visitor.read("loss")) == run_at(visitor.page.url).loss


def test_a_replay_plays_from_disk_with_no_network(visit, tmp_path):
    sender = visit().open("?shuffle=false&at=120.1.change-2")
    sender.press("Share")
    sender.button("Record a replay").click()
    with sender.page.expect_download() as download:
        sender.page.get_by_role("button", name="Save the replay").click()
    download.value.save_as(tmp_path / "replay.html")

    viewer = visit(offline=True).open((tmp_path / "replay.html").as_uri())
    assert moment(viewer)[:2] == moment(sender)[:2]
    for name in ("Share", "New seed", "LaTeX", "Add a hidden layer"):
        expect(viewer.button(name)).to_be_hidden()
    viewer.press("Restart")
    viewer.press("Next equation", 2)
    viewer.press("López")
    assert viewer.read("at") == "0.0.forward-1"
    viewer.stage.locator(".curve canvas").click(position={"x": 200, "y": 20})
    assert 120 < int(viewer.settle().read("epoch")) < 170
    viewer.play_until_it_stops()
    assert (
        float(viewer.read("loss"))
        == run_at(f"?shuffle=false&at={viewer.read('epoch')}").loss
        < 0.01
    )


def test_a_step_copies_as_latex_with_its_numbers(visitor):
    visitor.open("?at=0.0.cost").press("LaTeX")
    expect(visitor.page.get_by_role("dialog").locator("code")).to_contain_text(r"\begin{")
    assert visitor.stage.locator(".result .cell").inner_text()[:5] in shared_link(visitor)


def test_the_link_is_copied_and_a_recording_can_be_stopped(visit):
    visitor = visit(permissions=["clipboard-read"]).open("?data=spiral&epochs=200000")
    visitor.press("Share")
    link = f"{visitor.url}/{shared_link(visitor)}"
    visitor.button("Copy the link to this equation").click()
    assert visitor.page.evaluate("navigator.clipboard.readText()") == link

    visitor.button("Record a replay").click()
    dialog = visitor.page.get_by_role("dialog")
    expect(dialog).to_contain_text(re.compile(r"Working: [1-9]"))
    dialog.get_by_role("button", name="Stop").click()
    expect(visitor.button("Go on")).to_be_visible()


def test_the_address_holds_the_run_between_pages_and_while_it_trains(visitor):
    page = visitor.open("?data=iris&hidden=3&epochs=1000000&at=7").page
    for name, heading in (("Data", "Iris"), ("Results", "Results for"), ("Data", "Iris")) * 2:
        page.get_by_role("link", name=name, exact=True).click()
        expect(page.get_by_role("heading", name=heading)).to_be_visible()
        expect(page).to_have_url(re.compile(rf"/{name.lower()}\?.*hidden=3.*at=7\.0"))
    page.get_by_role("link", name="Results").click()
    visitor.button("Train to the end").click()
    expect(page).to_have_url(re.compile(r"at=\d{3}"))
