"""A real server and a real browser, for the benchmarks and the browser tests."""

import os
import re
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from secrets import token_hex
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, Locator, Page, sync_playwright

from matnet import Run
from matnet.storage.link import Link

MATNET = Path(sys.executable).with_name("matnet")

_RECORD_EPOCHS = """new MutationObserver(
  ([m]) => (window.epochs ??= []).push(+m.target.dataset.epoch),
).observe(document.body, { subtree: true, attributeFilter: ["data-epoch"] })"""


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


def wait_for_port(port: int, seconds: float = 60) -> None:
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return
        time.sleep(0.02)
    raise TimeoutError(f"Nothing listens on port {port}.")


def run_at(address: str) -> Run:
    """What the engine alone makes of an address that brings its own data."""
    link = Link(address)
    source = link.source()
    assert source
    run = link.open(source)
    run.seek(run.updates)
    return run


class Server:
    """`matnet serve` in a process of its own."""

    def __init__(
        self,
        *options: str,
        port: int | None = None,
        command: Path = MATNET,
        cwd: Path | None = None,
    ) -> None:
        self.port = port or free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        arguments = [str(command), "serve", "--no-browser", "--port", str(self.port), *options]
        quiet = os.environ | {"STREAMLIT_LOGGER_HIDE_WELCOME_MESSAGE": "true"}
        self.process = subprocess.Popen(arguments, cwd=cwd, env=quiet)
        wait_for_port(self.port)

    @property
    def megabytes(self) -> float:
        """Its resident memory, on Linux."""
        return int(Path(f"/proc/{self.process.pid}/statm").read_text().split()[1]) * 4096 / 1e6

    def stop(self) -> None:
        self.process.kill()
        self.process.wait()

    def __enter__(self) -> Server:
        return self

    def __exit__(self, *details: object) -> None:
        self.stop()


class Site:
    """A folder on a plain file server, under a sub-path."""

    def __init__(self, folder: Path) -> None:
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}/{folder.name}"
        options = [str(self.port), "--bind", "127.0.0.1", "--directory", str(folder.parent)]
        command = [sys.executable, "-m", "http.server", *options]
        self.process = subprocess.Popen(
            command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
        )
        wait_for_port(self.port)

    def __enter__(self) -> Site:
        return self

    def __exit__(self, *details: object) -> None:
        self.process.kill()
        self.process.wait()


@contextmanager
def jupyterlab(folder: Path) -> Iterator[str]:
    """JupyterLab on this folder, with none of the user's settings. Yields its address."""
    port, token = free_port(), token_hex(16)
    options = [f"--port={port}", "--ip=127.0.0.1", f"--IdentityProvider.token={token}"]
    options += ["--no-browser", "--allow-root", "--log-level=ERROR"]
    # Nothing is to ask the internet for extensions, updates or news.
    options += ["--LabApp.extension_manager=readonly"]
    options += ["--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate"]
    notices = folder / ".jupyter_config_dir/lab/user-settings/@jupyterlab/apputils-extension"
    notices.mkdir(parents=True)
    (notices / "notification.jupyterlab-settings").write_text('{"fetchNews": "false"}')
    names = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR")
    settings = os.environ | {name: str(folder / f".{name.lower()}") for name in names}
    command = [sys.executable, "-m", "jupyterlab", *options]
    with subprocess.Popen(command, cwd=folder, env=settings) as process:
        try:
            wait_for_port(port)
            yield f"http://127.0.0.1:{port}/lab?token={token}"
        finally:
            process.terminate()  # Unlike a kill, it ends the kernels too.


@contextmanager
def nginx(port: int, servers: str) -> Iterator[Path]:
    """nginx with these `servers`, one of them on `port`. Yields the folder that has its logs."""
    with TemporaryDirectory() as name:
        folder = Path(name)
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        paths = "".join(f"{kind}_temp_path {folder};" for kind in kinds)
        http = f"{paths} access_log {folder}/access.log;\n{servers}"
        (folder / "conf").write_text(f"daemon off; pid {folder}/pid; events {{}} http {{{http}}}")
        command = ["nginx", "-p", name, "-c", f"{folder}/conf", "-e", f"{folder}/error.log"]
        with subprocess.Popen(command) as process:
            try:
                wait_for_port(port)
                yield folder
            finally:
                process.terminate()


def documented_site(port: int, replicas: Sequence[int]) -> str:
    """docs/nginx.conf, on loopback and with other ports."""
    site = (Path(__file__).parents[1] / "docs" / "nginx.conf").read_text()
    site = site.replace("listen 80;", f"listen 127.0.0.1:{port};").replace("listen [::]:80;", "")
    for documented, replica in zip((8501, 8502), replicas, strict=True):
        site = site.replace(f":{documented};", f":{replica};")
    return site


@contextmanager
def chromium(*flags: str, shell: bool = False) -> Iterator[Browser]:
    """The headless `shell` has no tabs or toolbar, whose drawing doubles the cost of a visitor."""
    with sync_playwright() as playwright:
        path = (shell and shutil.which("chromium-headless-shell")) or shutil.which("chromium")
        browser = playwright.chromium.launch(executable_path=path, args=["--disable-gpu", *flags])
        yield browser
        browser.close()


class Visitor:
    """Someone at a page of the app."""

    def __init__(self, page: Page, url: str) -> None:
        self.page = page
        self.url = url
        self.stage = page.get_by_test_id("stage")

    def open(self, address: str = "") -> Visitor:
        """Go to an address that shows the stage, and wait for its first picture."""
        self.page.goto(address if "://" in address else f"{self.url}/{address}")
        return self.settle()

    def settle(self) -> Visitor:
        """Wait until the stage has answered everything that was asked of it."""
        self.page.wait_for_selector("[data-testid=stage][data-epoch][aria-busy=false]")
        return self

    def button(self, name: str) -> Locator:
        return self.page.get_by_role("button", name=name, exact=True)

    def press(self, name: str, times: int = 1) -> None:
        for _ in range(times):
            self.button(name).click()
        self.settle()

    def go(self, title: str) -> None:
        """Follow the link to another page."""
        self.page.get_by_role("link", name=title, exact=True).click()

    def choose(self, label: str, option: str) -> None:
        """Pick from one of Streamlit's lists."""
        box = self.page.get_by_role("combobox", name=re.compile(f"{label}$"))
        box.click()
        box.fill(option)
        self.page.get_by_role("option", name=option).first.click()

    def read(self, name: str) -> str:
        """One of the stage's data attributes."""
        return self.stage.get_attribute(f"data-{name}") or ""

    def record_epochs(self) -> None:
        """From now on, list each epoch that a stage shows in the page's `epochs`."""
        self.page.evaluate(_RECORD_EPOCHS)

    def play_until_it_stops(self, top_speed: bool = True) -> None:
        if top_speed:
            speed = self.page.get_by_label("Speed")
            speed.fill(speed.get_attribute("max") or "")
        self.press("Play")
        self.button("Play").wait_for()
        self.settle()
