import re
import subprocess
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from benchmarks.driving import MATNET, Server, Site, Visitor, chromium

LOCAL = re.compile(r"http://(127\.0\.0\.1|(\w+\.)?localhost):")
PROBE = re.compile(r"/(data|results|experiments|lessons|check)/_stcore/")
"""On a deep link, Streamlit first looks for its server under the page's path."""
FLAGS = (
    "--process-per-site",
    # A test's page is gone before optimised code has paid for itself.
    "--js-flags=--no-flush-bytecode --no-maglev --no-turbofan",
)

expect.set_options(timeout=20_000)


TABLE = "width,<b>height</b>,kind\n" + "".join(
    f"{n}.5,{n * n % 11}.25,{'ab'[n < 15]}\n" for n in range(30)
)
LESSON = """title = "<i>Mine</i>"
question = "Why?"
text = "<script>throw 1</script> ![x](http://127.0.0.1:1/a) *Because*"
task = "Look closer."
[[moments]]
caption = "First <b>look</b>"
link = "https://example.org/?data=moons&at=3"
[[moments]]
caption = "Second look"
link = "https://example.org/?data=circle&at=5.2.cost"
"""


@pytest.fixture(scope="session")
def teachers(tmp_path_factory):
    """A folder with a table and a lesson."""
    folder = tmp_path_factory.mktemp("teacher")
    (folder / "mine.csv").write_text(TABLE)
    (folder / "mine.toml").write_text(LESSON)
    return folder


@pytest.fixture(scope="session")
def app():
    with Server() as running:
        yield running


@pytest.fixture(scope="session")
def site(teachers, tmp_path_factory):
    folder = tmp_path_factory.mktemp("www") / "demo"
    options = ["--data", teachers / "mine.csv", "--lessons", teachers, "--title", "<b>$5 & up"]
    subprocess.run([MATNET, "site", folder, *options], check=True)
    with Site(folder) as running:
        yield running


@pytest.fixture(scope="session")
def server(app):
    """What `visit` goes to. A module that is for both hosts puts `either_host` in its place."""
    return app


@pytest.fixture(params=["app", pytest.param("site", marks=pytest.mark.slow)])
def either_host(request):
    return request.getfixturevalue(request.param)


@pytest.fixture(scope="session")
def browser():
    with chromium(*FLAGS, shell=True) as running:
        yield running


class WarmProfile:
    """A profile whose process has compiled Streamlit, which is a third of a new visitor's cost."""

    def __init__(self, browser):
        self.context = browser.new_context()
        # A site's tabs share one process, which lives as long as this blank one.
        self._blank = self.context.new_page()
        with self._blank.route("**/*", lambda route: route.fulfill(body="")):
            self._blank.goto("http://127.0.0.1/")
        self._devtools = self.context.new_cdp_session(self._blank)

    def forget(self, origins):
        for page in self.context.pages[1:]:
            page.close()
        self.context.clear_cookies()
        for origin in origins:
            storage = {"origin": origin, "storageTypes": "all"}
            self._devtools.send("Storage.clearDataForOrigin", storage)


@pytest.fixture(scope="session")
def warm(browser):
    return WarmProfile(browser)


@pytest.fixture
def visit(browser, warm, server):
    """Makes visitors. A console error, a traceback or a request to another host fails the test."""
    contexts, origins, problems = [], set(), []

    def visit(url=server.url, size=(1440, 900), tolerate=None, **options):
        viewport = {"width": size[0], "height": size[1]}
        # A static site's tests are also about what a first visit downloads.
        if options or warm.context in contexts or urlsplit(url).path:
            page = browser.new_context(viewport=viewport, **options).new_page()
        else:
            page = warm.context.new_page()
            page.set_viewport_size(viewport)
            origins.update((url, server.url))
        contexts.append(page.context)

        def on_console(message):
            is_expected = PROBE.search(message.location["url"]) or (tolerate and tolerate(message))
            if message.type == "error" and not is_expected:
                problems.append(f"{message.text} {message.location['url']}")

        def on_request(request):
            if request.url.startswith("http") and not LOCAL.match(request.url):
                problems.append(request.url)

        page.on("console", on_console)
        page.on("pageerror", lambda error: problems.append(error.stack))
        page.on("request", on_request)
        return Visitor(page, url)

    yield visit
    for context in contexts:
        problems += ["traceback" for p in context.pages if p.get_by_test_id("stException").count()]
        if context is warm.context:
            warm.forget(origins)
        else:
            context.close()
    assert not problems


@pytest.fixture
def visitor(visit):
    return visit()
