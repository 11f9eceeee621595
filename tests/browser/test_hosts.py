"""Other people's machines: a proxy, a host's iframe, WebKit, and a server left alone."""

import json
import os
import re
import signal
import subprocess
import time
from contextlib import closing, contextmanager
from http.client import HTTPConnection

import pytest
from playwright.sync_api import expect
from websockets.sync.client import connect

from benchmarks.classroom import first_frame
from benchmarks.driving import Server, documented_site, free_port, nginx, run_at, wait_for_port

pytestmark = pytest.mark.hosts

HOST_PAGE = """<iframe width=1400 height=850></iframe><script>
const frame = document.querySelector("iframe");
frame.src = "/~/+/" + location.search + location.hash;
onmessage = ({ data }) => {
  const [query, hash] = [data.queryParams ?? location.search, data.hash ?? location.hash];
  if (/QUERY_PARAM|HASH/.test(data.type)) history.replaceState({}, "", "/" + query + hash);
};</script>"""
PASSED = ["Cookie", "Upgrade", "Content-Type", "X-Xsrftoken", "Connection"]
PASSED += [f"Sec-WebSocket-{name}" for name in ("Key", "Version", "Protocol")]


def call(port, method, path, body=None):
    with closing(HTTPConnection("127.0.0.1", port, timeout=120)) as http:
        http.request(method, path, None if body is None else json.dumps(body))
        response = http.getresponse()
        return response.status, response.read()


def test_the_unedited_app_works_in_a_stand_in_for_community_cloud(visit):
    """An iframe, a path prefix that the app is not told of, and no unknown headers."""
    port = free_port()
    headers = "".join(f"proxy_set_header {h} $http_{h.lower().replace('-', '_')};" for h in PASSED)
    with Server() as server:
        site = f"""server {{
            listen 127.0.0.1:{port};
            location / {{ default_type text/html; return 200 '{HOST_PAGE}'; }}
            location /~/+/ {{
                proxy_pass {server.url}/; proxy_http_version 1.1; proxy_buffering off;
                proxy_pass_request_headers off; {headers}
                proxy_set_header Host demo.streamlit.app;
                proxy_set_header Origin https://demo.streamlit.app;
            }}
        }}"""
        with nginx(port, site):
            page = visit().page
            page.goto(f"http://cloud.localhost:{port}/?data=iris&at=3")
            frame = page.frame_locator("iframe")
            stage = frame.get_by_test_id("stage")
            frame.get_by_role("button", name="Next epoch").click()
            expect(page).to_have_url(re.compile(r"data=iris.*at=3\.7\.epoch"))
            page.reload()
            expect(stage).to_have_attribute("data-epoch", "4")

            rows = "x,y\n" + "".join(f"{n},{n % 7}.5\n" for n in range(20))
            file = {"name": "mine.csv", "mimeType": "text/csv", "buffer": rows.encode()}
            frame.locator("input[type=file]").set_input_files(file)
            expect(page).to_have_url(re.compile("file=mine.csv"))
            page.goto(f"http://cloud.localhost:{port}/?hidden=400,400")
            expect(frame.get_by_test_id("status")).to_contain_text("limit of 120,000")
            page.close()  # Or it would ask a proxy that has gone.


def test_the_documented_nginx_site_answers_beside_a_default_site_and_logs_no_link():
    port = free_port()
    stock = f"server {{ listen 127.0.0.1:{port} default_server; server_name _; return 404; }}"
    with (
        Server("--proxied", "/matnet") as server,
        nginx(port, stock + documented_site(port, [server.port] * 2)) as folder,
    ):
        assert call(port, "GET", "/matnet?target=salary")[0] == 308
        assert call(port, "GET", "/matnet/?target=salary")[0] == 200
        server.stop()
        assert call(port, "GET", "/matnet/?target=salary")[0] == 502
        assert not any("salary" in log.read_text() for log in folder.glob("*.log"))


@contextmanager
def webkit():
    """Yields a function that sends a WebDriver command."""
    port = free_port()
    driver = ["xvfb-run", "--auto-servernum", "WebKitWebDriver", f"--port={port}"]
    with subprocess.Popen(driver, start_new_session=True, stderr=subprocess.DEVNULL) as process:
        try:
            wait_for_port(port)
            session = json.loads(call(port, "POST", "/session", {"capabilities": {}})[1])["value"]
            path = f"/session/{session['sessionId']}"
            yield lambda name, **body: json.loads(call(port, "POST", f"{path}/{name}", body)[1])
        finally:
            os.killpg(process.pid, signal.SIGTERM)


STEP_QUICKLY = """const done = arguments[0], errors = [];
addEventListener("error", (event) => errors.push(event.message));
addEventListener("unhandledrejection", (event) => errors.push(`${event.reason}`));
const until = async (met) => { while (!met()) await new Promise((wake) => setTimeout(wake, 2)); };
const find = (selector) => document.querySelector(selector);
(async () => {
  await until(() => find(".stage[data-epoch]"));
  const began = performance.now();
  for (let step = 0; step < 160; step++) find("[aria-keyshortcuts=P]").click();
  await until(() => find(".stage").ariaBusy === "false");
  const seconds = (performance.now() - began) / 1000;
  find("[aria-keyshortcuts=S]").click();
  await until(() => find("[role=dialog] code"));
  await new Promise((wake) => setTimeout(wake, 500));
  done({ errors, seconds, address: location.href, link: find("[role=dialog] code").textContent });
})();"""


PLAY = """async () => {
  const until = async (selector) => {
    while (!document.querySelector(`${selector}, #failure:not([hidden])`)) {
      await new Promise((wake) => setTimeout(wake, 20));
    }
    return document.querySelector(selector);
  };
  (await until(".stage[data-epoch] .play"))?.click();
  const stage = await until(".stage:has([data-testid=status].done)");
  return stage ? +stage.dataset.loss : document.querySelector("#failure").textContent;
}"""


def test_webkit_keeps_its_address_through_fast_stepping(server):
    with webkit() as command:
        command("timeouts", script=90_000)
        command("url", url=f"{server.url}/?hide=network,weights,output,equations,curve")
        found = command("execute/async", script=STEP_QUICKLY, args=[])["value"]
    assert found["errors"] == []
    assert found["seconds"] < 15, "These steps were too slow to reach WebKit's limit."
    assert run_at(found["address"]).updates == run_at(found["link"]).updates == 160


def test_the_site_plays_in_webkit(site):
    with webkit() as command:
        command("timeouts", script=90_000)
        command("url", url=f"{site.url}/?data=iris&epochs=5")
        loss = command("execute/async", script=f"({PLAY})().then(arguments[0])", args=[])["value"]
    assert loss == pytest.approx(run_at("?data=iris&at=5").loss, abs=1e-9)


def test_the_site_plays_in_firefox(site, tmp_path):
    port = free_port()
    options = ["--headless", "--profile", tmp_path, "--remote-debugging-port", str(port)]
    with subprocess.Popen(["firefox-esr", *options], stderr=subprocess.DEVNULL) as firefox:
        try:
            wait_for_port(port)
            with connect(f"ws://127.0.0.1:{port}/session", proxy=None) as socket:

                def command(method, **params):
                    socket.send(json.dumps({"id": 1, "method": method, "params": params}))
                    return json.loads(socket.recv(timeout=90))["result"]

                command("session.new", capabilities={})
                tab = {"context": command("browsingContext.create", type="tab")["context"]}
                url = f"{site.url}/?data=iris&epochs=5"
                command("browsingContext.navigate", url=url, wait="complete", **tab)
                found = command(
                    "script.evaluate", expression=f"({PLAY})()", target=tab, awaitPromise=True
                )
        finally:
            firefox.terminate()
    assert found["result"]["value"] == pytest.approx(run_at("?data=iris&at=5").loss, abs=1e-9)


def test_a_quiet_server_frees_those_who_left(monkeypatch):
    monkeypatch.setenv("STREAMLIT_SERVER_DISCONNECTED_SESSION_TTL", "4")
    with Server() as server:
        first_frame(server.port, "?data=digits&hidden=1000,1000&at=0.3")
        held, deadline = server.megabytes, time.monotonic() + 15
        while server.megabytes > held - 50 and time.monotonic() < deadline:
            time.sleep(0.2)
        assert server.megabytes <= held - 50
