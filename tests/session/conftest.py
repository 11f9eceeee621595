import itertools
import json

import numpy as np
import pytest

from matnet.session.requests import Request
from matnet.session.session import Session
from matnet.stage.speeds import Budget


def unpack(content):
    length = int.from_bytes(content[:4], "little")
    blob = content[4 + length :]

    def revive(value):
        if "$numbers" in value:
            start, size = value["$numbers"]
            return np.frombuffer(blob, "<f8", size, start)
        if "$bytes" in value:
            start, size = value["$bytes"]
            return np.frombuffer(blob, "i1", size, start)
        if "$matrices" in value:
            places = [map(int, place.split(",")) for place in value["$matrices"].split(";")]
            return [np.frombuffer(blob, "<f8", n, at).reshape(-1, c) for at, n, c in places]
        return value

    return json.loads(content[4 : 4 + length], object_hook=revive)


class Viewer:
    """Asks as the browser does."""

    def __init__(self, run, notation="christensen", speed=None, budget=None):
        self.session = Session()
        self.session.show(run)
        self.stage = self.session.stage
        self.view = {"notation": notation, "speed": speed, "focus": {}}
        self.budget = budget or Budget(seconds=10)
        self.numbers = itertools.count(1)
        self.scenes = {}
        self.frame = None
        self.ask("show")

    def ask(self, do, **fields):
        request = Request(
            number=next(self.numbers),
            revision=self.stage.revision,
            at=self.frame and self.frame["position"],
            action={"do": do, **fields},
            scenes=list(self.scenes),
            **self.view,
        )
        content = self.session.answer(request, self.budget)
        reply = unpack(content) | {"bytes": len(content)}
        self.scenes |= {scene["key"]: scene for scene in reply.get("scenes", [])}
        self.frame = reply["frames"][-1] if reply["frames"] else self.frame
        return reply

    def play(self):
        frames = self.ask("play", after=self.frame["position"])["frames"]
        while not frames[-1]["halt"]:
            frames += self.ask("play", after=self.frame["position"])["frames"]
        return frames

    @property
    def step(self):
        steps = self.scenes[self.frame["scene"]]["steps"]
        return next(step for step in steps if step["name"] == self.frame["step"])

    @property
    def arrays(self):
        return dict(zip(self.step["arrays"], self.frame["numbers"], strict=False))

    def shown(self, key):
        return (
            self.arrays[self.step["instead"].get(key, key)] if key in self.step["shown"] else None
        )


@pytest.fixture
def viewer():
    return Viewer
