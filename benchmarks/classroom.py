"""Thirty visitors on one server, coming and going for ten minutes, and one with a huge network.

Each visitor is a real Streamlit session that asks for frames as the stage does, without drawing.
"""

import json
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path
from time import monotonic, sleep
from typing import Any

import numpy as np
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.sync.client import ClientConnection, connect

from benchmarks.driving import Server
from benchmarks.measuring import show

_VISITORS = 30
_VISIT_SECONDS = 30
_AHEAD = 0.7
"""The seconds of frames below which the stage asks for more."""
_HUGE = "?data=digits&hidden=300,300&speed=max&epochs=1000000"


def _rerun(socket: ClientConnection, message: BackMsg, wanted: str) -> Any:
    """Run the page's script, and return the component of that name."""
    message.rerun_script.SetInParent()
    socket.send(message.SerializeToString())
    found = None
    while True:
        answer = ForwardMsg.FromString(socket.recv(timeout=60, decode=False))
        component = answer.delta.new_element.bidi_component
        found = component if component.component_name == wanted else found
        if found and answer.HasField("script_finished"):
            return found


@contextmanager
def _session(port: int, address: str) -> Iterator[dict[str, Any]]:
    with connect(f"ws://127.0.0.1:{port}/_stcore/stream", proxy=None) as socket:
        asking, message = _rerun(socket, BackMsg(), "tab"), BackMsg()
        trigger = message.rerun_script.widget_states.widgets.add()
        trigger.id = f"$$STREAMLIT_INTERNAL_KEY_{asking.id}__events"
        tab = {"address": address, "kept": ""}
        trigger.json_trigger_value = json.dumps([{"event": "tab", "value": tab}])
        yield json.loads(_rerun(socket, message, "stage").json)


def _visit(port: int, address: str, seconds: float) -> list[bool]:
    """Play, and start again at each stop. Says of each request whether it came in time."""
    in_time, scenes = list[bool](), list[str]()
    with _session(port, address) as data, closing(HTTPConnection("127.0.0.1", port)) as http:

        def ask(action: dict[str, Any]) -> list[dict[str, Any]]:
            request = {"number": monotonic(), "revision": data["revision"], "at": None}
            request |= {"notation": "christensen", "speed": data["view"]["speed"], "scenes": scenes}
            body = json.dumps(request | {"action": action})
            http.request("POST", "/stage/frames", body, {"x-matnet-token": data["token"]})
            content = http.getresponse().read()
            reply = json.loads(content[4 : 4 + int.from_bytes(content[:4], "little")])
            scenes.extend(scene["key"] for scene in reply.get("scenes", []))
            return ask(reply["again"]) if "again" in reply else list(reply["frames"])

        end = monotonic() + seconds
        while monotonic() < end:
            last, dry = ask({"do": "seek", "epoch": 0})[0], None
            while monotonic() < end and not last.get("halt"):
                *_, last = frames = ask({"do": "play", "after": last["position"]})
                now = monotonic()
                in_time += [now <= dry] if dry else []
                dry = max(dry or now, now) + sum(frame["hold"] for frame in frames) / 1000
                sleep(max(0, dry - now - (0 if last["halt"] else _AHEAD)))
    return in_time


def _seat(port: int, delay: float, end: float) -> list[bool]:
    """One visitor after another."""
    sleep(delay)
    in_time = []
    while monotonic() < end:
        in_time += _visit(port, "?", min(_VISIT_SECONDS, end - monotonic()))
    return in_time


def _megabytes(server: Server) -> float:
    return int(Path(f"/proc/{server.process.pid}/statm").read_text().split()[1]) * 4096 / 1e6


def _lesson(server: Server, minutes: int, huge: bool) -> tuple[float, list[float]]:
    """The percentage of requests that came in time, and the memory after each minute."""
    end, memory = monotonic() + 60 * minutes, []
    with ThreadPoolExecutor(_VISITORS + 1) as pool:
        seats = [pool.submit(_seat, server.port, seat / 3, end) for seat in range(_VISITORS)]
        hog = pool.submit(_visit, server.port, _HUGE, 60 * minutes * huge)
        for _ in range(minutes):
            sleep(60)
            memory.append(_megabytes(server))
        assert bool(hog.result()) == huge
        return 100 * float(np.mean([each for seat in seats for each in seat.result()])), memory


def main(minutes: int = 10) -> None:
    with Server("--proxied", "/") as server:
        share, memory = _lesson(server, minutes, huge=False)
        show("frame requests answered before the buffer ran dry", share, "%", least=95)
        print("server memory by minute, MB:", *(f"{each:.0f}" for each in memory))
        share, _ = _lesson(server, 1, huge=True)
        show("the same, beside 64-300-300-10 at the top speed", share, "%", least=95)
